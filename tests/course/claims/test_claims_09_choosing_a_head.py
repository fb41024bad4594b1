"""Lesson 09's claims, from its own cells on seeds that it does not use."""

import pytest
from numpy import median
from pytest import approx

pytestmark = pytest.mark.slow


def test_one_width_goes_below_zero(it):
    assert median(it.plain_mean([[0]])) - 2 * it.rmse < -3


def test_the_range_comes_from_the_distribution_and_not_from_the_loss(it):
    identity, poisson = it.judged.values()
    assert identity[0] == approx(poisson[0], abs=0.02) and 0.95 < poisson[0] < 0.99
    assert poisson[2] == 0


def test_absolute_error_ignores_the_typos(it):
    squared, absolute = (line.weights[0].item() for line in it.slopes_with_typos(12)[1].values())
    assert squared < 0.5 and absolute == approx(2, abs=0.3)


def test_only_the_poisson_head_diverges_and_only_under_long_plain_steps(it):
    diverged = [line[1] > 0 for line in it.numbers[0]]
    assert diverged == [False, False, False, True, False, False]
