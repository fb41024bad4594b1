"""Lesson 06's claims, from its own cells on seeds that it does not use."""

import numpy as np
import pytest
from numpy import median

pytestmark = pytest.mark.slow


def test_the_hidden_layer_has_to_learn(it):
    _, frozen, learning = map(median, it.scores.values())
    assert frozen < 0.7 and learning > 0.9


def test_the_hand_written_network_learns_and_agrees_with_the_package(it):
    assert np.mean(it.predicted == it.arms_test) > 0.95 and it.gap < 1e-12


def test_equal_units_stay_equal(it):
    assert np.ptp(it.equal.weights[0], axis=1).max() < 1e-6
    assert it.runs["equal"].loss[-1] > 0.05 and it.runs["random"].loss[-1] < 0.01


def test_the_shortcut_has_the_wrong_sign_and_trains_all_the_same(it):
    assert it.measured[2] < 0 < it.claimed[2]
    assert it.numbers[-1][1][0] > 0.9
