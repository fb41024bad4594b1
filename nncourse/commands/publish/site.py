"""The site: lay its sources out as the repository does, so that links hold, and run Sphinx."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat

from nncourse.commands.publish.course import Course
from nncourse.commands.publish.delivery import files_in, write_files
from nncourse.commands.publish.exercise_cells import exercises_of
from nncourse.commands.publish.pages import page_of
from nncourse.commands.publish.passages import with_passages
from nncourse.commands.publish.templating import HERE, fill

# Pages that a learner needs come before those for lecturers and programmers.
FIRST_DOCS = ["cheat-sheet.md", "glossary.md", "teaching.md"]


def site_files(course: Course, scratch: Path) -> dict[str, bytes]:
    """The pages and what they need, built inside `scratch`."""
    source, built = scratch.resolve() / "source", scratch.resolve() / "built"
    write_files(_sources(course), source)
    # Python's warnings here are deprecations among Sphinx's extensions, which no lecturer can mend.
    python = [sys.executable, "-W", "ignore"]
    options = ["--quiet", "--no-color", f"--conf-dir={HERE}", "--doctree-dir=doctrees"]
    sphinx = subprocess.run(
        [*python, "-m", "sphinx", *options, source, built],
        cwd=scratch,
        capture_output=True,
        encoding="utf-8",
    )
    messages = sphinx.stderr.replace(f"{source}{os.sep}", "")
    if sphinx.returncode:
        raise ValueError(f"Sphinx could not build the site, so nothing was written:\n{messages}")
    print(messages, end="", file=sys.stderr)
    return with_passages(files_in(built))


def _sources(course: Course) -> dict[str, bytes]:
    docs = [name for name in FIRST_DOCS if name in course.docs]
    docs += [name for name in course.docs if name not in docs]
    texts = {"index.md": fill("index.md", course=course, docs=docs, exercises_of=exercises_of)}
    texts |= {f"docs/{name}": text for name, text in course.docs.items()}
    for lesson in course.lessons:
        texts[f"notebooks/{lesson.path.name}"] = nbformat.writes(page_of(lesson, course))
    return course.files | {name: text.encode() for name, text in texts.items()}
