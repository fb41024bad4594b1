"""The exercises of lesson 14: positive numbers, and counts that scatter."""

import numpy as np

from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.samples import column, flat
from nncourse.exercises import common


def log_correction(predicted_logs: np.ndarray, t: np.ndarray) -> float:
    return np.mean(t / np.exp(predicted_logs))


def gamma_loss(z: np.ndarray, t: np.ndarray, k: float) -> np.ndarray:
    return k * (z + t * np.exp(-z))


def scatter_ratio(y: np.ndarray, t: np.ndarray) -> float:
    return np.mean((y - t) ** 2 / y)  # a Poisson's variance is its mean


def negative_binomial_signal(z: np.ndarray, t: np.ndarray, k: float) -> np.ndarray:
    y = np.exp(z)
    return (y - t) * k / (y + k)


CASES = [(column(0.5, 2), column(3, 4), 4.0), (flat(-1, 1.5, 3), flat(2, 7, 12), 0.7)]

register(
    Exercise(
        solution=log_correction,
        section="Three stones",
        hints=Hints(
            "Undo the log first, to get predicted prices. Each row then has a ratio of its own.",
            r"The mean of $t / e^{\text{predicted log}}$",
        ),
        cases=[(flat(1, 2, 0.5), flat(2, 12, 3)), (flat(5, 7), flat(400, 900))],
        mistakes=[
            Mistake(
                "averaged-in-logs",
                "The misses are averaged before the log is undone. That is the geometric mean "
                "again, which is what caused the shortfall.",
                lambda logs, t: np.exp(np.mean(np.log(t) - logs)),
            ),
            Mistake(
                "ratio-of-totals",
                "This is the ratio of the totals. It also mends the total, but the dearest rows "
                "decide it. The exercise asks for the mean of each row's own ratio.",
                lambda logs, t: t.sum() / np.exp(logs).sum(),
            ),
        ],
    ),
    Exercise(
        solution=gamma_loss,
        section="A head for positive numbers",
        hints=Hints(
            r"The log of a product is a sum, the log of $y^{-k}$ is $-k \log y$, and $\log y$ is "
            "$z$. Then change the sign.",
            r"$E = k\,(z + t\,e^{-z})$",
        ),
        cases=CASES,
        mistakes=[
            Mistake(
                "logit-for-mean",
                "The logit is used as the mean. It can be negative, and the mean is e^z.",
                lambda z, t, k: k * (np.log(z) + t / z),
            ),
            Mistake(
                "no-charge-for-size",
                "The term from y^(−k) is missing. Without it, a larger prediction always has a "
                "lower loss.",
                lambda z, t, k: k * t * np.exp(-z),
            ),
        ],
    ),
    Exercise(
        solution=scatter_ratio,
        section="Real counts",
        hints=Hints(
            "If a row's count were Poisson with the predicted mean, what would its variance be?",
            r"The mean of $(y - t)^2 / y$",
        ),
        cases=[(flat(2, 10, 40), flat(5, 4, 70)), (flat(0.5, 8), flat(0, 11))],
        mistakes=[
            Mistake(
                "spread-of-targets",
                "This compares the counts with their overall mean, so differences that the model "
                "explains are counted as scatter. Compare each with its own prediction.",
                lambda y, t: t.var() / t.mean(),
            ),
        ],
    ),
    Exercise(
        solution=negative_binomial_signal,
        section="Real counts",
        hints=Hints(
            "Differentiate for $y$, and multiply by the slope of $y = e^z$, which is $y$. Then put "
            "the two terms over one denominator.",
            r"$\dfrac{\partial E}{\partial z} = (y - t)\,\dfrac{k}{y + k}$",
        ),
        cases=[*CASES, (flat(1, 2), flat(0, 0), 2.0)],
        mistakes=[
            Mistake(
                "slope-for-output",
                common.SLOPE_FOR_OUTPUT,
                lambda z, t, k: negative_binomial_signal(z, t, k) / np.exp(z),
            ),
            Mistake(
                "poisson-signal",
                "This is the Poisson's signal. It lacks the factor that quietens the busy hours.",
                lambda z, t, k: np.exp(z) - t,
            ),
        ],
    ),
)
