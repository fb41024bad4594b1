"""Links between the lessons, the pages and the README lead somewhere."""

import re
from urllib.parse import unquote

import nbformat
import pytest

from nncourse.commands.resources import docs_folder, notebooks_folder

ROOT = docs_folder().parent
PAGES = [*notebooks_folder().glob("*.ipynb"), *docs_folder().glob("*.md"), *ROOT.glob("*.md")]


def prose(path):
    if path.suffix == ".ipynb":
        cells = nbformat.read(path, as_version=4).cells
        return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return re.sub(r"(?s)```.*?```", "", path.read_text("utf-8"))


def slug(heading):
    return re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-"))


def leads_somewhere(page, address):
    name, _, anchor = unquote(address).partition("#")
    target = page.parent / name if name else page
    if anchor and target.is_file() and target.suffix in (".md", ".ipynb"):
        return slug(anchor) in map(slug, re.findall(r"(?m)^#+ (.*)", prose(target)))
    return target.exists()


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda path: path.stem)
def test_local_links_resolve(page):
    text = re.sub(r"`[^`]*`|\$\$[^$]*\$\$", "", prose(page))
    addresses = re.findall(r"\]\(([^):\s]+)\)", text)
    assert [address for address in addresses if not leads_somewhere(page, address)] == []


def test_lesson_links_to_the_next(lesson_path):
    later = [path for path in notebooks_folder().glob("*.ipynb") if path > lesson_path]
    assert not later or f"]({min(later).name})" in prose(lesson_path)
