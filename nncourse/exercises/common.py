"""Mistakes that turn up in several exercises, so that each is always described in one way."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nncourse.checker import Mistake

# Small constants that people add to keep a divisor or a log away from 0.
TINY = (1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-12, 1e-15)

SUM_FOR_MEAN = (
    "The rows are added up instead of averaged. The loss and its gradient then grow with the "
    "number of rows, so a rate that suits ten rows diverges on a thousand."
)
CAPPED_LOSS = (
    "Clipping the probability, or adding a tiny number to it, avoids the log of 0 but puts a "
    "ceiling on the loss. A very wrong answer then costs no more than a fairly wrong one. Work "
    "from the logits instead."
)
SLOPE_OF_LOGIT = (
    "The sigmoid's slope is computed from the weighted sum z, but its formula expects the "
    "sigmoid's output. At z = 2 that gives −2 for a slope that is really 0.105."
)
SLOPE_FOR_OUTPUT = (
    "This is the slope with respect to the output y. The signal is the slope with respect to z, "
    "which takes one more link of the chain rule."
)

OVERFLOW = (
    "For a large logit e^z overflows to infinity, and the result is no longer a number. Softmax "
    "is unchanged when a whole row is shifted, which gives you a way to keep the powers small."
)

OWN_STATISTICS = (
    "The new rows are scaled by their own mean or standard deviation. The same raw value then "
    "becomes a different input from the one that the network was trained on."
)
POOLED_STATISTICS = (
    "The numbers that you use are measured on the training and held-out rows together. That "
    "leaks the held-out rows into training, and in real use they would not exist yet."
)

IGNORES_RNG = Mistake(
    "ignores-rng",
    "The randomness does not come from the rng that you are given. The same seed must repeat a "
    "run, and another seed must give another.",
)


def summed(solution: Callable) -> Mistake:
    """For a loss or gradient that is a mean over the rows of its first argument."""
    return Mistake(
        "sum-for-mean", SUM_FOR_MEAN, lambda rows, *rest: len(rows) * solution(rows, *rest)
    )


def negated(solution: Callable, method: str = "") -> Mistake:
    """For a loss, a signal or a gradient."""
    return Mistake(
        "reversed-sign",
        "The sign is reversed, so training would go uphill. A loss is lower for better "
        "predictions, and its slope points the way in which it grows: descent subtracts it.",
        lambda *case: np.negative(solution(*case)),
        method=method,
    )


def first_found(findings: dict[Mistake, Any]) -> Mistake | None:
    """For a judge: the first mistake whose test came out true."""
    return next((mistake for mistake, found in findings.items() if found), None)
