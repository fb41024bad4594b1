"""Losses and gradients, against central differences and against their definitions."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nncourse import Network
from nncourse.activations import ACTIVATIONS, sigmoid
from nncourse.heads import HEADS, softmax

PAIRS = [(head, loss) for head, losses in HEADS.items() for loss in losses]


def central_differences(net, x, t, step=1e-6):
    centre, slopes = net.parameters, []
    for nudge in step * np.eye(centre.shape[-1]):
        net.parameters = centre + nudge
        above = net.loss(x, t)
        net.parameters = centre - nudge
        slopes.append((above - net.loss(x, t)) / (2 * step))
    net.parameters = centre
    return np.array(slopes).T


@pytest.mark.parametrize("hidden", [[], [4], [1, 3], [3, 4, 2]], ids=len)
@pytest.mark.parametrize(("head", "loss"), PAIRS)
@pytest.mark.parametrize("activation", [*ACTIVATIONS, pytest.param((np.sin, np.cos), id="own")])
def test_gradient_matches_central_differences(activation, head, loss, hidden):
    rng = np.random.default_rng(0)
    for rows, seeds in [(5, None), (1, None), (5, [0, 1]), (1, [0, 1])]:
        net = Network([2, *hidden, 3], activation, head, loss, seeds=seeds)
        net.parameters = rng.uniform(-0.7, 0.7, net.parameters.shape)
        x, t = rng.uniform(-1, 1, (rows, 2)), rng.dirichlet(np.ones(3), rows)
        assert_allclose(net.gradient(x, t), central_differences(net, x, t), rtol=1e-6, atol=1e-8)


@pytest.mark.parametrize(("head", "loss"), PAIRS)
def test_outputs_and_loss_follow_their_definitions(head, loss):
    rng = np.random.default_rng(0)
    net = Network([2, 4, 3], "tanh", head, loss)
    net.parameters = p = rng.normal(size=27)
    x, t = rng.normal(size=(6, 2)), rng.dirichlet(np.ones(3), 6)
    z = np.tanh(x @ p[:8].reshape(2, 4) + p[8:12]) @ p[12:24].reshape(4, 3) + p[24:]
    y = {
        "identity": z,
        "sigmoid": 1 / (1 + np.exp(-z)),
        "softmax": np.exp(z) / np.exp(z).sum(axis=1, keepdims=True),
    }[head]
    if loss == "squared_error":
        shares = (y - t) ** 2 / 2
    elif head == "sigmoid":
        shares = -t * np.log(y) - (1 - t) * np.log(1 - y)
    else:
        shares = -t * np.log(y)
    assert_allclose(net.logits(x), z, rtol=1e-12)
    assert_allclose(net.predict(x), y, rtol=1e-12)
    assert_allclose(net.loss(x, t), shares.sum(axis=1).mean(), rtol=1e-12)


def with_logits(logits, head, loss=None):
    """A network whose logits at x = 0 are its biases, so that their gradient is the signal."""
    net = Network([1, len(logits)], head=head, loss=loss)
    net.biases[0] = logits
    return net


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("head", "logits", "t", "loss", "signal"),
    [
        ("sigmoid", [1000], [1], 0, [0]),
        ("sigmoid", [1000], [0], 1000, [1]),
        ("sigmoid", [-1000], [1], 1000, [-1]),
        ("sigmoid", [-1000], [0], 0, [0]),
        ("sigmoid", [37], [1], 0, [0]),
        ("sigmoid", [37], [0], 37, [1]),
        ("softmax", [1000, -1000, 0], [1, 0, 0], 0, [0, 0, 0]),
        ("softmax", [1000, -1000, 0], [0, 1, 0], 2000, [1, -1, 0]),
        ("softmax", [-1000, -1000], [0, 1], np.log(2), [0.5, -0.5]),
    ],
)
def test_cross_entropy_at_extreme_logits(head, logits, t, loss, signal):
    net = with_logits(logits, head)
    assert_allclose(net.loss([0], [t]), loss, atol=1e-12)
    assert_allclose(net.gradient([0], [t])[len(logits) :], signal, atol=1e-12)


def test_softmax_goes_along_rows_and_does_not_overflow():
    rows = softmax(np.array([[1.0, 2, 3], [1, 2, 6], [1000, 1001, 1002]]))
    assert_allclose(rows[[0, 2]], [[0.090, 0.245, 0.665]] * 2, atol=5e-4)


def test_softmax_is_applied_once():
    assert_allclose(with_logits([10, 0, 0], "softmax").loss([0], [[1, 0, 0]]), 9.08e-5, rtol=1e-3)


def test_softmax_with_squared_error_uses_the_whole_jacobian():
    gradient = with_logits([1, 2, 3], "softmax", "squared_error").gradient([0], [[1, 0, 0]])
    assert_allclose(gradient[3:], [-0.120, -0.043, 0.163], atol=5e-4)


def test_cross_entropy_cancels_the_sigmoids_slope():
    assert_allclose(with_logits([-10], "sigmoid").gradient([0], [1])[1], -0.99995, atol=5e-6)
    stalled = with_logits([-10], "sigmoid", "squared_error")
    assert_allclose(stalled.gradient([0], [1])[1], -0.000045, atol=5e-7)


def test_sigmoid_slope_is_taken_from_its_output():
    z = np.array(2.0)
    assert_allclose(ACTIVATIONS["sigmoid"].slope(z, sigmoid(z)), 0.105, atol=5e-4)
