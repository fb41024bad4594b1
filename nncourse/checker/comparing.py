"""Compare a result with the one expected, whatever containers and number types it comes in."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nncourse.checker.exercise import Exercise
from nncourse.guards.inputs import Array

RELATIVE_ERROR = 1e-6


class Misfit(Exception):
    """A result that is not even the right kind of thing. The message says how."""


class Part(NamedTuple):
    """One array of a result, beside the array that it should be."""

    name: str
    got: Array
    expected: Array


def yours(name: str) -> str:
    """The subject of a sentence about a part, whose own name may be a plural or an adjective."""
    return f"Your {name}" if name.startswith("result") else f"Your result for {name}"


def line_up(got: Any, expected: Any, returns: Sequence[str], name: str = "result") -> list[Part]:
    """Pair off the arrays of two results. A tuple is several results, a list several arrays."""
    if got is None:
        raise Misfit(
            f"{yours(name)} is None. A function gives None when it ends without a return "
            "statement, or returns the result of print or of a method that works in place."
        )
    if isinstance(expected, tuple):
        names = list(returns) or [f"{name}[{i}]" for i in range(len(expected))]
        found = len(got) if isinstance(got, tuple | list) or _stacks(got, expected) else 1
        if found != len(expected):
            raise Misfit(
                f"Your function should return {len(expected)} things ({', '.join(names)}), "
                f"but it returns {found}."
            )
    elif isinstance(expected, list) and expected and isinstance(expected[0], np.ndarray):
        wanted = f"{yours(name)} should be a list of length {len(expected)}"
        if not (isinstance(got, tuple | list) or (isinstance(got, np.ndarray) and got.ndim > 1)):
            raise Misfit(f"{wanted}, with an array in each place, but it is {kind_of(got)}.")
        if len(got) != len(expected):
            raise Misfit(f"{wanted} here, but its length is {len(got)}.")
        names = [f"{name}[{i}]" for i in range(len(expected))]
    else:
        return [_part(name, got, np.asarray(expected))]
    items = zip(got, expected, names, strict=False)
    return [part for g, e, n in items for part in line_up(g, e, (), n)]


def as_numbers(value: Any, name: str) -> Array:
    try:
        array = np.asarray(value)
        if array.dtype.kind in "biuf":
            return array.astype(float)
        if array.dtype.kind == "O":
            return np.reshape([float(item) for item in array.flat], array.shape)
    except Exception:  # the value is the learner's, and may refuse in any way
        raise Misfit(
            f"{yours(name)} should be numbers, in rows of equal length, but it is {kind_of(value)} "
            "that NumPy cannot read in that way."
        ) from None
    found = "text" if array.dtype.kind == "U" else f"values of type {array.dtype}"
    raise Misfit(f"{yours(name)} should be ordinary numbers, but it holds {found}.")


def kind_of(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if callable(value):
        return "a function"
    return "None" if value is None else f"a value of type {type(value).__name__}"


def close(got: Array, expected: Array, rounding: float = 1e-12) -> bool:
    """Whether two arrays have the same shape and values. NaN and infinity count as alike."""
    if got.shape != expected.shape or expected.dtype.kind == "U":
        return np.array_equal(got, expected)
    near = np.abs(got - expected) <= rounding + RELATIVE_ERROR * np.abs(expected)
    return bool(np.where(np.isfinite(expected), near, ~np.isfinite(got)).all())


def fits(exercise: Exercise, part: Part, any_shape: bool = False) -> bool:
    """Whether a part is as expected. With `any_shape`, axes of length 1 are ignored."""
    got, expected = part.got, part.expected
    if any_shape:
        got, expected = got.squeeze(), expected.squeeze()
    elif exercise.flat_or_column and got.shape[1:] == (1,) and expected.ndim == 1:
        got = got[:, 0]
    elif exercise.flat_or_row and got.shape == (1, expected.size) and expected.ndim == 1:
        got = got[0]
    return close(got, expected, exercise.rounding)


def parts_of(exercise: Exercise, got: Any, expected: Any) -> list[Part]:
    """The parts of a result, or none if it is not the right kind of thing."""
    try:
        return line_up(got, expected, exercise.returns)
    except Misfit:
        return []


def agree(exercise: Exercise, got: Any, expected: Any, any_shape: bool = False) -> bool:
    parts = parts_of(exercise, got, expected)
    return bool(parts) and all(fits(exercise, part, any_shape) for part in parts)


def _stacks(got: Any, expected: tuple) -> bool:
    """Whether one array holds all the results, and so unpacks just as a tuple of them would."""
    return isinstance(got, np.ndarray) and all(
        isinstance(item, np.ndarray) and got.shape == (len(expected), *item.shape)
        for item in expected
    )


def _part(name: str, got: Any, expected: Array) -> Part:
    if expected.dtype.kind == "U":
        try:
            array = np.asarray(got).astype(str)
        except ValueError:
            raise Misfit(f"{yours(name)} should hold one label for each row.") from None
    else:
        array, expected = as_numbers(got, name), expected.astype(float)
    if expected.ndim == 0 and array.size == 1:  # a number is still a number inside brackets
        array = array.reshape(())
    return Part(name, array, expected)
