"""The exercises of lesson 06: backpropagation, and how to check it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from nncourse.activations import sigmoid
from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.feedback import Hints, Result, incorrect
from nncourse.exercises.lessons import common
from nncourse.exercises.running import run
from nncourse.exercises.samples import drawn, flat, layers, table
from nncourse.guards.inputs import Array
from nncourse.heads import softmax

LESSON = "06_backpropagation"


def forward_pass(x: np.ndarray, weights: list, biases: list) -> list:
    values = [x]
    for W, b in zip(weights[:-1], biases[:-1], strict=True):
        values.append(np.tanh(values[-1] @ W + b))
    values.append(values[-1] @ weights[-1] + biases[-1])
    return values


def backward_pass(values: list, weights: list, signal: np.ndarray) -> tuple[list, list]:
    weight_gradients, bias_gradients = [], []
    for layer in reversed(range(len(weights))):
        h = values[layer]  # what entered this layer
        weight_gradients.append(h.T @ signal / len(h))
        bias_gradients.append(signal.mean(axis=0))
        if layer > 0:
            signal = (signal @ weights[layer].T) * (1 - h**2)
    return weight_gradients[::-1], bias_gradients[::-1]


def numerical_gradient(loss: "Callable", parameters: np.ndarray) -> np.ndarray:
    step = 1e-5
    gradient = np.zeros(len(parameters))
    for i in range(len(parameters)):
        nudge = np.zeros(len(parameters))
        nudge[i] = step
        gradient[i] = (loss(parameters + nudge) - loss(parameters - nudge)) / (2 * step)
    return gradient


def softmax_squared_signal(y: np.ndarray, t: np.ndarray) -> np.ndarray:
    shared = np.sum((y - t) * y, axis=1, keepdims=True)
    return y * ((y - t) - shared)


def update(arrays: list, gradients: list, rate: float) -> list:
    return [array - rate * gradient for array, gradient in zip(arrays, gradients, strict=True)]


def _forward_with(layer: Callable[[Array, Array], Array]) -> Callable:
    """`forward_pass`, with another rule for a hidden layer, given h @ W and b."""

    def wrong(x: Array, weights: list, biases: list) -> list:
        values = [x]
        for W, b in zip(weights[:-1], biases[:-1], strict=True):
            values.append(layer(values[-1] @ W, b))
        return [*values, values[-1] @ weights[-1] + biases[-1]]

    return wrong


def _sums(x: Array, weights: list, biases: list) -> list:
    entered = forward_pass(x, weights, biases)[:-1]
    return [x, *(h @ W + b for h, W, b in zip(entered, weights, biases, strict=True))]


def _backward_with(send_back: Callable[[Array, Array, Array], Array]) -> Callable:
    """`backward_pass`, with another rule for the next signal, given this one, W and h."""

    def wrong(values: list, weights: list, signal: Array) -> tuple[list, list]:
        signals = [signal]
        for layer in range(len(weights) - 1, 0, -1):
            signals.insert(0, send_back(signals[0], weights[layer], values[layer]))
        products = [h.T @ s / len(s) for h, s in zip(values[:-1], signals, strict=True)]
        return products, [s.mean(axis=0) for s in signals]

    return wrong


def _backward_scaled(for_weights: int, for_biases: int) -> Callable:
    """`backward_pass`, with its two results multiplied by these powers of the number of rows."""

    def wrong(values: list, weights: list, signal: Array) -> tuple[list, list]:
        (Ws, bs), n = backward_pass(values, weights, signal), len(signal)
        return [W * n**for_weights for W in Ws], [b * n**for_biases for b in bs]

    return wrong


def _backward_case(rows: int, *sizes: int) -> tuple[list, list, Array]:
    weights, biases = layers(*sizes)
    values = forward_pass(drawn(rows, sizes[0], seed=1), weights, biases)
    return values, weights, drawn(rows, sizes[-1], seed=2)


def _bowl(p: Array) -> float:
    """the sum of the squared parameters"""
    return np.sum(p**2)


def _tangle(p: Array) -> float:
    """sin(p[0] * p[1]) + exp(p[2]) * p[0]"""
    return np.sin(p[0] * p[1]) + np.exp(p[2]) * p[0]


def _differences(up: float, down: float, divisor: float) -> Callable:
    return lambda loss, p: np.array(
        [(loss(p + up * e) - loss(p - down * e)) / divisor for e in np.eye(len(p))]
    )


ONE_SIDED = (
    "Each parameter is nudged in one direction only. The error of that estimate shrinks like the "
    "step, while nudging both ways makes it shrink like the step squared. If you reuse one copy, "
    "the way down is two steps long."
)
ALL_AT_ONCE = (
    "Several parameters are away from their starting values at once, so their effects are mixed. "
    "Nudge one at a time, and put it back before the next."
)
STEP_TOO_LARGE = (
    "The step is too large: the loss curves within it, so the estimate drifts from the slope. Use "
    "about 1e-5."
)
STEP_TOO_SMALL = (
    "The step is too small: the two losses share nearly all their digits, so their difference is "
    "mostly rounding error. Use about 1e-5."
)


def _judge_nudges(function: Callable) -> Result | None:
    """Watch where the loss is measured, since a one-sided result is very nearly right."""
    start, nudges = flat(0.5, -0.75, 0.25), []

    def loss(p: Array) -> float:
        nudges.append(np.reshape(p, 3) - start)
        return _tangle(p)

    if run(function, (loss, start)).error:
        return None  # the ordinary cases will explain it
    sizes = np.abs(nudges)
    moved = sizes > 1e-15
    if not moved.any():
        return None
    signs = np.sign(nudges)[moved]
    findings = {
        ALL_AT_ONCE: (moved.sum(axis=1) > 1).any(),
        ONE_SIDED: (signs == signs[0]).all(),
        STEP_TOO_LARGE: sizes.max() > 3e-4,
        STEP_TOO_SMALL: sizes.max() < 3e-8,
    }
    return next((incorrect(message) for message, found in findings.items() if found), None)


def _shared_term(y: Array, t: Array, axis: int | None, keepdims: bool = True) -> Array:
    return y * (y - t - np.sum((y - t) * y, axis=axis, keepdims=keepdims))


def _tanh_only_stored(x: Array, weights: list, biases: list) -> list:
    _, *hidden, z = _forward_with(np.add)(x, weights, biases)
    return [x, *map(np.tanh, hidden), z]


def _last_hidden_only(x: Array, weights: list, biases: list) -> list:
    return [x, *forward_pass(x, weights, biases)[-2:]]


def _first_layer_missed(keeps_zeros: bool, *case: Any) -> tuple[list, ...]:
    return tuple(
        [0 * first, *rest] if keeps_zeros else rest for first, *rest in backward_pass(*case)
    )


EXERCISES = [
    Exercise(
        solution=forward_pass,
        lesson=LESSON,
        section="Forward, by hand",
        hints=Hints(
            "Start a list with `x`. Each layer reads the list's last item and appends its own "
            "result. Every layer but the last goes through tanh.",
            r"$h_1 = \tanh(xW_1 + b_1)$, $h_2 = \tanh(h_1 W_2 + b_2)$ and so on, ending with $z = "
            "hW + b$.",
        ),
        cases=[
            (table([1, -2]), *layers(2, 2, 1)),
            (drawn(2, 2, seed=1), *layers(2, 2, 2)),
            (drawn(3, 2, seed=2), *layers(2, 3, 4, 1)),
            (drawn(2, 3, seed=3), *layers(3, 2)),
        ],
        mistakes=[
            Mistake(
                "The list does not begin with x. The backward pass needs it, because the first "
                "layer's gradient is built from the inputs.",
                lambda *case: forward_pass(*case)[1:],
            ),
            Mistake(
                "The last layer goes through tanh too. It should stay as logits, because the head "
                "applies the output activation.",
                lambda *case: [*forward_pass(*case)[:-1], np.tanh(forward_pass(*case)[-1])],
            ),
            Mistake(
                "Only the last layer's values are returned. The backward pass needs every "
                "layer's, so keep them all.",
                lambda *case: forward_pass(*case)[-1],
            ),
            Mistake(
                "The list stops at the last hidden layer. It should end with the logits.",
                lambda *case: forward_pass(*case)[:-1],
            ),
            Mistake(
                "The list holds the hidden layers' sums before tanh. The backward pass needs the "
                "values after it, which are what the next layer saw.",
                _sums,
            ),
            Mistake(
                "The hidden layers have no activation, so the whole network collapses into one "
                "linear layer.",
                _forward_with(np.add),
            ),
            Mistake(
                "The hidden layers use the sigmoid or ReLU. This network uses tanh, and the "
                "backward pass relies on its slope.",
                _forward_with(lambda z, b: sigmoid(z + b)),
                _forward_with(lambda z, b: np.maximum(z + b, 0)),
            ),
            Mistake(common.BIAS_OUTSIDE, _forward_with(lambda z, b: np.tanh(z) + b)),
            Mistake(
                common.NO_BIASES,
                lambda x, Ws, bs: forward_pass(x, Ws, [0] * len(bs)),
                lambda x, Ws, bs: forward_pass(x, Ws, [*bs[:-1], 0]),
            ),
            Mistake(
                "The list ends with the softmax probabilities. It should end with the logits, "
                "because the head applies the output activation.",
                lambda *case: [*forward_pass(*case)[:-1], softmax(forward_pass(*case)[-1])],
            ),
            Mistake(
                "The list gets each hidden layer's values after tanh, but the next layer is given "
                "the sums before it. It should read what you stored.",
                _tanh_only_stored,
            ),
            Mistake(
                "Only one hidden layer's values are kept, however many there are. Append inside "
                "the loop.",
                _last_hidden_only,
            ),
        ],
    ),
    Exercise(
        solution=backward_pass,
        lesson=LESSON,
        section="The same thing with matrices",
        hints=Hints(
            "Go through the layers from last to first. At each, the gradients come from the "
            "signal and the values that entered the layer. Then send the signal back through that "
            "layer's weights and through tanh's slope. Return the lists first layer first.",
            r"With signal $\delta$ and entering values $h$: $\frac{\partial E}{\partial W} = "
            r"\frac{1}{n} h^\top \delta$, $\frac{\partial E}{\partial b}$ is the mean of "
            r"$\delta$ over rows, and then $\delta \leftarrow (\delta W^\top) \odot (1 - h^2)$.",
        ),
        returns=("weight_gradients", "bias_gradients"),
        cases=[
            _backward_case(2, 1, 2, 1),
            _backward_case(2, 2, 2, 2),
            _backward_case(1, 2, 3, 2),
            _backward_case(3, 2, 2, 2, 2),
            _backward_case(5, 2, 3, 4, 2),
            _backward_case(3, 2, 1),
        ],
        mistakes=[
            Mistake(
                "The gradients are right, but last layer first, in the order that you found them. "
                "They must line up with the list of weights.",
                lambda *case: tuple(gradients[::-1] for gradients in backward_pass(*case)),
            ),
            Mistake(common.SUMMED_GRADIENT, _backward_scaled(1, 1)),
            Mistake(
                "Only one of the two kinds of gradient is averaged over the rows, and the other "
                "is summed. Weights and biases need slopes of the same mean loss.",
                _backward_scaled(0, 1),
                _backward_scaled(1, 0),
            ),
            Mistake(
                "Some gradients are divided by the number of rows more than once, so they shrink "
                "as rows are added. Divide either the first signal or each gradient, not both.",
                _backward_scaled(-1, -1),
                _backward_scaled(0, -1),
                _backward_with(lambda s, W, h: s @ W.T * (1 - h**2) / len(s)),
            ),
            Mistake(
                "The signal goes back through the weights but not through tanh's slope. A "
                "saturated hidden unit should pass back almost nothing.",
                _backward_with(lambda s, W, h: s @ W.T),
            ),
            Mistake(
                "The hidden signal uses the sigmoid's slope, h(1 − h). These units are tanh, "
                "whose slope is different.",
                _backward_with(lambda s, W, h: s @ W.T * h * (1 - h)),
            ),
            Mistake(
                "tanh is applied again inside its slope. The stored hidden values have already "
                "been through it.",
                _backward_with(lambda s, W, h: s @ W.T * (1 - np.tanh(h) ** 2)),
            ),
            Mistake(
                "The slope of tanh is not quite right: it is the hidden value that gets squared, "
                "before the subtraction.",
                _backward_with(lambda s, W, h: s @ W.T * (1 - h)),
                _backward_with(lambda s, W, h: s @ W.T * (1 - h) ** 2),
            ),
            Mistake(
                "The signal goes back through W without a transpose. Backwards, it travels from a "
                "layer's outputs to its inputs; only a square W hides the difference.",
                _backward_with(lambda s, W, h: s @ W * (1 - h**2)),
            ),
            Mistake(
                "tanh's slope is applied to the last layer too. That layer has no activation, and "
                "the signal you are given is already dE/dz.",
                lambda values, Ws, s: backward_pass(values, Ws, s * (1 - values[-1] ** 2)),
            ),
            Mistake(
                "Each layer has one bias gradient for all its units. Average down the rows only, "
                "so that each unit keeps its own.",
                lambda *case: (
                    backward_pass(*case)[0],
                    [np.asarray(b.mean()) for b in backward_pass(*case)[1]],
                ),
            ),
            Mistake(
                "The values are right, but each bias gradient is a table of one row. A gradient "
                "has the shape of the thing that it is the gradient of, and a bias is flat, so "
                "leave out keepdims.",
                lambda *case: (backward_pass(*case)[0], [b[None] for b in backward_pass(*case)[1]]),
            ),
            Mistake(
                "The loop never reaches the first layer. A range stops just before its end, "
                "counting down as well as up.",
                partial(_first_layer_missed, True),
                partial(_first_layer_missed, False),
            ),
        ],
    ),
    Exercise(
        solution=numerical_gradient,
        lesson=LESSON,
        section="How do you know that a gradient is right?",
        hints=Hints(
            "For one parameter at a time, measure the loss a small step above and a small step "
            "below, on copies of the array. The slope is the rise over the whole distance between "
            "the two points.",
            r"$\dfrac{\partial E}{\partial p_i} \approx \dfrac{E(p_i + \varepsilon) - E(p_i - "
            r"\varepsilon)}{2\varepsilon}$, with $\varepsilon = 10^{-5}$",
        ),
        judge=_judge_nudges,
        cases=[
            (_bowl, flat(1, -2)),
            (_tangle, flat(0.5, -1.2, 0.3)),
            (_bowl, flat(3)),
            (_bowl, flat(0, 0.4, -0.7, 2)),
        ],
        rounding=1e-6,
        mistakes=[
            Mistake(ONE_SIDED, _differences(1e-5, 0, 1e-5), _differences(0, 1e-7, 1e-7)),
            Mistake(ALL_AT_ONCE, lambda loss, p: (loss(p + 1e-5) - loss(p - 1e-5)) / 2e-5),
            Mistake(STEP_TOO_LARGE, _differences(0.01, 0.01, 0.02)),
            Mistake(STEP_TOO_SMALL, _differences(1e-12, 1e-12, 2e-12)),
            Mistake(
                "The slopes are twice too large. The two points are two steps apart, not one.",
                _differences(1e-5, 1e-5, 1e-5),
            ),
            Mistake(
                "The sign is reversed. A slope is the loss above minus the loss below.",
                _differences(1e-5, 1e-5, -2e-5),
            ),
            Mistake(
                "Every slope is 0, or very nearly. Either both losses are measured on the same "
                "array, since b = a makes no copy, or the difference is multiplied by the step, "
                "as / 2 * step does without brackets.",
                _differences(0, 0, 2e-5),
                _differences(1e-5, 1e-5, 2 / 1e-5),
            ),
            Mistake(
                "This is the change in the loss. A slope is that change divided by the distance "
                "moved.",
                _differences(1e-5, 1e-5, 1),
            ),
        ],
    ),
    Exercise(
        solution=softmax_squared_signal,
        lesson=LESSON,
        section="A formula to put to the test",
        hints=Hints(
            "Raising one logit raises its own output and lowers all the others, so its signal "
            "adds up a term from every output. One part of that sum is the same for the whole row.",
            r"$\dfrac{\partial E}{\partial z_k} = y_k \left[ (y_k - t_k) - \sum_j (y_j - t_j)\, "
            r"y_j \right]$",
        ),
        cases=[
            (table([0.24, 0.61, 0.15]), table([1, 0, 0])),
            (table([0.3, 0.7], [0.9, 0.1]), table([1, 0], [1, 0])),
            (table([0.2, 0.5, 0.3], [0.1, 0.1, 0.8]), table([0, 1, 0], [1, 0, 0])),
            (softmax(drawn(3, 4, seed=1)), np.eye(4)[[3, 0, 1]]),
        ],
        mistakes=[
            Mistake(
                "This uses only y(1 − y), the diagonal of softmax's Jacobian. Each logit also "
                "moves every other output, and leaving that out can even give the wrong sign.",
                lambda y, t: (y - t) * y * (1 - y),
            ),
            Mistake(
                "This is the signal for softmax with cross-entropy. Under squared error the "
                "slopes of the softmax do not cancel.",
                lambda y, t: y - t,
            ),
            Mistake(common.BACKWARD_SIGNAL, lambda y, t: -softmax_squared_signal(y, t)),
            Mistake(
                "The sum over the outputs takes in other rows. An example's signal depends on its "
                "own outputs only.",
                partial(_shared_term, axis=None),
                partial(_shared_term, axis=0),
            ),
            Mistake(
                "Each row's sum has lost its axis, so NumPy lines it up with the columns instead "
                "of the rows. Look up keepdims.",
                partial(_shared_term, axis=1, keepdims=False),
            ),
            Mistake(
                "The effect on the other outputs has the wrong sign. The outputs add up to 1, so "
                "raising one logit lowers the rest.",
                lambda y, t: 2 * y * (y - t) - softmax_squared_signal(y, t),
                lambda y, t: 2 * y * (y - t) * (1 - y) - softmax_squared_signal(y, t),
            ),
            Mistake(
                "The term that the whole row shares is missing. Without it the signals do not add "
                "up to 0, though shifting all the logits changes nothing.",
                lambda y, t: y * (y - t),
            ),
            Mistake(
                "Softmax is applied to y, which already holds probabilities.",
                lambda y, t: softmax_squared_signal(softmax(y), t),
            ),
            Mistake(common.AVERAGED_SIGNAL, lambda y, t: softmax_squared_signal(y, t) / len(y)),
            Mistake(
                "A logit's effect on its own output is counted twice: once as y(1 − y), and "
                "again in the sum, which should then cover only the other classes.",
                lambda y, t: softmax_squared_signal(y, t) - (y - t) * y**2,
            ),
            Mistake(
                "Every signal is 0. That happens when the whole sum uses output k's error, since "
                "the slopes add up to 0. Each term needs the error of its own output, j.",
                lambda y, t: (y - t) * y * (1 - y.sum(axis=1, keepdims=True)),
            ),
        ],
    ),
    Exercise(
        solution=update,
        lesson=LESSON,
        section="Your own network",
        hints=Hints(
            "Pair each array with its gradient, using `zip`, and collect the results in a new "
            "list. `a - b` makes a new array, while `a -= b` changes the old one.",
            r"$W \leftarrow W - \text{rate} \cdot \dfrac{\partial E}{\partial W}$ for each array.",
        ),
        cases=[
            ([flat(1, 2), flat(3)], [flat(0.5, -1), flat(2)], 0.1),
            (
                [drawn(2, 3, seed=1), drawn(3, 1, seed=2)],
                [drawn(2, 3, seed=3), drawn(3, 1, seed=4)],
                0.5,
            ),
            ([drawn(2, 2, seed=5)], [drawn(2, 2, seed=6)], 2.0),
        ],
        mistakes=[
            Mistake(
                common.UPHILL, lambda arrays, gradients, rate: update(arrays, gradients, -rate)
            ),
            Mistake(common.NO_RATE, lambda arrays, gradients, rate: update(arrays, gradients, 1.0)),
            Mistake(
                "The arrays come back as they were. Giving a loop variable a new value does not "
                "change the list that it came from.",
                lambda arrays, gradients, rate: arrays,
            ),
            Mistake(
                "These are only the steps. Each must be applied to the array that it belongs to.",
                lambda arrays, gradients, rate: [-rate * g for g in gradients],
                lambda arrays, gradients, rate: [rate * g for g in gradients],
            ),
            Mistake(
                "The rate multiplies the array as well as its gradient, so the weights are "
                "rescaled at every step.",
                lambda arrays, gradients, rate: update([rate * a for a in arrays], gradients, rate),
            ),
            Mistake(
                "Only one array comes back. Collect them all, and return after the loop.",
                lambda *case: update(*case)[:1],
                lambda *case: update(*case)[0],
                lambda *case: update(*case)[-1],
            ),
        ],
    ),
]
