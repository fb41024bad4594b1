"""Heads: an output activation together with the loss that judges it.

Each method takes logits z (and targets t) and returns one value per output. The network adds
the losses across a row and averages over rows.
"""

from typing import Protocol, runtime_checkable

import numpy as np

from nncourse.activations import sigmoid
from nncourse.guards.inputs import Array, choose


@runtime_checkable
class Head(Protocol):
    """Any object with these three methods can be a network's head."""

    def output(self, z: Array) -> Array:
        """The prediction y."""

    def loss(self, z: Array, t: Array) -> Array:
        """Each output's share of the row's loss E."""

    def signal(self, z: Array, t: Array) -> Array:
        """The slope dE/dz."""


def softmax(z: Array) -> Array:
    """Turn each row of logits into probabilities that sum to 1."""
    powers = np.exp(z - z.max(axis=-1, keepdims=True))  # the shift only prevents overflow
    return powers / powers.sum(axis=-1, keepdims=True)


class IdentitySquaredError:
    """For a number (lesson 02)."""

    def output(self, z: Array) -> Array:
        return z

    def loss(self, z: Array, t: Array) -> Array:
        return 0.5 * (self.output(z) - t) ** 2

    def signal(self, z: Array, t: Array) -> Array:
        return z - t


class SigmoidCrossEntropy:
    """For yes or no (lesson 03)."""

    def output(self, z: Array) -> Array:
        return sigmoid(z)

    def loss(self, z: Array, t: Array) -> Array:
        # log(1 + exp(z)) - t * z, written so that exp cannot overflow
        return np.maximum(z, 0.0) - t * z + np.log1p(np.exp(-np.abs(z)))

    def signal(self, z: Array, t: Array) -> Array:
        return sigmoid(z) - t


class SoftmaxCrossEntropy:
    """For one class of several (lesson 04)."""

    def output(self, z: Array) -> Array:
        return softmax(z)

    def loss(self, z: Array, t: Array) -> Array:
        z = z - z.max(axis=-1, keepdims=True)
        return t * (np.log(np.exp(z).sum(axis=-1, keepdims=True)) - z)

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

    def output(self, z: Array) -> Array:
        return softmax(z)

    def signal(self, z: Array, t: Array) -> Array:
        y = softmax(z)
        return y * ((y - t) - ((y - t) * y).sum(axis=-1, keepdims=True))


# The first loss under each output activation is its match.
HEADS: dict[str, dict[str, Head]] = {
    "identity": {"squared_error": IdentitySquaredError()},
    "sigmoid": {"cross_entropy": SigmoidCrossEntropy(), "squared_error": SigmoidSquaredError()},
    "softmax": {"cross_entropy": SoftmaxCrossEntropy(), "squared_error": SoftmaxSquaredError()},
}


def find_head(head: str | Head, loss: str | None, outputs: int) -> tuple[Head, str, str]:
    """Return the head object, with the names of its output activation and its loss."""
    if isinstance(head, type):
        raise ValueError(f"head is the class {head.__name__}. Pass an object: {head.__name__}().")
    if isinstance(head, Head):
        if loss is not None:
            raise ValueError("Your own head brings its own loss. Leave out loss=.")
        return head, "custom", "custom"
    losses = choose("head", head, HEADS, "or an object with methods output, loss and signal")
    if head == "softmax" and outputs == 1:
        raise ValueError(
            "Softmax over one output is always 1, so it cannot learn. "
            'Use head="sigmoid" for yes or no, or give the network one output per class.'
        )
    if head == "identity" and str(loss) == "cross_entropy":
        raise ValueError(
            "Cross-entropy needs probabilities, and the identity head can output any number. "
            'Use head="sigmoid" or "softmax", or loss="squared_error".'
        )
    loss = next(iter(losses)) if loss is None else loss
    return choose("loss", loss, losses), head, loss
