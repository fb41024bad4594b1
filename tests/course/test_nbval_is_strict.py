"""Plain pytest notices a wrong number in a lesson, or a wrong sign in the engine."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from nncourse.commands.resources import notebooks_folder

ROOT = notebooks_folder().parent


@pytest.fixture
def copy(tmp_path):
    """The package and its test settings, with no lessons yet."""
    shutil.copytree(ROOT / "nncourse", tmp_path / "nncourse")
    for name in ("pyproject.toml", "conftest.py", "nbval.cfg"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "notebooks").mkdir()
    return tmp_path


def first_failure(copy):
    """Run plain pytest in the copy, and return the number of the code cell that fails first."""
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-x"],
        cwd=copy,
        env=os.environ | {"PYTHONPATH": str(copy), "PYTEST_ADDOPTS": "", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == pytest.ExitCode.TESTS_FAILED, run.stdout + run.stderr
    assert re.search("Cell outputs differ|Diverged", run.stdout), run.stdout
    return int(re.search(r"FAILED \S+::Cell (\d+)", run.stdout)[1])


@pytest.mark.parametrize("kind", ["text", "text/html"], ids=["printed", "table"])
def test_changed_number_fails(copy, kind):
    lesson = nbformat.read(notebooks_folder() / "00_start_here.ipynb", as_version=4)
    number, output = next(
        (number, texts)
        for number, cell in enumerate(c for c in lesson.cells if c.cell_type == "code")
        for texts in (output.get("data", output) for output in cell.outputs)
        if "image/png" not in texts and re.search(r"\d\.\d(<|\n)", texts.get(kind, ""))
    )
    last_digit = r"(?<=\d\.)\d(?=<|\n)"
    output[kind] = re.sub(last_digit, lambda d: str(9 - int(d[0])), output[kind], count=1)
    nbformat.write(lesson, copy / "notebooks/lesson.ipynb")
    assert first_failure(copy) == number


@pytest.mark.slow
@pytest.mark.parametrize(
    ("head", "name"),
    [
        ("IdentitySquaredError", "02_regression_head"),
        ("SigmoidCrossEntropy", "03_sigmoid_cross_entropy"),
        ("SoftmaxCrossEntropy", "04_softmax_one_hot"),
    ],
)
def test_flipped_sign_in_a_heads_gradient_fails(copy, head, name):
    shutil.copy(notebooks_folder() / f"{name}.ipynb", copy / "notebooks")
    with (copy / "nncourse/heads/__init__.py").open("a") as heads:
        heads.write(f"\n{head}.signal = lambda *arguments, f={head}.signal: -f(*arguments)\n")
    assert first_failure(copy) > 0  # the imports in cell 0 still work
