"""Call a learner's function quietly, on copies of the inputs, and stop it if it runs away."""

import builtins
import dis
import io
import linecache
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import islice
from types import FrameType
from typing import Any

import numpy as np

from nncourse.checker.exercise import Case, Mistake
from nncourse.checker.feedback import notebook_shell

# Steps rather than seconds, so that a slow computer gives the same verdict as a fast one. A step
# is one of the learner's lines, or several calls inside a library.
STEP_LIMIT = 60_000
CALLS_PER_STEP = 40
LARGEST_VALUE = 8_000_000  # bytes
SWELLING_STEPS = 4000  # what building such a value costs
DEEPEST_VALUE = 8  # lists within lists
_GROWABLE = {list, tuple, str, int, np.ndarray}
_SELF_JUMP = bytes([dis.opmap["JUMP_BACKWARD"], 1])

ENDLESS = Mistake(
    "endless-loop",
    "Your function was still running after many thousands of steps on a small input, so the check "
    "stopped it. Look for a loop that never changes what its condition tests, or changes it "
    "the wrong way.",
)
SWOLLEN = Mistake(
    "endless-growth",
    "A value in your function grew without limit on a small input, so the check stopped it. "
    "Look for a list that is joined to itself, or put inside itself.",
)
ASKS = Mistake(
    "asks-for-input",
    "Your function calls input(). The check types nothing: all that it needs is in its arguments.",
)


class Interruption(BaseException):
    """The check stopping a call, with its reason. A learner's `except Exception` lets it by."""

    def __init__(self, mistake: Mistake) -> None:
        self.mistake = mistake


@dataclass
class Outcome:
    """The result of one call, or the exception that ended it."""

    value: Any = None
    error: BaseException | None = None
    line: str | None = None  # the learner's line that raised; None if their code never started
    changed: tuple[int, ...] = ()  # the positions of the arguments that the call altered
    printed: str = ""
    variables: dict[str, Any] = field(default_factory=dict)  # as they were at the end
    held: dict[int, Any] = field(default_factory=dict)  # the first values that they held, by id
    lines_run: int = 0
    calls: int = 0

    @property
    def steps(self) -> int:
        return self.lines_run + self.calls // CALLS_PER_STEP


@contextmanager
def quietly() -> Iterator[None]:
    """The setting for `run`: no warnings and no prompts, and what is displayed is printed."""

    def refuse(*_: Any) -> str:
        raise Interruption(ASKS)

    def publish(data: dict, *_: Any, **__: Any) -> None:
        print(data.get("text/plain", ""))

    with ExitStack() as undo, warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        undo.enter_context(redirect_stderr(io.StringIO()))
        undo.callback(setattr, builtins, "input", builtins.input)
        builtins.input = refuse  # type: ignore[assignment]
        if shell := notebook_shell():
            undo.callback(setattr, shell.display_pub, "publish", shell.display_pub.publish)
            shell.display_pub.publish = publish
        yield


def run(function: Callable, case: Case, limit: float = STEP_LIMIT) -> Outcome:
    # A call that is stopped inside an `except` leaves Python believing that it is still handling
    # that exception. A generator keeps such state to itself, out of the learner's later tracebacks.
    return next(_watched(function, case, limit))


def _watched(function: Callable, case: Case, limit: float) -> Iterator[Outcome]:
    arguments, outcome, debugger = deepcopy(case), Outcome(), sys.gettrace()
    watch = _Watch(function, outcome, limit)
    with redirect_stdout(io.StringIO()) as printed:
        try:
            try:
                sys.settrace(watch.enter)
                value = function(*arguments)
                if isinstance(value, Iterator):
                    value = list(islice(value, STEP_LIMIT))
                if _is_giant(value):
                    raise Interruption(SWOLLEN)
                outcome.value = value
            finally:
                watch.over = True
                sys.settrace(debugger)
        except (Exception, SystemExit, Interruption) as error:
            outcome.line = _last_line(error, watch.notebook)
            outcome.error = error.with_traceback(None)  # frees the frames and all that they hold
            error.__context__ = None
    outcome.printed = printed.getvalue()
    outcome.changed = tuple(i for i in range(len(case)) if not _unchanged(case[i], arguments[i]))
    yield outcome


def is_stub(function: Any) -> bool:
    """Whether the body is only a docstring and `...`, `pass` or `return ...`."""
    return hasattr(function, "__code__") and all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE")
        or ("_CONST" in step.opname and step.argrepr in ("None", "Ellipsis"))
        for step in dis.get_instructions(function.__code__)
    )


class _Watch:
    """Counts a call's steps, and ends it once they, or one of its values, grow too large."""

    def __init__(self, function: Callable, outcome: Outcome, limit: float) -> None:
        # A callable object has no globals, so it takes those of the first function that runs.
        self.notebook: dict[str, Any] | None = getattr(function, "__globals__", None)
        self.outcome, self.limit, self.over = outcome, limit, False

    def enter(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.notebook is None:
            self.notebook = frame.f_globals
        if frame.f_globals is self.notebook:
            # A jump to itself, as in `while True: pass`, never begins a new line.
            frame.f_trace_opcodes = _SELF_JUMP in frame.f_code.co_code
            return self.step
        self.outcome.calls += 1
        if self.outcome.calls == 2 * CALLS_PER_STEP * self.limit:  # stuck inside a library
            self.stop(frame, ENDLESS)
        return None

    def step(self, frame: FrameType, event: str, argument: Any) -> Any:
        outcome, variables = self.outcome, frame.f_locals
        if event not in ("return", "exception"):
            outcome.lines_run += 1
            if any(map(_is_giant, variables.values())):
                outcome.held.clear()
                outcome.lines_run += SWELLING_STEPS
                self.stop(frame, SWOLLEN)
            if outcome.steps > self.limit:
                self.stop(frame, ENDLESS)
        elif event == "return":
            variables = {name: value for name, value in variables.items() if not _is_giant(value)}
            outcome.variables.update(variables)
        if event != "exception" and len(outcome.held) < (80 if event == "return" else 40):
            outcome.held.update((id(value), value) for value in variables.values())
        return self.step

    def stop(self, frame: FrameType, mistake: Mistake) -> None:
        frame.f_trace = _Relapse(self, frame)  # type: ignore[assignment]
        raise Interruption(mistake)


class _Relapse:
    """Stops a call again after a bare `except:` has caught the interruption.

    Python switches tracing off when a tracer raises, and drops the frame's tracer. That is this
    object, so its deletion is the moment to switch tracing back on.
    """

    def __init__(self, watch: _Watch, frame: FrameType) -> None:
        self.watch, self.frame = watch, frame

    def __del__(self) -> None:
        if not self.watch.over:
            sys.settrace(self.watch.enter)
            self.frame.f_trace = self.watch.step


def _is_giant(value: Any) -> bool:
    """Too large, or nested so deeply that NumPy would never finish reading it."""
    if type(value) not in _GROWABLE:
        return False
    # Long before it fills the memory, a whole number is too slow to multiply.
    size, depth = sys.getsizeof(value) * (1000 if type(value) is int else 1), 0
    while type(value) in (list, tuple) and value and depth <= DEEPEST_VALUE:
        value, depth = value[0], depth + 1
    return size > LARGEST_VALUE or depth > DEEPEST_VALUE


def _last_line(error: BaseException, notebook: dict[str, Any] | None) -> str | None:
    lines = [
        linecache.getline(frame.f_code.co_filename, number or 0).strip()
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is notebook
    ]
    return lines[-1] if lines else None


def _unchanged(before: Any, after: Any) -> bool:
    if type(before) is not type(after):
        return False
    if isinstance(before, list):
        return len(before) == len(after) and all(map(_unchanged, before, after, strict=True))
    if isinstance(before, np.ndarray):
        if before.shape != after.shape or before.tobytes() == after.tobytes():
            return before.shape == after.shape
        # Nudging a value and nudging it back may leave a rounding error.
        return before.dtype.kind == "f" and np.allclose(before, after, 0, 1e-13, equal_nan=True)
    return before == after if isinstance(before, str | int | float) else True
