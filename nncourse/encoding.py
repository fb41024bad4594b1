"""From raw columns to the numbers a network takes, by rules learned from the training rows."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nncourse.guards.inputs import Array, check_columns, column_names, numbers, unmasked


class Scaler:
    """Standardises columns by the mean and standard deviation of the rows it was made from."""

    names: list[Any] | None = None  # the columns' names, if it was made from a DataFrame

    def __init__(self, train: ArrayLike) -> None:
        self.names, train = column_names(train), numbers("train", train)
        if train.ndim not in (1, 2) or len(train) == 0:
            raise ValueError(f"train has shape {train.shape}. Pass at least one row of numbers.")
        with np.errstate(all="ignore"):
            self.mean, spread = train.mean(axis=0), train.std(axis=0)
        if not np.isfinite(spread).all():
            raise ValueError("train has values too large to square. Use larger units.")
        self.spread = np.where(is_constant(train), 1.0, spread)

    def apply(self, values: ArrayLike) -> Array:
        """From the original units to standard deviations from the training mean."""
        return (self._checked(values) - self.mean) / self.spread

    def undo(self, scaled: ArrayLike) -> Array:
        """Back to the original units."""
        return self._checked(scaled) * self.spread + self.mean

    def _checked(self, values: Any) -> Array:
        array = numbers("values", values)
        one_row = hasattr(values, "to_frame") and array.shape == self.mean.shape != (1,)
        names = list(values.index) if one_row else column_names(values)
        check_columns("values", names, self.names)
        if self.mean.size > 1 or (self.mean.ndim and array.ndim > 1):
            columns = len(self.mean)
            if array.shape[-1:] != (columns,):
                raise ValueError(
                    f"values has shape {array.shape}. Pass the {columns} column(s) "
                    "that the scaler was made from."
                )
        return array


class OneHot:
    """One column per distinct training label, in sorted order."""

    def __init__(self, labels: ArrayLike) -> None:
        distinct = set(label_list(labels))
        try:
            self.classes = sorted(distinct)
        except TypeError:
            raise ValueError("labels mixes text and numbers. Make them all one kind.") from None
        if not self.classes:
            raise ValueError("labels is empty. Pass the training rows' labels.")

    def encode(self, labels: ArrayLike) -> Array:
        """Shape (n, classes). A label that training never saw gives a row of zeros."""
        column_of = {label: column for column, label in enumerate(self.classes)}
        columns = np.array([column_of.get(label, -1) for label in label_list(labels)])
        return (columns[:, None] == np.arange(len(self.classes))).astype(float)

    def decode(self, scores: ArrayLike) -> Array:
        """The label of each row's largest probability or logit."""
        scores = numbers("scores", scores)
        if scores.shape[-1:] != (len(self.classes),):
            raise ValueError(
                f"scores has shape {scores.shape}. Pass one column for each of the "
                f"{len(self.classes)} classes; compare a single sigmoid column with 0.5 instead."
            )
        return np.array(self.classes)[scores.argmax(axis=-1)]


def is_constant(values: Array) -> Array:
    """Which columns differ by no more than rounding, as 0.1 + 0.2 does from 0.3?"""
    too_small_to_square = 1e-155
    return np.ptp(values, axis=0) <= 1e-14 * np.abs(values).max(axis=0) + too_small_to_square


def label_list(labels: ArrayLike) -> list[Any]:
    """One label per row as plain Python values, none of them missing."""
    array = np.asarray(unmasked(labels), dtype=object)
    if array.ndim == 0 or array.shape[1:] not in ((), (1,)):
        raise ValueError(f"labels has shape {array.shape}. Pass one label per row.")
    listed = array.ravel().tolist()
    try:
        distinct = set(listed)
    except TypeError:
        raise ValueError("labels holds lists or arrays. Pass one label per row.") from None
    for label in distinct:
        # NaN is the one value unequal to itself, and pandas' NA answers with NA.
        if label is None or not isinstance(same := label == label, bool | np.bool_) or not same:
            raise ValueError(f"labels has a missing value, {label!r}. Fill it or drop its row.")
    return listed
