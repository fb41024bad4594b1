"""Short ways to write the inputs of a case, and the wrong functions of a mistake."""

import inspect
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from nncourse.guards.inputs import Array


def flat(*values: float) -> Array:
    return np.array(values, dtype=float)


def column(*values: float) -> Array:
    return flat(*values).reshape(-1, 1)


def table(*rows: list[float]) -> Array:
    return np.array(rows, dtype=float)


def words(text: str) -> Array:
    return np.array(text.split())


def drawn(*shape: int, seed: int) -> Array:
    """Numbers that are short to print, and never 0 or 1, behind which a missing term could hide."""
    sizes = np.array([0.2, 0.3, 0.4, 0.6, 0.7, 0.9, 1.1, 1.3, 1.6])
    return np.random.default_rng(seed).choice([*sizes, *-sizes], shape)


def layers(*sizes: int) -> tuple[list[Array], list[Array]]:
    """The weights and biases of a network with these layer sizes."""
    shapes = list(enumerate(pairwise(sizes)))
    weights = [drawn(i, j, seed=10 + layer) for layer, (i, j) in shapes]
    return weights, [drawn(j, seed=20 + layer) for layer, (_, j) in shapes]


def rewritten(solution: Callable, right: str, wrong: str) -> Callable:
    """The solution, with one piece of its source replaced."""
    source = inspect.getsource(solution)
    if right not in source:
        raise ValueError(f"The source of {solution.__name__} does not contain {right!r}.")
    names = dict(solution.__globals__)
    exec(source.replace(right, wrong), names)
    return names[solution.__name__]
