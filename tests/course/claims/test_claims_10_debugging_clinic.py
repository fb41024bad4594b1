"""Lesson 10's claims, from its own cells on seeds that it does not use."""

import numpy as np
import pytest
from numpy import median
from pytest import approx

pytestmark = pytest.mark.slow


def test_each_case_shows_its_symptom(it):
    assert it.y_1 == approx(it.mpg.mean(), abs=0.05) and not it.y_2.any()
    assert it.y_3.max() == approx(np.e / (np.e + 2), abs=0.005)
    assert it.losses_4[-1] < -10 and not it.answers.any()
    errors = [it.metrics.rmse(y, it.t_test[it.heavy]) for y in (it.y_all, it.y_6)]
    assert errors[1] > 2 * errors[0]


def test_the_hidden_faults_fit_worse_and_only_case_7_ignores_the_seed(it):
    sound, equal, wrong = ([it.metrics.rmse(y, it.wave) for y, _ in r] for r in it.runs.values())
    assert min(median(equal), median(wrong)) > 1.5 * median(sound)
    assert np.ptp(equal) < 1e-9 < np.ptp(wrong)


def test_an_exponential_output_blows_up_in_case_2(it):
    with np.errstate(all="ignore"):
        y = it.case_2(lambda h, W, b: np.exp(h @ W + b))
    assert not np.all(np.abs(y - it.mpg) < 100) or y.max() < 1e-6


def test_targets_of_minus_one_can_fail_silently(it):
    loss, passed, output = [n for line in it.numbers[0] for n in line]
    assert 0.5 < loss < 0.7 and output == approx(2 * passed - 1, abs=0.02)
