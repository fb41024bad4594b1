"""The lecture edition: a site, slide decks and figures, all made from the saved notebooks."""

from pathlib import Path
from tempfile import TemporaryDirectory

from nncourse.commands.publish.delivery import check_destination, deliver
from nncourse.commands.publish.figures import refresh_figures
from nncourse.commands.publish.lessons import read_lessons
from nncourse.commands.publish.tools import borrowed_files, require_tools

# These need the publish extra, which the figures alone do not.
lazy from nncourse.commands.publish.course import gather
lazy from nncourse.commands.publish.runtime import live_files
lazy from nncourse.commands.publish.site import site_files
lazy from nncourse.commands.publish.slides import deck_files

__all__ = ["build", "refresh_figures"]


def build(
    destination: Path,
    source: Path | None = None,
    *,
    live: bool = False,
    solutions: bool = True,
    repository: str = "",
) -> None:
    """Write the edition into `destination`, from the lessons in `source` or the course's own."""
    require_tools()
    destination = Path(destination)
    check_destination(destination)
    course = gather(read_lessons(source), live=live, solutions=solutions, repository=repository)
    files = course.files | deck_files(course.lessons) | borrowed_files()
    if live:
        files |= live_files(course.modules)
    with TemporaryDirectory() as scratch:
        removed = deliver(site_files(course, Path(scratch)) | files, destination)
    if gone := [Path(name).stem for name in removed if name.startswith("slides/")]:
        print(f"Removed the pages and decks of lessons not in this build: {', '.join(gone)}.")
