"""Lesson 07's claims, from its own cells on seeds that it does not use."""

import numpy as np
import pytest
from numpy import median
from pytest import approx

pytestmark = pytest.mark.slow


def test_the_long_run_fits_one_wave_and_no_more(it):
    error = np.abs(it.said - it.truth)
    assert error[:3].max() < 0.02 and error[3] > 0.5


def test_many_rough_steps_beat_a_few_exact_ones(it):
    online, mini, full = map(median, it.by_size.values())
    assert mini == approx(online, rel=0.3) and full > 1.3 * mini


def test_momentum_acts_as_a_longer_step(it):
    assert it.medians[1, :5] == approx(it.medians[0, :5], abs=0.005)
    assert it.medians[3, 0] == approx(it.medians[0, 2], abs=0.03)
    assert it.medians[3, 2] < 0.5 * it.medians[0, 2]


def test_only_glorots_range_carries_values_through(it):
    small, glorot, large = (sizes[-1] for sizes in it.sizes_by_range.values())
    assert small < 1e-6 and 0.1 < glorot < 1 and large > 3


def test_a_tiny_start_usually_misses(it):
    glorot, tiny = (np.sum(errors < 0.02) for errors in it.starts.values())
    assert glorot >= 15 and tiny <= 9


def test_a_tiny_start_usually_misses_at_full_size_too(it):
    passed = []
    for weight_range in (None, 0.001):
        stack = it.Network([1, 12, 1], seeds=range(1000, 1020), weight_range=weight_range)
        it.train(stack, it.x, it.t, 10_000, batch_size=1, optimizer=it.optimizer)
        errors = np.abs(stack.predict(it.probes[:3]) - np.sin(it.probes[:3]))
        passed.append(np.sum(errors.max(axis=(1, 2)) < 0.02))
    assert passed[0] >= 18 and passed[1] <= 9


def test_adam_hides_the_stall_up_to_a_point(it):
    fast, slow = it.escapes.values()
    assert slow[0] < fast[0] and slow[1] > 10 * fast[1]


def test_three_units_will_do_but_not_one(it):
    fitted = {design: np.sum(errors < 0.1) for design, errors in it.by_design.items()}
    assert fitted[1, 80] == 0 and fitted[3, 80] > 10 and fitted[12, 80] >= 19
    assert fitted[12, 5] < fitted[12, 80]


def test_the_side_points(it):
    (slow, fast), rescues = it.numbers[:2]
    assert slow[1] <= 6 < fast[1] and slow[3] <= 4 < fast[3]  # idle units, and largest parameters
    assert min(line[2] for line in rescues) >= 10
    assert [line.split()[-1] for line in it.printed[2].splitlines()] == ["miss", "fit"]


def test_standardising_is_ahead_early_and_behind_at_the_end(it):
    raw, scaled = (
        [float(word) for word in line.split()[1:]] for line in it.printed[-1].splitlines()
    )
    assert scaled[0] < raw[0] and scaled[2] > raw[2]
