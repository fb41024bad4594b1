"""Filling the learner's folder. Nothing of theirs is ever overwritten or deleted."""

import errno
import os
from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from pathlib import Path

from nncourse.commands.resources import notebooks_folder
from nncourse.commands.start import record
from nncourse.commands.start.contents import course_files
from nncourse.commands.start.writing import write_whole


def copy_course(folder: Path) -> Iterator[tuple[str, Path]]:
    """Write what the folder lacks, yielding each file's name in the course and where it went."""
    if folder.resolve() in (notebooks_folder(), notebooks_folder().parent):
        raise ValueError(f"{folder} holds the course's originals. Name another folder for yours.")
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder for your copy of the course.")
    try:
        given = record.read(folder)
        for name, contents in course_files().items():
            digest, versions = sha256(contents).hexdigest(), given.setdefault(name, [])
            path: Path | None = folder / name
            if os.path.lexists(folder / name):
                path = None if digest in versions else _place_beside(folder / name, contents)
            if path:
                write_whole(path, contents)
                yield name, path
            if digest not in versions:
                versions.append(digest)
                record.write(folder, given)
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        cure = "Free some space" if full else "Name a folder that you can write to"
        raise OSError(
            f"Could not copy the course to {folder}: {error.strerror or error}. "
            f"{cure} and start again. None of your files was changed."
        ) from error


def _place_beside(original: Path, contents: bytes) -> Path | None:
    """A free name for a revised file, or None if the learner has that version already."""
    path, numbers = original, count(1)
    while os.path.lexists(path):
        if path.is_file() and path.read_bytes() == contents:
            return None
        number = next(numbers)
        path = original.with_stem(f"{original.stem}_revised{f'_{number}' if number > 1 else ''}")
    return path


def left_off(folder: Path) -> str:
    """The name of the notebook that the learner saved last, or else of the first lesson."""
    untouched = {digest for versions in record.read(folder).values() for digest in versions}
    saved = [
        path
        for path in folder.glob("[!.]*.ipynb")
        if path.is_file() and sha256(path.read_bytes()).hexdigest() not in untouched
    ]
    if saved:
        return max(saved, key=lambda path: path.stat().st_mtime_ns).name
    return min(notebooks_folder().glob("*.ipynb")).name
