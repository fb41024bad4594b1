"""Scores for predictions y against targets t. A stack's predictions get one score per member."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nncourse.encoding import OneHot, label_list
from nncourse.guards.inputs import Array, as_array, numbers


def rmse(y: ArrayLike, t: ArrayLike) -> Any:
    """The root of the mean squared error, in the target's units."""
    y, t = _paired(numbers("y", y), numbers("t", t))
    return np.sqrt(np.mean((y - t) ** 2, axis=(-2, -1)))


def r_squared(y: ArrayLike, t: ArrayLike) -> Any:
    """1 for perfect predictions, 0 for the mean of t, below 0 for worse; averaged over outputs."""
    y, t = _paired(numbers("y", y), numbers("t", t))
    if (t.min(axis=0) == t.max(axis=0)).any():
        raise ValueError("A column of t has a single value, so R² is undefined. Use rmse.")
    return np.mean(1 - np.mean((y - t) ** 2, axis=-2) / t.var(axis=0), axis=-1)


def share_within(y: ArrayLike, t: ArrayLike, tolerance: float) -> Any:
    """The share of predictions that miss by no more than the tolerance."""
    y, t = _paired(numbers("y", y), numbers("t", t))
    limit = numbers("tolerance", tolerance)
    if limit.size != 1 or limit.item() < 0:
        raise ValueError(f"tolerance is {tolerance!r}. It must be one number, 0 or more.")
    return np.mean(np.abs(y - t) <= limit.item(), axis=(-2, -1))


def accuracy(predicted: ArrayLike, actual: ArrayLike) -> Any:
    """The share of rows whose predicted label (not probability) is the actual one."""
    predicted, actual = _paired(as_array("predicted", predicted), as_array("actual", actual))
    said, was = set(label_list(predicted.ravel())), set(label_list(actual.ravel()))
    fractions = {label for label in said if isinstance(label, float) and label % 1}
    if fractions and fractions.isdisjoint(was):
        raise ValueError(
            "predicted looks like probabilities. Turn them into labels first, "
            "with y > 0.5 or OneHot.decode."
        )
    if len({isinstance(label, str) for label in said | was}) > 1:
        raise ValueError("The labels mix text and numbers. Pass labels of one kind.")
    return np.mean((predicted == actual).all(axis=-1), axis=-1)


def confusion_matrix(predicted: ArrayLike, actual: ArrayLike, classes: Sequence[Any]) -> Array:
    """Counts, with a row for each actual class and a column for each predicted one."""
    encoder = OneHot(classes)
    order = [encoder.classes.index(label) for label in label_list(classes)]
    if len(order) > len(encoder.classes):
        raise ValueError(f"classes is {list(classes)}, with repeats. List each class once.")
    said, was = _paired(encoder.encode(predicted), encoder.encode(actual))
    if not (said.any(axis=1).all() and was.any(axis=1).all()):
        raise ValueError(f"Some labels are not among the classes {list(classes)}. List them all.")
    return (was[:, order].T @ said[:, order]).astype(int)


def _paired(y: Array, t: Array) -> tuple[Array, Array]:
    """Line y up with t, reading a 1-D array as a column, so that nothing is broadcast."""
    found = f"The predictions have shape {y.shape} and the targets {t.shape}"
    if t.ndim == 1:
        t = t[:, None]
    if t.ndim == 2 and t.shape[1] == 1 and y.shape[-2:] != t.shape:
        y = y[..., None]
    if t.ndim != 2 or y.shape[-2:] != t.shape or t.size == 0:
        raise ValueError(f"{found}. Pass one prediction for each target, and at least one.")
    return y, t
