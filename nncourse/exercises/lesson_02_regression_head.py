"""The exercises of lesson 02: scaling, and scores for a predicted number."""

from collections.abc import Callable

import numpy as np

from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.samples import column, drawn, rewritten, table
from nncourse.exercises import common


def standardize(train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    mean = train.mean(axis=0)
    constant = train.std(axis=0) < 1e-12  # rounding can leave it just above 0
    deviation = np.where(constant, 1.0, train.std(axis=0))
    return (train - mean) / deviation, (test - mean) / deviation


def r_squared(y: np.ndarray, t: np.ndarray) -> float:
    return 1 - np.sum((y - t) ** 2) / np.sum((t - t.mean()) ** 2)


def share_within(y: np.ndarray, t: np.ndarray, tolerance: float) -> float:
    return np.mean(np.abs(y - t) <= tolerance)


def rmse_per_output(y_scaled: np.ndarray, t_test: np.ndarray, t_train: np.ndarray) -> np.ndarray:
    y = y_scaled * t_train.std(axis=0) + t_train.mean(axis=0)
    return np.sqrt(np.mean((y - t_test) ** 2, axis=0))


def _dividing_by(deviation: str) -> Callable:
    return rewritten(standardize, "np.where(constant, 1.0, train.std(axis=0))", deviation)


register(
    Exercise(
        solution=standardize,
        section="How good is it, honestly?",
        hints=Hints(
            "Measure each column's mean and standard deviation on the training rows only, and use "
            "them on both arrays. Where a column's deviation is below `1e-12`, divide it by 1.",
            r"$(x - \text{mean}) / \text{deviation}$, with `train.mean(axis=0)` and "
            "`train.std(axis=0)`.",
        ),
        returns=("train", "test"),
        cases=[
            (column(1, 2, 3), column(4, 5)),
            (table([1, 20], [2, 50], [6, 30]), table([4, 10], [5, 70])),
            (drawn(3, 3, seed=1), drawn(3, 3, seed=2)),
            (table([8, 0.2], [3, 0.5], [1, 0.3], [5, 0.9]), table([4, 0.1])),
        ],
        edges=[
            (table([1, 0], [2, 0], [3, 0]), table([4, 0], [5, 2])),
            (table([1, 0.1], [2, 0.1], [3, 0.1]), table([4, 0.1], [5, 0.3])),
        ],
        mistakes=[
            Mistake(
                "own-statistics",
                common.OWN_STATISTICS,
                lambda a, b: (standardize(a, a)[0], standardize(b, b)[0]),
                lambda a, b: ((a - a.mean(0)) / a.std(0), (b - b.mean(0)) / b.std(0)),
                rewritten(standardize, "test - mean", "test - test.mean(0)"),
                rewritten(standardize, "(test - mean) / deviation", "(test - mean) / test.std(0)"),
            ),
            Mistake(
                "pooled-statistics",
                common.POOLED_STATISTICS,
                rewritten(standardize, "train.", "np.vstack([train, test])."),
            ),
            Mistake(
                "constant-column",
                "A constant column has a standard deviation of 0, and dividing by it gives NaN, "
                "which would ruin every weight in one step. Such a column should only be "
                "centred.",
                _dividing_by("train.std(0)"),
            ),
            Mistake(
                "exact-zero",
                "A column of 0.1s is constant, but rounding leaves its computed standard "
                "deviation near 1e-17, so a test for exactly 0 misses it and the division blows "
                "up. Use a test that rounding cannot fool.",
                _dividing_by("np.where(train.std(0) == 0, 1, train.std(0))"),
            ),
            Mistake(
                "tiny-divisor",
                "A tiny number in the divisor avoids NaN, but a test value that differs from a "
                "constant column then becomes enormous. Such a column should only be centred.",
                *(_dividing_by(f"train.std(0) + {tiny}") for tiny in common.TINY),
            ),
        ],
    ),
    Exercise(
        solution=r_squared,
        section="How good is it, honestly?",
        hints=Hints(
            "Compare your squared errors with those of always answering the mean of `t`. $R^2$ "
            "is the share of that error which the predictions remove.",
            r"$R^2 = 1 - \dfrac{\sum (y - t)^2}{\sum (\bar t - t)^2}$",
        ),
        cases=[
            (column(2, 3, 7), column(1, 4, 6)),
            (column(5, 1, 2, 9), column(2, 3, 5, 4)),
            (drawn(6, 1, seed=1), drawn(6, 1, seed=2)),
        ],
        mistakes=[
            Mistake(
                "squared-correlation",
                "This is the squared correlation. It forgives predictions that are all too high "
                "or all too large, and R² does not.",
                lambda y, t: np.corrcoef(y.T, t.T)[0, 1] ** 2,
            ),
        ],
    ),
    Exercise(
        solution=share_within,
        section="How good is it, honestly?",
        hints=Hints(
            "Ask of each row whether the size of its miss is at most the tolerance. The mean of "
            "true and false values is the share that are true.",
            r"$\frac{1}{n} \times$ the number of rows with $|y - t| \le \text{tolerance}$",
        ),
        cases=[
            (column(10, 21, 26, 45, 50.5), column(10.5, 20, 30, 40, 50), 2.0),
            (column(1, 5, 9, 2, 7, 3, 8), column(4, 5.2, 6, 6, 7.1, 3.7, 8.6), 0.5),
            (column(3), column(3.5), 1.0),
            (drawn(9, 1, seed=1), drawn(9, 1, seed=2), 0.75),
        ],
        edges=[(column(1, 4, 9, 3), column(2, 3, 5, 3), 1.0), (column(1, 2), column(1, 3), 0.0)],
    ),
    Exercise(
        solution=rmse_per_output,
        section="Two numbers at once",
        hints=Hints(
            "Undo the standardising first, with the training targets' mean and standard "
            "deviation, in reverse order. Then square, average down each column and take the "
            "root.",
            r"$y = y_\text{scaled} \cdot \text{deviation} + \text{mean}$, then "
            r"$\sqrt{\frac{1}{n} \sum (y - t)^2}$ for each column.",
        ),
        cases=[
            (table([1, -0.5], [0.5, 2]), table([6, 20], [3, 70]), table([1, 10], [5, 50])),
            (drawn(3, 2, seed=1), 5 + drawn(3, 2, seed=2), 5 + 3 * drawn(4, 2, seed=3)),
            (column(0.5), column(7), column(2, 4, 9)),
        ],
        mistakes=[
            Mistake(
                "still-scaled",
                "The outputs are still standardised while the targets are in their own units, so "
                "the difference means nothing. Convert the outputs back first.",
                rewritten(rmse_per_output, "(y - t_test)", "(y_scaled - t_test)"),
            ),
            Mistake(
                "test-statistics",
                "The scaling is undone with the test targets' mean and standard deviation. The "
                "network learned on the training scale, and in real use there are no test "
                "targets to measure.",
                lambda y, t, train: rmse_per_output(y, t, t),
            ),
        ],
    ),
)
