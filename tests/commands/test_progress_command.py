"""`nncourse progress`, on folders as learners and classes leave them."""

import csv
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nncourse.commands.cli import main
from nncourse.exercises import EXERCISES, check

RIGHT = check("softmax", EXERCISES["softmax"].solution)
WRONG = check("softmax", lambda z: EXERCISES["softmax"].solution(z.T).T)
BLANK = check("softmax", lambda z: ...)
NAMES = ["one_hot", "softmax", "predicted_labels"]


def cell(name, *outputs):
    source = ["raise SystemExit('never run')\n", f'check("{name}", {name})']
    return {"cell_type": "code", "metadata": {}, "source": source, "outputs": [*outputs]}


def shown(result):
    data = {"text/plain": repr(result).splitlines(True), "text/html": [result._repr_html_()]}
    return {"output_type": "execute_result", "data": data}


def save(folder, *results, name="04_softmax.ipynb", cells=None):
    cells = cells or [cell(n, shown(result)) for n, result in zip(NAMES, results, strict=False)]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(json.dumps({"cells": cells}), encoding="utf-8")


@pytest.fixture
def progress(capsys):
    def run(*words, status=0):
        assert main(["progress", *map(str, words)]) == status
        out, run.warned = capsys.readouterr()
        return [" ".join(line.split()) for line in out.splitlines()]

    return run


def test_a_learner_gets_a_line_per_lesson_and_what_to_do_next(tmp_path, progress):
    save(tmp_path, RIGHT, WRONG, BLANK)
    save(tmp_path, name="03_stall.ipynb", cells=[cell("best_rate")])
    save(tmp_path / ".ipynb_checkpoints", RIGHT, RIGHT, RIGHT)
    assert progress(tmp_path) == [
        "03 stall 0 of 1",
        "04 softmax 1 of 3 not right yet: softmax",
        "",
        "You have passed 1 of 4 exercises, as last saved. Next: softmax, in 04_softmax.ipynb.",
    ]


def test_a_revised_copy_counts_with_its_original(tmp_path, progress):
    save(tmp_path, RIGHT, WRONG)
    save(tmp_path, BLANK, RIGHT, BLANK, name="04_softmax_revised.ipynb")
    assert progress(tmp_path)[:2] == ["04 softmax 2 of 3", ""] and not progress.warned


def test_students_notebooks_in_one_folder_are_not_merged_in_silence(tmp_path, progress):
    for student in ("ann", "bo"):
        save(tmp_path, RIGHT, name=f"{student}_04.ipynb")
    progress(tmp_path)
    assert "give each student a folder" in progress.warned


def test_a_class_gets_a_row_each_and_the_commonest_mistakes(tmp_path, progress):
    released = {"output_type": "execute_result", "data": {"text/plain": "✗ Incorrect. Old. More."}}
    save(tmp_path / "ann" / "my-course", RIGHT, WRONG, RIGHT)
    save(tmp_path / "bo", BLANK, WRONG)
    save(
        tmp_path / "cy",
        cells=[cell("one_hot", released), cell("softmax", {"output_type": "error"})],
    )
    (tmp_path / "di").mkdir()
    (tmp_path / "di" / "04_softmax.ipynb").write_text('{"cells": [')
    assert progress(tmp_path) == [
        *("student 04 all", "(out of) 3 3", "ann 2 2", "bo 0 0", "cy 0 0", "di 0 0", ""),
        *("The commonest mistakes:", "students exercise mistake", "2 softmax down-the-batch"),
        *("1 one_hot Old.", "1 softmax The cell stopped with an error."),
    ]
    assert str(tmp_path / "di" / "04_softmax.ipynb") in progress.warned


def test_names_stay_text_in_the_csv_and_in_the_terminal(tmp_path, progress):
    for student in ("=1+1", "@cmd", "007", "Zoë, J", "a\x1b[2J"):
        save(tmp_path / "class" / student, RIGHT, WRONG)
    assert "\x1b" not in "".join(progress(tmp_path / "class", "--csv", tmp_path / "marks.csv"))
    rows = list(csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert rows[0] == ["student", "04_softmax (of 2)", "all"]
    assert rows[1:] == [[name, "1", "1"] for name in ("'007", "'=1+1", "'@cmd", "Zoë, J", "a?[2J")]


def test_a_wrong_folder_or_file_is_explained(tmp_path, progress):
    progress(tmp_path / "nowhere", status=1)
    assert "There is no folder" in progress.warned
    progress(tmp_path, status=1)
    assert "has an exercise" in progress.warned
    progress(tmp_path, "--csv", tmp_path / "04.ipynb", status=1)
    assert "would overwrite" in progress.warned


KEYS = st.sampled_from(["cells", "cell_type", "source", "outputs", "data", "text/plain"])
LEAVES = st.none() | st.integers() | st.sampled_from(["code", 'check("a", a)', "✓ Correct. "])
JUNK = st.recursive(LEAVES, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner))


@settings(max_examples=50, derandomize=True, suppress_health_check=list(HealthCheck), deadline=None)
@given(JUNK)
def test_no_damaged_notebook_spoils_the_rest(tmp_path, progress, junk):
    save(tmp_path, RIGHT)
    for damaged in (junk, {"cells": [junk]}, {"cells": [cell("a", junk)]}):
        (tmp_path / "05_damaged.ipynb").write_text(json.dumps(damaged))
        assert progress(tmp_path)[0] == "04 softmax 1 of 1"
