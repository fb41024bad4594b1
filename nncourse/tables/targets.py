"""From the kind of target to the task, the head and the coding of t."""

from typing import Any

import numpy as np
import pandas as pd

from nncourse.encoding import OneHot, Scaler
from nncourse.guards.inputs import Array, choose
from nncourse.metrics import accuracy, r_squared
from nncourse.tables.cells import distinct
from nncourse.tables.columns import Labels, holds_dates, is_far, rarely_repeats, usual_range
from nncourse.tables.limits import check_size
from nncourse.tables.numerals import as_numbers
from nncourse.tables.wording import quoted

HEADS = {"regression": "identity", "binary": "sigmoid", "multiclass": "softmax"}
MOST_CLASS_CODES = 10


class NumberTarget:
    """A quantity: standardised for training, and predicted in its own units."""

    task, metric, outputs = "regression", "R²", 1

    def __init__(self, training: Array, why: str) -> None:
        self.why = why
        self.scaler = Scaler(training)
        self.trivial = float(training.mean())

    def encode(self, values: Array) -> Array:
        return self.scaler.apply(values)[:, None]

    def decode(self, y: Array) -> Array:
        return self.scaler.undo(y[:, 0])

    def score(self, predicted: Array, actual: Array) -> float:
        return float(r_squared(predicted, actual))


class ClassTarget:
    """Classes: coded 0 and 1 for a sigmoid head, and one-hot for a softmax head."""

    metric = "accuracy"

    def __init__(self, training: Array, task: str, why: str) -> None:
        self.task, self.why = task, why
        self.one_hot = OneHot(training)
        self.classes = self.one_hot.classes
        self.outputs = 1 if task == "binary" else len(self.classes)
        self.trivial = self.classes[self.one_hot.encode(training).sum(axis=0).argmax()]

    def encode(self, values: Array) -> Array:
        return self.one_hot.encode(values)[:, -self.outputs :]

    def probabilities(self, y: Array) -> Array:
        return np.hstack([1 - y, y]) if self.task == "binary" else y

    def decode(self, y: Array) -> Array:
        return self.one_hot.decode(self.probabilities(y))

    def score(self, predicted: Array, actual: Array) -> float:
        return float(accuracy(predicted.astype(object), actual.astype(object)))


Target = NumberTarget | ClassTarget


def target_values(column: pd.Series, training: Array, task: str | None, notes: list[str]) -> Array:
    """Every row's target: numbers, or else labels in their commonest spelling. NaN is a gap."""
    name, seen = quoted([column.name]), column.iloc[training]
    decimal = column.attrs.get("decimal", ".")
    as_seen = as_numbers(seen, decimal)
    marked = isinstance(column.dtype, pd.CategoricalDtype) and task != "regression"
    words_are_classes = as_seen.words and task in ("binary", "multiclass")
    if as_seen.is_number_column and not marked and not words_are_classes:
        numbers = as_numbers(column, decimal)
        notes += numbers.notes(column.name)
        return numbers.values

    labels = Labels(seen)
    if holds_dates(labels) and not marked:
        raise ValueError(f"The target {name} holds dates. Turn it into a number, such as of days.")
    if task == "regression" and labels.counts:
        raise ValueError(
            f"Regression needs numbers, but {name} holds {quoted(labels.spelling.values())}. "
            "Leave out task=, or turn the target into numbers."
        )
    if rarely_repeats(labels):
        raise ValueError(
            f"The target {name} has too many classes for its rows: {len(labels.counts):,} in "
            f"{labels.counts.total():,} training rows, such as {quoted(labels.spelling.values())}. "
            "Merge them into a few, or if they are numbers, write them as plain numbers."
        )
    spelling: dict[str, Any] = Labels(column).spelling | labels.spelling
    if any(isinstance(label, str) for label in labels.spelling.values()):
        spelling = {k: str(label) for k, label in spelling.items()}
    cells, codes = distinct(pd.Series(labels.keys(column)))
    return np.array([spelling.get(cell, np.nan) for cell in cells], dtype=object)[codes]


def choose_target(name: Any, training: Array, task: str | None) -> Target:
    """Pick the task from the training rows' targets, unless `task` names it."""
    numeric = training.dtype.kind == "f"
    whole = numeric and not (training % 1).any() and abs(training).max() < 2**53
    labels = training.astype(np.int64) if whole else training
    kinds, called = pd.unique(labels), quoted([name])
    if len(kinds) == 1:
        raise ValueError(
            f"The target {called} has only one value in the training rows, {quoted(kinds)}, so "
            "there is nothing to learn. Add rows with other values, or choose another target."
        )
    if task is not None:
        choose("task", task, HEADS)
        why = f'You asked for task="{task}".'
    elif len(kinds) == 2:
        task, why = "binary", f"{called} has two values, so the question is yes or no."
    elif not numeric:
        task, why = "multiclass", f"{called} has {len(kinds)} labels, and each row has one of them."
    elif whole and len(kinds) <= min(MOST_CLASS_CODES, len(training) / 5):
        task = "multiclass"
        why = (
            f"{called} has only {len(kinds)} different whole numbers, so they are taken as "
            'classes. If they are amounts, pass task="regression".'
        )
    else:
        task, why = "regression", f"{called} is a number with {len(kinds):,} different values."
        if whole and len(kinds) <= 3 * MOST_CLASS_CODES:
            why += ' If they stand for classes, pass task="multiclass".'

    if task == "regression":
        if (far := training[is_far(training, *usual_range(training))]).size:
            why += (
                f" Its value {far[0]:,g} lies far from the rest and will dominate the loss: "
                "correct it if it is a slip, or predict the target's logarithm."
            )
        return NumberTarget(training, why)
    if task == "binary" and len(kinds) > 2:
        raise ValueError(
            f'task="binary" needs two classes, but {called} has {len(kinds):,}: {quoted(kinds)}. '
            'Merge them into two, or pass task="multiclass".'
        )
    check_size(f"The target {called}", len(kinds), "classes")
    return ClassTarget(labels, task, why)
