"""`nncourse progress`: what the saved notebooks say was passed. None of their code is run."""

import csv
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from nncourse.guards.wording import aligned

CHECK = re.compile(r"""^(?:nncourse\.)?check\(\s*["'](\w+)["']""", re.MULTILINE)
VERDICTS = ("○ Not attempted. ", "✗ Incorrect. ", "✓ Correct. ")
NOT_ATTEMPTED, INCORRECT, CORRECT = range(3)


class Standing(NamedTuple):
    """Where one exercise stands in one notebook."""

    verdict: int
    mistake: str
    notebook: str


Work = dict[str, Standing]  # by exercise, in the order of the course


def report(folder: Path, csv_file: Path | None = None) -> str:
    """A line per lesson for one learner's folder, or a row per student for a folder of them."""
    if not folder.is_dir():
        raise ValueError(f"There is no folder {folder}. Name the one that holds the lessons.")
    if csv_file and csv_file.suffix == ".ipynb":
        raise ValueError(f"--csv would overwrite the notebook {csv_file}. Name a .csv file.")
    students = _students(folder)
    class_work = {name: _read_work(paths) for name, paths in students.items()}
    own = {} if students else _read_work(_notebooks(folder, "*.ipynb"))
    everyone = class_work or {folder.resolve().name: own}
    lessons = _lessons(list(everyone.values()))
    if not lessons:
        raise ValueError(f"No notebook in {folder} has an exercise. Name your course's folder.")
    if csv_file:
        _write_csv(csv_file, everyone, lessons)
    return _for_a_class(class_work, lessons) if students else _for_a_learner(own, lessons)


def _notebooks(folder: Path, pattern: str) -> list[Path]:
    """Hidden files and folders, such as Jupyter's checkpoints, are left out."""
    paths = sorted(folder.glob(pattern))
    return [p for p in paths if not any(part[0] == "." for part in p.relative_to(folder).parts)]


def _students(folder: Path) -> dict[str, list[Path]]:
    """Each student's notebooks, or nothing if this is one learner's own folder."""
    inner = (path for path in sorted(folder.glob("[!.]*")) if path.is_dir())
    students = {path.name: _notebooks(path, "**/*.ipynb") for path in inner}
    with_work, loose = sum(map(bool, students.values())), _notebooks(folder, "*.ipynb")
    if (folder / ".nncourse.json").exists() or with_work < (2 if loose else 1):
        return {}
    for path in loose:
        _warn(f"Skipped {path}, which is in no student's folder.")
    return students


def _read_work(paths: list[Path]) -> Work:
    """An exercise that is in several notebooks, as after a revision, counts at its best."""
    work: Work = {}
    for path in paths:
        try:
            cells = json.loads(path.read_bytes())["cells"]
            found = [each for cell in cells for each in _standings(cell, path.name)]
        except OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError:
            _warn(f"Skipped {path}, which cannot be read as a notebook.")
            continue
        others = {work[name].notebook for name, _ in found if name in work}
        if any(other[:2] != path.name[:2] or not other[:2].isdigit() for other in others):
            _warn(
                f"{path} repeats exercises of {min(others)}, and the better result counts. If "
                "these are different students', give each student a folder."
            )
        for name, standing in found:
            if name not in work or standing.verdict > work[name].verdict:
                work[name] = standing
    return work


def _standings(cell: dict[str, Any], notebook: str) -> Iterator[tuple[str, Standing]]:
    names = CHECK.findall("".join(cell["source"])) if cell["cell_type"] == "code" else []
    outputs = cell.get("outputs", []) if names else []
    shown = [found for output in outputs if (found := _verdict(output.get("data", {})))]
    if any(output["output_type"] == "error" for output in outputs):
        shown += [(INCORRECT, "The cell stopped with an error.")] * len(names)
    else:  # of several checks in one cell, version 0.1 showed only the last
        shown = [(NOT_ATTEMPTED, "")] * (len(names) - len(shown)) + shown
    for name, (verdict, mistake) in zip(names, shown, strict=False):
        yield name, Standing(verdict, mistake, notebook)


def _verdict(data: dict[str, Any]) -> tuple[int, str] | None:
    """A verdict with its mistake's name or, where none was saved, its first sentence."""
    text = "".join(data.get("text/plain", ""))
    for verdict, label in enumerate(VERDICTS):
        if text.startswith(label):
            named = re.match(
                r'<div [^>]*data-mistake="([^"]+)"', "".join(data.get("text/html", ""))
            )
            said = re.sub(r"^Ordinary inputs work.*?\. ", "", text.removeprefix(label))
            return verdict, named[1] if named else re.split(r"(?<=\.)\s", said)[0][:90]
    return None


def _lessons(everyone: list[Work]) -> dict[str, list[str]]:
    """Each lesson's exercises. An exercise belongs where most students have it."""
    homes: dict[str, Counter] = defaultdict(Counter)
    for work in everyone:
        for name, standing in work.items():
            homes[name][re.sub(r"(_revised(_\d+)?|-Copy\d+)*\.ipynb$", "", standing.notebook)] += 1
    lessons = defaultdict(list)
    for name, counts in homes.items():
        lessons[counts.most_common(1)[0][0]].append(name)
    return dict(sorted(lessons.items()))


def _passed(work: Work, names: list[str]) -> int:
    return sum(name in work and work[name].verdict == CORRECT for name in names)


def _for_a_learner(work: Work, lessons: dict[str, list[str]]) -> str:
    rows = []
    left: list[str] = []
    passed_over: list[str] = []
    for lesson, names in lessons.items():
        wrong = [name for name in names if work[name].verdict == INCORRECT]
        note = f"not right yet: {', '.join(wrong)}" if wrong else ""
        rows.append([lesson.replace("_", " "), f"{_passed(work, names)} of {len(names)}", note])
        if any(work[name].verdict != NOT_ATTEMPTED for name in names):
            passed_over, left = passed_over + left, []  # go on from the furthest lesson begun
        left += [name for name in names if work[name].verdict != CORRECT]
    left += passed_over
    summary = f"You have passed {len(work) - len(left)} of {len(work)} exercises, as last saved."
    if left:
        summary += _printable(f" Next: {left[0]}, in {work[left[0]].notebook}.")
    return f"{_table(rows)}\n\n{summary}"


def _for_a_class(everyone: dict[str, Work], lessons: dict[str, list[str]]) -> str:
    sizes = [len(names) for names in lessons.values()]
    rows: list[list] = [["student", *(lesson.split("_")[0] for lesson in lessons), "all"]]
    rows += [["(out of)", *sizes, sum(sizes)], *_counts(everyone, lessons)]
    mistakes = Counter(
        (name, standing.mistake)
        for work in everyone.values()
        for name, standing in work.items()
        if standing.verdict == INCORRECT
    )
    commonest = [[count, *mistake] for mistake, count in mistakes.most_common(10)]
    if not commonest:
        return _table(rows)
    heading = ["students", "exercise", "mistake"]
    return f"{_table(rows)}\n\nThe commonest mistakes:\n{_table([heading, *commonest])}"


def _counts(everyone: dict[str, Work], lessons: dict[str, list[str]]) -> Iterator[list]:
    for student, work in everyone.items():
        passed = [_passed(work, names) for names in lessons.values()]
        yield [student, *passed, sum(passed)]


def _write_csv(path: Path, everyone: dict[str, Work], lessons: dict[str, list[str]]) -> None:
    titles = [f"{lesson} (of {len(names)})" for lesson, names in lessons.items()]
    rows = [["student", *titles, "all"], *_counts(everyone, lessons)]
    # The byte order mark is how Excel knows the encoding.
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file).writerows([_as_text(cell) for cell in row] for row in rows)


def _as_text(cell: Any) -> Any:
    """A leading apostrophe stops a spreadsheet from reading a formula, a number or a date."""
    if not isinstance(cell, str):
        return cell
    risky = re.match(r"\s*[=+@-]|[\d\s.,:/eE+-]+$", cell) and not cell.isalpha()
    return f"'{_printable(cell)}" if risky else _printable(cell)


def _table(rows: list[list]) -> str:
    return aligned([[_printable(str(cell)) for cell in row] for row in rows])


def _printable(text: str) -> str:
    """Names come from students, and must not carry codes that a terminal would obey."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def _warn(message: str) -> None:
    print(_printable(message), file=sys.stderr)
