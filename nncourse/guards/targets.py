"""The ranges that heads allow their targets."""

import numpy as np

from nncourse.guards.inputs import Array


def check_probabilities(t: Array) -> None:
    if t.min() < 0 or t.max() > 1:
        raise ValueError(
            f"t runs from {t.min():g} to {t.max():g}, but cross-entropy needs targets from 0 to 1. "
            'Code no as 0 and yes as 1, or use head="identity" to predict a number.'
        )


def check_shares(t: Array) -> None:
    off = np.flatnonzero((np.abs(t.sum(axis=1) - 1) > 1e-6) | (t.min(axis=1) < 0))
    if off.size:
        raise ValueError(
            f"Row {off[0]} of t sums to {t[off[0]].sum():g} and its least value is "
            f"{t[off[0]].min():g}, but softmax targets must sum to 1 and none be negative. "
            'Use one-hot rows, or head="sigmoid" if several labels can hold at once.'
        )


def check_counts(t: Array) -> None:
    cure = "Pass the counts unscaled, or use Gamma() for positive amounts."
    _require(t, (t >= 0) & (t == np.floor(t)), "counts: 0, 1, 2 and so on", cure)


def check_positive(t: Array) -> None:
    cure = "Pass the amounts unscaled, or use Poisson() for counts and Gaussian() for any number."
    _require(t, t > 0, "numbers above 0", cure)


def check_class_numbers(t: Array, k: int) -> None:
    cure = "Number the classes in their order, starting at 0."
    _require(t, np.isin(t, np.arange(k)), f"class numbers from 0 to {k - 1}", cure)


def _require(t: Array, allowed: Array, needed: str, cure: str) -> None:
    if not allowed.all():
        row, column = np.argwhere(~allowed)[0]
        raise ValueError(
            f"t has {t[row, column]:g} in row {row}, but it must hold {needed}. {cure}"
        )
