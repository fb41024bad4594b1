"""Decide whether an answer is right and, if it is not, find the most useful thing to say."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from nncourse.checker.clues import explain_result
from nncourse.checker.comparing import kind_of
from nncourse.checker.evidence import describe_call
from nncourse.checker.examiner import Examiner
from nncourse.checker.exceptions import error_text, explain_exception
from nncourse.checker.exercise import Exercise
from nncourse.checker.feedback import Result
from nncourse.checker.running import is_stub, quietly, run

CORRECT = Result("correct", "Your answer passes every test.")
NOT_ATTEMPTED = Result("not attempted", "")


def diagnose(exercise: Exercise, answer: Any) -> Result:
    with quietly():
        if isinstance(exercise.solution, type):
            return _diagnose_class(exercise, answer)
        if not callable(answer):
            return Result(
                "incorrect",
                f"check needs the function itself, but it was given {kind_of(answer)}. Pass the "
                f'name with no brackets after it: check("{exercise.name}", {exercise.name}).',
            )
        return NOT_ATTEMPTED if is_stub(answer) else _diagnose_function(exercise, answer)


def _diagnose_function(exercise: Exercise, function: Callable) -> Result:
    examiner = Examiner(exercise)
    fault = examiner.examine(function)
    if fault is None:
        return CORRECT
    outcome, mistake = fault.shown.outcome, fault.mistake
    lines = (outcome.line,) if outcome.line else ()
    if mistake:
        summary = mistake.message
    elif outcome.error:
        summary = explain_exception(outcome, exercise.arguments)
    else:
        summary = explain_result(exercise, fault.shown, fault.trials)
    if fault.at_edges:
        summary = f"Ordinary inputs work, but the one below does not. {summary}"
    evidence = describe_call(exercise.arguments, fault.shown, lines)
    return Result("incorrect", summary, evidence, "", (mistake and mistake.name) or None, lines)


def _diagnose_class(exercise: Exercise, answer: Any) -> Result:
    """Check each method as an exercise of its own."""
    if isinstance(answer, type):
        made = run(answer, ())
        if made.error:
            problem = "Your class could not be created with no arguments."
            return Result("incorrect", problem, error_text(made))
        answer = made.value
    methods: dict[str, Any] = {name: getattr(answer, name, None) for name in exercise.methods}
    if missing := [name for name, method in methods.items() if not callable(method)]:
        wanted, lacks = ", ".join(methods), ", ".join(missing)
        return Result("incorrect", f"This needs a class with {wanted}. Yours lacks: {lacks}.")
    if all(map(is_stub, methods.values())):
        return NOT_ATTEMPTED
    done = ""
    for name, method in methods.items():
        if is_stub(method):
            return Result("incorrect", f"{done}The method {name} is still to be written.")
        if not (result := _diagnose_function(_method_exercise(exercise, name), method)):
            return replace(result, summary=f"{done}The method {name} is wrong. {result.summary}")
        done += f"The method {name} is right. "
    return CORRECT


def _method_exercise(exercise: Exercise, name: str) -> Exercise:
    method = getattr(exercise.solution(), name)
    count = len(inspect.signature(method).parameters)
    return replace(
        exercise,
        solution=method,
        cases=[case[:count] for case in exercise.cases],
        edges=[case[:count] for case in exercise.edges],
        mistakes=[mistake for mistake in exercise.mistakes if mistake.method == name],
        also_right=[getattr(other(), name) for other in exercise.also_right],
    )
