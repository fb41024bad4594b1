"""Every lesson and cell, run in a fresh kernel as Run All would."""

from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from benchmarks.measuring import duration, table, timed, verdict
from nncourse.commands.resources import notebooks_folder

LIMITS = {"07_fitting_a_sine": 60}  # seconds; every other lesson has 20


def report() -> str:
    rows, total = [], 0.0
    for path in sorted(notebooks_folder().glob("*.ipynb")):
        seconds, cells = _run(path)
        total += seconds
        limit, slowest = LIMITS.get(path.stem, 20), max(cells)
        rows.append(
            [
                path.stem,
                duration(seconds),
                verdict(f"{limit} s", seconds <= limit),
                f"{duration(slowest)} (cell {cells.index(slowest) + 1} of {len(cells)})",
                str(sum(cell > 5 for cell in cells)),
            ]
        )
    rows.append(["whole course", duration(total), verdict("180 s", total < 180), "", ""])
    return table(["lesson", "time", "target", "slowest code cell", "cells over 5 s"], rows)


def _run(path: Path) -> tuple[float, list[float]]:
    """The lesson's time, with the kernel's start, and each code cell's."""
    lesson = nbformat.read(path, as_version=4)
    with TemporaryDirectory() as folder:
        seconds, _ = timed(lambda: NotebookClient(lesson).execute(cwd=folder))
    stamps = [cell.metadata.execution for cell in lesson.cells if "execution" in cell.metadata]
    return seconds, [
        _between(each["iopub.status.busy"], each["iopub.status.idle"]) for each in stamps
    ]


def _between(start: str, end: str) -> float:
    return (datetime.fromisoformat(end) - datetime.fromisoformat(start)).total_seconds()
