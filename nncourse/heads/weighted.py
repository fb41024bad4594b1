"""From each row's loss to the mean loss, with some rows or entries counting more than others."""

from typing import Any

import numpy as np

from nncourse.guards.inputs import Array
from nncourse.heads.common import Head, side_by_side


def mean_loss(head: Head, z: Array, t: Array) -> Any:
    """Add the head's losses across each row, and average over the rows."""
    return _loss_table(head, z, t).sum(axis=(-2, -1)) / z.shape[-2]


def with_weights(head: Head, t: Array, weights: Array | None) -> tuple[Head, Array]:
    """Put the weights beside t, where they follow their rows, and return a head that uses them."""
    if weights is None:
        return head, t
    return Weighted(head, t.shape[1]), np.asfortranarray(side_by_side(t, weights))


class Weighted:
    """Another head's loss and signal, times the weights that follow t's first `columns`."""

    def __init__(self, head: Head, columns: int) -> None:
        self.head, self.columns = head, columns

    def output(self, z: Array) -> Array:
        return self.head.output(z)

    def loss(self, z: Array, t: Array) -> Array:
        return t[..., self.columns :] * _loss_table(self.head, z, t[..., : self.columns])

    def signal(self, z: Array, t: Array) -> Array:
        return t[..., self.columns :] * self.head.signal(z, t[..., : self.columns])


def _loss_table(head: Head, z: Array, t: Array) -> Array:
    losses = head.loss(z, t)
    return losses if losses.ndim == z.ndim else losses[..., None]
