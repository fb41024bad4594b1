"""Checks on what callers pass. Each error says what was found and what to do."""

import warnings
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

if TYPE_CHECKING:
    from nncourse.network import Network

Array = np.ndarray
Choice = TypeVar("Choice")


def choose(what: str, name: Any, choices: Mapping[str, Choice], otherwise: str = "") -> Choice:
    if isinstance(name, str) and name in choices:
        return choices[name]
    listed = ", ".join([*map(repr, choices), *filter(None, [otherwise])])
    raise ValueError(f"Unknown {what} {name!r}. Choose from {listed}.")


def whole_number(name: str, value: Any, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} is {value!r}. It must be a whole number, {least} or more.")
    return int(value)


def as_array(name: str, values: Any) -> Array:
    try:
        return np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Make them equal.") from None


def numbers(name: str, values: Any) -> Array:
    """Return finite floats, or name the first entry that is not one."""
    if hasattr(type(values), "filled"):  # a masked array: asarray would expose what the mask hides
        values = values.astype(float).filled(np.nan)
    array = as_array(name, values)
    if array.dtype.kind not in "biuf":
        for place, value in np.ndenumerate(np.asarray(values, dtype=object)):
            if not isinstance(value, Real | np.bool_) or array.dtype.kind in "Mm":
                raise ValueError(
                    f"{name} has {value!r}{_at(place)}, which is not a real number. "
                    "Encode text as numbers (lesson 08), and fill or drop missing values."
                )
    try:
        array = array.real.astype(float, copy=False)
    except OverflowError:
        raise ValueError(f"{name} has a number beyond 1e308. Use larger units.") from None
    if not np.isfinite(array).all():
        place = tuple(np.argwhere(~np.isfinite(array))[0])
        raise ValueError(
            f"{name} has {array[place]}{_at(place)}. Fill or drop missing and infinite values."
        )
    return array


def _at(place: tuple[int, ...]) -> str:
    if not place:
        return ""
    if len(place) == 1:
        return f" in row {place[0]}, column 0 (counting from 0)"
    return f" in row {place[-2]}, column {place[-1]} (counting from 0)"


def rows(name: str, values: ArrayLike, columns: int, role: str) -> Array:
    """Return a table with one row per example and the expected number of columns."""
    array = numbers(name, values)
    if array.ndim and len(array) == 0:
        raise ValueError(f"{name} has no rows. Pass at least one example.")
    if array.ndim == 1 and columns == 1:
        array = array[:, None]
    if array.ndim != 2 or array.shape[1] != columns:
        raise ValueError(
            f"{name} has shape {array.shape}, but the network has {columns} {role}(s). Pass one "
            f"row per example and one column per {role}, shape (n, {columns}); write a single "
            "example as [[...]]."
        )
    return np.ascontiguousarray(array)


def examples(net: "Network", x: ArrayLike, t: ArrayLike, warn: bool = True) -> tuple[Array, Array]:
    """Return inputs and targets that fit each other, the network and its head."""
    if not hasattr(net, "head_name"):
        raise ValueError(f"net is a {type(net).__name__}. Pass a Network first: train(net, x, t).")
    x, t, outputs = rows("x", x, net.sizes[0], "input"), numbers("t", t), net.sizes[-1]
    one_column = t.ndim == 1 or (t.ndim == 2 and t.shape[1] == 1)
    if net.head_name in ("sigmoid", "softmax") and outputs > 1 and one_column and t.size:
        raise ValueError(
            f"t has one value per row, like class numbers, but the network has {outputs} outputs. "
            "Pass one-hot rows: nncourse.encoding.OneHot(labels).encode(labels)."
        )
    t = rows("t", t, outputs, "output")
    if len(x) != len(t):
        raise ValueError(f"x has {len(x)} rows and t has {len(t)}. Give one target per example.")
    if net.head_name == "custom":
        _check_own_head(net, t)
    elif net.head_name != "identity":
        _check_probabilities(net, t, warn)
    return x, np.asfortranarray(t)  # column by column, as the logits are stored


def _check_probabilities(net: "Network", t: Array, warn: bool) -> None:
    if t.min() < 0 or t.max() > 1:
        found = f"t runs from {t.min():g} to {t.max():g}"
        if net.loss_name == "cross_entropy":
            raise ValueError(
                f"{found}, but cross-entropy needs targets from 0 to 1. Code no as 0 and yes as 1, "
                'or use head="identity" to predict a number.'
            )
        if warn and net.head_name == "sigmoid":
            warnings.warn(
                f"{found}, but a sigmoid output stays between 0 and 1. "
                'Use head="identity" to predict a number.',
                stacklevel=4,
            )
    if net.head_name == "softmax":
        off = np.flatnonzero((np.abs(t.sum(axis=1) - 1) > 1e-6) | (t.min(axis=1) < 0))
        if off.size:
            raise ValueError(
                f"Row {off[0]} of t sums to {t[off[0]].sum():g} and its least value is "
                f"{t[off[0]].min():g}, but softmax targets must sum to 1 and none be negative. "
                'Use one-hot rows, or head="sigmoid" if several labels can hold at once.'
            )


def _check_own_head(net: "Network", t: Array) -> None:
    for method in ("output", "loss", "signal"):
        z, targets = np.full((*net.stack_shape, *t[:2].shape), 0.3), t[:2].copy()
        with np.errstate(all="ignore"):
            result = getattr(net.head, method)(*([z] if method == "output" else [z, targets]))
        if (z != 0.3).any() or (targets != t[:2]).any():
            raise ValueError(
                f"Your head's {method} changes z or t, which the network still needs. "
                "Return a new array: z - t, not z -= t."
            )
        if np.shape(result) != z.shape:
            raise ValueError(
                f"Your head's {method} returned shape {np.shape(result)} for logits of shape "
                f"{z.shape}. Return one value per output: the network sums and averages them."
            )


def check_own_activation(function: Callable[[Array], Array]) -> None:
    z = np.full((2, 3), 0.3)
    try:
        fits = np.shape(function(z)) == z.shape and (z == 0.3).all()
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"Your activation failed on an array ({error}). Build it from NumPy functions, "
            "such as np.tanh and np.maximum."
        ) from error
    if not fits:
        raise ValueError("Your activation must return a new array with one value for each z.")


def validation_examples(
    net: "Network", validation: Any, patience: int | None
) -> tuple[Array, Array] | None:
    if validation is None:
        if patience is not None:
            raise ValueError("patience watches held-out rows. Also pass validation=(x, t).")
        return None
    if not isinstance(validation, tuple | list) or len(validation) != 2:
        raise ValueError("validation must be a pair of held-out inputs and targets: (x, t).")
    try:
        return examples(net, validation[0], validation[1], warn=False)
    except ValueError as error:
        raise ValueError(f"In validation: {error}") from None


def check_schedule(epochs: Any, batch_size: Any, patience: Any, snapshot_every: Any) -> None:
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


def check_optimizer(optimizer: Any) -> None:
    if isinstance(optimizer, type) or not hasattr(optimizer, "start"):
        raise ValueError(f"optimizer is {optimizer!r}. Pass one such as SGD(0.1) or Adam(0.01).")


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
