"""An answer's source as a syntax tree, from which variants are built apart from the notebook."""

import ast
import inspect
from collections.abc import Callable
from copy import deepcopy
from textwrap import dedent, indent
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

# Code that uses one of these names may write a file or draw, so it is never run in edited form.
OUTSIDE_EFFECTS = {"open", "os", "shutil", "Path", "save", "savez", "savetxt", "tofile", "to_csv"}
OUTSIDE_EFFECTS |= {"plt", "plot", "plots", "show", "slider", "sleep", "globals", "exec", "eval"}


class Program:
    """A function or method, with the notebook's own functions that it calls."""

    def __init__(self, answer: Callable) -> None:
        """Raises an exception, of whatever kind, if the source cannot be read or safely run."""
        self.name, self.owner = answer.__name__, getattr(answer, "__self__", None)
        self.notebook = answer.__globals__
        self.outside: dict[str, Any] = {}  # what it takes from the notebook
        if self.owner is None:
            self._gather(answer)
            text = dedent(inspect.getsource(answer))
        else:
            self.outside["_Original"] = type(self.owner)
            text = "class _Answer(_Original):\n"
            for method in filter(self._is_own, vars(type(self.owner)).values()):
                self._gather(method)
                text += indent(dedent(inspect.getsource(method)), "    ")
        self.helpers = {
            name: value
            for name, value in self.outside.items()
            if self._is_own(value) and value.__name__ == name and value is not answer
        }
        text = "".join(dedent(inspect.getsource(f)) for f in self.helpers.values()) + text
        self.lines = [line.strip() for line in text.split("\n")]
        self.tree = ast.parse(text)
        self.build(self.tree)  # fails for a lambda, which its source does not define by name

    def build(self, tree: ast.Module, **replacements: Any) -> Callable:
        """The answer that `tree` defines, living on copies of the notebook's variables."""
        space: dict[str, Any] = {"__name__": "answer", "np": np}
        for name, value in self.outside.items():
            if self._is_own(value):
                parts = value.__defaults__, value.__closure__
                space[name] = FunctionType(value.__code__, space, name, *parts)
            else:
                space[name] = value if isinstance(value, ModuleType) else deepcopy(value)
        exec(compile(tree, "<edited answer>", "exec"), space)
        space |= replacements
        return space[self.name] if self.owner is None else getattr(space["_Answer"](), self.name)

    def _is_own(self, value: Any) -> bool:
        return isinstance(value, FunctionType) and value.__globals__ is self.notebook

    def _gather(self, function: Callable) -> None:
        names = _names(function.__code__)
        if names & OUTSIDE_EFFECTS:
            raise ValueError("This code may act outside itself.")
        cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        found = {name: self.notebook[name] for name in sorted(names) if name in self.notebook}
        for name, value in (found | {name: cell.cell_contents for name, cell in cells}).items():
            if name not in self.outside:
                self.outside[name] = value
                if self._is_own(value):
                    self._gather(value)


def _names(code: CodeType) -> set[str]:
    inner = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)
