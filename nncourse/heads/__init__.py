"""Heads: an output activation together with the loss that judges it.

Each file holds one family. `common.py` says what a head is.
"""

from nncourse.guards.inputs import choose
from nncourse.heads.classes import (
    SigmoidCrossEntropy,
    SigmoidSquaredError,
    SoftmaxCrossEntropy,
    SoftmaxSquaredError,
    softmax,
)
from nncourse.heads.common import Head
from nncourse.heads.counts import NegativeBinomial, Poisson
from nncourse.heads.numbers import AbsoluteError, Gamma, Huber, IdentitySquaredError
from nncourse.heads.ordered import Ordered, Quantiles
from nncourse.heads.spreads import Gaussian, Mixture

__all__ = [
    "AbsoluteError",
    "Gamma",
    "Gaussian",
    "Head",
    "Huber",
    "IdentitySquaredError",
    "Mixture",
    "NegativeBinomial",
    "Ordered",
    "Poisson",
    "Quantiles",
    "SigmoidCrossEntropy",
    "SigmoidSquaredError",
    "SoftmaxCrossEntropy",
    "SoftmaxSquaredError",
    "softmax",
]

# The heads that go by name. The first loss under each output activation is its match.
HEADS: dict[str, dict[str, Head]] = {
    "identity": {"squared_error": IdentitySquaredError()},
    "sigmoid": {"cross_entropy": SigmoidCrossEntropy(), "squared_error": SigmoidSquaredError()},
    "softmax": {"cross_entropy": SoftmaxCrossEntropy(), "squared_error": SoftmaxSquaredError()},
}
_NAMES = {type(HEADS[head][loss]): (head, loss) for head in HEADS for loss in HEADS[head]}


def find_head(choice: str | Head, loss: str | None, outputs: int) -> tuple[Head, str, str]:
    """Return the head object, with the names of its output activation and its loss."""
    if isinstance(choice, type):
        name = choice.__name__
        raise ValueError(f"head is the class {name}. Pass an object: {name}().")
    if isinstance(choice, Head) and loss is not None:
        raise ValueError("A head object brings its own loss. Leave out loss=.")
    head = choice if isinstance(choice, Head) else _by_name(choice, loss)
    head_name, loss_name = _NAMES.get(type(head), (type(head).__name__, "its own"))
    if head_name == "softmax" and outputs == 1:
        raise ValueError(
            "Softmax over one output is always 1, so it cannot learn. "
            'Use head="sigmoid" for yes or no, or give the network one output per class.'
        )
    if (needed := getattr(head, "outputs", outputs)) != outputs:
        raise ValueError(
            f"The {head_name} head needs {needed} output(s), and sizes ends in {outputs}. "
            "End sizes with head.outputs."
        )
    return head, head_name, loss_name


def _by_name(name: str, loss: str | None) -> Head:
    objects = "or an object with methods output, loss and signal, such as nncourse.heads.Poisson()"
    losses = choose("head", name, HEADS, objects)
    if name == "identity" and str(loss) == "cross_entropy":
        raise ValueError(
            "Cross-entropy needs probabilities, and the identity head can output any number. "
            'Use head="sigmoid" or "softmax", or loss="squared_error".'
        )
    return choose("loss", next(iter(losses)) if loss is None else loss, losses)
