"""Which rows train, validate and test, so that the test is like new rows (lesson 11)."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nncourse import datasets
from nncourse.guards.inputs import Array
from nncourse.guards.wording import counted
from nncourse.spreadsheets.cells import find_column, is_text
from nncourse.tables.columns import Labels
from nncourse.tables.identities import comes_in_runs, counts_rows, names_groups
from nncourse.tables.series import dates_in, find_series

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
    inputs, ids, column, by_date = table.drop(columns=[target]), [], None, None
    if split is None:
        ids = [name for name in inputs if name not in kept and names_groups(inputs[name])]
        column = _outermost(inputs[ids]) if ids else find_series(inputs)
        if column is None:  # it may be a measurement, so it groups the rows but stays an input
            column = next(
                (c for n, c in inputs.items() if n not in kept and comes_in_runs(c)), None
            )
    elif split != "random":
        column = inputs[find_column(split, inputs, 'split= takes a column, or "random".')]

    if column is None:
        units = np.arange(len(table)) if split else _copies(inputs, table[target])
        parts, how = _by_unit(units, seed), "They were drawn at random."
        if copies := len(units) - len(set(units)):
            how += f" Copies stayed on one side: there are {copies:,}."
    elif (dates := dates_in(column)) is not None:
        # The share of rows before each one's date. A row without a date trains.
        before = np.nan_to_num(dates.where(known).rank(method="min") - 1) / dates[known].count()
        parts = np.digitize(before, [(1 - TEST) * (1 - VALIDATION), 1 - TEST])
        units = (before * 40).astype(int)  # neighbouring days are alike, but long stretches less
        how = f"The test rows are the latest by '{column.name}', so the score is for later days."
        by_date = column.name
    else:
        units, ids = _groups(column), ids if split is None else [column.name]
        parts = _by_unit(units, seed)
        how = f"Whole groups of '{column.name}' were held out, so the score is for new ones."
    training, validation, test = (np.flatnonzero(known & (parts == n)) for n in range(3))
    if min(len(training) - 4, len(validation), len(test) - 1) < 1:
        raise ValueError(f'Too few rows are held out. {how} Add rows, or pass split="random".')
    return Split(training, validation, test, units, how, by_date, ids)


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
