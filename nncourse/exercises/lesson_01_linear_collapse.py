"""The exercises of lesson 01: the forward pass, and why it needs a nonlinearity."""

from collections.abc import Callable

import numpy as np

from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.comparing import close, line_up, yours
from nncourse.checker.samples import column, drawn, flat, layers, rewritten, table
from nncourse.guards.inputs import Array


def forward(x: np.ndarray, weights: list, biases: list, activation: Callable) -> np.ndarray:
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


def xor_by_hand() -> tuple[list[np.ndarray], list[np.ndarray]]:
    # One hidden unit counts the inputs that are on. The other wakes only when both are.
    weights = [np.array([[1.0, 1.0], [1.0, 1.0]]), np.array([[1.0], [-2.0]])]
    biases = [np.array([0.0, -1.0]), np.array([0.0])]
    return weights, biases


def _relu(z: Array) -> Array:
    """ReLU"""
    return np.maximum(z, 0)


TWO_LAYERS_ONLY = "This works for exactly one hidden layer. Loop over the list, of any length."
XOR_INPUTS, XOR_TARGETS = table([0, 0], [0, 1], [1, 0], [1, 1]), column(0, 1, 1, 0)


def _judge_xor(answer: Callable) -> Mistake | None:
    parts = line_up(answer(), xor_by_hand(), ("weights", "biases"))
    for name, got, right in parts:
        if got.shape != right.shape and not (right.ndim == 1 and got.size == right.size):
            shapes = f"has shape {got.shape}, but in a 2-2-1 network it has shape {right.shape}"
            return Mistake("wrong-shape", f"{yours(name)} {shapes}.")
    W, V, b, c = (part.got for part in parts)
    if close(forward(XOR_INPUTS, [W, V], [b, c], _relu), XOR_TARGETS, 1e-9):
        return None
    if close(forward(XOR_INPUTS, [W.T, V], [b, c], _relu), XOR_TARGETS, 1e-9):
        return Mistake(
            "transposed",
            "Your first weight matrix would work if it were transposed. Rows are inputs and "
            "columns are hidden units, so each unit's two weights go down a column.",
        )
    z = XOR_INPUTS @ W + b
    if not ((z < 0).any(axis=0) & (z > 0).any(axis=0)).any():
        return Mistake(
            "still-linear",
            "Neither hidden unit is cut off by the ReLU at some corners while active at others, "
            "so on these four points the network is still linear, and cannot solve XOR.",
        )
    return Mistake(
        "wrong-outputs",
        f"At the corners {XOR_INPUTS.tolist()} your hidden values are {_relu(z).tolist()}. "
        f"The outputs are {(_relu(z) @ V + c).ravel().tolist()}, and must be exactly 0, 1, 1, 0.",
    )


register(
    Exercise(
        solution=forward,
        section="A bend between the layers",
        hints=Hints(
            "Keep one variable for the current values, starting at `x`. Loop over every layer but "
            "the last, replacing it each time. The last layer is only a weighted sum.",
            r"$h \leftarrow f(hW + b)$ for each hidden layer, then $y = hW + b$ for the last.",
        ),
        cases=[
            (table([-1, 2]), *layers(2, 2, 1), np.tanh),
            (drawn(4, 2, seed=2), *layers(2, 3, 2), _relu),
            (drawn(3, 2, seed=3), *layers(2, 3, 4, 1), np.tanh),
            (drawn(2, 3, seed=4), *layers(3, 2), np.tanh),
        ],
        mistakes=[
            Mistake(
                "activated-output",
                "The activation is applied to the last layer too. That traps the output in the "
                "activation's range; the last layer should stay a plain weighted sum.",
                lambda x, Ws, bs, f: f(forward(x, Ws, bs, f)),
            ),
            Mistake(
                "no-activation",
                "The hidden layers have no activation. However many there are, they then multiply "
                "out to one linear layer, which cannot even fit XOR.",
                lambda x, Ws, bs, f: forward(x, Ws, bs, lambda z: z),
            ),
            Mistake(
                "one-hidden-layer",
                TWO_LAYERS_ONLY,
                lambda x, Ws, bs, f: f(x @ Ws[0] + bs[0]) @ Ws[1] + bs[1],
            ),
        ],
    ),
    Exercise(
        solution=count_parameters,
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
                "no-bias",
                "This counts only the weights. Every unit after the inputs has a bias too.",
                lambda sizes: np.dot(sizes[:-1], sizes[1:]),
            ),
        ],
    ),
    Exercise(
        solution=collapse,
        section="What can a deep network of weighted sums learn?",
        hints=Hints(
            "Substitute one layer into the next and multiply out the bracket. That merges two "
            "layers into one, so repeat it along the list.",
            r"$(xW_1 + b_1)W_2 + b_2 = x\,(W_1 W_2) + (b_1 W_2 + b_2)$",
        ),
        returns=("W", "b"),
        flat_or_row=True,
        cases=[
            ([table([1, 2], [4, 3]), table([2, -1], [5, 4])], [flat(1, -2), flat(3, 7)]),
            layers(2, 2, 2, 2),
            layers(3, 4, 2, 5),
            layers(3, 2),
        ],
        mistakes=[
            Mistake(
                "biases-added",
                "W is right, but the biases are simply added. An early bias passes through all "
                "the later weights, just as the inputs do.",
                rewritten(collapse, "b @ W_next", "b"),
            ),
            Mistake(
                "one-hidden-layer",
                TWO_LAYERS_ONLY,
                lambda Ws, bs: (Ws[0] @ Ws[1], bs[0] @ Ws[1] + bs[1]),
            ),
        ],
    ),
    Exercise(
        solution=xor_by_hand,
        section="A bend between the layers",
        hints=Hints(
            "Let one hidden unit count how many inputs are on. That is right except when both "
            "are. Let the other stay at 0 until both are on, and use it to cancel the first.",
            r"$h_1 = \text{ReLU}(x_1 + x_2)$, $h_2 = \text{ReLU}(x_1 + x_2 - 1)$ and $y = h_1 - 2 "
            "h_2$",
        ),
        judge=_judge_xor,
    ),
)
