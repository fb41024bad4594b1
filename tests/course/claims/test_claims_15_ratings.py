"""Lesson 15's claims, from its own cells on seeds that it does not use."""

import numpy as np
import pytest
from numpy import median
from pytest import approx

pytestmark = pytest.mark.slow


def test_softmax_draws_humps_and_separate_sigmoids_contradict_each_other(it):
    assert 0.02 < median(it.humps) < 0.25 and median(it.impossible) > 0.1


def test_the_order_helps_when_wines_are_few(it):
    trivial, softmax, number, ordered = (median(it.losses[100, name]) for name in it.models)
    assert trivial > softmax > ordered + 0.03
    assert abs(number - ordered) < softmax - ordered


def test_with_all_the_wines_the_heads_all_but_tie(it):
    assert median(it.losses[815, "ordered"]) == approx(median(it.losses[815, "softmax"]), abs=0.02)
    assert np.ptp([median(it.accuracy[815, name]) for name in [*it.models][1:]]) < 0.025


def test_with_all_the_wines_the_number_comes_last(it):
    softmax, number, ordered = (median(it.losses[815, name]) for name in [*it.models][1:])
    assert number > max(softmax, ordered)


def test_the_gaps_are_uneven(it):
    four, five, *_ = median(it.gaps, axis=0)
    assert 1.5 * four < five < 3 * four
