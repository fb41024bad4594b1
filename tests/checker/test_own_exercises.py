"""A lecturer's own exercises, made as docs/exercises.md says."""

import re
from pathlib import Path

import numpy as np
import pytest

from nncourse import heads
from nncourse.checker.samples import rewritten
from nncourse.exercises import (
    EXERCISES,
    Exercise,
    Hints,
    Mistake,
    check,
    register,
    solution,
    your_version,
)

PAGE = Path(__file__).parents[2] / "docs" / "exercises.md"
USUAL = {"lesson": "mine", "section": "A heading", "hints": Hints("An idea.", "A formula.")}


@pytest.fixture(autouse=True)
def own_register():
    before = dict(EXERCISES)
    yield
    EXERCISES.clear()
    EXERCISES.update(before)


def test_the_examples_in_the_docs(notebook, tmp_path, monkeypatch):
    page = PAGE.read_text(encoding="utf-8")
    first, module, cell = re.findall(r"(?s)```python\n(.*?)```", page)
    assert repr(notebook.run(first)) in page
    (tmp_path / "my_exercises.py").write_text(module, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    assert notebook.run(cell).status == "not attempted"
    for body, mistake in [("np.abs(z)", "absolute-value"), ("np.minimum(z, 0)", "function")]:
        assert notebook.run(cell.replace("...", f"return {body}")).mistake == mistake
    assert notebook.run(cell.replace("...", "return z * (z > 0)"))


def test_a_head_of_the_package_is_shown_as_a_class_that_passes(notebook):
    case = (np.array([[0.5, -1.0], [2.0, 0.3]]), np.array([[1.0], [0.4]]))
    register(Exercise(solution=heads.Gaussian, name="my_spread_head", cases=[case], **USUAL))
    assert notebook.run(f"{solution('my_spread_head')}\ncheck('my_spread_head', MySpreadHead)")


def test_what_a_lecturer_can_get_wrong_is_explained():
    with pytest.raises(ValueError, match="already has an exercise 'softmax'"):
        register(Exercise(solution=heads.softmax, cases=[(np.eye(2),)], **USUAL))
    with pytest.raises(ValueError, match="would pass any answer"):
        Exercise(solution=abs, **USUAL)
    with pytest.raises(TypeError, match="must be a tuple"):
        Exercise(solution=abs, cases=[np.eye(2)], **USUAL)
    with pytest.raises(TypeError, match="short name, a message"):
        Mistake("A message alone.", abs)
    register(Exercise(solution=abs, cases=[("text",)], **USUAL))
    with pytest.raises(ValueError, match="solution of exercise 'abs' fails"):
        check("abs", abs)


def test_a_rewriting_that_would_change_nothing_is_refused():
    with pytest.raises(ValueError, match="does not contain 'tanh'"):
        rewritten(EXERCISES["softmax"].solution, "tanh", "sin")


def test_a_solution_may_be_annotated_with_names_that_were_never_imported():
    def doubled(z: Unknown) -> Unknown:  # noqa: F821
        return 2 * z

    register(Exercise(solution=doubled, cases=[(np.arange(3.0),)], **USUAL))
    assert not check("doubled", lambda z: 3 * z)
    assert your_version("doubled", lambda z: z + z)(4) == 8
