"""The corpus of answers in answers/: every verdict, and the diagnosis of every slip."""

import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from nncourse.checker.edits import applied, edits_of
from nncourse.checker.examiner import Examiner
from nncourse.checker.program import Program
from nncourse.checker.running import quietly, run
from nncourse.exercises import EXERCISES, check


def test_right_answers_pass(answers, typed):
    results = [check(a.exercise, typed(a.source())) for a in answers if a.verdict == "right"]
    assert results and [result.message for result in results if not result] == []


def test_wrong_answers_are_refused_even_with_no_source_to_read(answers, typed):
    wrong = [(a, a.source()) for a in answers if a.verdict != "right"]
    wrong += [(a, a.source(slip)) for a in answers for slip in a.slips]
    passed = [text for a, text in wrong if check(a.exercise, typed(text, keep_source=False))]
    assert wrong and passed == []


@pytest.mark.slow
def test_mistakes_keep_their_names(answers, typed):
    named = [answer for answer in answers if answer.verdict not in ("right", "wrong")]
    found = [check(answer.exercise, typed(answer.source())).mistake for answer in named]
    assert found == [answer.verdict for answer in named]


def is_found(answer, slips, typed):
    """Whether a mistake is named and, if lines are shown, one of them holds a slip."""
    result = check(answer.exercise, typed(answer.source(*slips)))
    slipped = {line.strip() for _, line in slips}
    is_on_line = not result.lines or "" in slipped or slipped & set(result.lines)
    return bool(result.mistake and is_on_line)


@pytest.mark.slow
def test_nine_slips_in_ten_are_found(answers, typed):
    found = [is_found(answer, [slip], typed) for answer in answers for slip in answer.slips]
    assert np.mean(found) >= 0.9


@pytest.mark.slow
def test_six_pairs_of_slips_in_ten_are_found(all_answers, typed):
    pairs = [(a, p) for a in all_answers for p in combinations(a.slips, 2) if p[0][0] != p[1][0]]
    assert np.mean([is_found(*pair, typed) for pair in random.Random(0).sample(pairs, 40)]) >= 0.6


def varied(value, rng):
    """An input of the same kind. Targets and probabilities only have their rows shuffled."""
    if not isinstance(value, np.ndarray):
        return value
    value = rng.permutation(value)
    if value.dtype.kind != "f" or np.isin(value, [0, 1]).all() or np.allclose(value.sum(-1), 1):
        return value
    signs = rng.choice([-1, 1], value.shape) if np.nanmin(value) < 0 else 1
    return value * signs * rng.uniform(0.3, 1, value.shape)


def passes(examiner, function):
    return all(examiner.trial(function, i).passed for i in range(len(examiner.cases)))


@pytest.mark.slow
def test_no_edit_of_a_solution_passes_the_cases_and_fails_on_other_inputs(answers):
    rng, survivors = np.random.default_rng(0), []
    for name in dict.fromkeys(answer.exercise for answer in answers):
        exercise = EXERCISES[name]
        if exercise.judge or isinstance(exercise.solution, type):
            continue
        more = [tuple(varied(value, rng) for value in case) for case in 8 * [*exercise.cases]]
        program = Program(exercise.solution)
        with quietly():
            usual, wider = Examiner(exercise), Examiner(replace(exercise, cases=more, edges=[]))
            usual.spare_steps = wider.spare_steps = 3000
            variables = run(exercise.solution, exercise.cases[0]).variables
            for edit in edits_of(program.tree, variables, program.tree)[:250]:
                try:
                    mutant = program.build(applied(program.tree, edit))
                except SyntaxError, ValueError, SystemError:  # not every edit is Python
                    continue
                if passes(usual, mutant) and not passes(wider, mutant):
                    survivors.append((name, edit.kind, program.lines[edit.line - 1]))
    assert survivors == []


def test_a_line_that_tries_to_avoid_a_mistake_is_not_blamed_for_it(all_answers, typed):
    [answer] = [a for a in all_answers if (a.exercise, a.verdict) == ("angle_error", "wrong")]
    assert check("angle_error", typed(answer.source())).mistake != "long-way-round"
