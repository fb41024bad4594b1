"""The two networks that every head gets: one with hidden layers, and the linear model."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import minimize

from nncourse.guards.inputs import Array
from nncourse.heads.common import start_unset_biases
from nncourse.network import Network
from nncourse.optimizers import Adam, Step
from nncourse.tables.codings import Target
from nncourse.training import History, train

HIDDEN = [64, 64]
STACK = 5
PULL = 0.01  # times inputs per training row: the more of them, the more fit by chance
EFFORT = 1_600_000  # rows that may pass through networks, all heads and members together


@dataclass
class Penalised:
    """Adam, with the slope of |w| added for the first weights, which mutes useless inputs."""

    first: int
    pull: float

    def start(self, w: Array) -> Step:
        plain_step, weights = Adam(0.005).start(w), w[..., : self.first]

        def step(gradient: Array) -> None:
            # A corner at 0 would magnify rounding errors.
            gradient[..., : self.first] += self.pull * weights / np.sqrt(weights**2 + 1e-3)
            plain_step(gradient)

        return step


def fit_network(
    x: Array, values: Array, held_out: tuple[Array, Array], coding: Target, share: float, seed: int
) -> tuple[Network, History]:
    """A stack of ReLU networks, each stopped at its best epoch, for a `share` of the effort."""
    n, inputs = x.shape
    # On a small table the random start matters, and averaging a stack is cheap.
    seeds = range(STACK * seed, STACK * seed + int(np.clip(6_000 // n, 1, STACK)))
    sizes = [inputs, *HIDDEN, coding.outputs]
    net = Network(sizes, "relu", coding.head, seeds=seeds, weight_range=0.1)
    net.biases[-1][...] = fit_linear(x[:, :0], values, coding).biases[0]
    adam: Any = Penalised(inputs * HIDDEN[0], PULL * inputs / n)
    # More rows make more updates an epoch, so larger batches and fewer epochs will do.
    epochs = int(np.clip(share * EFFORT / n / len(seeds) / (1 + inputs / 200), 12, 400))
    batch, patience = int(np.clip(n // 48, 32, 512)), int(np.clip(epochs // 5, 5, 30))
    t, validation = coding.encode(values), (held_out[0], coding.encode(held_out[1]))
    return net, train(net, x, t, epochs, batch, adam, validation=validation, patience=patience)


def output(net: Network, x: Array) -> Array:
    """The network's outputs, averaged if it is a stack."""
    return net.predict(x).mean(axis=0) if net.stack_shape else net.predict(x)


def fit_linear(x: Array, values: Array, coding: Target) -> Network:
    """The head with no hidden layer. With no columns in x, it is the trivial baseline.

    Half the sum of squared weights is added to the summed loss. Without that, the weights would
    grow without end on classes that a line can separate, or on columns that copy each other.
    """
    x, t = x if x.size else np.zeros((len(x), 1)), coding.encode(values)
    net = Network([x.shape[1], coding.outputs], head=coding.head, weight_range=0)
    start_unset_biases(net.head, net.biases[0], t, None)
    pull = (np.arange(net.flat.size) < net.weights[0].size) / len(x)

    def loss_and_slope(w: Array) -> tuple[float, Array]:
        net.parameters = w
        return net.loss(x, t) + pull @ w**2 / 2, net.gradient(x, t) + pull * w

    limits: Any = {"maxiter": int(np.clip(20_000_000 // x.size, 30, 300)), "ftol": 1e-11}
    with np.errstate(all="ignore"):
        best = minimize(loss_and_slope, net.parameters, jac=True, method="L-BFGS-B", options=limits)
    net.parameters = best.x
    return net
