"""Filling the learner's folder. A file that they edited is never overwritten, and none deleted."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from nncourse.commands.editions import fingerprint
from nncourse.commands.resources import find_lessons, notebooks_folder, notebooks_in
from nncourse.commands.start import record
from nncourse.commands.start.contents import course_files, original
from nncourse.commands.start.resuming import work_done
from nncourse.commands.writing import write_whole


def copy_course(folder: Path, source: Path | None = None) -> Iterator[tuple[str, Path, bool]]:
    """Bring the folder up to date with the course, or with a lecturer's lessons.

    Yields each written file's name in the course, where it went, and whether it replaced another.
    """
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder for your copy of the course.")
    try:
        known = record.read(folder)
        files = _files_for(folder, source, known)
        known.worked = work_done(folder, known)  # before a lesson that was only run is replaced
        for name, contents in files.items():
            edition, given = fingerprint(name, contents), known.given.setdefault(name, [])
            if path := _place(folder / name, edition, given):
                replaced = path.exists()
                write_whole(path, contents, may_replace=partial(_is_unedited, path, given))
                yield name, path, replaced
            if edition not in given:
                given.append(edition)
                record.write(folder, known)
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        cure = "Free some space" if full else "Name a folder that you can write to"
        raise OSError(
            f"Could not copy the course to {folder}: {error.strerror or error}. "
            f"{cure} and start again. None of your work was changed."
        ) from error
    with suppress(OSError):  # a folder that is complete opens even if it is read-only
        record.write(folder, known)


def _files_for(folder: Path, source: Path | None, known: record.Record) -> dict[str, bytes]:
    """A folder goes on following the lecturer's lessons that it was last given."""
    home = Path(source or known.source or notebooks_folder()).resolve()
    found = find_lessons(home)
    if not found and known.source and not source and notebooks_in(folder):
        print(f"{home} has no lessons now, so yours were not updated.", file=sys.stderr)
        return {}
    if not found:
        raise ValueError(f"There are no lessons in {home}. Name their folder after --from.")
    lessons = found[0].parent
    files = course_files(lessons)
    if any((folder / name).resolve() == original(lessons, name) for name in files):
        raise ValueError(f"{folder} holds the course's originals. Name another folder for yours.")
    known.source = "" if lessons == notebooks_folder() else str(lessons)
    return files


def _place(first: Path, edition: str, given: list[str]) -> Path | None:
    """Where this edition of a file goes, or None if the learner has had it already."""
    path, numbers = first, count(1)
    while os.path.lexists(path):
        if _is_unedited(path, [edition]):
            return None
        if _is_unedited(path, given):
            return path
        if edition in given:
            return None
        number = next(numbers)
        path = first.with_stem(f"{first.stem}_revised{f'_{number}' if number > 1 else ''}")
    return path


def _is_unedited(path: Path, editions: list[str]) -> bool:
    plain_file = path.is_file() and not path.is_symlink()
    return plain_file and fingerprint(path.name, path.read_bytes()) in editions
