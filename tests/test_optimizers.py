import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nncourse import SGD, Adam, Network, datasets, train

X, T = datasets.sine(22)


@pytest.mark.parametrize("scale", [1, 1e-8], ids=["ordinary", "as small as epsilon"])
def test_adam_follows_kingma_and_bas_algorithm(scale):
    ours, theirs, m, v = np.zeros(5), np.zeros(5), 0, 0
    step = Adam(0.01).start(ours)
    for k, gradient in enumerate(np.random.default_rng(0).normal(0, scale, (50, 5)), start=1):
        m, v = 0.9 * m + 0.1 * gradient, 0.999 * v + 0.001 * gradient**2
        theirs -= 0.01 * (m / (1 - 0.9**k)) / (np.sqrt(v / (1 - 0.999**k)) + 1e-8)
        step(gradient)
        assert_allclose(ours, theirs, rtol=0, atol=1e-12)


@pytest.mark.parametrize("optimizer", [SGD(0.01, 0.9), Adam(0.01)])
def test_an_optimizer_keeps_no_state(optimizer):
    first, second = Network([1, 4, 1]), Network([1, 4, 1])
    for net in (first, second):
        train(net, X, T, epochs=5, optimizer=optimizer)
    assert_array_equal(first.parameters, second.parameters)
