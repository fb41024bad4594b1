"""The exercises of lesson 00: one neuron and gradient descent."""

import numpy as np

from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.samples import column, drawn, flat, table
from nncourse.exercises import common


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


register(
    Exercise(
        solution=weighted_sum,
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
                "no-bias",
                "The bias is missing. Without it the neuron must answer 0 when its inputs are 0, "
                "so its line is pinned to the origin.",
                lambda x, w, b: x @ w,
            ),
        ],
    ),
    Exercise(
        solution=squared_error,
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
                "broadcast",
                "y and t still have different shapes when they are subtracted. NumPy then builds "
                "a table that compares every output with every target, as (n, 1) minus (n,) gives "
                "n by n. Even perfect outputs have a loss, and training heads for the mean.",
                lambda y, t: np.mean(0.5 * (y - t[:, None]) ** 2),
                lambda y, t: np.mean(0.5 * (y.ravel() - t) ** 2),
                lambda y, t: np.mean(0.5 * (y - t) ** 2),
                lambda y, t: np.sum(0.5 * (y - t) ** 2) / len(y),
            ),
            common.summed(squared_error),
        ],
    ),
    Exercise(
        solution=descent_step,
        section="Several inputs at once",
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
            (drawn(5, 3, seed=1), drawn(5, 1, seed=2), drawn(3, 1, seed=3), 0.7, 0.3),
        ],
        mistakes=[
            Mistake(
                "uphill",
                "The step goes uphill. The gradient points the way in which the loss grows, so "
                "descent moves against it. Check the order of y and t too.",
                lambda x, t, w, b, rate: descent_step(x, t, w, b, -rate),
            ),
            Mistake(
                "sum-for-mean",
                common.SUM_FOR_MEAN,
                lambda x, t, w, b, rate: descent_step(x, t, w, b, rate * len(x)),
            ),
        ],
    ),
)
