"""Rows and columns go by position, so pandas names and indexes that disagree are refused."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from nncourse import Network, metrics, train
from nncourse.encoding import Scaler

TABLE = pd.DataFrame({"w": [1.0, 2, 4], "hp": [9.0, 5, 7], "yes": [0, 1, 1]})
X, T = TABLE[["w", "hp"]], TABLE["yes"]
SWAPPED, SHUFFLED = X[["hp", "w"]], T.iloc[[2, 0, 1]]


def trained(**settings):
    net = Network([2, 1], **settings)
    train(net, X, T, 1)
    return net


@pytest.mark.parametrize(
    "call",
    [
        lambda x: Scaler(X).apply(x),
        lambda x: Scaler(X).undo(x),
        lambda x: Scaler(X).apply(x.iloc[0]),
        lambda x: trained().predict(x),
        lambda x: trained().loss(x, T),
        lambda x: trained(seeds=[0, 1]).member(1).predict(x),
        lambda x: pickle.loads(pickle.dumps(trained())).predict(x),
        lambda x: train(trained(), x, T, 1).loss,
        lambda x: train(Network([2, 1]), X, T, 1, validation=(x, T)).validation_loss,
    ],
)
def test_columns_in_another_order_are_refused(call):
    assert np.isfinite(call(X)).all()
    with pytest.raises(ValueError, match=r"\['hp', 'w'\].*\['w', 'hp'\].*to_numpy"):
        call(SWAPPED)


def test_plain_arrays_go_by_position():
    assert_array_equal(trained().predict(X.to_numpy()), trained().predict(X))
    assert_array_equal(Scaler(X).apply(X.to_numpy()), Scaler(X.to_numpy()).apply(X))


@pytest.mark.parametrize(
    "call",
    [
        lambda t: train(Network([2, 1]), X, t, 1).loss,
        lambda t: train(Network([2, 1]), X, T, 1, weights=t).loss,
        lambda t: train(Network([2, 1]), X, T, 1, validation=(X, t)).loss,
        lambda t: Network([2, 1]).gradient(X, t),
        lambda t: metrics.rmse(T, t),
        lambda t: metrics.accuracy(T, t),
        lambda t: metrics.log_loss(T, t),
        lambda t: metrics.coverage(T, t, [0, 1, 1]),
        lambda t: metrics.confusion_matrix(T, t, [0, 1]),
    ],
)
def test_rows_in_another_order_are_refused(call):
    assert_array_equal(call(SHUFFLED.loc[X.index]), call(T.to_numpy()))
    with pytest.raises(ValueError, match="different indexes.*loc"):
        call(SHUFFLED)
