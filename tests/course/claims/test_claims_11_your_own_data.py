"""Lesson 11's claims, from its own cells on seeds that it does not use."""

import pytest
from numpy import median
from pytest import approx

pytestmark = pytest.mark.slow


def test_the_validation_loss_turns_and_stopping_early_helps(it):
    _, stopped, never = map(median, it.tested.values())
    assert it.worse.sum() >= 15 and stopped < never


def test_some_penalty_helps_and_too_much_hurts(it):
    none, *some, too_much = it.by_penalty.values()
    assert min(some) < none < too_much


def test_choosing_columns_before_the_split_leaks(it):
    leaked, honest = map(median, it.scores.values())
    assert leaked > 0.75 and honest == approx(0.5, abs=0.1)


def test_the_hires_are_predicted(it):
    assert it.hires_error < 0.7 * it.hires[it.future].std()
