"""Heads whose values must stay in order: quantiles, and the cut points between ratings."""

import numpy as np
from numpy.typing import ArrayLike

from nncourse.activations import sigmoid
from nncourse.guards.inputs import Array, whole_number
from nncourse.guards.settings import quantile_levels
from nncourse.guards.targets import check_class_numbers
from nncourse.heads.common import OneTarget, quantiles_of, side_by_side, softplus
from nncourse.speed import QuickMatrix, distinct_rows


def rising(z: Array) -> Array:
    """Values that cannot cross: the first logit, then a step of softplus(z) up for each other."""
    values = side_by_side(z[..., :1], softplus(z[..., 1:]))
    for j in range(1, z.shape[-1]):
        values[..., j] += values[..., j - 1]
    return values


def back_through_rising(z: Array, slopes: Array) -> Array:
    """From the slopes for the values to those for z. A step lifts every value from there on."""
    signal = slopes @ QuickMatrix(np.tri(z.shape[-1]))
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

    def first_biases(self, t: Array, weights: Array | None) -> Array:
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

    def _parts(self, z: Array, t: Array) -> tuple[Array, Array, Array, Array]:
        """The cuts' logits, each cut less the score, and which cut is just below and above t."""
        shared = distinct_rows(z[..., 1:])
        # Both are made turned round, so that they are stored by column, as z is.
        margins = (rising(shared).mT - z[..., :1].mT).mT
        one_hot = 1.0 * (np.arange(self.k)[:, None] == t.mT).mT
        return shared, margins, one_hot[..., 1:], one_hot[..., :-1]

    def loss(self, z: Array, t: Array) -> Array:
        # The chance is sigmoid(above) - sigmoid(below), which can round to 0. As a product, it is
        # sigmoid(above) * sigmoid(-below) * sigmoid(the logit of the step between the two).
        shared, margins, below, above = self._parts(z, t)
        losses = (below + above) * softplus(margins) - above * margins
        losses[..., 1:] += above[..., 1:] * softplus(-shared[..., 1:])
        return losses.sum(axis=-1, keepdims=True)

    def signal(self, z: Array, t: Array) -> Array:
        shared, margins, below, above = self._parts(z, t)
        for_cuts = back_through_rising(shared, (below + above) * sigmoid(margins) - above)
        for_cuts[..., 1:] -= above[..., 1:] * sigmoid(-shared[..., 1:])
        # Raising the score is the same as lowering the first cut, and with it all the others.
        return side_by_side(-for_cuts[..., :1], for_cuts)

    def first_biases(self, t: Array, weights: Array | None) -> Array:
        """Cut points at which a score of 0 predicts each rating's share of the targets."""
        shares = [np.average(t == rating, weights=weights) + 1e-3 for rating in range(self.k)]
        at_most = np.cumsum(shares[:-1]) / sum(shares)
        return np.append(0.0, logits_for_rising(np.log(at_most / (1 - at_most))))
