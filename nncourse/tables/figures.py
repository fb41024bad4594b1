"""The report's figures. They are narrow, to sit side by side or to fit a phone."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font

from nncourse import plots
from nncourse.guards.wording import quoted
from nncourse.metrics import confusion_matrix, reliability, rmse
from nncourse.tables.codings import ClassTarget
from nncourse.tables.record import Record


def figures_html(model: Record) -> str:
    drawings = [learning_curve, errors] + [honesty] * (model.chances is not None)
    images = (plots.image_html(*draw(model)) for draw in drawings)
    html = f'<div style="display:flex;flex-wrap:wrap;align-items:start">{"".join(images)}</div>'
    names = _class_names(model)
    if not all(map(_drawable, names)):
        html += plots.table_html(["in the matrix", "class"], enumerate(map(str, names), 1))
    return html


def _class_names(model: Record) -> list[Any]:
    return [*getattr(model.coding, "classes", []), *model.unseen_classes]


def _drawable(name: Any) -> bool:
    """Whether a name fits beside an axis, and the figures' font has all its letters."""
    letters = get_font(findfont(FontProperties())).get_charmap()
    return len(str(name)) <= 32 and all(ord(letter) in letters for letter in str(name))


def _panel(title: str, extra_inches: float = 0) -> tuple[Figure, Axes]:
    figure, (ax,) = plots.canvas(title)
    figure.set_size_inches(4.2 + extra_inches, 3.6 + extra_inches)
    return figure, ax


def learning_curve(model: Record) -> tuple[Figure, str]:
    """The losses of the stack's first member, and their alt text."""
    assert model.history.validation_loss is not None
    training, validation = model.history.loss[0], model.history.validation_loss[0]
    # Once it has stopped, a member repeats its best loss while it waits for the others.
    best = int(validation.argmin())
    repeats = np.flatnonzero(validation[best + 1 :] == validation[best])
    end = best + 1 + repeats[0] if repeats.size else len(validation)
    figure, ax = _panel("The best epoch's weights are kept")
    plots.learning_curve(ax, training[:end], validation[:end])
    return figure, (
        f"The loss by epoch on the training and validation rows. The validation loss starts at "
        f"{validation[0]:.2f}, and the weights are kept from its lowest point, "
        f"{validation[best]:.2f}."
    )


def errors(model: Record) -> tuple[Figure, str]:
    """The test rows' residuals or confusion matrix, and its alt text."""
    if not isinstance(model.coding, ClassTarget):
        miss = f"{float(f'{rmse(model.predicted, model.actual):.2g}'):,g}"
        figure, ax = _panel(f"The test RMSE is about {miss}")
        name = model.target if _drawable(model.target) else "target"
        plots.residuals(ax, model.predicted, model.actual, name)
        return figure, (
            f"Each test row's error against its predicted {model.target}. The root of the mean "
            f"squared error is about {miss}."
        )

    names = _class_names(model)
    place = {name: number for number, name in enumerate(names)}
    predicted, actual = ([place[c] for c in side] for side in (model.predicted, model.actual))
    counts = confusion_matrix(predicted, actual, range(len(names)))
    title = f"{counts.trace():,} of {counts.sum():,} test rows are right"
    ticks = list(map(str, names if all(map(_drawable, names)) else range(1, len(names) + 1)))
    figure, ax = _panel(title, 0.07 * max(0, max(map(len, ticks)) - 10) + 0.03 * len(ticks))
    plots.confusion(ax, counts, ticks)
    return figure, f"The confusion matrix of {quoted(names, 10)}: {title}."


def honesty(model: Record) -> tuple[Figure, str]:
    """The test rows' reliability plot, and its alt text."""
    assert isinstance(model.coding, ClassTarget) and model.chances is not None
    yes = model.actual == model.coding.classes[model.coding.yes]
    said, seen, rows = reliability(model.chances, yes, 5)
    figure, ax = _panel("Honest chances lie on the line")
    ax.axline((0, 0), (1, 1), color=plots.DATA, linestyle="--", linewidth=1)
    ax.errorbar(said, seen, np.sqrt(said * (1 - said) / rows), fmt="o", color=plots.NETWORK)
    ax.set(xlabel="predicted probability", ylabel="share that came true", ylim=(-0.04, 1.04))
    return figure, (
        "A reliability plot: for the test rows in five bins of predicted probability, the share "
        "that came true, with a bar for how far chance would move it."
    )
