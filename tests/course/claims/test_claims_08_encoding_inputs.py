"""Lesson 08's claims, from its own cells on seeds that it does not use."""

import numpy as np
import pytest
from numpy import median
from pytest import approx

pytestmark = pytest.mark.slow


def test_the_alphabets_order_is_worth_nothing_to_the_linear_model(it):
    left_out, alphabet, study = it.by_coding.values()
    assert alphabet == approx(left_out, rel=0.05) and study < 0.6 * alphabet


def test_only_integer_codes_fail_the_shuffle_test_and_a_network_outgrows_it(it):
    integer, one_hot = it.shuffled.values()
    assert np.ptp(integer["linear"]) > 5 and np.ptp(one_hot["linear"]) < 1e-6
    assert median(integer["network, 50 epochs"]) > median(one_hot["network, 50 epochs"]) + 1
    assert median(integer["network, 400 epochs"]) == approx(4, abs=0.7)


def test_origin_adds_little(it):
    without, with_origin = map(median, it.scores.values())
    assert with_origin == approx(without, abs=0.15)


def test_the_network_finds_what_the_polynomial_lacks(it):
    line, curve, network, told = (median([*map(it.held_out_rmse, ys)]) for ys in it.fits.values())
    assert line > curve > network and told == approx(network, abs=0.3)
