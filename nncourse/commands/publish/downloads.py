"""A lesson as the notebook that a reader takes away."""

import json
from copy import deepcopy
from dataclasses import asdict

import nbformat

from nncourse.commands.editions import without_outputs
from nncourse.commands.publish.exercise_cells import exercises_of
from nncourse.commands.publish.lessons import Lesson


def download_files(lesson: Lesson) -> dict[str, bytes]:
    """The notebook, unrun so that it answers no prediction, and the same as a script.

    A page opened from disk may load a script, but may not fetch or download a file.
    """
    notebook = deepcopy(lesson.notebook)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":  # a learner's folder has docs/ among the lessons
            cell.source = cell.source.replace("](../docs/", "](docs/")
    file = without_outputs(notebook)
    exercises = {name: asdict(cell) for name, cell in exercises_of(lesson).items()}
    for_script = nbformat.reads(file.decode(), 4)  # here a cell's source is one string
    script = f"document.currentScript.lesson = {json.dumps([for_script, exercises])};\n"
    return {lesson.download: file, f"{lesson.download}.js": script.encode()}
