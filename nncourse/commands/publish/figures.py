"""The lessons' figures as files, with a gallery."""

import re
from base64 import b64decode
from collections.abc import Iterator
from html import escape
from pathlib import Path
from urllib.parse import quote

from nncourse.commands.publish.delivery import deliver
from nncourse.commands.publish.lessons import Lesson, read_lessons, slug

INTRODUCTION = """\
# Figures

Every figure of the lessons, as a PNG to project or to put in your own slides. A slider appears at
its starting value. The files are exported from the saved notebooks, so to change one, edit its
lesson.
"""


def refresh_figures(folder: Path) -> None:
    """Bring a folder of figures into step with the course's lessons."""
    deliver(figure_files(read_lessons()), folder)


def figure_files(lessons: list[Lesson]) -> dict[str, bytes]:
    """Each figure under its lesson's number and its own name, and the gallery as README.md."""
    files: dict[str, bytes] = {}
    gallery = [INTRODUCTION]
    numbers = [slug(lesson.name).split("-")[0] for lesson in lessons]
    for lesson, number in zip(lessons, numbers, strict=True):
        prefix = number if number.isdigit() and numbers.count(number) == 1 else lesson.name
        entries = []
        for png, about in _figures(lesson):
            name = _free_name(slug(f"{prefix} {about['name'] or about['caption']}"), files)
            files[name] = png
            entries.append(
                f'**{_literal(about["caption"] or name)}** · <a href="{name}">{name}</a>\n\n'
                f'<img src="{name}" alt="{escape(_one_line(about["alt"]))}" width="740">\n'
            )
        if entries:
            link = f"From [the lesson](../notebooks/{quote(lesson.path.name)})."
            gallery += [f"## {lesson.title}\n\n{link}\n", *entries]
    return files | {"README.md": "\n".join(gallery).encode()}


def _figures(lesson: Lesson) -> Iterator[tuple[bytes, dict[str, str]]]:
    for cell in lesson.cells:
        for output in cell.get("outputs", []):
            if png := output.get("data", {}).get("image/png"):
                # A plain matplotlib figure does not describe itself.
                plain = {"name": "figure", "caption": "", "alt": f"A figure from {lesson.title}"}
                yield b64decode(png), output.metadata.get("figure", plain)


def _free_name(stem: str, taken: dict[str, bytes]) -> str:
    """A cell copied to try a variation keeps its figure's name, so repeats get a number."""
    names = [f"{stem}.png", *(f"{stem}-{n}.png" for n in range(2, len(taken) + 2))]
    return next(name for name in names if name not in taken)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _literal(text: str) -> str:
    """Plain text as Markdown."""
    return re.sub(r"[\\`*_$<>\[\]&{}]", r"\\\g<0>", _one_line(text))
