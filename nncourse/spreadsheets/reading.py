"""`read_table`: a file as people save it, to a DataFrame of numbers, dates and text."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

import pandas as pd

from nncourse.spreadsheets.cutting import find_table
from nncourse.spreadsheets.files import read_grid
from nncourse.spreadsheets.kinds import typed
from nncourse.spreadsheets.limits import check_shape

FilePath = str | PathLike[str]


def read_table(
    path: FilePath,
    *,
    header: int | bool | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    categories: str | Sequence[str] = (),
    missing: str | Sequence[Any] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file, and say what was skipped or left in doubt.

    The arguments settle what a file leaves open: the `header`'s line (from 1, or False for none),
    the separator, the decimal mark, the order of day and month, the text encoding, the sheet, the
    columns to keep as typed, and what stands for no value. The notes are in `table.attrs` too.
    """
    cells = read_cells(path, header, sep, encoding, sheet)
    table = typed(cells, decimal, dayfirst, categories, missing)
    for note in table.attrs["notes"]:
        print(note)
    return table


def read_cells(
    path: FilePath,
    header: int | bool | None = None,
    sep: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """The table's cells as they were typed, with the notes so far in `attrs`."""
    if not isinstance(path, str | PathLike):
        raise ValueError(
            f'Got a {type(path).__name__}. Pass the name of a file, such as "my.csv"; '
            "fit_table also takes a pandas DataFrame."
        )
    notes: list[str] = []
    grid = read_grid(path, sep, encoding, sheet, notes)
    cells = find_table(grid, header, notes).reset_index(drop=True)
    check_shape(*cells.shape)
    if cells.shape[1] == 1:
        notes.append("Found one column only. If there are more, pass sep= to read_table.")
    cells.attrs = {"notes": notes, "decimal": "." if grid.sep in (",", " ") else None}
    return cells
