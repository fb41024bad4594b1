"""Each head finds the parameters that made its data, from raw targets under default Adam."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nncourse import Network, heads, train

X = np.random.default_rng(0).uniform(-1, 1, (4000, 1))
PROBES = np.array([[-0.8], [0.0], [0.8]])


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def fitted(head, t, epochs=600):
    net = Network([1, head.outputs], head=head)
    train(net, X, t, epochs)
    return net


def test_poisson(rng):
    net = fitted(heads.Poisson(), rng.poisson(400 * np.exp(X)))
    assert_allclose(net.predict(PROBES), 400 * np.exp(PROBES), rtol=0.01)


def test_negative_binomial(rng):
    t = rng.negative_binomial(3, 3 / (3 + 200 * np.exp(X)))
    mean, shape = fitted(heads.NegativeBinomial(), t).predict(PROBES).T
    assert_allclose(mean, 200 * np.exp(PROBES[:, 0]), rtol=0.05)
    assert np.ptp(shape) == 0 and shape[0] == pytest.approx(3, rel=0.1)


def test_gamma(rng):
    mean, shape = fitted(heads.Gamma(), rng.gamma(5, 4000 * np.exp(X) / 5)).predict(PROBES).T
    assert_allclose(mean, 4000 * np.exp(PROBES[:, 0]), rtol=0.04)
    assert np.ptp(shape) == 0 and shape[0] == pytest.approx(5, rel=0.1)


def test_gaussian(rng):
    mean, spread = fitted(heads.Gaussian(), rng.normal(50 + X, np.exp(X - 1))).predict(PROBES).T
    assert_allclose(mean, 50 + PROBES[:, 0], atol=0.05)
    assert_allclose(spread, np.exp(PROBES[:, 0] - 1), rtol=0.06)


@pytest.mark.parametrize("head", [heads.AbsoluteError(), heads.Huber()], ids=repr)
def test_outliers_do_not_move_the_robust_heads(head, rng):
    t = rng.normal(50 + X, 0.3) + 1000 * (rng.random(X.shape) < 0.02)
    assert_allclose(fitted(head, t).predict(PROBES), 50 + PROBES, atol=0.06)


def test_quantiles(rng):
    levels = np.array([0.1, 0.5, 0.9])
    net = fitted(heads.Quantiles(levels), 50 + X + rng.exponential(size=X.shape))
    assert_allclose(net.predict(PROBES), 50 + PROBES - np.log(1 - levels), atol=0.2)
    assert (np.diff(net.predict(np.linspace(-1e4, 1e4, 999))) >= 0).all()


def test_ordered(rng):
    cuts, head = np.array([-2, -0.5, 0, 1.5]), heads.Ordered(5)
    net = fitted(head, (2 * X + rng.logistic(size=X.shape) > cuts).sum(axis=1))
    z = net.logits(PROBES)
    assert_allclose(head.cuts(z) - z[:, :1], cuts - 2 * PROBES, atol=0.2)
    assert not np.ptp(head.cuts(z), axis=0).any()
    assert_allclose(net.predict(PROBES).sum(axis=1), 1)


def test_mixture(rng):
    first = rng.random(X.shape) < 0.3
    t = np.where(first, rng.normal(X / 2 - 2, 0.2), rng.normal(2 - X / 2, 0.5))
    shares, means, spreads = np.hsplit(fitted(heads.Mixture(2), t).predict(PROBES), 3)
    assert_allclose(shares, [[0.3, 0.7]] * 3, atol=0.04)
    assert_allclose(means, np.hstack([PROBES / 2 - 2, 2 - PROBES / 2]), atol=0.06)
    assert_allclose(spreads, [[0.2, 0.5]] * 3, rtol=0.12)
