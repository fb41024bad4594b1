"""Trials of the parts that users write themselves: an activation or a head."""

from collections.abc import Callable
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
    """Logits of ordinary size, and some of the targets. No two axes have the same length."""
    count = min({7, 8, 9} - {net.sizes[-1], t.shape[1]})
    z = np.random.default_rng(0).uniform(-2, 2, (2, count, net.sizes[-1]))
    # Spaced through the sorted targets, so that a rare class is among them.
    return z, t[t[:, 0].argsort()[np.linspace(0, len(t) - 1, count).astype(int)]]


@np.errstate(all="ignore")
def check_own_head(net: Any, t: Array) -> None:
    stacked, t = trial_rows(net, t)
    for method in ("output", "loss", "signal"):
        alone = _result(net.head, method, stacked[0], t)
        # In a stack, t has an axis for the members only when they shuffle their rows.
        for targets in (t, np.stack([t, t[::-1]])) if net.stack_shape else ():
            cure = "In a stack the members come first. Use axis=-1, and z[..., :1] for a column."
            try:
                first = _result(net.head, method, stacked, targets)[0]
            except (IndexError, ValueError) as error:
                raise ValueError(f"Your head's {method} fails in a stack. {cure}") from error
            if first.shape != alone.shape or not np.allclose(first, alone, equal_nan=True):
                raise ValueError(f"Your head's {method} gives other values in a stack. {cure}")


def _result(head: Any, method: str, z: Array, t: Array) -> Array:
    given = [z.copy()] if method == "output" else [z.copy(), t.copy()]
    result = np.asarray(getattr(head, method)(*given))
    if not all(map(np.array_equal, given, (z, t))):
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
    (z, _), t = trial_rows(net, t)
    loss, signal = net.head.loss(z, t), net.head.signal(z, t)
    for place in np.random.default_rng(0).permutation(z.size)[:60]:
        nudge = NUDGE * (np.arange(z.size) == place).reshape(z.shape)
        right = np.sum(net.head.loss(z + nudge, t) - loss) / NUDGE
        left = np.sum(loss - net.head.loss(z - nudge, t)) / NUDGE
        slope, given = (left + right) / 2, signal.flat[place]
        # At a kink the two sides differ, and any signal between them is right.
        rounding = 1e-14 * np.abs(loss).max() / NUDGE
        if abs(given - slope) > abs(right - left) + 0.01 * np.abs(signal).mean() + rounding:
            row, column = divmod(place, z.shape[1])
            raise ValueError(
                f"Your head's signal is not the slope of its loss. At z = {z[row].round(2)} and "
                f"t = {t[row].round(2)} it gives {given:.3g} for logit {column}, but nudging that "
                f"logit shows a slope of {slope:.3g}. Check the signal's sign and its factors."
            )
