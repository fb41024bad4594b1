"""The exercises of lesson 07: batches, momentum and Adam."""

import numpy as np

from nncourse import datasets, metrics
from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.samples import drawn, flat, rewritten
from nncourse.network import Network
from nncourse.optimizers import Adam
from nncourse.training import train


def minibatches(order: np.ndarray, batch_size: int) -> list[np.ndarray]:
    return [order[first : first + batch_size] for first in range(0, len(order), batch_size)]


def momentum_step(
    w: np.ndarray, velocity: np.ndarray, gradient: np.ndarray, rate: float, momentum: float
) -> tuple[np.ndarray, np.ndarray]:
    velocity = momentum * velocity - rate * gradient
    return w + velocity, velocity


def adam_step(
    w: np.ndarray,
    mean: np.ndarray,
    square: np.ndarray,
    gradient: np.ndarray,
    step: int,
    rate: float,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    mean = 0.9 * mean + 0.1 * gradient
    square = 0.999 * square + 0.001 * gradient**2
    # Both averages started at 0, so early on they are too small by these factors.
    direction = mean / (1 - 0.9**step)
    size = np.sqrt(square / (1 - 0.999**step))
    return w - rate * direction / (size + 1e-8), mean, square


def sine_errors(hidden: int, points: int, epochs: int) -> np.ndarray:
    x, t = datasets.sine(points)
    net = Network([1, hidden, 1], seeds=range(20))
    train(net, x, t, epochs=epochs, optimizer=Adam(0.02))
    grid = np.linspace(0, 6.4, 200).reshape(-1, 1)
    return metrics.rmse(net.predict(grid), np.sin(grid))


register(
    Exercise(
        solution=minibatches,
        section="How many rows per step?",
        hints=Hints(
            "`range` can count in steps of `batch_size`, which gives the start of each piece. A "
            "slice that runs past the end just stops there.",
            r"Piece $k$, counting from 0, is `order[k * batch_size : (k + 1) * batch_size]`.",
        ),
        cases=[
            (np.array([3, 0, 4, 1, 2]), 2),
            (np.array([5, 2, 0, 3, 1, 4]), 3),
            (np.array([6, 2, 9, 0, 7, 4, 1, 8, 3, 5]), 4),
            (np.array([2, 0, 1]), 1),
        ],
        edges=[(np.array([2, 0, 1]), 8)],
        mistakes=[
            Mistake(
                "last-batch-dropped",
                "The last, shorter batch is dropped, so its rows are not learned from in this "
                "epoch.",
                lambda order, size: minibatches(order[: len(order) // size * size], size),
            ),
        ],
    ),
    Exercise(
        solution=momentum_step,
        section="Momentum",
        hints=Hints(
            "The velocity is the step itself. Keep a share of the last one, add an ordinary "
            "descent step to it, and move by the result.",
            r"$v \leftarrow \text{momentum} \cdot v - \text{rate} \cdot \text{gradient}$, then $w "
            r"\leftarrow w + v$",
        ),
        returns=("w", "velocity"),
        cases=[
            (flat(1, 2), flat(0.5, -1), flat(2, 4), 0.1, 0.9),
            (drawn(2, 3, seed=1), drawn(2, 3, seed=2), drawn(2, 3, seed=3), 0.3, 0.5),
            (flat(1), flat(3), flat(-2), 0.2, 0.0),
        ],
        mistakes=[
            Mistake(
                "other-convention",
                "This is another convention, in which the velocity points uphill and is "
                "subtracted. Some libraries use it, but here the velocity is the step itself, "
                "rate and sign included.",
                lambda w, v, g, rate, m: (w - rate * (m * v + g), m * v + g),
                lambda w, v, g, rate, m: (w - (m * v + rate * g), m * v + rate * g),
            ),
        ],
    ),
    Exercise(
        solution=adam_step,
        section="Adam",
        hints=Hints(
            "Update two running averages, of the gradient and of its square. Correct copies of "
            "them for having started at 0, and step by the first over the root of the second. "
            "Return the uncorrected averages.",
            r"$m \leftarrow 0.9\,m + 0.1\,g$ and $s \leftarrow 0.999\,s + 0.001\,g^2$. With $k$ "
            r"for `step`, $\hat m = m / (1 - 0.9^{k})$ and $\hat s = s / (1 - 0.999^{k})$, $w "
            r"\leftarrow w - \text{rate} \cdot \hat m / (\sqrt{\hat s} + 10^{-8})$.",
        ),
        returns=("w", "mean", "square"),
        cases=[
            (flat(1, 2), flat(0, 0), flat(0, 0), flat(2, -4), 1, 0.1),
            (flat(1, 2), flat(0.5, -1), flat(0.2, 0.3), flat(2, 4), 3, 0.1),
            (*drawn(2, 2, 3, seed=1), drawn(2, 3, seed=3) ** 2, drawn(2, 3, seed=4), 50, 0.02),
        ],
        edges=[(flat(1, 1), flat(0, 0), flat(0, 0), flat(0, 1e-6), 1, 0.1)],
        mistakes=[
            Mistake(
                "no-correction",
                "One or both averages are not corrected for having started at 0. They are too "
                "small at first, by different factors, so the early steps have the wrong size.",
                rewritten(adam_step, "**step", "**np.inf"),
                rewritten(adam_step, "(1 - 0.9**step)", "1"),
                rewritten(adam_step, "(1 - 0.999**step)", "1"),
            ),
            Mistake(
                "corrected-averages-kept",
                "The weights are right, but the corrected averages are returned. The next step "
                "would correct them again; carry the uncorrected ones forward.",
                rewritten(adam_step, "), mean, square", "), direction, size**2"),
            ),
            Mistake(
                "no-epsilon",
                "A gradient of 0 gives 0/0, which is NaN. The 1e-8 belongs in the divisor, "
                "to prevent that.",
                rewritten(adam_step, " + 1e-8", ""),
            ),
        ],
    ),
    Exercise(
        solution=sine_errors,
        section="Did we need 12 units and 80 points?",
        hints=Hints(
            "Make the data, build one stack of 20 networks and train it once. Then predict on a "
            "column of evenly spaced inputs and compare with their true sines. `metrics.rmse` "
            "gives one score for each member.",
            r"For each network, $\sqrt{\frac{1}{200} \sum (y(x) - \sin x)^2}$ over "
            "`np.linspace(0, 6.4, 200)`.",
        ),
        cases=[(2, 10, 3), (4, 25, 5)],
        mistakes=[
            Mistake(
                "training-error",
                "The error is measured on the training points. A network can fit those and still "
                "be wrong between them, so measure on the even grid.",
                rewritten(sine_errors, "(grid)", "(x)"),
            ),
            Mistake(
                "one-seed",
                "Only one seed is used, and one seed may be lucky. Train a stack, with seeds 0 to "
                "19.",
                lambda *case: sine_errors(*case)[0],
                rewritten(sine_errors, "range(20)", "[0] * 20"),
            ),
        ],
    ),
)
