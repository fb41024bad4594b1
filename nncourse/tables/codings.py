"""One class for each head that a target can get: how it is coded, and how likely it is found."""

import re
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import betainc, gammainc, gammaincc, ndtr

from nncourse import heads
from nncourse.encoding import OneHot, Scaler
from nncourse.guards.inputs import Array
from nncourse.metrics import r_squared

LEAST_CHANCE = 1e-12  # so that one impossible row does not make a loss infinite
_DENIAL = re.compile(r"(?i)(n|no[nt]?|false|neg(ative)?)\b|-?\d")  # or the lower of two numbers


class NumberTarget:
    """A number, standardised for training and predicted in its own units."""

    task, metric, outputs, floor = "regression", "R²", 1, -np.inf
    head: Any = heads.IdentitySquaredError()
    name, lesson = "identity head with squared error", "02"

    def __init__(self, training: Array, why: str) -> None:
        self.why, self.scaler, self.trivial = why, Scaler(training), float(training.mean())
        self.step = 0.001 * training.std() if (training % 1).any() else 1.0
        if training.min() >= 0:  # what was never negative is not predicted to be
            self.floor = training.min() / 100

    def takes(self, values: Array) -> Array:
        """Which values lie in the head's range."""
        return np.isfinite(values)

    def encode(self, values: Array) -> Array:
        return self.scaler.apply(values)[:, None]

    def decode(self, y: Array) -> Array:
        return np.maximum(self.scaler.undo(y[:, 0]), self.floor)

    def spread(self, y: Array) -> Array:
        """Each row's standard deviation, up to a factor that all rows share."""
        return np.ones(len(y))

    def at_most(self, y: Array, values: Array, ends: Array) -> Array:
        """The chance of `ends` or less. Squared error implies a Gaussian as wide as the errors."""
        mean, spread = self.decode(y), self.spread(y)
        width = np.sqrt(np.mean(((values - mean) / spread) ** 2)) + 1e-12
        return ndtr((ends - mean) / spread / width)

    def losses(self, y: Array, values: Array) -> Array:
        """From the chance of a step around each value, so that counts and densities compare."""
        below, above = self.at_most(y, values, values + np.array([[-0.5], [0.5]]) * self.step)
        return -np.log(np.maximum(above - below, LEAST_CHANCE) / self.step)

    def misses(self, y: Array, values: Array) -> Array:
        """Each error over its row's spread. Small counts' go both ways, to keep 0 within reach."""
        misses = (values - self.decode(y)) / self.spread(y)
        return np.append(misses, -misses) if self.step == 1 and self.trivial < 5 else misses

    def score(self, predicted: Array, actual: Array) -> float:
        return float(r_squared(predicted, actual))


class GaussianTarget(NumberTarget):
    head, outputs = heads.Gaussian(), 2
    name, lesson = "Gaussian head with a spread for each row", "13"

    def spread(self, y: Array) -> Array:
        return y[:, 1]


class GammaTarget(NumberTarget):
    head: Any = heads.Gamma()
    outputs, name, lesson = 2, "gamma head", "14"

    def takes(self, values: Array) -> Array:
        return values > 0

    def encode(self, values: Array) -> Array:
        return values[:, None]

    def decode(self, y: Array) -> Array:
        return y[:, 0]

    def spread(self, y: Array) -> Array:
        return y[:, 0]

    def at_most(self, y: Array, values: Array, ends: Array) -> Array:
        return gammainc(y[:, 1], y[:, 1] * ends.clip(0) / y[:, 0])


class PoissonTarget(GammaTarget):
    head, outputs, name, lesson = heads.Poisson(), 1, "Poisson head", "09"

    def takes(self, values: Array) -> Array:
        return (values >= 0) & (values % 1 == 0)

    def spread(self, y: Array) -> Array:
        return np.sqrt(y[:, 0])

    def at_most(self, y: Array, values: Array, ends: Array) -> Array:
        return np.where(ends < 0, 0, gammaincc(ends.clip(0) // 1 + 1, y[:, 0]))


class NegativeBinomialTarget(PoissonTarget):
    head, outputs, name, lesson = heads.NegativeBinomial(), 2, "negative binomial head", "14"

    def spread(self, y: Array) -> Array:
        return np.sqrt(y[:, 0] + y[:, 0] ** 2 / y[:, 1])

    def at_most(self, y: Array, values: Array, ends: Array) -> Array:
        return np.where(ends < 0, 0, betainc(y[:, 1], ends.clip(0) // 1 + 1, y[:, 1] / y.sum(1)))


class ClassTarget:
    """Classes: coded 0 and 1 for a sigmoid head, and one-hot for a softmax head."""

    metric, name, lesson = "accuracy", "softmax head with cross-entropy", "04"
    head: Any = heads.SoftmaxCrossEntropy()
    yes = 1  # of two classes, the one that is looked for

    def __init__(self, training: Array, why: str) -> None:
        self.task, self.why, self.one_hot = "multiclass", why, OneHot(training)
        self.classes, self.outputs = self.one_hot.classes, len(self.one_hot.classes)
        self.shares = self.one_hot.encode(training).mean(axis=0)
        self.trivial = self.classes[self.shares.argmax()]

    def takes(self, values: Array) -> Array:
        return pd.Series(values).isin(self.classes).to_numpy()

    def encode(self, values: Array) -> Array:
        return self.one_hot.encode(values)[:, -self.outputs :]

    def probabilities(self, y: Array) -> Array:
        return np.hstack([1 - y, y]) if self.task == "binary" else y

    def decode(self, y: Array) -> Array:
        return self.one_hot.decode(self.probabilities(y))

    def losses(self, y: Array, values: Array) -> Array:
        chances = np.vecdot(self.probabilities(y), self.one_hot.encode(values))
        return -np.log(np.maximum(chances, LEAST_CHANCE))

    def score(self, predicted: Array, actual: Array) -> float:
        return float(np.mean(predicted.astype(object) == actual.astype(object)))


class BinaryTarget(ClassTarget):
    head, name, lesson = heads.SigmoidCrossEntropy(), "sigmoid head with cross-entropy", "03"

    def __init__(self, training: Array, why: str) -> None:
        super().__init__(training, why)
        self.task, self.outputs = "binary", 1
        self.lesson += ", and lesson 12 for rare events" * int(self.shares.min() < 0.2)
        # However they sort, it is fire and not "not fire", and the rare fraud and not "ok".
        first, later = (_DENIAL.match(str(label)) for label in self.classes)
        if not first and (later or self.shares[0] < 0.4):
            self.yes = 0


class OrderedTarget(ClassTarget):
    name, lesson = "head for ordered classes", "15"

    def __init__(self, training: Array, why: str) -> None:
        super().__init__(training, why)
        self.head = heads.Ordered(self.outputs)

    def encode(self, values: Array) -> Array:
        return self.one_hot.encode(values).argmax(axis=1, keepdims=True)


Target = NumberTarget | ClassTarget
