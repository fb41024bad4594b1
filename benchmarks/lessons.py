"""Every lesson and cell, run in a fresh kernel as Run All would."""

from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from benchmarks.measuring import duration, table, timed
from nncourse.commands.resources import notebooks_folder


def report() -> str:
    runs = {path.stem: _run(path) for path in sorted(notebooks_folder().glob("*.ipynb"))}
    rows = [
        [name, duration(seconds), duration(max(cells))] for name, (seconds, cells) in runs.items()
    ]
    rows.append(["whole course", duration(sum(seconds for seconds, _ in runs.values())), ""])
    return table(["lesson", "time", "slowest cell"], rows)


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
