"""Lesson 05's claims, from its own cells on seeds that it does not use."""

import numpy as np
import pytest
from numpy import median
from pytest import approx


def best(it, contest):
    """The median steps at each loss's best rate: cross-entropy, then squared error."""
    return [median(it.results[contest, loss], axis=1).min() for loss in it.COLOURS][::-1]


def test_one_wait_is_linear_and_the_other_exponential(it):
    assert it.fast == approx(-it.wrong, abs=1)
    assert it.slow[1:] == approx(np.exp(-it.wrong[1:]), rel=0.1)


def test_a_wrong_start_strands_squared_error_under_plain_descent(it):
    fast, slow = best(it, "wrong start, plain descent")
    assert fast <= 5 and slow > 5 * fast


@pytest.mark.parametrize("contest", ["ordinary start, plain descent", "wrong start, Adam"])
def test_otherwise_the_gap_is_a_few_steps_at_most(it, contest):
    assert np.ptp(best(it, contest)) <= 5


def test_under_adam_only_squared_error_needs_the_right_rate(it):
    worst = {
        loss: median(it.results["wrong start, Adam", loss], axis=1).max() for loss in it.COLOURS
    }
    assert worst["cross_entropy"] < 20 and worst["squared_error"] > 50


def test_without_the_softmax_squared_error_does_not_stall(it):
    assert median(it.accuracy_of(it.unsquashed)) >= 0.95
