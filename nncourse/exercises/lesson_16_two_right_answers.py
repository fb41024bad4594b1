"""The exercises of lesson 16: directions, and mixtures."""

import numpy as np

from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.samples import column, flat, table


def mean_direction(degrees: np.ndarray) -> float:
    east, north = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    return np.degrees(np.arctan2(east.mean(), north.mean())) % 360


def angle_error(y: np.ndarray, t: np.ndarray) -> np.ndarray:
    one_way = (y - t) % 360
    return np.minimum(one_way, 360 - one_way)


def mixture_loss(
    shares: np.ndarray, means: np.ndarray, spreads: np.ndarray, t: np.ndarray
) -> np.ndarray:
    densities = np.exp(-0.5 * ((means - t) / spreads) ** 2) / (spreads * np.sqrt(2 * np.pi))
    return -np.log(np.sum(shares * densities, axis=1))


def share_signal(shares: np.ndarray, densities: np.ndarray) -> np.ndarray:
    supplied = shares * densities
    return shares - supplied / supplied.sum(axis=1, keepdims=True)


SHARES = table([0.2, 0.8], [0.6, 0.4], [0.3, 0.7])
MEANS, SPREADS = table([0, 2], [1, -1], [3, 0.5]), table([0.5, 1.5], [2, 0.7], [1.2, 0.9])

register(
    Exercise(
        solution=mean_direction,
        section="Which way will the wind blow?",
        hints=Hints(
            "Average the arrows, and only then go back to an angle. `np.arctan2` gives negative "
            "angles for the western half of the compass.",
            "The `arctan2` of the mean sine and the mean cosine, in degrees, `% 360`.",
        ),
        cases=[(flat(350, 30),), (flat(100, 140, 210),), (flat(300, 20, 280),)],
        edges=[(flat(190, 240),)],
        mistakes=[
            Mistake(
                "plain-mean",
                "This is the mean of the numbers, which for 350° and 10° is due south.",
                np.mean,
            ),
            Mistake(
                "degrees-for-radians",
                "NumPy's sine and cosine take radians, and here they are given degrees.",
                lambda degrees: mean_direction(np.degrees(degrees)),
                lambda degrees: np.arctan2(np.sin(degrees).mean(), np.cos(degrees).mean()) % 360,
            ),
            Mistake(
                "negative-angle",
                "Directions in the western half come out as negative numbers. The compass "
                "runs from 0 up to 360.",
                lambda degrees: (mean_direction(degrees) + 180) % 360 - 180,
            ),
        ],
    ),
    Exercise(
        solution=angle_error,
        section="Which way will the wind blow?",
        hints=Hints(
            "There are two ways round, and together they make a full turn.",
            "The smaller of `d` and `360 - d`, where `d = (y - t) % 360`.",
        ),
        cases=[
            (flat(350, 40, 100), flat(10, 95, 20)),
            (column(5, 200, 90, 70), column(300, 10, 270, 70)),
        ],
        mistakes=[
            Mistake(
                "long-way-round",
                "The turn never goes the short way through north, so 350° and 10° seem 340° apart.",
                lambda y, t: np.abs(y - t),
            ),
            Mistake(
                "one-way-round",
                "The turn always goes the same way round. Take whichever way is shorter.",
                lambda y, t: (y - t) % 360,
                lambda y, t: (t - y) % 360,
            ),
        ],
    ),
    Exercise(
        solution=mixture_loss,
        section="Two bell curves",
        hints=Hints(
            "Make a table of every component's density at its row's target. Weigh it by the "
            "shares, add across each row, and take the log last.",
            r"$p_j = e^{-\frac12 ((y_j - t)/s_j)^2} / (s_j \sqrt{2\pi})$, and "
            r"$E = -\log \sum_j \text{share}_j\,p_j$",
        ),
        flat_or_column=True,
        cases=[
            (SHARES, MEANS, SPREADS, column(1, -0.5, 2)),
            (table([0.2, 0.5, 0.3]), table([0, 1, 4]), table([2, 0.5, 3]), column(2)),
        ],
        mistakes=[
            Mistake(
                "sum-outside-log",
                "The sum is outside the log. Then every component is charged for every row, and "
                "they all move to the mean.",
                lambda w, y, s, t: np.sum(
                    w * (0.5 * ((y - t) / s) ** 2 + np.log(s * np.sqrt(2 * np.pi))), axis=1
                ),
            ),
            Mistake(
                "height-ignores-spread",
                "A wider bell curve must be lower. Without the spread in front of the density, "
                "the widest component always wins.",
                lambda w, y, s, t: mixture_loss(w * s, y, s, t),
            ),
        ],
    ),
    Exercise(
        solution=share_signal,
        section="What does this head send back?",
        hints=Hints(
            "A component supplies its share times its density. Its responsibility is that, as a "
            "part of its own row's total.",
            r"$\text{share}_j - \text{share}_j\,p_j \,/ \sum_i \text{share}_i\,p_i$",
        ),
        cases=[(SHARES, SPREADS), (table([0.2, 0.5, 0.3]), table([0.4, 0.1, 1.5]))],
        mistakes=[
            Mistake(
                "shares-ignored",
                "The responsibilities ignore the shares, which was harmless only because the "
                "example's were equal. A rare component is less likely to have made the row.",
                lambda w, p: w - p / p.sum(axis=1, keepdims=True),
            ),
            Mistake(
                "hard-target",
                "The whole row goes to its best component. The true slope uses a soft target, "
                "which shares the row out.",
                lambda w, p: w - np.eye(w.shape[1])[(w * p).argmax(axis=1)],
            ),
        ],
    ),
)
