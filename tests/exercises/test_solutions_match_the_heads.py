"""What the learner derives in lessons 13 to 16 is what the package's heads compute."""

import numpy as np
from numpy.testing import assert_allclose

from nncourse import heads
from nncourse.exercises import EXERCISES

rng = np.random.default_rng(0)
Z, T = rng.normal(size=(7, 6)), rng.integers(1, 5, (7, 1)).astype(float)


def solved(name, *arguments):
    return EXERCISES[name].solution(*arguments)


def test_intervals():
    assert_allclose(solved("gaussian_signal", Z[:, :2], T), heads.Gaussian().signal(Z[:, :2], T))
    loss = heads.Quantiles([0.9]).loss(Z[:, :1], T)
    assert_allclose(solved("quantile_loss", Z[:, :1], T, 0.9), loss)


def test_prices_and_counts():
    z, other = (np.column_stack([column, np.full(7, np.log(3))]) for column in Z.T[:2])
    signal = heads.NegativeBinomial().signal(z, T)[:, :1]
    assert_allclose(solved("negative_binomial_signal", z[:, :1], T, 3), signal)
    change = solved("gamma_loss", z[:, :1], T, 3) - solved("gamma_loss", other[:, :1], T, 3)
    assert_allclose(change, heads.Gamma().loss(z, T) - heads.Gamma().loss(other, T))


def test_ratings():
    head, z = heads.Ordered(6), np.column_stack([Z[:, 0], np.tile(Z[0, 1:], (7, 1))])
    signal = solved("score_signal", z[:, 0], head.cuts(z)[0], T.ravel().astype(int))
    assert_allclose(signal, head.signal(z, T)[:, 0])


def test_mixtures():
    head = heads.Mixture(2)
    loss = solved("mixture_loss", *np.hsplit(head.output(Z), 3), T)
    assert_allclose(loss - 0.5 * np.log(2 * np.pi), head.loss(Z, T).ravel())
