"""The lecture edition: a site, slide decks and figures, all made from the saved notebooks."""

from pathlib import Path
from tempfile import TemporaryDirectory

from nncourse.commands.publish.delivery import check_destination, deliver, files_in
from nncourse.commands.publish.figures import refresh_figures
from nncourse.commands.publish.lessons import read_lessons
from nncourse.commands.publish.tools import borrowed_files, require_tools

__all__ = ["build", "refresh_figures"]


def build(destination: Path, source: Path | None = None) -> None:
    """Write the edition into `destination`, from the lessons in `source` or the course's own."""
    require_tools()
    # These need the publish extra, which the figures alone do not.
    from nncourse.commands.publish.course import gather
    from nncourse.commands.publish.decks import deck_files
    from nncourse.commands.publish.site import build_site

    destination = Path(destination)
    check_destination(destination)
    course = gather(read_lessons(source))
    decks = deck_files(course.lessons)
    with TemporaryDirectory() as scratch:
        site = files_in(build_site(course, Path(scratch)))
    deliver(site | course.files | decks | borrowed_files(), destination)
