"""Lesson 03's claims, from its own cells on seeds that it does not use."""

from numpy import median
from pytest import approx


def test_either_loss_recovers_the_true_chances_from_enough_students(it):
    large, small, overfitted, squared = map(median, it.gaps.values())
    assert large < 0.04 and squared == approx(large, abs=0.01)
    assert large < small < overfitted


def test_the_hidden_layer_buys_nothing_for_the_penguins_sex(it):
    trivial, line, network, two_inputs = map(median, it.accuracy.values())
    assert trivial < 0.55 and line > 0.85
    assert [network, two_inputs] == approx([line, line], abs=0.03)
