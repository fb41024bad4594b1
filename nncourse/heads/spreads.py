"""Heads that predict a spread as well as a mean. Both losses leave out the constant ½ log 2π."""

import numpy as np

from nncourse.guards.inputs import Array, whole_number
from nncourse.heads.classes import log_sum_exp, softmax
from nncourse.heads.common import OneTarget, exp, quantiles_of, side_by_side


class Gaussian(OneTarget):
    """For a number and how sure it is: each row's mean and standard deviation (lesson 13)."""

    outputs = 2

    def output(self, z: Array) -> Array:
        return side_by_side(z[..., :1], exp(z[..., 1:]))

    def loss(self, z: Array, t: Array) -> Array:
        mean, spread = z[..., :1], exp(z[..., 1:])
        return 0.5 * ((mean - t) / spread) ** 2 + np.log(spread)

    def signal(self, z: Array, t: Array) -> Array:
        mean, spread = z[..., :1], exp(z[..., 1:])
        miss = (mean - t) / spread
        return side_by_side(miss / spread, 1 - miss**2)

    def first_biases(self, t: Array, weights: Array | None) -> Array:
        mean = np.average(t, weights=weights)
        variance = np.average((t - mean) ** 2, weights=weights) or 1.0
        return np.array([mean, 0.5 * np.log(variance)])


class Mixture(OneTarget):
    """For a number with several right answers: a softmax over k Gaussians (lesson 16).

    It predicts k shares, then k means, then k standard deviations.
    """

    def __init__(self, k: int) -> None:
        self.k = whole_number("k", k)

    @property
    def outputs(self) -> int:
        return 3 * self.k

    def _parts(self, z: Array) -> tuple[Array, Array, Array]:
        """The shares' logits, the means and the standard deviations."""
        return z[..., : self.k], z[..., self.k : -self.k], exp(z[..., -self.k :])

    def output(self, z: Array) -> Array:
        logits, means, spreads = self._parts(z)
        return side_by_side(softmax(logits), means, spreads)

    def loss(self, z: Array, t: Array) -> Array:
        logits, means, spreads = self._parts(z)
        losses = 0.5 * ((means - t) / spreads) ** 2 + np.log(spreads)  # each Gaussian's own
        return log_sum_exp(logits) - log_sum_exp(logits - losses)

    def signal(self, z: Array, t: Array) -> Array:
        logits, means, spreads = self._parts(z)
        misses = (means - t) / spreads
        # How likely it is that each Gaussian made t: a soft target for the shares.
        blame = softmax(logits - 0.5 * misses**2 - np.log(spreads))
        for_shares = softmax(logits) - blame
        return side_by_side(for_shares, blame * misses / spreads, blame * (1 - misses**2))

    def first_biases(self, t: Array, weights: Array | None) -> Array:
        """Equal shares, and means that start apart: Gaussians that start alike stay alike."""
        means = quantiles_of(t, weights, (np.arange(self.k) + 0.5) / self.k)
        _, log_spread = Gaussian().first_biases(t, weights)
        return side_by_side(np.zeros(self.k), means, np.full(self.k, log_spread - np.log(self.k)))
