"""Recognising dates, and telling the day from the month."""

import datetime
import re
from typing import Any

import numpy as np
import pandas as pd

from nncourse.guards.inputs import Array
from nncourse.tables.cells import GAPS, Distinct
from nncourse.tables.wording import quoted

_TIME = r"(?P<time>[ T]\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[AP]M)?)?"
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_YEAR_LAST = re.compile(rf"(\d\d?)[-/.](\d\d?)[-/.](\d{{4}}){_TIME}", re.IGNORECASE)
_CLEAR = re.compile(
    rf"(\d{{4}}[-/.]\d\d?[-/.]\d\d?|(\d\d?[- ]{_MONTH}|{_MONTH} \d\d?),?[- ]\d{{4}}){_TIME}",
    re.IGNORECASE,
)
# Dates that stay text, since they lack a century or a day, or carry a time zone.
_PARTIAL = re.compile(
    rf"(\d\d?[-/](\d\d?|{_MONTH})[-/]\d\d|\d\d\.\d\d\.\d\d){_TIME}|(19|20)\d\d-[01]\d"
    r"|\d{4}-\d\d-\d\d[ T][\d:.]+ ?(Z|UTC|[-+][\d:]+)",
    re.IGNORECASE,
)


def is_date(cell: Any) -> bool:
    if isinstance(cell, str):
        return any(form.fullmatch(cell) for form in (_CLEAR, _YEAR_LAST, _PARTIAL))
    return isinstance(cell, datetime.date | pd.Period)


def day_count_notes(name: str, values: Array) -> list[str]:
    """A spreadsheet stores a date as days since 1900 or 1904, and sometimes saves it so."""
    if "date" not in name.lower() or np.mean(abs(values - 40_000) < 20_000) < 0.5:
        return []
    return [
        f"Kept column {quoted([name])} as numbers, which look like a spreadsheet's count of days. "
        "If they are dates, format them as dates there and save again."
    ]


def as_dates(column: Distinct, name: str, dayfirst: bool | None, notes: list[str]) -> Any:
    """The column as dates, or None unless every cell is beyond doubt a date or a gap."""
    texts = [None if cell in GAPS else str(cell) for cell in column.cells]
    if not all(_CLEAR.fullmatch(text) or _YEAR_LAST.fullmatch(text) for text in texts if text):
        return None
    year_last = {i: parts for i, t in enumerate(texts) if (parts := _YEAR_LAST.fullmatch(t or ""))}
    if year_last and dayfirst is None:
        dayfirst, monthfirst = (any(int(p[n]) > 12 for p in year_last.values()) for n in (1, 2))
        if dayfirst == monthfirst:
            notes.append(
                f"Kept column {quoted([name])} as text: its dates, such as "
                f"{quoted([texts[min(year_last)]])}, do not agree on whether the day or the month "
                "comes first. Pass dayfirst=True or dayfirst=False to read_table."
            )
            return None
    for i, parts in year_last.items():
        day, month = (parts[1], parts[2]) if dayfirst else (parts[2], parts[1])
        texts[i] = f"{parts[3]}-{month:0>2}-{day:0>2}{parts['time'] or ''}"
    try:
        dates = pd.to_datetime(pd.Series(texts, dtype=object), format="mixed")
    except ValueError:
        dates = None
    # Given a 13th month, pandas would quietly swap it with the day.
    if dates is None or any(int(p[2 if dayfirst else 1]) > 12 for p in year_last.values()):
        notes.append(f"Kept column {quoted([name])} as text: some of its dates do not exist.")
        return None
    return dates.to_numpy("datetime64[us]")[column.codes]
