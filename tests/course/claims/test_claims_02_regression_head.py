"""Lesson 02's claims, from its own cells on seeds that it does not use."""

import numpy as np
from numpy import median
from pytest import approx


def test_a_sigmoid_output_stops_at_one_and_the_identity_does_not(it):
    assert it.capped.predict(it.six_scaled) == approx(1, abs=0.01)
    assert it.free.predict(it.six_scaled) == approx(it.six_mpg, abs=1.5)


def test_raw_inputs_leave_only_the_mean(it):
    assert it.raw.predict(it.pounds) == approx(it.mpg.mean(), abs=0.1)
    assert np.ptp(it.scaled.predict(it.x_scaler.apply(it.pounds)), axis=1).min() > 15


def test_one_fixed_bend_gets_much_of_the_networks_gain(it):
    mean, line, curve, network = map(median, it.rmse.values())
    assert mean > 2 * line and line > curve > network
    assert 0.3 < (line - curve) / (line - network) < 0.8
