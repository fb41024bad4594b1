"""What the held-out rows say of a network, in words no surer than they allow."""

from typing import Any

import numpy as np

from nncourse.guards.inputs import Array
from nncourse.metrics import auc
from nncourse.network import Network
from nncourse.spreadsheets.wording import counted, quoted
from nncourse.tables import leaks
from nncourse.tables.codings import BinaryTarget, NumberTarget, Target
from nncourse.tables.contest import Problem, clearly_lower
from nncourse.tables.networks import fit_linear, output


def judge(problem: Problem, coding: Target, net: Network, encoders: Any) -> dict[str, Any]:
    """The scores and the findings, under their names in the model's record."""
    x, values, (training, validation, test, units, *_) = problem
    actual, linear = values[test], problem.linear(coding)
    if coding.task == "regression" and np.ptp(actual) == 0:
        raise ValueError("The target is the same in all test rows, so it has no R². Add rows.")
    y, line = output(net, x[test]), output(linear, x[test])
    losses = [
        coding.losses(each, actual) for each in (y, line, _trivial(problem, coding, training))
    ]
    rivals = {"the trivial baseline": losses[2], "the linear model": losses[1]}
    said = [_against(name, losses[0], other, units[test]) for name, other in rivals.items()]
    if problem.rows.by_date is not None:  # a level that drifts the right way flatters any model
        own = coding.losses(_trivial(problem, coding, test[coding.takes(actual)]), actual)
        said[0] = _against("the test rows' own average", losses[0], own, units[test])

    held_out, found = np.append(validation, test), dict[str, Any]()
    edges = np.cumsum([encoder.width for encoder in encoders.values()])
    columns = dict(zip(encoders, np.hsplit(x, edges[:-1]), strict=True))
    giveaways = leaks.giveaways(columns, values, coding, training, held_out)
    if isinstance(coding, BinaryTarget):
        found["chances"], yes = y[:, 0], coding.classes[1]
        said.append(_ranking(y[:, 0], actual == yes, units[test], yes))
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
        "linear_score": coding.score(coding.decode(line), actual),
        "baseline": coding.score(np.full(len(test), coding.trivial), actual),
        "losses": [each.mean() for each in losses],
        "verdicts": said,
        "giveaways": giveaways,
    }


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
