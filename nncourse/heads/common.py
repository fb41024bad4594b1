"""What a head is, and the few functions that several heads use."""

from typing import Protocol, runtime_checkable

import numpy as np

from nncourse.guards.inputs import Array


@runtime_checkable
class Head(Protocol):
    """Any object with these three methods can be a network's head. It may also have:

    outputs                    the size of the last layer that it needs
    target_columns             how many columns t has; by default one per output
    shared_outputs             how many of the last logits are a bias alone, the same in every row
    check_targets(t)           raises ValueError for targets outside its range
    first_biases(t, weights)   where `train` starts the last layer's biases
    """

    def output(self, z: Array) -> Array:
        """The prediction y, from the logits z."""

    def loss(self, z: Array, t: Array) -> Array:
        """The loss E of each row, or each output's share of it."""

    def signal(self, z: Array, t: Array) -> Array:
        """The slope dE/dz, for each logit."""


class OneTarget:
    """A head that describes one column of targets, with as many outputs as that takes."""

    target_columns = 1

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, vars(self).values()))})"


def leave_biases_unset(head: Head, b: Array) -> None:
    """Mark the biases that the head will start. -0.0 adds nothing, and differs from a typed 0."""
    if hasattr(head, "first_biases"):
        b[...] = -0.0


def start_unset_biases(head: Head, b: Array, t: Array, weights: Array | None) -> None:
    """Let the head choose, from the targets, the biases that nobody has set or trained."""
    if hasattr(head, "first_biases") and (unset := (b == 0) & np.signbit(b)).any():
        weights = None if weights is None else np.broadcast_to(weights, t.shape)
        np.copyto(b, head.first_biases(t, weights), where=unset)


def exp(z: Array) -> Array:
    """np.exp, held between e^-100 and e^100 so that no loss overflows or divides by 0."""
    return np.exp(np.minimum(np.maximum(z, -100.0), 100.0))


def softplus(z: Array) -> Array:
    """log(1 + exp(z)), written so that exp cannot overflow. Its slope is sigmoid(z)."""
    return np.maximum(z, 0.0) + np.log1p(np.exp(-np.abs(z)))


def side_by_side(*columns: Array) -> Array:
    return np.concatenate(columns, axis=-1)


def quantiles_of(t: Array, weights: Array | None, levels: Array | list[float]) -> Array:
    """Only a start, so a long table is judged by evenly spaced rows."""
    some = np.s_[:: 1 + len(t) // 5000]
    weights = None if weights is None else weights[some]
    return np.quantile(t[some], levels, weights=weights, method="inverted_cdf")
