"""Writing a file whole or not at all."""

import os
import uuid
from collections.abc import Callable
from pathlib import Path


def write_whole(
    path: Path, contents: bytes, may_replace: Callable[[], bool] = lambda: True
) -> None:
    """The file gets its name only once it is on the disk, so no fault can leave half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open("xb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        if may_replace():  # asked at the last moment, since Jupyter may be saving
            partial.replace(path)
        else:
            _name_if_free(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def _name_if_free(partial: Path, path: Path) -> None:
    try:
        os.link(partial, path)  # unlike a rename, this refuses a name that is taken
    except OSError:
        if os.path.lexists(path):
            raise
        partial.rename(path)  # memory sticks and some network drives have no links
