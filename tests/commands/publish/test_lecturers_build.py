"""A lecturer copies the course, keeps two lessons, edits one, adds one, and builds twice."""

import re
import shutil
from base64 import b64encode
from urllib.parse import unquote

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from nncourse.commands.publish import build
from nncourse.commands.publish.delivery import files_in
from nncourse.commands.publish.lessons import read_lessons
from nncourse.commands.start import copy_course

pytestmark = pytest.mark.slow

MINE = """## Our data

![A photo](photo.png) ![Pasted](attachment:image.png)

[Rows](<our rows.csv>), [terms](docs/glossary.md), [back](00_start_here.ipynb#Summary),
[dropped](05_mse_gradient_stall.ipynb), [typo](nowhere.csv), `f[i](x)`.
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lecturer")
    list(copy_course(folder))
    for path in sorted(folder.glob("*.ipynb"))[2:]:
        path.unlink()
    cell = new_markdown_cell(MINE, metadata={"slideshow": {"slide_type": "slide"}})
    cell.attachments = {"image.png": {"image/png": b64encode(b"pasted").decode()}}
    mine = new_notebook(cells=[new_markdown_cell("# Week 3: R&D"), cell])
    nbformat.write(mine, folder / "week 3.ipynb")
    (folder / "photo.png").write_bytes(b"photo")
    (folder / "our rows.csv").write_bytes(b"rows")
    (folder / "docs/exam.md").write_text("# Exam answers")
    with (folder / "docs/glossary.md").open("a", encoding="utf-8") as glossary:
        glossary.write("\nOur own term. See [the start](../00_start_here.ipynb).\n")
    return folder


@pytest.fixture(scope="module")
def first_build(run_build, folder):
    return run_build("--from", folder)


def linked_files(page):
    addresses = re.findall(r'(?:href|src)="([^"#?:]+)["#]', page.read_text("utf-8"))
    return {(page.parent / unquote(address)).resolve() for address in addresses}


@pytest.mark.parametrize("kind", ["notebooks", "slides"])
def test_a_new_lesson_brings_its_files_and_links(first_build, kind):
    page = first_build[0].resolve() / kind / "week 3.html"
    files, html = linked_files(page), page.read_text("utf-8")
    assert {b"photo", b"pasted", b"rows"} <= {path.read_bytes() for path in files}
    assert page.parent.parent / "docs/glossary.html" in files
    assert '00_start_here.html#summary"' in html
    assert "dropped, typo" in html and "f[i](x)" in html and "R&amp;D" in html


def test_no_link_is_dead_and_only_the_typo_is_reported(first_build):
    built, messages = first_build
    pages = [*built.glob("*.html"), *built.glob("[!_]*/*.html")]
    assert built / "slides/week 3.html" in linked_files(built / "index.html")
    assert [path for page in pages for path in linked_files(page) if not path.is_file()] == []
    assert messages == "week 3.ipynb: cannot find nowhere.csv, so it is not linked.\n"


def test_edited_pages_are_published_and_private_ones_are_not(first_build):
    docs = first_build[0] / "docs"
    assert re.search(
        "Our own term.*00_start_here.html", (docs / "glossary.html").read_text("utf-8")
    )
    assert not (docs / "exam.html").exists()


def test_the_download_is_the_lecturers_notebook(first_build, folder):
    download = nbformat.read(first_build[0] / "downloads/week 3.ipynb", 4)
    assert download.cells == nbformat.read(folder / "week 3.ipynb", 4).cells
    assert download.metadata.kernelspec.name == "python3"  # the lecturer's may exist nowhere else


def test_an_edit_reaches_the_rebuilt_deck_and_page(first_build, folder, tmp_path, capsys):
    built = shutil.copytree(first_build[0], tmp_path / "built")
    lessons = shutil.copytree(folder, tmp_path / "lessons")
    (built / "slides/handout.pdf").write_bytes(b"mine")
    (lessons / "01_linear_collapse.ipynb").unlink()
    lesson = nbformat.read(lessons / "00_start_here.ipynb", as_version=4)
    cell = next(c for c in lesson.cells if c.cell_type == "markdown" and "slide" in c.metadata)
    cell.metadata.slide["title"] = "Welcome to Zürich"
    cell.source += "\n\n- Bring a pencil"
    nbformat.write(lesson, lessons / "00_start_here.ipynb")

    build(built, lessons)
    assert "not in this build: 01_linear_collapse." in capsys.readouterr().out
    deck = (built / "slides/00_start_here.html").read_text("utf-8")
    assert re.search(r"<h2>Welcome to Zürich</h2>((?!<aside).)*<li>Bring a pencil", deck, re.DOTALL)
    assert "Bring a pencil" in (built / "notebooks/00_start_here.html").read_text("utf-8")
    page = (built / "notebooks/00_start_here.html").read_text("utf-8")
    assert re.search(r'Next:</strong> <a [^>]*href="week%203.html".*Week 3: R&amp;D', page)
    assert list(built.rglob("01[-_]*")) == []
    assert (built / "slides/handout.pdf").read_bytes() == b"mine"


def test_links_follow_a_lesson_that_was_renumbered(publish_extra, write_lesson):
    from nncourse.commands.publish.course import gather

    ending = "[See](05_mse_gradient_stall.ipynb#Why)\n\n**Next:** [06 · Gone](06_gone.ipynb)"
    write_lesson(new_markdown_cell(ending))
    folder = write_lesson(
        new_markdown_cell(ending), name="02_mse_gradient_stall", opening="# 02 · Stall"
    )
    first, last = (lesson.cells[1].source for lesson in gather(read_lessons(folder)).lessons)
    assert last.strip() == "[See](../notebooks/02_mse_gradient_stall.ipynb#why)"
    assert first == f"{last}**Next:** [02 · Stall](../notebooks/02_mse_gradient_stall.ipynb)"


def test_no_solutions_leaves_none_in_any_file(run_build, sample, sample_lessons, tmp_path):
    def giving_away(folder):
        secrets = b'nn-solution"', b"okapi", b"Misconceptions", b"3 * x"
        contents = files_in(folder).values()
        return [secret for secret in secrets if any(secret in content for content in contents)]

    built = shutil.copytree(sample, tmp_path / "built")
    assert len(giving_away(built)) == 4
    _, messages = run_build(built, "--from", sample_lessons, "--no-solutions")
    assert giving_away(built) == [] and messages == ""
    assert "Three times as much" in (built / "notebooks/01_first.html").read_text("utf-8")


def test_a_plain_matplotlib_figure_is_in_the_gallery(sample):
    assert 'src="01-figure.png"' in (sample / "figures/README.html").read_text("utf-8")
    assert (sample / "figures/01-figure.png").read_bytes().startswith(b"\x89PNG")


def test_a_broken_module_of_exercises_is_named(publish_extra, write_lesson, tmp_path):
    folder = write_lesson(new_code_cell("import broken", execution_count=1))
    (folder / "broken.py").write_text("register()")
    with pytest.raises(ValueError, match="broken.py raised NameError"):
        build(tmp_path / "built", folder)
