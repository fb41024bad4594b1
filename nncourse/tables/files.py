"""From a file to its rows of cells, before anything is known about headers or numbers."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from bs4 import UnicodeDammit

from nncourse.guards.inputs import choose
from nncourse.tables.cells import GAPS, tidy
from nncourse.tables.limits import check_shape, check_size
from nncourse.tables.numerals import is_number
from nncourse.tables.wording import quoted

Row = list[Any]
Rows = dict[int, Row]  # by line number, counting from 1 as an editor or a spreadsheet does

ENCODINGS = ["utf-8", "cp1252", "utf-16le", "utf-16be"]
SEPARATORS = "\t;|,"  # the comma loses a tie, since it may be a decimal mark


def file_bytes(path: Any) -> bytes:
    try:
        file = Path(path).expanduser()
    except TypeError:
        raise ValueError(
            f'Got a {type(path).__name__}. Pass the name of a file, such as "my.csv"; '
            "fit_table also takes a pandas DataFrame."
        ) from None
    if not file.is_file():
        raise FileNotFoundError(
            f"There is no file '{path}'. Check the spelling, and give its full path or put it in "
            "the notebook's folder."
        )
    check_size(f"'{file.name}'", file.stat().st_size / 1e6, "megabytes")
    return file.read_bytes()


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def decoded(data: bytes, encoding: str | None, notes: list[str]) -> str:
    """The file's text: as its byte-order mark says, else UTF-8, else Windows' form of Latin-1."""
    cure = 'Save it as "CSV UTF-8", or pass its encoding to read_table, such as encoding="cp1251".'
    if encoding is None and data:
        encoding = UnicodeDammit(data, user_encodings=ENCODINGS[:2]).original_encoding
        if encoding not in ENCODINGS:
            raise ValueError(f"The file is not text in UTF-8, UTF-16 or Latin-1. {cure}")
        if encoding == "cp1252":
            notes.append("Read the text as Latin-1. If letters look wrong, pass encoding=.")
    try:
        return data.decode(encoding or "utf-8").lstrip("\ufeff").replace("\0", "")
    except (UnicodeError, LookupError):
        raise ValueError(f"The file cannot be read as {encoding!r}. {cure}") from None


def text_rows(text: str, sep: str | None) -> tuple[Rows, str]:
    """The rows of a CSV or TSV file, and the separator between their cells."""
    lines = io.StringIO(text, newline=None).readlines()
    if lines and (declared := re.fullmatch(r"sep=(.)\n", lines[0])):  # Excel's own hint
        sep, lines[0] = sep or declared[1], "\n"
    if not sep and _is_one_column_of_decimals(lines):
        sep = ";"
    sep = sep or max(SEPARATORS, key=lambda candidate: _even_rows(lines, candidate))
    return _collect(_split(lines, sep)), sep


def _is_one_column_of_decimals(lines: list[str]) -> bool:
    """A single name above lines such as 1,5: their commas part nothing."""
    name, *below = [line.strip() for line in lines[:200] if line.strip()] or [""]
    return not set(name) & set(SEPARATORS) and all(c in GAPS or is_number(c) for c in below)


def _even_rows(lines: list[str], sep: str) -> int:
    """How many of the first rows this separator cuts into the same number of cells."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        for row in islice(csv.reader(lines, delimiter=sep, skipinitialspace=True), 200):
            widths[len(row)] += len(row) > 1
    return max(widths.values(), default=0)


def _split(lines: list[str], sep: str) -> Iterator[tuple[int, Row]]:
    reader, done = csv.reader(lines, delimiter=sep, skipinitialspace=True), 0
    try:
        for row in reader:
            if reader.line_num > done + 1:  # a line break in a cell, or a quote swallowing rows
                spanned = lines[done : reader.line_num]
                list(csv.reader(spanned, delimiter=sep, skipinitialspace=True, strict=True))
            yield done + 1, row
            done = reader.line_num
    except csv.Error:
        raise ValueError(
            f'Line {done + 1:,} opens a quotation mark (") that is not closed, or has a cell of '
            f"over {csv.field_size_limit():,} characters. Correct that line."
        ) from None


def sheet_rows(data: bytes, sheet: str | None, notes: list[str]) -> Rows:
    """The rows of a workbook's sheet: the one named, or else the fullest."""
    from openpyxl import load_workbook  # type: ignore[import-untyped]

    try:
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except (BadZipFile, KeyError, OSError):
        raise ValueError(
            "The file is not a readable xlsx workbook: it may be xls, ods or zip, damaged, or "
            "locked with a password. Open it and save it as xlsx or CSV."
        ) from None
    with closing(book):
        sheets = {each.title: each for each in book.worksheets}
        if sheet is None and len(sheets) > 1:
            sizes = {
                name: sum(cell != "" for _, row in islice(_cells(each), 500) for cell in row)
                for name, each in sheets.items()
            }
            sheet = max(sizes, key=sizes.__getitem__)
            if others := [name for name in sizes if sizes[name] and name != sheet]:
                notes.append(f"Read sheet {quoted([sheet])}. For {quoted(others)}, pass sheet=.")
        chosen = book.worksheets[0] if sheet is None else choose("sheet", sheet, sheets)
        rows = _collect(_cells(chosen))
    width = max(map(len, rows.values()), default=0)
    return {line: row + [""] * (width - len(row)) for line, row in rows.items()}


def _cells(sheet: Any) -> Iterator[tuple[int, Row]]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut rows off
    for line, values in enumerate(sheet.values, 1):
        row = ["" if v is None else str(v).upper() if isinstance(v, bool) else v for v in values]
        while row and row[-1] == "":
            row.pop()
        yield line, row


def _collect(numbered: Iterable[tuple[int, Row]]) -> Rows:
    """Keep the rows that hold anything, and give up as soon as they are too many."""
    rows, width = {}, 0
    for line, row in numbered:
        if any(tidy(cell) != "" for cell in row):
            rows[line] = row
            if len(row) > width or len(rows) % 1000 == 0:
                width = max(width, len(row))
                check_shape(len(rows) - 1, width)
    check_shape(len(rows) - 1, width)
    return rows
