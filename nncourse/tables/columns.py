"""Each column's encoding, or the reason to leave it out, decided from the training rows alone."""

from collections import Counter
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from nncourse.encoding import OneHot, Scaler
from nncourse.guards.inputs import Array
from nncourse.guards.wording import counted, quoted
from nncourse.spreadsheets.cells import distinct, gaps_among, is_text, key
from nncourse.spreadsheets.dates import as_dates, is_date
from nncourse.spreadsheets.limits import check_size
from nncourse.spreadsheets.numerals import CURRENCIES, numerals, singular
from nncourse.tables.identities import counts_rows, named_as_code

MOST_CATEGORIES = 100


class Labels:
    """A column's labels, in which those that differ only in how they were typed are one."""

    form: Any = "NFC"
    ending = ""  # a model from 0.1.0 ignores only case and padding

    def __init__(self, training: pd.Series) -> None:
        self.form, self.ending = "NFKC", "."  # full-width letters, and a full stop
        cells, codes = distinct(training)
        self.gaps = {""} if training.dtype == "category" else gaps_among(cells)
        self.counts: Counter[str] = Counter()
        self.spelling: dict[str, Any] = {}  # the commonest way in which each was written
        for code, count in Counter(codes.tolist()).most_common():
            if cells[code] not in self.gaps:
                self.counts[label := self.key(cells[code])] += count
                self.spelling.setdefault(label, cells[code])
        self.rarely_repeat = len(self.counts) > max(10, self.counts.total() / 2)
        self.hold_dates = 2 * sum(map(is_date, cells[:200])) > len(cells[:200])

    def key(self, cell: Any) -> str:
        return normalize(self.form, key(cell)).removesuffix(self.ending) or key(cell)

    def keys(self, column: pd.Series) -> Array:
        """Each row's label in its one spelling, or "" for a gap."""
        cells, codes = distinct(column)
        return np.array(["" if c in self.gaps else self.key(c) for c in cells], object)[codes]


class NumberColumn:
    """Gaps are filled with the median, and the numbers are standardised (lesson 02)."""

    width, unit = 1, ""
    seen: tuple[float, float] | None = None  # the training range; a model from 0.1.0 has none

    def __init__(self, training: pd.Series) -> None:
        self.decimal = training.attrs["decimal"]
        if training.dtype.kind in "iuf":
            self.unit = training.attrs["units"].get(training.name, "")
        else:
            found = numerals(training)
            self.unit = str(Counter(found.units[found.codes]).most_common(1)[0][0])
        self.width = 2  # the second input marks cells that are no plain number, if there are any
        values, other = self.read(training)
        self.width = 1 + int(other.any())
        known = values[~np.isnan(values)]
        self.median, self.seen = float(np.median(known)), (known.min(), known.max())
        self.low, self.high = usual_range(known)
        self.scaler = Scaler(self._tamed(values))

    def read(self, column: pd.Series) -> tuple[Array, Array]:
        """Each row's number or NaN, and whether it holds something else."""
        if column.dtype.kind in "iuf":
            values = column.to_numpy(float, na_value=np.nan)
            return np.where(np.isinf(values), np.nan, values), np.isinf(values)
        found = numerals(column)
        values = found.values(column.attrs.get("decimal") or self.decimal)
        foreign = self._foreign(column.name, set(found.units), refuse=self.width == 1)
        words = pd.Series(found.cells).isin(found.words)
        other = (words.to_numpy() | np.isin(found.units, foreign))[found.codes] | np.isinf(values)
        return np.where(other, np.nan, values), other

    def _foreign(self, name: Any, units: set[str], refuse: bool) -> list[str]:
        """Those of the units that the model did not learn the column in."""
        own = ("", singular(self.unit), *CURRENCIES * (not self.unit))
        if (foreign := [unit for unit in units if singular(unit) not in own]) and refuse:
            raise ValueError(
                f"Column {quoted([name])} is in {quoted(foreign)}, but the model learned it in "
                f"{quoted([self.unit]) if self.unit else 'plain numbers'}. Convert it first."
            )
        return foreign

    def _refuse_shares(self, column: pd.Series, values: Array) -> None:
        """A workbook shows 20% but holds 0.2, which must not be taken for 0.2%."""
        shares = values[values % 1 > 0]
        if shares.size and np.nanmax(abs(values)) <= 1 and "%" not in numerals(column).units:
            raise ValueError(
                f"The model learned column {quoted([column.name])} in '%', so {shares[0]:g} could "
                f"be '{shares[0]:g}%' or '{100 * shares[0]:g}%'. Write it in one of those ways."
            )

    def _tamed(self, values: Array) -> Array:
        """Far out, a number grows as its logarithm, or one 99999 would crush all the rest."""
        near, span = values.clip(self.low, self.high), self.high - self.low
        if self.seen is None:
            values = np.where(abs(values - near) > 5 * span, near, values)
        else:
            values = near + span / 2 * np.arcsinh((values - near) / (span / 2))
        return np.where(np.isnan(values), self.median, values)

    def encode(self, column: pd.Series, notes: list[str]) -> Array:
        taken_off = column.attrs.get("units", {}).get(column.name, "")  # by read_table
        self._foreign(column.name, {taken_off}, refuse=True)
        values, other = self.read(column)
        if self.unit == "%" and not taken_off:
            self._refuse_shares(column, values)
        if other.any() and self.width == 1:
            notes.append(f"In column '{column.name}', took {quoted(column[other])} for a gap.")
        low, high = self.seen or (self.low, self.high)
        if (far := values[abs(values - values.clip(low, high)) > (high - low) / 2]).size:
            notes.append(
                f"Column '{column.name}' has {counted(far.size, 'number')}, such as {far[0]:,g}, "
                f"far outside the training range, {low:,g} to {high:,g}. There the model guesses."
            )
        return np.column_stack([self.scaler.apply(self._tamed(values)), other][: self.width])

    def describe(self, column: pd.Series) -> str:
        gaps = int(np.isnan(self.read(column)[0]).sum())
        filling = f"; {counted(gaps, 'gap')} filled with the training median, {self.median:,g}"
        flag = "; a cell that is no plain number has its own input" * (self.width > 1)
        return "a number, standardised" + filling * bool(gaps) + flag


def usual_range(values: Array) -> tuple[float, float]:
    """Start without the few most extreme values, and take back those within five ranges."""
    few = max(2, len(values) // 200)
    usual = np.sort(values)[few:-few]
    if len(usual) < 10 or usual.min() == usual.max():
        usual = values
    while True:
        low, high = usual.min(), usual.max()
        usual = values[abs(values - values.clip(low, high)) <= 5 * (high - low)]
        if (usual.min(), usual.max()) == (low, high):
            return low, high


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
                f"In column '{column.name}', gave all zeros to {counted(int(unseen.sum()), 'row')} "
                f"with a category that training never saw ({quoted(column[unseen].unique())})."
            )
        return self.one_hot.encode(keys)

    def describe(self, column: pd.Series) -> str:
        text = f"one-hot: {quoted((self.labels.spelling[label] for label in self.common), 4)}"
        if rare := len(self.labels.counts) - len(self.common):
            text += f"; all zeros for the rarest {rare:,}"
        return text + "; a gap has its own input" * (self.width > len(self.common))


class DateColumn:
    """A date as a trend, and as each cycle that the training rows go round."""

    def __init__(self, training: pd.Series, dayfirst: bool | None) -> None:
        self.dayfirst = dayfirst
        days = np.unique(self._days(training.dropna()))
        span, step = np.ptp(days), np.diff(days).min()
        cycles = {"time of day": step < 1 < span, "weekday": step < 7 < span, "season": span > 365}
        self.scaler, self.parts = Scaler(days), ["trend", *filter(cycles.get, cycles)]

    @property
    def width(self) -> int:
        return sum({"trend": 1, "weekday": 7}.get(part, 4) for part in self.parts)

    def _days(self, column: pd.Series) -> Array:
        dates = as_dates(column, self.dayfirst, rough=True)
        if dates is None:
            raise ValueError(f"Column '{column.name}' must hold dates. Write them as 2024-01-31.")
        return ((dates - pd.Timestamp(1970, 1, 1)) / pd.Timedelta(days=1)).to_numpy(float)

    def encode(self, column: pd.Series, notes: list[str]) -> Array:
        days = self._days(column)[:, None]
        turns = 2 * np.pi * days * [1, 2]
        parts = {
            "trend": (days - self.scaler.mean) / self.scaler.spread,
            "time of day": np.hstack([np.sin(turns), np.cos(turns)]),
            "weekday": np.floor(days) % 7 == np.arange(7),
            "season": np.hstack([np.sin(turns / 365.25), np.cos(turns / 365.25)]),
        }
        return np.nan_to_num(np.hstack([parts[part] for part in self.parts]))

    def describe(self, column: pd.Series) -> str:
        return f"a date, which gives its {', '.join(self.parts)}"


Encoder = NumberColumn | CategoryColumn | DateColumn


def choose_encoder(training: pd.Series, keep: bool = False) -> Encoder | str:
    """A column's encoder, or why it has none. With `keep`, it is never an ID or free text."""
    if training.nunique(dropna=False) == 1:
        return f"{'empty' if training.isna().all() else 'constant'} in the training rows"
    if training.dtype.kind == "M" and training.nunique() > 1:
        return DateColumn(training, training.attrs["dayfirst"].get(training.name))
    if not keep and counts_rows(training):
        return "a row number or ID, unless it is named in keep="
    if training.dtype.kind in "iuf" and training[abs(training) < np.inf].nunique() > 1:
        if keep or not named_as_code(training):
            return NumberColumn(training)
    elif is_text(training) and not (found := numerals(training)).has_codes:
        read = (found.comma if training.attrs["decimal"] == "," else found.point)[found.codes]
        numbers = read[np.isfinite(read)]
        least = 1 if len(numbers) == training.count() else 10  # 1, 2, 3, 4 and 5+ are categories
        if len(np.unique(numbers)) > least and 2 * len(numbers) > training.count():
            return NumberColumn(training)

    labels = Labels(training)
    kinds, rows = len(labels.counts), labels.counts.total()
    if labels.hold_dates and training.dtype != "category":
        return "dates that are in doubt or among other text, which dayfirst= or missing= settles"
    covered = sum(count for _, count in labels.counts.most_common(MOST_CATEGORIES))
    if not keep and (labels.rarely_repeat or covered < rows / 4):
        return f"free text, a name or an ID, with {kinds:,} values in {rows:,} rows"
    return CategoryColumn(labels, has_gaps=rows < len(training))


def choose_encoders(training: pd.DataFrame, kept: list[Any], ids: list[Any]) -> dict[Any, Any]:
    # Alone beside the target, 1, 2, 3 is the x of a curve.
    alone = training.shape[1] == 1 and training.dtypes.iloc[0].kind in "iuf"
    choices = {name: choose_encoder(training[name], name in kept or alone) for name in training}
    choices |= {name: "the ID of a group" for name in ids if name not in kept}
    reasons = [f"'{name}' is {why}" for name, why in choices.items() if isinstance(why, str)]
    if len(reasons) == len(choices):
        raise ValueError(
            f"No column is left to predict from: {'; '.join(reasons[:5]) or 'there is no other'}. "
            "Add columns of numbers or categories, or name a column in keep=."
        )
    return choices


def describe(choice: Encoder | str, column: pd.Series) -> str:
    return f"left out: {choice}" if isinstance(choice, str) else choice.describe(column)


def encode(encoders: dict[Any, Encoder], table: pd.DataFrame, notes: list[str]) -> Array:
    """The network's inputs: every column's encoding, side by side."""
    inputs = sum(encoder.width for encoder in encoders.values())
    check_size("The table", inputs, "inputs after encoding")
    check_size("The table", len(table) * inputs, "numbers after encoding")
    return np.hstack([encoder.encode(table[name], notes) for name, encoder in encoders.items()])
