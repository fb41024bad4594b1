"""Every test here that asks for `lesson` runs on each notebook. Pick one with -k 03_."""

import contextlib
import io
import re
from types import SimpleNamespace
from unittest import mock

import nbformat
import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell

from nncourse import checker, plots
from nncourse.commands.resources import notebooks_folder

WORKED = re.compile(r"```python\n(.*?)```\n\nThis prints:\n\n```text\n(.*?)```", re.DOTALL)
OTHER_SEEDS = 1000  # added to every seed that a lesson uses


@pytest.fixture(params=sorted(notebooks_folder().glob("*.ipynb")), ids=lambda path: path.stem)
def lesson_path(request):
    return request.param


@pytest.fixture
def lesson(lesson_path):
    return nbformat.read(lesson_path, as_version=4)


class Run:
    """A lesson's cells, run in this process. Figures are built but not rendered, to save time."""

    def __init__(self, lesson):
        self.cells = [cell for cell in lesson.cells if cell.cell_type == "code"]
        prose = [cell.source for cell in lesson.cells if cell.cell_type == "markdown"]
        self.worked = [block for text in prose for block in WORKED.findall(text)]
        self.names = {"__name__": "__main__"}

    def execute(self, source):
        """Run some code, and return what it prints."""
        with (
            mock.patch.object(checker, "_passed", {}),  # not the answers that other tests checked
            mock.patch.object(plots, "show", lambda *_, **__: None),
            mock.patch.object(plots, "slider", lambda draw, values, *_, **__: draw(values[0])),
            mock.patch.object(InteractiveShell, "initialized", lambda: False),
            contextlib.redirect_stdout(io.StringIO()) as printed,
        ):
            exec(source, self.names)
        return printed.getvalue()


@pytest.fixture
def run(lesson):
    return Run(lesson)


@pytest.fixture(scope="session")
def on_other_seeds():
    """Run a lesson's own cells with every seed moved, and return the names that they set."""
    default_rng = np.random.default_rng

    def moved(seed=None):
        return default_rng(seed + OTHER_SEEDS if isinstance(seed, int | np.integer) else seed)

    def names_after(number, edit=("", "")):
        [path] = notebooks_folder().glob(f"{number:02}_*.ipynb")
        run = Run(nbformat.read(path, as_version=4))
        assert any(edit[0] in cell.source for cell in run.cells), edit
        with mock.patch.object(np.random, "default_rng", moved):
            for cell in run.cells:
                run.execute(cell.source.replace(*edit))
            # The folded side points and homework answers reuse names, so each gets a copy.
            names, printed = run.names, []
            for code, _ in run.worked:
                run.names = dict(names)
                printed.append(run.execute(code))
        return SimpleNamespace(**names, printed=printed)

    return names_after
