"""Try a function on an exercise's cases, and recognise its known mistakes by their behaviour."""

from collections.abc import Callable
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

import numpy as np

from nncourse.checker.comparing import Misfit, agree, kind_of, line_up
from nncourse.checker.exercise import Case, Exercise, Mistake
from nncourse.checker.running import STEP_LIMIT, Interruption, Outcome, run


class Trial(NamedTuple):
    """One call: its arguments, the right result and what the function did."""

    case: Case
    expected: Any
    outcome: Outcome
    passed: bool


class Fault(NamedTuple):
    """How a function fails: the trial to show, all that were made, and the mistake if known."""

    shown: Trial
    trials: list[Trial]
    mistake: Mistake | None = None
    at_edges: bool = False  # whether every ordinary case was right


class Examiner:
    """Holds an exercise's right results, and counts the work of trying functions against them."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.cases = [*exercise.cases, *exercise.edges]
        self.right = [self._solved(exercise.solution, case) for case in self.cases]
        self.also_right = [[self._solved(f, c) for f in exercise.also_right] for c in self.cases]
        self.spare_steps = STEP_LIMIT  # allowed on top of ten times the solution's
        self.work = 0.0  # in about microseconds, but counted, not timed

    def examine(self, function: Callable) -> Fault | None:
        """Ordinary cases go first, so that a wrong formula is named before an overflow."""
        if fault := self._judged(function):
            return fault
        trials: list[Trial] = []
        for at_edges, end in ((False, len(self.exercise.cases)), (True, len(self.cases))):
            for number in range(len(trials), end):
                trials.append(trial := self.trial(function, number))
                if isinstance(trial.outcome.error, Interruption):
                    return Fault(trial, trials, trial.outcome.error.mistake)
            if failed := [trial for trial in trials if not trial.passed]:
                mistake = self._recognise(trials, at_edges)
                returned = (trial for trial in failed if mistake and not trial.outcome.error)
                return Fault(next(returned, failed[0]), trials, mistake, at_edges)
        changed = (trial for trial in trials if trial.outcome.changed)
        return next((Fault(trial, trials, self._side_effect(trial)) for trial in changed), None)

    def trial(self, function: Callable, number: int) -> Trial:
        case, right = self.cases[number], self.right[number]
        values = [outcome.value for outcome in (right, *self.also_right[number])]

        def attempt(arguments: Case) -> Trial:
            outcome = self._run(function, arguments, right.steps)
            fits = (agree(self.exercise, outcome.value, value) for value in values)
            return Trial(case, right.value, outcome, not outcome.error and any(fits))

        first = attempt(case)
        error = first.outcome.error
        if not (self.exercise.lists_will_do and isinstance(error, Exception)):
            return first
        retry = attempt(tuple(a.tolist() if isinstance(a, np.ndarray) else a for a in case))
        wants_lists = isinstance(error, AttributeError) and error.name in dir(list)
        return retry if wants_lists or retry.passed else first

    @cached_property
    def known(self) -> list[tuple[Mistake, list[Outcome]]]:
        """What each wrong function of each known mistake does on each case."""
        pairs = zip(self.cases, self.right, strict=True)
        limits = [(case, 10 * right.steps + 2000) for case, right in pairs]
        return [
            (mistake, [run(function, case, limit) for case, limit in limits])
            for mistake in self.exercise.mistakes
            for function in mistake.functions
        ]

    def _run(self, function: Callable, case: Case, usual_steps: int) -> Outcome:
        outcome = run(function, case, 10 * usual_steps + self.spare_steps)
        self.work += 90 + 5 * outcome.lines_run + 4 * outcome.calls
        return outcome

    def _solved(self, solution: Callable, case: Case) -> Outcome:
        outcome = run(solution, case, inf)
        if outcome.error:
            problem = f"The solution of exercise {self.exercise.name!r} fails on one of its cases."
            raise ValueError(problem) from outcome.error
        return outcome

    def _judged(self, function: Callable) -> Fault | None:
        """Run the exercise's judge, whose last call to the answer is the one shown."""
        trials = [Trial((), None, Outcome(), False)]

        def answer(*case: Any) -> Any:
            outcome = self._run(function, case, 0)
            trials.append(Trial(case, None, outcome, False))
            if outcome.error:
                raise outcome.error
            return outcome.value

        try:
            mistake = self.exercise.judge(answer) if self.exercise.judge else None
        except Interruption as interruption:
            mistake = interruption.mistake
        except Misfit as misfit:
            mistake = Mistake("", str(misfit))
        except Exception, SystemExit:
            if trials[-1].outcome.error:
                return Fault(trials[-1], [])
            found = kind_of(trials[-1].outcome.value)
            mistake = Mistake("", f"Your result, {found}, is not what the exercise asks for.")
        return Fault(trials[-1], [], mistake) if mistake else None

    def _recognise(self, trials: list[Trial], at_edges: bool) -> Mistake | None:
        """Prefer a mistake that behaves identically to one that agrees wherever both return."""
        pairs = [(m, list(zip(trials, known, strict=False))) for m, known in self.known]
        identical = (m for m, pair in pairs if self._identical(pair, at_edges))
        similar = (m for m, pair in pairs if self._similar(pair))
        return next(identical, None) or next(similar, None)

    def _identical(self, pairs: list[tuple[Trial, Outcome]], at_edges: bool) -> bool:
        same_wrong_value, same_errors = False, []
        for trial, known in pairs:
            if known.error or trial.outcome.error:
                if not (known.error and trial.outcome.error):
                    return False
                same_errors.append(repr(known.error) == repr(trial.outcome.error))
            elif not agree(self.exercise, trial.outcome.value, known.value):
                return False
            elif not trial.passed:
                # Many faults give NaN. It points to one only when all ordinary cases were right.
                same_wrong_value |= at_edges or _has_finite_value(known.value)
        # Many faults raise the same error too, but few do so while passing the same other cases.
        partly_right = any(trial.passed for trial, _ in pairs)
        return same_wrong_value or (partly_right and bool(same_errors) and all(same_errors))

    def _similar(self, pairs: list[tuple[Trial, Outcome]]) -> bool:
        """Alike but for a lost axis or an exception. That is weaker, so it must show twice."""
        same_wrong_values = 0
        for trial, known in pairs:
            if known.error or trial.outcome.error:
                continue
            if not agree(self.exercise, trial.outcome.value, known.value, any_shape=True):
                return False
            wrong = not agree(self.exercise, known.value, trial.expected, any_shape=True)
            same_wrong_values += wrong and _has_finite_value(known.value)
        return same_wrong_values >= 2

    def _side_effect(self, trial: Trial) -> Mistake:
        names = " and ".join(self.exercise.arguments[i] for i in trial.outcome.changed)
        return Mistake(
            "changes-input",
            f"The result is right, but your function changes the {names} that it was given, so "
            "the caller's own data is different afterwards. Operators such as -= and assignments "
            "such as a[i] = ... write into the original. Build a new one instead.",
        )


def _has_finite_value(value: Any) -> bool:
    arrays = (part.got for part in line_up(value, value, ()))
    return any(array.dtype.kind == "U" or np.isfinite(array).any() for array in arrays)
