"""What a learner gets: lessons without outputs, and in docs/ below them the pages they link to."""

import json
import posixpath
import re
from pathlib import Path

from nncourse.commands.resources import docs_folder, notebooks_folder

ALWAYS_COPIED = ("cheat*.md", "glossary.md")
_LOCAL_LINK = re.compile(r"(!?)\[([^\[\]]*)\]\(([\w./-]+\.\w+)(#[^)\s]*)?\)")


def course_files() -> dict[str, bytes]:
    """Each file's contents by its name in the learner's folder, lessons first."""
    waiting = sorted(notebooks_folder().glob("*.ipynb"))
    if not waiting:
        raise ValueError(f"There are no lessons in {notebooks_folder()}. Install nncourse again.")
    waiting += [page for pattern in ALWAYS_COPIED for page in sorted(docs_folder().glob(pattern))]
    files = {}
    while waiting:
        path = waiting.pop(0)
        if _name(path) not in files:
            files[_name(path)] = _contents(path, linked=waiting)
    return files


def _name(path: Path) -> str:
    if path.is_relative_to(docs_folder()):
        return path.relative_to(docs_folder().parent).as_posix()
    return path.relative_to(notebooks_folder()).as_posix()


def _contents(path: Path, linked: list[Path]) -> bytes:
    if path.suffix == ".md":
        return _relink(path.read_text("utf-8"), path, linked).encode()
    if path.suffix != ".ipynb":
        return path.read_bytes()
    try:
        lesson = json.loads(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"{path} is damaged ({error}). Restore it, or install again.") from error
    for cell in lesson["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        else:
            cell["source"] = _relink("".join(cell["source"]), path, linked).splitlines(True)
    return (json.dumps(lesson, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()


def _relink(text: str, path: Path, linked: list[Path]) -> str:
    """Point links at their place in the copy, and add the files they lead to to `linked`."""

    def move(link: re.Match[str]) -> str:
        image, words, address, anchor = link.groups(default="")
        target = Path(posixpath.normpath((path.parent / address).as_posix()))
        if not target.is_file() or not {docs_folder(), notebooks_folder()} & set(target.parents):
            # The rest of the repository is not copied, so a link into it would be dead.
            return words if address.startswith("../") else link[0]
        linked.append(target)
        address = posixpath.relpath(_name(target), posixpath.dirname(_name(path)) or ".")
        return f"{image}[{words}]({address}{anchor})"

    return _LOCAL_LINK.sub(move, text)
