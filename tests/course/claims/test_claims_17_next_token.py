"""Lesson 17's claims, from its own cells on seeds that it does not use."""

import numpy as np
import pytest
from numpy import median

pytestmark = pytest.mark.slow


def test_a_forgotten_shift_gives_an_impossible_loss(it):
    assert it.unshifted.loss(it.x_test, it.x_test[:, -27:]) < 0.1


def test_each_step_lowers_the_loss_and_helps_less(it):
    gains = -np.diff([median(losses) for losses in it.losses.values()])
    assert (gains > 0).all() and (np.diff(gains) < 0).all()


def test_the_vowels_gather(it):
    vowels = [it.TOKENS.index(letter) for letter in "aeiou"]
    distances = np.linalg.norm(it.embeddings[1:] - it.embeddings[vowels].mean(axis=0), axis=1)
    assert len({*(np.argsort(distances)[:7] + 1)} & {*vowels}) >= 4


def test_cold_names_repeat_and_hot_ones_are_not_names(it):
    cold, hot = it.invented[0.1], it.invented[3.0]
    assert len(set(cold)) < 0.3 * len(set(hot)) and len(it.real.intersection(hot)) < 20


def test_a_teacher_helps_and_smoothing_does_not(it):
    hard, smoothed, taught = map(median, it.students.values())
    assert taught < hard - 0.1 and smoothed > hard - 0.02
