"""Everything that goes into one edition, with its links made to point inside it."""

import posixpath
import re
import sys
from base64 import b64decode
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from string import digits
from urllib.parse import quote, unquote, urlsplit

from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat import NotebookNode

from nncourse.commands.links import relink
from nncourse.commands.publish.audience import keep_what_readers_need, withhold_solutions
from nncourse.commands.publish.downloads import download_files
from nncourse.commands.publish.exercise_cells import load_own_exercises
from nncourse.commands.publish.figures import figure_files
from nncourse.commands.publish.lessons import Lesson, slug
from nncourse.commands.resources import docs_folder, notebooks_folder

_NEXT = re.compile(r"^(\*\*Next:\*\* *)\[[^\]]*\]\([^()]*\.ipynb\)(.*)", re.MULTILINE)
TEACHING_GUIDE = "teaching.md"


@dataclass(frozen=True)
class Course:
    lessons: list[Lesson]
    docs: dict[str, str]  # Markdown, by file name
    files: dict[str, bytes]  # figures, downloads and whatever the lessons link to, by built path
    modules: list[Path]  # the lecturer's own exercises
    live: bool
    solutions: bool
    repository: str


def gather(
    lessons: list[Lesson], live: bool = False, solutions: bool = True, repository: str = ""
) -> Course:
    """Add the look-up pages and the files to the lessons, which are rewritten in place."""
    modules = load_own_exercises(lessons)
    docs = _docs(lessons[0].path.resolve().parent)
    files = {f"figures/{name}": content for name, content in figure_files(lessons).items()}
    if not solutions:
        del docs[TEACHING_GUIDE]
    for lesson, following in zip(lessons, [*lessons[1:], None], strict=True):
        if not solutions:
            withhold_solutions(lesson)
        _lead_on(lesson, following)
        files |= download_files(lesson)
        keep_what_readers_need(lesson)

    places = [f"notebooks/{lesson.path.name}" for lesson in lessons]
    places += [f"docs/{name}" for name in docs] + list(files)
    pages = _renumbered(lessons) | {place: place for place in places}
    for lesson in lessons:
        for cell in lesson.cells:
            resolve = partial(_from_lesson, lesson, cell, pages, files)
            if cell.cell_type == "markdown":
                cell.source = relink(cell.source, resolve)
    docs = {name: relink(text, partial(_page, "docs", pages)) for name, text in docs.items()}
    return Course(lessons, docs, files, modules, live, solutions, repository)


def _lead_on(lesson: Lesson, following: Lesson | None) -> None:
    """Make "Next" name the lesson that follows in this edition."""
    link = f"[{following.title}]({quote(following.path.name)})" if following else ""
    for cell in lesson.cells:
        if cell.cell_type == "markdown":
            cell.source = _NEXT.sub(lambda line: link and line[1] + link + line[2], cell.source)


def _renumbered(lessons: list[Lesson]) -> dict[str, str]:
    """Where each of the course's lessons is, whatever number the lecturer has given it."""
    names = {lesson.path.name.lstrip(digits): lesson.path.name for lesson in lessons}
    return {
        f"notebooks/{path.name}": f"notebooks/{name}"
        for path in notebooks_folder().glob("*.ipynb")
        if (name := names.get(path.name.lstrip(digits)))
    }


def _docs(lessons_folder: Path) -> dict[str, str]:
    """The course's pages, or the lecturer's copies. Other files near the lessons stay private."""
    docs = {}
    for page in sorted(docs_folder().glob("*.md")):
        places = [near / "docs" / page.name for near in (lessons_folder, lessons_folder.parent)]
        docs[page.name] = next(filter(Path.is_file, places), page).read_text(encoding="utf-8")
    return docs


def _page(folder: str, pages: dict[str, str], target: str) -> str | None:
    path, _, heading = map(unquote, target.partition("#"))
    anchor = f"#{default_slugify(heading)}" if heading else ""  # JupyterLab's keep their capitals
    if not path:
        return anchor
    # The last two are for a learner's copy, which has docs/ inside the lessons' folder.
    for place in map(posixpath.normpath, (f"{folder}/{path}", path, f"notebooks/{folder}/{path}")):
        if page := pages.get(place):
            return f"../{quote(page)}{anchor}"
    return None


def _from_lesson(
    lesson: Lesson, cell: NotebookNode, pages: dict[str, str], files: dict[str, bytes], target: str
) -> str | None:
    """A page of the edition, or a file of the lecturer's, which is added to `files`."""
    if page := _page("notebooks", pages, target):
        return page
    name = unquote(urlsplit(target).path)
    path = lesson.path.parent / name
    if name.endswith(f"docs/{TEACHING_GUIDE}"):  # it is no page, so it was left out on purpose
        return None
    if target.startswith("attachment:") and name in cell.get("attachments", {}):
        [content] = map(b64decode, list(cell.attachments[name].values())[:1])
    elif path.is_file() and path.suffix == ".md":  # Sphinx makes a page of it
        content = relink(path.read_text("utf-8"), partial(_page, "docs", pages)).encode()
    elif path.is_file() and path.suffix != ".ipynb":
        content = path.read_bytes()
    else:
        left_out = path.suffix == ".ipynb" and (notebooks_folder() / name).is_file()
        if not left_out:
            print(f"{lesson.path.name}: cannot find {name}, so it is not linked.", file=sys.stderr)
        return None
    place = f"files/{len(files)}-{slug(path.stem)}{path.suffix}"  # pasted images share one name
    files[place] = content
    return f"../{quote(place)}"
