"""Where the learner left off. Jupyter also saves a notebook that was only looked at."""

import re
from hashlib import sha256
from pathlib import Path

from nncourse.commands.editions import fingerprint
from nncourse.commands.resources import notebooks_in
from nncourse.commands.start import record


def left_off(folder: Path) -> str:
    """The name of the notebook that the learner last edited or ran, or else of the first lesson."""
    known = record.read(folder)
    worked = work_done(folder, known)
    present = [path.name for path in notebooks_in(folder)]
    return max(present, key=lambda name: (worked.get(name, (-1, ""))[0], name in known.given))


def work_done(folder: Path, known: record.Record) -> dict[str, tuple[int, str]]:
    """When each notebook was last edited or run, and a digest of the state that it was left in."""
    worked = dict(known.worked)
    given = {edition for editions in known.given.values() for edition in editions}
    for path in notebooks_in(folder):
        name, contents = path.name, path.read_bytes()
        edition = fingerprint(name, contents)
        runs = re.findall(rb'"execution_count": *(\d+)', contents)
        state = sha256(b" ".join([edition.encode(), *runs])).hexdigest()
        if (runs or edition not in given) and state != worked.get(name, (0, ""))[1]:
            worked[name] = path.stat().st_mtime_ns, state
    return worked
