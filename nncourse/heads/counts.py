"""Heads for counts. Both losses leave out log(t!), which no weight can change."""

import numpy as np

from nncourse.guards.inputs import Array
from nncourse.guards.targets import check_counts
from nncourse.heads.common import OneTarget, exp, side_by_side
from nncourse.speed import distinct_rows


class Poisson(OneTarget):
    """For a count whose variance equals its mean y (lesson 09)."""

    outputs = 1
    check_targets = staticmethod(check_counts)

    def output(self, z: Array) -> Array:
        return exp(z)

    def loss(self, z: Array, t: Array) -> Array:
        return exp(z) - t * z

    def signal(self, z: Array, t: Array) -> Array:
        return exp(z) - t

    def first_biases(self, t: Array, weights: Array | None) -> Array:
        return np.log([np.average(t, weights=weights) or 1e-6])


class NegativeBinomial(Poisson):
    """For a count that scatters more than Poisson allows (lesson 14).

    It predicts the mean y and a shape k that all rows share. The variance is y + y² / k.
    """

    outputs, shared_outputs = 2, 1

    def loss(self, z: Array, t: Array) -> Array:
        from scipy.special import gammaln

        y, k = exp(z[..., :1]), exp(distinct_rows(z[..., 1:]))
        return k * np.log1p(y / k) + t * np.log1p(k / y) + gammaln(k) - gammaln(k + t)

    def signal(self, z: Array, t: Array) -> Array:
        from scipy.special import digamma

        y, k = exp(z[..., :1]), exp(distinct_rows(z[..., 1:]))
        for_mean = (y - t) * k / (k + y)
        for_shape = k * (np.log1p(y / k) + digamma(k) - digamma(k + t)) - for_mean
        return side_by_side(for_mean, for_shape)

    def first_biases(self, t: Array, weights: Array | None) -> Array:
        return np.append(super().first_biases(t, weights), 0.0)
