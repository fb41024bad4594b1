"""The exercises of lesson 00: one neuron and gradient descent."""

import numpy as np

from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.feedback import Hints
from nncourse.exercises.lessons import common
from nncourse.exercises.samples import column, drawn, flat, table
from nncourse.guards.inputs import Array

LESSON = "00_start_here"


def weighted_sum(x: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    return x @ w + b


def squared_error(y: np.ndarray, t: np.ndarray) -> float:
    t = t.reshape(y.shape)  # (n, 1) minus (n,) would be an n by n table
    return np.mean(0.5 * (y - t) ** 2)


def descent_step(
    x: np.ndarray, t: np.ndarray, w: np.ndarray, b: float, rate: float
) -> tuple[np.ndarray, float]:
    error = x @ w + b - t
    return w - rate * x.T @ error / len(x), b - rate * error.mean()


def _step(w: Array, b: float, rate: float, w_slope: Array, b_slope: float) -> tuple[Array, float]:
    return w - rate * w_slope, b - rate * b_slope


def _step_with(x: Array, signal: Array, w: Array, b: float, rate: float) -> tuple[Array, float]:
    return _step(w, b, rate, x.T @ signal / len(x), signal.mean())


def _bias_after_weights(x: Array, t: Array, w: Array, b: float, rate: float) -> tuple[Array, float]:
    w = descent_step(x, t, w, b, rate)[0]
    return w, descent_step(x, t, w, b, rate)[1]


def _one_at_a_time(x: Array, t: Array, w: Array, b: float, rate: float) -> tuple[Array, float]:
    w = w.copy()
    for j in range(len(w)):
        stepped, new_b = descent_step(x, t, w, b, rate)
        w[j] = stepped[j]
    return w, new_b


EXERCISES = [
    Exercise(
        solution=weighted_sum,
        lesson=LESSON,
        section="A neuron is a weighted sum",
        hints=Hints(
            "Each row of `x` is one example. Multiply its inputs by the weights, add the "
            "products, then add the bias once. A matrix product does this for every row at once.",
            "$y = xw + b$, with shapes $(n, i)$ times $(i, 1)$ giving $(n, 1)$.",
        ),
        cases=[
            (table([1, 2], [3, 5]), column(2, -1), 0.5),
            (table([1, 2, 4]), column(2, -1, 3), -1.5),
            (column(1, 2, 4), column(3), 2.0),
            (drawn(4, 3, seed=1), drawn(3, 1, seed=2), 0.7),
        ],
        mistakes=[
            Mistake(
                "The bias is missing. Without it the neuron must answer 0 when its inputs are 0, "
                "so its line is pinned to the origin.",
                lambda x, w, b: x @ w,
            ),
            Mistake(
                "The inputs and weights are multiplied entry by entry, as * does, and the "
                "products are never added up. A neuron gives one number for each row.",
                lambda x, w, b: x * w + b,
                lambda x, w, b: x * w.T + b,
            ),
            Mistake(
                "The bias is added once for every input. It belongs to the neuron, so it joins "
                "once, after the products have been added up.",
                lambda x, w, b: (x * w.T + b).sum(axis=1, keepdims=True),
            ),
            Mistake(
                "The bias is added before the multiplication, so it gets multiplied too. It "
                "should shift the finished sum.",
                lambda x, w, b: (x + b) @ w,
                lambda x, w, b: x @ (w + b),
            ),
            Mistake(
                "The weights are matched with the rows of x. Rows are examples; each weight "
                "belongs to one input, which is a column.",
                lambda x, w, b: x.T @ w + b,
                lambda x, w, b: w.T @ x + b,
                lambda x, w, b: w @ x + b,
                lambda x, w, b: (x * w).sum(axis=1, keepdims=True) + b,
            ),
            Mistake(
                "All the rows are added into one number. Each example needs a weighted sum of its "
                "own.",
                lambda x, w, b: np.sum(x @ w) + b,
                lambda x, w, b: np.sum(x * w) + b,
                lambda x, w, b: np.sum(x @ w + b),
            ),
            Mistake(
                "Each row's sum includes the rows before it. Set the total back to 0 at the start "
                "of every row.",
                lambda x, w, b: np.cumsum(x @ w, axis=0) + b,
                lambda x, w, b: np.cumsum(x @ w + b, axis=0),
            ),
            Mistake(
                "Only the last input counts, because each product replaces the one before it. The "
                "products should be added up.",
                lambda x, w, b: x[:, -1:] * w[-1] + b,
            ),
        ],
    ),
    Exercise(
        solution=squared_error,
        lesson=LESSON,
        section="One number for how wrong we are",
        hints=Hints(
            "Give `t` the shape of `y` before you subtract. Then square each error, halve it and "
            "average over the rows.",
            r"$E = \frac{1}{n} \sum \frac{1}{2} (y - t)^2$",
        ),
        cases=[
            (column(1, 2, 4), column(2, 2, 1)),
            (column(5), column(2)),
            (drawn(5, 1, seed=1), drawn(5, 1, seed=2)),
        ],
        edges=[(column(1, 2, 3), flat(1, 2, 3)), (column(1, 2, 4, 0), flat(2, 2, 1, 5))],
        mistakes=[
            Mistake(
                "A column of shape (n, 1) minus a flat array of shape (n,) is an n by n table, "
                "which compares every output with every target. Even perfect outputs then have a "
                "loss, and training heads for the mean.",
                lambda y, t: np.mean(0.5 * (y - t) ** 2),
                lambda y, t: np.sum(0.5 * (y - t) ** 2) / len(y),
            ),
            Mistake(
                "Only one of y and t is flattened. When the other is a column, their difference "
                "is an n by n table that compares every output with every target.",
                lambda y, t: np.mean(0.5 * (y.ravel() - t) ** 2),
                lambda y, t: np.mean(0.5 * (y - t.ravel()) ** 2),
            ),
            Mistake(
                "The ½ is missing. It is there to cancel the 2 that comes from differentiating "
                "the square, which leaves the slope as plain y − t.",
                lambda y, t: 2 * squared_error(y, t),
            ),
            Mistake(common.SUM_FOR_MEAN, lambda y, t: len(y) * squared_error(y, t)),
            Mistake(
                "This is the plain sum of the squares. The course's loss halves each square, to "
                "keep its slope simple, and averages, so that it does not grow with the number of "
                "rows.",
                lambda y, t: 2 * len(y) * squared_error(y, t),
            ),
            Mistake(
                "The errors are combined before they are squared, so one that is too high "
                "cancels one that is too low. Every error must count.",
                lambda y, t: 0.5 * np.mean(y - t) ** 2,
                lambda y, t: 0.5 * np.sum(y - t) ** 2 / len(y),
                lambda y, t: 0.5 * np.mean(y - t.reshape(y.shape)) ** 2,
            ),
            Mistake(
                "The errors are not squared. The square makes every error positive, and makes "
                "large ones count for much more than small ones.",
                lambda y, t: 0.5 * np.mean(y - t),
                lambda y, t: 0.5 * np.mean(np.abs(y - t)),
                lambda y, t: np.mean(y - t),
            ),
            Mistake(
                "The ½ is inside the square, where it becomes ¼. The loss and its slope are then "
                "half of what they should be.",
                lambda y, t: squared_error(y, t) / 2,
            ),
            Mistake(
                common.FIRST_ROW_ONLY,
                lambda y, t: squared_error(y[:1], t[:1]) / len(y),
                lambda y, t: squared_error(y[:1], t[:1]),
            ),
            Mistake(common.LAST_ROW_ONLY, lambda y, t: squared_error(y[-1:], t[-1:]) / len(y)),
            Mistake(
                "The squaring happens before the subtraction. It is the whole error that is "
                "squared, so y − t needs brackets.",
                lambda y, t: np.mean(0.5 * (y - t**2)),
                lambda y, t: np.mean(0.5 * (y**2 - t**2)),
            ),
        ],
    ),
    Exercise(
        solution=descent_step,
        lesson=LESSON,
        section="Gradient descent",
        hints=Hints(
            "Find each row's prediction and its error, $y - t$. A weight's slope is the mean of "
            "the error times that weight's column of `x`, and the bias's slope is the mean "
            "error. Give the weights' slopes the shape of `w`, and step against both.",
            r"$w \leftarrow w - \text{rate} \cdot \frac{1}{n} x^\top (y - t)$ and $b \leftarrow "
            r"b - \text{rate} \cdot \frac{1}{n} \sum (y - t)$, where $x^\top$ is `x.T`.",
        ),
        returns=("w", "b"),
        cases=[
            (column(1, 2, 4), column(2, 3, 1), column(2), 0.5, 0.1),
            (table([1, 2], [3, 5]), column(2, 4), column(2, -1), 0.5, 0.1),
            (table([1, 2, 4]), column(3), column(2, -1, 3), -1.5, 0.2),
            (drawn(5, 3, seed=1), drawn(5, 1, seed=2), drawn(3, 1, seed=3), 0.7, 0.3),
        ],
        mistakes=[
            Mistake(
                f"{common.UPHILL} Check the order of y and t as well as the sign of the step.",
                lambda x, t, w, b, rate: descent_step(x, t, w, b, -rate),
            ),
            Mistake(
                "A slope is added up over the rows instead of averaged, for w or b or both. The "
                "step then grows with the data, and a rate that suits ten rows diverges on a "
                "thousand.",
                lambda x, t, w, b, rate: descent_step(x, t, w, b, rate * len(x)),
                lambda x, t, w, b, rate: (
                    descent_step(x, t, w, b, rate * len(x))[0],
                    descent_step(x, t, w, b, rate)[1],
                ),
                lambda x, t, w, b, rate: (
                    descent_step(x, t, w, b, rate)[0],
                    descent_step(x, t, w, b, rate * len(x))[1],
                ),
            ),
            Mistake(
                "The weights are right, but the bias never moves. It has a slope of its own, and "
                "without a step the line can tilt but not rise or fall.",
                lambda x, t, w, b, rate: (descent_step(x, t, w, b, rate)[0], b),
            ),
            Mistake(common.NO_RATE, lambda x, t, w, b, rate: descent_step(x, t, w, b, 1.0)),
            Mistake(
                "The step is twice too long. The ½ in the loss cancels the 2 from the square, so "
                "no 2 is left in the slope.",
                lambda x, t, w, b, rate: descent_step(x, t, w, b, 2 * rate),
            ),
            Mistake(
                "The outputs are computed without the bias, so the slopes are those of a "
                "different line from the one being trained.",
                lambda x, t, w, b, rate: _step_with(x, x @ w - t, w, b, rate),
            ),
            Mistake(
                "The bias's slope is measured after the weights have already moved. One step "
                "takes all its slopes at the same point.",
                _bias_after_weights,
            ),
            Mistake(
                "The weights' slopes leave out the inputs. A weight acts through its input, so by "
                "the chain rule its slope carries that input as a factor.",
                lambda x, t, w, b, rate: _step(
                    w, b, rate, np.mean(x @ w + b - t), np.mean(x @ w + b - t)
                ),
            ),
            Mistake(
                "All the weights get the same slope, because the mean runs over the columns as "
                "well as the rows. Each weight needs the slope from its own column.",
                lambda x, t, w, b, rate: _step(
                    w, b, rate, np.mean(x * (x @ w + b - t)), np.mean(x @ w + b - t)
                ),
            ),
            Mistake(
                "The weights' slopes form a flat array, and a column minus a flat array is a "
                "square table. With several inputs, the slopes need the shape of w.",
                lambda x, t, w, b, rate: _step(
                    w, b, rate, np.mean(x * (x @ w + b - t), axis=0), np.mean(x @ w + b - t)
                ),
            ),
            Mistake(
                common.NO_TRANSPOSE,
                lambda x, t, w, b, rate: _step(
                    w, b, rate, x @ (x @ w + b - t) / len(x), np.mean(x @ w + b - t)
                ),
            ),
            Mistake(
                "Each weight's slope is measured after the weights before it have moved. Compute "
                "the errors once, before anything changes.",
                _one_at_a_time,
                lambda x, t, w, b, rate: (
                    _one_at_a_time(x, t, w, b, rate)[0],
                    descent_step(x, t, w, b, rate)[1],
                ),
            ),
            Mistake(
                "The product with x.T has already added up the rows, so np.mean averages over the "
                "weights instead. Divide the product by the number of rows.",
                lambda x, t, w, b, rate: _step(
                    w, b, rate, np.mean(x.T @ (x @ w + b - t)), np.mean(x @ w + b - t)
                ),
            ),
        ],
    ),
]
