"""`weights=`, by row and by entry."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nncourse import SGD, Network, heads, train

RNG = np.random.default_rng(0)
X, T = RNG.normal(size=(12, 2)), 1.0 * (RNG.random((12, 2)) < 0.5)
COPIES = np.array([0, 1, 2, 3, 1, 0, 4, 1, 1, 2, 1, 1])


@pytest.mark.parametrize("head", ["identity", "sigmoid", "softmax"])
def test_a_weight_is_as_many_copies_of_the_row_at_any_scale(head):
    net, t = Network([2, 3, 2], head=head), np.c_[T[:, 0], 1 - T[:, 0]]
    repeated = X.repeat(COPIES, axis=0), t.repeat(COPIES, axis=0)
    for weights in (COPIES, COPIES[:, None] / 1000, np.c_[COPIES, COPIES]):
        assert_allclose(net.loss(X, t, weights), net.loss(*repeated))
        assert_allclose(net.gradient(X, t, weights), net.gradient(*repeated), atol=1e-15)


@pytest.mark.parametrize("ignored", [np.nan, np.inf, -999])
def test_rows_of_weight_0_might_as_well_be_left_out(ignored):
    kept, nets = COPIES > 0, [Network([2, 1], head="sigmoid", seeds=[0, 1]) for _ in range(2)]
    train(nets[0], X, np.where(kept, T[:, 0], ignored), 3, 4, weights=kept)
    train(nets[1], X[kept], T[kept, 0], 3, 4)
    assert_allclose(nets[0].parameters, nets[1].parameters)


def test_weights_follow_their_rows_through_each_members_shuffle():
    weights, stack = COPIES + 1, Network([2, 2], seeds=[3, 4])
    train(stack, X, T, 1, 5, SGD(0.1), weights=weights)
    by_hand = Network([2, 2], seed=4)
    for rows in np.split(by_hand.generators[0].permutation(12), [5, 10]):
        share = weights[rows].mean() / weights.mean()
        by_hand.parameters -= 0.1 * share * by_hand.gradient(X[rows], T[rows], weights[rows])
    assert_allclose(stack.parameters[1], by_hand.parameters)


def test_a_missing_entry_leaves_the_rest_of_its_row_counted():
    known = np.c_[np.ones(12), COPIES > 0]
    net = Network([2, 2], head="sigmoid")
    y, t = net.predict(X), np.where(known, T, np.nan)
    assert_allclose(net.loss(X, t, known), -(known * np.log(np.where(T, y, 1 - y))).sum() / 12)
    assert_allclose(net.gradient(X, t, known)[-2:], (known * (y - T)).mean(axis=0))


def test_held_out_rows_take_weights_too():
    net, t = Network([2, 1]), np.where(COPIES, T[:, 0], np.nan)
    history = train(net, X, T[:, 0], 2, validation=(X, t, COPIES))
    assert_allclose(history.validation_loss[-1], net.loss(X, t, COPIES))


@pytest.mark.parametrize(
    ("head", "t", "weights", "message"),
    [
        ("identity", T, np.ones(11), r"\(11,\).*one weight per row"),
        ("identity", T, [1, 2], "one weight per row"),
        ("identity", T, COPIES - 1, "0 or more"),
        ("identity", T, 0 * COPIES, "at least one"),
        ("identity", T, np.full(12, np.nan), "weights has nan"),
        ("identity", np.where(np.c_[0:12] == 4, np.nan, T), COPIES, "nan in row 4,"),
        ("identity", np.where(np.c_[0:12] == 1, np.nan, T), COPIES, "nan in row 1,"),
        ("softmax", np.eye(2)[COPIES % 2], 1 + T, "as a whole.*t @ class_weights"),
        (heads.Gamma(), COPIES - 1, COPIES, "0 in row 1,"),
    ],
)
def test_bad_weights(head, t, weights, message):
    with pytest.raises(ValueError, match=message):
        train(Network([2, 2], head=head), X, t, weights=weights)
