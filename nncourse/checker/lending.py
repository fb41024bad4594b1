"""Hand an answer on to later cells. `check` takes lists and generators, but they need arrays."""

from annotationlib import Format, get_annotations
from collections.abc import Callable, Iterator
from functools import wraps
from itertools import cycle
from operator import is_
from typing import Any, get_args, get_origin

import numpy as np

from nncourse.checker.examiner import Examiner
from nncourse.checker.exercise import Exercise
from nncourse.checker.running import quietly


def lent(exercise: Exercise, answer: Callable) -> Callable:
    """A right answer, wrapped if its results are not of the type that the solution declares."""
    declared = get_annotations(exercise.solution, format=Format.FORWARDREF).get("return")
    differs = False
    if declared is None:
        return answer

    @wraps(answer)
    def converting(*arguments: Any, **named: Any) -> Any:
        nonlocal differs
        result = _converted(declared, given := answer(*arguments, **named))
        differs |= result is not given
        return result

    with quietly():
        Examiner(exercise).examine(converting)
    return converting if differs else answer


def _converted(declared: Any, value: Any) -> Any:
    if declared is np.ndarray:
        return np.asarray(list(value) if isinstance(value, Iterator) else value)
    if declared is float and np.ndim(value):  # a number is still a number inside brackets
        return np.asarray(value).item()
    if (container := get_origin(declared)) not in (list, tuple):
        return value
    items = container(map(_converted, cycle(get_args(declared)), value, strict=False))
    unchanged = type(value) is container and all(map(is_, items, value, strict=True))
    return value if unchanged else items
