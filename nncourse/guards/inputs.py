"""Checks on numbers and arrays. Each error says what was found and what to do."""

from collections.abc import Mapping
from itertools import pairwise
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Array = np.ndarray


def choose[T](what: str, name: Any, choices: Mapping[str, T], otherwise: str = "") -> T:
    if isinstance(name, str) and name in choices:
        return choices[name]
    listed = ", ".join([*map(repr, choices), *filter(None, [otherwise])])
    raise ValueError(f"Unknown {what} {name!r}. Choose from {listed}.")


def whole_number(name: str, value: Any, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} is {value!r}. It must be a whole number, {least} or more.")
    return int(value)


def positive_number(name: str, value: Any) -> float:
    if not (isinstance(value, Real) and 0 < float(value) < np.inf):
        raise ValueError(f"{name} is {value!r}. It must be a number above 0.")
    return float(value)


def unmasked(values: Any) -> Any:
    """Put NaN where a masked array hides a value, which np.asarray would expose."""
    return values.astype(object).filled(np.nan) if hasattr(type(values), "filled") else values


def as_array(name: str, values: Any) -> Array:
    try:
        return np.asarray(unmasked(values))
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Make them equal.") from None


def floats(name: str, values: Any) -> Array:
    """Return floats, with NaN for a gap, or name the first entry that is not a number."""
    array = as_array(name, values)
    if array.dtype.kind not in "biuf":
        for place, value in np.ndenumerate(np.asarray(unmasked(values), dtype=object)):
            if not isinstance(value, Real | np.bool_) or array.dtype.kind in "Mm":
                raise ValueError(
                    f"{name} has {value!r}{_at(place)}, which is not a real number. "
                    "Encode text as numbers (lesson 08), and fill or drop missing values."
                )
    try:
        return array.real.astype(float, copy=False)
    except OverflowError:
        raise ValueError(f"{name} has a number beyond 1e308. Use larger units.") from None


def numbers(name: str, values: Any) -> Array:
    """Return finite floats, or name the first entry that is not one."""
    array = floats(name, values)
    if not np.isfinite(array).all():
        place = tuple(np.argwhere(~np.isfinite(array))[0].tolist())
        raise ValueError(
            f"{name} has {array[place]}{_at(place)}. Fill or drop missing and infinite values."
        )
    return array


def _at(place: tuple[int, ...]) -> str:
    if not place:
        return ""
    if len(place) == 1:
        return f" in row {place[0]}, column 0 (counting from 0)"
    return f" in row {place[-2]}, column {place[-1]} (counting from 0)"


def rows(name: str, values: ArrayLike, columns: int, role: str) -> Array:
    """Return a table with one row per example and the expected number of columns."""
    array = numbers(name, values)
    if array.ndim and len(array) == 0:
        raise ValueError(f"{name} has no rows. Pass at least one example.")
    if array.ndim == 1 and columns == 1:
        array = array[:, None]
    if array.ndim != 2 or array.shape[1] != columns:
        raise ValueError(
            f"{name} has shape {array.shape}, but the network has {columns} {role}(s). Pass one "
            f"row per example and one column per {role}, shape (n, {columns}); write a single "
            "example as [[...]]."
        )
    return np.ascontiguousarray(array)


def column_names(values: Any) -> list[Any] | None:
    return list(values.columns) if hasattr(values, "columns") else None


def check_columns(name: str, found: list[Any] | None, learned: list[Any] | None) -> None:
    """Columns are read by position, so names that say otherwise are refused."""
    if found and learned and found != learned:
        raise ValueError(
            f"{name} has the columns {found}, but the training rows had {learned}. Select those, "
            f"in that order, or pass {name}.to_numpy() to go by position."
        )


def check_same_rows(**tables: Any) -> None:
    """Rows are paired by position, so pandas indexes that say otherwise are refused."""
    indexes = [(name, table.index) for name, table in tables.items() if hasattr(table, "iloc")]
    for (first, ours), (second, theirs) in pairwise(indexes):
        if len(ours) == len(theirs) and not ours.equals(theirs):
            raise ValueError(
                f"{first} and {second} have different indexes, so their rows may not belong "
                f"together. Line them up with {second}.loc[{first}.index], or pass "
                f"{second}.to_numpy() to pair them by position."
            )
