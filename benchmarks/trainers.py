"""The same training, as a user of each library would write it, in float64.

Each function trains one network and returns its parameters in the order of `Network.parameters`.
All start from the same weights but scikit-learn, which draws its own from the same range.
"""

import warnings
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from sklearn.exceptions import ConvergenceWarning  # type: ignore[import-untyped]
from sklearn.neural_network import MLPClassifier, MLPRegressor  # type: ignore[import-untyped]

from benchmarks.workloads import Work
from nncourse import SGD, Adam, train
from nncourse.guards.inputs import Array


def with_nncourse(work: Work, seed: int = 0, seeds: range | None = None) -> Array:
    net = work.network(seed, seeds)
    optimizer = Adam(work.rate) if work.momentum is None else SGD(work.rate, work.momentum)
    train(net, work.x, work.t, work.epochs, work.batch_size, optimizer)
    return net.parameters


def with_scikit_learn(work: Work) -> Array:
    model = (MLPRegressor if work.head == "identity" else MLPClassifier)(
        hidden_layer_sizes=work.hidden,
        activation=work.activation,
        solver="adam" if work.momentum is None else "sgd",
        learning_rate_init=work.rate,
        momentum=work.momentum or 0.0,
        nesterovs_momentum=False,
        alpha=0.0,
        batch_size=work.batch_size or len(work.x),
        shuffle=work.batch_size is not None,
        max_iter=work.epochs,
        n_iter_no_change=work.epochs,
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(work.x, work.t.argmax(axis=1) if work.head == "softmax" else work.t.ravel())
    return _flat(zip(model.coefs_, model.intercepts_, strict=True))


def with_pytorch(work: Work) -> Array:
    start = work.network()
    linear = [torch.nn.Linear(i, j, dtype=torch.float64) for i, j in pairwise(work.sizes)]
    model = torch.nn.Sequential()
    for layer, W, b in zip(linear, start.weights, start.biases, strict=True):
        layer.load_state_dict({"weight": torch.tensor(W.T), "bias": torch.tensor(b)})
        model.append(layer)
        if layer is not linear[-1]:
            model.append(torch.nn.Tanh() if work.activation == "tanh" else torch.nn.ReLU())

    x, t = torch.tensor(work.x), torch.tensor(work.t)
    if work.head == "softmax":
        t = t.argmax(dim=1)
    criterion = {
        "identity": torch.nn.MSELoss(),
        "sigmoid": torch.nn.BCEWithLogitsLoss(),
        "softmax": torch.nn.CrossEntropyLoss(),
    }[work.head]
    # The fused optimizers are PyTorch's fastest. MSELoss has no ½, so SGD takes half the rate.
    rate = work.rate / 2 if work.head == "identity" else work.rate
    optimizer = (
        torch.optim.Adam(model.parameters(), work.rate, fused=True)
        if work.momentum is None
        else torch.optim.SGD(model.parameters(), rate, work.momentum, fused=True)
    )
    generator = torch.Generator().manual_seed(0)
    for _ in range(work.epochs):
        batches: Iterable[Any] = [(x, t)]
        if work.batch_size:  # cut by hand: a DataLoader would be several times slower
            order = torch.randperm(len(x), generator=generator)
            cut = x[order].split(work.batch_size), t[order].split(work.batch_size)
            batches = zip(*cut, strict=True)
        for x_batch, t_batch in batches:
            optimizer.zero_grad()
            criterion(model(x_batch), t_batch).backward()
            optimizer.step()
    return _flat((each.weight.detach().numpy().T, each.bias.detach().numpy()) for each in linear)


def with_textbook_loop(work: Work) -> Array:
    """One array per W and b. It checks nothing and records no loss."""
    start, rng = work.network(), np.random.default_rng(0)
    Ws, bs = [W.copy() for W in start.weights], [b.copy() for b in start.biases]
    parameters = Ws + bs
    m, v = [np.zeros_like(p) for p in parameters], [np.zeros_like(p) for p in parameters]
    tanh, size, steps = work.activation == "tanh", work.batch_size or len(work.x), 0
    for _ in range(work.epochs):
        order = rng.permutation(len(work.x)) if work.batch_size else slice(None)
        x, t = work.x[order], work.t[order]
        for first in range(0, len(x), size):
            hs = [x[first : first + size]]
            for W, b in zip(Ws[:-1], bs[:-1], strict=True):
                z = hs[-1] @ W + b
                hs.append(np.tanh(z) if tanh else np.maximum(z, 0))
            y = hs[-1] @ Ws[-1] + bs[-1]
            if work.head == "sigmoid":
                y = 1 / (1 + np.exp(-y))
            elif work.head == "softmax":
                y = np.exp(y - y.max(axis=1, keepdims=True))
                y /= y.sum(axis=1, keepdims=True)

            signal = (y - t[first : first + size]) / len(y)
            dWs: list[Array] = []
            dbs: list[Array] = []
            for layer in reversed(range(len(Ws))):
                h = hs[layer]
                dWs.insert(0, h.T @ signal)
                dbs.insert(0, signal.sum(axis=0))
                if layer:
                    signal = (signal @ Ws[layer].T) * (1 - h * h if tanh else h > 0)

            steps += 1
            for i, (p, g) in enumerate(zip(parameters, dWs + dbs, strict=True)):
                if work.momentum is None:
                    m[i], v[i] = 0.9 * m[i] + 0.1 * g, 0.999 * v[i] + 0.001 * g * g
                    mean, square = m[i] / (1 - 0.9**steps), v[i] / (1 - 0.999**steps)
                    p -= work.rate * mean / (np.sqrt(square) + 1e-8)
                else:
                    v[i] = work.momentum * v[i] - work.rate * g
                    p += v[i]
    return _flat(zip(Ws, bs, strict=True))


def _flat(layers: Iterable[tuple[Array, Array]]) -> Array:
    return np.concatenate([array.ravel() for layer in layers for array in layer])
