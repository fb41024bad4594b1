"""Lesson 13's claims, from its own cells on seeds that it does not use."""

import numpy as np
import pytest
from numpy import median
from pytest import approx

pytestmark = pytest.mark.slow


def test_one_width_covers_overall_and_fails_the_heavy_stones(it):
    overall = median(
        [it.coverage(*ends, rows) for ends, rows in zip(it.plain, it.tests, strict=True)]
    )
    lightest, *_, heaviest = it.by_quarter(it.plain)
    assert overall == approx(0.9, abs=0.03) and lightest > 0.99 and heaviest < 0.75


@pytest.mark.parametrize("name", ["Gaussian head", "quantiles", "a line on logs"])
def test_a_varying_width_covers_every_quarter_and_is_about_half_as_wide(it, name):
    assert it.by_quarter(it.ranges[name]) == approx(0.91, abs=0.05)
    width, plain = (median([high - low for low, high in r]) for r in (it.ranges[name], it.plain))
    assert width < 0.55 * plain


def test_the_gaussian_misses_mostly_on_the_high_side(it):
    low, high = np.transpose(it.bell, (1, 0, 2))
    assert np.mean(it.price > high) > 3 * np.mean(it.price < low)


def test_few_rows_overclaim_and_widening_mends_it(it):
    assert median(it.as_claimed) < 0.75 and median(it.widened) == approx(0.9, abs=0.015)
