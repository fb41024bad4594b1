"""The engine against published numbers, scikit-learn and PyTorch."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model
from sklearn.neural_network import MLPClassifier, MLPRegressor

from nncourse import SGD, Adam, Network, heads, train
from nncourse.heads import HEADS


def test_mazur():
    """Matt Mazur, "A Step by Step Backpropagation Example", 2015."""
    net = Network([2, 2, 2], "sigmoid", "sigmoid", "squared_error")
    net.parameters = [0.15, 0.25, 0.20, 0.30, 0.35, 0.35, 0.40, 0.50, 0.45, 0.55, 0.60, 0.60]
    x, t = [[0.05, 0.10]], [[0.01, 0.99]]
    assert_allclose(net.predict(x), [[0.75136507, 0.772928465]], rtol=0, atol=1e-8)
    history = train(net, x, t, epochs=1, optimizer=SGD(0.5))
    assert_allclose(history.loss, [0.298371109], rtol=0, atol=1e-8)
    first = [[0.149780716, 0.24975114], [0.19956143, 0.29950229]]
    second = [[0.35891648, 0.511301270], [0.408666186, 0.561370121]]
    assert_allclose(net.weights, [first, second], rtol=0, atol=1e-8)


@pytest.mark.parametrize(
    ("loss", "start", "final", "first_under_half"),
    [
        ("squared_error", [0.6, 0.9], 0.093956, 36),
        ("squared_error", [2, 2], 0.202848, 232),
        ("cross_entropy", [0.6, 0.9], 0.011638, 8),
        ("cross_entropy", [2, 2], 0.012009, 17),
    ],
)
def test_nielsen(loss, start, final, first_under_half):
    """The single neuron of Nielsen's Neural Networks and Deep Learning, chapter 3."""
    net = Network([1, 1], head="sigmoid", loss=loss)
    net.parameters = start
    history = train(net, [1], [0], epochs=300, optimizer=SGD(0.15), snapshot_every=1)
    assert_allclose(net.predict([1]), final, rtol=0, atol=1e-6)
    assert np.argmax(history.snapshots.sum(axis=1) < 0) == first_under_half


def problem(head, outputs):
    rng = np.random.default_rng(0)
    x, scores = rng.normal(size=(30, 4)), rng.normal(size=(30, outputs))
    if head == "softmax":
        return x, np.eye(outputs)[scores.argmax(axis=1)]
    return x, scores if head == "identity" else (scores > 0).astype(float)


@pytest.mark.parametrize("activation", ["identity", "sigmoid", "tanh", "relu"])
@pytest.mark.parametrize(("head", "outputs"), [("identity", 1), ("sigmoid", 1), ("softmax", 3)])
def test_follows_scikit_learn_step_for_step(activation, head, outputs):
    x, t = problem(head, outputs)
    labels = t.argmax(axis=1) if head == "softmax" else t.ravel()
    model = (MLPRegressor if head == "identity" else MLPClassifier)(
        hidden_layer_sizes=(5, 3),
        activation=activation.replace("sigmoid", "logistic"),
        solver="sgd",
        learning_rate_init=0.05,
        momentum=0.9,
        nesterovs_momentum=False,
        alpha=0,
        batch_size=len(x),
        shuffle=False,
        random_state=0,
    )
    # The first step creates the weights. It also leaves a velocity, which must start from zero.
    model.partial_fit(x, labels, **({} if head == "identity" else {"classes": np.unique(labels)}))
    del model._optimizer

    def parameters():
        layers = zip(model.coefs_, model.intercepts_, strict=True)
        return np.concatenate([array.ravel() for layer in layers for array in layer])

    net = Network([4, 5, 3, outputs], activation, head)
    net.parameters = parameters()
    history = train(net, x, t, epochs=25, optimizer=SGD(0.05, 0.9), snapshot_every=1)
    for loss, snapshot in zip(history.loss, history.snapshots[1:], strict=True):
        model.partial_fit(x, labels)
        assert_allclose(loss, model.loss_, rtol=0, atol=1e-10)
        assert_allclose(snapshot, parameters(), rtol=0, atol=1e-10)


@pytest.mark.parametrize("method", ["sgd", "adam"])
@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize(("head", "loss"), [(h, loss) for h in HEADS for loss in HEADS[h]])
def test_follows_pytorch_step_for_step(head, loss, activation, method):
    torch = pytest.importorskip("torch", reason="PyTorch is optional and is not installed")
    functional = torch.nn.functional
    x, t = problem(head, 3)
    net = Network([4, 5, 3], activation, head, loss)
    tensors = [
        torch.tensor(array, requires_grad=True)
        for layer in zip(net.weights, net.biases, strict=True)
        for array in layer
    ]
    W1, b1, W2, b2 = tensors

    def their_loss():
        z, target = getattr(torch, activation)(torch.tensor(x) @ W1 + b1) @ W2 + b2, torch.tensor(t)
        if loss == "squared_error":
            y = {"identity": z, "sigmoid": z.sigmoid(), "softmax": z.softmax(dim=1)}[head]
            return functional.mse_loss(y, target, reduction="sum") / (2 * len(x))
        if head == "sigmoid":
            return functional.binary_cross_entropy_with_logits(z, target, reduction="sum") / len(x)
        return functional.cross_entropy(z, target)

    def flat(arrays):
        return np.concatenate([array.detach().numpy().ravel() for array in arrays])

    if method == "sgd":
        ours, theirs = SGD(0.05, 0.9), torch.optim.SGD(tensors, 0.05, momentum=0.9)
    else:
        ours, theirs = Adam(0.01), torch.optim.Adam(tensors, 0.01)
    history = train(net, x, t, epochs=50, optimizer=ours, snapshot_every=1)
    for step in range(50):
        theirs.zero_grad()
        value = their_loss()
        value.backward()
        net.parameters = history.snapshots[step]
        assert_allclose(history.loss[step], value.item(), rtol=0, atol=1e-9)
        assert_allclose(net.gradient(x, t), flat(p.grad for p in tensors), rtol=0, atol=1e-9)
        theirs.step()
        assert_allclose(history.snapshots[step + 1], flat(tensors), rtol=0, atol=1e-9)


@pytest.mark.parametrize(
    ("head", "model"),
    [
        (heads.AbsoluteError(), linear_model.QuantileRegressor(quantile=0.5, alpha=0)),
        (heads.Quantiles([0.8]), linear_model.QuantileRegressor(quantile=0.8, alpha=0)),
        (
            heads.Huber(),
            linear_model.SGDRegressor(
                loss="huber", epsilon=1, penalty=None, max_iter=3000, tol=None, random_state=0
            ),
        ),
        (heads.Poisson(), linear_model.PoissonRegressor(alpha=0)),
        (heads.Gamma(), linear_model.GammaRegressor(alpha=0)),
    ],
    ids=lambda each: type(each).__name__,
)
def test_with_no_hidden_layer_a_head_is_scikit_learns_linear_model(head, model):
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, (201, 1))
    t, weights = 1.0 + rng.poisson(np.exp(1 + x[:, 0])), rng.uniform(0.5, 1.5, 201)
    net = Network([1, head.outputs], head=head)
    train(net, x, t, 2000, optimizer=Adam(0.005), weights=weights)
    assert_allclose(
        net.predict(x)[:, 0], model.fit(x, t, sample_weight=weights).predict(x), atol=0.03
    )


def test_the_poisson_head_has_the_gradient_of_scikit_learns():
    pytest.importorskip("sklearn", minversion="1.7")
    rng = np.random.default_rng(0)
    x, t, weights = rng.normal(size=(30, 4)), rng.poisson(2, 30), rng.random(30)
    settings = {"solver": "sgd", "learning_rate_init": 0.1, "momentum": 0, "alpha": 0}
    model = MLPRegressor(loss="poisson", hidden_layer_sizes=[5], random_state=0, **settings)
    net, path = Network([4, 5, 1], "relu", heads.Poisson()), []
    for _ in range(2):
        model.partial_fit(x, t, sample_weight=weights)
        layers = zip(model.coefs_, model.intercepts_, strict=True)
        path.append(np.concatenate([array.ravel() for layer in layers for array in layer]))
    net.parameters = path[0]
    assert_allclose(path[0] - 0.1 * net.gradient(x, t, weights), path[1])
