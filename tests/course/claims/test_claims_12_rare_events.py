"""Lesson 12's claims, from its own cells on seeds that it does not use."""

import pytest
from numpy import median
from pytest import approx

pytestmark = pytest.mark.slow


def score(it, name, runs):
    return median([getattr(it.metrics, name)(*run) for run in runs])


def test_it_ties_on_accuracy_and_yet_ranks_as_the_linear_model_does(it):
    assert median(it.accuracy) == approx(median(it.always_no), abs=0.015)
    assert 0.68 < score(it, "auc", it.runs) == approx(score(it, "auc", it.linear), abs=0.02)
    assert score(it, "log_loss", it.runs) < score(it, "log_loss", it.constant) - 0.02


def test_the_threshold_from_the_costs_earns_most(it):
    everyone, eighth, half = (it.median_profit(it.runs, at) for at in it.rules.values())
    assert everyone < 0 and eighth > 1.5 * half
    assert eighth > 0.9 * median(it.profits, axis=0).max()


def test_the_outputs_are_calibrated(it):
    said, seen = median([it.your_reliability_table(*run, 10) for run in it.runs], axis=0)
    assert said == approx(seen, abs=0.05)


def test_a_class_weight_only_shifts_the_logit(it):
    assert score(it, "auc", it.weighted) < score(it, "auc", it.runs) + 0.01
    assert median([y.mean() for y, _ in it.weighted]) > 0.35
    assert score(it, "log_loss", it.shifted) == approx(score(it, "log_loss", it.runs), abs=0.015)


def test_mending_helps_less_than_stopping_in_time(it):
    losses = [score(it, "log_loss", runs) for runs in (*it.repairs.values(), it.runs)]
    assert losses == sorted(losses, reverse=True)


def test_a_weight_of_zero_beats_a_false_label(it):
    as_zero, masked = (line[1] for line in it.numbers[-1])
    assert as_zero < 0.65 and masked > 0.8
