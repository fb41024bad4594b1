"""What a single cell says: padding, gaps, and when two spellings are the same label."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Any

import pandas as pd

from nncourse.guards.inputs import Array
from nncourse.guards.wording import quoted

GAPS = {"", "?", "NA", "N/A", "n/a", "na", "NaN", "nan", "NULL", "null", "<NA>", r"\N"}
GAPS |= {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}


def visible(text: str) -> str:
    """Without what the eye cannot see: no-break and zero-width spaces, and detached accents."""
    return re.sub("[\0\ufeff\u200b]", "", unicodedata.normalize("NFC", text).replace("\xa0", " "))


def tidy(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    return (cell if cell.isascii() else visible(cell)).strip()


def gaps_among(cells: Iterable[Any]) -> set[str]:
    """The ways to write a gap in this column. Beside EU or APAC, NA is North America."""
    others = {cell for cell in cells if cell not in GAPS}
    codes = all(re.fullmatch("[A-Z]{2,5}", str(cell)) for cell in others)
    return GAPS - {"NA"} if others and codes and not others & {"YES", "TRUE", "MALE"} else GAPS


def key(cell: Any) -> str:
    """One spelling for labels that differ only in case or spacing, and for 2 and 2.0."""
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return " ".join(tidy(str(cell)).casefold().split())


def distinct(column: pd.Series) -> tuple[list[Any], Array]:
    """The different cells, so that each is interpreted once, and each row's place among them."""
    try:
        codes, found = pd.factorize(column)
    except TypeError:
        raise ValueError(
            f"Column {quoted([column.name])} has cells that hold several values, such as lists. "
            "Give each value a column of its own, or leave the column out."
        ) from None
    cells = [*map(tidy, found.tolist()), ""]
    return cells, codes % len(cells)  # pandas codes a gap as -1, the last cell


def find_column(name: Any, names: Iterable[Any], cure: str = "") -> Any:
    """The column that `name` means, whatever its case and padding."""
    names = list(names)
    matches = [n for n in names if n == name] or [n for n in names if key(n) == key(name)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise ValueError(f"{len(matches)} columns are called {quoted([name])}. Rename all but one.")
    near = sorted(names, key=lambda n: -SequenceMatcher(None, key(n), key(name)).ratio())
    raise ValueError(
        f"There is no column '{name}'. The nearest names are {quoted(near, 8)}. {cure}"
    )


def listed(names: Any) -> list[Any]:
    """An argument that takes one value or several."""
    return list(names) if pd.api.types.is_list_like(names) else [names]


def is_text(column: pd.Series) -> bool:
    return pd.api.types.is_string_dtype(column.dtype) or column.dtype.kind == "m"  # as 27:00:00
