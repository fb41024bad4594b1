"""Check an answer to an exercise. The exercises themselves are in `nncourse.exercises`."""

from dataclasses import replace
from typing import Any

from nncourse.checker.diagnosis import diagnose
from nncourse.checker.exercise import EXERCISES, Exercise, Mistake, find, register
from nncourse.checker.feedback import Hints, Result, Solution, shown_if_unused
from nncourse.checker.lending import lent

__all__ = ["EXERCISES", "Exercise", "Hints", "Mistake", "Result", "register"]
__all__ += ["check", "hint", "solution", "your_version"]

_passed: dict[str, Any] = {}  # the last right answer to each exercise
_LAST_PASSED: Any = object()


def check(name: str, function: Any) -> Result:
    """Try the learner's function on the exercise's inputs. A wrong answer never raises."""
    exercise = find(name)
    result = diagnose(exercise, function)
    if result.status == "correct":
        _passed[name] = function
    elif result.status == "incorrect":
        result = replace(result, advice=f'Reread “{exercise.section}”, or try hint("{name}").')
    else:
        result = replace(result, summary=f'Replace the ... with your code, or try hint("{name}").')
    return shown_if_unused(result)


def hint(name: str) -> Hints:
    """The idea behind an exercise, with its formula folded beneath."""
    return shown_if_unused(find(name).hints)


def solution(name: str) -> Solution:
    """The course's answer to an exercise."""
    return shown_if_unused(Solution(find(name).source))


def your_version(name: str, function: Any = _LAST_PASSED) -> Any:
    """The last answer that passed `check`, or `function` if right; else the course's solution."""
    exercise = find(name)
    has_passed = name in _passed if function is _LAST_PASSED else check(name, function)
    if has_passed:
        return lent(exercise, _passed[name])
    print(f"Using the course's solution until you finish exercise '{name}'.")
    return exercise.solution
