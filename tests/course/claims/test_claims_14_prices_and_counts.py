"""Lesson 14's claims, from its own cells on seeds that it does not use."""

import numpy as np
import pytest
from numpy import median
from pytest import approx

pytestmark = pytest.mark.slow


def test_the_logs_total_falls_short_as_the_inputs_get_poorer(it):
    everything, weight, grades = map(median, it.log_totals.values())
    assert 1 > everything > weight > 0.9 and grades < 0.7


def test_the_gamma_head_and_the_patch_add_up(it):
    for totals in (*it.gamma_totals.values(), it.patched_totals):
        assert median(totals) == approx(1, abs=0.03)
    assert median(it.gamma_coverage, axis=0) == approx([0.9, 0.93, 0.86], abs=0.025)


def test_with_the_wrong_curve_neither_total_is_right(it):
    logs, gamma = map(median, it.wrong_curve.values())
    assert 1.1 < logs < gamma


def test_the_negative_binomial_mends_the_range_and_not_the_mean(it):
    poisson, scattered = it.judged.values()
    assert poisson[0] < 0.6 and scattered[0] == approx(0.9, abs=0.03)
    assert poisson[1] < scattered[1] < np.mean(it.hires == 0)
    assert poisson[2] < 1.03 * scattered[2] and poisson[3] == approx(1, abs=0.03)
