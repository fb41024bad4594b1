"""The exercises of lesson 07: batches, momentum and Adam."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nncourse import SGD, Adam, Network, datasets, metrics, train
from nncourse.encoding import Scaler
from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.feedback import Hints
from nncourse.exercises.lessons import common
from nncourse.exercises.samples import drawn, flat
from nncourse.guards.inputs import Array

LESSON = "07_fitting_a_sine"


def minibatches(order: np.ndarray, batch_size: int) -> list:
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


def _moved(w: Array, velocity: Array) -> tuple[Array, Array]:
    return w + velocity, velocity


def _adam_with(direction: Callable[[Array, Array, int], Array]) -> Callable:
    """`adam_step`, with another rule for the move, given the new mean and square and the step."""

    def wrong(
        w: Array, mean: Array, square: Array, gradient: Array, step: int, rate: float
    ) -> tuple:
        _, mean, square = adam_step(w, mean, square, gradient, step, rate)
        return w - rate * direction(mean, square, step), mean, square

    return wrong


def _corrected(mean: Array, square: Array, step: int) -> tuple[Array, Array]:
    return mean / (1 - 0.9**step), square / (1 - 0.999**step)


def _returns_corrected(*case: Any) -> tuple[Array, ...]:
    w, mean, square = adam_step(*case)
    return w, *_corrected(mean, square, step=case[4])


def _from_old_averages(w: Array, mean: Array, square: Array, *rest: Any) -> tuple[Array, ...]:
    _, step, rate = rest
    direction, size = _corrected(mean, square, step)
    return w - rate * direction / (np.sqrt(size) + 1e-8), *adam_step(w, mean, square, *rest)[1:]


GRID = np.linspace(0, 6.4, 200).reshape(-1, 1)


def _sine_with(score: Callable[[Network, Array], Array] | None = None, **settings: Any) -> Callable:
    """`sine_errors`, with another score, given the network and its inputs, or other settings."""

    def wrong(hidden: int, points: int, epochs: int) -> Array:
        x, t = datasets.sine(settings.get("points", points))
        net = Network(
            [1, settings.get("hidden", hidden), 1], seeds=settings.get("seeds", range(20))
        )
        if optimizer := settings.get("optimizer", Adam(0.02)):
            train(net, x, t, epochs=epochs, optimizer=optimizer)
        return score(net, x) if score else metrics.rmse(net.predict(GRID), np.sin(GRID))

    return wrong


def _sine_standardised(hidden: int, points: int, epochs: int) -> Array:
    x, t = datasets.sine(points)
    scaler, net = Scaler(x), Network([1, hidden, 1], seeds=range(20))
    train(net, scaler.apply(x), t, epochs=epochs, optimizer=Adam(0.02))
    return metrics.rmse(net.predict(scaler.apply(GRID)), np.sin(GRID))


EXERCISES = [
    Exercise(
        solution=minibatches,
        lesson=LESSON,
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
                "The last, shorter batch is dropped, so its rows are not learned from in this "
                "epoch.",
                lambda order, size: minibatches(order[: len(order) // size * size], size),
            ),
            Mistake(
                "batch_size is used as the number of batches. It is the number of rows in each.",
                np.array_split,
                np.split,
            ),
            Mistake(
                "The rows are shared out evenly among the batches. Every batch but the last "
                "should have exactly batch_size rows.",
                lambda order, size: np.array_split(order, -(-len(order) // size)),
                lambda order, size: np.array_split(order, len(order) // size),
            ),
            Mistake(
                "The batches hold positions 0, 1, 2 and so on instead of the row numbers in "
                "order, which undoes the shuffle.",
                lambda order, size: minibatches(np.sort(order), size),
            ),
            Mistake(
                "When the rows divide evenly there is an empty batch at the end, and the mean "
                "loss of no rows is NaN.",
                lambda order, size: [order[i : i + size] for i in range(0, len(order) + 1, size)],
            ),
            Mistake(
                "Each batch starts one row after the last, so they overlap. In an epoch every row "
                "is used exactly once.",
                lambda order, size: [order[i : i + size] for i in range(len(order))],
                lambda order, size: [order[i : i + size] for i in range(-(-len(order) // size))],
            ),
            Mistake(
                "Every slice ends at batch_size, so all but the first are empty. The end must "
                "move along with the start.",
                lambda order, size: [order[i:size] for i in range(0, len(order), size)],
            ),
            Mistake(
                "Each full batch is one row short. A slice already stops just before its end, so "
                "it needs no − 1.",
                lambda order, size: [order[i : i + size - 1] for i in range(0, len(order), size)],
            ),
        ],
    ),
    Exercise(
        solution=momentum_step,
        lesson=LESSON,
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
                "The weights move by the old velocity, so each gradient acts one step late. "
                "Update the velocity first.",
                lambda w, v, g, rate, m: (w + v, m * v - rate * g),
            ),
            Mistake(
                common.UPHILL,
                lambda w, v, g, rate, m: _moved(w, m * v + rate * g),
                lambda w, v, g, rate, m: (w - (m * v - rate * g), m * v - rate * g),
            ),
            Mistake(
                "This is another convention, in which the velocity points uphill and is "
                "subtracted. Some libraries use it, but here the velocity is the step itself, "
                "rate and sign included.",
                lambda w, v, g, rate, m: (w - rate * (m * v + g), m * v + g),
                lambda w, v, g, rate, m: (w - (m * v + rate * g), m * v + rate * g),
            ),
            Mistake(
                "The old velocity is forgotten, which leaves plain gradient descent.",
                lambda w, v, g, rate, m: _moved(w, -rate * g),
            ),
            Mistake(
                "The old velocity is kept in full, so nothing ever slows the weights down. The "
                "momentum is the share that survives.",
                lambda w, v, g, rate, m: _moved(w, v - rate * g),
            ),
            Mistake(
                "The weights are right, but the old velocity is returned, so speed can never "
                "build up from step to step.",
                lambda w, v, g, rate, m: (w + m * v - rate * g, v),
            ),
            Mistake(
                "The gradient is scaled by 1 − momentum, which makes the velocity an average. "
                "Here it is a sum, so that steady slopes build up speed.",
                lambda w, v, g, rate, m: _moved(w, m * v - (1 - m) * rate * g),
            ),
            Mistake(
                "The rate is applied twice. It is already inside the velocity.",
                lambda w, v, g, rate, m: (w + rate * (m * v - rate * g), m * v - rate * g),
            ),
            Mistake(
                "The momentum scales the new gradient as well as the old velocity. Only the old "
                "velocity should fade.",
                lambda w, v, g, rate, m: _moved(w, m * (v - rate * g)),
            ),
        ],
    ),
    Exercise(
        solution=adam_step,
        lesson=LESSON,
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
            (
                drawn(2, 3, seed=1),
                drawn(2, 3, seed=2),
                drawn(2, 3, seed=3) ** 2,
                drawn(2, 3, seed=4),
                50,
                0.02,
            ),
        ],
        edges=[(flat(1, 1), flat(0, 0), flat(0, 0), flat(0, 1e-6), 1, 0.1)],
        mistakes=[
            Mistake(
                "One or both averages are not corrected for having started at 0. They are too "
                "small at first, by different factors, so the early steps have the wrong size.",
                _adam_with(lambda m, s, step: m / np.sqrt(s)),
                _adam_with(lambda m, s, step: m / (1 - 0.9**step) / np.sqrt(s)),
                _adam_with(lambda m, s, step: m / np.sqrt(s / (1 - 0.999**step))),
            ),
            Mistake(
                "The weights are right, but the corrected averages are returned. The next step "
                "would correct them again; carry the uncorrected ones forward.",
                _returns_corrected,
            ),
            Mistake(
                "The correction is the first step's at every step. It should fade as the averages "
                "fill up, which is why the step number is given.",
                _adam_with(lambda m, s, step: m / 0.1 / np.sqrt(s / 0.001)),
            ),
            Mistake(
                "The correction is one step ahead. The step number already counts from 1.",
                lambda w, m, s, g, step, rate: adam_step(w, m, s, g, step + 1, rate),
            ),
            Mistake(
                "The square root is missing. The mean should be divided by a size in the "
                "gradient's own units, so that the gradient's scale cancels.",
                _adam_with(lambda m, s, step: np.divide(*_corrected(m, s, step))),
            ),
            Mistake(
                common.UPHILL, lambda w, m, s, g, step, rate: adam_step(w, m, s, g, step, -rate)
            ),
            Mistake(
                "The weights are right, but the old averages are returned, so Adam would never "
                "remember anything.",
                lambda *case: (adam_step(*case)[0], case[1], case[2]),
            ),
            Mistake(
                "The 1e-8 is inside the square root, where it acts like 1e-4. That damps the very "
                "small gradients that Adam is meant to scale up.",
                _adam_with(
                    lambda m, s, step: m / (1 - 0.9**step) / np.sqrt(s / (1 - 0.999**step) + 1e-8)
                ),
            ),
            Mistake(
                "A gradient of 0 gives 0/0, which is NaN. The 1e-8 in the divisor is there to "
                "prevent that.",
                _adam_with(lambda m, s, step: m / (1 - 0.9**step) / np.sqrt(s / (1 - 0.999**step))),
            ),
            Mistake(
                "The weights move by the old averages, so this step's gradient plays no part in "
                "it. Update the averages first.",
                _from_old_averages,
            ),
            Mistake(
                "The corrections multiply by the step number. It is a power, written ** in Python.",
                _adam_with(
                    lambda m, s, step: m / (1 - 0.9 * step) / np.sqrt(s / (1 - 0.999 * step))
                ),
            ),
            Mistake(
                "The correction of s is outside the square root. Correct it first, and take the "
                "root of the result.",
                _adam_with(
                    lambda m, s, step: m / (1 - 0.9**step) / (np.sqrt(s) / (1 - 0.999**step))
                ),
            ),
        ],
    ),
    Exercise(
        solution=sine_errors,
        lesson=LESSON,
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
                "The error is measured on the training points. A network can fit those and still "
                "be wrong between them, so measure on the even grid.",
                _sine_with(lambda net, x: metrics.rmse(net.predict(x), np.sin(x))),
            ),
            Mistake(
                "The root is missing, so these are squared errors, which are not in the target's "
                "own units.",
                lambda *case: sine_errors(*case) ** 2,
                lambda *case: sine_errors(*case) ** 2 / 2,
            ),
            Mistake(
                "The 20 errors are reduced to one number. Return them all, so that their spread "
                "can be seen.",
                lambda *case: np.median(sine_errors(*case)),
                lambda *case: np.mean(sine_errors(*case)),
                lambda *case: np.sqrt(np.mean(sine_errors(*case) ** 2)),
            ),
            Mistake(
                "Only one seed is used, and one seed may be lucky. Train a stack, with seeds 0 to "
                "19.",
                lambda *case: sine_errors(*case)[0],
                _sine_with(seeds=[0] * 20),
            ),
            Mistake(
                "These are the errors of the untrained networks. Train before you predict.",
                _sine_with(optimizer=None),
            ),
            Mistake(
                "The networks are not trained with Adam(0.02), so the results cannot be compared "
                "with the lesson's.",
                _sine_with(optimizer=Adam(0.01)),
                _sine_with(optimizer=SGD(0.02)),
            ),
            Mistake(
                "One of the arguments is ignored in favour of the lesson's 12 units or 80 "
                "points, so the experiment would not vary it.",
                _sine_with(points=80),
                _sine_with(hidden=12),
            ),
            Mistake(
                "The predictions are a column and the true sines are flat, so every prediction is "
                "compared with every sine.",
                _sine_with(
                    lambda net, x: np.sqrt(
                        np.mean((net.predict(GRID) - np.sin(GRID.T)) ** 2, axis=(1, 2))
                    )
                ),
            ),
            Mistake(
                "The inputs are standardised. That is usually wise, but this experiment feeds in "
                "x as it comes, like the one that opens the lesson.",
                _sine_standardised,
            ),
            Mistake(
                "The predictions are compared with the grid itself. They should be compared with "
                "its sine.",
                _sine_with(lambda net, x: metrics.rmse(net.predict(GRID), GRID)),
            ),
        ],
    ),
]
