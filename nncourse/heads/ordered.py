"""Heads whose values must stay in order: quantiles, and the cut points between ratings."""

import numpy as np
from numpy.typing import ArrayLike

from nncourse.activations import sigmoid
from nncourse.guards.inputs import Array, whole_number
from nncourse.guards.settings import quantile_levels
from nncourse.guards.targets import check_class_numbers
from nncourse.heads.common import OneTarget, quantiles_of, side_by_side, softplus


def rising(z: Array) -> Array:
    """Values that cannot cross: the first logit, then a step of softplus(z) up for each other."""
    return side_by_side(z[..., :1], softplus(z[..., 1:])).cumsum(axis=-1)


def back_through_rising(z: Array, slopes: Array) -> Array:
    """From the slopes for the values to those for z. A step lifts every value from there on."""
    signal = slopes @ np.tri(z.shape[-1])
    signal[..., 1:] *= sigmoid(z[..., 1:])
    return signal


def logits_for_rising(values: Array) -> Array:
    steps = np.maximum(np.diff(values), 1e-2)  # a far smaller step would be slow to grow
    return np.append(values[0], steps + np.log(-np.expm1(-steps)))


class Quantiles(OneTarget):
    """For a range: the values that the given shares of the targets fall below (lesson 13)."""

    def __init__(self, levels: ArrayLike) -> None:
        self.levels = quantile_levels(levels)

    @property
    def outputs(self) -> int:
        return len(self.levels)

    def output(self, z: Array) -> Array:
        return rising(z)

    def loss(self, z: Array, t: Array) -> Array:
        y = rising(z)
        return (y - t) * ((y > t) - np.array(self.levels))

    def signal(self, z: Array, t: Array) -> Array:
        return back_through_rising(z, (rising(z) > t) - np.array(self.levels))

    def first_biases(self, t: Array, weights: Array) -> Array:
        return logits_for_rising(quantiles_of(t, weights, self.levels))


class Ordered(OneTarget):
    """For a rating from 0 to k - 1: it predicts k probabilities (lesson 15).

    The first logit is the row's score, and the others make k - 1 cut points that all rows share.
    The chance of a rating of j or lower is sigmoid(cut j - score).
    """

    def __init__(self, k: int) -> None:
        self.k = whole_number("k", k, least=2)

    @property
    def outputs(self) -> int:
        return self.k

    @property
    def shared_outputs(self) -> int:
        return self.k - 1

    def check_targets(self, t: Array) -> None:
        check_class_numbers(t, self.k)

    def cuts(self, z: Array) -> Array:
        return rising(z[..., 1:])

    def output(self, z: Array) -> Array:
        at_most = sigmoid(self.cuts(z) - z[..., :1])
        return np.diff(at_most, prepend=0.0, append=1.0)

    def _cuts_around(self, t: Array) -> tuple[Array, Array, Array]:
        """Mark the cut just below each rating, the cut just above it, and the step between."""
        below, above = t == np.arange(1, self.k), t == np.arange(self.k - 1)
        return below, above, above[..., 1:]

    def loss(self, z: Array, t: Array) -> Array:
        # sigmoid(a) - sigmoid(b) = sigmoid(a) * sigmoid(-b) * (1 - exp(b - a)), and the last
        # factor is the sigmoid of the step's logit. So no small difference is ever rounded to 0.
        below, above, between = self._cuts_around(t)
        margins = self.cuts(z) - z[..., :1]
        losses = (below | above) * softplus(margins) - above * margins
        losses[..., 1:] += between * softplus(-z[..., 2:])
        return losses.sum(axis=-1, keepdims=True)

    def signal(self, z: Array, t: Array) -> Array:
        below, above, between = self._cuts_around(t)
        slopes = (below | above) * sigmoid(self.cuts(z) - z[..., :1]) - above
        for_cuts = back_through_rising(z[..., 1:], slopes)
        for_cuts[..., 1:] -= between * sigmoid(-z[..., 2:])
        return side_by_side(-for_cuts[..., :1], for_cuts)  # the score lowers every margin

    def first_biases(self, t: Array, weights: Array) -> Array:
        """Cut points at which a score of 0 predicts each rating's share of the targets."""
        counts = np.bincount(t.ravel().astype(int), weights.ravel(), self.k) + 1e-3 * weights.sum()
        at_most = counts.cumsum()[:-1] / counts.sum()
        return np.append(0.0, logits_for_rising(np.log(at_most / (1 - at_most))))
