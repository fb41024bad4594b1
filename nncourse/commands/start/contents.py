"""What a learner gets: lessons without outputs, and the pages, files and modules that they use."""

import json
import os
import posixpath
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from urllib.parse import quote, unquote

from nncourse.commands.editions import without_outputs
from nncourse.commands.links import relink
from nncourse.commands.resources import docs_folder, notebooks_in

ALWAYS_COPIED = ("docs/cheat-sheet.md", "docs/glossary.md")
NEVER_COPIED = "docs/teaching.md"  # it has the marking notes
_NAMED_IN_CODE = re.compile(
    r"""#.*|"(.*?)"|'(.*?)'|^[ \t]*(?:from +(\w+)|import +([\w., ]+))""", re.MULTILINE
)


def course_files(lessons: Path) -> dict[str, bytes]:
    """Each file's contents by its name in the learner's folder, lessons first."""
    waiting = [*(path.name for path in notebooks_in(lessons)), *ALWAYS_COPIED]
    files = {}
    for name in waiting:  # it grows, as each file names others
        if name not in files and (path := original(lessons, name)):
            try:
                files[name] = _contents(path, partial(_follow, lessons, name, waiting))
                waiting += _used_by_code(lessons, name, files[name])
            except (ValueError, LookupError, TypeError, OSError) as error:
                raise ValueError(f"Cannot read {path} ({error}). Mend or restore it.") from error
    return files


def original(lessons: Path, name: str) -> Path | None:
    """Where a file of the copy comes from. Only docs/ may come from outside the lessons' folder."""
    hidden_or_elsewhere = re.search(r"(^|[/\\])\.|^[/\\]|:", name)
    if hidden_or_elsewhere or name == NEVER_COPIED:
        return None
    homes = [lessons, lessons.parent, docs_folder().parent] if name[:5] == "docs/" else [lessons]
    return next(filter(os.path.isfile, (home / name for home in homes)), None)


def _contents(path: Path, follow: Callable[[str], str | None]) -> bytes:
    if path.suffix == ".md":
        return relink(path.read_text("utf-8"), follow).encode()
    if path.suffix != ".ipynb":
        return path.read_bytes()
    lesson = json.loads(path.read_bytes())
    for cell in lesson["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = relink("".join(cell["source"]), follow)
    return without_outputs(lesson)


def _follow(lessons: Path, page: str, waiting: list[str], link: str) -> str | None:
    """A link's address in the copy, if it leads anywhere there. Its file joins `waiting`."""
    address, mark, anchor = link.partition("#")
    if not address or address.startswith("attachment:"):
        return link
    here = posixpath.dirname(page) or "."
    name = posixpath.normpath(posixpath.join(here, unquote(address)))
    # The originals have docs/ beside notebooks/, and the copy has it among the lessons.
    name = name.removeprefix("notebooks/") if here == "docs" else name.replace("../docs/", "docs/")
    # The course's pages must not hand out a lecturer's file that happens to have the right name.
    meant = name.startswith("docs/") or name.endswith(".ipynb") or (lessons / page).is_file()
    if meant and original(lessons, name):
        waiting.append(name)
        return quote(posixpath.relpath(name, here)) + mark + anchor
    if here != "docs" and not name.endswith((".ipynb", NEVER_COPIED)):  # left out on purpose
        print(f"{page} links to {address}, which is not in {lessons}.", file=sys.stderr)
    return None


def _used_by_code(lessons: Path, name: str, contents: bytes) -> Iterator[str]:
    """Every name that may be a file: a string in quotes, or a module that is imported."""
    code = contents.decode(errors="replace") if name.endswith(".py") else ""
    if name.endswith(".ipynb"):
        cells = json.loads(contents)["cells"]
        code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    for double, single, package, modules in _NAMED_IN_CODE.findall(code):
        yield posixpath.normpath(double or single)
        for module in re.findall(r"(?:^|,) *(\w+)", package or modules):
            yield f"{module}.py"
            yield from (
                p.relative_to(lessons).as_posix() for p in lessons.glob(f"{module}/**/*.py")
            )
