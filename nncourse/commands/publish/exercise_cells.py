"""Finding a lesson's exercises, and the lecturer's modules that define some of them."""

import re
import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from nncourse.commands.publish.lessons import Lesson, has_tag

_CHECK = re.compile(r"""^check\(\s*["'](\w+)["'],\s*(\w*).*""", re.MULTILINE | re.DOTALL)
_IMPORT = re.compile(r"^(?:from|import) +(\w+)", re.MULTILINE)


@dataclass(frozen=True)
class ExerciseCell:
    position: int
    stub: str  # what the reader edits
    check: str  # the rest of the cell
    function: str  # the name that the answer is given


def exercises_of(lesson: Lesson) -> dict[str, ExerciseCell]:
    return {
        call[1]: ExerciseCell(position, cell.source[: call.start()].rstrip(), call[0], call[2])
        for position, cell in enumerate(lesson.cells)
        if cell.cell_type == "code" and has_tag(cell, "exercise")
        if (call := _CHECK.search(cell.source))
    }


def load_own_exercises(lessons: list[Lesson]) -> list[Path]:
    """Import each module beside the lessons that one of them imports and that calls `register`."""
    folder = lessons[0].path.resolve().parent
    code = [cell.source for lesson in lessons for cell in lesson.cells if cell.cell_type == "code"]
    paths = sorted({folder / f"{name}.py" for name in _IMPORT.findall("\n".join(code))})
    modules = [path for path in paths if path.is_file() and b"register(" in path.read_bytes()]
    sys.path.append(str(folder))
    try:
        for path in modules:
            import_module(path.stem)
    except Exception as error:
        raise ValueError(f"Importing {path} raised {error!r}. Mend it and build again.") from error
    finally:
        sys.path.remove(str(folder))
    return modules
