"""Lesson 01's claims, from its own cells on seeds that it does not use."""

from numpy import median
from pytest import approx


def test_the_deep_linear_network_is_one_neuron(it):
    assert it.deep.loss(it.x, it.t) == approx(it.neuron.loss(it.x, it.t), abs=1e-4)


def test_only_a_tanh_layer_solves_xor_and_spare_units_help(it):
    line, deep, two, six = (it.solved(*design) for design in it.designs)
    assert line == deep == 0 and 0 < two < six and six >= 19


def test_polynomial_activations_have_a_ceiling(it):
    loss = {name: median(stack.loss(it.x, it.t)) for name, stack in it.stacks.items()}
    assert loss["square"] == approx(loss["identity"], rel=0.01)
    assert loss["identity"] > 10 * loss["cube"] > 50 * loss["tanh"]
