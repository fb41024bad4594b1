"""The exercises of lesson 03: the sigmoid and cross-entropy."""

from functools import partial

import numpy as np

from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.samples import column, drawn, flat, table
from nncourse.exercises import common
from nncourse.guards.inputs import Array


def sigmoid(z: np.ndarray) -> np.ndarray:
    small = np.exp(-np.abs(z))  # at most 1, so it cannot overflow
    return np.where(z >= 0, 1 / (1 + small), small / (1 + small))


def binary_cross_entropy(z: np.ndarray, t: np.ndarray) -> float:
    return np.mean(np.logaddexp(0, z) - t * z)  # logaddexp(0, z) is log(1 + e^z)


def output_gradient(h: np.ndarray, z: np.ndarray, t: np.ndarray) -> np.ndarray:
    y = np.exp(-np.logaddexp(0, -z))  # the sigmoid, without overflow
    return h.T @ (y - t) / len(h)


def decide(z: np.ndarray, threshold: float) -> np.ndarray:
    with np.errstate(over="ignore"):  # an overflow here still gives the right y, which is 0
        y = 1 / (1 + np.exp(-z))
    return (y > threshold).astype(int)


def _from_probabilities(y: Array, t: Array, tiny: float = 0.0) -> float:
    return -np.mean(t * np.log(y + tiny) + (1 - t) * np.log(1 - y + tiny))


def _padded(tiny: float, z: Array, t: Array) -> float:
    return _from_probabilities(sigmoid(z), t, tiny)


def _clipped(tiny: float, z: Array, t: Array) -> float:
    return _from_probabilities(np.clip(sigmoid(z), tiny, 1 - tiny), t)


register(
    Exercise(
        solution=sigmoid,
        section="An output that is a probability",
        hints=Hints(
            "The result should be near 0 for a very negative logit, ½ at 0 and near 1 for a very "
            "positive one. `np.exp` works on a whole array. Try your function at 1000 and at "
            "−1000.",
            r"$\sigma(z) = \dfrac{1}{1 + e^{-z}}$. For negative $z$, the equal form "
            r"$\dfrac{e^z}{1 + e^z}$ avoids a huge power.",
        ),
        cases=[(flat(-2, 0, 3),), (column(-1, 0.5),), (drawn(2, 3, seed=1),), (column(4),)],
        edges=[(flat(-1000, 1000),), (flat(-20, -12, 12, 40),)],
        mistakes=[
            Mistake(
                "overflow",
                "For a large logit e^z overflows, and infinity divided by infinity is NaN. "
                "Rearrange the fraction so that the top and bottom cannot both overflow.",
                lambda z: np.exp(z) / (1 + np.exp(z)),
            ),
        ],
    ),
    Exercise(
        solution=binary_cross_entropy,
        section="Compute the loss from the logit",
        hints=Hints(
            "The sigmoid rounds to exactly 1 for large logits, and then the log fails. Use the "
            "form of the loss that is written in `z` alone. `np.logaddexp(0, z)` computes "
            "$\\log(1 + e^z)$ without overflow.",
            r"$E = \frac{1}{n} \sum \left[ \log(1 + e^z) - t z \right]$",
        ),
        cases=[
            (column(2, -1, 0.5), column(1, 0, 0)),
            (column(0.2, 0.9, 0.6, 0.3), column(1, 1, 0, 1)),
            (column(0.7), column(0)),
            (2 * drawn(5, 1, seed=1), column(0, 1, 1, 0, 1)),
        ],
        edges=[
            (column(37, 37), column(1, 0)),
            (column(1000, -1000), column(0, 1)),
            (column(1000, -1000, 1), column(1, 0, 1)),
        ],
        mistakes=[
            common.negated(binary_cross_entropy),
            common.summed(binary_cross_entropy),
            Mistake(
                "logits-as-probabilities",
                "The logits are treated as if they were probabilities. A logit can be any number, "
                "and the log of a negative one is NaN.",
                _from_probabilities,
            ),
            Mistake(
                "only-yes-pays",
                "Only rows with target 1 are charged, so a network that always says yes would "
                "have no loss at all. Rows with target 0 must pay too.",
                lambda z, t: -np.mean(t * np.log(sigmoid(z))),
            ),
            Mistake(
                "log-of-zero",
                "From a logit of about 37 the sigmoid rounds to exactly 1, so log(1 − y) is the "
                "log of 0. Work from the logit, without forming the probability.",
                partial(_padded, 0.0),
                lambda z, t: -np.mean(np.log(np.where(t == 1, sigmoid(z), 1 - sigmoid(z)))),
            ),
            Mistake(
                "overflow",
                "For a logit of 1000, e^z overflows before the log can bring it back down. NumPy "
                "has a function that takes the log of a sum of powers in one step.",
                lambda z, t: np.mean(np.log(1 + np.exp(z)) - t * z),
                lambda z, t: np.mean(np.log(1 + np.exp(-z)) + (1 - t) * z),
                lambda z, t: np.mean(t * np.log(1 + np.exp(-z)) + (1 - t) * np.log(1 + np.exp(z))),
            ),
            Mistake(
                "capped-loss",
                common.CAPPED_LOSS,
                *(partial(form, tiny) for form in (_padded, _clipped) for tiny in common.TINY),
            ),
        ],
    ),
    Exercise(
        solution=output_gradient,
        section="What does this head send back?",
        hints=Hints(
            "Turn the logits into probabilities and find each row's signal. A weight's slope is "
            "the signal times the hidden value that it multiplies, averaged over the rows.",
            r"$\dfrac{\partial E}{\partial w} = \frac{1}{n} h^\top (y - t)$, with $y = \sigma(z)$",
        ),
        cases=[
            (table([0.5, 2], [1, -1]), column(1, -2), column(0, 1)),
            (drawn(3, 2, seed=1), column(0.5, -1, 2), column(1, 0, 0)),
            (drawn(5, 3, seed=2), drawn(5, 1, seed=3), column(1, 0, 0, 1, 1)),
        ],
        edges=[
            (column(1), column(-10), column(1)),
            (column(1, 2), column(1000, -1000), column(0, 1)),
        ],
        mistakes=[
            Mistake(
                "sigmoid-slope-kept",
                "The sigmoid's slope y(1 − y) is still in your gradient. Under cross-entropy it "
                "cancels, and keeping it stalls learning just when the network is confidently "
                "wrong.",
                lambda h, z, t: h.T @ ((sigmoid(z) - t) * sigmoid(z) * sigmoid(-z)) / len(h),
            ),
            common.negated(output_gradient),
            common.summed(output_gradient),
        ],
    ),
    Exercise(
        solution=decide,
        section="From probability to decision",
        hints=Hints(
            "The threshold is a probability and `z` holds logits. Put both on the same scale "
            "before you compare them.",
            r"Answer 1 where $\sigma(z) > \text{threshold}$, and 0 elsewhere.",
        ),
        cases=[
            (column(-2, 0.3, 2), 0.5),
            (column(-1, 0.3, 0.75, 1, 1.2, 1.6, 3), 0.8),
            (column(-3, -1.6, -1, -0.2, 0.1, 0.4, 2), 0.2),
            (column(2, -1, 0.9, 3, -2, 0.5, 0.8), 0.7),
        ],
        edges=[(column(-1000, 1000), 0.9), (column(-1, 0, 1), 0.5)],
        mistakes=[
            Mistake(
                "logit-for-probability",
                "In effect the logit is compared with a threshold meant for probabilities. That "
                "happens when neither goes through the sigmoid, and also when both do. A logit of "
                "0.3 is a probability of 0.57, so the two scales disagree.",
                lambda z, threshold: z > threshold,
            ),
            Mistake(
                "overflow",
                "Your sigmoid overflows to NaN for a large logit, and NaN is never above a "
                "threshold, so the surest yes becomes a no.",
                lambda z, threshold: np.exp(z) / (1 + np.exp(z)) > threshold,
            ),
        ],
    ),
)
