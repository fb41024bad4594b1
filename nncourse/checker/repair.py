"""Search for the one or two small edits after which an answer passes, or is a known mistake."""

import ast
import heapq
import random
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import repeat
from typing import NamedTuple

import numpy as np

from nncourse.checker.comparing import agree, fits, parts_of
from nncourse.checker.edits import Edit, applied, edits_of
from nncourse.checker.examiner import Examiner, Fault, Trial
from nncourse.checker.exercise import Mistake
from nncourse.checker.landmarks import Landmarks, richness
from nncourse.checker.program import Program
from nncourse.checker.syntax import words

# In the examiner's units of work, so that a search ends at the same point on any computer.
FOR_A_KNOWN_MISTAKE, FOR_SINGLE_EDITS, IN_ALL = 140_000, 1_100_000, 2_300_000


class Repair(NamedTuple):
    """Edits that have been run, and the fault that was left after them, if any."""

    edits: tuple[Edit, ...]
    left: Fault | None = None
    either: bool = False  # whether each edit is enough by itself


class Attempt(NamedTuple):
    edit: Edit
    nearness: float
    left: Fault | None  # None if it passes

    @property
    def doubt(self) -> float:
        """Of several edits that work, the true one puts right the most values on the way."""
        return self.edit.cost - 2.5 * self.nearness


class Search:
    def __init__(self, examiner: Examiner, program: Program, fault: Fault) -> None:
        self.examiner, self.program, self.fault = examiner, program, fault
        # The case that is tried first, and on which nearly every edit fails. A judge has none.
        self.probe = _probe(fault)
        case = fault.shown.case if self.probe is None else fault.trials[self.probe].case
        self.landmarks = Landmarks(examiner.exercise.solution, case)
        self.edits: list[Edit] = []
        self.size = sum(1 for _ in ast.walk(program.tree))
        used = [trial.outcome.steps for trial in fault.trials if not trial.outcome.error]
        examiner.spare_steps, examiner.work = min(2 * max(used, default=0), 3000) + 600, 0

    def best(self) -> Repair | None:
        """A mistake that is already known gets only a short search, for the line that it is on."""
        is_known = self.fault.mistake and self.fault.mistake.name not in ("", "endless-loop")
        with _own_randomness():
            start, unedited = self._try()
            if unedited is None:  # the source is not that of the function that failed
                return None
            variables = self.fault.shown.outcome.variables
            self.edits = edits = edits_of(self.program.tree, variables, self.landmarks.tree)
            self.examiner.work += 40 * len(edits)
            tried = self._singles(edits, FOR_A_KNOWN_MISTAKE if is_known else FOR_SINGLE_EDITS)
            tried.sort(key=lambda attempt: attempt.doubt)
            if passing := [attempt for attempt in tried if attempt.left is None]:
                best = passing[0]
                rivals = [a.edit for a in passing if a.doubt < best.doubt + 0.6]
                others = [edit for edit in rivals if edit.line != best.edit.line]
                return Repair((best.edit, *others[:1]), either=True)
            if is_known:
                return None
            return self._pair(edits, tried, start) or self._halfway(tried)

    def _singles(self, edits: list[Edit], budget: float) -> list[Attempt]:
        tried, dearest = [], np.inf
        for edit in edits:
            if self.examiner.work > budget or edit.cost > dearest:
                break
            tried.append(Attempt(edit, *self._try(edit)))
            if tried[-1].left is None:  # it may pass by accident, so its near rivals get a turn
                dearest = min(dearest, edit.cost + 1)
        return tried

    def _pair(self, edits: list[Edit], tried: list[Attempt], start: float) -> Repair | None:
        if self.fault.shown.outcome.error:  # until it is gone, what an edit does alone says little
            firsts, seconds = [a.edit for a in tried if a.nearness != start], edits
        else:
            firsts = seconds = [attempt.edit for attempt in tried] + edits[len(tried) :]
        for pair in _pairs(firsts[:80], seconds):
            if self.examiner.work > IN_ALL:
                break
            if self._try(*pair)[1] is None:
                return Repair(pair)
        return None

    def _halfway(self, tried: list[Attempt]) -> Repair | None:
        """An edit after which only a known mistake, or only the edge cases, are left."""
        for edit, _, left in tried if not self.fault.at_edges else ():
            is_known = (
                left
                and left.trials
                and self.fault.trials
                and left.mistake in self.examiner.exercise.mistakes
            )
            if left and (left.at_edges or (is_known and not self._discards(edit, left))):
                return Repair((edit,), left)
        return None

    def _discards(self, edit: Edit, left: Fault) -> bool:
        """An edit can make a known mistake, by throwing away what was nearly right."""
        unread = words(self.program.tree) - words(applied(self.program.tree, edit))
        runs = list(zip(self.fault.trials, left.trials, strict=False))
        met = [self.landmarks.met(f.trials[self.probe or 0].outcome) for f in (self.fault, left)]
        helps = self.fault.shown.outcome.error or met[1] > met[0]
        return (
            edit.kind.startswith("extra")
            or edit.cost > (2.5 if helps else 1.3)
            or self._guards_against(left.mistake)
            or not unread.isdisjoint(self.fault.shown.outcome.variables)
            or any(old.outcome.lines_run > new.outcome.lines_run for old, new in runs)
            or any(old.passed > new.passed or new.outcome.changed for old, new in runs)
        )

    def _guards_against(self, mistake: Mistake | None) -> bool:
        """If leaving one of its lines out would make the mistake, the answer has that idea."""
        faults = (self._try(edit)[1] for edit in self.edits if edit.kind == "extra-line")
        return any(fault and fault.mistake is mistake for fault in faults)

    def _try(self, *edits: Edit) -> tuple[float, Fault | None]:
        """How near the edited answer comes, and its fault. A pair only passes or fails."""
        tree, is_pair = applied(self.program.tree, *edits), len(edits) == 2
        self.examiner.work += self.size * (2.2 if tree else 0.5)
        try:
            function = self.program.build(tree)  # type: ignore[arg-type]
        except Exception:  # such as a break that is no longer in a loop
            return -9, Fault(self.fault.shown, [])
        if self.probe is None:
            fault = self.examiner.examine(function)
            return -bool(fault and fault.shown.outcome.error) + (
                fault is None or fault.mistake is not self.fault.mistake
            ) / 2, fault
        trial = self.examiner.trial(function, self.probe)
        nearness = 0 if is_pair else self._nearness(trial)
        if not trial.passed and (is_pair or not self._looks_known(trial)):
            return nearness, Fault(self.fault.shown, [])  # its own values may be large
        fault = self.examiner.examine(function)
        if fault and fault.trials:
            nearness += 2 * sum(t.passed for t in fault.trials) / len(fault.trials)
            nearness += bool(fault.mistake or fault.at_edges)
        return nearness, fault

    def _looks_known(self, trial: Trial) -> bool:
        if trial.outcome.error or self.fault.mistake or self.probe is None:
            return False
        known = [outcomes[self.probe] for _, outcomes in self.examiner.known]
        self.examiner.work += 15 * len(known)
        exercise, value = self.examiner.exercise, trial.outcome.value
        return any(agree(exercise, value, wrong.value) for wrong in known if not wrong.error)

    def _nearness(self, trial: Trial) -> float:
        exercise, outcome = self.examiner.exercise, trial.outcome
        self.examiner.work += 5 * len(outcome.held) + 30
        met = self.landmarks.met(outcome)
        if outcome.error:
            return met - 2 + min(outcome.lines_run, 30) / 100
        if not (parts := parts_of(exercise, outcome.value, trial.expected)):
            return met - 1
        shaped = sum(part.got.shape == part.expected.shape for part in parts)
        right = sum(fits(exercise, part, any_shape=True) for part in parts)
        return met + (shaped + 2 * right) / len(parts)


def _probe(fault: Fault) -> int | None:
    """Of the short trials that fail as the one shown does, the one that guides best."""
    shown = fault.shown.outcome
    alike = [
        (richness(trial.case), -number)
        for number, trial in enumerate(fault.trials)
        if trial.passed == fault.shown.passed
        and type(trial.outcome.error) is type(shown.error)
        and trial.outcome.steps <= 2 * shown.steps + 20
    ]
    return -max(alike)[1] if alike else None


def _pairs(firsts: list[Edit], seconds: list[Edit]) -> Iterator[tuple[Edit, Edit]]:
    """Each pair once, in order of the product of their ranks."""
    rows = (
        zip(range(20 * i, (len(seconds) + 20) * i, i), repeat(i - 1), range(len(seconds)))
        for i in range(1, len(firsts) + 1)
    )
    seen = set()
    for _, i, j in heapq.merge(*rows):
        pair = firsts[i], seconds[j]
        if (key := frozenset(map(id, pair))) not in seen:
            seen.add(key)
            yield pair


@contextmanager
def _own_randomness() -> Iterator[None]:
    """An answer may draw from the global generators, which belong to the notebook."""
    numpy_state, python_state = np.random.get_state(), random.getstate()  # noqa: NPY002
    try:
        np.random.seed(0)  # noqa: NPY002
        random.seed(0)
        yield
    finally:
        np.random.set_state(numpy_state)  # noqa: NPY002
        random.setstate(python_state)
