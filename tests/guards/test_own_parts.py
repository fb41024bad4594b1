"""Heads that users write: which ones train, and which are refused before the first step."""

from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nncourse import Network, heads, train
from nncourse.activations import sigmoid

RNG = np.random.default_rng(0)
X = RNG.normal(size=(40, 2))
T = X[:, :1] + RNG.normal(0, 0.3, (40, 1))
CLASSES = np.eye(3)[np.digitize(T[:, 0], [-0.5, 0.5])]


def own(loss, signal, output=lambda z: z, **more):
    return SimpleNamespace(output=output, loss=loss, signal=signal, **more)


def half_square(z, t):
    return 0.5 * (z - t) ** 2


def softmax_along(axis):
    return lambda z: np.exp(z) / np.exp(z).sum(axis=axis, keepdims=True)


def cross_entropy(y):
    return own(lambda z, t: -t * np.log(y(z)), lambda z, t: y(z) - t, y)


def copy_of(head, **changes):
    parts = {name: getattr(head, name) for name in dir(head) if not name.startswith("_")}
    return SimpleNamespace(**parts | changes)


RIGHT = {
    "a kink": (own(lambda z, t: abs(z - t), lambda z, t: np.sign(z - t)), T),
    "flat parts": (
        own(lambda z, t: np.maximum(0, 1 - t * z), lambda z, t: -t * (t * z < 1)),
        np.sign(T),
    ),
    "huge targets": (own(half_square, np.subtract), 1e12 * T),
    "tiny targets": (own(half_square, np.subtract), 1e-12 * T),
    "a guarded log": (cross_entropy(lambda z: heads.softmax(z) + 1e-9), CLASSES),
    "a loss per row": (own(lambda z, t: half_square(z, t).sum(-1), np.subtract), CLASSES),
}


@pytest.mark.parametrize("seeds", [None, range(3)])
@pytest.mark.parametrize("batch_size", [None, 7])
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_head_trains(name, batch_size, seeds):
    head, t = RIGHT[name]
    net = Network([2, t.shape[1]], head=head, seeds=seeds)
    start = net.loss(X, t)
    train(net, X, t, 10, batch_size)
    assert np.all(net.loss(X, t) < start)


@pytest.mark.parametrize("seeds", [None, range(3)])
@pytest.mark.parametrize(
    "head",
    [
        heads.Gaussian(),
        heads.Mixture(2),
        heads.Quantiles([0.1, 0.9]),
        heads.Ordered(3),
        heads.Gamma(),
    ],
    ids=repr,
)
def test_a_users_copy_of_a_head_with_several_outputs_trains_like_ours(head, seeds):
    t = 1 + (T > 0)
    ours, theirs = (Network([2, head.outputs], head=h, seeds=seeds) for h in (head, copy_of(head)))
    assert_array_equal(train(theirs, X, t, 3, 7).loss, train(ours, X, t, 3, 7).loss)


def test_a_head_may_hold_one_setting_per_member():
    scale = np.array([1.0, 2.0, 3.0])[:, None, None]
    head = own(lambda z, t: scale * half_square(z, t), lambda z, t: scale * (z - t))
    losses = train(Network([2, 1], head=head, seeds=[0] * 3), X, T, 1).loss
    assert_allclose(losses / losses[0], scale[..., 0])


def test_axis_1_is_right_for_a_lone_network():
    net = Network([2, 3], head=cross_entropy(softmax_along(1)))
    by_name = Network([2, 3], head="softmax")
    assert_allclose(train(net, X, CLASSES, 3).loss, train(by_name, X, CLASSES, 3).loss)


NOT_THE_SLOPE = "signal is not the slope of its loss.*sign and its factors"
GAUSSIAN = heads.Gaussian()


@pytest.mark.parametrize("seeds", [None, range(3)])
@pytest.mark.parametrize(
    ("head", "outputs", "message"),
    [
        (own(half_square, lambda z, t: t - z), 1, NOT_THE_SLOPE),
        (own(half_square, lambda z, t: 2 * (z - t)), 1, NOT_THE_SLOPE),
        (own(half_square, lambda z, t: (z - t) / z.shape[-2]), 1, NOT_THE_SLOPE),
        (own(lambda z, t: abs(z - t), lambda z, t: np.sign(t - z)), 1, NOT_THE_SLOPE),
        (
            own(lambda z, t: half_square(sigmoid(z), t), lambda z, t: sigmoid(z) - t),
            1,
            NOT_THE_SLOPE,
        ),
        (copy_of(GAUSSIAN, signal=lambda z, t: GAUSSIAN.signal(z, t) * [1, -1]), 2, NOT_THE_SLOPE),
        (own(GAUSSIAN.loss, GAUSSIAN.signal), 2, "target_columns = 1"),
        (
            own(lambda z, t: np.mean((z - t) ** 2), np.subtract),
            1,
            r"shape \(\).*one value per output",
        ),
        (own(lambda z, t: (z[..., 0] - t) ** 2, np.subtract), 1, r"z\[..., :1\]"),
        (own(half_square, lambda z, t: np.subtract(z, t, out=z)), 1, "changes z"),
    ],
)
def test_a_wrong_head_is_refused_before_the_first_step(head, outputs, message, seeds):
    net = Network([2, outputs], head=head, seeds=seeds)
    start = net.parameters
    with pytest.raises(ValueError, match=message):
        train(net, X, T)
    assert_array_equal(net.parameters, start)


@pytest.mark.parametrize("members", [1, 3, 7])
@pytest.mark.parametrize(
    "head",
    [
        cross_entropy(softmax_along(1)),
        copy_of(heads.SoftmaxCrossEntropy(), output=softmax_along(1)),
        own(lambda z, t: half_square(z, t).sum(axis=1), np.subtract),
    ],
)
def test_axis_1_is_refused_in_a_stack(head, members):
    with pytest.raises(ValueError, match="not in a stack.*axis=-1"):
        train(Network([2, 3], head=head, seeds=range(members)), X, CLASSES)
