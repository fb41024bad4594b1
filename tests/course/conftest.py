"""Every test here that asks for `lesson` runs on each notebook. Pick one with -k 03_."""

import nbformat
import pytest

from nncourse.commands.resources import notebooks_folder


@pytest.fixture(params=sorted(notebooks_folder().glob("*.ipynb")), ids=lambda path: path.stem)
def lesson_path(request):
    return request.param


@pytest.fixture
def lesson(lesson_path):
    return nbformat.read(lesson_path, as_version=4)
