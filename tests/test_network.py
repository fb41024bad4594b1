"""Making, reading, changing and copying a network."""

import copy
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nncourse import Network, datasets, train

X, T = datasets.sine(20)


def test_default_start_is_glorot_with_zero_biases():
    net = Network([100, 200, 50])
    for W, b in zip(net.weights, net.biases, strict=True):
        limit = np.sqrt(6 / sum(W.shape))
        assert 0.99 * limit < np.abs(W).max() <= limit
        assert_allclose(W.std(), limit / np.sqrt(3), rtol=0.02)
        assert not b.any()


def test_weight_range_gives_another_start():
    assert 0.0009 < np.abs(Network([30, 30], weight_range=0.001).parameters).max() <= 0.001
    assert not Network([3, 3], weight_range=0).parameters.any()


def test_the_seed_decides_the_start():
    first, again, other = (Network([2, 3, 1], seed=seed).parameters for seed in (4, 4, 5))
    assert_array_equal(first, again)
    assert not np.allclose(first, other)


def test_parameters_are_a_copy_and_weights_are_live():
    net = Network([2, 3, 1])
    net.parameters = np.arange(13)
    net.parameters[:] = 0
    assert_array_equal(net.weights[0], [[0, 1, 2], [3, 4, 5]])
    assert_array_equal(net.biases[0], [6, 7, 8])
    net.weights[0][1, 0] = -3
    net.weights[1] = [[0], [0], [0]]
    net.biases[1] += 8
    assert_array_equal(net.parameters, [0, 1, 2, -3, 4, 5, 6, 7, 8, 0, 0, 0, 20])
    assert_array_equal(net.predict([[1, 1]]), [[20]])


@pytest.mark.parametrize("seeds", [None, range(3)])
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda net: pickle.loads(pickle.dumps(net))])
@pytest.mark.parametrize("activation", ["cube", (np.sin, np.cos)])
def test_a_copy_is_independent_and_trains_the_same(clone, seeds, activation):
    net = Network([1, 3, 1], activation, seeds=seeds)
    train(net, X, T, epochs=2, batch_size=4)
    twin, before = clone(net), net.parameters
    train(twin, X, T, epochs=3, batch_size=4)
    assert_array_equal(net.parameters, before)
    train(net, X, T, epochs=3, batch_size=4)
    assert_array_equal(twin.predict(X), net.predict(X))
    assert not np.allclose(twin.parameters, before)


def test_a_member_is_a_lone_copy_that_goes_on_as_it_would_in_the_stack():
    stack = Network([1, 3, 1], seeds=[3, 4])
    lone = stack.member(-1)
    train(lone, X, T, epochs=3, batch_size=4)
    train(stack, X, T, epochs=3, batch_size=4)
    assert_allclose(lone.predict(X), stack.predict(X)[1], rtol=1e-10)


def test_repr_names_the_design():
    stack = Network([4, 8, 3], head="softmax", seeds=range(20))
    assert repr(stack) == "<Network 4-8-3, softmax head, cross_entropy loss, a stack of 20>"
