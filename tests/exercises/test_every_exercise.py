"""What must hold for each exercise in the registry."""

import re
from copy import deepcopy
from functools import partial

import numpy as np
import pytest

from nncourse import Adam, Network, datasets, metrics, train
from nncourse.encoding import OneHot, Scaler
from nncourse.exercises import EXERCISES, check, hint, solution, your_version
from nncourse.heads import Poisson

each_exercise = pytest.mark.parametrize("name", EXERCISES)
WRONG_ANSWERS = [
    pytest.param(name, mistake, function, id=f"{name}-{i}-{j}")
    for name, exercise in EXERCISES.items()
    for i, mistake in enumerate(exercise.mistakes)
    for j, function in enumerate(mistake.functions)
]


@each_exercise
def test_the_solution_passes(name):
    assert check(name, EXERCISES[name].solution).status == "correct"


@each_exercise
def test_the_displayed_solution_passes_when_pasted_into_a_notebook(name):
    notebook = dict(
        np=np, Adam=Adam, Network=Network, datasets=datasets, metrics=metrics, train=train
    )
    notebook |= dict(OneHot=OneHot, Poisson=Poisson, Scaler=Scaler)
    exec(repr(solution(name)), notebook)
    defined = re.search(r"(?m)^(?:def|class) (\w+)", repr(solution(name)))[1]
    assert check(name, notebook[defined]).status == "correct"


@pytest.mark.parametrize(("name", "mistake", "function"), WRONG_ANSWERS)
def test_a_known_mistake_gets_its_own_name_and_message(name, mistake, function):
    if mistake.method:
        function = type(
            "Head", (EXERCISES[name].solution,), {mistake.method: staticmethod(function)}
        )
    result = check(name, function if mistake.method else partial(function))  # behaviour alone
    assert result.mistake == mistake.name and mistake.message in result.message
    assert EXERCISES[name].section in result.message


@each_exercise
def test_there_are_hints_and_the_mistakes_have_short_names(name):
    exercise = EXERCISES[name]
    names = [(mistake.method, mistake.name) for mistake in exercise.mistakes]
    assert len(set(names)) == len(names) and all(
        re.fullmatch(r"[a-z0-9-]{3,30}", n) for _, n in names
    )
    assert re.fullmatch(r"\d\d_\w+", exercise.lesson)
    for text in (exercise.hints.idea, exercise.hints.formula):
        assert text.strip() and text in hint(name)._repr_markdown_()
        assert text.count("$") % 2 == 0 and text.count("{") == text.count("}")


@each_exercise
def test_a_stub_is_not_attempted(name):
    def stub(*arguments):
        """Do the exercise."""
        ...

    class Head:
        output = loss = signal = stub

    result = check(name, Head if isinstance(EXERCISES[name].solution, type) else stub)
    assert result.status == "not attempted"
    assert (
        repr(result) == f'○ Not attempted. Replace the ... with your code, or try hint("{name}").'
    )


@each_exercise
def test_nonsense_is_refused_without_raising(name):
    ragged, nan = [[1], [1, 2]], np.full((2, 2), np.nan)
    values = [0, np.inf, "text", {}, [], (), ragged, nan, 1j, print, (None, None), (nan, nan, nan)]
    values += [(ragged, ragged), ([nan, nan], [nan, nan]), np.empty((0, 3)), 10**400, {1, 2}]
    for value in values:
        assert check(name, lambda *_, value=value: value).status == "incorrect"
        assert check(name, value).status == "incorrect"
    assert check(name, lambda *arguments: arguments[0]).status == "incorrect"


def as_lists(value):
    if isinstance(value, tuple | list):
        return [as_lists(item) for item in value]
    return value.tolist() if isinstance(value, np.ndarray) else value


def containers(value):
    is_nested = isinstance(value, tuple | list)
    return (type(value), *map(containers, value)) if is_nested else np.ndim(value) and type(value)


@pytest.mark.parametrize("lazy", [False, True])
@pytest.mark.parametrize(
    "name", [n for n, e in EXERCISES.items() if e.cases and not isinstance(e.solution, type)]
)
def test_later_cells_get_arrays_from_an_answer_that_passed_with_lists(name, lazy):
    exercise, used = EXERCISES[name], []

    def answer(*case):
        used.append(case)
        result = as_lists(exercise.solution(*case))
        return iter(result) if lazy and isinstance(result, list) else result

    lent = your_version(name, answer)
    used.clear()
    result, right = (f(*deepcopy(exercise.cases[0])) for f in (lent, exercise.solution))
    assert used
    assert containers(result) == containers(right)
    np.testing.assert_equal(result, right)


def test_later_cells_get_a_number_from_an_answer_that_passed_with_one_in_brackets():
    exercise = EXERCISES["widening"]
    lent = your_version("widening", lambda *case: np.array([[exercise.solution(*case)]]))
    assert np.ndim(lent(*exercise.cases[0])) == 0
