"""Stage 3: each column becomes numbers, dates or text. What is in doubt stays as it was typed."""

import re
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd

from nncourse.guards.wording import counted, quoted
from nncourse.spreadsheets.cells import (
    GAPS,
    distinct,
    find_column,
    gaps_among,
    is_text,
    listed,
    tidy,
)
from nncourse.spreadsheets.dates import as_dates, is_date
from nncourse.spreadsheets.numerals import CURRENCIES, Numerals, numerals, readings, singular

_AMOUNT = re.compile(rf"[-<>~ {CURRENCIES}]*\d")


def typed(
    cells: pd.DataFrame,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    categories: str | Sequence[str] = (),
    missing: str | Sequence[Any] = (),
    rough: bool = False,
) -> pd.DataFrame:
    """The table with a type for each column of text. Its `attrs` say what was done, and how."""
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal is {decimal!r}. Pass "." or ",".')
    attrs: Any = {"notes": [], "units": {}, "dayfirst": {}, "decimal": "."} | deepcopy(cells.attrs)
    notes = attrs["notes"]
    if missing := listed(missing):
        cells = cells.mask(cells.isin([*missing, *map(str, missing)]))
    table: dict[Any, Any] = dict(cells.items())
    for name in (find_column(name, table) for name in listed(categories)):
        table[name] = _as_text(table[name], {""}).astype("category")
    texts = [name for name, column in table.items() if is_text(column)]
    table |= {name: _with_dates(table[name], dayfirst, rough, attrs) for name in texts}
    read = {name: numerals(table[name]) for name in texts if is_text(table[name])}
    attrs["decimal"] = decimal or decimal_mark(list(read.values()), attrs["decimal"])
    for name, found in read.items():
        doubt = _doubt(found, attrs["decimal"])
        has_numbers = len(found.unread) < len(found.cells) or GAPS.issuperset(found.cells)
        if has_numbers and not (doubt or found.has_codes or found.has_times):
            table[name] = _as_numbers(name, found, attrs, settled=bool(decimal))
        else:
            table[name] = _as_text(table[name])
            top = [c for c in table[name].head(1000) if isinstance(c, str) and not is_date(c)]
            if (
                doubt
                and not found.has_times
                and 2 * sum(bool(_AMOUNT.match(cell)) for cell in top) > len(top)
            ):
                notes.append(f"Column '{name}' looks like amounts, but stays text: {doubt}")

    blanked = (cell for name in texts for cell in cells[name][pd.isna(table[name])].dropna())
    if gaps := Counter(filter(None, map(tidy, blanked))):  # those written out, as in ? or NA
        notes.append(f"Read {quoted(gaps)} as missing, in {counted(gaps.total(), 'cell')}.")
    result = pd.DataFrame(table, index=cells.index)
    result.attrs = attrs | {"decimal": attrs["decimal"] or "."}
    return result


def decimal_mark(columns: list[Numerals], usual: str | None) -> str | None:
    """The mark that the columns agree on, or else the one that is usual with the separator."""
    shown = {
        mark
        for each in columns
        if not (usual == "." and each.may_be_choices)
        for mark in each.marks
    }
    return shown.pop() if len(shown) == 1 else usual


def _doubt(found: Numerals, mark: str | None) -> str:
    """Why a column cannot simply be read as numbers, or "" if it can."""
    if words := found.words:
        cure = "Write plain numbers or, if there is no value, pass missing=[...] to read_table."
        return f"it holds {quoted(words)}. {cure}"
    units = sorted({singular(unit) for unit in set(found.units.tolist())} - {""})
    if units:  # beside a few prices, a bare number is one too, and 0 is 0 in any unit
        has_unit = found.units[found.codes] != ""
        bare = np.count_nonzero(np.nan_to_num(found.values(mark)[~has_unit]))
        if len(units) > 1 or (units[0] not in CURRENCIES and bare > has_unit.sum()):
            return f"only some of its numbers are in {quoted(units)}. Write them all in one unit."
    if mark != "," and found.may_be_choices:
        return 'its commas may part choices. If they are decimals, pass decimal="," to read_table.'
    return ""


def _as_numbers(name: Any, found: Numerals, attrs: Any, settled: bool) -> Any:
    mark, notes = attrs["decimal"], attrs["notes"]
    values = found.values(mark)
    if unit := max(sorted(set(found.units.tolist())), key=len):
        attrs["units"][name] = unit
        notes.append(f"In column '{name}', took the unit '{unit}' off the numbers.")
    if re.search(r"(?i)date|\bday$", str(name)) and np.mean(abs(values - 40_000) < 20_000) > 0.5:
        notes.append(f"Column '{name}' looks like a count of days. If so, save it as dates.")
    if len(found.unclear) and not (settled or found.own_mark):
        point, comma, _ = readings(cell := found.unclear[0])
        either = (
            f"'{cell}' in column '{name}' could be {point:g} or {comma:g}. Pass "
            'decimal="." to read_table for the first, or decimal="," for the second.'
        )
        if not mark:
            raise ValueError(either)
        if "," in mark + cell:
            notes.append(f"{either} It was read as {point if mark == '.' else comma:g}.")
    whole = (values == values.round()).all() and (abs(values) < 2**53).all()
    return values.astype(np.int64) if whole else values


def _with_dates(column: pd.Series, dayfirst: bool | None, rough: bool, attrs: Any) -> Any:
    try:
        if (dates := as_dates(column, dayfirst, rough)) is not None:
            attrs["dayfirst"][column.name] = dates.attrs.get("dayfirst")
            return dates
    except ValueError as error:
        attrs["notes"].append(f"{error} The column stays text.")
    return column


def _as_text(column: pd.Series, gaps: set[str] | None = None) -> pd.Series:
    cells, codes = distinct(column)
    gaps = gaps or gaps_among(cells)
    texts = [np.nan if c in gaps else c if isinstance(c, bool) else str(c) for c in cells]
    return pd.Series(np.array(texts, dtype=object)[codes], column.index)
