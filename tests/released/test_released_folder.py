"""A learner's folder that the release made updates without loss or clutter."""

import json
import os

from nncourse.commands.cli import main
from nncourse.commands.resources import notebooks_folder
from nncourse.commands.start import left_off

START = "from nncourse.cli import main; main(['start', '.', '--no-launch'])"


def test_edited_lesson_stays_and_the_rest_are_replaced(run_in_release, tmp_path):
    old, fresh, course = tmp_path / "old", tmp_path / "fresh", tmp_path / "course"
    old.mkdir()
    run_in_release(START, old)
    for path in old.glob("*.ipynb"):  # each is opened, run and saved, and one is edited too
        lesson = json.loads(path.read_bytes())
        lesson["metadata"]["language_info"]["version"] = "3.12.1"
        for cell in lesson["cells"]:
            cell["metadata"].pop("jupyter", None)
            if cell["cell_type"] == "code":
                cell["execution_count"] = 1
        path.write_text(json.dumps(lesson))
        os.utime(path, (1, 1))
    edited = old / "03_sigmoid_cross_entropy.ipynb"
    edited.write_text(mine := edited.read_text().replace("def ", "def my_", 1))
    course.mkdir()
    for path in notebooks_folder().glob("*.ipynb"):  # so that every one is a revision
        (course / path.name).write_bytes(path.read_bytes().replace(b'"# ', b'"# New: ', 1))

    for folder in (old, fresh):
        assert main(["start", str(folder), "--no-launch", "--from", str(course)]) == 0
    assert edited.read_text() == mine
    assert left_off(old) == edited.name
    assert [path.name for path in old.rglob("*_revised*")] == [f"{edited.stem}_revised.ipynb"]
    edited.with_stem(f"{edited.stem}_revised").replace(edited)
    for path in fresh.rglob("[!.]*.*"):
        assert (old / path.relative_to(fresh)).read_bytes() == path.read_bytes()
