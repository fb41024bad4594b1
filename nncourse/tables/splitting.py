"""Which rows train, validate and test, so that the test is like new rows (lesson 11)."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nncourse import datasets
from nncourse.guards.inputs import Array
from nncourse.guards.wording import counted
from nncourse.spreadsheets.cells import find_column, is_text
from nncourse.tables.columns import Labels
from nncourse.tables.identities import counts_rows, hidden_tag, names_groups
from nncourse.tables.series import dates_in, drifts, find_series

LEAST_ROWS = 20
TEST, VALIDATION = 0.2, 0.15  # of all rows, and of the rest


class Split(NamedTuple):
    training: Array
    validation: Array
    test: Array
    units: Array  # rows that share a number here are not independent
    how: str
    by_date: Any = None  # the column of dates, if the test rows are the latest
    ids: list[Any] = []  # the columns that name groups


def choose_split(
    table: pd.DataFrame, target: Any, split: Any, kept: list[Any], known: Array, seed: int
) -> Split:
    """The split that `split` names, or else the one that the table calls for."""
    if known.sum() < LEAST_ROWS:
        raise ValueError(
            f"Too few rows: the table has {counted(known.sum(), 'row')} with a value for "
            f"'{target}'. It takes at least {LEAST_ROWS}, and a few hundred for a score to rely on."
        )
    inputs = table.drop(columns=[target])
    if split == "random":
        return _at_random(np.arange(len(table)), known, seed)
    if split is not None:
        column = inputs[find_column(split, inputs, 'split= takes a column, or "random".')]
        return _by_column(column, [column.name], known, seed)

    free = inputs.drop(columns=kept, errors="ignore")
    if ids := [name for name in free if names_groups(free[name])]:
        return _by_column(_outermost(free[ids]), ids, known, seed)
    if (moments := find_series(inputs)) is not None:
        return _by_column(moments, [], known, seed)
    copies = _copies(inputs, table[target])
    first = known & ~pd.Series(copies).duplicated()
    if (tag := hidden_tag(free[first], table[target][first])) is not None:
        # The tag may be a weight, so only a column that counts the groups is left out.
        one_each = free.drop_duplicates([tag])
        return _by_column(free[tag], [n for n in free if counts_rows(one_each[n])], known, seed)
    unnamed = [name for name, column in inputs.items() if not _names_rows(column)]
    if drifts(inputs[unnamed][first], table[target][first]):
        order = pd.Series(pd.to_datetime(copies, unit="s"), name="place in the file")
        how = "Neighbouring rows are alike, so the test rows are the last in the file."
        return _by_column(order, [], known, seed)._replace(how=how)
    return _at_random(copies, known, seed)


def _at_random(units: Array, known: Array, seed: int) -> Split:
    how = "They were drawn at random."
    if copies := len(units) - len(set(units)):
        how += f" Copies stayed on one side: there are {copies:,}."
    return _split(_by_unit(units, seed), known, units, how)


def _by_column(column: pd.Series, ids: list[Any], known: Array, seed: int) -> Split:
    if (dates := dates_in(column)) is None:
        units = _groups(column)
        how = f"Whole groups of '{column.name}' were held out, so the score is for new ones."
        return _split(_by_unit(units, seed), known, units, how)._replace(ids=ids)
    # The share of rows before each one's date. A row without a date trains.
    before = np.nan_to_num(dates.where(known).rank(method="min") - 1) / dates[known].count()
    parts = np.digitize(before, [(1 - TEST) * (1 - VALIDATION), 1 - TEST])
    units = (before * 40).astype(int)  # neighbouring days are alike, but long stretches less
    how = f"The test rows are the latest by '{column.name}', so the score is for later days."
    return _split(parts, known, units, how)._replace(by_date=column.name)


def _split(parts: Array, known: Array, units: Array, how: str) -> Split:
    training, validation, test = (np.flatnonzero(known & (parts == n)) for n in range(3))
    if min(len(training) - 4, len(validation), len(test) - 1) < 1:
        raise ValueError(f'Too few rows are held out. {how} Add rows, or pass split="random".')
    return Split(training, validation, test, units, how)


def _by_unit(units: Array, seed: int) -> Array:
    """For each row, 0 for training, 1 for validation or 2 for test."""
    rest, parts = np.unique(units), np.zeros(len(units), int)
    for part, share in ((2, TEST), (1, VALIDATION)):
        rest, held_out = datasets.split(rest, share=max(share, 1 / len(rest)), seed=seed)
        parts[np.isin(units, held_out)] = part
    return parts


def _outermost(ids: pd.DataFrame) -> pd.Series:
    """The ID with the most values or, as visits lie within patients, one that contains it."""
    found, *others = sorted((ids[name] for name in ids), key=lambda column: -column.nunique())
    for other in others:
        found = other if other.groupby(found, observed=True).nunique().max() == 1 else found
    return found


def _groups(column: pd.Series) -> Array:
    units = pd.factorize(Labels(column).keys(column))[0]
    if len(set(units)) < 3:
        raise ValueError(f"Column '{column.name}' has too few groups to split by: it takes three.")
    return np.where(column.isna(), -1 - np.arange(len(units)), units)  # a gap is no one's ID


def _copies(inputs: pd.DataFrame, target: pd.Series) -> Array:
    """One number for the rows with the same inputs, unless chance would make as many equal."""
    columns = [column for _, column in inputs.items() if not _names_rows(column)] or [target]
    codes = np.column_stack([column.factorize()[0] for column in [*columns, target]])
    shuffled = np.random.default_rng(0).permuted(codes[:, :-1], axis=0)
    whole, same, by_chance = (
        pd.util.hash_pandas_object(pd.DataFrame(each), index=False)
        for each in (codes, codes[:, :-1], shuffled)
    )
    enough = same.nunique() >= max(10, len(inputs) / 20)
    copied = enough and whole.duplicated().sum() > 1.5 * by_chance.duplicated().sum()
    return pd.factorize(same)[0] if copied else np.arange(len(inputs))


def _names_rows(column: pd.Series) -> bool:
    return counts_rows(column) or (
        is_text(column) and column.is_unique and dates_in(column) is None
    )
