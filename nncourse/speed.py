"""The tricks that the engine plays for speed. None changes a result by more than rounding.

To follow network.py, read `as_layers` and `Workspace`. In the rest, only the time is at stake.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from nncourse.guards.inputs import Array

LONG = 200  # rows, from which the arithmetic takes longer than calling NumPy does


def as_layers(flat: Array, sizes: Sequence[int]) -> list[tuple[Array, Array]]:
    """One flat vector: view it as a (W, b) per layer. Writing to a view writes to the vector.

    An optimizer then moves every parameter with a few NumPy calls, however many layers there are.
    """
    layers, start = [], 0
    for inputs, units in pairwise(sizes):
        end = start + inputs * units + units
        block = flat[..., start:end].reshape(*flat.shape[:-1], inputs + 1, units)
        layers.append((block[..., :inputs, :], block[..., inputs:, :]))
        start = end
    return layers


class QuickMatrix:
    """Products stored by column: stands in for W in `h @ W` and `signal @ W.mT`.

    NumPy is slow over many short runs of memory, such as rows of three logits. Stored column by
    column, adding a bias or taking a softmax works through a few long runs instead.
    """

    __array_ufunc__ = None  # makes NumPy hand `h @ W` over to __rmatmul__

    def __init__(self, W: Array) -> None:
        self.columns = W.mT

    @cached_property
    def mT(self) -> QuickMatrix:
        return QuickMatrix(self.columns)

    def __rmatmul__(self, h: Array) -> Array:
        plain = self.columns.ndim == h.ndim == 2
        if h.shape[-1] == 1 and not (plain and len(h) < LONG):
            return (self.columns * h.mT).mT  # a column times a row: there is nothing to add up
        if plain:
            return self.columns.dot(h.T).T  # outside a stack, dot is quicker to call than @
        return (self.columns @ h.mT).mT


def take_by_column(t: Array, order: Array) -> Array:
    """Targets stored by column: t[order], laid out like the logits that it will meet."""
    return t.T.take(order, axis=1).transpose(*range(1, order.ndim + 1), 0)


def sum_of_rows(signal: Array) -> Array:
    """A sum as a product: a row of ones times a matrix is several times quicker than np.sum."""
    rows = signal.shape[-2]
    return signal if rows == 1 else _ones(rows) @ signal


@lru_cache(maxsize=4)
def _ones(n: int) -> Array:
    return np.ones((1, n))


@contextmanager
def quick_arithmetic(batch_size: int) -> Iterator[None]:
    """A small buffer, with overflow warnings off. Both settings end with the `with` block.

    To add a bias, NumPy first copies it out into a buffer, unless a column would fill half of
    that. On long columns the copying takes longer than the adding.
    """
    with np.errstate(all="ignore"):
        if batch_size >= LONG:
            np.setbufsize(384)  # just under twice LONG
        yield


def distinct_rows(z: Array) -> Array:
    """Shared logits, once: if all rows of z are equal, the first can stand for them."""
    first = z[..., :1, :] if z.ndim > 1 else z
    return first if (z == first).all() else z


class Workspace:
    """Reused memory: the arrays of one pass, which the next pass replaces one at a time.

    If all were dropped together, their memory would go back to the operating system, and fetching
    it again for every pass would take longer than the arithmetic.
    """

    def __init__(self, flat: Array, sizes: Sequence[int]) -> None:
        self.values: dict[int, Array] = {}  # by layer: the h that entered it
        self.sums: dict[int, Array] = {}  # its weighted sums z
        self.signals: dict[int, Array] = {}  # dE/dz for those sums
        self.gradient = np.empty_like(flat)
        self.gradient_layers = as_layers(self.gradient, sizes)
