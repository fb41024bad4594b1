"""Heads that predict one number: a mean, a median, or something between."""

import numpy as np

from nncourse.guards.inputs import Array, positive_number
from nncourse.guards.targets import check_positive
from nncourse.heads.common import OneTarget, exp, quantiles_of, side_by_side
from nncourse.speed import distinct_rows


class IdentitySquaredError:
    """For a number: it learns the mean (lesson 02)."""

    def output(self, z: Array) -> Array:
        return z

    def loss(self, z: Array, t: Array) -> Array:
        return 0.5 * (self.output(z) - t) ** 2

    def signal(self, z: Array, t: Array) -> Array:
        return z - t


class AbsoluteError(OneTarget):
    """For a number with outliers: it learns the median (lesson 09)."""

    outputs = 1

    def output(self, z: Array) -> Array:
        return z

    def loss(self, z: Array, t: Array) -> Array:
        return np.abs(z - t)

    def signal(self, z: Array, t: Array) -> Array:
        return np.sign(z - t)

    def first_biases(self, t: Array, weights: Array | None) -> Array:
        return quantiles_of(t, weights, [0.5])


class Huber(AbsoluteError):
    """Squared error for misses up to `delta`, and absolute error beyond."""

    def __init__(self, delta: float = 1.0) -> None:
        self.delta = positive_number("delta", delta)

    def loss(self, z: Array, t: Array) -> Array:
        pull = self.signal(z, t)
        return pull * (z - t - 0.5 * pull)

    def signal(self, z: Array, t: Array) -> Array:
        return (z - t).clip(-self.delta, self.delta)


class Gamma(OneTarget):
    """For a positive number whose errors are in proportion to it (lesson 14).

    It predicts the mean y and a shape k that all rows share. The variance is y² / k.
    """

    outputs, shared_outputs = 2, 1
    check_targets = staticmethod(check_positive)

    def output(self, z: Array) -> Array:
        return exp(z)

    def loss(self, z: Array, t: Array) -> Array:
        from scipy.special import gammaln

        y, k = exp(z[..., :1]), exp(distinct_rows(z[..., 1:]))
        return k * (t / y - np.log(k * t / y)) + gammaln(k) + np.log(t)

    def signal(self, z: Array, t: Array) -> Array:
        from scipy.special import digamma

        ratio, k = t / exp(z[..., :1]), exp(distinct_rows(z[..., 1:]))
        return k * side_by_side(1 - ratio, ratio - 1 - np.log(k * ratio) + digamma(k))

    def first_biases(self, t: Array, weights: Array | None) -> Array:
        return np.log([np.average(t, weights=weights), 1.0])
