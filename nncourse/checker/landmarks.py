"""The values that the solution passes through. An answer that meets more of them is nearer."""

import ast
from collections.abc import Iterator
from copy import deepcopy
from math import inf
from typing import Any

import numpy as np

from nncourse.checker.exercise import Case
from nncourse.checker.program import Program
from nncourse.checker.running import Outcome, run
from nncourse.checker.syntax import code


def richness(case: Case) -> int:
    """Small whole numbers turn up by chance, so a case with other numbers guides better."""
    return len({number for number in _numbers(case) if number % 0.5})


class Landmarks:
    def __init__(self, solution: Any, case: Case) -> None:
        self.values: list[Any] = []  # in the order in which they were computed
        self.tree = ast.parse("")
        try:
            program = Program(solution)
            self.tree = deepcopy(program.tree)
            run(program.build(_Recorder().visit(program.tree), _seen=self._seen), case, inf)
        except Exception:  # a lecturer's solution may have no source; the search is then unguided
            pass
        given = {0, 1, *map(abs, _numbers(case))}
        self.worth: dict[float, float] = {}  # each value is worth 1, shared among its numbers
        for value in self.values[:200]:
            numbers = [number for number in _numbers(value) if abs(number) not in given]
            self.worth = dict.fromkeys(numbers, 1 / max(len(numbers), 1)) | self.worth

    def met(self, outcome: Outcome) -> float:
        """How many of the solution's values a run held. With the wrong sign they count for less."""
        held = set(_numbers([outcome.value, *outcome.held.values()]))
        met = (worth * (1 if n in held else 0.8 * (-n in held)) for n, worth in self.worth.items())
        return sum(met)

    def first_reached(self, array: np.ndarray) -> float:
        times = (i for i, value in enumerate(self.values) if _same(value, array))
        return next(times, inf)

    def _seen(self, value: Any) -> Any:
        if isinstance(value, np.ndarray | np.number | float | int):
            self.values.append(deepcopy(value))
        return value


class _Recorder(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.AST) -> ast.AST:
        return code("_seen(A)", A=self.generic_visit(node))

    visit_Call = visit_BinOp


def _same(value: Any, array: np.ndarray) -> bool:
    return np.shape(value) == array.shape and np.array_equal(value, array)


def _numbers(value: Any, depth: int = 0) -> Iterator[float]:
    """The first few numbers in a value, rounded so that two ways to reach one agree."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "fi":
        yield from value.ravel()[:24].astype(np.float32).tolist()
    elif isinstance(value, float | int | np.integer) and abs(np.asarray(value)) < 1e30:
        yield float(np.float32(value))
    elif isinstance(value, list | tuple) and depth < 4:
        for item in value[: 24 if depth else 400]:
            yield from _numbers(item, depth + 1)
