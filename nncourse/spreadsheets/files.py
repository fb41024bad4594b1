"""Stage 1: a file becomes a grid of cells, before anything is known about headers or numbers."""

import io
import re
from collections import Counter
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
_AS_TYPED: Any = {"header": None, "dtype": object, "na_filter": False, "skip_blank_lines": False}
_QUOTED = re.compile('"[^"]*"')
_STRAY = 'Line {:,} opens a quotation mark (") that runs on over other rows. Close or remove it.'


class Grid(NamedTuple):
    cells: pd.DataFrame  # indexed by line, counting from 1. An empty cell is ""
    lengths: pd.Series  # how many cells each line has, the empty ones included
    sep: str = ""
    merged: list = []  # a workbook's merged cells, each as the positions of two corners


def read_grid(
    path: Any, sep: str | None, encoding: str | None, sheet: str | None, notes: list[str]
) -> Grid:
    if not (file := Path(path).expanduser()).is_file():
        raise FileNotFoundError(
            f"There is no file '{path}'. Check the spelling, and give its full path or put it in "
            "the notebook's folder."
        )
    check_size(f"'{file.name}'", file.stat().st_size / 1e6, "megabytes")
    data = file.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        cells, merged = sheet_cells(data, sheet, notes)
        return Grid(cells, pd.Series(cells.shape[1], cells.index), merged=merged)
    end = len(data.rstrip(b"\r\n\t;, "))  # a spreadsheet may save a million empty rows
    check_size("The table", max(data.count(mark, 0, end) for mark in b"\n\r") - SAMPLE, "rows")
    try:
        text = data.decode(encoding) if encoding else _recognised(data, notes)
    except UnicodeError, LookupError:
        raise ValueError(f"The file cannot be read as {encoding!r}. Try another.") from None
    return _text_grid(visible(text).replace("\r\n", "\n").replace("\r", "\n"), sep)


def _recognised(data: bytes, notes: list[str]) -> str:
    text = UnicodeDammit(data or b"\n", user_encodings=["utf-8", "cp1252"])
    if not (name := str(text.original_encoding)).startswith("utf"):
        notes.append(f"Read the text as {name}. If it looks wrong, pass encoding= to read_table.")
    return text.unicode_markup or ""


def _text_grid(text: str, sep: str | None) -> Grid:
    if (sep := " " if sep == r"\s+" else sep) and (len(sep) != 1 or sep in '"\r\n'):
        raise ValueError(f'sep is {sep!r}. Pass the one character between cells, such as ";".')
    if re.search("[\x01-\x08]", text[:1000]):
        raise ValueError("The file is not text. Save it as CSV or xlsx, or pass its encoding=.")
    if declared := re.match(r"sep=(.)\n", text):  # Excel's own hint
        sep, text = sep or declared[1], text[5:]
    lines = text.split("\n")[: text.rstrip(SEPARATORS + " \n").count("\n") + 1]
    sep = sep or _separator([line.strip(" ")[:100_000] for line in lines[:SAMPLE] if line.strip()])
    lengths = np.array([_length(line, sep) for line in lines])
    check_shape(len(lines) - SAMPLE, int(lengths.max()))
    line_0 = sep.join("x" * (lengths.max() + 1))  # tells pandas the width
    try:
        source = io.BytesIO("\n".join([line_0, *lines, ""]).encode())
        cells = pd.read_csv(source, sep=sep, skipinitialspace=True, **_AS_TYPED).iloc[1:]
    except pd.errors.ParserError as error:
        row = re.findall(r"(?:line|row) (\d+)", f"{error} row 1")[0]
        raise ValueError(_STRAY.format(int(row))) from None
    if len(cells) < len(lines):
        cells.index = _first_lines(cells, lines, sep, np.bincount(lengths).argmax())
    lengths = np.add.reduceat(lengths - 1, cells.index.to_numpy() - 1) + 1
    return Grid(cells, pd.Series(lengths, cells.index), sep)


def _length(line: str, sep: str) -> int:
    line = _QUOTED.sub("x", line) if '"' in line else line
    return len(line.split() or [""]) if sep == " " else line.count(sep) + 1


def _separator(sample: list[str]) -> str:
    """The one that cuts the most lines into the same number of cells, or failing that a space."""
    name, *below = sample or [""]
    if not set(name) & set(SEPARATORS) and all(c in GAPS or is_number(c) for c in below):
        return ";"  # a single column, in which the comma of 1,5 parts nothing
    even = {}
    for sep in SEPARATORS + " ":
        lengths = Counter(_length(line, sep) for line in sample)
        even[sep] = max(count * (length > 1) for length, count in lengths.items())
    best = max(SEPARATORS, key=even.__getitem__)
    spaced = " " in name and any(map(is_number, sample[-1].split()))
    return " " if spaced and even[" "] > 2 * even[best] else best


def _first_lines(cells: pd.DataFrame, lines: list[str], sep: str, width: Any) -> pd.Index:
    """Where each row starts, when some cells hold line breaks. A stray " makes such cells too."""
    spans = np.array(["".join(row).count("\n") + 1 for row in cells.to_numpy().tolist()])
    starts = spans.cumsum() - spans
    broken = {s + 1: lines[s : s + n] for s, n in zip(starts, spans, strict=True) if n > 1}
    lengths = {s: [_length(line, sep) for line in broken[s] if line] for s in broken}
    whole = {s for s in broken if set(lengths[s]) == {width} != {1}}
    for start, spanned in broken.items():
        # Among many cells of prose, a few lines may have a row's commas by chance.
        chance = 4 if len(whole) == len(broken) else 12
        if "".join(spanned).count('"') % 2 or (start in whole and sum(lengths[start]) > chance):
            raise ValueError(_STRAY.format(start))
    return pd.Index(starts + 1)
