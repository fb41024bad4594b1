"""The network: its parameters, the forward pass and the backward pass.

A stack of networks runs through the same code, with one more axis in front of every array.
"""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nncourse.activations import ActivationChoice, find_activation
from nncourse.guards import settings
from nncourse.guards.examples import examples, input_rows
from nncourse.guards.inputs import Array
from nncourse.heads import Head, find_head
from nncourse.products import ones, times, times_by_column

Layers = list[tuple[Array, Array]]


class Network:
    """Layers of the given sizes, inputs first, with an activation between them and a head on top.

    `seeds` makes a stack, one member per seed. Biases start at 0, and weights uniformly within
    plus or minus `weight_range`, by default Glorot's sqrt(6 / (inputs + outputs)) per layer.
    """

    input_names: list[Any] | None = None  # the columns of the DataFrame that it was trained on

    def __init__(
        self,
        sizes: Sequence[int],
        activation: ActivationChoice = "tanh",
        head: str | Head = "identity",
        loss: str | None = None,
        seed: int = 0,
        *,
        seeds: Iterable[int] | None = None,
        weight_range: float | None = None,
    ) -> None:
        self.sizes = settings.layer_sizes(sizes)
        self.activation = activation
        self.head, self.head_name, self.loss_name = find_head(head, loss, self.sizes[-1])
        self.generators = [np.random.default_rng(s) for s in settings.seed_list(seed, seeds)]
        settings.check_weight_range(weight_range)

        self.stack_shape = () if seeds is None else (len(self.generators),)
        count = sum(i * j + j for i, j in pairwise(self.sizes))
        self.flat = np.zeros((*self.stack_shape, count))
        self._connect()
        for W in self.weights:
            i, j = W.shape[-2:]
            limit = np.sqrt(6 / (i + j)) if weight_range is None else abs(weight_range)
            W[...] = np.reshape(
                [g.uniform(-limit, limit, (i, j)) for g in self.generators], W.shape
            )
        if self._shared:
            self.weights[-1][..., -self._shared :] = 0.0
        if hasattr(self.head, "first_biases"):
            self.biases[-1][...] = -0.0  # counts as 0, yet can be told from a 0 set by hand

    def start_biases(self, t: Array, weights: Array | None) -> None:
        """Let the head choose those of the last biases that nobody has set or trained."""
        b = self.biases[-1]
        unset = (b == 0) & np.signbit(b)
        if unset.any() and hasattr(self.head, "first_biases"):
            weights = np.broadcast_to(1.0 if weights is None else weights, t.shape)
            np.copyto(b, self.head.first_biases(t, weights), where=unset)

    def _connect(self) -> None:
        """Set up what follows from the stored settings, and so is left out of copies."""
        self._layers = self.as_layers(self.flat)
        self._function, self._slope = find_activation(self.activation)
        self._shared = getattr(self.head, "shared_outputs", 0)

    def as_layers(self, flat: Array) -> Layers:
        """View a flat vector as one (W, b) per layer. Writing to a view writes to the vector."""
        layers, start = [], 0
        for i, j in pairwise(self.sizes):
            block = flat[..., start : start + i * j + j].reshape(*self.stack_shape, i + 1, j)
            layers.append((block[..., :i, :], block[..., i:, :]))
            start += i * j + j
        return layers

    def forward(self, x: Array) -> tuple[list[Array], list[Array]]:
        """Return what entered each layer and each layer's weighted sums, for a checked x."""
        entered: list[Array] = []
        sums: list[Array] = []
        for W, b in self._layers:
            h = self._function(sums[-1]) if sums else x
            z = times_by_column(h, W)
            z += b
            entered.append(h)
            sums.append(z)
        if self._shared:
            z[..., -self._shared :] = b[..., -self._shared :]
        return entered, sums

    def backward(
        self, entered: list[Array], sums: list[Array], t: Array, weights: Array | None, into: Layers
    ) -> None:
        """Write the gradient of the mean loss into the (W, b) views `into`."""
        n = t.shape[-2]
        signal = self.head.signal(sums[-1], t)
        if weights is not None:
            signal = signal * weights
        if n > 1:
            signal = signal / n
        for layer in range(len(sums) - 1, -1, -1):
            h, (dW, db) = entered[layer], into[layer]
            times(ones(n), signal, db)
            if self._shared and layer == len(sums) - 1:
                signal[..., -self._shared :] = 0.0
            times(h.mT, signal, dW)
            if layer:
                signal = times_by_column(signal, self._layers[layer][0].mT)
                signal *= self._slope(sums[layer - 1], h)

    def mean_loss(self, z: Array, t: Array, weights: Array | None = None) -> Any:
        """Add the head's losses across each row and average over the rows."""
        losses = self.head.loss(z, t).reshape(*z.shape[:-1], -1)
        if weights is not None:
            losses = losses * weights
        return losses.sum(axis=(-2, -1)) / t.shape[-2]

    def logits(self, x: ArrayLike) -> Array:
        """The last layer's weighted sums z, shape (n, outputs)."""
        _, sums = self.forward(input_rows(self, x))
        return np.ascontiguousarray(sums[-1])

    def predict(self, x: ArrayLike) -> Array:
        """The head's outputs y, shape (n, outputs)."""
        return self.head.output(self.logits(x))

    def loss(self, x: ArrayLike, t: ArrayLike, weights: ArrayLike | None = None) -> Any:
        """The mean loss over the rows: a number, or one per member of a stack."""
        x, t, weights = examples(self, x, t, weights)
        return self.mean_loss(self.forward(x)[1][-1], t, weights)

    def gradient(self, x: ArrayLike, t: ArrayLike, weights: ArrayLike | None = None) -> Array:
        """The slope of `loss` for every parameter, in the order of `parameters`."""
        x, t, weights = examples(self, x, t, weights)
        gradient = np.empty_like(self.flat)
        self.backward(*self.forward(x), t, weights, into=self.as_layers(gradient))
        return gradient

    @property
    def parameters(self) -> Array:
        """A flat copy of all weights and biases: layer by layer, W row by row and then b."""
        return self.flat.copy()

    @parameters.setter
    def parameters(self, values: ArrayLike) -> None:
        self.flat[...] = settings.parameter_values(values, self.flat.shape)

    @property
    def weights(self) -> list[Array]:
        """Each layer's live W, inputs by outputs."""
        return LiveArrays(W for W, _ in self._layers)

    @property
    def biases(self) -> list[Array]:
        """Each layer's live b."""
        return LiveArrays(b[..., 0, :] for _, b in self._layers)

    def member(self, index: int) -> "Network":
        """A lone copy of one member of a stack."""
        settings.check_member(index, self.stack_shape)
        lone = deepcopy(self)
        lone.flat, lone.generators = lone.flat[index].copy(), [lone.generators[index]]
        lone.stack_shape = ()
        lone._connect()
        return lone

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._connect()

    def __repr__(self) -> str:
        stack = f", a stack of {self.stack_shape[0]}" if self.stack_shape else ""
        sizes = "-".join(map(str, self.sizes))
        return f"<Network {sizes}, {self.head_name} head, {self.loss_name} loss{stack}>"


class LiveArrays(list):
    """A list in which `net.weights[0] = W` changes the network instead of only the list."""

    def __setitem__(self, layer: Any, values: Any) -> None:
        self[layer][...] = settings.parameter_values(values, self[layer].shape)
