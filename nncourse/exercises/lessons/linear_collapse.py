"""The exercises of lesson 01: the forward pass, and why it needs a nonlinearity."""

from collections.abc import Callable
from functools import reduce

import numpy as np

from nncourse.activations import sigmoid
from nncourse.exercises.comparing import Misfit, close, line_up
from nncourse.exercises.diagnosis import stopped
from nncourse.exercises.evidence import columns, written
from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.feedback import Hints, Result, incorrect
from nncourse.exercises.lessons import common
from nncourse.exercises.running import run
from nncourse.exercises.samples import column, drawn, flat, layers, table
from nncourse.guards.inputs import Array

LESSON = "01_linear_collapse"


def forward(x: np.ndarray, weights: list, biases: list, activation: "Callable") -> np.ndarray:
    h = x
    for W, b in zip(weights[:-1], biases[:-1], strict=True):
        h = activation(h @ W + b)
    return h @ weights[-1] + biases[-1]


def count_parameters(sizes: list[int]) -> int:
    return sum(sizes[layer - 1] * sizes[layer] + sizes[layer] for layer in range(1, len(sizes)))


def collapse(weights: list, biases: list) -> tuple[np.ndarray, np.ndarray]:
    W, b = weights[0], biases[0]
    for W_next, b_next in zip(weights[1:], biases[1:], strict=True):
        W, b = W @ W_next, b @ W_next + b_next
    return W, b


def xor_by_hand() -> tuple[list, list]:
    # One hidden unit counts the inputs that are on. The other wakes only when both are.
    weights = [np.array([[1.0, 1.0], [1.0, 1.0]]), np.array([[1.0], [-2.0]])]
    biases = [np.array([0.0, -1.0]), np.array([0.0])]
    return weights, biases


def _relu(z: Array) -> Array:
    """ReLU"""
    return np.maximum(z, 0)


def _activation_before_bias(x: Array, weights: list, biases: list, activation: Callable) -> Array:
    for W, b in zip(weights[:-1], biases[:-1], strict=True):
        x = activation(x @ W) + b
    return x @ weights[-1] + biases[-1]


def _collapse_with(new_bias: Callable[[Array, Array, Array], Array]) -> Callable:
    """`collapse`, with another rule for merging the bias so far into the next layer."""

    def wrong(weights: list, biases: list) -> tuple[Array, Array]:
        W, b = weights[0], biases[0]
        for W_next, b_next in zip(weights[1:], biases[1:], strict=True):
            W, b = W @ W_next, new_bias(b, W_next, b_next)
        return W, b

    return wrong


def _three_sizes(sizes: list[int]) -> int:
    i, j, k = sizes
    return i * j + j + j * k + k


def _two_layers(weights: list, biases: list) -> tuple[Array, Array]:
    (W1, W2), (b1, b2) = weights, biases
    return W1 @ W2, b1 @ W2 + b2


def _last_two_biases(weights: list, biases: list) -> tuple[Array, Array]:
    return collapse(weights, biases)[0], collapse(weights[-2:], biases[-2:])[1]


XOR_INPUTS, XOR_TARGETS = table([0, 0], [0, 1], [1, 0], [1, 1]), column(0, 1, 1, 0)
XOR_TRANSPOSED = (
    "Your first weight matrix would work if it were transposed. Rows are inputs and columns are "
    "hidden units, so each unit's two weights go down a column."
)
XOR_BIAS_SIGN = (
    "Your hidden biases would work with the opposite sign. A bias is added, so a unit that should "
    "wait until its sum passes a threshold needs a negative one."
)
XOR_LINEAR = (
    "Neither hidden unit is cut off by the ReLU at some corners while active at others, so on "
    "these four points the network is still linear, and no linear network solves XOR."
)
XOR_TWINS = (
    "Your two hidden units are identical, so they act as one. XOR needs one unit to correct the "
    "other."
)
XOR_LAST_CORNER = (
    "Three corners are right, but not the one where both inputs are on. That corner needs a "
    "hidden unit that wakes only there, and cancels the other exactly."
)
XOR_INEXACT = (
    "A threshold would separate your outputs correctly, but this network has none: its output is "
    "the plain weighted sum, which must be exactly 0 or 1. Adjust the output layer."
)


def _judge_xor(function: Callable) -> Result | None:
    outcome = run(function, ())
    if outcome.error:
        return stopped((), (), outcome)
    try:
        parts = line_up(outcome.value, xor_by_hand(), ("weights", "biases"))
    except Misfit as misfit:
        return incorrect(str(misfit))
    for name, got, expected in parts:
        bias_as_row = expected.ndim == 1 and got.shape == (1, expected.size)
        bias_as_number = got.ndim == 0 and expected.size == 1
        if got.shape != expected.shape and not (bias_as_row or bias_as_number):
            return incorrect(
                f"Your {name} has shape {got.shape}, but in a 2-2-1 network it has shape "
                f"{expected.shape}."
            )
    W, V, b, c = (part.got for part in parts)

    def solves(W: Array, b: Array) -> bool:
        return close(forward(XOR_INPUTS, [W, V], [b, c], _relu), XOR_TARGETS, 1e-9)

    if solves(W, b):
        return None
    z = XOR_INPUTS @ W + b
    y = _relu(z) @ V + c
    findings = {
        XOR_TRANSPOSED: solves(W.T, b),
        XOR_BIAS_SIGN: solves(W, -b),
        XOR_LINEAR: not ((z < 0).any(axis=0) & (z > 0).any(axis=0)).any(),
        XOR_TWINS: close(z[:, 0], z[:, 1]),
        XOR_INEXACT: y[[1, 2]].min() > y[[0, 3]].max() and not close(y[:3], XOR_TARGETS[:3]),
        XOR_LAST_CORNER: close(y[:3], XOR_TARGETS[:3]),
        "The outputs are not 0, 1, 1, 0. Follow each corner through your network below.": True,
    }
    rows = [("x", XOR_INPUTS), ("hidden", _relu(z)), ("expected", XOR_TARGETS), ("yours", y)]
    return incorrect(
        next(message for message, found in findings.items() if found),
        columns([(label, written(value)) for label, value in rows]),
    )


def _xor_answer(W: list, b: list, V: list) -> Callable:
    return lambda: ([table(*W), column(*V)], [flat(*b), flat(0)])


EXERCISES = [
    Exercise(
        solution=forward,
        lesson=LESSON,
        section="Four points that defeat any depth",
        hints=Hints(
            "Keep one variable for the current values, starting at `x`. Loop over every layer but "
            "the last, replacing it each time. The last layer is only a weighted sum.",
            r"$h \leftarrow f(hW + b)$ for each hidden layer, then $y = hW + b$ for the last.",
        ),
        cases=[
            (table([1, -2]), *layers(2, 2, 1), np.tanh),
            (drawn(2, 2, seed=1), *layers(2, 2, 2), np.tanh),
            (drawn(4, 2, seed=2), *layers(2, 3, 2), _relu),
            (drawn(3, 2, seed=3), *layers(2, 3, 4, 1), np.tanh),
            (drawn(2, 3, seed=4), *layers(3, 2), np.tanh),
        ],
        mistakes=[
            Mistake(
                "The activation is applied to the last layer too. That traps the output in the "
                "activation's range; the last layer should stay a plain weighted sum.",
                lambda x, Ws, bs, f: f(forward(x, Ws, bs, f)),
            ),
            Mistake(
                "The hidden layers have no activation. However many there are, they then multiply "
                "out to one linear layer, which cannot even fit XOR.",
                lambda x, Ws, bs, f: forward(x, Ws, bs, lambda z: z),
            ),
            Mistake(
                "The activation is applied only at the very end. The layers before it collapse "
                "into one, so the depth buys nothing.",
                lambda x, Ws, bs, f: f(forward(x, Ws, bs, lambda z: z)),
            ),
            Mistake(
                common.NO_BIASES,
                lambda x, Ws, bs, f: forward(x, Ws, [0] * len(bs), f),
                lambda x, Ws, bs, f: forward(x, Ws, [*bs[:-1], 0], f),
            ),
            Mistake(common.BIAS_OUTSIDE, _activation_before_bias),
            Mistake(
                "Your function always uses the same activation, whichever one it is given. Call "
                "the argument, so that one function serves every network.",
                lambda x, Ws, bs, f: forward(x, Ws, bs, np.tanh),
                lambda x, Ws, bs, f: forward(x, Ws, bs, _relu),
                lambda x, Ws, bs, f: forward(x, Ws, bs, sigmoid),
            ),
            Mistake(
                common.TWO_LAYERS_ONLY, lambda x, Ws, bs, f: f(x @ Ws[0] + bs[0]) @ Ws[1] + bs[1]
            ),
            Mistake(
                "The last layer is never applied, so this returns the last hidden values instead "
                "of the outputs.",
                lambda x, Ws, bs, f: f(forward(x, Ws[:-1], bs[:-1], f)) if Ws[1:] else x,
            ),
            Mistake(
                common.FED_X_AGAIN,
                lambda x, Ws, bs, f: [x @ W + b for W, b in zip(Ws, bs, strict=True)][-1],
            ),
            Mistake(
                "Only the first layer is applied. Look for a return statement inside the loop.",
                lambda x, Ws, bs, f: x @ Ws[0] + bs[0],
                lambda x, Ws, bs, f: f(x @ Ws[0] + bs[0]),
            ),
            Mistake(
                "The first hidden layer has no activation. Layer 0 is already a hidden layer: the "
                "inputs have no place in the list of weights.",
                lambda x, Ws, bs, f: (
                    forward(x @ Ws[0] + bs[0], Ws[1:], bs[1:], f) if Ws[1:] else x @ Ws[0] + bs[0]
                ),
            ),
        ],
    ),
    Exercise(
        solution=count_parameters,
        lesson=LESSON,
        section="From one neuron to layers",
        hints=Hints(
            "Take neighbouring pairs of sizes. Every unit of the later layer has one weight for "
            "each unit of the earlier one, and one bias.",
            r"A layer from $i$ units to $j$ has $i \cdot j + j$ parameters. Add that over the "
            "layers.",
        ),
        cases=[([2, 3, 1],), ([1, 12, 1],), ([4, 3],), ([3, 5, 7, 2],), ([64, 32, 16, 8, 10],)],
        mistakes=[
            Mistake(
                "Only the weights are counted. Every hidden and output unit also has a bias, "
                "which is learned in the same way.",
                lambda s: np.dot(s[:-1], s[1:]),
            ),
            Mistake(
                "The inputs are given biases too. An input is only a number fed in; biases belong "
                "to the units that compute a sum.",
                lambda s: count_parameters(s) + s[0],
            ),
            Mistake(
                "The biases are counted on the wrong side of each layer. There is one for each "
                "unit that receives a sum, not each unit that sends a value.",
                lambda s: count_parameters(s[::-1]),
            ),
            Mistake(
                "This counts one bias for each layer. Every unit has its own.",
                lambda s: np.dot(s[:-1], s[1:]) + len(s) - 1,
            ),
            Mistake(
                "The output units' biases are missing. They compute weighted sums just as hidden "
                "units do.",
                lambda s: count_parameters(s) - s[-1],
            ),
            Mistake(
                common.TWO_LAYERS_ONLY,
                lambda s: s[0] * s[1] + s[1] + s[1] * s[2] + s[2],
                _three_sizes,
                lambda s: count_parameters([s[0], s[1], s[-1]]),
            ),
            Mistake(
                "Only one layer is counted. Keep a running total, and return it after the loop.",
                lambda s: count_parameters(s[:2]),
                lambda s: count_parameters(s[-2:]),
            ),
            Mistake(
                "All the sizes are multiplied together, which counts paths through the network. A "
                "weight joins units in neighbouring layers only.",
                np.prod,
                lambda s: np.prod(s) + sum(s[1:]),
            ),
            Mistake(
                "An extra layer is counted, from the outputs back to the inputs. At i = 0, "
                "sizes[i - 1] is the last size, so start the loop at 1.",
                lambda s: count_parameters([s[-1], *s]),
            ),
            Mistake(
                "Only the output units' biases are counted. Hidden units have them too, so add "
                "each layer's inside the loop.",
                lambda s: np.dot(s[:-1], s[1:]) + s[-1],
            ),
        ],
    ),
    Exercise(
        solution=collapse,
        lesson=LESSON,
        section="What can a deep network of weighted sums learn?",
        hints=Hints(
            "Substitute one layer into the next and multiply out the bracket. That merges two "
            "layers into one, so repeat it along the list.",
            r"$(xW_1 + b_1)W_2 + b_2 = x\,(W_1 W_2) + (b_1 W_2 + b_2)$",
        ),
        returns=("W", "b"),
        flat_or_row=True,
        cases=[
            layers(2, 2, 2),
            layers(2, 3, 1),
            layers(2, 2, 2, 2),
            layers(3, 4, 2, 5),
            layers(3, 2),
        ],
        mistakes=[
            Mistake(
                "W is right, but the biases are simply added. An early bias passes through all "
                "the later weights, just as the inputs do.",
                _collapse_with(lambda b, W, c: b + c),
            ),
            Mistake(
                "W is right, but only the last bias is kept. The earlier ones also reach the "
                "output, through the later weights.",
                _collapse_with(lambda b, W, c: c),
            ),
            Mistake(
                "W is right, but the later layers' own biases are lost. Each layer adds its bias "
                "after multiplying.",
                _collapse_with(lambda b, W, c: b @ W),
            ),
            Mistake(
                "The bias meets the next weights from the wrong side. It travels as part of a row "
                "of values, so it stands where x would.",
                _collapse_with(lambda b, W, c: W @ b + c),
            ),
            Mistake(
                "The matrices are multiplied in reverse order. With examples in rows, x meets the "
                "first layer first, and the order of a matrix product matters.",
                lambda Ws, bs: (reduce(np.matmul, Ws[::-1]), collapse(Ws, bs)[1]),
                lambda Ws, bs: (reduce(np.matmul, Ws[::-1]), collapse([W.T for W in Ws], bs)[1]),
            ),
            Mistake(
                "The weights are multiplied entry by entry. Passing through one layer and then "
                "another is a matrix product.",
                lambda Ws, bs: (reduce(np.multiply, Ws), collapse(Ws, bs)[1]),
            ),
            Mistake(
                common.TWO_LAYERS_ONLY,
                lambda Ws, bs: (Ws[0] @ Ws[1], bs[0] @ Ws[1] + bs[1]),
                _two_layers,
            ),
            Mistake(
                "The bias is multiplied by the merged weights. It joined after the earlier "
                "layers, so it passes through the later ones only.",
                lambda Ws, bs: reduce(
                    lambda a, c: (a[0] @ c[0], a[1] @ a[0] @ c[0] + c[1]), zip(Ws, bs, strict=True)
                ),
            ),
            Mistake(
                "W is right, but only the last two biases reach b. At each layer, carry forward "
                "the bias merged so far, not the previous layer's own.",
                _last_two_biases,
            ),
            Mistake(
                "The last layer is never merged in. A range stops just before its end, so it "
                "needs no − 1.",
                lambda Ws, bs: collapse(Ws[:-1] or Ws, bs[:-1] or bs),
            ),
        ],
    ),
    Exercise(
        solution=xor_by_hand,
        lesson=LESSON,
        section="Four points that defeat any depth",
        hints=Hints(
            "Let one hidden unit count how many inputs are on. That is right except when both "
            "are. Let the other stay at 0 until both are on, and use it to cancel the first.",
            r"$h_1 = \text{ReLU}(x_1 + x_2)$, $h_2 = \text{ReLU}(x_1 + x_2 - 1)$ and $y = h_1 - 2 "
            "h_2$",
        ),
        judge=_judge_xor,
        mistakes=[
            Mistake(XOR_TRANSPOSED, _xor_answer([[1, 1], [2, 2]], [0, -2], [1, -1])),
            Mistake(XOR_BIAS_SIGN, _xor_answer([[1, 1], [1, 1]], [0, 1], [1, -2])),
            Mistake(XOR_LINEAR, _xor_answer([[1, 0], [0, 1]], [0, 0], [1, -1])),
            Mistake(XOR_TWINS, _xor_answer([[1, 1], [1, 1]], [-1, -1], [1, -2])),
            Mistake(XOR_LAST_CORNER, _xor_answer([[1, 1], [1, 1]], [0, -1], [1, -1])),
            Mistake(XOR_INEXACT, _xor_answer([[1, 1], [1, 1]], [0, -1], [2, -4])),
        ],
    ),
]
