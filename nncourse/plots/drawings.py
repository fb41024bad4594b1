"""Drawings that several lessons share. Each one fills a panel that `canvas` made."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from numpy.typing import ArrayLike

from nncourse.guards.inputs import Array
from nncourse.plots.style import CLASSES, DATA, FAINT, INK, MARKERS, NETWORK, SHADES


def label(ax: Axes, x: float, y: float, text: str, colour: str = INK, align: str = "left") -> None:
    """Name a line where it runs, in its own colour."""
    ax.text(x, y, text, color=colour, ha=align, va="center", fontsize=12)


def points(ax: Axes, x: ArrayLike, y: ArrayLike, size: float = 20) -> None:
    """Data, in the grey that data always has."""
    ax.scatter(np.ravel(x), np.ravel(y), s=size, color=DATA, alpha=0.65, linewidths=0)


def band(ax: Axes, x: ArrayLike, runs: ArrayLike, colour: str, **line: Any) -> None:
    """Several runs, one a row: their median as a line, inside the range from lowest to highest."""
    low, middle, high = np.percentile(np.asarray(runs), [0, 50, 100], axis=0)
    ax.fill_between(np.ravel(x), low.ravel(), high.ravel(), color=colour, alpha=0.16, linewidth=0)
    ax.plot(np.ravel(x), middle.ravel(), color=colour, **line)


def dots(ax: Axes, groups: Mapping[str, ArrayLike], colours: Sequence[str]) -> None:
    """One row of dots per group, a dot for each run, and a bar at the median."""
    for row, (values, colour) in enumerate(zip(groups.values(), colours, strict=True)):
        runs = np.ravel(values)
        offsets = np.linspace(-0.2, 0.2, len(runs)) if len(runs) > 1 else np.zeros(1)
        ax.scatter(runs, row + offsets, s=26, color=colour, alpha=0.75, linewidths=0)
        ax.vlines(np.median(runs), row - 0.32, row + 0.32, color=INK, linewidth=2)
    ax.set_yticks(range(len(groups)), list(groups))
    ax.set_ylim(len(groups) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)
    ax.grid(axis="x", color=FAINT, linewidth=0.7)
    ax.set_axisbelow(True)


def classes(ax: Axes, x: Array, labels: ArrayLike, names: Sequence[Any], size: float = 26) -> None:
    """Rows with two columns as points: a colour and a shape for each of up to three classes."""
    for name, colour, marker in zip(names, CLASSES, MARKERS, strict=False):
        across, up = x[np.ravel(labels) == name].T
        look: dict[str, Any] = {"edgecolors": "white", "linewidths": 0.5, "zorder": 3}
        ax.scatter(across, up, s=size, color=colour, marker=marker, label=str(name), **look)


def regions(ax: Axes, classify: Callable[[Array], Array]) -> None:
    """Tint the panel's present area by the class number that `classify` gives each point."""
    limits = {"xlim": ax.get_xlim(), "ylim": ax.get_ylim()}
    across, up = np.meshgrid(*(np.linspace(*ends, 240) for ends in limits.values()))
    chosen = np.reshape(classify(np.column_stack([across.ravel(), up.ravel()])), across.shape)
    tints = ListedColormap(CLASSES)
    ax.pcolormesh(across, up, chosen * 1.0, cmap=tints, vmin=0, vmax=2, alpha=0.18, zorder=0)
    for number in np.unique(chosen)[1:]:
        ax.contour(across, up, chosen == number, levels=[0.5], colors=INK, linewidths=1)
    ax.set(**limits)


def learning_curve(ax: Axes, training: ArrayLike, held_out: ArrayLike) -> None:
    """The loss per epoch on the training and validation rows, with the latter's lowest marked."""
    held_out = np.asarray(held_out)
    epochs = np.arange(1, len(held_out) + 1)
    ax.plot(epochs, training, color=DATA, linestyle="--", label="training rows")
    ax.plot(epochs, held_out, color=NETWORK, label="validation rows")
    ax.plot(epochs[held_out.argmin()], held_out.min(), "o", color=INK, label="best epoch")
    ax.set(xlabel="epoch", ylabel="loss")
    ax.legend()


def residuals(ax: Axes, y: ArrayLike, t: ArrayLike, target: str) -> None:
    """Each prediction's error against the prediction."""
    ax.axhline(0, color=INK, linewidth=1)
    points(ax, y, np.ravel(y) - np.ravel(t))
    ax.set_xlabel(f"predicted {target}", parse_math=False)
    ax.set_ylabel("predicted − actual")


def confusion(ax: Axes, counts: Array, names: Sequence[Any]) -> None:
    """A confusion matrix, with the counts written in while they fit."""
    ax.imshow(counts, cmap=SHADES, vmin=0)
    size = 13 if len(names) <= 5 else max(4, 100 / len(names))
    if len(names) <= 15:
        for (row, column), count in np.ndenumerate(counts):
            colour = "white" if count > 0.55 * counts.max() else INK
            ax.text(column, row, str(count), ha="center", va="center", color=colour, size=size)
    texts = [str(name) for name in names]
    look: dict[str, Any] = {"parse_math": False, "fontsize": min(size, 11.5)}
    ax.set_yticks(range(len(texts)), texts, **look)
    if sum(map(len, texts)) > 24:
        look |= {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(range(len(texts)), texts, **look)
    ax.set(xlabel="predicted", ylabel="actual")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
