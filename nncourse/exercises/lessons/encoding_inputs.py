"""The exercises of lesson 08: turning categories into inputs."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.feedback import Hints
from nncourse.exercises.lessons import common
from nncourse.exercises.lessons.softmax_one_hot import one_hot
from nncourse.exercises.samples import column, words
from nncourse.guards.inputs import Array

LESSON = "08_encoding_inputs"


def plus_minus(labels: list, positive: str) -> np.ndarray:
    return np.array([[1.0 if label == positive else -1.0] for label in labels])


def effect_code(labels: list, classes: list) -> np.ndarray:
    hot = np.array([[label == name for name in classes] for label in labels], dtype=float)
    return hot[:, :-1] - hot[:, -1:]


def encode_both(train_labels: list, new_labels: list) -> tuple[np.ndarray, np.ndarray]:
    classes = sorted(set(train_labels))
    train = [[label == name for name in classes] for label in train_labels]
    new = [[label == name for name in classes] for label in new_labels]
    return np.array(train, dtype=float), np.array(new, dtype=float)


def polynomial_features(x: np.ndarray, degree: int) -> np.ndarray:
    return x ** np.arange(1, degree + 1)


def _both_with(classes: Callable[[Array, Array], Any]) -> Callable:
    """`encode_both`, with another choice of columns."""
    return lambda a, b: (one_hot(a, list(classes(a, b))), one_hot(b, list(classes(a, b))))


def _unseen_in_column(position: int, train_labels: list, new_labels: list) -> tuple[Array, Array]:
    train, new = encode_both(train_labels, new_labels)
    new[~new.any(axis=1), position] = 1
    return train, new


def _unseen_dropped(train_labels: list, new_labels: list) -> tuple[Array, Array]:
    train, new = encode_both(train_labels, new_labels)
    return train, new[new.any(axis=1)]


def _unseen_fails(look_up: Callable[[list, str], int], a: list, b: list) -> tuple[Array, ...]:
    classes = sorted(set(a))
    return tuple(np.eye(len(classes))[[look_up(classes, label) for label in c]] for c in (a, b))


def _minus_one_at(place: Any, labels: list, classes: list) -> Array:
    rows = one_hot(labels, classes[:-1])
    rows[place] = -1
    return rows


EXERCISES = [
    Exercise(
        solution=plus_minus,
        lesson=LESSON,
        section="Income from age, sex and education",
        hints=Hints(
            "Compare each label with `positive`, choose between two numbers accordingly, and make "
            "the result a column.",
            r"$x = +1$ if the label equals `positive`, and $-1$ otherwise.",
        ),
        lists_will_do=True,
        cases=[
            (words("male female female"), "male"),
            (words("male female female male"), "female"),
            (words("no yes no no yes"), "yes"),
            (words("no"), "yes"),
        ],
        mistakes=[
            Mistake(
                "The other value is coded 0. That would serve as an input too, but this coding "
                "uses −1, so that the column is centred.",
                lambda labels, positive: one_hot(labels, [positive]),
            ),
            Mistake(
                "The signs are reversed: the label named as positive should get +1.",
                lambda labels, positive: -plus_minus(labels, positive),
            ),
            Mistake(
                "The argument positive is ignored, and the labels decide which value gets +1. New "
                "rows could then be coded the opposite way from the training rows.",
                lambda labels, positive: plus_minus(labels, labels[0]),
                lambda labels, positive: plus_minus(labels, max(labels)),
                lambda labels, positive: plus_minus(labels, min(labels)),
            ),
            Mistake(
                "One particular label is written into the function, so it fails for any other "
                "column. Use the argument positive.",
                lambda labels, positive: plus_minus(labels, "male"),
                lambda labels, positive: plus_minus(labels, "female"),
            ),
            Mistake(
                "The test is whether one word contains the other, and 'female' contains 'male'. "
                "Test for equality.",
                lambda labels, positive: [[1 if positive in label else -1] for label in labels],
            ),
            Mistake(
                common.FLAT_COLUMN, lambda labels, positive: plus_minus(labels, positive).ravel()
            ),
            Mistake(
                "No label ever matches, so every row gets −1. Compare each label with the "
                "argument positive, and not with a word in quotation marks.",
                lambda labels, positive: plus_minus(labels, "positive"),
            ),
            Mistake(
                "Only the last row is given −1. Look at the indentation: an else that lines up "
                "with for runs once, after the loop.",
                lambda labels, positive: np.vstack([one_hot(labels, [positive])[:-1], [[-1]]]),
            ),
        ],
    ),
    Exercise(
        solution=effect_code,
        lesson=LESSON,
        section="A weight for each value",
        hints=Hints(
            "Start from one-hot rows and drop the last column. The rows that had their 1 there "
            "are now all 0, and should be all −1.",
            r"Column $j$ is (one-hot column $j$) − (the last one-hot column).",
        ),
        lists_will_do=True,
        cases=[
            (words("green red blue red"), ["red", "green", "blue"]),
            (words("yellow blue red green yellow"), ["red", "blue", "green", "yellow"]),
            (words("yes no no"), ["yes", "no"]),
            (words("green"), ["red", "green", "blue"]),
        ],
        mistakes=[
            Mistake(
                "The last class is all 0. In 1-of-(N−1) coding it is all −1, so that the codes "
                "of the classes balance around 0.",
                lambda labels, classes: one_hot(labels, classes[:-1]),
            ),
            Mistake(
                "There is still a column for every class. With a bias, one of them is redundant, "
                "and this coding leaves it out.",
                one_hot,
                lambda labels, classes: one_hot(labels, classes) - one_hot(labels, classes[-1:]),
                lambda labels, classes: np.where(
                    one_hot(labels, classes[-1:]), -1, one_hot(labels, classes)
                ),
            ),
            Mistake(
                "The first class is the one without a column. It should be the last.",
                lambda labels, classes: effect_code(labels, [*classes[1:], classes[0]]),
            ),
            Mistake(
                "Every 0 has become −1. Only the last class's rows hold −1; the others are "
                "one-hot.",
                lambda labels, classes: 2 * one_hot(labels, classes[:-1]) - 1,
            ),
            Mistake(
                common.SORTED_CLASSES, lambda labels, classes: effect_code(labels, sorted(classes))
            ),
            Mistake(
                common.CLASSES_FROM_LABELS,
                lambda labels, classes: effect_code(labels, sorted(set(labels))),
            ),
            Mistake(
                "The last row of the table is set to −1, whatever its label. It is the rows of "
                "the last class that should be.",
                partial(_minus_one_at, -1),
            ),
            Mistake(
                "The last class has −1 in its last column only. It needs −1 in every column.",
                lambda labels, classes: _minus_one_at(
                    (np.equal(labels, classes[-1]), -1), labels, classes
                ),
            ),
        ],
    ),
    Exercise(
        solution=encode_both,
        lesson=LESSON,
        section="One vocabulary",
        hints=Hints(
            "Decide the columns once, from the training labels alone, and encode both lists with "
            "them. If you compare each label with every column's name, an unseen label needs no "
            "special case.",
            "With `classes = sorted(set(train_labels))`, entry $(i, j)$ is 1 if label $i$ equals "
            "`classes[j]`.",
        ),
        returns=("train", "new"),
        lists_will_do=True,
        cases=[
            (words("b a b"), words("b c")),
            (words("usa japan europe usa"), words("usa japan")),
            (words("red green blue"), words("amber red green pink")),
            (words("e c h d a g b f"), words("d")),
        ],
        mistakes=[
            Mistake(
                "Each list is encoded with its own labels. The same column then means different "
                "things in the two arrays, even when their widths happen to agree.",
                lambda a, b: (one_hot(a, sorted(set(a))), one_hot(b, sorted(set(b)))),
            ),
            Mistake(
                "The columns come from both lists together. In real use the new rows arrive after "
                "training, when the network's inputs are already fixed.",
                _both_with(lambda a, b: sorted({*a, *b})),
            ),
            Mistake(
                "The columns are not sorted. The order of first appearance changes when the rows "
                "are shuffled, and the order of a set changes between runs.",
                _both_with(lambda a, b: dict.fromkeys(a)),
                _both_with(lambda a, b: set(a)),
            ),
            Mistake(
                "A label that occurs twice gets two columns. There should be one for each "
                "distinct label.",
                _both_with(lambda a, b: sorted(a)),
            ),
            Mistake(
                "An unseen label is given a known label's column, so the network is told "
                "something false. It should have no column switched on.",
                partial(_unseen_in_column, 0),
                partial(_unseen_in_column, -1),
            ),
            Mistake(
                "Rows with an unseen label are dropped, so the result no longer lines up with the "
                "other columns. Keep them, with no column switched on.",
                _unseen_dropped,
            ),
            Mistake(
                "A label that training never saw raises an error. New data will contain such "
                "labels, and they should get a row with no column switched on.",
                partial(_unseen_fails, list.index),
                partial(
                    _unseen_fails,
                    lambda classes, label: {c: i for i, c in enumerate(classes)}[label],
                ),
            ),
        ],
    ),
    Exercise(
        solution=polynomial_features,
        lesson=LESSON,
        section="Encoding a curve",
        hints=Hints(
            "Make one column for each power from 1 up to and including `degree`, and put them "
            "side by side.",
            r"Row $i$ is $(x_i, x_i^2, \ldots, x_i^\text{degree})$.",
        ),
        cases=[
            (column(2, 3), 3),
            (column(-1, 0.5, 4), 3),
            (column(2, -3, 5), 1),
            (column(1.5), 5),
            (column(-2, 0, 3, 0.5), 2),
        ],
        mistakes=[
            Mistake(
                "There is a column of ones, the power 0. The bias already does that job.",
                lambda x, degree: x ** np.arange(degree + 1),
            ),
            Mistake(
                "The powers count from 0, so the first column is all ones and the highest power "
                "is missing.",
                lambda x, degree: x ** np.arange(degree),
            ),
            Mistake(
                "The highest power is missing. A range stops just before its end.",
                lambda x, degree: x ** np.arange(1, degree),
            ),
            Mistake(
                "The powers run from highest to lowest. The first column should be x itself.",
                lambda x, degree: x ** np.arange(degree, 0, -1),
            ),
            Mistake(
                "These are multiples of x, not powers. Multiples add nothing, because a weight "
                "can already scale x.",
                lambda x, degree: x * np.arange(1, degree + 1),
            ),
            Mistake(
                "Only the highest power is returned. A polynomial needs the lower ones too.",
                np.power,
            ),
            Mistake(
                "The powers are stacked along a new axis or under one another. They belong side "
                "by side, with one row for each example.",
                lambda x, degree: np.array([x**k for k in range(1, degree + 1)]),
                lambda x, degree: np.vstack([x**k for k in range(1, degree + 1)]),
            ),
            Mistake(
                "The right numbers are in the wrong places. reshape refills a table in reading "
                "order, and does not turn rows into columns. Put the columns side by side "
                "instead.",
                lambda x, degree: polynomial_features(x, degree).T.reshape(-1, degree),
            ),
            Mistake(
                "Each column is the square of the one before, which gives the powers 1, 2, 4 and "
                "8. Multiply by the original x each time.",
                lambda x, degree: x ** (2 ** np.arange(degree)),
            ),
            Mistake(
                "Every column holds the highest power. The exponent should change with the column.",
                lambda x, degree: np.tile(x**degree, degree),
            ),
        ],
    ),
]
