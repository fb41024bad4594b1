"""The cells of one sheet of an xlsx file."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zipfile import ZipFile

import pandas as pd

from nncourse.guards.inputs import choose
from nncourse.spreadsheets.cells import tidy
from nncourse.spreadsheets.limits import check_size
from nncourse.spreadsheets.wording import quoted

# A formula with no value after it. One whose value is an empty text is marked t="str".
_UNSAVED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')


def sheet_cells(data: bytes, sheet: str | None, notes: list[str]) -> pd.DataFrame:
    """The sheet named, or else the fullest that is not hidden, indexed by row from 1."""
    with _readable():
        parts = ZipFile(io.BytesIO(data))
    unpacked = sum(part.file_size for part in parts.infolist())
    check_size("The workbook", unpacked / 1e6, "megabytes when unpacked")
    with _readable():
        file = pd.ExcelFile(io.BytesIO(data), engine="openpyxl")
        sheets: dict[str, Any] = {each.title: each for each in file.book.worksheets}
        shown = [name for name, each in sheets.items() if each.sheet_state == "visible"]
        sizes = {name: (_cells(file, name, 200) != "").to_numpy().sum() for name in shown}
        fullest = max(sizes, key=sizes.__getitem__)
    if sheet is None and (others := [name for name in shown if sizes[name] and name != fullest]):
        notes.append(f"Read sheet '{fullest}'. For {quoted(others)}, pass sheet= to read_table.")
    chosen = choose("sheet", sheet or fullest, sheets)
    with _readable():
        unsaved = _UNSAVED.search(parts.read(chosen._worksheet_path))
        cells = _cells(file, chosen.title)
    if unsaved:
        raise ValueError(
            f"The formula in cell {unsaved[1].decode()} has no saved value. Open the file in a "
            "spreadsheet program, which works it out, and save it again."
        )
    return cells.set_axis(cells.index + 1)


def _cells(file: pd.ExcelFile, name: str, rows: int | None = None) -> pd.DataFrame:
    cells: Any = pd.read_excel(file, name, header=None, dtype=object, na_filter=False, nrows=rows)
    return pd.DataFrame([list(map(_as_shown, row)) for row in cells.to_numpy()], dtype=object)


def _as_shown(cell: Any) -> Any:
    if isinstance(cell, bool):
        return str(cell).upper()
    return "#N/A" if pd.isna(cell) else tidy(cell)  # pandas reads every error as NaN


@contextmanager
def _readable() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # which one is raised depends on the part that is broken
        raise ValueError(
            "The file is not a readable xlsx workbook: it may be xls, ods or zip, damaged, or "
            "locked with a password. Open it and save it as xlsx or CSV."
        ) from error
