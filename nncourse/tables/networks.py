"""The two networks that every table gets: one with hidden layers, and the linear model."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from nncourse.guards.inputs import Array
from nncourse.network import Network
from nncourse.optimizers import SGD, Adam, Step
from nncourse.training import History, train

HIDDEN = [64, 64]
STACK = 5
PULL = 0.01  # times inputs per training row: the more of them, the more fit by chance


@dataclass
class Penalised:
    """One of the course's optimizers, with a penalty's slope added for the first layer."""

    optimizer: SGD | Adam
    net: Network
    slope: Callable[[Array], Array]

    def start(self, w: Array) -> Step:
        plain_step, first = self.optimizer.start(w), math.prod(self.net.sizes[:2])

        def step(gradient: Array) -> None:
            gradient[..., :first] += self.slope(w[..., :first])
            plain_step(gradient)

        return step


def fit_network(
    x: Array, t: Array, validation: tuple[Array, Array], head: str, seed: int
) -> tuple[Network, History]:
    """A stack of ReLU networks, each stopped at its best epoch on the validation rows."""
    # On a small table the random start matters, and averaging a stack is cheap.
    seeds = range(STACK * seed, STACK * seed + (STACK if len(x) <= 2_000 else 1))
    net = Network([x.shape[1], *HIDDEN, t.shape[1]], "relu", head, seeds=seeds, weight_range=0.1)
    # The slope of |w|, which mutes useless inputs. A corner at 0 would magnify rounding errors.
    pull = PULL * x.shape[1] / len(x)
    optimizer: Any = Penalised(Adam(0.005), net, lambda w: pull * w / np.sqrt(w**2 + 1e-3))
    # More rows make more updates an epoch, so larger batches and fewer epochs will do.
    batch_size = int(np.clip(len(x) // 64, 32, 512))
    epochs = int(np.clip(1_200_000 // len(x), 20, 400))
    patience = int(np.clip(epochs // 8, 5, 30))
    history = train(
        net, x, t, epochs, batch_size, optimizer, validation=validation, patience=patience
    )
    return net, history


def average_output(stack: Network, x: Array) -> Array:
    return stack.predict(x).mean(axis=0)


def fit_linear(x: Array, t: Array, head: str) -> Network:
    """The same head with no hidden layer.

    Half the sum of squared weights is added to the summed loss. Without that, the weights would
    grow without end on classes that a line can separate, or on columns that copy each other.
    """
    net = Network([x.shape[1], t.shape[1]], head=head, weight_range=0)
    ones = np.column_stack([x, np.ones(len(x))])
    products = ones.T @ ones + np.diag([1] * x.shape[1] + [0])
    if head == "identity":  # for squared error, setting the gradient to 0 gives linear equations
        net.parameters = np.linalg.solve(products, ones.T @ t).ravel()
        return net
    # The rate is as large as the loss's steepest curvature allows.
    rate = 4 * len(x) / np.linalg.eigvalsh(products).max()
    optimizer: Any = Penalised(SGD(rate, momentum=0.9), net, lambda w: w / len(x))
    train(net, x, t, int(np.clip(200_000_000 // x.size, 100, 1_000)), optimizer=optimizer)
    return net
