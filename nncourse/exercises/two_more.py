"""The middle rung of lesson 06, and the whole task of lesson 11."""

from collections.abc import Callable

import numpy as np

from nncourse import datasets, metrics
from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.samples import drawn


def two_layer_gradients(
    x: np.ndarray, h: np.ndarray, W2: np.ndarray, signal: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    hidden_signal = (signal @ W2.T) * (1 - h**2)
    return x.T @ hidden_signal / len(x), h.T @ signal / len(x)


def _two_layers(n: int, inputs: int, hidden: int, outputs: int) -> tuple:
    x, h = drawn(n, inputs, seed=1), drawn(n, hidden, seed=2) / 2
    return x, h, drawn(hidden, outputs, seed=3), drawn(n, outputs, seed=4)


def predict_hires(known: dict, new: dict) -> np.ndarray:
    from nncourse import Adam, Network, train
    from nncourse.encoding import OneHot, Scaler
    from nncourse.heads import Poisson

    days, typical = OneHot(known["day"]), np.nanmedian(known["temperature"])

    def encode(table: dict) -> np.ndarray:
        temperature = np.where(np.isnan(table["temperature"]), typical, table["temperature"])
        return np.column_stack([table["hour"], temperature, days.encode(table["day"])])

    scaler, net = Scaler(encode(known)), Network([4, 8, 1], head=Poisson())
    train(net, scaler.apply(encode(known)), known["hires"], 200, optimizer=Adam(0.03))
    return net.predict(scaler.apply(encode(new)))


def _judge_hires(answer: Callable) -> Mistake | None:
    hour, working, warmth, hires = datasets.bikes("hr", "workingday", "temp", "casual")
    day = np.where(working, "working", "free")
    temperature = np.where(np.arange(len(hour))[:, None] % 25, 41 * warmth, np.nan)
    columns = {"hour": hour, "day": day, "temperature": temperature, "hires": hires}
    known, new = ({name: c[rows, 0] for name, c in columns.items()} for rows in HIRE_ROWS)
    actual = new.pop("hires")
    y = np.asarray(answer(known, new), dtype=float).ravel()
    if y.shape != actual.shape or not np.isfinite(y).all():
        return Mistake(
            "not-predictions",
            f"Return one finite number for each of the {len(actual)} new rows. A gap that is "
            "left among the inputs turns predictions into NaN.",
        )
    x = np.hstack([hour, working, warmth, np.ones_like(hour)])
    line = x[HIRE_ROWS[1]] @ np.linalg.lstsq(x[HIRE_ROWS[0]], hires[HIRE_ROWS[0]])[0]
    error, to_beat = metrics.rmse(y, actual), metrics.rmse(line, actual)
    score = f"Your held-out RMSE is {error:.0f} hires, and the linear model's is {to_beat:.0f}."
    if error > 0.85 * to_beat:
        return Mistake(
            "poor-score",
            f"{score} Aim for {0.85 * to_beat:.0f} or less. Are all three columns in, and scaled? "
            "Is there a hidden layer? Are the predictions in hires?",
        )
    if y.min() < 0:
        return Mistake(
            "negative-count",
            f"{score} But {np.sum(y < 0)} predictions are below zero. Which head suits a count?",
        )
    return None


HIRE_ROWS = np.s_[0::8], np.s_[3::8]

register(
    Exercise(
        solution=two_layer_gradients,
        lesson="06_backpropagation",
        section="The same thing with matrices",
        hints=Hints(
            "First send the signal back to the hidden units, as the cell above does. Each gradient "
            "is then what entered the layer, transposed, times that layer's signal.",
            r"$\delta_1 = (\delta_2 W_2^\top) \odot (1 - h^2)$, and the gradients are "
            r"$x^\top \delta_1 / n$ and $h^\top \delta_2 / n$",
        ),
        returns=("W1_gradient", "W2_gradient"),
        cases=[_two_layers(2, 1, 2, 1), _two_layers(3, 2, 2, 2), _two_layers(5, 2, 4, 3)],
        mistakes=[
            Mistake(
                "no-tanh-slope",
                "The signal goes back through the weights, but not through the tanh. Each hidden "
                "unit's slope is one more link of the chain.",
                lambda x, h, W2, signal: (x.T @ signal @ W2.T / len(x), h.T @ signal / len(x)),
            ),
            Mistake(
                "summed-gradient",
                "The rows' gradients are added up. The loss is a mean, so its gradient is too.",
                lambda x, h, W2, signal: two_layer_gradients(x, h, W2, signal * len(x)),
            ),
        ],
    ),
    Exercise(
        solution=predict_hires,
        lesson="11_your_own_data",
        section="From a raw table to a score",
        hints=Hints(
            "Follow this lesson's `encode`: fill the gaps, make one-hot columns of the words, and "
            "standardise, all by rules from `known`. Then ask what one target looks like.",
            "A count: `head=nncourse.heads.Poisson()` on the raw hires, with about 8 hidden units "
            "and 200 epochs of `Adam(0.03)`.",
        ),
        judge=_judge_hires,
    ),
)
