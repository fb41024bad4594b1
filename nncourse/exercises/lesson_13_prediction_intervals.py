"""The exercises of lesson 13: predicting a range, and testing it."""

import numpy as np

from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.samples import column, drawn, flat, rewritten, table, words


def coverage_by_group(
    low: np.ndarray, high: np.ndarray, t: np.ndarray, group: np.ndarray
) -> np.ndarray:
    inside = (low <= t) & (t <= high)
    return np.array([inside[group == label].mean() for label in np.unique(group)])


def gaussian_signal(z: np.ndarray, t: np.ndarray) -> np.ndarray:
    miss, spread = z[:, :1] - t, np.exp(z[:, 1:])
    return np.hstack([miss / spread**2, 1 - (miss / spread) ** 2])


def quantile_loss(y: np.ndarray, t: np.ndarray, level: float) -> np.ndarray:
    return np.where(y < t, level * (t - y), (1 - level) * (y - t))


def widening(mean: np.ndarray, spread: np.ndarray, t: np.ndarray, level: float) -> float:
    scaled = np.sort(np.abs(mean - t) / spread)
    place = int(np.ceil(level * (len(t) + 1)))  # the new row is one more
    return scaled[place - 1]


def _held_out(n: int, level: float) -> tuple:
    t = np.random.default_rng(n).normal(0, 3, n).round(2)
    return drawn(n, seed=1), np.abs(drawn(n, seed=2)), t, level


LOWS, HIGHS = flat(1, 1, 2, 0, 3), flat(4, 2, 6, 5, 8)

register(
    Exercise(
        solution=coverage_by_group,
        section="One width for all",
        hints=Hints(
            "First make one array that says, for every row, whether it is inside. `np.unique` "
            "gives the sorted labels, and the mean of True and False is a share.",
            "For each label, the mean of `(low <= t) & (t <= high)` over the rows of that group.",
        ),
        cases=[
            (LOWS, HIGHS, flat(2, 3, 1, 4, 5), np.array([1, 0, 0, 1, 0])),
            (LOWS, HIGHS, flat(0, 1.5, 7, 4, 5), np.array([7, 2, 4, 7, 2])),
        ],
        edges=[(LOWS, HIGHS, flat(1, 2, 9, 4, 0), words("b a b a b"))],
        mistakes=[
            Mistake(
                "one-end",
                "Only one end of the range is tested. A target can miss on either side.",
                lambda low, high, t, group: coverage_by_group(low, np.inf + high, t, group),
                lambda low, high, t, group: coverage_by_group(low - np.inf, high, t, group),
            ),
            Mistake(
                "ends-left-out",
                "A target exactly on an end counts as outside. For counts, that is many of them.",
                rewritten(coverage_by_group, "<=", "<"),
            ),
        ],
    ),
    Exercise(
        solution=gaussian_signal,
        section="A second output, for the spread",
        hints=Hints(
            r"With $s = e^{z_2}$, the loss is $\tfrac12 (z_1 - t)^2 e^{-2 z_2} + z_2$. Hold one "
            "logit still while you differentiate for the other. `z[:, :1]` is the first column.",
            r"$\partial E/\partial z_1 = (y - t)/s^2$ and $\partial E/\partial z_2 = 1 - "
            r"(y - t)^2/s^2$",
        ),
        cases=[(table([1, 0.5]), column(3)), (drawn(3, 2, seed=1), column(0.5, -2, 1.5))],
        mistakes=[
            Mistake(
                "no-charge-for-doubt",
                "The slope of the log s term is missing. The second signal is then never "
                "positive, so the spread can only grow.",
                lambda z, t: gaussian_signal(z, t) - [0, 1],
            ),
            Mistake(
                "slope-for-spread",
                "The second column is the slope for s. The output is log s, which takes one more "
                "link of the chain rule.",
                lambda z, t: gaussian_signal(z, t) / np.exp(z * [0, 1]),
            ),
            Mistake(
                "plain-error",
                "The mean's signal is the plain y − t. The miss is measured in spreads, so a row "
                "with a wide spread should push less.",
                lambda z, t: gaussian_signal(z, t) * np.exp(z[:, 1:] * [2, 0]),
            ),
        ],
    ),
    Exercise(
        solution=quantile_loss,
        section="A range with no bell curve",
        hints=Hints(
            "The size of a row's vote is the slope of its loss. `np.where` can choose between the "
            "two straight lines.",
            r"$\text{level} \cdot (t - y)$ if $y < t$, and otherwise $(1 - \text{level})(y - t)$",
        ),
        cases=[
            (flat(1, 6, 2), flat(3, 2, 2), 0.9),
            (drawn(3, 1, seed=1), column(0, 2, -2), 0.25),
            (drawn(8, 5, seed=2), drawn(8, 5, seed=3) / 1.5, 0.6),
        ],
        mistakes=[
            Mistake(
                "sides-swapped",
                "The two slopes are swapped, so a level of 0.9 would find the 0.1 quantile. A "
                "high level must make guessing too low the dearer mistake.",
                lambda y, t, level: quantile_loss(y, t, 1 - level),
            ),
            Mistake(
                "one-slope",
                "Both sides have the same slope, so the votes are equal, and every level would "
                "find the median.",
                lambda y, t, level: level * np.abs(y - t),
                lambda y, t, level: np.abs(y - t),
            ),
        ],
    ),
    Exercise(
        solution=widening,
        section="With only a few rows",
        hints=Hints(
            "With $n$ old misses and the new one there are $n + 1$ places, and the $k$-th smallest "
            "old one covers $k$ of them. Which $k$ is just enough? Python counts from 0.",
            r"The $k$-th smallest miss, where $k$ is $\text{level} \cdot (n + 1)$, rounded up.",
        ),
        cases=[_held_out(4, 0.5), _held_out(7, 0.75), _held_out(12, 0.7), _held_out(10, 0.85)],
        edges=[_held_out(n, level) for n in (16, 30) for level in (0.35, 0.9)],
        mistakes=[
            Mistake(
                "promise-not-kept",
                "This one is a little too small to keep the promise. The new row takes one more "
                "place, and a part of a place must be rounded up.",
                lambda y, s, t, level: np.quantile(np.abs(y - t) / s, level),
                lambda y, s, t, level: widening(y, s, t, level * len(t) / (len(t) + 1)),
                lambda y, s, t, level: np.sort(np.abs(y - t) / s)[int(level * (len(t) + 1)) - 1],
            ),
        ],
    ),
)
