"""Learners hold copies of the release's lessons, so those still run on today's package."""

import os
import subprocess
import sys

import nbformat
import pytest


@pytest.mark.slow
@pytest.mark.parametrize("number", range(12))
def test_released_lesson_runs(release, number, tmp_path):
    [path] = (release / "notebooks").glob(f"{number:02}_*.ipynb")
    cells = nbformat.read(path, as_version=4).cells
    script = tmp_path / "lesson.py"
    script.write_text("\n".join(c.source for c in cells if c.cell_type == "code"), "utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
    run = subprocess.run(
        [sys.executable, script], cwd=tmp_path, env=environment, capture_output=True
    )
    assert run.returncode == 0, run.stderr.decode()
