"""Rows that sum up others, such as totals and means. Their numbers must prove it."""

import re

import numpy as np
import pandas as pd

from nncourse.guards.inputs import Array
from nncourse.spreadsheets.numerals import is_number, numerals

_NAME = re.compile(
    r"(?i)\s*((.{1,40} |sub-?)?(totals?|average|mean)(:? .{1,40})?|sum|avg|median|count"
    r"|(min|max)(imum)?|sd|st(andard|d)?\.? ?dev\w*)[.:]?\s*"
)


def summary_lines(
    cells: pd.DataFrame, labels: list[int], suspects: list[int], mark: str
) -> list[int]:
    """The lines of summaries: among the `suspects`, or called so in a column of `labels`."""
    named = _named(cells, labels) | cells.index.isin(suspects)
    found = _proven(cells, named, mark) if named.any() else []
    if len(found) > 1 and _adjusts_a_total(ending := cells.loc[found[-2] : found[-1]], cells, mark):
        found += list(ending.index[1:-1])
    rest = cells.drop(found) if found else cells
    return found + [rest.index[-1]] * _ends_in_sums(rest, mark)


def _named(cells: pd.DataFrame, labels: list[int]) -> Array:
    """Which rows are called a summary. Where it recurs in full rows, Average is just a label."""
    named = np.zeros(len(cells), bool)
    for _, column in cells[labels].items():
        if names := [cell for cell in column.unique() if _NAME.fullmatch(str(cell))]:
            filled = (cells != "").sum(axis=1)
            plain = column.duplicated(keep=False) & (filled >= filled.median())
            subtotals = [name for name in names if "sub" in name.lower()]
            named |= (column.isin(names) & ~plain | column.isin(subtotals)).to_numpy()
    return named


def _proven(cells: pd.DataFrame, named: Array, mark: str) -> list[int]:
    """Each run of named rows that sums up all above it, or all since the run before."""
    values = pd.DataFrame({name: numerals(cells[name]).values(mark) for name in cells})
    records = values[~named & (values.index < values.index[named].max())]
    figures = records.agg(["mean", "median", "min", "count", "max", "std"]).to_numpy()
    numbers, largest = values.to_numpy(), figures[-2]
    fitting = _mostly(abs(numbers - figures[:, None]) <= _slack(numbers, figures[-1]), numbers)
    before = values.fillna(0).cumsum().shift(fill_value=0).to_numpy()
    found, summed, since = list[int](), 0, 0
    for start, end in np.flatnonzero(np.diff(named, prepend=False, append=False)).reshape(-1, 2):
        rows, block = numbers[start:end], before[start] - since
        sums = np.isclose(rows, [[block], [summed + block]], 0.01) & (rows != 0)  # 1% for rounding
        # One column may add up by chance, unless its number is too large to be a row's own.
        totals = (_mostly(sums, rows) | (sums & (rows > largest)).any(2)).any(0)
        fits = fitting[:, start:end]
        # After a mean, the highest or the count may go by any name.
        closes = fits[0].any() and fitting[:, end:].any(0).all()
        if start > 1 and (totals.any() or closes):
            first = start + (totals | fits.any(0)).argmax()  # a pupil may be called Max
            found += list(cells.index[first : None if closes else end])
            summed, since = summed + block, before[start] + np.nansum(rows, axis=0)
    return found


def _slack(numbers: Array, spread: Array) -> Array:
    """How far off a summary may be. One number alone is near by chance, so it must be exact."""
    last_digit = 0.1 ** sum(numbers != numbers.round(places) for places in range(3))
    alone = np.isfinite(numbers).sum(axis=1, keepdims=True) == 1
    return np.fmin(0.05 * spread, np.where(alone, last_digit, np.inf))


def _adjusts_a_total(ending: pd.DataFrame, cells: pd.DataFrame, mark: str) -> bool:
    """Whether rows barer than the records, such as the tax, lead from one total to the next."""
    filled = (cells != "").sum(axis=1)
    amounts = (np.nan_to_num(numerals(ending[name]).values(mark)) for name in ending)
    adds_up = any(each[0] and np.isclose(each[:-1].sum(), each[-1], 0.001) for each in amounts)
    return adds_up and filled[ending.index].max() < filled.drop(ending.index).median()


def _mostly(holds: Array, rows: Array) -> Array:
    """For each row, whether it holds for over half of its numbers."""
    return 2 * holds.sum(axis=-1) > np.isfinite(rows).sum(axis=-1)


def _ends_in_sums(cells: pd.DataFrame, mark: str) -> bool:
    """Whether most of the last row's numbers are the sums of those above, whatever its label."""
    sums, others = 0.0, 0
    for name in filter(lambda name: is_number(str(cells[name].iloc[-1]).strip()), cells):
        values = numerals(cells[name]).values(mark)
        total, above = values[-1], pd.Series(values[:-1]).dropna()
        is_sum = np.isclose(total, above.sum(), 0.001)
        sums += is_sum * np.clip((np.count_nonzero(above) - 2) / 2, 0, 1)  # 1, 2, 3, 6 proves half
        others += not (is_sum or np.isclose(total, above.mean(), 0.01))
        if others > 1:
            return False
    return bool(sums >= others + 1)
