"""Each trick gives what the plain expression would."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nncourse import Network, speed, train


@pytest.mark.parametrize("rows", [1, 5, speed.LONG])
@pytest.mark.parametrize("inputs", [1, 3])
@pytest.mark.parametrize("h_stack", [(), (2,)])
@pytest.mark.parametrize("W_stack", [(), (2,)])
def test_products_and_sums(rows, inputs, h_stack, W_stack):
    rng = np.random.default_rng(0)
    h, W = rng.normal(size=(*h_stack, rows, inputs)), rng.normal(size=(*W_stack, inputs, 4))
    assert_allclose(h @ speed.QuickMatrix(W), h @ W)
    assert_allclose(h @ W @ speed.QuickMatrix(W).mT, h @ W @ W.mT)
    assert_allclose(speed.sum_of_rows(h), h.sum(axis=-2, keepdims=True))


@pytest.mark.parametrize("order", [[2, 0, 1], [[2, 0, 1], [1, 0, 2]]])
def test_taking_by_column(order):
    t = np.arange(12).reshape(3, 4)
    assert_array_equal(speed.take_by_column(t, np.array(order)), t[np.array(order)])


def test_training_leaves_numpys_settings_as_they_were():
    before = np.getbufsize(), np.geterr()
    train(Network([1, 1]), np.ones(speed.LONG), np.ones(speed.LONG), 2)
    assert (np.getbufsize(), np.geterr()) == before
