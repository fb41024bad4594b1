"""The exercises of lesson 08: turning categories into inputs."""

from collections.abc import Callable
from functools import partial

import numpy as np

from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.samples import column, rewritten, words
from nncourse.exercises.lesson_04_softmax_one_hot import one_hot
from nncourse.guards.inputs import Array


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


def _unseen_fails(look_up: Callable[[list, str], int], a: list, b: list) -> tuple[Array, ...]:
    classes = sorted(set(a))
    return tuple(np.eye(len(classes))[[look_up(classes, label) for label in c]] for c in (a, b))


register(
    Exercise(
        solution=plus_minus,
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
    ),
    Exercise(
        solution=effect_code,
        section="A side trip",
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
                "last-class-zero",
                "The last class is all 0. In 1-of-(N−1) coding it is all −1, so that the codes "
                "of the classes balance around 0.",
                lambda labels, classes: one_hot(labels, classes[:-1]),
            ),
            Mistake(
                "column-for-every-class",
                "There is still a column for every class. With a bias, one of them is redundant, "
                "and this coding leaves it out.",
                one_hot,
                lambda labels, classes: one_hot(labels, classes) - one_hot(labels, classes[-1:]),
                lambda labels, classes: np.where(
                    one_hot(labels, classes[-1:]), -1, one_hot(labels, classes)
                ),
            ),
        ],
    ),
    Exercise(
        solution=encode_both,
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
            (words("red blue green blue"), words("amber red green pink")),
            (words("e c h d a g b f"), words("d")),
        ],
        mistakes=[
            Mistake(
                "own-vocabulary",
                "Each list is encoded with its own labels. The same column then means different "
                "things in the two arrays, even when their widths happen to agree.",
                lambda a, b: (one_hot(a, sorted(set(a))), one_hot(b, sorted(set(b)))),
            ),
            Mistake(
                "pooled-vocabulary",
                "The columns come from both lists together. In real use the new rows arrive after "
                "training, when the network's inputs are already fixed.",
                rewritten(encode_both, "set(train_labels)", "{*train_labels, *new_labels}"),
            ),
            Mistake(
                "unsorted",
                "The columns are not sorted. The order of first appearance changes when the rows "
                "are shuffled, and the order of a set changes between runs.",
                rewritten(encode_both, "sorted(set", "list(dict.fromkeys"),
                rewritten(encode_both, "sorted(set", "list(set"),
            ),
            Mistake(
                "unseen-fails",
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
        section="Encoding a curve",
        hints=Hints(
            "Make one column for each power from 1 up to and including `degree`, and put them "
            "side by side.",
            r"Row $i$ is $(x_i, x_i^2, \ldots, x_i^\text{degree})$.",
        ),
        cases=[(column(2, 3), 3), (column(-1, 0.5, 4), 3), (column(2, -3, 5), 1), (column(1.5), 5)],
        mistakes=[
            Mistake(
                "constant-column",
                "The powers start at 0, which makes a column of ones. The bias supplies that.",
                lambda x, degree: x ** np.arange(degree),
                lambda x, degree: x ** np.arange(degree + 1),
            ),
        ],
    ),
)
