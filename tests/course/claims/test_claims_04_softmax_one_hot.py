"""Lesson 04's claims, from its own cells on seeds that it does not use."""

from numpy import median


def test_codes_invent_the_middle_class_and_softmax_does_not(it):
    assert it.dogs > 10 and it.by_code > 15 and it.by_softmax < 3


def test_a_false_order_hurts_only_the_linear_model(it):
    *codes, one_hot = (median(runs, axis=1) for runs in it.by_coding.values())
    assert min(one_hot) > 0.97
    assert all(line < one_hot[0] - 0.02 and network > 0.96 for line, network in codes)


def test_a_hidden_layer_lifts_the_digits_a_little(it):
    _, line, network = map(median, it.scores.values())
    assert 0.95 < line < network < line + 0.02
