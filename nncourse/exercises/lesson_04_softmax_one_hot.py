"""The exercises of lesson 04: one-hot targets and softmax."""

from functools import partial

import numpy as np

from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.samples import drawn, rewritten, table, words
from nncourse.exercises import common
from nncourse.guards.inputs import Array


def one_hot(labels: list, classes: list) -> np.ndarray:
    return np.array([[label == name for name in classes] for label in labels], dtype=float)


def softmax(z: np.ndarray) -> np.ndarray:
    powers = np.exp(z - z.max(axis=1, keepdims=True))  # the shift only prevents overflow
    return powers / powers.sum(axis=1, keepdims=True)


def softmax_cross_entropy(z: np.ndarray, t: np.ndarray) -> float:
    z = z - z.max(axis=1, keepdims=True)  # the shift only prevents overflow
    return np.mean(np.log(np.exp(z).sum(axis=1)) - (t * z).sum(axis=1))


def predicted_labels(z: np.ndarray, classes: list) -> list[str]:
    return [classes[column] for column in z.argmax(axis=1)]


_unshifted = rewritten(softmax, "z - z.max(axis=1, keepdims=True)", "z")


def _from_probabilities(y: Array, t: Array) -> float:
    return -np.mean(np.sum(t * np.log(y), axis=1))


def _padded(tiny: float, z: Array, t: Array) -> float:
    return _from_probabilities(softmax(z) + tiny, t)


def _clipped(tiny: float, z: Array, t: Array) -> float:
    return _from_probabilities(np.maximum(softmax(z), tiny), t)


register(
    Exercise(
        solution=one_hot,
        section="Numbering the classes",
        hints=Hints(
            "Make a row for each label and a column for each class. A label's column is its "
            "position in `classes`, whatever the label itself looks like.",
            r"$t_{ij} = 1$ if `labels[i] == classes[j]`, and 0 otherwise.",
        ),
        lists_will_do=True,
        cases=[
            (words("dog cat bird dog"), ["cat", "dog", "bird"]),
            (words("dog"), ["cat", "dog", "bird"]),
            (np.array([2, 0, 1, 2]), [0, 1, 2]),
            (np.array([1, 2, 1]), [1, 2, 3]),
            (np.array([0, 1, 1]), [2, 0, 1]),
        ],
        mistakes=[
            Mistake(
                "label-as-column",
                "The label itself is used as a column number. That works only for classes 0, 1, 2 "
                "and so on, in order: labels from 1 leave a column empty and run off the end, and "
                "words fail altogether.",
                lambda labels, classes: np.eye(len(classes))[labels],
                lambda labels, classes: np.eye(len(classes))[labels - 1],
                lambda labels, classes: np.eye(labels.max() + 1)[labels],
            ),
            Mistake(
                "classes-from-labels",
                "The columns come from the labels that happen to be present. They must come from "
                "classes, so that every table has the same columns in the same order.",
                lambda labels, classes: one_hot(labels, sorted(set(labels))),
                lambda labels, classes: np.eye(len(classes))[np.unique_inverse(labels)[1]],
                lambda labels, classes: one_hot(labels, list(dict.fromkeys(labels))),
            ),
        ],
    ),
    Exercise(
        solution=softmax,
        section="From logits to probabilities",
        hints=Hints(
            "Raise $e$ to each logit, then divide each row by its own total; `keepdims=True` "
            "keeps the totals as a column. Subtracting each row's largest logit first changes "
            "nothing, and prevents overflow.",
            r"$y_k = \dfrac{e^{z_k - m}}{\sum_j e^{z_j - m}}$, where $m$ is the row's largest "
            "logit.",
        ),
        cases=[
            (table([1, 2, 3], [1, 2, 6]),),
            (table([2, -1, 0.5]),),
            (drawn(3, 3, seed=1),),
            (2 * drawn(4, 2, seed=2),),
        ],
        edges=[
            (table([1000, 1001, 1002]),),
            (table([1000, 1001, 999], [-1000, -1002, -1001]),),
            (table([1000, 0, -1000]),),
        ],
        mistakes=[
            Mistake(
                "down-the-batch",
                "The softmax runs down the columns, so the examples compete with one another and a "
                "row's answer depends on the other rows. It is the classes within a row that "
                "should share a total of 1.",
                lambda z: softmax(z.T).T,
            ),
            Mistake("overflow", common.OVERFLOW, _unshifted),
        ],
    ),
    Exercise(
        solution=softmax_cross_entropy,
        section="The loss and its signal",
        hints=Hints(
            "Do not form the probabilities, since a tiny one rounds to 0. Shift each row by its "
            "maximum and work with the logits. Multiplying by `t` and adding across a row picks "
            "out the correct class's logit.",
            r"$E = \log \sum_j e^{z_j} - z_\text{correct}$ for each row, then the mean over "
            "rows.",
        ),
        cases=[
            (table([1, 2, 3], [1, 2, 6]), table([1, 0, 0], [0, 0, 1])),
            (table([0.2, 0.9], [0.7, 0.4]), table([0, 1], [0, 1])),
            (table([2, -1, 0.5]), table([0, 0, 1])),
            (drawn(4, 3, seed=1), np.eye(3)[[2, 0, 1, 1]]),
        ],
        edges=[
            (table([1000, 1001, 1002]), table([1, 0, 0])),
            (table([1000, 0, -1000]), table([0, 0, 1])),
            (table([1000, 1001], [-1000, -1002]), table([1, 0], [0, 1])),
            (table([10, 0, 0]), table([1, 0, 0])),
        ],
        rounding=1e-9,
        mistakes=[
            common.summed(softmax_cross_entropy),
            common.negated(softmax_cross_entropy),
            Mistake(
                "overflow",
                common.OVERFLOW,
                lambda z, t: _from_probabilities(_unshifted(z), t),
            ),
            Mistake(
                "log-of-zero",
                "The softmax is safe, but a very small probability rounds to 0, and its log is "
                "minus infinity. Work from the logits, without forming the probabilities.",
                partial(_padded, 0.0),
            ),
            Mistake(
                "capped-loss",
                common.CAPPED_LOSS,
                *(partial(form, tiny) for form in (_padded, _clipped) for tiny in common.TINY),
            ),
        ],
    ),
    Exercise(
        solution=predicted_labels,
        section="From logits to probabilities",
        hints=Hints(
            "Softmax keeps the order of the logits, so you do not need it. Find the position of "
            "each row's largest logit, and look that position up in `classes`.",
            "A row gets `classes[k]`, where `k` is that row's entry in `z.argmax(axis=1)`.",
        ),
        flat_or_column=True,
        cases=[
            (table([1, 3, 2], [4, 0, -5]), ["cat", "dog", "bird"]),
            (table([-3, -2, -1]), ["red", "green", "blue"]),
            (table([2, 1], [0, 3], [5, 4], [-4, -1]), ["yes", "no"]),
            (table([-5, -2, -3], [0.2, 0.3, 0.25], [-0.4, -0.6, -0.5]), ["a", "b", "c"]),
            (drawn(12, 4, seed=1) + np.arange(4) / 100, ["n", "e", "s", "w"]),
        ],
        edges=[(table([1000, 1002, 1001], [-1002, -1001, -1000]), ["cat", "dog", "bird"])],
        mistakes=[
            Mistake(
                "column-numbers",
                "These are column numbers. The caller wants the labels that those columns stand "
                "for.",
                lambda z, classes: z.argmax(axis=1),
            ),
        ],
    ),
)
