"""Each column's encoding, or the reason to leave it out, decided from the training rows alone."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from nncourse.encoding import OneHot, Scaler
from nncourse.guards.inputs import Array
from nncourse.tables.cells import distinct, gaps_among, key
from nncourse.tables.dates import is_date
from nncourse.tables.numerals import as_numbers, decimal_mark
from nncourse.tables.wording import counted, quoted

MOST_CATEGORIES = 100
FAR = 5  # a number is far out if it lies so many times the others' range beyond them
ROW_NUMBER = "a row number or ID"
DATE = "a date; to use it, make a column such as the month or the weekday"

_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|zip|plz)|(zip|post|postal)[\W_]?code)$|[a-z]I[Dd]$")
_COUNTER_NAME = re.compile(r"(?i)(^|[\W_])(no|nr|number|index|key|code)\.?$|^(#|unnamed|id[\W_])")


class Labels:
    """A column's labels, in which those that differ only in case or padding are one."""

    def __init__(self, training: pd.Series) -> None:
        found, marked = distinct(training), isinstance(training.dtype, pd.CategoricalDtype)
        self.gaps = {""} if marked else gaps_among(found.cells)
        self.counts: Counter[str] = Counter()
        self.spelling: dict[str, Any] = {}  # the commonest way in which each was written
        counts = found.counts
        for i in np.argsort(-counts, kind="stable"):
            if (cell := found.cells[i]) not in self.gaps:
                self.counts[label := key(cell)] += int(counts[i])
                self.spelling.setdefault(label, cell)

    def keys(self, column: pd.Series) -> Array:
        """Each row's label in its one spelling, or "" for a gap."""
        cells, codes = distinct(column)
        return np.array(["" if c in self.gaps else key(c) for c in cells], dtype=object)[codes]


class NumberColumn:
    """Gaps are filled with the median, and the numbers are standardised (lesson 02)."""

    width = 1

    def __init__(self, training: Array, decimal: str, unit: str) -> None:
        self.decimal, self.unit = decimal, unit
        self.median = float(np.nanmedian(training))
        self.low, self.high = usual_range(training[~np.isnan(training)])
        self.scaler = Scaler(self._cleaned(training))

    def _cleaned(self, values: Array) -> Array:
        # One 99999 would otherwise squeeze all the other values into a point.
        far = is_far(values, self.low, self.high)
        values = np.where(far, values.clip(self.low, self.high), values)
        return np.where(np.isnan(values), self.median, values)

    def encode(self, column: pd.Series, notes: list[str]) -> Array:
        numbers = as_numbers(column, column.attrs.get("decimal") or self.decimal, self.unit)
        notes += numbers.notes(column.name)
        if (far := numbers.values[is_far(numbers.values, self.low, self.high)]).size:
            notes.append(
                f"In column {quoted([column.name])}, moved {counted(far.size, 'far-out number')}, "
                f"such as {far[0]:,g}, to the edge of the usual range in the training rows, "
                f"{self.low:,g} to {self.high:,g}."
            )
        return self.scaler.apply(self._cleaned(numbers.values))[:, None]

    def describe(self, column: pd.Series) -> str:
        gaps = int(np.isnan(as_numbers(column, self.decimal, self.unit).values).sum())
        filling = f"; {counted(gaps, 'gap')} filled with the training median, {self.median:,g}"
        return "a number, standardised" + filling * bool(gaps)


def is_far(values: Array, low: float, high: float) -> Array:
    return abs(values - values.clip(low, high)) > FAR * (high - low)


def usual_range(values: Array) -> tuple[float, float]:
    """Start without the few most extreme values, and take back those that are not far out."""
    few = max(2, len(values) // 200)
    usual = np.sort(values)[few:-few]
    if len(usual) < 10 or usual.min() == usual.max():
        usual = values
    while len(near := values[~is_far(values, usual.min(), usual.max())]) > len(usual):
        usual = near
    return usual.min(), usual.max()


class CategoryColumn:
    """One input per category (lesson 08), and one for a gap if the training rows had any."""

    def __init__(self, labels: Labels, has_gaps: bool) -> None:
        self.labels = labels
        self.common = [label for label, _ in labels.counts.most_common(MOST_CATEGORIES)]
        self.one_hot = OneHot(self.common + [""] * has_gaps)
        self.width = len(self.one_hot.classes)

    def encode(self, column: pd.Series, notes: list[str]) -> Array:
        keys = self.labels.keys(column)
        unseen = ~pd.Series(keys, dtype=object).isin(["", *self.labels.counts]).to_numpy()
        if unseen.any():
            notes.append(
                f"In column {quoted([column.name])}, gave all zeros to "
                f"{counted(int(unseen.sum()), 'row')} with a category that training never saw "
                f"({quoted(column[unseen].unique())})."
            )
        return self.one_hot.encode(keys)

    def describe(self, column: pd.Series) -> str:
        text = f"one-hot: {quoted((self.labels.spelling[label] for label in self.common), 4)}"
        if rare := len(self.labels.counts) - len(self.common):
            text += f"; all zeros for the rarest {rare:,}"
        return text + "; a gap has its own input" * (self.width > len(self.common))


@dataclass
class LeftOut:
    reason: str

    def describe(self, column: pd.Series) -> str:
        return f"left out: {self.reason}"


Encoder = NumberColumn | CategoryColumn


def choose_encoder(training: pd.Series, keep: bool = False) -> Encoder | LeftOut:
    """Decide what a column is. With `keep`, it is never taken for an ID or for free text."""
    name, marked = str(training.name), isinstance(training.dtype, pd.CategoricalDtype)
    if training.dtype.kind == "M":
        return LeftOut(DATE)
    decimal = decimal_mark(training.head(200)) or training.attrs.get("decimal") or "."
    numbers = as_numbers(training, decimal)
    if numbers.is_number_column and not marked:
        known = numbers.values[~np.isnan(numbers.values)]
        if not keep and _counts_rows(name, known):
            return LeftOut(ROW_NUMBER)
        names_things = not keep and _ID_NAME.search(name) and (known % 1 == 0).all()
        if known.min() < known.max() and not names_things:
            unit = numbers.unit or training.attrs.get("units", {}).get(name, "")
            return NumberColumn(numbers.values, decimal, unit)

    labels = Labels(training)
    kinds, rows = len(labels.counts), labels.counts.total()
    if kinds == 0:
        return LeftOut("empty in the training rows")
    if kinds == 1 and rows == len(training):
        return LeftOut("constant in the training rows")
    if holds_dates(labels) and not marked:
        return LeftOut(DATE)
    covered = sum(count for _, count in labels.counts.most_common(MOST_CATEGORIES))
    if not keep and (rarely_repeats(labels) or covered < rows / 4):
        wordy = sum(" " in label for label in labels.counts) > kinds / 2
        what = "free text or a name" if wordy else "an ID or a name"
        return LeftOut(f"{what}, with {kinds:,} different values in {rows:,} training rows")
    return CategoryColumn(labels, has_gaps=rows < len(training))


def holds_dates(labels: Labels) -> bool:
    first = list(labels.spelling.values())[:200]
    return sum(map(is_date, first)) > len(first) / 2


def rarely_repeats(labels: Labels) -> bool:
    return len(labels.counts) > max(10, labels.counts.total() / 2)


def _counts_rows(name: str, values: Array) -> bool:
    """Whole numbers that do not repeat, and are named like an ID or lie as close as 1, 2, 3."""
    if (values % 1).any() or len(np.unique(values)) < 0.95 * len(values) or "year" in key(name):
        return False
    if _ID_NAME.search(name) or _COUNTER_NAME.search(name):
        return True
    by_chance = len(values) < 30 and (np.diff(values) < 0).any()
    starts_like_a_count = 0 <= values.min() < 10 or values.min() >= 100  # ages 20 to 60 do not
    return bool(np.ptp(values) < 2 * len(values) and starts_like_a_count) and not by_chance


def encode(encoders: dict[Any, Encoder], table: pd.DataFrame, notes: list[str]) -> Array:
    """The network's inputs: every column's encoding, side by side."""
    return np.hstack([encoder.encode(table[name], notes) for name, encoder in encoders.items()])
