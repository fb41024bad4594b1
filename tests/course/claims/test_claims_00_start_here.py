"""Lesson 00's claims, from its own cells on seeds that it does not use."""

import numpy as np
import pytest
from pytest import approx


def test_descent_finds_the_best_line(it):
    slope, height = np.polyfit(it.x.ravel(), it.t.ravel(), 1)
    assert it.path[-1, :2] == approx([slope, height], abs=0.05)


def test_the_rate_breaks_at_two(it):
    loss = {rate: it.descend(rate, 40)[:, 2] for rate in (0.02, 1.0, 1.9, 2.1)}
    assert loss[1.0][-1] < loss[0.02][-1] and loss[1.9][-1] < loss[1.9][0]
    assert loss[2.1][-1] > 10 * loss[2.1][0]


def test_a_claim_fails_when_the_lessons_rate_is_changed(on_other_seeds):
    spoilt = on_other_seeds(0, edit=("descend(rate=0.5,", "descend(rate=0.005,"))
    with pytest.raises(AssertionError):
        test_descent_finds_the_best_line(spoilt)
