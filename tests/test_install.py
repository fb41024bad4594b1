"""Installed far from the checkout, the command works and the copied lessons run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from nncourse.commands.resources import notebooks_folder

pytestmark = pytest.mark.install

ROOT = notebooks_folder().parent
UV = [sys.executable, "-m", "uv"]


def run(*command, cwd):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(requirement, home):
    """Install into a new environment, and return a function that finds its programs."""
    run(*UV, "venv", "--python", sys.executable, "env", cwd=home)
    run(*UV, "pip", "install", "--python", "env", requirement, cwd=home)
    scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")
    return lambda program: shutil.which(program, path=scripts)


@pytest.fixture
def home(tmp_path):
    folder = tmp_path / "cours d'été à Zürich"
    folder.mkdir()
    return folder


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built by way of the source archive, which therefore has to be complete too."""
    pytest.importorskip("uv", reason="needs uv, from the dev extra")
    folder = tmp_path_factory.mktemp("dist")
    run(*UV, "build", "--python", sys.executable, "--out-dir", folder, cwd=ROOT)
    [path] = folder.glob("*.whl")
    return path


def start_and_run(program, home, pattern):
    where = run(program("python"), "-c", "import nncourse; print(nncourse.__file__)", cwd=home)
    assert Path(where.strip()).is_relative_to(home.resolve())

    run(program("nncourse"), "start", "--no-launch", cwd=home)
    folder = home / "my-course"
    names = {path.name for path in folder.glob("*.ipynb")}
    assert names == {path.name for path in notebooks_folder().glob("*.ipynb")}
    assert (folder / "docs/glossary.md").is_file()
    run(program("jupyter-execute"), *sorted(folder.glob(pattern)), cwd=folder)


def test_wheel_runs_every_lesson(wheel, home):
    program = install(wheel, home)
    start_and_run(program, home, "*.ipynb")
    assert list(home.glob("env/**/nncourse/commands/start/jupyter/labconfig/*.json"))

    build = subprocess.run([program("nncourse"), "build"], cwd=home, capture_output=True, text=True)
    assert build.returncode == 1
    assert "[publish]" in build.stderr and "Traceback" not in build.stderr


def test_wheel_builds_the_lecture_edition(wheel, home):
    run(install(f"{wheel}[publish]", home)("nncourse"), "build", cwd=home)
    assert (home / "_build/index.html").is_file()
    assert list(home.glob("_build/slides/00_*.html")) and list(home.glob("_build/figures/*.png"))


def test_git_url_runs_the_first_lesson(home):
    pytest.importorskip("uv", reason="needs uv, from the dev extra")
    start_and_run(install(f"git+{ROOT.as_uri()}", home), home, "00_*.ipynb")
