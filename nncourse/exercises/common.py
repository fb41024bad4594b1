"""Mistakes that turn up in several exercises, so that each is always described in one way."""

from typing import Any

from nncourse.checker import Mistake

# Small constants that people add to keep a divisor or a log away from 0.
TINY = (1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-12, 1e-15)

# Loops

# Losses
SUM_FOR_MEAN = (
    "The rows' losses are added up instead of averaged. The loss then grows with the number of "
    "rows, and data sets of different sizes cannot be compared."
)
LOG_LIKELIHOOD = (
    "The sign is reversed: this is the log of the likelihood, which is higher for better "
    "predictions. A loss is its negative, so that lower is better."
)
LOGITS_AS_PROBABILITIES = (
    "The logits are treated as if they were probabilities. A logit can be any number, and the log "
    "of a negative one is NaN."
)
CAPPED_LOSS = (
    "Clipping the probability, or adding a tiny number to it, avoids the log of 0 but puts a "
    "ceiling on the loss. A very wrong answer then costs no more than a fairly wrong one. Work "
    "from the logits instead."
)

# Slopes and steps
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

# Layers
TWO_LAYERS_ONLY = (
    "This works for exactly one hidden layer. The list can have any length, so loop over it."
)

# Softmax
DOWN_THE_BATCH = (
    "The softmax runs down the columns, so the examples compete with one another and a row's "
    "answer depends on the other rows. It is the classes within a row that should share a total "
    "of 1."
)
WHOLE_BATCH = (
    "The powers are divided by the total of the whole table, so all the examples share a single "
    "total of 1. Each row should add up to 1 by itself."
)
SOFTMAX_TWICE = (
    "Softmax is in effect applied twice. The second one sees only values between 0 and 1, so the "
    "result can never be confident and the loss can never come near 0."
)
SEPARATE_SIGMOIDS = (
    "Each logit goes through a sigmoid of its own. Sigmoids level off at 1, so no class can pull "
    "clear of the rest; softmax makes the logits compete through their exponentials."
)
OVERFLOW = (
    "For a large logit e^z overflows to infinity, and the result is no longer a number. Softmax "
    "is unchanged when a whole row is shifted, which gives you a way to keep the powers small."
)

# Scaling
OWN_STATISTICS = (
    "The new rows are scaled by their own mean and standard deviation. The same raw value then "
    "becomes a different input from the one that the network was trained on."
)
POOLED_STATISTICS = (
    "The numbers that you use are measured on the training and held-out rows together. That "
    "leaks the held-out rows into training, and in real use they would not exist yet."
)
WHOLE_TABLE = (
    "One number is measured over the whole table and used for every column. The columns hold "
    "different quantities, so each needs its own."
)
SAMPLE_SPREAD = (
    "Your standard deviation divides by n − 1, as pandas does. The course uses np.std, which "
    "divides by n."
)

# Encoding
SORTED_CLASSES = (
    "The classes have been sorted. The columns must follow classes in the order given, or they "
    "will be read under the wrong names."
)
CLASSES_FROM_LABELS = (
    "The columns come from the labels that happen to be present. They must come from classes, so "
    "that every table has the same columns in the same order."
)

# Randomness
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
