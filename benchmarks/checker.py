"""The wait for a verdict, on the tests' corpus of answers, and `nncourse progress` for a class."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from runpy import run_path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measuring import Row, best_of, timed
from nncourse.checker.slips import KINDS
from nncourse.commands.resources import notebooks_folder
from nncourse.exercises import EXERCISES, check
from nncourse.guards.wording import counted

CORPUS = Path(__file__).parent.parent / "tests" / "exercises" / "conftest.py"
OUTCOMES = ("right", "a known mistake", "found by repair", "searched in vain")


def measure() -> Iterator[Row]:
    checks = _checks()
    every = [seconds for times in checks.values() for seconds in times]
    yield Row("`check`", f"the median of {len(every)} answers", median(every))
    for kind, times in checks.items():
        yield Row("`check`", f"the slowest of {len(times)}: {kind}", max(times))
    for students in (1, 120):
        yield Row("`nncourse progress`", counted(students, "student"), _progress(students))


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


def _progress(students: int) -> float:
    """Every student has every lesson, run to the end with its figures."""
    with TemporaryDirectory() as folder:
        for student in range(students):
            Path(folder, f"student{student}").mkdir()
            for lesson in notebooks_folder().glob("*.ipynb"):
                Path(folder, f"student{student}", lesson.name).symlink_to(lesson)
        command = [sys.executable, "-m", "nncourse", "progress", folder]
        return timed(lambda: subprocess.check_output(command))[0]
