"""The cells of one sheet of an xlsx file."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zipfile import ZipFile

import pandas as pd
from python_calamine import CalamineSheet, CellError, SheetVisibleEnum, load_workbook

from nncourse.guards.inputs import choose
from nncourse.guards.wording import quoted
from nncourse.spreadsheets.cells import tidy
from nncourse.spreadsheets.limits import check_shape, check_size

# A formula with no value after it. One whose value is an empty text is marked t="str".
_UNSAVED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')


def sheet_cells(data: bytes, name: str | None, notes: list[str]) -> tuple[pd.DataFrame, list]:
    """The sheet named, or else the fullest that is not hidden, and its merged cells' corners."""
    with _readable():
        parts = ZipFile(io.BytesIO(data))
    unpacked = sum(part.file_size for part in parts.infolist())
    check_size("The workbook", unpacked / 1e6, "megabytes when unpacked")
    with _readable():
        book = load_workbook(io.BytesIO(data))
        sheets = {n: book.get_sheet_by_name(n, load_merged_cells=True) for n in book.sheet_names}
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sizes = {n: (_cells(sheets[n], 200) != "").to_numpy().sum() for n in shown}
        fullest = max(sizes, key=sizes.__getitem__)
    if name is None and (others := [n for n in shown if sizes[n] and n != fullest]):
        notes.append(f"Read sheet '{fullest}'. For {quoted(others)}, pass sheet= to read_table.")
    sheet = choose("sheet", name or fullest, sheets)
    check_shape(sheet.height, sheet.width)
    part = f"xl/worksheets/sheet{book.sheet_names.index(sheet.name) + 1}.xml"
    if part in parts.namelist() and (unsaved := _UNSAVED.search(parts.read(part))):
        raise ValueError(
            f"The formula in cell {unsaved[1].decode()} has no saved value. Open the file in a "
            "spreadsheet program, which works it out, and save it again."
        )
    return _cells(sheet), sheet.merged_cell_ranges


def _cells(sheet: CalamineSheet, count: int | None = None) -> pd.DataFrame:
    rows = sheet.to_python(skip_empty_area=False, nrows=count, preserve_errors=True)
    shown = [list(map(_as_shown, row)) for row in rows]
    return pd.DataFrame(shown, index=range(1, len(rows) + 1), dtype=object)


def _as_shown(cell: Any) -> Any:
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() else cell
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.value if isinstance(cell, CellError) else tidy(cell)


@contextmanager
def _readable() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # which one is raised depends on the part that is broken
        raise ValueError(
            f"The file is not a readable xlsx workbook ({error}). It may be xls, ods or zip, "
            "damaged, or locked with a password. Open it and save it as xlsx or CSV."
        ) from error
