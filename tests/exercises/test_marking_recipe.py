"""The otter-grader recipe in the teaching guide, word for word."""

import json
import os
import re
import subprocess
import sysconfig

import nbformat
import pytest

from nncourse.commands.resources import docs_folder, notebooks_folder
from nncourse.exercises import EXERCISES

LESSON = "04_softmax_one_hot.ipynb"


def hand_in(folder, answers):
    notebook = nbformat.read(notebooks_folder() / LESSON, 4)
    for cell in notebook.cells:
        for name, source in answers.items():
            if f'\ncheck("{name}"' in cell.source:
                cell.source = f'{source}\ncheck("{name}", {name})'
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / LESSON)


@pytest.mark.slow
def test_the_recipe_marks_the_exercises_alone(tmp_path):
    pytest.importorskip("otter", reason="otter-grader is in the dev extra")
    guide = (docs_folder() / "teaching.md").read_text(encoding="utf-8")
    section = guide.partition("## Marking exercises for credit")[2]
    script, commands = re.findall(r"(?s)```\w+\n(.*?)```", section)[:2]
    (tmp_path / "prepare.py").write_text(script)
    hand_in(tmp_path / "my-course", {})
    hand_in(tmp_path / "class" / "blank", {})
    overflowing = "def softmax(z):\n    return np.exp(z) / np.exp(z).sum(axis=1, keepdims=True)"
    answers = {"one_hot": EXERCISES["one_hot"].source, "softmax": overflowing}
    hand_in(tmp_path / "class" / "a student", answers)

    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    subprocess.run(
        ["bash", "-ec", commands], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True
    )

    folder = tmp_path / "04_softmax_one_hot"
    marks = {
        p.parent.name: json.loads(p.read_text())["tests"] for p in folder.glob("marks/*/*.json")
    }
    passed = {who: [t["name"] for t in tests if t.get("score")] for who, tests in marks.items()}
    assert passed == {"blank": [], "a student": ["one_hot"]}
    assert "overflows" in json.dumps(marks["a student"])
    kept = nbformat.read(folder / "answers" / "blank.ipynb", 4).cells
    code = [cell for cell in kept if cell.cell_type == "code"]
    assert all("exercise" in cell.metadata["tags"] for cell in code[1:])
