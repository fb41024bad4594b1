"""`fit_table`: the steps of lesson 11, in order."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from nncourse.guards.wording import quoted
from nncourse.spreadsheets.cells import find_column, listed
from nncourse.spreadsheets.kinds import typed
from nncourse.spreadsheets.limits import check_shape
from nncourse.spreadsheets.reading import FilePath, read_cells
from nncourse.tables.columns import DateColumn, choose_encoders, describe, encode
from nncourse.tables.contest import Problem
from nncourse.tables.model import TableModel
from nncourse.tables.splitting import choose_split
from nncourse.tables.targets import candidates, target_values
from nncourse.tables.verdicts import judge


def fit_table(
    table: pd.DataFrame | FilePath,
    target: Any,
    *,
    task: str | None = None,
    keep: str | Sequence[str] = (),
    split: Any = None,
    seed: int = 0,
    **reading: Any,
) -> TableModel:
    """Train a network to predict the column `target`. The result displays as a report.

    `task` is "regression", "binary" or "multiclass". `keep` names columns to use although they
    look like an ID or free text. `split` is "random" or a column: of dates, to test on the latest
    rows, or of groups, to hold out whole ones. Other arguments are those of `read_table`.
    """
    table, notes = _read(table, reading)
    target, kept = find_column(target, table), [find_column(name, table) for name in listed(keep)]
    values = target_values(table[target], task)
    known = ~pd.isna(values)

    # Split first: whatever is learned below comes from the training rows.
    rows = choose_split(table, target, split, kept, known, seed)
    codings = candidates(target, values[rows.training], task)
    choices = choose_encoders(table.drop(columns=[target]).iloc[rows.training], kept, rows.ids)
    encoders = {name: each for name, each in choices.items() if not isinstance(each, str)}
    problem = Problem(encode(encoders, table, notes), values, rows)
    if isinstance(dates := encoders.get(rows.by_date), DateColumn) and len(dates.parts) > 1:
        # A few months' rise may be only a season, so the trend has to earn its place.
        dates.parts.remove("trend")
        plainer = problem._replace(x=encode(encoders, table, []))
        if plainer.linear_loss(codings[-1]) < problem.linear_loss(codings[-1]) + 0.02:
            problem = plainer
        else:
            dates.parts.insert(0, "trend")

    coding, network, history, contest = problem.contest(codings, seed)
    return TableModel(
        target=target,
        coding=coding,
        encoders=encoders,
        network=network,
        history=history,
        contest=contest,
        training_rows=rows.training,
        validation_rows=rows.validation,
        test_rows=rows.test,
        dropped_rows=np.flatnonzero(~known),
        how_split=rows.how,
        columns={name: describe(each, table[name][known]) for name, each in choices.items()},
        notes=notes,
        **judge(problem, coding, network, encoders),
    )


def _read(source: Any, reading: dict[str, Any]) -> tuple[pd.DataFrame, list[str]]:
    """The table with a type for each column, and the notes that the user has not yet seen."""
    shown = source.attrs.get("notes", []) if isinstance(source, pd.DataFrame) else []
    if not isinstance(source, pd.DataFrame):
        of_file = {name: reading.pop(name, None) for name in ("header", "sep", "encoding", "sheet")}
        source = read_cells(source, **of_file)
    check_shape(*source.shape)
    if len(twice := source.columns[source.columns.duplicated()]):
        raise ValueError(f"Several columns are called {quoted(twice)}. Rename all but one.")
    if unknown := set(reading) - {"decimal", "dayfirst", "categories", "missing"}:
        raise TypeError(f"fit_table takes no {min(unknown)}= here. Is it one for read_table?")
    table = typed(source.reset_index(drop=True), rough=True, **reading)
    return table, [note for note in table.attrs["notes"] if note not in shown]
