"""The same training, as a user of each library would write it, in float64.

Each function trains one network and returns its parameters in the order of `Network.parameters`.
All start from the same weights but scikit-learn, which draws its own from the same range.
"""

import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import torch
from sklearn.exceptions import ConvergenceWarning  # type: ignore[import-untyped]
from sklearn.neural_network import MLPClassifier, MLPRegressor  # type: ignore[import-untyped]
from torch.nn import functional

from benchmarks.workloads import Work
from nncourse import SGD, Adam, train
from nncourse.guards.inputs import Array
from nncourse.speed import as_layers


def with_nncourse(work: Work, seeds: range | None = None) -> Array:
    net = work.network(seeds)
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
    layers = zip(model.coefs_, model.intercepts_, strict=True)
    return np.concatenate([array.ravel() for layer in layers for array in layer])


# Each takes the logits, the logits that all rows share, and the targets.
LOSSES = {
    "identity": lambda z, _, t: functional.mse_loss(z, t),
    "sigmoid": lambda z, _, t: functional.binary_cross_entropy_with_logits(z, t),
    "softmax": lambda z, _, t: functional.cross_entropy(z, t),
}


def with_pytorch(work: Work, loss: Callable | None = None) -> Array:
    loss, flat = loss or LOSSES[work.head], work.start.parameters
    layers = as_layers(flat, work.sizes)
    W, b = layers[-1]
    own = W.shape[1] - getattr(work.head, "shared_outputs", 0)
    layers[-1], shared = (W[:, :own], b[:, :own]), torch.nn.Parameter(torch.tensor(b[0, own:]))
    model = torch.nn.Sequential()
    for W, bias in layers:
        model.append(torch.nn.Linear(*W.shape, dtype=torch.float64))
        model[-1].load_state_dict({"weight": torch.tensor(W.T), "bias": torch.tensor(bias[0])})
        model.append(torch.nn.Tanh() if work.activation == "tanh" else torch.nn.ReLU())
    del model[-1]
    parameters = [*model.parameters(), shared] if len(shared) else model.parameters()

    x, t = torch.from_numpy(work.x), torch.from_numpy(work.t)
    if work.head == "softmax":
        t = t.argmax(dim=1)
    # The fused optimizers are PyTorch's fastest. MSELoss has no ½, so SGD takes half the rate.
    rate = work.rate / 2 if work.head == "identity" else work.rate
    optimizer = (
        torch.optim.Adam(parameters, work.rate, fused=True)
        if work.momentum is None
        else torch.optim.SGD(parameters, rate, work.momentum, fused=True)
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
            loss(model(x_batch), shared, t_batch).backward()
            optimizer.step()
    for (W, bias), linear in zip(layers, model[::2], strict=True):
        W[...], bias[...] = linear.weight.detach().numpy().T, linear.bias.detach().numpy()
    b[0, own:] = shared.detach().numpy()
    return flat


def check_like_losses(work: Work, ends: Sequence[Array], seeds: range | None = None) -> None:
    """A speed counts only if every run lowered the loss by much the same amount."""
    net, losses = work.network(seeds), []
    for parameters in (net.parameters if seeds else work.start.parameters, *ends):
        net.parameters = parameters
        losses.append(float(np.median(net.loss(work.x, work.t))))
    gains = losses[0] - np.array(losses[1:])
    if gains.min() <= 0.9 * gains.max():
        raise SystemExit(f"{work.name}: from {losses[0]}, the runs reached unlike {losses[1:]}.")
