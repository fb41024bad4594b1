"""Heads that predict probabilities: of yes or no, or of one class among several."""

import numpy as np

from nncourse.activations import sigmoid
from nncourse.guards.inputs import Array
from nncourse.guards.targets import check_probabilities, check_shares
from nncourse.heads.numbers import IdentitySquaredError


def softmax(z: Array) -> Array:
    """Turn each row of logits into probabilities that sum to 1."""
    z = np.asarray(z, dtype=float)
    powers = np.exp(z - z.max(axis=-1, keepdims=True))  # the shift only prevents overflow
    return powers / powers.sum(axis=-1, keepdims=True)


def log_sum_exp(z: Array) -> Array:
    """The log of softmax's denominator, for each row."""
    top = z.max(axis=-1, keepdims=True)
    return top + np.log(np.exp(z - top).sum(axis=-1, keepdims=True))


class SigmoidCrossEntropy:
    """For yes or no (lesson 03)."""

    check_targets = staticmethod(check_probabilities)

    def output(self, z: Array) -> Array:
        return sigmoid(z)

    def loss(self, z: Array, t: Array) -> Array:
        # log(1 + exp(z)) - t * z, written so that exp cannot overflow and a tiny loss is not lost
        return np.maximum(z, 0.0) - t * z + np.log1p(np.exp(-np.abs(z)))

    def signal(self, z: Array, t: Array) -> Array:
        return sigmoid(z) - t


class SoftmaxCrossEntropy:
    """For one class of several (lesson 04)."""

    check_targets = staticmethod(check_shares)

    def output(self, z: Array) -> Array:
        return softmax(z)

    def loss(self, z: Array, t: Array) -> Array:
        return t * (log_sum_exp(z) - z)

    def signal(self, z: Array, t: Array) -> Array:
        return softmax(z) - t


class SigmoidSquaredError(IdentitySquaredError):
    """A mismatched pair: the factor y(1 - y) stalls it when confidently wrong (lesson 05)."""

    def output(self, z: Array) -> Array:
        return sigmoid(z)

    def signal(self, z: Array, t: Array) -> Array:
        y = sigmoid(z)
        return (y - t) * y * (1.0 - y)


class SoftmaxSquaredError(IdentitySquaredError):
    """A mismatched pair, in which every logit moves every output (lesson 06)."""

    check_targets = staticmethod(check_shares)

    def output(self, z: Array) -> Array:
        return softmax(z)

    def signal(self, z: Array, t: Array) -> Array:
        y = softmax(z)
        return y * ((y - t) - ((y - t) * y).sum(axis=-1, keepdims=True))
