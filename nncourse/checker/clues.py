"""Say what can be said about a wrong result that matches no known mistake."""

from collections.abc import Sequence

import numpy as np

from nncourse.checker.comparing import Misfit, Part, agree, close, fits, line_up, parts_of, yours
from nncourse.checker.examiner import Trial
from nncourse.checker.exercise import Case, Exercise
from nncourse.checker.landmarks import Landmarks
from nncourse.guards.inputs import Array

Sightings = list[tuple[Part, Case]]  # the same part of the result, in every trial that has it


def explain_result(exercise: Exercise, failed: Trial, trials: Sequence[Trial]) -> str:
    try:
        parts = line_up(failed.outcome.value, failed.expected, exercise.returns)
    except Misfit as misfit:
        return str(misfit)
    wrong = [part for part in parts if not fits(exercise, part)]
    part, seen = wrong[0], _sightings(exercise, wrong[0].name, trials)
    return (
        _swapped(exercise, failed)
        or _transposed(part, seen)
        or _wrong_shape(exercise, part, seen)
        or _not_finite(part, failed.case)
        or _pattern(part, seen)
        or "Your result differs from the right one."
    )


def explain_parts(exercise: Exercise, failed: Trial) -> str:
    """Of a result in several parts, which are right, and which wrong one is computed first."""
    parts = parts_of(exercise, failed.outcome.value, failed.expected)
    right = [part.name for part in parts if fits(exercise, part)]
    wrong = [part for part in parts if part.name not in right]
    if failed.expected is None or not wrong or len(parts) < 2:
        return ""
    if len(wrong) == 1:
        return f"For the input below, the only wrong part is {wrong[0].name}."
    if len(parts) == 2:
        return ""
    landmarks = Landmarks(exercise.solution, failed.case)
    first = min(wrong, key=lambda part: landmarks.first_reached(part.expected))
    rest = f" Right so far: {', '.join(right)}." if right else ""
    return f"In the order of working, the first part to go wrong is {first.name}.{rest}"


def _sightings(exercise: Exercise, name: str, trials: Sequence[Trial]) -> Sightings:
    seen = []
    for trial in trials:
        parts = parts_of(exercise, trial.outcome.value, trial.expected)
        seen += [(part, trial.case) for part in parts if part.name == name]
    return seen


def _swapped(exercise: Exercise, failed: Trial) -> str | None:
    if not isinstance(failed.expected, tuple):
        return None
    if not agree(exercise, failed.outcome.value[::-1], failed.expected):
        return None
    return f"The values are right, but in the wrong order. Return {', '.join(exercise.returns)}."


def _transposed(part: Part, seen: Sightings) -> str | None:
    if not all(close(other.got.T, other.expected) for other, _ in seen):
        return None
    return f"{yours(part.name)} is transposed: the values are right, but rows and columns swapped."


def _wrong_shape(exercise: Exercise, part: Part, seen: Sightings) -> str | None:
    got, expected = part.got.shape, part.expected.shape
    if got == expected or (exercise.flat_or_column and got == (*expected, 1)):
        return None
    if exercise.flat_or_row and len(expected) == 1 and got == (1, *expected):
        return None
    if not expected:
        return (
            f"{yours(part.name)} has shape {got}, but it should be a single number. "
            "A sum or a mean is missing, or runs along only one axis."
        )
    found = f"{yours(part.name)} has shape {got}, but it should have shape {expected}."
    if all(fits(exercise, other, any_shape=True) for other, _ in seen):
        return (
            f"{found} The values are right, but the shape matters: NumPy broadcasts mismatched "
            "shapes, such as (n,) with (n, 1), into a larger table, and raises no error."
        )
    if expected[1:] == (1,) and got == (expected[0], expected[0]):
        return f"{found} Such a square appears when a column meets a flat array or a row."
    return found


def _not_finite(part: Part, case: Case) -> str | None:
    if part.got.dtype.kind == "U" or np.isfinite(part.got).all():
        return None
    found = f"{yours(part.name)} contains {'NaN' if np.isnan(part.got).any() else 'infinity'}"
    inputs = [a for a in case if isinstance(a, np.ndarray) and a.dtype.kind == "f"]
    if any(np.isnan(array).any() for array in inputs):
        return f"{found}. Any arithmetic that touches a NaN in the input gives NaN."
    cause = "The usual causes are a division by 0, and the log of 0 or of a negative number."
    if any(np.abs(array).max() >= 700 for array in inputs):
        cause += " With inputs this large, e^z also overflows to infinity or rounds to 0."
    return f"{found}, which would spread to everything computed from it. {cause}"


def _pattern(part: Part, seen: Sightings) -> str | None:
    """A sign, factor or offset that turns every right result into the learner's."""
    if part.got.dtype.kind == "U" or any(p.got.shape != p.expected.shape for p, _ in seen):
        return None
    got = np.concatenate([p.got.ravel() for p, _ in seen])
    expected = np.concatenate([p.expected.ravel() for p, _ in seen])
    rows = np.concatenate([np.full(p.got.size, _rows(case)) for p, case in seen])
    if len(np.unique(expected)) < 2 or not np.isfinite(got).all():
        return None
    if close(got, np.full_like(got, got[0])):
        constant = 0 if abs(got[0]) < 1e-12 else got[0]  # terms that cancel leave some rounding
        return (
            f"{yours(part.name)} is {constant:g} whatever the input. Follow the one below by hand."
        )
    largest = np.abs(expected).argmax()
    factor, offset = got[largest] / expected[largest], got[largest] - expected[largest]
    patterns: list[tuple[Array, str]] = [
        (-expected, "has the right size but the opposite sign. Look at each subtraction"),
        (2 * expected, "is twice the right one. Look for a missing ½ or an extra 2"),
        (expected / 2, "is half the right one. Look for an extra ½ or a missing 2"),
        (expected * rows, "is too large by the number of rows, as when a sum replaces a mean"),
        (expected / rows, "has been divided by the number of rows once too often"),
        (1 - expected, "is 1 minus the right one. Look for two things that have changed places"),
    ]
    # These two are fitted to the learner's values, so two points would prove nothing.
    if len(np.unique(expected)) > 2:
        patterns += [
            (expected * factor, f"is always {factor:.6g} times the right one"),
            (
                expected + offset,
                f"is always {abs(offset):.6g} too {'high' if offset > 0 else 'low'}",
            ),
        ]
    for values, description in patterns:
        if close(got, values):
            return f"{yours(part.name)} {description}."
    if np.allclose(got, expected, rtol=1e-3, atol=1e-3):
        return (
            f"{yours(part.name)} is close, but further off than the computer's rounding explains. "
            "Look for a call to round or clip, or a small constant that was added."
        )
    return None


def _rows(case: Case) -> int:
    return next((len(a) for a in case if isinstance(a, np.ndarray) and a.ndim == 2), 1)
