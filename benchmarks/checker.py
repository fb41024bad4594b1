"""The wait for a verdict, on the tests' corpus of answers, and `nncourse progress` for a class."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from runpy import run_path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measuring import best_of, duration, table, timed
from nncourse.checker.slips import KINDS
from nncourse.commands.resources import notebooks_folder
from nncourse.exercises import EXERCISES, check

CORPUS = Path(__file__).parent.parent / "tests" / "exercises" / "conftest.py"
OUTCOMES = ("right", "a known mistake", "found by repair", "searched in vain")
STUDENTS = 120


def report() -> str:
    rows = [
        [f"`check`, {kind}", str(len(times)), duration(median(times)), duration(max(times))]
        for kind, times in _checks().items()
    ]
    rows.append([f"`nncourse progress`, {STUDENTS} students", "1", "", duration(_progress())])
    return table(["call", "count", "median", "slowest"], rows)


def _checks() -> dict[str, list[float]]:
    """Each answer of the corpus as it stands and with each of its slips, and every solution."""
    corpus = run_path(str(CORPUS))
    answers = [(name, exercise.solution) for name, exercise in EXERCISES.items()]
    for answer in (answer for lesson in corpus["CORPORA"].values() for answer in lesson):
        sources = [answer.source(), *map(answer.source, answer.slips)]
        answers += [(answer.exercise, corpus["run_cell"](source)) for source in sources]
    times: dict[str, list[float]] = {kind: [] for kind in OUTCOMES}
    for name, function in answers:
        [(seconds, result)] = best_of(2, partial(check, name, function))
        if result.mistake in (*KINDS, "endless-loop"):
            times["found by repair"].append(seconds)
        else:
            kind = "a known mistake" if result.mistake else "searched in vain"
            times["right" if result else kind].append(seconds)
    return times


def _progress() -> float:
    """Every student has every lesson, run to the end with its figures."""
    with TemporaryDirectory() as folder:
        for student in range(STUDENTS):
            Path(folder, f"student{student}").mkdir()
            for lesson in notebooks_folder().glob("*.ipynb"):
                Path(folder, f"student{student}", lesson.name).symlink_to(lesson)
        command = [sys.executable, "-m", "nncourse", "progress", folder]
        return timed(lambda: subprocess.check_output(command))[0]
