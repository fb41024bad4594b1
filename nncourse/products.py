"""Matrix products. Both functions mean a @ b, arranged so that NumPy is quick on small layers."""

from functools import lru_cache

import numpy as np

from nncourse.guards.inputs import Array

# Linux's allocator hands freed arrays back to the system, and each epoch pays to fetch them
# again, until it has once seen a large one freed. This doubles the speed of mid-sized stacks.
np.empty(30_000_000, dtype=np.uint8)


def times(a: Array, b: Array, out: Array | None = None) -> Array:
    """a @ b, by the routine that is quickest for the shapes."""
    if a.ndim == b.ndim == 2:
        return a.dot(b, out)
    if a.shape[-1] == 1:  # a column times a row: there is nothing to add up
        return np.multiply(a, b, out)
    return np.matmul(a, b, out)


def times_by_column(a: Array, b: Array) -> Array:
    """a @ b, stored column by column.

    NumPy is slow over many short runs of memory, such as rows of three logits. Stored this
    way, adding a bias or taking a softmax works through a few long columns instead.
    """
    return times(b.mT, a.mT).mT


@lru_cache(maxsize=4)
def ones(n: int) -> Array:
    """A row of n ones: the input that a bias multiplies."""
    return np.ones((1, n))
