"""`nncourse start --no-launch`, on a tiny course of its own and on the real one."""

import errno
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from nncourse.commands import resources
from nncourse.commands.cli import main
from nncourse.commands.start import left_off
from nncourse.commands.start.contents import course_files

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
        "glossary": "Words",
        "cheatsheet": "Heads",
        "teaching": "Marking notes",
    }
    for name, text in pages.items():
        (docs / f"{name}.md").write_text(text)
    return notebooks


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "mon cours d'été"


def start(folder):
    return main(["start", str(folder), "--no-launch"])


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
        for name, contents in files(folder).items()
        if name.endswith((".md", ".ipynb"))
        for address in re.findall(r"\]\(([^):#]+\.(?:md|ipynb|png))", contents.decode())
    ]
    assert links
    assert [link for link in links if not link.is_file()] == []


def test_linked_pages_come_along_and_links_follow_them(course, folder):
    start(folder)
    copy = files(folder)
    pages = {f"docs/{name}.md" for name in ("cheatsheet", "glossary", "data", "more")}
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


@pytest.mark.parametrize("edited", [True, False])
def test_revised_lesson_goes_beside_the_learners_once(course, folder, capsys, edited):
    start(folder)
    if edited:
        (folder / "00_a.ipynb").write_text("my answers")
    before = files(folder)
    save_lesson(course / "00_a.ipynb", "Second edition")
    start(folder)
    assert files(folder) == before | {"00_a_revised.ipynb": course_files()["00_a.ipynb"]}
    assert re.search("revised 00_a.ipynb.*00_a_revised.ipynb", capsys.readouterr().out)

    (folder / "00_a_revised.ipynb").unlink()
    start(folder)
    assert files(folder) == before
    assert "has revised" not in capsys.readouterr().out


def test_second_revision_keeps_work_done_in_the_first(course, folder):
    start(folder)
    save_lesson(course / "00_a.ipynb", "Second edition")
    start(folder)
    (folder / "00_a_revised.ipynb").write_text("my answers")
    before = files(folder)
    save_lesson(course / "00_a.ipynb", "Third edition")
    start(folder)
    assert files(folder) == before | {"00_a_revised_2.ipynb": course_files()["00_a.ipynb"]}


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
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 1
    assert run.stderr.startswith("nncourse: Could not copy")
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


def test_learner_resumes_in_the_notebook_that_they_saved_last(course, folder):
    start(folder)
    assert left_off(folder) == "00_a.ipynb"
    for moment, name in enumerate(["00_a.ipynb", "01_b.ipynb", "00_a.ipynb", "01_b.ipynb"]):
        (folder / name).write_text("my answers")
        os.utime(folder / name, (moment, moment))
        assert left_off(folder) == name
    save_lesson(course / "00_a.ipynb", "Second edition")
    start(folder)
    assert left_off(folder) == "01_b.ipynb"
