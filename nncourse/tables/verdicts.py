"""What the held-out rows say of a network, in words no surer than they allow."""

from typing import Any

import numpy as np

from nncourse.guards.inputs import Array
from nncourse.guards.wording import counted, quoted
from nncourse.metrics import auc
from nncourse.network import Network
from nncourse.tables import leaks
from nncourse.tables.codings import BinaryTarget, NumberTarget, Target
from nncourse.tables.contest import Problem, clearly_lower
from nncourse.tables.networks import fit_linear, output


def judge(problem: Problem, coding: Target, net: Network, encoders: Any) -> dict[str, Any]:
    """The scores and the findings, under their names in the model's record."""
    x, values, (training, validation, test, units, *_) = problem
    actual, y = values[test], output(net, x[test])
    if coding.task == "regression" and np.ptp(actual) == 0:
        raise ValueError("The target is the same in all test rows, so it has no R². Add rows.")
    linear, linear_score, linear_losses = _best_linear(problem, coding)
    trivial = _trivial(problem, coding, training)
    losses = [coding.losses(y, actual), linear_losses, coding.losses(trivial, actual)]
    rival, other = "the trivial baseline", losses[2]
    # A level that drifts the right way flatters any model.
    if problem.rows.by_date is not None and len(scored := test[coding.takes(actual)]):
        own = _trivial(problem, coding, scored)
        rival, other = "the test rows' own average", coding.losses(own, actual)
    said = [
        _against(rival, losses[0], other, units[test]),
        _against("the linear model", losses[0], linear_losses, units[test]),
    ]

    held_out, found = np.append(validation, test), dict[str, Any]()
    edges = np.cumsum([encoder.width for encoder in encoders.values()])
    columns = dict(zip(encoders, np.hsplit(x, edges[:-1]), strict=True))
    giveaways = leaks.giveaways(columns, values, coding, training, held_out)
    if isinstance(coding, BinaryTarget):
        found["chances"], yes = coding.probabilities(y)[:, coding.yes], coding.classes[coding.yes]
        said.append(_ranking(found["chances"], actual == yes, units[test], yes))
    if isinstance(coding, NumberTarget):
        found["misses"] = coding.misses(output(net, x[held_out]), values[held_out])
        if not giveaways and (parts := leaks.summands(columns, values, training, held_out)):
            said.append(
                f"Together, the columns {quoted(parts, 6)} give the target away: it is a weighted "
                "sum of them. If you would not know them before the target, that is a leak."
            )
    return found | {
        "linear": linear,
        "actual": actual,
        "predicted": coding.decode(y),
        "score": coding.score(coding.decode(y), actual),
        "linear_score": linear_score,
        "baseline": coding.score(np.full(len(test), coding.trivial), actual),
        "losses": [each.mean() for each in losses],
        "verdicts": said,
        "giveaways": giveaways,
    }


def _best_linear(problem: Problem, coding: Target) -> tuple[Network, float, Array]:
    """The linear model with the best test score, that score, and the lowest test losses.

    Under a head that takes exp, a line's predictions can explode, so least squares is tried too.
    """
    x, values, (training, _, test, *_) = problem
    codings, scores, losses = [coding], {}, []
    if isinstance(coding, NumberTarget) and type(coding) is not NumberTarget:
        codings.append(NumberTarget(values[training], coding.why))
    for each in codings:
        y = output(line := problem.linear(each), x[test])
        scores[line] = each.score(each.decode(y), values[test])
        losses.append(each.losses(y, values[test]))
    return max(scores, key=scores.__getitem__), max(scores.values()), min(losses, key=np.mean)


def _trivial(problem: Problem, coding: Target, rows: Array) -> Array:
    """For each test row, the one output that suits `rows` best."""
    net = fit_linear(problem.x[rows, :0], problem.values[rows], coding)
    return net.predict(np.zeros((len(problem.rows.test), 1)))


def _against(rival: str, network: Array, other: Array, units: Array) -> str:
    if clearly_lower(network, other, units):
        return f"The network beats {rival}: its test loss is clearly lower."
    if network.mean() >= other.mean():
        return f"The network does not beat {rival} on these test rows."
    return f"The network's test loss is not clearly lower than that of {rival}."


def _ranking(chances: Array, yes: Array, units: Array, label: Any) -> str:
    if yes.all() or not yes.any():
        return "All test rows have the same answer, so they give no AUC."
    area, ones, others = auc(chances, yes), len(set(units[yes])), len(set(units[~yes]))
    by_chance = np.sqrt((ones + others + 1) / (12 * ones * others))  # the spread of a coin's AUC
    said = f"Its AUC is {area:.2f}, with {counted(int(yes.sum()), 'test row')} of '{label}'"
    if area > 0.7:
        sure = area > 0.5 + 2 * by_chance
        return f"{said}: it ranks {'well' if sure else 'these well, but that may be luck'}."
    if area > 0.5 + 3 * by_chance:
        return f"{said}: it ranks better than chance."
    return f"{said}: that is not clearly above the 0.5 of guessing."
