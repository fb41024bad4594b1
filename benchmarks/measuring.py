"""Taking times, and writing them as Markdown."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple


class Row(NamedTuple):
    """One line of the table. `others` holds the peers' seconds for the same work."""

    what: str
    on: str
    seconds: float
    others: dict[str, float] = {}

    def cells(self) -> list[str]:
        ratios = (f"{name} {ratio(each / self.seconds)}" for name, each in self.others.items())
        return [self.what, self.on, duration(self.seconds), ", ".join(ratios)]


def timed(call: Callable[[], Any]) -> tuple[float, Any]:
    """Seconds on the wall clock, and the call's result."""
    start = time.perf_counter()
    result = call()
    return time.perf_counter() - start, result


def best_of(rounds: int, *calls: Callable[[], Any]) -> list[tuple[float, Any]]:
    """Each call's quickest round. They take turns, so that a busy spell slows all alike."""
    runs = [[timed(call) for call in calls] for _ in range(rounds)]
    return [min(each, key=lambda run: run[0]) for each in zip(*runs, strict=True)]


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= size:
            return f"{_rounded(seconds / size)} {unit}"
    return f"{_rounded(seconds / 1e-6)} µs"


def ratio(value: float) -> str:
    return f"{value:.2f}×" if value < 3 else f"{_rounded(value)}×"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def _rounded(value: float) -> str:
    return f"{value:.1f}" if value < 100 else f"{value:,.0f}"
