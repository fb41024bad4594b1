"""Checks on the settings of networks, heads, optimizers and training."""

from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nncourse.guards.inputs import Array, numbers, whole_number


def check_training(
    epochs: Any, batch_size: Any, optimizer: Any, patience: Any, snapshot_every: Any
) -> None:
    if isinstance(optimizer, type) or not hasattr(optimizer, "start"):
        raise ValueError(f"optimizer is {optimizer!r}. Pass one such as SGD(0.1) or Adam(0.01).")
    whole_number("epochs", epochs)
    optional = {"batch_size": batch_size, "patience": patience, "snapshot_every": snapshot_every}
    for name, value in optional.items():
        if value is not None:
            whole_number(name, value)


def layer_sizes(sizes: Any) -> list[int]:
    listed = list(sizes) if np.iterable(sizes) else []
    if len(listed) < 2:
        raise ValueError(f"sizes is {sizes!r}. List the inputs, any hidden layers and the outputs.")
    return [whole_number(f"sizes[{layer}]", size) for layer, size in enumerate(listed)]


def seed_list(seed: Any, seeds: Any) -> list[int]:
    seed = whole_number("seed", seed, least=0)
    if seeds is None:
        return [seed]
    if seed != 0:
        raise ValueError("Both seed and seeds were given. Use seed for one network, or seeds.")
    listed = list(seeds) if np.iterable(seeds) else []
    if not listed:
        raise ValueError(f"seeds is {seeds!r}. Give one seed per member, such as range(20).")
    return [whole_number("A seed", each, least=0) for each in listed]


def check_member(index: Any, stack_shape: tuple[int, ...]) -> None:
    if not stack_shape:
        raise ValueError("This is a lone network. Make a stack with Network(..., seeds=...).")
    if whole_number("index", index, least=-stack_shape[0]) >= stack_shape[0]:
        raise ValueError(f"index is {index}. Choose a member from 0 to {stack_shape[0] - 1}.")


def check_weight_range(limit: Any) -> None:
    if limit is not None and not (isinstance(limit, Real) and 0 <= float(limit) < 1e300):
        raise ValueError(f"weight_range is {limit!r}. It must be a number, 0 or more.")


def parameter_values(values: ArrayLike, shape: tuple[int, ...]) -> Array:
    array = numbers("The new parameters", values)
    if array.shape != shape:
        raise ValueError(f"The new parameters have shape {array.shape}. Pass shape {shape}.")
    return array


def _all_settings(setting: Any, allowed: Callable[[Array], Array]) -> bool:
    """Is this one allowed number, or a list of them?"""
    try:
        array = numbers("setting", setting)
    except ValueError:
        return False
    return array.ndim <= 1 and array.size > 0 and bool(allowed(array).all())


def check_rate(rate: Any) -> None:
    if not _all_settings(rate, lambda each: each > 0):
        raise ValueError(f"learning_rate is {rate!r}. Give a number above 0, or one per member.")


def check_momentum(momentum: Any) -> None:
    if not _all_settings(momentum, lambda each: (each >= 0) & (each < 1)):
        raise ValueError(
            f"momentum is {momentum!r}. Give a number from 0 to below 1, or one per member."
        )


def quantile_levels(levels: Any) -> list[float]:
    if not _all_settings(levels, lambda each: np.diff(np.r_[0, each, 1]) > 0):
        raise ValueError(
            f"levels is {levels!r}. List shares between 0 and 1 in rising order, "
            "such as [0.05, 0.5, 0.95]."
        )
    return np.ravel(levels).tolist()


def per_member(name: str, setting: ArrayLike, parameters: Array) -> Array:
    """Shape a setting so that it multiplies the parameters member by member."""
    array = np.asarray(setting, dtype=float)
    if array.ndim == 0:
        return array
    if array.shape != parameters.shape[:-1]:
        members = f"{len(parameters)} members" if parameters.ndim == 2 else "no stack"
        raise ValueError(
            f"{name} has {len(array)} values, but the network has {members}. "
            f"Give one number, or make a stack with seeds=[0] * {len(array)}."
        )
    return array[:, None]
