"""Small pieces of the notes, errors and report."""

from collections.abc import Iterable
from typing import Any


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(values: Iterable[Any], most: int = 3) -> str:
    """The first few values, as typed."""
    listed = list(values)
    more = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    texts = map(str, listed[:most])
    return ", ".join(f"'{text[:60]}{'…' * (len(text) > 60)}'" for text in texts) + more
