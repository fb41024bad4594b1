"""`nncourse start --no-launch`, on a tiny course of its own and on the real one."""

import errno
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from nncourse.commands import resources
from nncourse.commands.cli import main
from nncourse.commands.start import contents, left_off

RECORD = ".nncourse.json"


def save_lesson(path, prose="See the [data](../docs/data.md#cars).", output="1\n"):
    code = new_code_cell("print(1)", id="b", execution_count=1)
    code.outputs = [new_output("stream", text=output)]
    nbformat.write(new_notebook(cells=[new_markdown_cell(prose, id="a"), code]), path)


@pytest.fixture
def course(tmp_path, monkeypatch):
    """The notebooks folder of a two-lesson course, laid out as in the wheel."""
    monkeypatch.setattr(resources, "_PACKAGE", tmp_path.resolve())
    notebooks, docs = tmp_path / "course/notebooks", tmp_path / "course/docs"
    notebooks.mkdir(parents=True)
    docs.mkdir()
    save_lesson(notebooks / "00_a.ipynb")
    save_lesson(notebooks / "01_b.ipynb")
    pages = {
        "data": "[Lesson](../notebooks/01_b.ipynb), [more](more.md), [readme](../README.md)",
        "more": "[Back](data.md) and `heads[name](net.z)`",
        "glossary": "Words, and how to [teach](teaching.md) them",
        "cheat-sheet": "Heads",
        "teaching": "Marking notes",
    }
    for name, text in pages.items():
        (docs / f"{name}.md").write_text(text)
    return notebooks


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "mon cours d'été"


def start(folder, *options):
    return main(["start", str(folder), "--no-launch", *map(str, options)])


def course_files():
    return contents.course_files(resources.notebooks_folder())


def autosave(path, change=lambda notebook: None, moment=None):
    """Save as JupyterLab does once a kernel has started. test_lab.py has it do so itself."""
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata.kernelspec.display_name = "Python 3 (ipykernel)"
    notebook.metadata.language_info.version = "3.12.1"
    change(notebook)
    nbformat.write(notebook, path)
    if moment is not None:
        os.utime(path, (moment, moment))


def run(notebook):
    for number, cell in enumerate(notebook.cells, 1):
        cell.metadata |= {"editable": True, "jupyter": {"source_hidden": False}}
        if cell.cell_type == "code":
            cell.update(execution_count=number, outputs=[new_output("stream", text="1\n")])
    notebook.cells.append(new_code_cell())


def answer(notebook):
    notebook.cells[-1].source += "# mine"


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_real_lessons_are_copied_with_outputs_cleared_and_folds_kept(folder):
    assert start(folder) == 0
    originals = sorted(resources.notebooks_folder().glob("*.ipynb"))
    assert [path.name for path in sorted(folder.glob("*.ipynb"))] == [p.name for p in originals]
    for path in originals:
        original, copy = (nbformat.read(p, as_version=4) for p in (path, folder / path.name))
        nbformat.validate(copy)
        for before, after in zip(original.cells, copy.cells, strict=True):
            assert (after.id, after.metadata) == (before.id, before.metadata)
            if before.cell_type == "code":
                assert (after.source, after.outputs) == (before.source, [])
                assert after.execution_count is None


def test_real_copy_has_the_look_up_pages_and_no_dead_link(folder):
    start(folder)
    assert (folder / "docs/glossary.md").is_file() and list(folder.glob("docs/cheat*.md"))
    links = [
        (folder / name).parent / address
        for name, text in files(folder).items()
        if name.endswith((".md", ".ipynb"))
        for address in re.findall(r"\]\(([^):#]+\.(?:md|ipynb|png))", text.decode())
    ]
    assert links
    assert [link for link in links if not link.is_file()] == []


def test_linked_pages_come_along_and_links_follow_them(course, folder):
    start(folder)
    copy = files(folder)
    pages = {f"docs/{name}.md" for name in ("cheat-sheet", "glossary", "data", "more")}
    assert set(copy) == {"00_a.ipynb", "01_b.ipynb"} | pages
    assert b"[data](docs/data.md#cars)" in copy["00_a.ipynb"]
    assert copy["docs/data.md"] == b"[Lesson](../01_b.ipynb), [more](more.md), readme"
    assert copy["docs/more.md"] == b"[Back](data.md) and `heads[name](net.z)`"


def test_starting_again_changes_nothing(course, folder):
    start(folder)
    (folder / "00_a.ipynb").write_text("my answers")
    (folder / "docs/glossary.md").write_text("my words")
    (folder / "notes.txt").write_text("my notes")
    before = files(folder)
    assert start(folder) == 0
    assert files(folder) == before


def test_missing_lesson_is_copied_again(course, folder, capsys):
    start(folder)
    before = files(folder)
    (folder / "01_b.ipynb").unlink()
    start(folder)
    assert files(folder) == before
    assert "Copied 01_b.ipynb" in capsys.readouterr().out


@pytest.mark.parametrize("use", [lambda path: None, autosave, lambda path: autosave(path, run)])
def test_lesson_that_was_never_edited_is_replaced(course, folder, capsys, use):
    start(folder)
    use(folder / "00_a.ipynb")
    for edition in ["Second edition", "Third edition", "Second edition"]:
        save_lesson(course / "00_a.ipynb", f"{edition} of the [data](../docs/data.md)")
        (course.parent / "docs/glossary.md").write_text(edition)
        start(folder)
        assert files(folder) == course_files()
        assert "Updated 00_a.ipynb, docs/glossary.md" in capsys.readouterr().out


def test_lesson_that_was_run_keeps_its_outputs_until_it_is_revised(course, folder):
    start(folder)
    autosave(folder / "00_a.ipynb", run)
    before = files(folder)
    start(folder)
    assert files(folder) == before


@pytest.mark.parametrize(
    "edit",
    [
        answer,
        lambda notebook: notebook.cells[0].update(source=notebook.cells[0].source + " "),
        lambda notebook: notebook.cells[1].update(source=""),
        lambda notebook: notebook.cells.append(new_markdown_cell("A note")),
        lambda notebook: notebook.cells.pop(),
        lambda notebook: notebook.cells.reverse(),
        lambda notebook: notebook.cells[0].update(cell_type="raw"),
        lambda notebook: notebook.cells[0].update(attachments={"a.png": {"image/png": "AA=="}}),
        lambda notebook: notebook.cells[0].metadata.update(slide={"title": "Mine"}),
        lambda notebook: notebook.cells[0].metadata.update(tags=["ask"]),
        lambda notebook: notebook.metadata.update(title="Mine"),
    ],
)
def test_any_edit_is_kept_and_the_revision_goes_beside_it_once(course, folder, capsys, edit):
    start(folder)
    autosave(folder / "00_a.ipynb", edit)
    before = files(folder)
    save_lesson(course / "00_a.ipynb", "Second edition")
    start(folder)
    assert files(folder) == before | {"00_a_revised.ipynb": course_files()["00_a.ipynb"]}
    assert re.search("revised 00_a.ipynb.*00_a_revised.ipynb", capsys.readouterr().out)

    (folder / "00_a_revised.ipynb").unlink()
    start(folder)
    assert files(folder) == before
    assert "has revised" not in capsys.readouterr().out


@pytest.mark.parametrize(("use", "place"), [(answer, "revised_2"), (run, "revised")])
def test_second_revision_replaces_the_first_unless_that_was_edited(course, folder, use, place):
    start(folder)
    (folder / "00_a.ipynb").write_text("my answers")
    save_lesson(course / "00_a.ipynb", "Second edition")
    start(folder)
    autosave(folder / "00_a_revised.ipynb", use)
    before = files(folder)
    save_lesson(course / "00_a.ipynb", "Third edition")
    start(folder)
    assert files(folder) == before | {f"00_a_{place}.ipynb": course_files()["00_a.ipynb"]}


def test_edit_that_is_saved_during_an_update_is_not_overwritten(course, folder, monkeypatch):
    start(folder)
    save_lesson(course / "00_a.ipynb", "Second edition")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda _: (folder / "00_a.ipynb").write_text("mine"))
        start(folder)
    assert start(folder) == 0
    assert files(folder)["00_a.ipynb"] == b"mine"
    assert files(folder)["00_a_revised.ipynb"] == course_files()["00_a.ipynb"]


def test_new_saved_outputs_are_not_a_revision(course, folder):
    start(folder)
    before = files(folder)
    save_lesson(course / "00_a.ipynb", output="2\n")
    start(folder)
    assert files(folder) == before


def test_without_the_record_only_edited_lessons_get_a_second_copy(course, folder):
    start(folder)
    (folder / "00_a.ipynb").write_text("my answers")
    expected = files(folder) | {"00_a_revised.ipynb": course_files()["00_a.ipynb"]}
    for _ in range(2):
        (folder / RECORD).unlink()
        start(folder)
        assert files(folder) == expected


def test_format_1_of_the_record_stays_readable(course, folder):
    (course.parent / "docs/glossary.md").write_text("abc")
    abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    (folder / "docs").mkdir(parents=True)
    (folder / "docs/glossary.md").write_text("my words")
    (folder / RECORD).write_text(json.dumps({"format": 1, "given": {"docs/glossary.md": [abc]}}))
    assert start(folder) == 0
    assert [path.name for path in folder.glob("docs/gloss*")] == ["glossary.md"]


@pytest.mark.parametrize(
    ("text", "cure"),
    [('{"format": 2}', "Update"), ("{", "Delete it"), ("[]", "Delete it"), ("", "Delete it")],
)
def test_unreadable_record_is_explained_and_kept(course, folder, capsys, text, cure):
    folder.mkdir()
    (folder / RECORD).write_text(text)
    assert start(folder) == 1
    assert cure in capsys.readouterr().err
    assert (files(folder), (folder / RECORD).read_text()) == ({}, text)


@pytest.mark.parametrize("step", ["fsync", "link"])
@pytest.mark.parametrize("successes", range(4))
def test_interrupt_leaves_whole_files_and_the_next_start_finishes(
    course, folder, monkeypatch, step, successes
):
    real, allowed = getattr(os, step), iter(range(successes))

    def interrupted(*arguments):
        real(*arguments)
        if next(allowed, None) is None:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(os, step, interrupted)
        assert start(folder) == 130
    assert files(folder).items() < course_files().items()
    assert start(folder) == 0
    assert files(folder) == course_files()


@pytest.mark.parametrize(
    ("code", "cure"),
    [(errno.ENOSPC, "Free some space"), (errno.EROFS, "write to"), (errno.EACCES, "write to")],
)
def test_disk_fault_names_its_cause_and_cure(course, folder, monkeypatch, capsys, code, cure):
    def fail(_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fail)
    assert start(folder) == 1
    message = capsys.readouterr().err
    assert os.strerror(code) in message and cure in message and str(folder) in message
    assert files(folder) == {}


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX resource limits")
def test_write_cut_short_by_the_system_leaves_no_half_lesson(folder):
    script = (
        "import resource, sys; from nncourse.commands.cli import main;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)); sys.exit(main())"
    )
    command = [sys.executable, "-c", script, "start", folder, "--no-launch"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("nncourse: Could not copy")
    assert files(folder) == {}


def test_read_only_folder_is_fine_until_something_is_missing(course, folder, monkeypatch, capsys):
    start(folder)
    real = Path.open

    def read_only(path, mode="r", *arguments, **options):  # chmod would not stop root
        if "r" not in mode:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", read_only)
    assert start(folder) == 0
    (folder / "01_b.ipynb").unlink()
    before = files(folder)
    assert start(folder) == 1
    assert "a folder that you can write to" in capsys.readouterr().err
    assert files(folder) == before


def test_drive_without_hard_links(course, folder, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    assert start(folder) == 0
    assert files(folder) == course_files()


def test_file_that_appears_during_the_copy_is_not_overwritten(course, folder, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: (folder / "00_a.ipynb").write_text("mine"))
    start(folder)
    assert files(folder) == {"00_a.ipynb": b"mine"}


@pytest.mark.parametrize(
    ("place", "cause"), [(".", "originals"), ("..", "originals"), ("00_a.ipynb", "is a file")]
)
def test_unsuitable_folder_is_refused(course, capsys, place, cause):
    before = files(course.parent)
    assert start(course / place) == 1
    assert cause in capsys.readouterr().err
    assert files(course.parent) == before


def test_learner_resumes_where_they_last_edited_or_ran_a_cell(course, folder):
    start(folder)
    autosave(folder / "01_b.ipynb")
    assert left_off(folder) == "00_a.ipynb"
    steps = [("01_b", answer), ("00_a", run), ("01_b", run), ("00_a", answer)]
    for moment, (name, work) in enumerate(steps):
        autosave(folder / f"{name}.ipynb", work, moment)
        start(folder)
        assert left_off(folder) == f"{name}.ipynb"
    autosave(folder / "01_b.ipynb")  # a glance at a lesson that holds older work
    assert left_off(folder) == "00_a.ipynb"


def test_learner_resumes_in_a_lesson_that_the_update_replaced(course, folder):
    start(folder)
    autosave(folder / "01_b.ipynb", run)
    for name in ("00_a", "01_b"):
        save_lesson(course / f"{name}.ipynb", "Second edition")
    start(folder)
    assert left_off(folder) == "01_b.ipynb"


@pytest.fixture
def lecturer(course, tmp_path):
    """A folder with one lesson of the course, one of the lecturer's, and much else."""
    home = tmp_path / "week 1"
    texts = {
        "images/a plot.png": "image",
        "images/logo.png": "logo",
        "notes/reading.md": "[Slides](slides.pdf) and [back](../01_b.ipynb)",
        "notes/slides.pdf": "slides",
        "data/sales.csv": "a,b",
        "week_1.py": "import numpy as np, helpers.cases",
        "helpers/cases.py": "open('data/cases.csv')",
        "data/cases.csv": "c,d",
        "README.md": "private",
        "answers.py": "private",
        ".env": "private",
        "../marks.csv": "private",
    }
    for name, text in texts.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    prose = (
        '![A plot](images/a%20plot.png "Tip") <img src="images/logo.png"> '
        "[Read](notes/reading.md#top), [marks](../marks.csv), [dropped](00_a.ipynb), "
        "`[code](answers.py)`, [web](https://example.org/a.md)"
    )
    code = 'import week_1  # not "answers.py"\nread("./data/sales.csv", ".env", "../marks.csv")'
    notebook = new_notebook(cells=[new_markdown_cell(prose), new_code_cell(code)])
    notebook.metadata.kernelspec = {"name": "my-own-kernel", "display_name": "Mine"}
    nbformat.write(notebook, home / "02_mine.ipynb")
    save_lesson(home / "01_b.ipynb")
    return home


def test_lecturers_lessons_come_with_what_they_use_and_nothing_else(lecturer, folder, capsys):
    assert start(folder, "--from", lecturer) == 0
    own = {name for name, text in files(lecturer).items() if text != b"private"}
    pages = {f"docs/{name}.md" for name in ("cheat-sheet", "glossary", "data", "more")}
    assert set(files(folder)) == own | pages
    assert left_off(folder) == "01_b.ipynb"
    assert nbformat.read(folder / "01_b.ipynb", as_version=4).cells[1].outputs == []
    mine = nbformat.read(folder / "02_mine.ipynb", as_version=4)
    assert mine.metadata.kernelspec.name == "python3"
    assert mine.cells[0].source == (
        '![A plot](images/a%20plot.png "Tip") <img src="images/logo.png"> '
        "[Read](notes/reading.md#top), marks, dropped, "
        "`[code](answers.py)`, [web](https://example.org/a.md)"
    )
    assert re.findall(r"links to (\S+),", capsys.readouterr().err) == ["../marks.csv"]


def test_folder_goes_on_following_the_lecturer_and_keeps_edits(lecturer, folder):
    start(folder, f"--from={lecturer}")
    autosave(folder / "01_b.ipynb", run)
    (folder / "data/sales.csv").write_text("my rows")
    before = files(folder)
    save_lesson(lecturer / "01_b.ipynb", "Second edition")
    for name in ("week_1.py", "data/sales.csv"):
        (lecturer / name).write_text("revised")
    assert start(folder) == 0
    changed = dict(files(folder).items() - before.items())
    assert set(changed) == {"01_b.ipynb", "week_1.py", "data/sales_revised.csv"}


def test_folder_opens_while_the_lecturers_is_out_of_reach(lecturer, folder, capsys):
    start(folder, "--from", lecturer)
    before = files(folder)
    lecturer.rename(lecturer.with_name("unplugged"))
    assert start(folder) == 0
    assert "not updated" in capsys.readouterr().err
    assert files(folder) == before


def test_copy_of_the_repository_serves_as_the_lecturers_folder(course, folder, tmp_path):
    clone = shutil.copytree(course.parent, tmp_path / "clone")
    (clone / "docs/glossary.md").write_text("Our words")
    start(folder, "--from", clone)
    assert files(folder) == course_files() | {"docs/glossary.md": b"Our words"}


@pytest.mark.parametrize(
    ("source", "cause"), [("nowhere", "no lessons"), ("data", "no lessons"), ("bad", "a.ipynb")]
)
def test_unsuitable_source_is_refused(lecturer, folder, capsys, source, cause):
    (lecturer / "bad").mkdir()
    (lecturer / "bad/a.ipynb").write_text("{}")
    assert start(folder, "--from", lecturer / source) == 1
    assert cause in capsys.readouterr().err
    assert not folder.exists()


def test_lecturers_originals_are_no_place_for_the_copy(lecturer, capsys):
    before = files(lecturer)
    assert start(lecturer, "--from", lecturer) == 1
    assert "originals" in capsys.readouterr().err
    assert files(lecturer) == before
