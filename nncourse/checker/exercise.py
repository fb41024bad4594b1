"""What an exercise is made of, and the register of them all."""

import inspect
import re
from annotationlib import Format
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import numpy as np

from nncourse.checker.feedback import Hints

Case = tuple[Any, ...]  # the arguments of one call


class Mistake:
    """A wrong idea, told to a learner whose answer behaves like any of `functions`.

    `name` is short and stable, such as "no-bias". Answers are matched by behaviour, so `message`
    must be true of any code that behaves so. For a head, `method` says what `functions` stand for.
    """

    def __init__(self, name: str, message: str, *functions: Callable, method: str = "") -> None:
        if not (isinstance(message, str) and all(map(callable, functions))):
            raise TypeError("A Mistake takes a short name, a message, then wrong functions.")
        self.name, self.message, self.functions, self.method = name, message, functions, method


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A solution, the calls that test an answer against it, and the known ways to go wrong."""

    solution: Callable  # a function, or a class such as a head
    section: str  # the heading to reread
    hints: Hints
    name: str = ""  # by default the solution's, with PoissonHead spelt poisson_head
    lesson: str = ""  # by default the solution's module, less any "lesson_" in front
    cases: Sequence[Case] = ()  # ordinary calls, smallest first
    edges: Sequence[Case] = ()  # overflow, constant columns and the like, tried afterwards
    mistakes: Sequence[Mistake] = ()
    returns: Sequence[str] = ()  # the names of the results, where there is a tuple of them
    also_right: Sequence[Callable] = ()  # such as the loss with its constant term
    # For a class. Each method gets as many of a case's arguments as it takes.
    methods: Sequence[str] = ("output", "loss", "signal")
    # Where many results are right: it calls the answer, and returns its objection or None.
    judge: Callable[[Callable], Mistake | None] | None = None
    flat_or_column: bool = False  # whether (n,) and (n, 1) are equally good
    flat_or_row: bool = False  # whether (k,) and (1, k) are, as they are for a bias
    lists_will_do: bool = False  # whether an answer may rely on its arrays arriving as lists
    rounding: float = 1e-12  # the absolute error allowed, on top of one part in a million

    def __post_init__(self) -> None:
        spelt = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", self.solution.__name__).lower()
        object.__setattr__(self, "name", self.name or spelt)
        module = self.solution.__module__.rpartition(".")[2]
        object.__setattr__(self, "lesson", self.lesson or module.removeprefix("lesson_"))
        if not (self.cases or self.judge):
            raise ValueError(f"Exercise {self.name!r} would pass any answer. Give it cases.")
        if not all(isinstance(case, tuple) for case in (*self.cases, *self.edges)):
            raise TypeError(f"Each case of {self.name!r} must be a tuple, such as (x,) or (x, t).")

    @property
    def arguments(self) -> list[str]:
        return list(inspect.signature(self.solution, annotation_format=Format.STRING).parameters)

    @property
    def source(self) -> str:
        """The solution as a learner would write it. Of a package's head, only the methods."""
        class_name = self.name.title().replace("_", "")
        if not isinstance(self.solution, type) or self.solution.__name__ == class_name:
            return inspect.getsource(self.solution)
        methods = [getattr(self.solution, name) for name in self.methods]
        text = re.sub(r"\bArray\b", "np.ndarray", "\n".join(map(inspect.getsource, methods)))
        imports = ""
        for name, value in methods[0].__globals__.items():  # the helpers that the methods call
            if re.search(call := rf"(?<![.\w]){name}\(", text) and hasattr(np, name):
                text = re.sub(call, f"np.{name}(", text)
            elif re.search(call, text):
                imports += f"from {value.__module__} import {name}\n"
        return f"{imports}\n\nclass {class_name}:\n{text}".lstrip()


EXERCISES: dict[str, Exercise] = {}


def register(*exercises: Exercise) -> None:
    """Make exercises known to `check`. One of the same name and lesson is replaced."""
    for exercise in exercises:
        lesson = EXERCISES.get(exercise.name, exercise).lesson
        if lesson != exercise.lesson:
            raise ValueError(f"{lesson} already has an exercise {exercise.name!r}. Rename yours.")
        EXERCISES[exercise.name] = exercise


def find(name: str) -> Exercise:
    if not isinstance(name, str):
        raise TypeError('The name of the exercise comes first, in quotes, such as "softmax".')
    if name not in EXERCISES:
        nearest = get_close_matches(name.lower(), EXERCISES, n=3, cutoff=0)
        raise ValueError(
            f"There is no exercise called {name!r}. The nearest names are {', '.join(nearest)}."
        )
    return EXERCISES[name]
