"""The exercises of lesson 10. In each, the first mistake is the fault of the broken program."""

from collections.abc import Callable

import numpy as np

from nncourse.activations import sigmoid
from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.comparing import as_numbers
from nncourse.checker.samples import column, drawn, flat, table, words
from nncourse.exercises import common
from nncourse.heads import softmax


def error_signal(y: np.ndarray, t: np.ndarray) -> np.ndarray:
    return y - t.reshape(y.shape)


def class_probabilities(h: np.ndarray, W: np.ndarray, b: np.ndarray) -> np.ndarray:
    z = h @ W + b
    powers = np.exp(z - z.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def prepare(x_new: np.ndarray, x_train: np.ndarray) -> np.ndarray:
    return (x_new - x_train.mean(axis=0)) / x_train.std(axis=0)


def encode_targets(labels: list[str]) -> np.ndarray:
    return np.array([[1.0 if label == "male" else 0.0] for label in labels])


def output_layer(h: np.ndarray, W: np.ndarray, b: np.ndarray) -> np.ndarray:
    return h @ W + b


def starting_weights(inputs: int, outputs: int, rng: np.random.Generator) -> np.ndarray:
    limit = np.sqrt(6 / (inputs + outputs))
    return rng.uniform(-limit, limit, (inputs, outputs))


def hidden_signal(z: np.ndarray, arriving: np.ndarray) -> np.ndarray:
    h = np.exp(-np.logaddexp(0, -z))  # the sigmoid, without overflow
    return arriving * h * (1 - h)


def read_classes(y: np.ndarray) -> np.ndarray:
    return (y[:, 0] > 0.5).astype(int)


EQUAL_WEIGHTS = Mistake(
    "equal-weights",
    "The hidden units start with the same weights. They then compute the same values and get the "
    "same gradients, so they stay copies of one another for ever.",
)
ONE_SIGN = Mistake(
    "one-sign",
    "Most or all of the weights have the same sign, so the units start out much alike and large "
    "sums push them all the same way. Centre the weights on 0.",
)
TINY_WEIGHTS = Mistake(
    "tiny-weights",
    "The weights are so small that almost no signal passes through the layer in either direction, "
    "and training starts on a plateau.",
)
HUGE_WEIGHTS = Mistake(
    "huge-weights",
    "The weights are so large that units start saturated, where their slope is nearly 0. A unit "
    "with 100 inputs adds up many of them, so make them smaller when there are more inputs.",
)


def _judge_start(answer: Callable) -> Mistake | None:
    draws = []
    for *shape, seed in [(1, 8, 0), (8, 1, 0), (12, 20, 0), (12, 20, 0), (12, 20, 1), (100, 20, 0)]:
        W = as_numbers(answer(*shape, np.random.default_rng(seed)), "result")
        if list(W.shape) != shape:
            return Mistake(
                "wrong-shape",
                "W has a row for each input and a column for each output, so its shape here "
                f"should be {tuple(shape)}. Yours is {W.shape}.",
            )
        if not np.isfinite(W).all():
            return Mistake("not-finite", "The weights contain NaN or infinity.")
        draws.append(W)
    W, again, other, wide = draws[2:]
    typical = np.abs(W).mean()
    findings = {
        EQUAL_WEIGHTS: np.unique(W, axis=1).shape != W.shape,
        ONE_SIGN: not 0.25 < np.mean(W[W != 0] > 0) < 0.75 if W.any() else False,
        TINY_WEIGHTS: typical < 0.003,
        # A column's length is the typical size of its unit's sum, for standardised inputs.
        HUGE_WEIGHTS: typical > 1.2 or np.linalg.norm(wide, axis=0).mean() > 4,
        common.IGNORES_RNG: not np.array_equal(W, again) or np.array_equal(W, other),
    }
    return common.first_found(findings)


LAYER_CASES = [
    (table([1, 2], [3, -1]), table([2, -1, 0.5], [1, -3, 2]), flat(0.5, -1, 2)),
    (drawn(2, 2, seed=1), drawn(2, 2, seed=2), drawn(2, seed=3)),
    (drawn(4, 3, seed=4), 3 * drawn(3, 2, seed=5), drawn(2, seed=6)),
    (drawn(1, 2, seed=7), drawn(2, 4, seed=8), drawn(4, seed=9)),
]

register(
    Exercise(
        solution=error_signal,
        section="Cases 1 and 2: the flat line",
        hints=Hints(
            "Print the shapes of `y`, `t` and `y - t`. Each row should meet only its own "
            "target, whichever shape `t` arrives in.",
            r"$y - t$, after `t` has been reshaped to $(n, 1)$.",
        ),
        cases=[
            (column(1, 2, 4), flat(2, 2, 1)),
            (column(1, 2, 4), column(2, 2, 1)),
            (drawn(4, 1, seed=1), flat(3, 0, 1, 2)),
        ],
        mistakes=[
            Mistake(
                "broadcast",
                "A column minus a flat array is an n by n table, which compares every output with "
                "every target. Each output is then pulled towards the mean of them all.",
                lambda y, t: (y - t).mean(axis=1, keepdims=True),
                np.subtract,
                lambda y, t: y - t.T,
            ),
        ],
    ),
    Exercise(
        solution=class_probabilities,
        section="Case 3: accurate, but never sure",
        hints=Hints(
            "Softmax can be confident only when one logit is far above the others. What range of "
            "values reaches it here?",
            r"$y = \text{softmax}(hW + b)$, with nothing in between.",
        ),
        cases=LAYER_CASES,
        mistakes=[
            Mistake(
                "sigmoid-before-softmax",
                "A sigmoid squeezes the logits to between 0 and 1 before the softmax. The winner "
                "is unchanged, but with three classes its probability can never pass 0.576.",
                lambda h, W, b: softmax(sigmoid(h @ W + b)),
            ),
            Mistake(
                "softmax-twice",
                "Softmax is in effect applied twice. The second one sees only values between 0 and "
                "1, so the result can never be confident and the loss can never come near 0.",
                lambda h, W, b: softmax(softmax(h @ W + b)),
            ),
            Mistake(
                "separate-sigmoids",
                "Each logit goes through a sigmoid of its own. Sigmoids level off at 1, so no "
                "class can pull clear of the rest; softmax makes the logits compete through their "
                "exponentials.",
                lambda h, W, b: sigmoid(h @ W + b),
                lambda h, W, b: sigmoid(h @ W + b) / sigmoid(h @ W + b).sum(axis=1, keepdims=True),
            ),
        ],
    ),
    Exercise(
        solution=prepare,
        section="Case 6: fine in testing, wrong in use",
        hints=Hints(
            "A row should be given the same numbers whichever other rows arrive with it. Whose "
            "mean and standard deviation did the network learn with?",
            r"$(x_\text{new} - \text{mean}) / \text{deviation}$, with each column's mean and "
            "standard deviation taken from `x_train`.",
        ),
        cases=[
            (column(4, 5), column(1, 2, 3)),
            (table([4, 10], [5, 70]), table([1, 20], [2, 50], [6, 30])),
            (table([4, 0.1]), table([1, 0.2], [3, 0.5], [8, 0.3])),
        ],
        mistakes=[
            Mistake("own-statistics", common.OWN_STATISTICS, lambda new, train: prepare(new, new)),
            Mistake(
                "pooled-statistics",
                common.POOLED_STATISTICS,
                lambda new, train: prepare(new, np.vstack([new, train])),
            ),
            Mistake(
                "unscaled",
                "The new rows are not scaled at all. Large raw values saturate the hidden units, "
                "and the network gives every row the same answer.",
                lambda new, train: new,
            ),
        ],
    ),
    Exercise(
        solution=encode_targets,
        section="Cases 4 and 5: is it male?",
        hints=Hints(
            "Cross-entropy reads a target as the probability that the answer is yes. Which two "
            "values can a certain probability take?",
            r"$t = 1$ for male and $t = 0$ for female, as a column.",
        ),
        cases=[
            (words("male female female"),),
            (words("female male male female"),),
            (words("male"),),
            (words("female female"),),
        ],
        mistakes=[
            Mistake(
                "minus-one-targets",
                "The targets are −1 and +1. A sigmoid can never reach −1, so cross-entropy "
                "rewards an ever lower logit and the loss falls without limit.",
                lambda labels: 2 * encode_targets(labels) - 1,
            ),
        ],
    ),
    Exercise(
        solution=output_layer,
        section="Cases 1 and 2: the flat line",
        hints=Hints(
            "The layer should serve any numeric target, and a standardised one is negative about "
            "half the time. Which values can the broken layer produce, and what is its slope "
            "where it is stuck?",
            r"$y = hW + b$, with no activation.",
        ),
        cases=[(column(1, 2), column(-1), flat(0.5)), *LAYER_CASES],
        mistakes=[
            Mistake(
                "relu-output",
                "A ReLU on the output turns every negative prediction into 0, and its slope there "
                "is 0 too, so those rows can never be corrected.",
                lambda h, W, b: np.maximum(h @ W + b, 0),
            ),
            Mistake(
                "sigmoid-output",
                "A sigmoid on the output keeps every prediction between 0 and 1. A regression "
                "target can lie anywhere, and the output sticks at the nearer end.",
                lambda h, W, b: sigmoid(h @ W + b),
            ),
        ],
    ),
    Exercise(
        solution=starting_weights,
        section="Cases 7 and 8: a hidden layer that does not help",
        hints=Hints(
            "Units that start alike stay alike. Draw every weight separately from `rng`, centred "
            "on 0, and small enough that the units do not saturate.",
            r"One good choice is Glorot's range, from lesson 07: uniform between $\pm\sqrt{6 / "
            r"(\text{inputs} + \text{outputs})}$.",
        ),
        judge=_judge_start,
    ),
    Exercise(
        solution=hidden_signal,
        section="Cases 7 and 8: a hidden layer that does not help",
        hints=Hints(
            "The sigmoid's slope is never negative and never above ¼. Try the broken function at "
            "$z = 2$. Which quantity does the formula for the slope expect?",
            r"$\text{arriving} \cdot h\,(1 - h)$, with $h = \sigma(z)$",
        ),
        cases=[
            (table([2, -1]), table([1, 3])),
            (drawn(2, 2, seed=1), drawn(2, 2, seed=2)),
            (3 * drawn(4, 3, seed=3), drawn(4, 3, seed=4)),
        ],
        edges=[(table([-1000, -15, 1000]), table([1, 1, 1]))],
        mistakes=[
            Mistake(
                "slope-of-logit", common.SLOPE_OF_LOGIT, lambda z, arriving: arriving * z * (1 - z)
            ),
        ],
    ),
    Exercise(
        solution=read_classes,
        section="Cases 4 and 5: is it male?",
        hints=Hints(
            "There is only one column, so asking which column is largest tells you nothing. That "
            "column is the probability of class 1. When is class 1 the likelier?",
            r"Class 1 where $y > 0.5$, and class 0 elsewhere.",
        ),
        flat_or_column=True,
        cases=[
            (column(0.1, 0.9),),
            (column(0.45, 0.55, 0.02, 0.7, 0.499, 0.501),),
            (column(0.6, 0.95, 0.7, 0.9),),
        ],
        mistakes=[
            Mistake(
                "always-class-0",
                "Every row is given class 0. That is what argmax does to a single column, whose "
                "largest entry is always the first, and what converting a probability to an "
                "integer does too.",
                lambda y: y.argmax(axis=1),
            ),
        ],
    ),
)
