"""What a learner's folder remembers. CONTRIBUTING.md describes the stored form."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from nncourse.commands.writing import write_whole

NAME = ".nncourse.json"
FORMAT = 1


@dataclass
class Record:
    given: dict[str, list[str]] = field(default_factory=dict)  # each file's fingerprints so far
    worked: dict[str, tuple[int, str]] = field(default_factory=dict)  # when, and to what state
    source: str = ""  # a lecturer's folder, if the lessons are not the course's own


def read(folder: Path) -> Record:
    path = folder / NAME
    if not path.exists():
        return Record()
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] <= FORMAT:
            given = {name: list(versions) for name, versions in stored["given"].items()}
            worked = {
                name: (int(t), state) for name, (t, state) in stored.get("worked", {}).items()
            }
            return Record(given, worked, str(stored.get("source", "")))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(
            f"{path} is damaged. Delete it and start again: it holds none of your work."
        ) from error
    raise ValueError(f"{path} was written by a newer nncourse. Update the course and start again.")


def write(folder: Path, record: Record) -> None:
    if record != read(folder):
        text = json.dumps({"format": FORMAT} | asdict(record), indent=1)
        write_whole(folder / NAME, text.encode())
