"""What a hidden unit does to its weighted sum: h = function(z), and the slope dh/dz."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from nncourse.guards.inputs import Array, choose
from nncourse.guards.own_parts import check_own_activation


class Activation(NamedTuple):
    """A function and its slope. The slope is given both z and h, and uses the handier one."""

    function: Callable[[Array], Array]
    slope: Callable[[Array, Array], Array]


def sigmoid(z: Array) -> Array:
    """Squash any number into the range from 0 to 1."""
    with np.errstate(over="ignore"):  # far to the left exp gives infinity, and 1/inf is right: 0
        return 1 / (1 + np.exp(-1.0 * z))  # -z would wrap round in unsigned whole numbers


def relu(z: Array) -> Array:
    """Keep positive numbers and turn the rest into 0."""
    return np.asarray(z).clip(0.0, np.inf)  # np.maximum(z, 0), in a third of the time


ACTIVATIONS = {
    "identity": Activation(lambda z: z, lambda z, h: np.ones_like(z)),
    "sigmoid": Activation(sigmoid, lambda z, h: h * (1.0 - h)),
    "tanh": Activation(np.tanh, lambda z, h: 1.0 - h * h),
    "relu": Activation(relu, lambda z, h: (h > 0.0).view(np.uint8)),  # quicker than bools
    "square": Activation(np.square, lambda z, h: 2.0 * z),
    "cube": Activation(lambda z: z * z * z, lambda z, h: 3.0 * z * z),
}

ActivationChoice = str | tuple[Callable[[Array], Array], Callable[[Array], Array]]


def find_activation(choice: ActivationChoice) -> Activation:
    """Look up a name, or wrap the caller's own pair (function of z, slope at z)."""
    if isinstance(choice, tuple | list) and len(choice) == 2 and all(map(callable, choice)):
        function, slope = choice
        check_own_activation(function)
        return Activation(function, lambda z, h: slope(z))
    return choose("activation", choice, ACTIVATIONS, "or a pair (function, slope) of your own")
