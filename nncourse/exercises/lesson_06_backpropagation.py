"""The exercises of lesson 06: backpropagation, and how to check it."""

from collections.abc import Callable

import numpy as np

from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.samples import drawn, flat, layers, rewritten, table
from nncourse.exercises import common
from nncourse.guards.inputs import Array
from nncourse.heads import softmax


def forward_pass(x: np.ndarray, weights: list, biases: list) -> list[np.ndarray]:
    values = [x]
    for W, b in zip(weights[:-1], biases[:-1], strict=True):
        values.append(np.tanh(values[-1] @ W + b))
    values.append(values[-1] @ weights[-1] + biases[-1])
    return values


def two_layer_gradients(
    x: np.ndarray, h: np.ndarray, W2: np.ndarray, signal: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    hidden_signal = (signal @ W2.T) * (1 - h**2)
    return x.T @ hidden_signal / len(x), h.T @ signal / len(x)


def backward_pass(
    values: list, weights: list, signal: np.ndarray
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    weight_gradients, bias_gradients = [], []
    for layer in reversed(range(len(weights))):
        h = values[layer]  # what entered this layer
        weight_gradients.append(h.T @ signal / len(h))
        bias_gradients.append(signal.mean(axis=0))
        if layer > 0:
            signal = (signal @ weights[layer].T) * (1 - h**2)
    return weight_gradients[::-1], bias_gradients[::-1]


def numerical_gradient(loss: Callable, parameters: np.ndarray) -> np.ndarray:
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


def update(arrays: list, gradients: list, rate: float) -> list[np.ndarray]:
    return [array - rate * gradient for array, gradient in zip(arrays, gradients, strict=True)]


def _no_tanh_slope(solution: Callable) -> Mistake:
    return Mistake(
        "no-tanh-slope",
        "The signal goes back through the weights but not through tanh's slope, which is one more "
        "link of the chain. A saturated hidden unit should pass back almost nothing.",
        rewritten(solution, " * (1 - h**2)", ""),
    )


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


ONE_SIDED = Mistake(
    "one-sided",
    "Each parameter is nudged in one direction only. The error of that estimate shrinks like the "
    "step, while nudging both ways makes it shrink like the step squared. If you reuse one copy, "
    "the way down is two steps long.",
)
ALL_AT_ONCE = Mistake(
    "all-at-once",
    "Several parameters are away from their starting values at once, so their effects are mixed. "
    "Nudge one at a time, and put it back before the next.",
)
WRONG_STEP = Mistake(
    "wrong-step",
    "A parameter is not moved by about 1e-5. Over a much longer step the loss curves, and over a "
    "much shorter one the difference of the two losses is mostly rounding error.",
)


def _judge_nudges(answer: Callable) -> Mistake | None:
    """Watch where the loss is measured, since a one-sided result is very nearly right."""
    start, nudges = flat(0.5, -0.75, 0.25), []

    def loss(p: Array) -> float:
        """sin(p[0] * p[1]) + exp(p[2]) * p[0]"""
        nudges.append(np.reshape(p, 3) - start)
        return _tangle(p)

    answer(loss, start)
    sizes = np.abs(nudges)
    moved = sizes > 1e-15
    if not moved.any():
        return None
    signs = np.sign(nudges)[moved]
    findings = {
        ALL_AT_ONCE: (moved.sum(axis=1) > 1).any(),
        ONE_SIDED: (signs == signs[0]).all(),
        WRONG_STEP: not 3e-8 <= sizes.max() <= 3e-4,
    }
    return common.first_found(findings)


def _two_layers(n: int, inputs: int, hidden: int, outputs: int) -> tuple:
    x, h = drawn(n, inputs, seed=1), drawn(n, hidden, seed=2) / 2
    return x, h, drawn(hidden, outputs, seed=3), drawn(n, outputs, seed=4)


register(
    Exercise(
        solution=forward_pass,
        section="Forward, by hand",
        hints=Hints(
            "Start a list with `x`. Each layer reads the list's last item and appends its own "
            "result. Every layer but the last goes through tanh.",
            r"$h_1 = \tanh(xW_1 + b_1)$, $h_2 = \tanh(h_1 W_2 + b_2)$ and so on, ending with $z = "
            "hW + b$.",
        ),
        cases=[
            (table([1, -2]), *layers(2, 2, 1)),
            (drawn(3, 2, seed=2), *layers(2, 3, 4, 1)),
            (drawn(2, 3, seed=3), *layers(3, 2)),
        ],
        mistakes=[
            Mistake(
                "activated-output",
                "The last layer goes through tanh too. It should stay as logits, because the head "
                "applies the output activation.",
                lambda *case: [*forward_pass(*case)[:-1], np.tanh(forward_pass(*case)[-1])],
            ),
        ],
    ),
    Exercise(
        solution=two_layer_gradients,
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
            _no_tanh_slope(two_layer_gradients),
        ],
    ),
    Exercise(
        solution=backward_pass,
        section="Any depth",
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
            _backward_case(1, 2, 3, 2),
            _backward_case(3, 2, 2, 2, 2),
            _backward_case(5, 2, 3, 4, 2),
            _backward_case(3, 2, 1),
        ],
        mistakes=[
            Mistake(
                "last-layer-first",
                "The gradients are right, but last layer first, in the order that you found them. "
                "They must line up with the list of weights.",
                lambda *case: tuple(gradients[::-1] for gradients in backward_pass(*case)),
            ),
            _no_tanh_slope(backward_pass),
        ],
    ),
    Exercise(
        solution=numerical_gradient,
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
    ),
    Exercise(
        solution=softmax_squared_signal,
        section="A formula to put to the test",
        hints=Hints(
            "Raising one logit raises its own output and lowers all the others, so its signal "
            "adds up a term from every output. One part of that sum is the same for the whole row.",
            r"$\dfrac{\partial E}{\partial z_k} = y_k \left[ (y_k - t_k) - \sum_j (y_j - t_j)\, "
            r"y_j \right]$",
        ),
        cases=[
            (table([0.24, 0.61, 0.15]), table([1, 0, 0])),
            (table([0.2, 0.5, 0.3], [0.1, 0.1, 0.8]), table([0, 1, 0], [1, 0, 0])),
            (softmax(drawn(3, 4, seed=1)), np.eye(4)[[3, 0, 1]]),
        ],
        mistakes=[
            Mistake(
                "diagonal-only",
                "This uses only y(1 − y), the diagonal of softmax's Jacobian. Each logit also "
                "moves every other output, and leaving that out can even give the wrong sign.",
                lambda y, t: (y - t) * y * (1 - y),
            ),
            Mistake(
                "cross-entropy-signal",
                "This is the signal for softmax with cross-entropy. Under squared error the "
                "slopes of the softmax do not cancel.",
                lambda y, t: y - t,
            ),
        ],
    ),
    Exercise(
        solution=update,
        section="Your own network",
        hints=Hints(
            "Pair each array with its gradient, using `zip`, and collect the results in a new "
            "list. `a - b` makes a new array, while `a -= b` changes the old one.",
            r"$W \leftarrow W - \text{rate} \cdot \dfrac{\partial E}{\partial W}$ for each array.",
        ),
        cases=[
            ([flat(1, 2), flat(3)], [flat(0.5, -1), flat(2)], 0.1),
            (layers(2, 3, 1)[0], [drawn(2, 3, seed=3), drawn(3, 1, seed=4)], 0.5),
            ([drawn(2, 2, seed=5)], [drawn(2, 2, seed=6)], 2.0),
        ],
        mistakes=[
            Mistake(
                "unchanged",
                "The arrays come back as they were. Look at what you return, and note that giving "
                "a loop variable a new value does not change the list that it came from.",
                lambda arrays, gradients, rate: arrays,
            ),
        ],
    ),
)
