"""Trials of the parts that users write themselves: an activation or a head."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from nncourse.guards.inputs import Array

NUDGE = 1e-5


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


def trial_rows(net: Any, t: Array) -> tuple[Array, Array]:
    """Logits of ordinary size, and a few targets: not so many that two axes could be confused."""
    count = min({7, 8, 9, 10} - {*net.stack_shape, net.sizes[-1], t.shape[1]})
    z = np.random.default_rng(0).uniform(-2, 2, (*net.stack_shape, count, net.sizes[-1]))
    # Spaced through the sorted targets, so that a rare class is among them.
    return z, t[t[:, 0].argsort()[np.linspace(0, len(t) - 1, count).astype(int)]]


@np.errstate(all="ignore")
def check_own_head(net: Any, t: Array) -> None:
    z, t = trial_rows(net, t)
    for method in ("output", "loss", "signal"):
        if net.stack_shape:
            _check_in_stack(net.head, method, z, t)
        else:
            _result(net.head, method, z, t)


def _check_in_stack(head: Any, method: str, z: Array, t: Array) -> None:
    """A method that works for a lone network must give the same for the first member."""
    try:
        alone = _result(head, method, z[0], t)
    except IndexError, ValueError:
        with suppress(IndexError, ValueError):
            _result(head, method, z, t)
            return  # it was written for stacks only
        raise
    # t has an axis for the members only when each has shuffled the rows.
    for targets in (t, np.broadcast_to(t, (len(z), *t.shape))):
        with suppress(IndexError, ValueError):
            if np.allclose(_result(head, method, z, targets)[0], alone, equal_nan=True):
                continue
        raise ValueError(
            f"Your head's {method} works for one network but not in a stack, where the members "
            "come first. Use axis=-1 to work across a row, and z[..., :1] to take a column."
        )


def _result(head: Any, method: str, z: Array, t: Array) -> Array:
    given = [z.copy()] if method == "output" else [z.copy(), t.copy()]
    result = np.asarray(getattr(head, method)(*given))
    if not all(map(np.array_equal, given, (z, t), strict=False)):
        raise ValueError(
            f"Your head's {method} changes z or t, which the network still needs. "
            "Return a new array: z - t, not z -= t."
        )
    by_row = method != "signal" and z.shape[:-1] in (result.shape, result.shape[:-1])
    if result.shape != z.shape and not by_row or result.shape[-2:] == (z.shape[-2],) * 2:
        raise ValueError(
            f"Your head's {method} returned shape {result.shape} for logits of shape {z.shape} and "
            f"targets of shape {t.shape}. Return one value per output, or for the loss one per "
            "row: the network sums and averages them. Take a column as z[..., :1]."
        )
    return result


@np.errstate(all="ignore")
def check_own_signal(net: Any, t: Array) -> None:
    """Refuse a signal that is clearly not the slope of the loss, found by nudging each logit."""
    z, t = trial_rows(net, t)
    loss, signal = net.head.loss(z, t), net.head.signal(z, t)
    for place in np.random.default_rng(0).permutation(z.size)[:60]:
        nudge = NUDGE * (np.arange(z.size) == place).reshape(z.shape)
        right = np.sum(net.head.loss(z + nudge, t) - loss) / NUDGE
        left = np.sum(loss - net.head.loss(z - nudge, t)) / NUDGE
        slope, given = (left + right) / 2, signal.flat[place]
        # At a kink the two sides differ, and any signal between them is right.
        rounding = 1e-14 * np.abs(loss).max() / NUDGE
        if abs(given - slope) > abs(right - left) + 0.01 * np.abs(signal).mean() + rounding:
            *member, row, column = np.unravel_index(place, z.shape)
            raise ValueError(
                f"Your head's signal is not the slope of its loss. For logit {column} of "
                f"z = {z[*member, row].round(2)}, with t = {t[row].round(2)}, it gives "
                f"{given:.3g}, but nudging shows {slope:.3g}. Check its sign and its factors."
            )
