"""Decide whether an answer is right and, if it is not, find the most useful thing to say."""

import inspect
from annotationlib import Format
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from nncourse.checker.clues import explain_parts, explain_result
from nncourse.checker.comparing import kind_of
from nncourse.checker.evidence import describe_call
from nncourse.checker.examiner import Examiner, Fault
from nncourse.checker.exceptions import error_text, explain_exception, usual_cause
from nncourse.checker.exercise import EXERCISES, Exercise
from nncourse.checker.feedback import Result
from nncourse.checker.program import Program
from nncourse.checker.repair import Search
from nncourse.checker.running import ENDLESS, is_stub, quietly, run
from nncourse.checker.slips import KINDS

CORRECT = Result("correct", "Your answer passes every test.")
NOT_ATTEMPTED = Result("not attempted", "")
UNDEFINED = (
    "The name {} is not defined. Check its spelling. If it is from another lesson, write it out "
    "here, and after a restart run the earlier cells again."
)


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
    try:
        program = Program(function)
        finding = _wrong_helper(examiner, program)
        if finding is None:
            finding = _repaired(examiner, program, fault)
    except Exception:  # no source to read, or values that cannot be copied or examined
        finding = _observed(exercise, fault)
    summary = " ".join(filter(None, (finding.summary, explain_parts(exercise, fault.shown))))
    if fault.at_edges:
        summary = f"Ordinary inputs work, but the one below does not. {summary}"
    evidence = describe_call(exercise.arguments, fault.shown, finding.lines)
    return replace(finding, summary=summary, evidence=evidence)


def _incorrect(summary: str, name: str | None = None, *lines: str) -> Result:
    return Result("incorrect", summary, mistake=name or None, lines=tuple(dict.fromkeys(lines)))


def _observed(exercise: Exercise, fault: Fault) -> Result:
    """What can be said from behaviour alone."""
    outcome = fault.shown.outcome
    # Where an endless loop happened to be stopped says nothing about it.
    lines = [outcome.line] if outcome.line and fault.mistake is not ENDLESS else []
    if fault.mistake:
        return _incorrect(fault.mistake.message, fault.mistake.name, *lines)
    if type(outcome.error) is NameError:
        return _incorrect(UNDEFINED.format(outcome.error.name), "undefined-name", *lines)
    if outcome.error:
        return _incorrect(explain_exception(outcome, exercise.arguments), None, *lines)
    return _incorrect(explain_result(exercise, fault.shown, fault.trials))


def _wrong_helper(examiner: Examiner, program: Program) -> Result | None:
    """An answer may be right, and call an earlier one that is not."""
    for name, helper in program.helpers.items():
        if name in EXERCISES and name != examiner.exercise.name:
            variant = program.build(program.tree, **{name: EXERCISES[name].solution})
            if not examiner.examine(variant) and Examiner(EXERCISES[name]).examine(helper):
                state = "is still to be written" if is_stub(helper) else "is not right yet"
                return _incorrect(
                    f"This function passes with the course's {name}, but it calls your own, which "
                    f'{state}. Get check("{name}", {name}) to pass, then run this cell again.',
                    "earlier-answer",
                )
    return None


def _repaired(examiner: Examiner, program: Program, fault: Fault) -> Result:
    """Say only what the edits were seen to do. The fix itself is left to the learner."""
    # An edit can get round an undefined name, but that would hide the plain cause.
    is_plain = type(fault.shown.outcome.error) is NameError
    if is_plain or (repair := Search(examiner, program, fault).best()) is None:
        return _observed(examiner.exercise, fault)
    edits = sorted(repair.edits, key=lambda edit: edit.line)
    lines = list(dict.fromkeys(program.lines[edit.line - 1] for edit in edits))
    looks = list(dict.fromkeys(KINDS[edit.kind] for edit in edits))
    if len(lines) == 2:
        change = f"A small change at {'either' if repair.either else 'each'} line below makes"
    else:
        change = "One small change at" if len(edits) == 1 else "A pair of small changes at"
        change += " the line below makes"
    if len(lines) == len(looks) == 2:
        look = f"In the first, look at {looks[0]}. In the second, look at {looks[1]}."
    else:
        look = f"Look at {', and at '.join(looks)}."
    if repair.left is None and (mistake := fault.mistake):
        summary = f"{mistake.message} {change} every test pass."
        return _incorrect(summary, mistake.name or edits[0].kind, *lines)
    if repair.left and (mistake := repair.left.mistake):
        # The mistake's message is true of the edited code, and need not be of the learner's.
        summary = (
            f"There are two faults. For the first, see the line below. {look} With that changed, "
            f"this would be left: {mistake.message}"
        )
        return _incorrect(summary, mistake.name or edits[0].kind, *lines)
    result = (
        "ordinary inputs work, though not yet unusual ones" if repair.left else "every test pass"
    )
    summary = f"{usual_cause(fault.shown.outcome)} {change} {result}. {look}"
    return _incorrect(summary.strip(), repair.edits[0].kind, *lines)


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
    count = len(inspect.signature(method, annotation_format=Format.STRING).parameters)
    return replace(
        exercise,
        solution=method,
        cases=[case[:count] for case in exercise.cases],
        edges=[case[:count] for case in exercise.edges],
        mistakes=[mistake for mistake in exercise.mistakes if mistake.method == name],
        also_right=[getattr(other(), name) for other in exercise.also_right],
    )
