"""Counts, values, numbers and tables as plain text, for errors, notes and reports."""

from collections.abc import Iterable, Sequence
from numbers import Integral, Real
from typing import Any


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def first_few(values: Iterable[Any], most: int = 5) -> str:
    listed = list(values)
    more = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return ", ".join(map(str, listed[:most])) + more


def quoted(values: Iterable[Any], most: int = 3) -> str:
    """The first few values, as typed."""
    return first_few((f"'{text[:60]}{'…' * (len(text) > 60)}'" for text in map(str, values)), most)


def number_text(value: Any, digits: int = 2) -> str:
    """A number with a true minus sign and no negative zero; anything else as it prints."""
    if isinstance(value, Real) and not isinstance(value, bool):
        places = 0 if isinstance(value, Integral) else digits
        return f"{value:z,.{places}f}".replace("-", "−")
    return str(value)


def aligned(rows: Sequence[Sequence[str]], widest: int = 200) -> str:
    """Rows of text in columns. A cell wider than `widest` pushes only its own row along."""
    widths = [min(widest, max(map(len, column))) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows)
