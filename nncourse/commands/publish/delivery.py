"""Writing files into a folder that may also hold somebody's own."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from nncourse.commands.writing import write_whole
from nncourse.guards.wording import first_few

RECORD = ".nncourse-files.json"  # the digests of what was written here, by path

Record = dict[str, list[str]]


def files_in(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        write_whole(folder / name, content)


def check_destination(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder to build into.")


def deliver(files: Mapping[str, bytes], folder: Path) -> list[str]:
    """Write `files`, and remove and name those of earlier deliveries. Others stay as they are."""
    record = _read_record(folder)
    ours = {name for name, digests in record.items() if _holds(folder, name, digests)}
    # A file that is already right need not be written, and so does not become ours to delete.
    wanted = {
        name: content
        for name, content in files.items()
        if name in ours or not _holds(folder, name, [_digest(content)])
    }
    if obstacles := sorted(_obstacles(folder, wanted.keys() - ours)):
        raise ValueError(
            f"Nothing was written, because it would replace files in {folder} that nncourse did "
            f"not write or that were changed since: {first_few(obstacles)}. "
            "Move them away, or choose another folder."
        )

    new = {name: [_digest(content)] for name, content in wanted.items()}
    # Both versions are recorded first, so that an interrupted delivery can be run again.
    _write_record(folder, new | {name: record[name] + new.get(name, []) for name in ours})
    write_files(wanted, folder)
    removed = sorted(ours - wanted.keys())
    for name in removed:
        (folder / name).unlink()
        with suppress(OSError):  # a folder goes only with its last file
            (folder / name).parent.rmdir()
    _write_record(folder, new)
    return removed


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def _holds(folder: Path, name: str, digests: list[str]) -> bool:
    """Whether a real file inside the folder, not a link to one elsewhere, has such content."""
    path = folder.resolve() / name
    inside = path == path.resolve() and path.is_relative_to(folder.resolve())
    return inside and path.is_file() and _digest(path.read_bytes()) in digests


def _obstacles(folder: Path, names: Iterable[str]) -> set[str]:
    found = set()
    for name in map(Path, names):
        for part in (name, *name.parents[:-1]):
            path = folder / part
            if path.is_symlink() or (path.exists() and (part == name or not path.is_dir())):
                found.add(part.as_posix())
    return found


def _read_record(folder: Path) -> Record:
    try:
        record = json.loads((folder / RECORD).read_bytes())
        return {name: list(digests) for name, digests in record.items()}
    except FileNotFoundError:
        return {}
    except ValueError, TypeError, AttributeError:
        raise ValueError(
            f"{folder / RECORD} is damaged, so nncourse cannot tell its own files from yours. "
            "Choose another folder."
        ) from None


def _write_record(folder: Path, record: Record) -> None:
    lines = (f"{json.dumps(name)}: {json.dumps(record[name])}" for name in sorted(record))
    write_files({RECORD: ("{\n" + ",\n".join(lines) + "\n}\n").encode()}, folder)
