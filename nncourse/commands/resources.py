"""Where the course's own lessons and pages are, in a checkout or in an installed wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def notebooks_folder() -> Path:
    """The lessons, saved with their outputs."""
    return _course_folder() / "notebooks"


def docs_folder() -> Path:
    """The look-up pages. They sit beside the lessons, so that links between the two work."""
    return _course_folder() / "docs"


def _course_folder() -> Path:
    packaged = _PACKAGE / "course"  # only the wheel has it: see pyproject.toml
    return packaged if packaged.is_dir() else _PACKAGE.parent
