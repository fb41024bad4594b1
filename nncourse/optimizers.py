"""Rules for turning a gradient into a step. An optimizer holds settings, never state."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nncourse.guards.inputs import Array
from nncourse.guards.settings import check_momentum, check_rate, per_member

Step = Callable[[Array], None]


@dataclass(frozen=True)
class SGD:
    """Gradient descent: v <- momentum * v - rate * gradient, then w <- w + v."""

    learning_rate: ArrayLike
    momentum: ArrayLike = 0.0

    def __post_init__(self) -> None:
        check_rate(self.learning_rate)
        check_momentum(self.momentum)

    def start(self, w: Array) -> Step:
        """Return a function that moves w in place, and uses up the gradient it is given."""
        rate = per_member("learning_rate", self.learning_rate, w)
        momentum = per_member("momentum", self.momentum, w)
        velocity = np.zeros_like(w)

        def plain_step(gradient: Array) -> None:
            nonlocal w
            gradient *= rate
            w -= gradient

        def momentum_step(gradient: Array) -> None:
            nonlocal w, velocity
            gradient *= rate
            velocity *= momentum
            velocity -= gradient
            w += velocity

        return momentum_step if momentum.any() else plain_step


@dataclass(frozen=True)
class Adam:
    """Kingma and Ba's Adam: step by the gradient's recent mean over its recent size."""

    learning_rate: ArrayLike

    def __post_init__(self) -> None:
        check_rate(self.learning_rate)

    def start(self, w: Array) -> Step:
        """Return a function that moves w in place, and uses up the gradient it is given."""
        rate = per_member("learning_rate", self.learning_rate, w)
        # Fading sums of the gradients and their squares. Each over its count is an average.
        total, total_square = np.zeros_like(w), np.zeros_like(w)
        count = count_square = 0.0

        def step(gradient: Array) -> None:
            nonlocal w, total, total_square, count, count_square
            count, count_square = 0.9 * count + 1, 0.999 * count_square + 1
            total *= 0.9
            total += gradient
            total_square *= 0.999
            total_square += np.square(gradient, out=gradient)
            # rate * mean / (sqrt(mean square) + 1e-8), with the counts moved into the rate
            root = math.sqrt(count_square)
            size = np.sqrt(total_square, out=gradient)
            size += 1e-8 * root
            move = np.divide(total, size, out=gradient)
            move *= rate * (root / count)
            w -= move

        return step
