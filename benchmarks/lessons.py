"""Every lesson and cell, run in a fresh kernel as Run All would."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from benchmarks.measuring import Row, timed
from nncourse.commands.resources import notebooks_folder


def measure() -> Iterator[Row]:
    runs = {path.stem[:2]: _run(path) for path in sorted(notebooks_folder().glob("*.ipynb"))}
    lessons = {number: seconds for number, (seconds, _) in runs.items()}
    cells = {number: max(times) for number, (_, times) in runs.items()}
    yield Row("Run All", f"all {len(runs)} lessons", sum(lessons.values()))
    yield Row("Run All", "the median lesson", median(lessons.values()))
    for what, times in (("lesson", lessons), ("cell", cells)):
        slowest = max(times, key=times.__getitem__)
        yield Row("Run All", f"the slowest {what} ({slowest})", times[slowest])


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
