"""The first release, taken from git, so that tests can run it beside today's package."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

RELEASE = "d0277f7"
ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """A folder with the release's package, lessons and docs."""
    command = ["git", "archive", RELEASE, "nncourse", "notebooks", "docs"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"needs a clone whose history has {RELEASE}")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="session")
def run_in_release(release):
    """Run Python code with the release's package in place of today's."""

    def run(code, folder):
        environment = os.environ | {"PYTHONPATH": str(release)}
        subprocess.run([sys.executable, "-c", code], cwd=folder, env=environment, check=True)

    return run
