"""The training jobs that every library is given."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from nncourse import Network, datasets
from nncourse.encoding import OneHot, Scaler
from nncourse.guards.inputs import Array
from nncourse.heads.common import start_unset_biases


@dataclass(frozen=True)
class Work:
    """One job. With a momentum it is trained by SGD, and without one by Adam."""

    name: str
    x: Array
    t: Array
    hidden: list[int]
    activation: str
    head: Any  # a name, or a head object
    epochs: int
    batch_size: int | None
    rate: float
    momentum: float | None = None

    @property
    def sizes(self) -> list[int]:
        return [self.x.shape[1], *self.hidden, getattr(self.head, "outputs", self.t.shape[1])]

    @property
    def updates(self) -> int:
        return self.epochs * len(range(0, len(self.x), self.batch_size or len(self.x)))

    def network(self, seeds: range | None = None) -> Network:
        return Network(self.sizes, self.activation, self.head, seeds=seeds)

    @cached_property
    def start(self) -> Network:
        """The network as `train` would start it, for the other libraries to copy."""
        net = self.network()
        start_unset_biases(net.head, net.biases[-1], self.t, None)
        return net


def sine(epochs: int = 100) -> Work:
    x, t = datasets.sine()
    return Work(
        "sine, 1-12-1, batches of 1", x, t, [12], "tanh", "identity", epochs, 1, 0.005, 0.001
    )


def digits() -> Work:
    pixels, labels = datasets.digits()
    name = "digits, 64-64-10, batches of 32"
    return Work(name, pixels / 16, _one_hot(labels), [64], "relu", "softmax", 30, 32, 0.001)


def large(rows: int = 100_000, epochs: int = 3) -> Work:
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, 50))
    labels = (x @ rng.normal(size=(50, 10)) + rng.gumbel(size=(rows, 10))).argmax(axis=1)
    name = f"{rows:,} rows, 50-128-10, batches of 256"
    return Work(name, x, _one_hot(labels), [128], "relu", "softmax", epochs, 256, 0.001)


def cars() -> Work:
    x, t = datasets.cars(["weight", "horsepower", "displacement", "year"], "mpg")
    x, t = Scaler(x).apply(x), Scaler(t).apply(t)
    return Work("cars, 4-16-1, full batch", x, t, [16], "tanh", "identity", 1000, None, 0.01)


def penguins() -> Work:
    x, sex = datasets.penguins(["bill_length", "bill_depth", "flipper_length", "body_mass"], "sex")
    x, t = Scaler(x).apply(x), _one_hot(sex)[:, 1:]
    return Work("penguins, 4-8-1, batches of 16", x, t, [8], "tanh", "sigmoid", 100, 16, 0.02, 0.9)


def spirals() -> Work:
    x, arm = datasets.spirals()
    name = "spirals, 2-32-32-3, batches of 50"
    return Work(name, x, _one_hot(arm), [32, 32], "relu", "softmax", 100, 50, 0.001)


def deep_digits() -> Work:
    pixels, labels = datasets.digits()
    name, x = "digits, 64-24-24-24-10, batches of 20", pixels / 16
    return Work(name, x, _one_hot(labels), [24, 24, 24], "tanh", "softmax", 15, 20, 0.01, 0.9)


def incomes() -> Work:
    age, _, education, income = datasets.incomes(2000)
    x, t = np.hstack([Scaler(age).apply(age), _one_hot(education)]), Scaler(income).apply(income)
    return Work("incomes, 5-40-1, batches of 100", x, t, [40], "relu", "identity", 50, 100, 0.01)


ALL = [sine, digits, large, cars, penguins, spirals, deep_digits, incomes]


def _one_hot(labels: Array) -> Array:
    return OneHot(labels).encode(labels)
