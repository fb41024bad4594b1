"""The record of what a folder was given, which tells the learner's edits from the course's.

It is stored as {"format": 1, "given": {file name: [SHA-256 of each version given]}}.
"""

import json
from pathlib import Path

from nncourse.commands.start.writing import write_whole

NAME = ".nncourse.json"
FORMAT = 1


def read(folder: Path) -> dict[str, list[str]]:
    path = folder / NAME
    if not path.exists():
        return {}
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] <= FORMAT:
            return {name: list(digests) for name, digests in stored["given"].items()}
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(
            f"{path} is damaged. Delete it and start again: it holds none of your work."
        ) from error
    raise ValueError(f"{path} was written by a newer nncourse. Update the course and start again.")


def write(folder: Path, given: dict[str, list[str]]) -> None:
    text = json.dumps({"format": FORMAT, "given": given}, indent=1)
    write_whole(folder / NAME, text.encode(), replace=True)
