"""The loop: batches, shuffling, the record, stacks and a head of the learner's own."""

import pickle
import random
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nncourse import SGD, Adam, Network, datasets, train
from nncourse.heads import HEADS

X, T = datasets.sine(22)


def test_mini_batches_follow_a_loop_written_by_hand():
    net, by_hand = Network([1, 4, 1], seed=3), Network([1, 4, 1], seed=3)
    history = train(net, X, T, epochs=3, batch_size=5, optimizer=SGD(0.02, 0.5))
    velocity = 0
    for recorded in history.loss:
        order, total = by_hand.generators[0].permutation(22), 0
        for rows in np.split(order, [5, 10, 15, 20]):
            total += len(rows) * by_hand.loss(X[rows], T[rows])
            velocity = 0.5 * velocity - 0.02 * by_hand.gradient(X[rows], T[rows])
            by_hand.parameters += velocity
        assert_allclose(recorded, total / 22, rtol=1e-12)
    assert_allclose(net.parameters, by_hand.parameters, rtol=1e-12)


def test_shuffling_goes_on_across_calls():
    once, twice = Network([1, 4, 1]), Network([1, 4, 1])
    train(once, X, T, epochs=4, batch_size=3, optimizer=SGD(0.01))
    for _ in range(2):
        train(twice, X, T, epochs=2, batch_size=3, optimizer=SGD(0.01))
    assert_array_equal(once.parameters, twice.parameters)


def test_snapshots_and_held_out_loss_are_taken_at_the_end_of_an_epoch():
    held_out = datasets.sine(9, seed=1)
    history = train(Network([1, 4, 1]), X, T, 7, 4, validation=held_out, snapshot_every=3)
    assert history.snapshot_epochs == [0, 3, 6]
    assert_array_equal(history.snapshots[0], Network([1, 4, 1]).parameters)
    shorter = Network([1, 4, 1])
    train(shorter, X, T, 6, 4)
    assert_array_equal(history.snapshots[2], shorter.parameters)
    assert_allclose(history.validation_loss[5], shorter.loss(*held_out))
    assert history.loss.shape == history.validation_loss.shape == (7,)


def test_no_global_random_state_is_read_or_changed():
    results = []
    for seed in (1, 2):
        np.random.seed(seed)  # noqa: NPY002
        random.seed(seed)
        before = pickle.dumps((np.random.get_state(), random.getstate()))  # noqa: NPY002
        x, _, t, _ = datasets.split(*datasets.sine())
        results.append(train(Network([1, 3, 1], seeds=range(2)), x, t, 3, 4).loss)
        assert pickle.dumps((np.random.get_state(), random.getstate())) == before  # noqa: NPY002
    assert_array_equal(*results)


@pytest.mark.parametrize("batch_size", [None, 1, 5])
def test_inputs_are_not_modified(batch_size):
    x, t = X.copy(), T.copy()
    x.flags.writeable = t.flags.writeable = False
    net = Network([1, 1, 1], "identity")
    train(net, x, t, 3, batch_size, validation=(x, t))
    assert not np.shares_memory(net.predict(x), x)
    assert_array_equal([x, t], [X, T])


def test_lists_and_pandas_objects_train_like_arrays():
    frame = pd.DataFrame(
        {"a": pd.array([1, 2, 3], dtype="Int64"), "b": [0.5, 0.1, 0.2], "c": [True, False, True]},
        index=[7, 3, 5],
    )
    rows, original = [[1, 0.5, 1], [2, 0.1, 0], [3, 0.2, 1]], frame.copy()
    losses = [
        train(Network([3, 2, 1], head="sigmoid"), x, t, 3, 2).loss
        for x, t in [(np.array(rows), np.c_[[1.0, 0, 1]]), (rows, [1, 0, 1]), (frame, frame["c"])]
    ]
    assert_array_equal(losses[1:], [losses[0]] * 2)
    assert frame.equals(original)


@pytest.mark.parametrize("batch_size", [None, 1, 5])
@pytest.mark.parametrize("make", [SGD, lambda rate, momentum: Adam(rate)], ids=["sgd", "adam"])
@pytest.mark.parametrize(("head", "loss"), [(h, loss) for h in HEADS for loss in HEADS[h]])
def test_members_of_a_stack_equal_lone_networks(head, loss, make, batch_size):
    x, arm = datasets.spirals(12)
    t = np.eye(3)[arm]
    seeds, rates, momenta = [5, 0, 0], [0.01, 0.02, 0.05], [0.9, 0, 0.5]
    options = {"validation": (x[:4], t[:4]), "snapshot_every": 2}
    stack = Network([2, 4, 3], "tanh", head, loss, seeds=seeds)
    together = train(stack, x, t, 6, batch_size, make(rates, momenta), **options)
    assert together.loss.shape == (3, 6) and stack.predict(x).shape == (3, 12, 3)
    for i, seed in enumerate(seeds):
        net = Network([2, 4, 3], "tanh", head, loss, seed)
        alone = train(net, x, t, 6, batch_size, make(rates[i], momenta[i]), **options)
        assert_allclose(stack.predict(x)[i], net.predict(x), rtol=0, atol=1e-10)
        for record in ("loss", "validation_loss", "snapshots"):
            assert_allclose(getattr(together, record)[i], getattr(alone, record), 0, 1e-10)


class Poisson:
    def output(self, z):
        return np.exp(z)

    def loss(self, z, t):
        return np.exp(z) - t * z

    def signal(self, z, t):
        return np.exp(z) - t


@pytest.mark.parametrize("batch_size", [None, 100])
def test_a_learners_poisson_head_trains_alone_and_in_a_stack(batch_size):
    temperature, count, mean = datasets.rentals()
    x = (temperature - 15) / 12
    stack, lone = (Network([1, 6, 1], head=Poisson(), seeds=s) for s in (range(5), None))
    for net in (stack, lone):
        history = train(net, x, count, 300, batch_size, Adam(0.02))
        assert not np.any(history.diverged)
        misses = np.sqrt(np.mean((net.predict(x) - mean) ** 2, axis=(-2, -1)))
        assert np.all(misses < mean.std() / 5)
    assert_allclose(stack.parameters[0], lone.parameters, rtol=0, atol=1e-7)


def peak_memory(rows, epochs, batch_size):
    x, t = np.ones((rows, 8)), np.ones(rows)
    net = Network([8, 32, 1])
    tracemalloc.start()
    try:
        train(net, x, t, epochs, batch_size)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.fixture
def no_progress_bar(monkeypatch):
    """Its import would count as training's memory on a slow machine."""
    monkeypatch.setattr("nncourse.guards.progress_bar.QUIET_SECONDS", np.inf)


@pytest.mark.usefixtures("no_progress_bar")
@pytest.mark.parametrize("batch_size", [None, 20])
def test_memory_grows_in_line_with_rows_and_only_by_the_history_with_epochs(batch_size):
    assert peak_memory(20_000, 2, batch_size) < 11 * peak_memory(2_000, 2, batch_size)
    per_epoch = (peak_memory(40, 1100, batch_size) - peak_memory(40, 100, batch_size)) / 1000
    assert per_epoch < 100  # bytes; one copy of the parameters would be 2,568


@pytest.mark.parametrize("rows", [100, 1000])
def test_an_epoch_passes_each_row_forward_once(rows):
    seen = []

    def counted(z):
        seen.append(len(z))
        return np.tanh(z)

    net = Network([1, 2, 1], (counted, lambda z: 1 - np.tanh(z) ** 2))
    seen.clear()
    train(net, *datasets.sine(rows), epochs=3, batch_size=10)
    assert sum(seen) == 3 * rows + 100  # a sample shows what the last step did
