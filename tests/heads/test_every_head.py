"""What every head with a class of its own promises: its slope, its loss and its range."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special, stats

from nncourse import Network, heads, train

pytestmark = pytest.mark.filterwarnings("error")

RNG = np.random.default_rng(0)
X = RNG.normal(size=(12, 3))
NUMBERS, COUNTS = RNG.normal(0, 2, (12, 1)), RNG.poisson(2, (12, 1)).astype(float)
LEVELS = np.array([0.05, 0.5, 0.95])
HALF_LOG_2_PI = 0.5 * np.log(2 * np.pi)

# Each head with targets, and its loss by another route: from the columns y of its prediction.
CASES = [
    (heads.AbsoluteError(), NUMBERS, lambda y, t: -stats.laplace.logpdf(t, y[0]) - np.log(2)),
    (heads.Huber(), NUMBERS, lambda y, t: special.huber(1, y[0] - t)),
    (heads.Huber(0.3), NUMBERS, lambda y, t: special.huber(0.3, y[0] - t)),
    (heads.Gamma(), np.exp(NUMBERS), lambda y, t: -stats.gamma.logpdf(t, y[1], 0, y[0] / y[1])),
    (heads.Poisson(), COUNTS, lambda y, t: -stats.poisson.logpmf(t, y[0]) - special.gammaln(t + 1)),
    (
        heads.NegativeBinomial(),
        COUNTS,
        lambda y, t: -stats.nbinom.logpmf(t, y[1], y[1] / (y[0] + y[1])) - special.gammaln(t + 1),
    ),
    (heads.Gaussian(), NUMBERS, lambda y, t: -stats.norm.logpdf(t, *y) - HALF_LOG_2_PI),
    (
        heads.Mixture(3),
        NUMBERS,
        lambda y, t: -np.log((y[:3] * stats.norm.pdf(t, y[3:6], y[6:])).sum(0)) - HALF_LOG_2_PI,
    ),
    (
        heads.Quantiles(LEVELS),
        NUMBERS,
        lambda y, t: LEVELS @ np.maximum(t - y, 0) + (1 - LEVELS) @ np.maximum(y - t, 0),
    ),
    (heads.Quantiles([0.5]), NUMBERS, lambda y, t: np.abs(y[0] - t) / 2),
    (heads.Ordered(4), np.c_[0:12] % 4, lambda y, t: -np.log(np.choose(t, y))),
    (heads.Ordered(2), np.c_[0:12] % 2, lambda y, t: -np.log(np.choose(t, y))),
]
every_head = pytest.mark.parametrize(
    ("head", "t"), [case[:2] for case in CASES], ids=[repr(case[0]) for case in CASES]
)


def network(head, **settings):
    return Network([3, 4, head.outputs], head=head, **settings)


def anywhere(net):
    net.parameters = np.random.default_rng(1).normal(0, 0.5, net.parameters.shape)
    return net


@every_head
@pytest.mark.parametrize("seeds", [None, range(2)])
@pytest.mark.parametrize("weights", [None, np.arange(12) % 3])
def test_the_gradient_matches_central_differences(head, t, seeds, weights):
    net = anywhere(network(head, seeds=seeds))
    start, gradient = net.parameters, net.gradient(X, t, weights)

    def loss_at(parameters):
        net.parameters = parameters
        return net.loss(X, t, weights)

    nudges = 1e-6 * np.eye(start.shape[-1])
    slopes = [(loss_at(start + nudge) - loss_at(start - nudge)) / 2e-6 for nudge in nudges]
    assert_allclose(gradient, np.transpose(slopes), rtol=1e-5, atol=1e-7)


@pytest.mark.parametrize(("head", "t", "reference"), CASES, ids=[repr(c[0]) for c in CASES])
def test_the_loss_matches_its_reference_up_to_the_stated_constant(head, t, reference):
    z = np.random.default_rng(2).normal(size=(12, head.outputs))
    assert_allclose(head.loss(z, t).sum(axis=1), reference(head.output(z).T, t[:, 0]), rtol=1e-9)


@every_head
@pytest.mark.parametrize("size", [50, 800, 1e6, 1e30])
def test_extreme_logits_give_finite_values(head, t, size):
    z = size * np.random.default_rng(3).choice([-1.0, 0.0, 1.0], (200, 12, head.outputs))
    for values in (head.output(z), head.loss(z, t), head.signal(z, t)):
        assert np.isfinite(values).all()


@every_head
@pytest.mark.parametrize("batch_size", [None, 5])
def test_members_of_a_stack_equal_lone_networks(head, t, batch_size):
    stack, lone = network(head, seeds=[3, 4]), network(head, seed=4)
    together, alone = (train(net, X, t, 5, batch_size) for net in (stack, lone))
    assert_allclose(together.loss[1], alone.loss)
    assert_allclose(stack.predict(X)[1], lone.predict(X))


@every_head
def test_it_takes_one_target_column_and_its_own_number_of_outputs(head, t):
    with pytest.raises(ValueError, match=r"t has shape \(12, 2\).*\(n, 1\)"):
        train(network(head), X, np.hstack([t, t]))
    with pytest.raises(ValueError, match=f"needs {head.outputs} output.*head.outputs"):
        Network([3, head.outputs + 1], head=head)


@every_head
def test_a_trained_network_survives_pickling(head, t):
    net = network(head)
    train(net, X, t, 2)
    assert_array_equal(pickle.loads(pickle.dumps(net)).predict(X), net.predict(X))


@every_head
@pytest.mark.parametrize("value", [0, 0.7])
def test_biases_set_by_hand_are_where_training_starts(head, t, value):
    net = network(head)
    net.biases[-1][:] = value
    assert (train(net, X, t, 1, snapshot_every=1).snapshots[0, -head.outputs :] == value).all()


@every_head
def test_a_second_run_goes_on_from_the_first(head, t):
    net = network(head)
    train(net, X, t, 3)
    reached = net.parameters
    assert_array_equal(train(net, X, t[::-1], 1, snapshot_every=1).snapshots[0], reached)


@every_head
def test_a_constant_target_trains(head, t):
    assert np.isfinite(train(network(head), X, np.full(12, t.min()), 20).loss).all()


@every_head
def test_a_weight_is_as_many_copies_of_the_row(head, t):
    copies = np.array([0, 1, 2, 3, 1, 0, 4, 1, 1, 2, 1, 1])
    weighted, repeated = network(head), network(head)
    train(weighted, X, np.where(copies[:, None], t, np.nan), 5, weights=copies)
    train(repeated, X.repeat(copies, axis=0), t.repeat(copies, axis=0), 5)
    assert_allclose(weighted.parameters, repeated.parameters, atol=1e-8)


@pytest.mark.parametrize(
    ("head", "bad", "message"),
    [
        (heads.Poisson(), -1, "-1 in row 2.*counts.*unscaled"),
        (heads.Poisson(), 1.5, "1.5 in row 2.*counts.*Gamma"),
        (heads.NegativeBinomial(), -1, "-1 in row 2.*counts"),
        (heads.Gamma(), 0, "0 in row 2.*above 0"),
        (heads.Ordered(3), 3, "3 in row 2.*from 0 to 2.*starting at 0"),
        (heads.Ordered(3), 0.5, "0.5 in row 2.*class numbers"),
        (heads.Gaussian(), np.nan, "nan in row 2"),
    ],
)
def test_targets_outside_the_range_are_refused(head, bad, message):
    with pytest.raises(ValueError, match=message):
        train(network(head), X[:3], [1, 1, bad])


@pytest.mark.parametrize(
    ("kind", "setting", "message"),
    [
        *[
            (heads.Quantiles, levels, "between 0 and 1 in rising order")
            for levels in ([], [5, 95], [0, 0.5], [0.9, 0.1], [0.5, 0.5], "median")
        ],
        (heads.Ordered, 1, "k is 1.*2 or more"),
        (heads.Mixture, 0, "k is 0.*1 or more"),
        (heads.Huber, 0, "delta is 0.*above 0"),
    ],
)
def test_bad_settings_are_refused(kind, setting, message):
    with pytest.raises(ValueError, match=message):
        kind(setting)
