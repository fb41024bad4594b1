"""Whether a table's rows follow one another in time, and in what order."""

import re
from contextlib import suppress
from itertools import groupby
from statistics import median_low

import numpy as np
import pandas as pd

from nncourse.spreadsheets.cells import is_text, key
from nncourse.spreadsheets.dates import as_dates, is_date
from nncourse.tables.identities import MANY

_CALENDAR = "year", "quarter", "month", "week", "period", "date", "day"
_CLOCK = re.compile(r"(?i)^(time|timestamp|elapsed|t|seconds|minutes)($|[\W_])")


def find_series(inputs: pd.DataFrame) -> pd.Series | None:
    """Each row's moment, if the rows are a series."""
    found = (dates for name in inputs if _is_a_series(dates := dates_in(inputs[name])))
    return next(found, _periods(inputs))


def drifts(inputs: pd.DataFrame, target: pd.Series) -> bool:
    """Whether each row is much like the one before, though the file is sorted by nothing."""
    if len(target) < 100 or not _follows_on(target) or _comes_class_by_class(target):
        return False
    varied = [column for _, column in inputs.items() if column.nunique() > 1]
    return any(map(_follows_on, varied)) and not any(map(_is_sorted, [target, *varied]))


def _follows_on(column: pd.Series) -> bool:
    ranks = _sortable(column).rank()
    shuffled = ranks.sample(frac=1, random_state=0)
    return bool(ranks.diff().abs().mean() < shuffled.diff().abs().mean() / 2)


def _comes_class_by_class(column: pd.Series) -> bool:
    """Whether a few values each fill one part of the file and never return, but for some strays."""
    stretches = np.array_split(_sortable(column).to_numpy(float), 20)
    runs = [value for value, _ in groupby(map(median_low, stretches))]
    return len(runs) == len(set(runs)) < 0.75 * len(stretches)


def _is_sorted(column: pd.Series) -> bool:
    """Also within each of a few groups, as by species and then by weight."""
    return _one_way(_sortable(column).rank().dropna().to_numpy()) > 0.7


def dates_in(column: pd.Series) -> pd.Series | None:
    """A column's dates, which are good for their order only. A stray word is a gap."""
    if is_text(column) and sum(map(is_date, column.head(20))) > 10:
        column = column.where(column.map(is_date))
    with suppress(ValueError):  # if no day is above 12, either reading gives the same order
        dates = as_dates(column, dayfirst=True, rough=True) if column.count() else None
        return None if dates is None else pd.Series(dates, name=column.name)
    return None


def _is_a_series(dates: pd.Series | None) -> bool:
    """Whether dates are in order or, though shuffled, come as regularly as a calendar's."""
    if dates is None or dates.nunique() < 8:
        return False
    times = dates.dropna().to_numpy().astype(float)
    return _one_way(times) > 0.7 or _is_regular(times)


def _is_regular(times: np.ndarray) -> bool:
    moments, counts = np.unique(times, return_counts=True)
    even = np.isclose(np.diff(moments), np.median(np.diff(moments)), rtol=0.15).mean() > 0.7
    return bool(even and counts.std() < counts.mean() / 5)


def _one_way(times: np.ndarray) -> float:
    """1 if every step goes the same way, and 0 if as many go up as down."""
    steps = np.sign(np.diff(times))
    return abs(steps.sum()) / abs(steps).sum()


def _periods(inputs: pd.DataFrame) -> pd.Series | None:
    """The order given by columns such as Year and Month."""
    names = [name for word in _CALENDAR for name in inputs if key(name) == word]
    names = names or [name for name, column in inputs.items() if _is_a_clock(column)][:1]
    if not 0 < len(names) < inputs.shape[1]:  # alone, they are the x of a curve
        return None
    order = inputs.groupby([_sortable(inputs[name]) for name in names]).ngroup()
    # Months or days that start again are in no order, unless a year says which round it is.
    least = 0.7 if key(names[0]) == "year" else 1
    if order.nunique() < MANY or _one_way(times := order.dropna().to_numpy()) < least:
        return None
    if list(map(key, names)) == ["year"] and not _is_regular(times):  # as cars are sorted by age
        return None
    return pd.to_datetime(order, unit="s").rename(", ".join(map(str, names)))


def _is_a_clock(column: pd.Series) -> bool:
    """Numbers under a name such as elapsed_s, which tick evenly."""
    named = _CLOCK.search(str(column.name)) and column.dtype.kind in "iuf"
    return bool(named and column.nunique() >= MANY and _is_regular(column.dropna().to_numpy(float)))


def _sortable(column: pd.Series) -> pd.Series:
    """Labels such as Jan-05 or 1970 Q1 are taken in the order in which they first appear."""
    if (dates := dates_in(column)) is not None:
        return dates
    return column if column.dtype.kind in "iuf" else pd.Series(column.factorize()[0])
