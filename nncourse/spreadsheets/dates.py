"""Recognising dates, and telling the day from the month."""

import datetime
import re
from contextlib import suppress
from typing import Any

import pandas as pd

from nncourse.guards.wording import quoted
from nncourse.spreadsheets.cells import GAPS, distinct

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    r"(?i)((?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<year>\d{4}|(?<=[-/]|\.)\d\d)"
    rf"|\d{{4}}[-/.]\d\d?[-/.]\d\d?|(\d\d?[- ]{_MONTH}|{_MONTH} \d\d?),?[- ](?P<named>\d\d(\d\d)?)"
    rf"|(?P<month>(19|20)\d\d-[01]\d|{_MONTH} \d{{4}}))"
    r"(?P<time>[ T]\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[AP]M)?)?"
    r"(?P<zone> ?(Z|UTC|[-+]\d\d:?\d\d)| [A-Z]{2,3}T([-+][\d:]+)?)?"
)
_PLAIN = re.compile(r"|\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?")


def is_date(cell: Any) -> bool:
    return isinstance(cell, datetime.date | pd.Period) or bool(_DATE.fullmatch(str(cell)))


def as_dates(column: pd.Series, dayfirst: bool | None, rough: bool = False) -> pd.Series | None:
    """The column as dates, or None if it holds others. The order used is in attrs["dayfirst"].

    Only if `rough` may a date lack its century or its day, or lose its time zone.
    """
    if column.dtype.kind in "Miuf" and column.count():
        return column.dt.tz_localize(None) if column.dtype.kind == "M" else None
    if not all(cell in GAPS or is_date(cell) for cell in distinct(column.head(20))[0]):
        return None  # most columns show it at once
    with suppress(TypeError, ValueError):  # a quick way, for dates as a program writes them
        if all(map(_PLAIN.fullmatch, column.to_numpy())) and column.any():
            return pd.to_datetime(column, format="ISO8601").astype("datetime64[us]")
    cells, codes = distinct(column)
    found = {}
    for place, cell in enumerate(cells):
        if cell not in GAPS:
            if not (parts := _DATE.fullmatch(str(cell))):
                return None
            year = parts["year"] or parts["named"] or "full"
            if not rough and (len(year) == 2 or parts["month"] or parts["zone"]):
                return None
            found[place] = parts
    numbered = [parts for parts in found.values() if parts["first"]]
    if numbered and dayfirst is None:
        dayfirst, monthfirst = (any(int(p[n]) > 12 for p in numbered) for n in ("first", "second"))
        if dayfirst == monthfirst:
            raise ValueError(
                f"In column {quoted([column.name])}, dates such as '{numbered[0][0]}' do not show "
                "whether the day or the month comes first. Write them as 2024-01-31, or pass "
                "dayfirst=True or dayfirst=False to read_table."
            )
    if not found:
        return None
    texts = pd.Series({place: _in_order(p, dayfirst) for place, p in found.items()}, dtype=object)
    dates = pd.to_datetime(texts, format="mixed", errors="coerce").astype("datetime64[us]")
    if dates.isna().any():
        wrong = quoted(found[place][0] for place in dates.index[dates.isna()])
        raise ValueError(f"In column {quoted([column.name])}, some dates do not exist: {wrong}.")
    result = pd.Series(dates.reindex(codes).to_numpy(), column.index)
    result.attrs["dayfirst"] = dayfirst
    return result


def _in_order(parts: re.Match[str], dayfirst: bool | None) -> str:
    if not parts["first"]:
        return parts[1] + (parts["time"] or "")
    day, month = parts.group("first", "second")[:: 1 if dayfirst else -1]
    year = parts["year"] if len(parts["year"]) == 4 else f"{(int(parts['year']) + 50) % 100 + 1950}"
    # Given a 13th month, pandas would quietly swap it with the day.
    return f"{year}-{month:0>2}-{day:0>2}{parts['time'] or ''}" if int(month) <= 12 else ""
