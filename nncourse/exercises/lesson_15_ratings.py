"""The exercises of lesson 15: ratings, as one score and ordered cut points."""

import numpy as np

from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.samples import flat, table


def exactly_from_above(above: np.ndarray) -> np.ndarray:
    ones = np.ones((len(above), 1))
    return np.hstack([ones, above]) - np.hstack([above, 0 * ones])


def score_signal(z: np.ndarray, cuts: np.ndarray, t: np.ndarray) -> np.ndarray:
    edges = np.concatenate([[-np.inf], cuts, [np.inf]])  # always and never cleared
    a = 1 / (1 + np.exp(edges[t] - z))
    b = 1 / (1 + np.exp(edges[t + 1] - z))
    return a + b - 1


def median_rating(chances: np.ndarray) -> np.ndarray:
    return np.argmax(np.cumsum(chances, axis=1) >= 0.5, axis=1)


register(
    Exercise(
        solution=exactly_from_above,
        section='Ask "is it better than this?"',
        hints=Hints(
            "Every rating is above one that is lower than all, and none is above the highest. So "
            "put a column of ones in front and a column of zeros behind.",
            r"$P(\text{exactly } j) = P(\text{above } j - 1) - P(\text{above } j)$",
        ),
        cases=[(table([0.9, 0.7, 0.2]),), (table([0.8, 0.25], [0.4, 0.1], [0.95, 0.6]),)],
        edges=[(table([0.3], [0.8]),)],
        mistakes=[
            Mistake(
                "ends-missing",
                "Only the middle ratings are there. The lowest and the highest have a question on "
                "one side only, and they need columns too.",
                lambda above: -np.diff(above),
            ),
        ],
    ),
    Exercise(
        solution=score_signal,
        section="What does this head send back?",
        hints=Hints(
            "The slopes of $a$ and $b$ are $a(1 - a)$ and $b(1 - b)$, and their difference has the "
            "factor $a - b$. Rating `t` lies between `cuts[t - 1]` and `cuts[t]`. Mind the ends.",
            r"$\partial E/\partial z = a + b - 1$",
        ),
        cases=[
            (flat(0.5, -1), flat(-2, 0, 1.5), np.array([1, 2])),
            (flat(0.3, -0.7, 2, 1), flat(-1, 0.5, 3), np.array([0, 3, 1, 2])),
        ],
        edges=[(flat(0.4, -2), flat(1), np.array([0, 1]))],
        mistakes=[
            Mistake(
                "rating-as-number",
                "This treats the rating as a number on the score's scale. The rating only says "
                "which two cuts the score should lie between.",
                lambda z, cuts, t: z - t,
            ),
            Mistake(
                "one-cut",
                "Only one of the rating's two cuts pushes the score. The one below should push it "
                "up, and the one above should push it down.",
                lambda z, cuts, t: 1 / (1 + np.exp(np.append(-np.inf, cuts)[t] - z)) - 1,
                lambda z, cuts, t: 1 / (1 + np.exp(np.append(cuts, np.inf)[t] - z)),
            ),
        ],
    ),
    Exercise(
        solution=median_rating,
        section="Is it worth it?",
        hints=Hints(
            "`np.cumsum` gives running totals along an axis. On True and False, `argmax` finds the "
            "first True.",
            "In each row, the first position at which the running total is at least 0.5.",
        ),
        flat_or_column=True,
        cases=[
            (table([0.4, 0.05, 0.25, 0.3], [0.1, 0.2, 0.1, 0.6]),),
            (table([0.55, 0.05, 0.4], [0.3, 0.25, 0.45], [0.2, 0.25, 0.55]),),
            (table([0.3, 0.15, 0.35, 0.2], [0.45, 0.1, 0.05, 0.4]),),
            (table([0.1, 0.1, 0.2, 0.15, 0.45]),),
        ],
        edges=[(table([0.25, 0.25, 0.5]),)],
        mistakes=[
            Mistake(
                "likeliest",
                "This is the likeliest rating, which can lie at one end, far from most of the "
                "chance. The median has half of the chance on each side.",
                lambda chances: chances.argmax(axis=1),
            ),
            Mistake(
                "mean-rating",
                "This is the mean rating, which suits squared error. When each step costs the "
                "same, the median is best.",
                lambda chances: chances @ np.arange(chances.shape[1]),
                lambda chances: np.round(chances @ np.arange(chances.shape[1])),
            ),
        ],
    ),
)
