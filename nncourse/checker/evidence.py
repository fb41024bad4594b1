"""Lay out a failing call so that the learner can repeat it by hand."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nncourse.checker.examiner import Trial
from nncourse.checker.exceptions import error_text
from nncourse.checker.running import Interruption

LONGEST_VALUE = 600  # characters
MOST_PRINTED = 12  # lines


def describe_call(arguments: Sequence[str], trial: Trial, lines: Sequence[str]) -> str:
    case, expected, outcome, _ = trial
    rows = [("your line", line) for line in lines]
    rows += [(name, written(value)) for name, value in zip(arguments, case, strict=False)]
    printed = outcome.printed.splitlines()
    rows += [("printed", line[:LONGEST_VALUE]) for line in printed[:MOST_PRINTED]]
    if len(printed) > MOST_PRINTED:
        rows.append(("printed", f"... and {len(printed) - MOST_PRINTED:,} more lines"))
    if outcome.error is None:
        # Four digits are easier to read, unless they hide the difference.
        digits = 4 if written(expected, 4) != written(outcome.value, 4) else 10
        if expected is not None:
            rows.append(("expected", written(expected, digits)))
        rows.append(("yours", written(outcome.value, digits)))
    elif not isinstance(outcome.error, Interruption):
        rows.append(("error", error_text(outcome)))
    width = max((len(label) for label, _ in rows), default=0)
    return "\n".join(f"{label:>{width}}: {text}" for label, text in rows)


def written(value: Any, digits: int = 6, depth: int = 0) -> str:
    """A value on one line, much as it would be typed."""
    if isinstance(value, np.ndarray) and value.size > 60:
        return f"an array of shape {value.shape}"
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        items = ["..."] if depth > 4 else [written(v, digits, depth + 1) for v in value[:60]]
        text = ("[{}]" if isinstance(value, list) else "({})").format(", ".join(items))
    elif isinstance(value, dict) and depth == 0:
        text = "{" + ", ".join(f"{k!r}: {written(v, digits, 1)}" for k, v in value.items()) + "}"
    elif isinstance(value, float):
        text = "0" if abs(value) < 1e-15 else f"{value:.{digits}g}"  # the rest is rounding
    elif isinstance(value, np.random.Generator):
        text = "a random generator"
    elif callable(value):
        # The course's own test functions state their formula as their docstring.
        own = str(getattr(value, "__module__", "")).startswith("nncourse.exercises")
        text = (own and value.__doc__) or getattr(value, "__name__", "a function")
    else:
        text = repr(value)
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]} ..."
