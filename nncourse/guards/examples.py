"""Checks that inputs, targets and weights fit each other, the network and its head."""

import warnings
from typing import Any

import numpy as np

from nncourse.guards import inputs, own_parts
from nncourse.guards.inputs import Array

Examples = tuple[Array, Array, Array | None]  # x, t and the weights, which average 1 a row


def input_rows(net: Any, x: Any) -> Array:
    inputs.check_columns("x", inputs.column_names(x), net.input_names)
    return inputs.rows("x", x, net.sizes[0], "input")


def examples(net: Any, x: Any, t: Any, weights: Any = None) -> Examples:
    inputs.check_same_rows(x=x, t=t, weights=weights)
    x, t = input_rows(net, x), inputs.floats("t", t)
    if weights is not None:
        weights = _weight_rows(weights, t)
        # Ignored targets may be NaN, so they get a stand-in that is within every head's range.
        t = np.where(weights > 0, t.reshape(len(t), -1), len(t) / max(t.size, 1))
    t = _target_rows(net, t)
    if len(x) != len(t):
        raise ValueError(f"x has {len(x)} rows and t has {len(t)}. Give one target per example.")
    if hasattr(net.head, "check_targets"):
        net.head.check_targets(t)
    if _is_own(net.head):
        own_parts.check_own_head(net, t)
    if weights is not None:
        if (weights != weights[:, :1]).any():
            _check_outputs_are_separate(net, t)
        else:
            weights = weights[:, :1]
        counted = weights.any(axis=1)
        x, t, weights = x[counted], t[counted], weights[counted]
        weights = weights / weights.max(axis=1).mean()
    return x, np.asfortranarray(t), weights  # t column by column, as the logits are


def training_examples(net: Any, x: Any, t: Any, weights: Any) -> Examples:
    if not hasattr(net, "head_name"):
        raise ValueError(f"net is a {type(net).__name__}. Pass a Network first: train(net, x, t).")
    x, t, weights = examples(net, x, t, weights)
    if _is_own(net.head):
        own_parts.check_own_signal(net, t)
    if net.head_name == "sigmoid" and (t.min() < 0 or t.max() > 1):
        warnings.warn(
            f"t runs from {t.min():g} to {t.max():g}, but a sigmoid output stays between "
            '0 and 1. Use head="identity" to predict a number.',
            stacklevel=3,
        )
    return x, t, weights


def validation_examples(net: Any, validation: Any, names: Any, patience: Any) -> Examples | None:
    if validation is None:
        if patience is not None:
            raise ValueError("patience watches held-out rows. Also pass validation=(x, t).")
        return None
    if not isinstance(validation, tuple | list) or len(validation) not in (2, 3):
        raise ValueError(
            "validation must be a pair of held-out inputs and targets, (x, t), or (x, t, weights)."
        )
    try:
        inputs.check_columns("x", inputs.column_names(validation[0]), names)
        return examples(net, *validation)
    except ValueError as error:
        raise ValueError(f"In validation: {error}") from None


def _is_own(head: Any) -> bool:
    return not type(head).__module__.startswith("nncourse.heads")


def _target_rows(net: Any, t: Array) -> Array:
    columns = getattr(net.head, "target_columns", net.sizes[-1])
    if columns > 1 and t.ndim and t.size == len(t) > 0:
        found = f"t has shape {t.shape}, one value per row, but the network has {columns} outputs."
        if net.head_name in ("sigmoid", "softmax"):
            raise ValueError(
                f"{found} In place of class numbers, pass one-hot rows: "
                "nncourse.encoding.OneHot(labels).encode(labels)."
            )
        if _is_own(net.head):
            raise ValueError(
                f"{found} If they describe one target, give your head target_columns = 1."
            )
    return inputs.rows("t", t, columns, "target")


def _weight_rows(weights: Any, t: Array) -> Array:
    weights = inputs.numbers("weights", weights)
    if not t.ndim or weights.shape not in (t.shape, t.shape[:1], (len(t), 1)):
        raise ValueError(
            f"weights has shape {weights.shape} and t has shape {t.shape}. "
            "Give one weight per row, or one per entry of t."
        )
    if (weights < 0).any() or not weights.any():
        raise ValueError("weights must be 0 or more, and at least one must be above 0.")
    return weights.reshape(len(t), -1)


def _check_outputs_are_separate(net: Any, t: Array) -> None:
    """A weight per entry scales that entry's signal, so no logit may move another's loss."""
    z, t = own_parts.trial_rows(net, t)
    change = net.head.loss(z + (np.arange(z.shape[-1]) == 0), t) - net.head.loss(z, t)
    if not change.shape[-2:] == z.shape[-2:] == t.shape or change[..., 1:].any():
        raise ValueError(
            f"The {net.head_name} head judges a row as a whole, so give one weight per row. "
            "To weight classes, pass weights=t @ class_weights."
        )
