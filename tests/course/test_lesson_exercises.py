"""The lessons and the registry agree on the exercises, and each lesson runs once it is solved."""

import ast
import re

import pytest
from ipykernel.kernelspec import get_kernel_dict
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from nncourse.commands.resources import notebooks_folder
from nncourse.exercises import EXERCISES


class ThisPython(KernelSpecManager):
    """Someone's own "python3" kernel may belong to another environment."""

    def get_kernel_spec(self, kernel_name):
        return KernelSpec(**get_kernel_dict())


def exercise_cells(lesson):
    """Each exercise cell, with the name that its last line checks."""
    cells = [cell for cell in lesson.cells if "exercise" in cell.metadata.get("tags", [])]
    calls = [re.match(r'check\("(\w+)", ', cell.source.splitlines()[-1]) for cell in cells]
    assert cells and all(calls), 'An exercise cell ends with check("name", function).'
    return [(call[1], cell) for call, cell in zip(calls, cells, strict=True)]


def solved(source, solution):
    """The cell with the solution pasted over its stub, as a learner would paste it."""
    name = ast.parse(solution).body[-1].name
    [stub] = [node for node in ast.parse(source).body if getattr(node, "name", "") == name]
    lines = source.splitlines()
    return "\n".join([*lines[: stub.lineno - 1], solution, *lines[stub.end_lineno :]])


def verdict(cell):
    return cell.outputs[-1].data["text/plain"]


def test_every_exercise_belongs_to_a_lesson():
    lessons = {path.stem for path in notebooks_folder().glob("*.ipynb")}
    assert {exercise.lesson for exercise in EXERCISES.values()} == lessons


def test_exercise_cells_match_the_registry(lesson, lesson_path):
    registered = [name for name, e in EXERCISES.items() if e.lesson == lesson_path.stem]
    assert sorted(name for name, _ in exercise_cells(lesson)) == sorted(registered)


def test_exercises_are_saved_as_not_attempted(lesson):
    for name, cell in exercise_cells(lesson):
        assert verdict(cell).startswith("○ Not attempted"), name


def test_sections_to_reread_are_headings_of_the_lesson(lesson):
    prose = "\n".join(cell.source for cell in lesson.cells if cell.cell_type == "markdown")
    headings = re.findall(r"(?m)^## (.*)", prose)
    headings += [heading.partition(":")[0] for heading in headings]
    sections = {name: EXERCISES[name].section for name, _ in exercise_cells(lesson)}
    assert {name: section for name, section in sections.items() if section not in headings} == {}


@pytest.mark.slow
def test_lesson_runs_with_the_solutions_filled_in(lesson, tmp_path):
    exercises = exercise_cells(lesson)
    for name, cell in exercises:
        cell.source = solved(cell.source, EXERCISES[name].source)
    kernel = AsyncKernelManager(kernel_spec_manager=ThisPython())
    NotebookClient(lesson, km=kernel).execute(cwd=tmp_path, cleanup_kc=True)

    for name, cell in exercises:
        assert verdict(cell).startswith("✓ Correct"), name
    for cell in lesson.cells:
        for output in cell.get("outputs", []):
            assert output.get("name") != "stderr", output.text
            assert "Using the course's solution" not in output.get("text", ""), cell.source
