"""Checks that a score is given labels where it needs labels, and all in one coding."""

from typing import Any

from nncourse.guards.inputs import Array, numbers
from nncourse.guards.wording import first_few

TO_LABELS = "Turn them into labels first, with y > 0.5 or OneHot.decode."


def probabilities(name: str, values: Any) -> Array:
    array = numbers(name, values)
    if ((array < 0) | (array > 1)).any():
        raise ValueError(
            f"{name} runs from {array.min():g} to {array.max():g}. Pass probabilities, not logits."
        )
    return array


def yes_or_no(name: str, values: Any) -> Array:
    array = numbers(name, values)
    if (others := array[(array != 0) & (array != 1)]).size:
        raise ValueError(
            f"{name} has {others[0]:g}. Code no as 0 and yes as 1, as y > 0.5 does for "
            "probabilities, and pass the predictions first."
        )
    return array == 1


def check_same_coding(said: set[Any], was: set[Any]) -> None:
    """Refuse sets of predicted and actual labels that only look comparable."""
    try:
        sorted(said | was)
    except TypeError:
        raise ValueError(
            "The labels have no order, as when they mix text and numbers. Pass labels of one kind."
        ) from None
    found = f"predicted holds {first_few(sorted(said))} and actual holds {first_few(sorted(was))}"
    if _has_own_fractions(said, was):
        raise ValueError(f"{found}, so predicted looks like probabilities. {TO_LABELS}")
    if _has_own_fractions(was, said) and min(was) >= 0 and max(was) <= 1:
        raise ValueError(f"{found}, so actual looks like probabilities. {TO_LABELS}")
    if _counts_from_zero(said, was) or _counts_from_zero(was, said):
        raise ValueError(
            f"{found}, which look like two codings of the same classes. Recode one to match the "
            "other. If they do match, use np.mean(predicted == actual)."
        )


def _has_own_fractions(labels: set[Any], others: set[Any]) -> bool:
    fractions = {label for label in labels if isinstance(label, float) and label % 1}
    return bool(fractions) and fractions.isdisjoint(others)


def _counts_from_zero(labels: set[Any], others: set[Any]) -> bool:
    """Are the labels from 0 to k - 1, where the others are 1 to k, or -1 and +1?"""
    k = len(others)
    if all(isinstance(label, bool) for label in labels):
        return not others <= {0, 1}
    return k > 1 and {0} <= labels <= set(range(k)) and others in ({-1, 1}, set(range(1, k + 1)))
