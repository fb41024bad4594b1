"""Where the lessons and pages are: in a checkout, an installed wheel or a lecturer's folder."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def notebooks_folder() -> Path:
    """The lessons, saved with their outputs."""
    return _course_folder() / "notebooks"


def docs_folder() -> Path:
    """The look-up pages. They sit beside the lessons, so that links between the two work."""
    return _course_folder() / "docs"


def notebooks_in(folder: Path) -> list[Path]:
    """In order of name, without hidden files."""
    return sorted(path for path in folder.glob("[!.]*.ipynb") if path.is_file())


def find_lessons(folder: Path) -> list[Path]:
    """The notebooks of a folder, or of the notebooks/ inside a copy of the repository."""
    return notebooks_in(folder) or notebooks_in(folder / "notebooks")


def _course_folder() -> Path:
    packaged = _PACKAGE / "course"  # only the wheel has it: see pyproject.toml
    return packaged if packaged.is_dir() else _PACKAGE.parent
