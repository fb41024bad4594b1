"""Mistakes that turn up in several exercises, so that each is always described in one way."""

from typing import Any

from nncourse.checker import Mistake

# Small constants that people add to keep a divisor or a log away from 0.
TINY = (1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-12, 1e-15)


SUM_FOR_MEAN = (
    "The rows' losses are added up instead of averaged. The loss then grows with the number of "
    "rows, and data sets of different sizes cannot be compared."
)
LOG_LIKELIHOOD = (
    "The sign is reversed: this is the log of the likelihood, which is higher for better "
    "predictions. A loss is its negative, so that lower is better."
)
CAPPED_LOSS = (
    "Clipping the probability, or adding a tiny number to it, avoids the log of 0 but puts a "
    "ceiling on the loss. A very wrong answer then costs no more than a fairly wrong one. Work "
    "from the logits instead."
)

UPHILL = (
    "The step goes uphill. The gradient points the way in which the loss grows, so descent must "
    "move against it."
)
BACKWARD_SIGNAL = (
    "The sign is reversed, as if from t − y. Some texts write it so and add the step; here the "
    "step is subtracted, so this would raise the loss."
)
SUMMED_GRADIENT = (
    "The rows' gradients are added up instead of averaged. The loss is a mean, so its gradient "
    "is too; otherwise the step grows with the number of rows."
)
SLOPE_OF_LOGIT = (
    "The sigmoid's slope is computed from the weighted sum z, but its formula expects the "
    "sigmoid's output. At z = 2 that gives −2 for a slope that is really 0.105."
)
SLOPE_FOR_OUTPUT = (
    "This is the slope with respect to the output y. The signal is the slope with respect to z, "
    "which takes one more link of the chain rule."
)

TWO_LAYERS_ONLY = (
    "This works for exactly one hidden layer. The list can have any length, so loop over it."
)

OVERFLOW = (
    "For a large logit e^z overflows to infinity, and the result is no longer a number. Softmax "
    "is unchanged when a whole row is shifted, which gives you a way to keep the powers small."
)

OWN_STATISTICS = (
    "The new rows are scaled by their own mean and standard deviation. The same raw value then "
    "becomes a different input from the one that the network was trained on."
)
POOLED_STATISTICS = (
    "The numbers that you use are measured on the training and held-out rows together. That "
    "leaks the held-out rows into training, and in real use they would not exist yet."
)


NOT_REPEATABLE = Mistake(
    "not-repeatable",
    "The same rng gives different results on two calls, so the randomness comes from somewhere "
    "else and a run cannot be repeated. Draw from rng.",
)
OWN_SEED = Mistake(
    "own-seed",
    "Different generators give the same result, so every seed would repeat one run. Draw from the "
    "rng that you are given.",
)


def first_found(findings: dict[Mistake, Any]) -> Mistake | None:
    """For a judge: the first mistake whose test came out true."""
    return next((mistake for mistake, found in findings.items() if found), None)
