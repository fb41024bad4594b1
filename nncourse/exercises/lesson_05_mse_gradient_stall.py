"""The exercises of lesson 05: how squared error stalls behind a sigmoid."""

from collections.abc import Callable

import numpy as np

from nncourse.activations import sigmoid
from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.samples import column, drawn, flat, rewritten, table
from nncourse.exercises import common
from nncourse.guards.inputs import Array


def squared_error_signal(z: np.ndarray, t: np.ndarray) -> np.ndarray:
    y = np.exp(-np.logaddexp(0, -z))  # the sigmoid, without overflow
    return (y - t) * y * (1 - y)


def steps_to_escape(signal: Callable, start: float, rate: float) -> int:
    z, steps = start, 0
    while z <= 0:
        z = z - rate * signal(z, 1)
        steps += 1
    return steps


def best_rate(rates: list[float], steps: np.ndarray) -> float:
    return rates[np.argmin(np.median(steps, axis=1))]


def _cross_entropy(z: float, t: float) -> float:
    """y − t, where y = sigmoid(z)"""
    return 1 / (1 + np.exp(-z)) - t


def _squared_error(z: float, t: float) -> float:
    """(y − t) y (1 − y), where y = sigmoid(z)"""
    y = 1 / (1 + np.exp(-z))
    return (y - t) * y * (1 - y)


def _steady(z: float, t: float) -> float:
    """always −1"""
    return -1.0


def _runs(seed: int) -> Array:
    return 50 + 20 * drawn(5, 5, seed=seed) + column(0, 0.1, 0.2, 0.3, 0.4)  # with no ties


register(
    Exercise(
        solution=squared_error_signal,
        section="Finding the culprit",
        hints=Hints(
            "The chain rule has two links here: how the loss changes with the output, and how the "
            "output changes with the logit. Both can be written with $y$.",
            r"$\dfrac{\partial E}{\partial z} = (y - t)\, y\, (1 - y)$, with $y = \sigma(z)$",
        ),
        cases=[
            (column(-2, 0.5, 3), column(1, 0, 1)),
            (drawn(2, 3, seed=1), table([1, 0, 1], [0, 0, 1])),
            (flat(-4, 0, 1), flat(1, 1, 0)),
        ],
        edges=[(column(-10, -20, -25), column(1, 1, 1)), (column(-1000, 1000), column(1, 0))],
        rounding=1e-14,  # a stalled signal is tiny, and must not pass for 0
        mistakes=[
            Mistake(
                "no-sigmoid-slope",
                "This is cross-entropy's signal. Under squared error nothing cancels the "
                "sigmoid's slope, and that extra factor is the cause of the stall.",
                lambda z, t: sigmoid(z) - t,
            ),
            common.negated(squared_error_signal),
            Mistake(
                "slope-of-logit",
                common.SLOPE_OF_LOGIT,
                lambda z, t: (sigmoid(z) - t) * z * (1 - z),
                lambda z, t: (z - t) * z * (1 - z),
            ),
        ],
    ),
    Exercise(
        solution=steps_to_escape,
        section="How long does a stall last?",
        hints=Hints(
            "Use a `while` loop and a counter. Test the logit before each step, so that a start "
            "above 0 takes no steps, and compute the signal afresh each time.",
            r"While $z \le 0$: $z \leftarrow z - \text{rate} \cdot \text{signal}(z, 1)$, and "
            "count one step.",
        ),
        cases=[
            (_cross_entropy, -4.0, 1.0),
            (_cross_entropy, -6.0, 0.3),
            (_squared_error, -4.0, 1.0),
            (_squared_error, -3.0, 2.5),
        ],
        edges=[
            (_cross_entropy, 2.0, 1.0),
            (_steady, -2.0, 1.0),
            (_cross_entropy, 0.0, 1.0),
            (_squared_error, -7.0, 1.0),
        ],
        mistakes=[
            Mistake(
                "gives-up",
                "The loop gives up before the logit escapes. A stall can last many thousands of "
                "steps, so go on for as long as the logit is not above 0.",
                lambda *case: min(500, steps_to_escape(*case)),
                lambda *case: min(1000, steps_to_escape(*case)),
            ),
        ],
    ),
    Exercise(
        solution=best_rate,
        section="A fair fight",
        hints=Hints(
            "Each row of `steps` belongs to one rate. Reduce each row to its median, leaving the "
            "infinities in, and find which row's is smallest. Return that row's rate.",
            "`rates[i]`, where `i` is the position of the smallest entry of `np.median(steps, "
            "axis=1)`.",
        ),
        lists_will_do=True,
        # Each wrong way of choosing picks a different run of answers from these tables.
        cases=[
            (flat(0.1, 0.5, 2.5), table([40, 50, 45], [30, 20, 900], [200, 5, 300])),
            (
                flat(0.3, 3.0, 30.0, 90.0),
                table([90, 80, 70], [9, np.inf, np.inf], [np.inf, 12, 15], [30, 20, 25]),
            ),
            (flat(0.2, 1.5), table([6, 8, np.inf, 7, 9], [20, 2, 30, 25, 28])),
            (flat(0.7, 7.0, 70.0), table([15, 11, 13, 90], [50, 60, 10, 70], [21, 24, 22, 23])),
            (flat(0.01, 0.06, 0.6), table([800, 700, 900], [60, 8, 70], [30, 45, 40])),
            (flat(0.9, 9.0, 99.0), table([9, 7, 8], [20, 30, 25], [np.inf, 50, np.inf])),
            *((flat(0.1, 0.3, 1, 3, 9), _runs(seed)) for seed in range(6)),
        ],
        mistakes=[
            Mistake(
                "mean-for-median",
                "The rates are ranked by their mean. One slow or failed run then rules out a rate "
                "that usually wins; the median reports the typical run.",
                rewritten(best_rate, "median", "mean"),
            ),
            Mistake(
                "failures-dropped",
                "Runs that never finished are left out, which flatters a rate that usually fails. "
                "They count, as the slowest runs of all.",
                rewritten(best_rate, "np.median(steps", "np.ma.median(np.ma.masked_invalid(steps)"),
            ),
        ],
    ),
)
