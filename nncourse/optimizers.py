"""Rules for turning a gradient into a step (lesson 07).

An optimizer holds only settings. For each run, `start(w)` makes a function `step(gradient)` that
moves the parameters w, and that remembers the velocity or the averages from one call to the next.
`nonlocal` lets `step` assign to those names, and `per_member` lines a list of settings up with the
members of a stack. A dataclass calls `__post_init__` when it is made.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nncourse.guards.inputs import Array
from nncourse.guards.settings import check_momentum, check_rate, per_member

Step = Callable[[Array], None]


@dataclass(frozen=True)
class SGD:
    """Gradient descent. With momentum, each step also keeps that share of the step before."""

    learning_rate: ArrayLike
    momentum: ArrayLike = 0.0

    def __post_init__(self) -> None:
        check_rate(self.learning_rate)
        check_momentum(self.momentum)

    def start(self, w: Array) -> Step:
        rate = per_member("learning_rate", self.learning_rate, w)
        momentum = per_member("momentum", self.momentum, w)
        velocity = np.zeros_like(w)

        def step(gradient: Array) -> None:
            nonlocal w, velocity
            velocity = momentum * velocity - rate * gradient
            w += velocity  # in place, so that the network's own parameters move

        return step


@dataclass(frozen=True)
class Adam:
    """Kingma and Ba's Adam: step by the gradient's recent mean over its recent size."""

    learning_rate: ArrayLike

    def __post_init__(self) -> None:
        check_rate(self.learning_rate)

    def start(self, w: Array) -> Step:
        rate = per_member("learning_rate", self.learning_rate, w)
        mean, square = np.zeros_like(w), np.zeros_like(w)  # of the gradient, and of its square
        k = 0  # steps taken

        def step(gradient: Array) -> None:
            nonlocal w, mean, square, k
            k += 1
            mean = 0.9 * mean + 0.1 * gradient
            square = 0.999 * square + 0.001 * gradient**2
            # Both averages started at 0, so early on they are too small by these factors.
            direction = mean / (1 - 0.9**k)
            size = np.sqrt(square / (1 - 0.999**k))
            w -= rate * direction / (size + 1e-8)

        return step
