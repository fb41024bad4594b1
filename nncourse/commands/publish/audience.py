"""Taking out of a lesson what its audience has no use for, or should not have."""

import re

from nncourse.commands.publish.exercise_cells import exercises_of
from nncourse.commands.publish.lessons import Lesson, has_tag

_YOUR_VERSION = re.compile(r"""\byour_version\(\s*["'](\w+)["'][\w\s,]*\)""")
_YOURS = re.compile(r"\byour_(\w+)")  # as in your_update = your_version("update")
_IDLE_LINES = re.compile(
    r"^(?:(\w+) = \1|from nncourse\.exercises import [\w ,]+)(?: *#.*)?$\n?", re.MULTILINE
)
_NOTICE = re.compile(r"^Using the course's solution .*\n?", re.MULTILINE)
_IN_SENTENCE = r"(?:[^.!?\n]|[.!?](?=\S))*"
_FOR_JUPYTER = re.compile(
    rf'(?s:<span class="in-jupyter">.*?</span>) ?'
    rf"|(?:^|(?<=[.!?] )){_IN_SENTENCE}`your_version\b{_IN_SENTENCE}[.!?:]? ?",
    re.MULTILINE,
)


def keep_what_readers_need(lesson: Lesson) -> None:
    """Drop what is about running the notebook. Code reads as if every exercise had been done."""
    functions = {name: cell.function for name, cell in exercises_of(lesson).items()}
    for cell in lesson.cells:
        cell.source = _YOURS.sub(lambda name: functions.get(name[1], name[0]), cell.source)
        if cell.cell_type == "markdown":
            cell.source = _FOR_JUPYTER.sub("", cell.source)
        elif cell.cell_type == "code" and not has_tag(cell, "exercise"):
            code = _YOUR_VERSION.sub(lambda call: functions.get(call[1], call[1]), cell.source)
            cell.source = _IDLE_LINES.sub("", code).strip("\n")
            for output in cell.outputs:
                if "text" in output:
                    output.text = _NOTICE.sub("", output.text)
            cell.outputs = [output for output in cell.outputs if output.get("text") != ""]


def withhold_solutions(lesson: Lesson) -> None:
    for name, exercise in exercises_of(lesson).items():
        if "✓ Correct" in str(lesson.cells[exercise.position].outputs):
            raise ValueError(
                f"{lesson.path.name} holds a correct answer to {name}, which --no-solutions would "
                "publish. Put the blank exercise back, run it and save, then build again."
            )
    lesson.notebook.cells = [
        cell
        for cell in lesson.cells
        if not has_tag(cell, "homework-answer")
        and not (cell.cell_type == "code" and re.search(r"(?m)^solution\(", cell.source))
    ]
