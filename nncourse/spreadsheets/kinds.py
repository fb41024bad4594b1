"""Stage 3: each column becomes numbers, dates or text. What is in doubt stays as it was typed."""

import re
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd

from nncourse.guards.inputs import Array
from nncourse.spreadsheets.cells import distinct, find_column, gaps_among, is_text, key, listed
from nncourse.spreadsheets.dates import as_dates, is_date
from nncourse.spreadsheets.numerals import (
    CURRENCIES,
    Numerals,
    means_no_value,
    numerals,
    readings,
    singular,
)
from nncourse.spreadsheets.wording import counted, quoted

_CHOICES = re.compile(r"([1-9]|1[0-2]),(?!\1$)([1-9]|1[0-2])")  # two boxes ticked, or a decimal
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
    attrs: Any = {"notes": [], "units": {}, "dayfirst": {}, "decimal": "."} | deepcopy(cells.attrs)
    if missing := listed(missing):
        cells = cells.mask(cells.isin([*missing, *map(str, missing)]))
    table: dict[Any, Any] = dict(cells.items())
    for name in (find_column(name, table) for name in listed(categories)):
        table[name] = pd.Categorical(_as_text(table[name], {""}))
    read = {name: numerals(column) for name, column in table.items() if is_text(column)}
    mark = attrs["decimal"] = decimal_mark(list(read.values()), decimal, attrs["decimal"])
    notes, markers = attrs["notes"], Counter[Any]()
    for name, found in read.items():
        values, gaps = found.values(mark), set(filter(means_no_value, set(found.unread)))
        doubt = _doubt(found, gaps, values, mark)
        if doubt or found.has_codes or (np.isnan(values).all() and gaps - gaps_among([])):
            gaps = gaps_among(found.cells)
            try:
                dates = as_dates(table[name], dayfirst, rough)
            except ValueError as error:
                dates, doubt = None, ""
                notes.append(f"{error} The column stays text.")
            table[name] = _as_text(table[name], gaps) if dates is None else dates
            if dates is not None:
                attrs["dayfirst"][name] = dates.attrs["dayfirst"]
            elif doubt and _looks_like_amounts(found):
                notes.append(f"Column {quoted([name])} looks like amounts, but stays text: {doubt}")
        else:
            if unit := max(set(found.units.tolist()), key=len):
                attrs["units"][name] = unit
                notes.append(f"In column {quoted([name])}, took the unit '{unit}' off the numbers.")
            notes += _assumptions(name, found, values, None if decimal else mark or "")
            whole = (values == values.round()).all() and abs(values).max() < 2**53
            table[name] = values.astype(np.int64) if whole else values
        if written := gaps.intersection(found.unread) - {""}:
            markers.update(cell for cell in found.cells[found.codes] if cell in written)
    if markers:
        notes.append(f"Read {quoted(markers)} as missing, in {counted(markers.total(), 'cell')}.")
    result = pd.DataFrame(table, index=cells.index)
    result.attrs = attrs | {"decimal": mark or "."}
    return result


def decimal_mark(columns: list[Numerals], given: str | None, usual: str | None) -> str | None:
    """The mark that the columns agree on, or else the one that is usual with the separator."""
    if given not in (None, ".", ","):
        raise ValueError(f'decimal is {given!r}. Pass "." or ",".')
    shown = {mark for c in columns if usual != "." or not _are_choices(c) for mark in c.marks}
    return given or (shown.pop() if len(shown) == 1 else usual)


def _as_text(column: pd.Series, gaps: set[str]) -> pd.Series:
    cells, codes = distinct(column)
    texts = [np.nan if c in gaps else c if isinstance(c, bool) else str(c) for c in cells]
    return pd.Series(np.array(texts, dtype=object)[codes], column.index)


def _are_choices(found: Numerals) -> bool:
    marked = (str(cell) for cell in found.cells if re.search("[.,]", str(cell)))
    return set(found.marks) == {","} and all(map(_CHOICES.fullmatch, marked))


def _looks_like_amounts(found: Numerals) -> bool:
    cells = [str(cell) for cell in found.cells[found.codes[:1000]] if cell != ""]
    amounts = sum(bool(_AMOUNT.match(cell)) and not is_date(cell) for cell in cells)
    return 2 * amounts > len(cells)


def _doubt(found: Numerals, gaps: set[Any], values: Array, mark: str | None) -> str:
    """Why a column cannot simply be read as numbers, or "" if it can."""
    if words := [cell for cell in found.unread if cell not in gaps]:
        return (
            f"it holds {quoted(words)}. Write plain numbers there or, for a cell that has no "
            "value, pass missing=[...] to read_table."
        )
    units = sorted({singular(unit) for unit in set(found.units.tolist())} - {""})
    if len(units) > 1:
        return f"it mixes the units {quoted(units)}. Write them all in one."
    if units and units[0] not in CURRENCIES:
        has_unit = found.units[found.codes] != ""
        if np.count_nonzero(np.nan_to_num(values[~has_unit])) > has_unit.sum():
            return f"only a few numbers have the unit {quoted(units)}. Write them all alike."
    if mark != "," and _are_choices(found):
        return 'its commas may part choices. If they are decimals, pass decimal="," to read_table.'
    return ""


def _assumptions(name: Any, found: Numerals, values: Array, mark: str | None) -> list[str]:
    """Notes on numbers that may be something else. `mark` is "" if nothing shows it."""
    if re.search(r"date|\bday$", key(name)) and np.mean(abs(values - 40_000) < 20_000) > 0.5:
        return [
            f"Column {quoted([name])} looks like a spreadsheet's count of days. If it holds dates, "
            "format them as dates there and save again."
        ]
    if mark is None or found.own_mark or not len(found.unclear):
        return []
    cell = found.unclear[0]
    point, comma, _ = readings(cell)
    either = (
        f"'{cell}' in column {quoted([name])} could be {point:g} or {comma:g}. Pass "
        'decimal="." to read_table for the first, or decimal="," for the second.'
    )
    if not mark:
        raise ValueError(either)
    if mark == "." and "," not in cell:
        return []
    return [f"{either} It was read as {point if mark == '.' else comma:g}."]
