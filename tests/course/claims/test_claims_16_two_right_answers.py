"""Lesson 16's claims, from its own cells on seeds that it does not use."""

import pytest
from numpy import median

pytestmark = pytest.mark.slow


def test_degrees_point_south_and_arrows_do_not(it):
    assert 120 < median(it.in_degrees([[12]])) < 240
    degrees, north, arrow = map(median, it.turns.values())
    assert degrees > north and arrow < 18


def test_squared_error_is_stranded_and_the_mixture_is_not(it):
    assert it.miss(it.averaged).min() > 0.4 and it.miss(it.chosen).max() < 0.03


def test_the_penguins_gain_modestly_from_a_second_component_only(it):
    _, one, two, three = map(median, it.bills.values())
    assert it.wins > 10 and 0 < one - two < 0.2 and three > two - 0.03
