"""The exercises of lesson 03: the sigmoid and cross-entropy."""

from functools import partial

import numpy as np

from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.feedback import Hints
from nncourse.exercises.lessons import common
from nncourse.exercises.samples import column, drawn, flat, table
from nncourse.guards.inputs import Array

LESSON = "03_sigmoid_cross_entropy"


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


EXERCISES = [
    Exercise(
        solution=sigmoid,
        lesson=LESSON,
        section="Six students",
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
                "The curve runs backwards: large logits give probabilities near 0. Look at the "
                "sign in the exponent.",
                lambda z: sigmoid(-z),
            ),
            Mistake(
                "Python divides before it adds, so without brackets round the whole denominator "
                "this is 1 plus a power, and never a probability.",
                lambda z: 1 + np.exp(-z),
            ),
            Mistake(
                "The denominator subtracts where it should add. It is then 0 at z = 0, and the "
                "result leaves the range 0 to 1.",
                lambda z: 1 / (1 - np.exp(-z)),
                lambda z: 1 / (1 - np.exp(z)),
            ),
            Mistake(
                "This is tanh. It has the same S shape but runs from −1 to 1, so it cannot be a "
                "probability.",
                np.tanh,
            ),
            Mistake(
                "This is the sigmoid's slope, not its value.", lambda z: sigmoid(z) * sigmoid(-z)
            ),
            Mistake(
                "Negative logits give the same result as positive ones. Working with |z| avoids "
                "overflow, but the two signs then need different formulas.",
                lambda z: sigmoid(np.abs(z)),
            ),
            Mistake(
                "For a large logit e^z overflows, and infinity divided by infinity is NaN. "
                "Rearrange the fraction so that the top and bottom cannot both overflow.",
                lambda z: np.exp(z) / (1 + np.exp(z)),
            ),
        ],
    ),
    Exercise(
        solution=binary_cross_entropy,
        lesson=LESSON,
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
            Mistake(common.LOG_LIKELIHOOD, lambda z, t: -binary_cross_entropy(z, t)),
            Mistake(common.SUM_FOR_MEAN, lambda z, t: len(z) * binary_cross_entropy(z, t)),
            Mistake(common.LOGITS_AS_PROBABILITIES, _from_probabilities),
            Mistake(
                "Only rows with target 1 are charged, so a network that always says yes would "
                "have no loss at all. Rows with target 0 must pay too.",
                lambda z, t: -np.mean(t * np.log(sigmoid(z))),
            ),
            Mistake(
                "The two targets have changed places, so the loss is lowest when the network is "
                "confidently wrong.",
                lambda z, t: binary_cross_entropy(z, 1 - t),
            ),
            Mistake(
                "The sigmoid is in effect applied twice: probabilities go into a formula that "
                "expects logits. The loss can then never come near 0.",
                lambda z, t: binary_cross_entropy(sigmoid(z), t),
            ),
            Mistake(
                common.LOG_BASE,
                lambda z, t: binary_cross_entropy(z, t) / np.log(2),
                lambda z, t: binary_cross_entropy(z, t) / np.log(10),
            ),
            Mistake(
                "From a logit of about 37 the sigmoid rounds to exactly 1, so log(1 − y) is the "
                "log of 0. Work from the logit, without forming the probability.",
                partial(_padded, 0.0),
                lambda z, t: -np.mean(np.log(np.where(t == 1, sigmoid(z), 1 - sigmoid(z)))),
            ),
            Mistake(
                "For a logit of 1000, e^z overflows before the log can bring it back down. NumPy "
                "has a function that takes the log of a sum of powers in one step.",
                lambda z, t: np.mean(np.log(1 + np.exp(z)) - t * z),
                lambda z, t: np.mean(np.log(1 + np.exp(-z)) + (1 - t) * z),
                lambda z, t: np.mean(t * np.log(1 + np.exp(-z)) + (1 - t) * np.log(1 + np.exp(z))),
            ),
            Mistake(
                common.CAPPED_LOSS,
                *(partial(form, tiny) for form in (_padded, _clipped) for tiny in common.TINY),
            ),
            Mistake(
                "logaddexp raises e to both of its arguments, so passing it 1 gives log(e + e^z). "
                "Which power of e is 1?",
                lambda z, t: np.mean(np.logaddexp(1, z) - t * z),
            ),
            Mistake(
                "logaddexp raises e to its arguments itself, so passing it e^z does that twice. "
                "Give it the plain logit.",
                lambda z, t: np.mean(np.logaddexp(0, np.exp(z)) - t * z),
                lambda z, t: np.mean(np.logaddexp(1, np.exp(z)) - t * z),
            ),
            Mistake(
                "The term t z has slipped inside the logarithm. Close the bracket first, and then "
                "subtract it.",
                lambda z, t: np.mean(np.logaddexp(0, z - t * z)),
                lambda z, t: np.mean(np.log(1 + np.exp(z) - t * z)),
            ),
        ],
    ),
    Exercise(
        solution=output_gradient,
        lesson=LESSON,
        section="What does this head send back?",
        hints=Hints(
            "Turn the logits into probabilities and find each row's signal. A weight's slope is "
            "the signal times the hidden value that it multiplies, averaged over the rows.",
            r"$\dfrac{\partial E}{\partial w} = \frac{1}{n} h^\top (y - t)$, with $y = \sigma(z)$",
        ),
        cases=[
            (table([0.5, 2], [1, -1]), column(1, -2), column(0, 1)),
            (drawn(3, 2, seed=1), column(0.5, -1, 2), column(1, 0, 0)),
            (table([0.2, 0.9, -0.4]), column(-3), column(1)),
            (drawn(5, 3, seed=2), drawn(5, 1, seed=3), column(1, 0, 0, 1, 1)),
        ],
        edges=[
            (column(1), column(-10), column(1)),
            (column(1, 2), column(1000, -1000), column(0, 1)),
        ],
        mistakes=[
            Mistake(
                "The sigmoid's slope y(1 − y) is still in your gradient. Under cross-entropy it "
                "cancels, and keeping it stalls learning just when the network is confidently "
                "wrong.",
                lambda h, z, t: h.T @ ((sigmoid(z) - t) * sigmoid(z) * sigmoid(-z)) / len(h),
            ),
            Mistake(common.BACKWARD_SIGNAL, lambda h, z, t: -output_gradient(h, z, t)),
            Mistake(common.SUMMED_GRADIENT, lambda h, z, t: len(h) * output_gradient(h, z, t)),
            Mistake(
                "The target is subtracted from the logit. The signal compares the target with the "
                "probability, so the sigmoid comes first.",
                lambda h, z, t: h.T @ (z - t) / len(h),
            ),
            Mistake(common.NO_TRANSPOSE, lambda h, z, t: h @ (sigmoid(z) - t) / len(h)),
            Mistake(
                "The hidden values are missing, so this is the slope for the bias. A weight acts "
                "through the value that it multiplies.",
                lambda h, z, t: np.mean(sigmoid(z) - t),
            ),
            Mistake(
                "These are the rows' separate gradients. The weights are shared by all rows, so "
                "the rows must be combined into one slope for each weight.",
                lambda h, z, t: h * (sigmoid(z) - t),
                lambda h, z, t: h * (sigmoid(z) - t) / len(h),
            ),
            Mistake(
                "The mean runs over the hidden units as well as the rows. Each weight needs a "
                "slope of its own.",
                lambda h, z, t: np.mean(h * (sigmoid(z) - t)),
            ),
            Mistake(
                "The sum is divided by the number of hidden units. The mean is over the examples, "
                "which are the rows of h.",
                lambda h, z, t: h.T @ (sigmoid(z) - t) / h.shape[1],
            ),
            Mistake(
                common.LAST_ROW_ONLY,
                lambda h, z, t: output_gradient(h[-1:], z[-1:], t[-1:]) / len(h),
            ),
            Mistake(
                common.FIRST_ROW_ONLY, lambda h, z, t: output_gradient(h[:1], z[:1], t[:1]) / len(h)
            ),
        ],
    ),
    Exercise(
        solution=decide,
        lesson=LESSON,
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
            (column(0.7), 0.6),
        ],
        edges=[(column(-1000, 1000), 0.9), (column(-1, 0, 1), 0.5)],
        mistakes=[
            Mistake(
                "The logit is compared with a threshold meant for probabilities. A logit of 0.3 "
                "is a probability of 0.57, so the two scales disagree.",
                lambda z, threshold: z > threshold,
            ),
            Mistake(
                "The threshold is ignored, and 0.5 is always used. Moving it is how one kind of "
                "error is traded for the other.",
                lambda z, threshold: z > 0,
            ),
            Mistake(
                "The decisions are reversed: 1 should mean that the probability is above the "
                "threshold.",
                lambda z, threshold: 1 - decide(z, threshold),
            ),
            Mistake(
                "These are the probabilities. A decision is 0 or 1.",
                lambda z, threshold: sigmoid(z),
            ),
            Mistake(
                "The sigmoid is applied to the threshold, which is already a probability.",
                lambda z, threshold: z > sigmoid(threshold),
            ),
            Mistake(
                "The sigmoid is applied twice, which squeezes every probability to between 0.5 "
                "and 0.73.",
                lambda z, threshold: decide(sigmoid(z), threshold),
            ),
            Mistake(
                "Your sigmoid overflows to NaN for a large logit, and NaN is never above a "
                "threshold, so the surest yes becomes a no.",
                lambda z, threshold: np.exp(z) / (1 + np.exp(z)) > threshold,
            ),
            Mistake(
                "The threshold is turned into a logit with a plain log, which undoes e^z but not "
                "the sigmoid. It is simpler to turn the logits into probabilities.",
                lambda z, threshold: z > np.log(threshold),
            ),
            Mistake(
                "A probability exactly at the threshold is counted as a yes. It has to be above "
                "it.",
                lambda z, threshold: sigmoid(z) >= threshold,
            ),
        ],
    ),
]
