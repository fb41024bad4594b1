"""Each further head against PyTorch with the same loss, on a small and a large job."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from benchmarks.measuring import Row, best_of
from benchmarks.trainers import check_like_losses, with_nncourse, with_pytorch
from benchmarks.workloads import Work
from nncourse import heads
from nncourse.guards.inputs import Array

LEVELS = torch.tensor([0.05, 0.5, 0.95], dtype=torch.float64)
ENDS = torch.tensor([-torch.inf, torch.inf], dtype=torch.float64).split(1)
SHAPES = [(700, 7, 20, 25, 24), (90_000, 30, 80, 1, 256)]  # rows, inputs, units, epochs, batch


# Written out where PyTorch has no loss of its own, or only a slower one that checks its input.
def gamma(z: Tensor, log_k: Tensor, t: Tensor) -> Tensor:
    k, log_t = log_k.exp(), t.log()
    return (k * (t * (-z).exp() + z - log_t - log_k) + k.lgamma() + log_t).mean()


def negative_binomial(z: Tensor, log_k: Tensor, t: Tensor) -> Tensor:
    k, odds = log_k.exp(), z - log_k
    return ((k + t) * functional.softplus(odds) - t * odds + k.lgamma() - (k + t).lgamma()).mean()


def gaussian(z: Tensor, _: Tensor, t: Tensor) -> Tensor:
    mean, log_spread = z.chunk(2, dim=1)
    return (0.5 * ((mean - t) / log_spread.exp()) ** 2 + log_spread).mean()


def mixture(z: Tensor, _: Tensor, t: Tensor) -> Tensor:
    logits, means, log_spreads = z.chunk(3, dim=1)
    losses = 0.5 * ((means - t) / log_spreads.exp()) ** 2 + log_spreads
    return -(logits.log_softmax(1) - losses).logsumexp(1).mean()


def rising(z: Tensor) -> Tensor:
    return torch.cat([z[..., :1], functional.softplus(z[..., 1:])], -1).cumsum(-1)


def quantiles(z: Tensor, _: Tensor, t: Tensor) -> Tensor:
    miss = t - rising(z)
    return (miss * (LEVELS - (miss < 0).double())).sum() / len(t)


def ordered(z: Tensor, steps: Tensor, t: Tensor) -> Tensor:
    cuts, rating = torch.cat([ENDS[0], rising(steps), ENDS[1]]), t.long()
    return -((cuts[rating + 1] - z).sigmoid() - (cuts[rating] - z).sigmoid()).log().mean()


def noisy(rng: np.random.Generator, score: Array) -> Array:
    return rng.normal(score, 0.3)


def counts(rng: np.random.Generator, score: Array) -> Array:
    return rng.poisson(rng.gamma(8, np.exp(score)))


def amounts(rng: np.random.Generator, score: Array) -> Array:
    return rng.gamma(4, np.exp(score))


def ratings(rng: np.random.Generator, score: Array) -> Array:
    return np.digitize(noisy(rng, score), [-1, -0.3, 0.3, 1])


# Each head, its loss in PyTorch of (logits, shared logits, targets), and targets that suit it.
CASES: list[tuple[heads.Head, Callable[..., Tensor], Callable[..., Array]]] = [
    (heads.AbsoluteError(), lambda z, _, t: functional.l1_loss(z, t), noisy),
    (heads.Huber(), lambda z, _, t: functional.huber_loss(z, t), noisy),
    (heads.Poisson(), lambda z, _, t: functional.poisson_nll_loss(z, t), counts),
    (heads.NegativeBinomial(), negative_binomial, counts),
    (heads.Gamma(), gamma, amounts),
    (heads.Gaussian(), gaussian, noisy),
    (heads.Quantiles(LEVELS.tolist()), quantiles, noisy),
    (heads.Ordered(5), ordered, ratings),
    (heads.Mixture(3), mixture, noisy),
]


def measure() -> Iterator[Row]:
    """On each shape, the head with the least lead."""
    for shape in SHAPES:
        rows = [_compare(*case, shape) for case in CASES]
        yield min(rows, key=lambda row: row.others["PyTorch"] / row.seconds)


def _compare(head: heads.Head, loss: Callable, draw: Callable, shape: tuple[int, ...]) -> Row:
    rows, inputs, units, epochs, batch_size = shape
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, inputs))
    t = 1.0 * draw(rng, x @ rng.normal(0, inputs**-0.5, (inputs, 1)))
    work = Work(str(head), x, t, [units], "relu", head, epochs, batch_size, 0.003)
    (ours, end), (theirs, their_end) = best_of(
        5, partial(with_nncourse, work), partial(with_pytorch, work, loss)
    )
    check_like_losses(work, [end, their_end])
    on = f"`{head}`, {rows:,} rows, {inputs}-{units}-k, batches of {batch_size}"
    return Row("`train`, the further head that leads least", on, ours, {"PyTorch": theirs})
