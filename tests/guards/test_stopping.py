"""Divergence, early stopping and interrupts."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nncourse import SGD, Adam, Diverged, Network, datasets, train
from nncourse.heads import IdentitySquaredError

pytestmark = pytest.mark.filterwarnings("error")

X, T = datasets.sine(20)


def test_a_diverged_network_goes_back_to_its_best_epoch():
    # Just past the stable rate, the loss falls for a while before it grows.
    design = np.c_[X, X**0]
    curvatures, directions = np.linalg.eigh(design.T @ design / len(X))
    rate = 2.05 / curvatures[1]
    net, by_hand = Network([1, 1]), Network([1, 1])
    start = np.linalg.lstsq(design, T[:, 0])[0] + directions @ [1, 0.001]
    net.parameters = by_hand.parameters = start
    path = [(by_hand.loss(X, T), by_hand.parameters)]
    while path[-1][0] < 1e6:
        by_hand.parameters -= rate * by_hand.gradient(X, T)
        path.append((by_hand.loss(X, T), by_hand.parameters))
    best = np.argmin([loss for loss, _ in path])
    assert best > 0
    with pytest.raises(Diverged, match=f"epoch {len(path)}:.*learning rate.*standardise"):
        train(net, X, T, 10_000, optimizer=SGD(rate))
    assert_allclose(net.parameters, path[best][1])


@pytest.mark.parametrize(("epochs", "batch_size"), [(1, None), (1, 1), (50, 1)])
def test_a_blow_up_in_the_first_or_the_last_update_is_caught(epochs, batch_size):
    net = Network([1, 3, 1], "cube")
    start = net.parameters
    with pytest.raises(Diverged, match="epoch 1:"):
        train(net, X, T, epochs, batch_size, SGD(1e6))
    assert_array_equal(net.parameters, start)


def test_a_loss_that_starts_large_has_not_diverged():
    history = train(Network([1, 1]), X, 1e6 * T, 20, optimizer=SGD(0.01))
    assert 1e6 < history.loss[-1] < history.loss[0]


@pytest.mark.parametrize("batch_size", [None, 1, 5])
def test_diverged_members_freeze_where_lone_networks_end(batch_size):
    rates, stack = [0.01, 0.5, 1e30], Network([1, 1], seeds=[0] * 3)
    history = train(stack, X, T, 60, batch_size, SGD(rates), snapshot_every=20)
    assert history.diverged.tolist() == [False, True, True]
    assert history.loss.shape == (3, 60) and np.isfinite(history.loss).all()
    assert_array_equal(history.snapshots[1:, -2], history.snapshots[1:, -1])
    nets = [Network([1, 1]) for _ in rates]
    assert train(nets[0], X, T, 60, batch_size, SGD(rates[0])).diverged is False
    for net, rate in zip(nets[1:], rates[1:], strict=True):
        with pytest.raises(Diverged):
            train(net, X, T, 60, batch_size, SGD(rate))
    assert_allclose(stack.parameters, [net.parameters for net in nets], rtol=1e-10)

    # Shuffling stopped with them, so a second run agrees too.
    for net in (stack, *nets):
        train(net, X, T, 2, 3, SGD(0.01))
    assert_allclose(stack.parameters, [net.parameters for net in nets], rtol=1e-10)


def test_the_history_keeps_its_length_when_every_member_diverges():
    history = train(Network([1, 1], seeds=range(2)), X, T, 30, optimizer=SGD(100))
    assert history.diverged.all() and history.loss.shape == (2, 30)


def overfit(net, epochs=2000, patience=10):
    """Train on noise, so that the held-out loss soon rises."""
    x, t, *held_out = np.random.default_rng(0).normal(size=(4, 15, 1))
    history = train(net, x, t, epochs, 5, Adam(0.02), validation=held_out, patience=patience)
    return history, net.loss(*held_out)


def test_early_stopping_waits_out_its_patience_and_keeps_the_best_weights():
    history, kept = overfit(Network([1, 8, 1]))
    assert len(history.loss) == history.validation_loss.argmin() + 1 + 10 < 2000
    assert_allclose(kept, history.validation_loss.min())


def test_the_best_weights_are_kept_when_the_epochs_run_out_first():
    history, kept = overfit(Network([1, 8, 1]), epochs=200, patience=1000)
    assert len(history.loss) == 200
    assert kept == pytest.approx(history.validation_loss.min())
    assert kept < history.validation_loss[-1]


def test_members_stop_early_one_by_one():
    stack, nets = Network([1, 8, 1], seeds=range(4)), [Network([1, 8, 1], seed=s) for s in range(4)]
    history, _ = overfit(stack)
    lengths = [len(overfit(net)[0].loss) for net in nets]
    assert min(lengths) < max(lengths) == history.loss.shape[1]
    assert not history.diverged.any()
    assert_allclose(stack.parameters, [net.parameters for net in nets], rtol=0, atol=1e-10)


class Interrupting(IdentitySquaredError):
    """Stands in for Ctrl-C at a chosen update."""

    def __init__(self, calls):
        self.calls = calls

    def signal(self, z, t):
        self.calls -= 1
        if self.calls == 0:
            raise KeyboardInterrupt
        return z - t


@pytest.mark.parametrize("seeds", [None, [0, 1]])
def test_an_interrupt_keeps_the_progress_so_far(seeds):
    net = Network([1, 1], head=Interrupting(110), seeds=seeds)
    start = net.loss(X, T + 3)
    with pytest.raises(KeyboardInterrupt):
        train(net, X, T + 3, 100, 1, SGD(0.01))
    assert np.all(net.loss(X, T + 3) < start)
    assert np.all(train(net, X, T + 3, 30, 1, SGD(0.01)).loss[..., -1] < start)


@pytest.mark.parametrize("rate", [100, 1e100], ids=["huge", "not finite"])
def test_an_interrupt_does_not_keep_weights_that_are_blowing_up(rate):
    net = Network([1, 1], head=Interrupting(15))
    start = net.parameters
    with pytest.raises(KeyboardInterrupt):
        train(net, X, T, 100, 1, SGD(rate))
    assert_array_equal(net.parameters, start)
