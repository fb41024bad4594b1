"""The network: its parameters, and the forward and backward passes of lesson 06.

A stack of networks runs through the same lines, with one more axis in front of every array. So
axes are counted from the end (-2 is the rows, -1 the columns), `...` skips over the stack's axis,
and `.mT` stands for `.T`: it turns each member's matrix round and leaves the members in place.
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
from nncourse.heads.common import leave_biases_unset
from nncourse.heads.weighted import mean_loss, with_weights
from nncourse.speed import QuickMatrix, Workspace, as_layers, sum_of_rows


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
        self.stack_shape = () if seeds is None else (len(self.generators),)
        settings.check_weight_range(weight_range)

        # All the parameters live in one vector, `flat`. Each W and b is a window onto part of it.
        count = sum(inputs * units + units for inputs, units in pairwise(self.sizes))
        self.flat = np.zeros((*self.stack_shape, count))
        self._connect()
        for W in self.weights:
            inputs, units = W.shape[-2:]
            limit = np.sqrt(6 / (inputs + units)) if weight_range is None else abs(weight_range)
            drawn = [rng.uniform(-limit, limit, (inputs, units)) for rng in self.generators]
            W[...] = np.reshape(drawn, W.shape)  # `W[...] =` writes through the window
        # This does nothing for the heads of lessons 02 to 05. Later ones let `train` start them.
        leave_biases_unset(self.head, self.biases[-1])

    def _connect(self) -> None:
        """Work out what the passes need. Copies and pickles leave it out, and work it out anew."""
        # `h @ QuickMatrix(W)` is h @ W, computed by the quickest route. See speed.py.
        self._layers = [(QuickMatrix(W), b) for W, b in as_layers(self.flat, self.sizes)]
        # The slope is given both z and h, since some activations need one and some the other.
        self._function, self._slope = find_activation(self.activation)
        # 0, except for the heads of lessons 14 and 15. Those also learn numbers that must be the
        # same for every row, and keep them as last logits that have a bias and no weights.
        self._shared = getattr(self.head, "shared_outputs", 0)

    def forward(self, x: Array, work: Workspace | None = None) -> Array:
        """Return the logits. What the backward pass will need is left in `work`."""
        values, sums = (work.values, work.sums) if work else ({}, {})
        last = len(self._layers) - 1
        values[0] = x
        for layer, (W, b) in enumerate(self._layers):
            z = values[layer] @ W
            z += b
            sums[layer] = z
            if layer < last:  # the last z goes to the head instead
                values[layer + 1] = self._function(z)
        if self._shared:
            z[..., -self._shared :] = b[..., -self._shared :]
        return z

    def backward(self, signal: Array, work: Workspace) -> Array:
        """From each row's signal dE/dz at the logits, return the gradient of the mean loss."""
        last = len(self._layers) - 1
        signal = signal / signal.shape[-2]  # the mean's 1/n, once for all the layers
        for layer in reversed(range(len(self._layers))):
            h, (W, _) = work.values[layer], self._layers[layer]
            W_gradient, b_gradient = work.gradient_layers[layer]  # windows onto work.gradient
            b_gradient[...] = sum_of_rows(signal)
            if self._shared and layer == last:
                signal[..., -self._shared :] = 0.0  # those logits came from their biases alone
            W_gradient[...] = h.mT @ signal
            if layer > 0:
                signal = signal @ W.mT
                signal *= self._slope(work.sums[layer - 1], h)  # for tanh, 1 - h²
                work.signals[layer - 1] = signal  # kept only for speed: see Workspace
        return work.gradient

    def logits(self, x: ArrayLike) -> Array:
        """The last layer's weighted sums z, shape (n, outputs)."""
        return self.forward(input_rows(self, x)).copy()  # stored row by row, as users expect

    def predict(self, x: ArrayLike) -> Array:
        """The head's outputs y, one row per example."""
        return self.head.output(self.logits(x))

    def loss(self, x: ArrayLike, t: ArrayLike, weights: ArrayLike | None = None) -> Any:
        """The mean loss over the rows: a number, or one per member of a stack.

        Here, as in `train`, `weights` are not the network's: they say how much each row counts.
        """
        x, t, weights = examples(self, x, t, weights)
        head, t = with_weights(self.head, t, weights)  # unchanged, unless rows are weighted
        return mean_loss(head, self.forward(x), t)

    def gradient(self, x: ArrayLike, t: ArrayLike, weights: ArrayLike | None = None) -> Array:
        """The slope of `loss` for every parameter, in the order of `parameters`."""
        x, t, weights = examples(self, x, t, weights)
        head, t = with_weights(self.head, t, weights)
        work = Workspace(self.flat, self.sizes)
        z = self.forward(x, work)
        return self.backward(head.signal(z, t), work)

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
        return LiveArrays(W for W, _ in as_layers(self.flat, self.sizes))

    @property
    def biases(self) -> list[Array]:
        """Each layer's live b. The passes hold it as a matrix of one row."""
        return LiveArrays(b[..., 0, :] for _, b in as_layers(self.flat, self.sizes))

    def member(self, index: int) -> Network:
        """A lone copy of one member of a stack."""
        settings.check_member(index, self.stack_shape)
        lone = deepcopy(self)
        lone.flat, lone.generators = lone.flat[index].copy(), [lone.generators[index]]
        lone.stack_shape = ()
        lone._connect()
        return lone

    # Python calls these two to copy or pickle. A copied window would no longer look onto `flat`.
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
