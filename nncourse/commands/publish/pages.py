"""A lesson as its page on the site: the same cells, with the answers folded."""

import re
import sys
from collections.abc import Iterator
from copy import deepcopy

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from nncourse.commands.editions import KERNEL
from nncourse.commands.publish.course import Course
from nncourse.commands.publish.exercise_cells import exercises_of
from nncourse.commands.publish.lessons import Lesson, answer_to, has_tag, unfolded
from nncourse.commands.publish.markup import render_summaries
from nncourse.commands.publish.templating import fill
from nncourse.exercises import EXERCISES

UNKNOWN = "gets no hint, solution or editor. Register it in a module beside the lessons."
OPEN_FOLD = '<details class="nn-result"><summary>Show what happened</summary>'


def page_of(lesson: Lesson, course: Course) -> NotebookNode:
    cells = deepcopy(lesson.cells)
    title, _, introduction = cells[0].source.lstrip().partition("\n")
    cells[0].source = f"{title}\n\n{fill('lesson-links.html', lesson=lesson)}\n{introduction}"
    for cell in cells:
        if has_tag(cell, "exercise") and cell.cell_type == "code":
            cell.outputs = []  # the author's verdict is not the reader's
    for name, found in reversed(exercises_of(lesson).items()):
        if name not in EXERCISES:
            print(f"{lesson.path.name}: {name} {UNKNOWN}", file=sys.stderr)
            continue
        cells[found.position].source = found.stub
        below = fill("exercise.md", exercise=EXERCISES[name], course=course)
        cells.insert(found.position + 1, new_markdown_cell(below))

    page = [cell for cell in _with_results_folded(cells) if cell.source or cell.get("outputs")]
    for number, cell in enumerate(page):
        cell.id = f"cell-{number}"
        if cell.cell_type == "markdown":
            cell.source = render_summaries(cell.source)
    return new_notebook(cells=page, metadata=KERNEL)


def _with_results_folded(cells: list[NotebookNode]) -> Iterator[NotebookNode]:
    """Put all that follows a prediction, from its first output to its answer, in one fold."""
    waiting = folding = False
    answer = None
    for position, cell in enumerate(cells):
        is_prose = cell.cell_type == "markdown"
        if folding and (_ends_a_fold(cell) or (is_prose and answer is None)):
            yield new_markdown_cell("</details>")
            folding, waiting = False, answer is not None
        if has_tag(cell, "predict"):
            waiting, answer = True, answer_to(cells, position)
        elif waiting and not folding and cell.get("outputs"):
            yield new_code_cell(cell.source, metadata=cell.metadata)
            yield new_markdown_cell(OPEN_FOLD)
            folding, cell.metadata = True, {"tags": ["remove-input"]}
        elif cell is answer:
            if folding:
                cell.source = f"{unfolded(cell.source)}\n\n</details>"
            waiting = folding = False
        yield cell
    if folding:
        yield new_markdown_cell("</details>")


def _ends_a_fold(cell: NotebookNode) -> bool:
    """A fold cannot reach into another section, and must not swallow an exercise."""
    prose = re.sub(r"(?s)```.*?```", "", cell.source) if cell.cell_type == "markdown" else ""
    heading = re.search(r"(?m)^#+ ", prose) and not has_tag(cell, "answer")
    return bool(heading) or has_tag(cell, "exercise") or has_tag(cell, "predict")
