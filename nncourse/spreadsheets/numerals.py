"""Numbers as people write them: 1,234.5 and 1.234,5, $12 and 12 kg, −3 and (3)."""

import math
import re
from collections import Counter
from contextlib import suppress
from datetime import time, timedelta
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nncourse.guards.inputs import Array
from nncourse.spreadsheets.cells import GAPS, distinct

CURRENCIES = "$€£¥₹"
_NO_VALUE = re.compile(
    r"(?i)[-–—.?]*|n[./]?[ad]\.?|nan|null|(?-i:None)|unknown|missing|refused|tb[cd]|no data|not \w+"
)
_SIGNS = str.maketrans("−–－．，\u202f\u2009’", "---.,  '")
_DRESSED = re.compile(
    rf"(?P<sign>[-+]?)(?P<currency>[A-Z]{{1,2}}\$|[{CURRENCIES}]?) *(?P<inner_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?(?:[eE][-+]?\d+)?)(?P<last_sign>-?)"
    rf"(?P<unit> ?[%{CURRENCIES}]| ?°[CF]?|[kcm]?[gm]|lbs?|m?s|h| (?!Q\d)[^\W\d][\w/]{{0,7}})?"
)
# Accountants write a loss as (3) or $(3), and nothing as $- or - €.
_LOSS = re.compile(rf"^([{CURRENCIES}]?) *\((.*)\)$")
_NOTHING = re.compile(rf"([{CURRENCIES}]) *-|- +([{CURRENCIES}])")
_CLOCK = re.compile(r"(?i)(?:(\d+) days?,? )?(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?([ap]m)?")
_WRITTEN_WITH = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{other}' ]\d{{3}})+|[1-9]\d?({other}\d\d)+{other}\d{{3}})"
        rf"({mark_pattern}\d*)?([eE][-+]?\d+)?"
    )
    for mark, mark_pattern, other in ((".", r"\.", ","), (",", ",", r"\."))
}
_CHOICES = re.compile(r"([1-9]|1[0-2]),(?!\1$)([1-9]|1[0-2])")  # two boxes ticked, or a decimal
# These three search a whole column, joined by line breaks.
_CODE = re.compile(r"\n(0\d{2,}|\d{16,})\n")  # as a number it would lose zeros or last digits
_NOT_PLAIN = re.compile(r"[^-+0-9.eE\n]|\.\D")
_POINT_OR_THOUSANDS = re.compile(r"\n-?[1-9]\d{0,2}\.\d{3}(?=\n)")


class Numerals(NamedTuple):
    """A column's different cells, each read with a decimal point and with a decimal comma."""

    cells: Array
    codes: Array  # for each row, its place in `cells`
    point: Array  # NaN where the cell cannot be read so
    comma: Array
    units: Array
    has_codes: bool = False

    def values(self, mark: str | None) -> Array:
        """Each row's number, or NaN. `mark` settles 1,234 if the column's other cells do not."""
        comma_first = (self.own_mark or mark) == ","
        first, second = (self.comma, self.point) if comma_first else (self.point, self.comma)
        return np.where(np.isnan(first), second, first)[self.codes]

    @property
    def unclear(self) -> Array:
        """The cells with two readings."""
        return self.cells[(self.point < self.comma) | (self.point > self.comma)]

    @property
    def unread(self) -> Array:
        return self.cells[np.isnan(self.point) & np.isnan(self.comma)]

    @property
    def words(self) -> list[Any]:
        return [cell for cell in self.unread if not means_no_value(cell)]

    @property
    def has_times(self) -> bool:
        return bool(np.isin(self.units, ["h:mm", "h:mm:ss"]).any())

    @property
    def may_be_choices(self) -> bool:
        marked = (str(cell) for cell in self.cells if re.search("[.,]", str(cell)))
        return set(self.marks) == {","} and all(map(_CHOICES.fullmatch, marked))

    @property
    def marks(self) -> Counter[str]:
        """How many cells, such as 1.5 or 1,5, show each decimal mark."""
        no_point, no_comma = np.isnan(self.point), np.isnan(self.comma)
        return +Counter({".": (no_comma > no_point).sum(), ",": (no_point > no_comma).sum()})

    @property
    def own_mark(self) -> str | None:
        # One mistyped 4,50 must not turn a whole column of 12,000 into 12.
        marks = self.marks
        return min(marks) if len(marks) == 1 and marks.total() >= len(self.unclear) else None


def numerals(column: pd.Series) -> Numerals:
    cells = column.to_numpy(object)
    with suppress(TypeError, ValueError):
        return _plain_numerals(cells)
    found, codes = distinct(column)
    point, comma, units = map(np.array, zip(*map(readings, found), strict=True))
    has_codes = bool(_CODE.search("\n".join(["", *(c for c in found if isinstance(c, str)), ""])))
    return Numerals(np.array(found, dtype=object), codes, point, comma, units, has_codes)


def _plain_numerals(cells: Array) -> Numerals:
    """A quick way for numbers as a program writes them, with either mark. Others raise."""
    typed = "\n".join(["", *cells, ""])
    text = typed if "." in typed else typed.replace(",", ".")
    unsure = 2 * len(_POINT_OR_THOUSANDS.findall(text)) > text.count(".")
    if unsure or _NOT_PLAIN.search(text) or _CODE.search(text):
        raise ValueError
    values = np.array([cell or "nan" for cell in text.split("\n")[1:-1]], float).reshape(len(cells))
    point, comma = (np.where(other in typed, np.nan, values) for other in ",.")
    return Numerals(cells, np.arange(len(cells)), point, comma, np.full(len(cells), ""))


def readings(cell: Any) -> tuple[float, float, str]:
    """A cell's value if the decimal mark is a point, its value if a comma, and its unit."""
    if isinstance(cell, str | time | timedelta) and (clock := _CLOCK.fullmatch(str(cell))):
        return _hours(clock), _hours(clock), "h:mm:ss" if clock[4] else "h:mm"
    if not isinstance(cell, str):
        is_number = isinstance(cell, Real | Decimal) and not isinstance(cell, bool)
        value = float(cell) if is_number else math.nan
        return value, value, ""
    if cell.lstrip("+-").lower() in ("inf", "infinity"):
        return (-math.inf, -math.inf, "") if "-" in cell else (math.inf, math.inf, "")
    text = cell.translate(_SIGNS)
    if not (parts := _DRESSED.fullmatch(_LOSS.sub(r"-\1\2", text) if ")" in text else text)):
        nothing = _NOTHING.fullmatch(text)
        return (0.0, 0.0, nothing[1] or nothing[2]) if nothing else (math.nan, math.nan, "")
    sign = -1 if "-" in parts["sign"] + parts["inner_sign"] + parts["last_sign"] else 1
    digits = parts["digits"]
    bare = digits.replace(" ", "").replace("'", "")
    point = comma = math.nan
    if _WRITTEN_WITH["."].fullmatch(digits):
        point = sign * float(bare.replace(",", ""))
    if _WRITTEN_WITH[","].fullmatch(digits):
        comma = sign * float(bare.replace(".", "").replace(",", "."))
    return point, comma, parts["currency"] + (parts["unit"] or "").strip()


def _hours(clock: re.Match[str]) -> float:
    days, hours, minutes, seconds = (float(part or 0) for part in clock.groups()[:4])
    if half := clock[5]:
        hours = hours % 12 + 12 * (half.lower() == "pm")
    return 24 * days + hours + minutes / 60 + seconds / 3600


def is_number(cell: Any) -> bool:
    return not all(map(math.isnan, readings(cell)[:2]))


def means_no_value(cell: Any) -> bool:
    """Whether a cell among numbers is a gap. Among labels, 'unknown' is a label."""
    return cell in GAPS or bool(_NO_VALUE.fullmatch(str(cell)))


def singular(unit: str) -> str:
    """One spelling for year and years, but not for m and ms."""
    return re.sub(r"(?<=\w\w)s$", "", unit)
