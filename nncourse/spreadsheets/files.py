"""Stage 1: a file becomes a grid of cells, before anything is known about headers or numbers."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from bs4 import UnicodeDammit

from nncourse.spreadsheets.cells import GAPS, visible
from nncourse.spreadsheets.limits import check_shape, check_size
from nncourse.spreadsheets.numerals import is_number
from nncourse.spreadsheets.workbooks import sheet_cells

SAMPLE = 200  # so many lines show what a file is like
SEPARATORS = "\t;|,"  # the comma loses a tie, since it may be a decimal mark


class Grid(NamedTuple):
    cells: pd.DataFrame  # indexed by line, counting from 1. An empty cell is ""
    sep: str = ""
    lines: list[str] = []  # as typed

    def ends_filled(self, line: int) -> bool:
        """Whether a line of text stops at its last value, with no empty cells typed after it."""
        return bool(self.lines) and not self.lines[line - 1].rstrip(' "').endswith(self.sep)


def read_grid(
    path: Any, sep: str | None, encoding: str | None, sheet: str | None, notes: list[str]
) -> Grid:
    file = Path(path).expanduser()
    if not file.is_file():
        raise FileNotFoundError(
            f"There is no file '{path}'. Check the spelling, and give its full path or put it in "
            "the notebook's folder."
        )
    check_size(f"'{file.name}'", file.stat().st_size / 1e6, "megabytes")
    data = file.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return Grid(sheet_cells(data, sheet, notes))
    check_size("The table", max(map(data.count, b"\n\r")) - SAMPLE, "rows")
    return _text_grid(_decoded(data, encoding, notes), " " if sep == r"\s+" else sep)


def _decoded(data: bytes, encoding: str | None, notes: list[str]) -> str:
    cure = 'Save it as "CSV UTF-8", or give read_table its encoding, such as encoding="cp1251".'
    if encoding or not data:
        try:
            return data.decode(encoding or "utf-8")
        except (UnicodeError, LookupError):
            raise ValueError(f"The file cannot be read as {encoding!r}. {cure}") from None
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    if not str(text.original_encoding).startswith("utf"):
        notes.append(f"Read the text as {text.original_encoding}. If letters look wrong: {cure}")
    return text.unicode_markup or ""


def _text_grid(text: str, sep: str | None) -> Grid:
    if sep is not None and (not isinstance(sep, str) or len(sep) != 1 or sep in '"\r\n'):
        raise ValueError(f'sep is {sep!r}. Pass the one character between cells, such as ";".')
    if re.search("[\x01-\x08]", text[:1000]):
        raise ValueError("The file is not text. Save it as CSV or xlsx, or pass its encoding=.")
    text = visible(text).replace("\r\n", "\n").replace("\r", "\n").rstrip("\n")
    if declared := re.match(r"sep=(.)\n", text):  # Excel's own hint
        sep, text = sep or declared[1], text[5:]
    lines = text.split("\n")
    sample = [line.strip(" ") for line in lines[:SAMPLE] if line.strip()]
    sep = sep or _separator(sample)
    widths = _widths(sample, sep) or Counter([1])
    usual = max(widths, key=widths.__getitem__)
    check_shape(len(lines) - SAMPLE, usual)
    check_size("The table", len(lines) * max(widths) / 2, "cells")  # one long line widens all
    spare = sep.join("x" * (max(widths) + 2))  # a line 0, with room for a few cells too many
    options: dict[str, Any] = {"dtype": object, "na_filter": False, "skip_blank_lines": False}
    try:
        source = io.BytesIO(f"{spare}\n{text}\n".encode())
        cells = pd.read_csv(source, sep=sep, header=None, skipinitialspace=True, **options)
    except pd.errors.ParserError as error:
        line = int(re.findall(r"(?:line|row) (\d+)", f"{error} row 1")[0])
        unclosed = "EOF" in str(error)
        raise (_stray_quote(line) if unclosed else too_many_cells(line - 1, usual)) from None
    if len(cells) <= len(lines):
        cells.index = _first_lines(cells, lines, sep, usual)
    return Grid(cells.iloc[1:], sep, lines)


def _widths(sample: list[str], sep: str) -> Counter[int]:
    widths: Counter[int] = Counter()
    with suppress(csv.Error):  # a stray quotation mark, which is reported later
        widths.update(map(len, csv.reader(sample, delimiter=sep, skipinitialspace=True)))
    return widths


def _separator(sample: list[str]) -> str:
    """The one that cuts the most lines into the same number of cells, or failing that a space."""
    name, *below = [line.strip() for line in sample] or [""]
    if not set(name) & set(SEPARATORS) and all(c in GAPS or is_number(c) for c in below):
        return ";"  # a single column, in which the comma of 1,5 parts nothing
    even = {
        sep: max((lines for width, lines in _widths(sample, sep).items() if width > 1), default=0)
        for sep in SEPARATORS + " "
    }
    best = max(SEPARATORS, key=even.__getitem__)
    spaced = " " in name and any(map(is_number, sample[-1].split()))
    return " " if spaced and even[" "] > 2 * even[best] else best


def _first_lines(cells: pd.DataFrame, lines: list[str], sep: str, width: int) -> pd.Index:
    """Where each row starts, when some cells hold line breaks. A stray " makes such cells too."""
    spans = np.array(["".join(row).count("\n") + 1 for row in cells.to_numpy().tolist()])
    starts = spans.cumsum() - spans
    broken = {s: lines[s - 1 : s - 1 + n] for s, n in zip(starts, spans, strict=True) if n > 1}
    for start, spanned in broken.items():
        try:
            list(csv.reader(spanned, delimiter=sep, skipinitialspace=True, strict=True))
        except csv.Error:
            raise _stray_quote(start) from None
    widths = [line.count(sep) + 1 for spanned in broken.values() for line in spanned]
    if set(widths) == {width} != {1} and sum(widths) > 4:  # too many whole rows to be chance
        raise _stray_quote(min(broken))
    return pd.Index(starts)


def _stray_quote(line: int) -> ValueError:
    return ValueError(
        f'Line {line:,} opens a quotation mark (") that runs on over the rows below. Close it on '
        "that line, or remove it."
    )


def too_many_cells(line: int, width: int) -> ValueError:
    return ValueError(
        f"Line {line:,} has more cells than the table's {width:,}. Put quotation marks around a "
        "value that contains the separator. If the separator or the header was mistaken, or the "
        "first column has no name, pass sep= or header= to read_table."
    )
