"""What a lecturer may hand to `build --from`, and what they are told when it cannot be built."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from nncourse.commands.publish import build, tools
from nncourse.commands.publish.lessons import read_lessons
from nncourse.commands.start import copy_course


def outputs(lessons):
    return [cell.get("outputs") for lesson in lessons for cell in lesson.cells]


def test_a_cleared_copy_takes_the_courses_outputs_until_its_code_changes(tmp_path):
    list(copy_course(tmp_path))
    assert outputs(read_lessons(tmp_path)) == outputs(read_lessons())

    path = tmp_path / "00_start_here.ipynb"
    lesson = nbformat.read(path, as_version=4)
    next(cell for cell in lesson.cells if cell.cell_type == "code").source += "\nrate = 2"
    nbformat.write(lesson, path)
    with pytest.raises(ValueError, match=r"in 00_start_here.ipynb\. .*Run All Cells"):
        read_lessons(tmp_path)


def test_an_empty_cell_need_not_have_run(write_lesson):
    assert [lesson.title for lesson in read_lessons(write_lesson(new_code_cell()))] == ["01 · Mine"]


def test_the_folder_above_notebooks_will_do(write_lesson, tmp_path):
    write_lesson().rename(tmp_path / "notebooks")
    assert [lesson.name for lesson in read_lessons(tmp_path)] == ["01_mine"]


@pytest.mark.parametrize("name", ["missing", "."])
def test_a_folder_without_lessons(tmp_path, name):
    with pytest.raises(ValueError, match="no lessons in .* Name their folder"):
        read_lessons(tmp_path / name)


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b'{"nbformat": 4}', b"\xff\xfe"])
def test_a_damaged_notebook(tmp_path, content):
    (tmp_path / "bad.ipynb").write_bytes(content)
    with pytest.raises(ValueError, match="bad.ipynb is not a valid notebook"):
        read_lessons(tmp_path)


def test_a_notebook_without_a_title(write_lesson):
    with pytest.raises(ValueError, match="01_mine.ipynb has no title. Begin it"):
        read_lessons(write_lesson(opening="Scratch work"))


def test_without_the_extra_the_build_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(tools, "PACKAGES", ("absent-tool",))
    with pytest.raises(ImportError, match=r"absent-tool.*pip install.*\[publish\]"):
        build(tmp_path / "built")
    assert not (tmp_path / "built").exists()


def test_a_file_is_no_destination(publish_extra, tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(ValueError, match="is a file. Name a folder"):
        build(tmp_path / "notes")
