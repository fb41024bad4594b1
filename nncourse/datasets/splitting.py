"""Holding rows out."""

from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from nncourse.guards.inputs import Array, as_array, check_same_rows, whole_number


def split(*arrays: ArrayLike, share: float = 0.25, seed: int = 0) -> list[Array]:
    """Hold out the same random share of every array: x_train, x_test, t_train, t_test."""
    check_same_rows(**{f"arrays[{place}]": array for place, array in enumerate(arrays)})
    tables = [
        array if isinstance(array, np.ma.MaskedArray) else as_array("each array", array)
        for array in arrays  # a masked array stays one, or what its mask hides would come out
    ]
    lengths = [len(table) if table.ndim else 0 for table in tables]
    if len(set(lengths)) != 1:
        raise ValueError(f"The arrays have {lengths} rows. Pass arrays of one length.")
    if not isinstance(share, Real) or not 0 < share < 1:
        raise ValueError(f"share is {share!r}. Give a number between 0 and 1, such as 0.25.")
    held_out = round(share * lengths[0])
    if not 0 < held_out < lengths[0]:
        raise ValueError(f"{share:g} of {lengths[0]} rows leaves one side empty. Use more rows.")
    order = np.random.default_rng(whole_number("seed", seed, least=0)).permutation(lengths[0])
    return [table[rows] for table in tables for rows in (order[held_out:], order[:held_out])]
