"""Reading saved lessons: the course's own, or a lecturer's."""

import re
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from nncourse.commands.resources import find_lessons, notebooks_folder


@dataclass(frozen=True)
class Lesson:
    path: Path
    notebook: NotebookNode

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def cells(self) -> list[NotebookNode]:
        return self.notebook.cells

    @property
    def download(self) -> str:
        return f"downloads/{self.path.name}"

    @property
    def title(self) -> str:
        """The opening heading, in Markdown."""
        return self.cells[0].source.lstrip().splitlines()[0].removeprefix("#").strip()


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def answer_to(cells: list[NotebookNode], prediction: int) -> NotebookNode | None:
    """The cell that answers the prediction at this position, if it has one."""
    for cell in cells[prediction + 1 :]:
        if has_tag(cell, "answer") or has_tag(cell, "predict"):
            return cell if has_tag(cell, "answer") else None
    return None


def unfolded(markdown: str) -> str:
    """The inside of a cell that is wholly one <details>."""
    fold = re.fullmatch(r"(?s)\s*<details.*?</summary>(.*)</details>\s*", markdown)
    return fold[1].strip() if fold else markdown


def slug(text: str) -> str:
    """Text as part of a file name that is safe on every system and in a link."""
    return "-".join(re.findall(r"[a-z0-9]+", text.lower()))


def read_lessons(folder: Path | None = None) -> list[Lesson]:
    """The lessons of a folder in order of name, each with a title and with its outputs."""
    folder = notebooks_folder() if folder is None else Path(folder)
    if not (lessons := [_read(path) for path in find_lessons(folder)]):
        raise ValueError(f"There are no lessons in {folder}. Name their folder after --from.")
    if cleared := [lesson for lesson in lessons if not _has_run(lesson)]:
        _borrow_outputs(cleared)
    if unrun := [lesson.path.name for lesson in cleared if not _has_run(lesson)]:
        raise ValueError(
            f"Some code has not been run, so its results are missing, in {', '.join(unrun)}. "
            "In JupyterLab choose Run > Run All Cells and save, then build again."
        )
    return lessons


def _read(path: Path) -> Lesson:
    try:
        notebook = nbformat.read(path, as_version=4)
        nbformat.validate(notebook)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise ValueError(
            f"{path} is not a valid notebook ({str(error).splitlines()[0]}). "
            "Save it again from JupyterLab, or move it out of the folder."
        ) from None
    first = notebook.cells[0] if notebook.cells else None
    if not (first and first.cell_type == "markdown" and re.match(r"\s*# +\S", first.source)):
        raise ValueError(
            f'{path} has no title. Begin it with a Markdown cell such as "# My lesson", '
            "or move it out of the folder."
        )
    return Lesson(path, notebook)


def _code(lesson: Lesson) -> list[NotebookNode]:
    return [cell for cell in lesson.cells if cell.cell_type == "code" and cell.source.strip()]


def _has_run(lesson: Lesson) -> bool:
    return all(cell.execution_count for cell in _code(lesson))


def _borrow_outputs(lessons: list[Lesson]) -> None:
    """A cleared copy whose code is still the course's would give the course's outputs."""
    originals = [_code(_read(path)) for path in notebooks_folder().glob("*.ipynb")]
    for cells, saved in product(map(_code, lessons), originals):
        if [cell.source for cell in cells] == [cell.source for cell in saved]:
            for cell, twin in zip(cells, saved, strict=True):
                cell.outputs, cell.execution_count = twin.outputs, twin.execution_count
