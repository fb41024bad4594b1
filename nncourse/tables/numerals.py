"""Numbers as people write them: 1,234.5 and 1.234,5, $12 and 12 kg, −3 and (3)."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nncourse.guards.inputs import Array
from nncourse.tables.cells import GAPS, distinct, tidy
from nncourse.tables.wording import counted, quoted

STRAY_SHARE = 0.1
DASHES = {"-", "--", "–", "—", ".", ".."}  # among numbers these are gaps, however many

_SIGNS = str.maketrans("−–－．，\u202f\u2009’", "---.,  '")
_PLAIN = re.compile(r"[-+]?\d+(\.\d+)?")
_CODE = re.compile(r"0\d{2,}|\d{16,}")  # as a number it would lose its zeros or its last digits
_CODE_IN_TEXT = re.compile(rf" (?:{_CODE.pattern}) ")
_NOT_PLAIN = re.compile(r"[^-+0-9.eE ]")
_DRESSED = re.compile(
    r"(?P<sign>[-+]?)(?P<currency>[$€£¥₹]?) ?(?P<inner_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?(?:[eE][-+]?\d+)?)(?P<last_sign>-?)"
    r"(?P<unit> ?[%$€£¥₹]| ?°[CF]?|[kcm]?[gm]|lbs?|m?s|h| [^\W\d][\w/]{0,7})?"
)
_WRITTEN_WITH = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{other}' ]\d{{3}})+|[1-9]\d?({other}\d\d)+{other}\d{{3}})"
        rf"({mark_pattern}\d*)?([eE][-+]?\d+)?"
    )
    for mark, mark_pattern, other in ((".", r"\.", ","), (",", ",", r"\."))
}


class Numbers(NamedTuple):
    """A column read as numbers, with what that reading passed over."""

    values: Array  # NaN for a gap or a word
    words: Counter[str]
    unit: str
    has_codes: bool
    assumption: str  # how a cell such as 1,234 was read, if its column did not settle that

    @property
    def is_number_column(self) -> bool:
        """True unless there are more than a few stray words."""
        known = self.values[~np.isnan(self.values)]
        strays = sum(n for word, n in self.words.items() if word not in DASHES)
        if self.has_codes or strays >= len(known):
            return False
        few = strays <= max(1, STRAY_SHARE * (len(known) + strays))
        return few or (len(self.words) <= 3 and len(np.unique(known)) > 10)

    def notes(self, name: Any) -> list[str]:
        found = []
        if self.unit:
            found.append(f"took the unit {quoted([self.unit])} off the numbers")
        if self.words:
            strays = counted(self.words.total(), "stray word")
            found.append(f"read {strays} ({quoted(self.words)}) as missing")
        return [f"In column {quoted([name])}, {' and '.join(found)}."] if found else []


def readings(cell: Any) -> tuple[float, float, str]:
    """A cell's value if the decimal mark is a point, its value if a comma, and its unit."""
    if not isinstance(cell, str):
        is_number = isinstance(cell, Real | Decimal) and not isinstance(cell, bool)
        value = float(cell) if is_number else math.nan
        return value, value, ""
    if _PLAIN.fullmatch(cell) and cell[-4:-3] != ".":  # the usual case, and much the quickest
        value = float(cell)
        return value, math.nan if "." in cell else value, ""
    text = cell.translate(_SIGNS)
    if text[:1] + text[-1:] == "()":
        text = "-" + text[1:-1]
    parts = _DRESSED.fullmatch(text)
    if not parts:
        return math.nan, math.nan, ""
    sign = -1 if "-" in parts["sign"] + parts["inner_sign"] + parts["last_sign"] else 1
    digits = parts["digits"]
    bare = digits.replace(" ", "").replace("'", "")
    point = comma = math.nan
    if _WRITTEN_WITH["."].fullmatch(digits):
        point = sign * float(bare.replace(",", ""))
    if _WRITTEN_WITH[","].fullmatch(digits):
        comma = sign * float(bare.replace(".", "").replace(",", "."))
    return point, comma, parts["currency"] + (parts["unit"] or "").strip()


def is_number(cell: Any) -> bool:
    return not all(map(math.isnan, readings(cell)[:2]))


def plain_numbers(column: pd.Series) -> Numbers | None:
    """A shortcut for a whole column written as a program would, such as -12.5 or 1e-05."""
    cells = column.to_numpy()
    try:
        text = " ".join(cells)
        if _NOT_PLAIN.search(text) or _CODE_IN_TEXT.search(f" {text} "):
            return None
        values = np.where(cells == "", "nan", cells).astype(float)
    except (TypeError, ValueError):
        return None
    return None if np.isinf(values).any() else Numbers(values, Counter(), "", False, "")


def decimal_mark(cells: Iterable[Any]) -> str | None:
    """The mark shown by cells such as 1.5 or 1,5, which have one reading, if they agree."""
    marked = (tidy(c) for c in cells if isinstance(c, str) and ("," in c or "." in c))
    return _agreed_mark(*np.reshape([readings(cell)[:2] for cell in marked], (-1, 2)).T)


def _agreed_mark(point: Array, comma: Array, least: int = 1) -> str | None:
    points = (np.isnan(comma) & ~np.isnan(point)).sum()
    commas = (np.isnan(point) & ~np.isnan(comma)).sum()
    if (points and commas) or points + commas < least:
        return None
    return "." if points else ","


def as_numbers(column: pd.Series, decimal: str | None = ".", unit: str | None = None) -> Numbers:
    """Read a column as numbers in one `unit`, by default its commonest.

    `decimal` settles cells such as 1,234 when the rest of the column does not.
    """
    if column.dtype.kind in "iuf":
        values = column.to_numpy(float, na_value=np.nan)
        infinite = np.isinf(values)
        words = Counter(map(str, values[infinite]))
        return Numbers(np.where(infinite, np.nan, values), words, "", False, "")

    cells, codes = found = distinct(column)
    counts, read = found.counts, list(map(readings, cells))
    point, comma = (np.array([each[side] for each in read]) for side in (0, 1))
    unclear = np.flatnonzero((point < comma) | (point > comma))
    # One mistyped 4,50 must not turn a whole column of 12,000 into 12.
    own_mark = _agreed_mark(point, comma, least=len(unclear))
    mark = own_mark or decimal
    first, second = (comma, point) if mark == "," else (point, comma)
    values = np.where(np.isnan(first), second, first)
    values[np.isinf(values)] = np.nan

    taken_off = ""
    if any(each[2] for each in read):
        units = np.array([each[2] for each in read], dtype=object)
        if unit is None:
            unit = str(pd.Series(counts * ~np.isnan(values)).groupby(units).sum().idxmax())
        values[(units != unit) & (units != "")] = np.nan  # 300 g among kilograms is not 300
        taken_off = unit if (units == unit).any() else ""

    unread = np.flatnonzero(np.isnan(values))
    words = Counter({str(cells[i]): int(counts[i]) for i in unread if cells[i] not in GAPS})
    whole = np.flatnonzero(values == np.floor(values))
    has_codes = any(_CODE.fullmatch(str(cells[i])) for i in whole)
    numbers = Numbers(values[codes], words, taken_off, has_codes, "")
    if own_mark or not unclear.size or not numbers.is_number_column:
        return numbers

    i = unclear[0]
    cell = f"{quoted([cells[i]])} in column {quoted([column.name])}"
    if mark is None:
        raise ValueError(
            f"{cell} could be {point[i]:g} or {comma[i]:g}, and the other numbers do not settle "
            'it. Pass decimal="." to read_table for the first, or decimal="," for the second.'
        )
    if mark == "." and "," not in cells[i]:
        return numbers
    other = "." if mark == "," else ","
    return numbers._replace(
        assumption=f'Read {cell} as {first[i]:g}. For {second[i]:g}, pass decimal="{other}".'
    )
