"""Common mistakes that a check must name.

The others are asserted elsewhere. tests/guards has those that the package refuses or warns of,
tests/exercises those that are typed as wrong answers, and the claims of lesson 10 have the
clinic's eight cases.
"""

import numpy as np
import pytest

from nncourse.exercises import check
from nncourse.heads import softmax


def softmax_twice(h, W, b):
    return softmax(softmax(h @ W + b))


def plain_exp(z):
    return np.exp(z) / np.exp(z).sum(axis=1, keepdims=True)


def divides_a_constant_column_by_zero(train, test):
    return [(rows - train.mean(axis=0)) / train.std(axis=0) for rows in (train, test)]


def left_unscaled(x_new, x_train):
    return x_new


def encoded_apart(train_labels, new_labels):
    return [np.array(rows)[:, None] == np.unique(rows) for rows in (train_labels, new_labels)]


def zero_weights(inputs, outputs, rng):
    return np.zeros((inputs, outputs))


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        ("class_probabilities", softmax_twice, "twice"),
        ("softmax", plain_exp, "overflows"),
        ("standardize", divides_a_constant_column_by_zero, "constant"),
        ("prepare", left_unscaled, "saturate"),
        ("encode_both", encoded_apart, "own"),
        ("starting_weights", zero_weights, "same weights"),
    ],
)
def test_the_mistake_is_named(exercise, answer, words):
    result = check(exercise, answer)
    assert result.status == "incorrect"
    assert words in result.summary
