"""From the target's range to the heads that suit it, the simplest first."""

from typing import Any

import numpy as np
import pandas as pd

from nncourse.guards.inputs import Array, choose
from nncourse.guards.wording import quoted
from nncourse.spreadsheets.limits import check_size
from nncourse.spreadsheets.numerals import is_number, numerals
from nncourse.tables import codings
from nncourse.tables.codings import ClassTarget, NumberTarget, Target
from nncourse.tables.columns import Labels, usual_range

MOST_CLASS_CODES = 10


def target_values(column: pd.Series, task: str | None) -> Array:
    """Every row's target: numbers, or else labels in their commonest spelling. NaN is a gap."""
    if task is not None:
        choose("task", task, dict.fromkeys(["regression", "binary", "multiclass"]))
    if column.dtype.kind in "iuf":
        return column.astype(float).replace([np.inf, -np.inf], np.nan).to_numpy()
    labels, name = Labels(column), quoted([column.name])
    words = [label for label in labels.spelling.values() if not is_number(label)]
    if labels.hold_dates and column.dtype != "category":
        raise ValueError(f"The target {name} holds dates. Turn it into a number, such as of days.")
    if task == "regression" and not words:
        return numerals(column).values(".")
    if task == "regression" or words and len(labels.counts) - len(words) > MOST_CLASS_CODES:
        raise ValueError(
            f"Regression needs numbers, but {name} holds {quoted(words)}. Write plain numbers "
            "there, or to drop those rows, pass missing=[...]."
        )
    if labels.rarely_repeat:
        raise ValueError(
            f"The target {name} has too many classes for its rows: {len(labels.counts):,}, such as "
            f"{quoted(labels.spelling.values())}. Merge them, or write them as plain numbers."
        )
    return pd.Series(labels.keys(column)).map(labels.spelling).to_numpy(object)


def candidates(name: Any, training: Array, task: str | None) -> list[Target]:
    """The codings that suit the training rows' targets, and the `task` if one is named."""
    numeric = training.dtype.kind == "f"
    whole = numeric and not (training % 1).any() and bool(abs(training).max() < 2**53)
    labels = training.astype(np.int64) if whole else training
    counts, called = pd.Series(labels).value_counts(), quoted([name])
    kinds, asked = len(counts), task and f'You asked for task="{task}".'
    if kinds == 1:
        raise ValueError(
            f"The target {called} has only one value in the training rows, {quoted(counts.index)}, "
            "so there is nothing to learn. Add rows with other values, or choose another target."
        )
    if task == "binary" and kinds > 2:
        raise ValueError(
            f'task="binary" needs two classes, but {called} has {kinds:,}: {quoted(counts.index)}. '
            'Merge them into two, or pass task="multiclass".'
        )
    if kinds == 2 and task in (None, "binary"):
        why = asked or f"{called} has two values, so the question is yes or no."
        return [codings.BinaryTarget(labels, why)]

    few = whole and kinds <= min(MOST_CLASS_CODES, len(training) / 5)
    found: list[Target] = []
    # Counts start at 0 or run on, and thin out at the top. Ratings and codes need do neither.
    if numeric and task != "multiclass":
        thins_out = counts[labels.max()] < 0.7 * counts.mean() and (labels.min() == 0 or kinds > 7)
        if task or not few or thins_out:
            why = f"{called} is a number with {kinds:,} different values."
            why += ' If they stand for classes, pass task="multiclass".' * (whole and kinds <= 30)
            low, high = usual_range(training)
            if (far := training[(training < low) | (training > high)]).size:
                why += f" Its value {far[0]:,g} lies far from the rest: correct it if it is a slip."
            chosen = _for_numbers(training, whole)[: 2 if few and not task else None]
            found += [coding(training, asked or why) for coding in chosen]
    if not numeric or task == "multiclass" or (few and not task):
        check_size(f"The target {called}", kinds, "classes")
        why = f"{called} has {kinds} labels, and each row has one of them."
        why += ' If they are amounts, pass task="regression".' * numeric
        found += [codings.OrderedTarget(labels, asked or why)] if numeric else []
        found.append(ClassTarget(labels, asked or why))
    return found


def _for_numbers(training: Array, whole: bool) -> list[type[NumberTarget]]:
    anywhere = [NumberTarget, codings.GaussianTarget]
    if whole and training.min() >= 0 and (training.mean() < 1000 or training.min() == 0):
        return [codings.PoissonTarget, codings.NegativeBinomialTarget, *anywhere]
    if training.min() > 0:  # if it is lopsided as well, errors in proportion are the plainer idea
        anywhere.insert(int(training.std() < training.mean() / 2), codings.GammaTarget)
    return anywhere
