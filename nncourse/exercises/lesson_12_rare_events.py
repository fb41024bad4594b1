"""The exercises of lesson 12: judging and using the probability of a rare event."""

import numpy as np

from nncourse.activations import sigmoid
from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.samples import column, flat


def auc_by_pairs(y: np.ndarray, t: np.ndarray) -> float:
    yes, no = y[t == 1][:, None], y[t == 0]  # a column against a row: every pair
    return np.mean(yes > no) + 0.5 * np.mean(yes == no)


def best_threshold(alarm_cost: float, miss_cost: float) -> float:
    return alarm_cost / (alarm_cost + miss_cost)  # where the two expected costs are equal


def reliability_table(y: np.ndarray, t: np.ndarray, groups: int) -> tuple[np.ndarray, np.ndarray]:
    parts = np.array_split(np.argsort(y), groups)
    mean_outputs = np.array([y[rows].mean() for rows in parts])
    return mean_outputs, np.array([t[rows].mean() for rows in parts])


def weighted_signal(z: np.ndarray, t: np.ndarray, weight: float) -> np.ndarray:
    y = 1 / (1 + np.exp(-z))
    return weight * t * (y - 1) + (1 - t) * y


OUTPUTS, ANSWERS = flat(0.7, 0.1, 0.4, 0.2, 0.9, 0.05, 0.3), np.array([1, 0, 0, 1, 1, 0, 0])

register(
    Exercise(
        solution=auc_by_pairs,
        section="What does the network know?",
        hints=Hints(
            "Separate the outputs of the yeses from those of the noes, and compare each of the "
            "first with each of the second. Two loops will do, or lesson 00's broadcasting.",
            "(pairs that the yes wins + ½ × tied pairs) / (yeses × noes)",
        ),
        cases=[(OUTPUTS, ANSWERS), (flat(0.3, 0.2, 0.1, 0.25), np.array([0, 1, 0, 0]))],
        edges=[(flat(0.4, 0.2, 0.3, 0.2, 0.1), np.array([1, 1, 0, 0, 0]))],
        mistakes=[
            Mistake(
                "ties",
                "A tie should count as half. Otherwise a model that gives everyone the same "
                "output would not score 0.5.",
                lambda y, t: np.mean(y[t == 1][:, None] > y[t == 0]),
                lambda y, t: np.mean(y[t == 1][:, None] >= y[t == 0]),
            ),
            Mistake(
                "accuracy",
                "This is the accuracy at a threshold of 0.5. The AUC compares rows with one "
                "another, and uses no threshold.",
                lambda y, t: np.mean((y > 0.5) == t),
            ),
        ],
    ),
    Exercise(
        solution=best_threshold,
        section="Where should the threshold be?",
        hints=Hints(
            "At a chance $y$, what do you expect to lose by saying no? And by saying yes? The "
            "threshold is where the two are equal.",
            r"Solve $y \cdot \text{miss cost} = (1 - y) \cdot \text{alarm cost}$ for $y$.",
        ),
        cases=[(1.0, 7.0), (3.0, 2.0), (2.0, 48.0), (5.0, 5.0)],
        mistakes=[
            Mistake(
                "odds-for-chance",
                "This is the odds at which to say yes, and not the chance. With equal costs it "
                "gives 1, where the threshold should be a half.",
                lambda alarm, miss: alarm / miss,
            ),
        ],
    ),
    Exercise(
        solution=reliability_table,
        section="Are they true chances?",
        hints=Hints(
            "Each target must stay with its own output, so sort the row *numbers*, with "
            "`np.argsort`, and split those.",
            "For each `rows` in `np.array_split(np.argsort(y), groups)`, take the mean of "
            "`y[rows]` and of `t[rows]`.",
        ),
        returns=("mean outputs", "shares of yes"),
        cases=[(OUTPUTS[:6], ANSWERS[:6], 2), (OUTPUTS[1:], ANSWERS[1:], 3)],
        edges=[(OUTPUTS, ANSWERS, 3)],
        mistakes=[
            Mistake(
                "targets-not-sorted",
                "The outputs are sorted, but the targets do not move with them, so each group is "
                "judged by other rows' answers.",
                lambda y, t, groups: reliability_table(np.sort(y), t, groups),
                lambda y, t, groups: reliability_table(np.sort(y), np.sort(t), groups),
            ),
            Mistake(
                "not-sorted",
                "The rows are grouped in the order that they came. Sort them by their outputs "
                "first, so that each group holds similar chances.",
                lambda y, t, groups: [[*map(np.mean, np.array_split(a, groups))] for a in (y, t)],
            ),
        ],
    ),
    Exercise(
        solution=weighted_signal,
        section="Should the rare class count for more?",
        hints=Hints(
            "Take a yes and a no separately. For each, the loss is ordinary cross-entropy times a "
            "number, so the signal is the ordinary one times that number.",
            r"$c\,(y - 1)$ for a yes, and $y$ for a no, with $y = \sigma(z)$",
        ),
        cases=[(column(-2, 0.5, 1), column(1, 0, 1), 7.0), (flat(0.3, -1), flat(0, 1), 2.5)],
        mistakes=[
            Mistake(
                "all-weighted",
                "The noes are weighted too. Weighting every row alike only changes the length "
                "of the step.",
                lambda z, t, weight: weight * (sigmoid(z) - t),
            ),
            Mistake(
                "target-weighted",
                "The weight multiplies only the target, which asks a sigmoid for more than 1. It "
                "should multiply the whole signal of a yes.",
                lambda z, t, weight: sigmoid(z) - weight * t,
            ),
        ],
    ),
)
