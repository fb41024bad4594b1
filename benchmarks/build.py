"""`nncourse build`, for one lesson and for the course."""

import shutil
import subprocess
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import duration, table, timed
from nncourse.commands.resources import notebooks_folder


def report() -> str:
    lessons = sorted(notebooks_folder().glob("*.ipynb"))
    with TemporaryDirectory() as folder:
        shutil.copy(lessons[0], folder)
        rows = [["1 lesson", _build("--from", folder)], [f"{len(lessons)} lessons", _build()]]
    return table(["`nncourse build`", "time"], rows)


def _build(*options: str) -> str:
    program = Path(sysconfig.get_path("scripts"), "nncourse")
    with TemporaryDirectory() as folder:
        command = [str(program), "build", folder, *options]
        seconds, _ = timed(lambda: subprocess.check_output(command))
    return duration(seconds)
