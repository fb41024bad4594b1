"""A lesson as its page on the site: the same cells, with the answers folded."""

import re
from copy import deepcopy
from itertools import takewhile

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from nncourse.commands.publish.course import download_path
from nncourse.commands.publish.lessons import Lesson, has_tag
from nncourse.commands.publish.markup import render_summaries
from nncourse.commands.publish.templating import fill
from nncourse.exercises import EXERCISES

PYTHON = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def page_of(lesson: Lesson) -> NotebookNode:
    cells = deepcopy(lesson.cells)
    title, _, introduction = cells[0].source.lstrip().partition("\n")
    links = fill("lesson-links.html", lesson=lesson, download=download_path(lesson))
    cells[0].source = f"{title}\n\n{links}\n{introduction}"

    page: list[NotebookNode] = []
    predicted = False
    while cells:
        cell = cells.pop(0)
        if cell.cell_type == "markdown":
            cell.source = render_summaries(cell.source)
            predicted = predicted or has_tag(cell, "predict")
            page.append(cell)
        elif has_tag(cell, "exercise"):
            page += _exercise(cell)
        elif predicted and cell.get("outputs"):
            # A figure straight after the result would give it away, so it joins the fold.
            following = list(takewhile(_is_plain_code, cells))
            del cells[: len(following)]
            page += _folded_result(cell, following)
            predicted = False
        else:
            page.append(cell)
    for number, cell in enumerate(page):
        cell.id = f"cell-{number}"
    return new_notebook(cells=page, metadata=PYTHON)


def _is_plain_code(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and not has_tag(cell, "exercise")


def _folded_result(cell: NotebookNode, following: list[NotebookNode]) -> list[NotebookNode]:
    result = new_code_cell(cell.source, outputs=cell.outputs, metadata={"tags": ["remove-input"]})
    cell.outputs = []
    opening = new_markdown_cell('<details class="nn-result"><summary>Show the result</summary>')
    return [cell, opening, result, *following, new_markdown_cell("</details>")]


def _exercise(cell: NotebookNode) -> list[NotebookNode]:
    cell.outputs = []  # "Not attempted" means nothing where no attempt can be made
    names = re.findall(r"""\bcheck\(\s*["'](\w+)["']""", cell.source)
    helps = [fill("exercise.md", exercise=EXERCISES[name]) for name in names if name in EXERCISES]
    return [cell, *map(new_markdown_cell, helps)]
