"""Training time against scikit-learn, PyTorch and JAX."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks import workloads
from benchmarks.jax_trainer import jax_trainer
from benchmarks.measuring import Row, best_of, timed
from benchmarks.trainers import check_like_losses, with_nncourse, with_pytorch, with_scikit_learn
from benchmarks.workloads import Work

TRAINERS = [with_nncourse, with_scikit_learn, with_pytorch]
PEERS = ["scikit-learn", "PyTorch", "JAX", "with compiling"]
ROUNDS = 5


def measure() -> Iterator[Row]:
    yield from (_compare(make()) for make in workloads.ALL)
    yield _stack()


def _compare(work: Work) -> Row:
    with_jax = jax_trainer(work)
    compiling, _ = timed(with_jax)
    runs = best_of(ROUNDS, *(partial(trainer, work) for trainer in TRAINERS), with_jax)
    (ours, *theirs), ends = zip(*runs, strict=True)
    check_like_losses(work, ends)
    return Row("`train`", work.name, ours, dict(zip(PEERS, [*theirs, compiling], strict=True)))


def _stack(members: int = 256) -> Row:
    work, seeds = workloads.sine(), range(members)
    with_jax = jax_trainer(work, seeds)
    compiling, _ = timed(with_jax)
    (ours, stack), (theirs, mapped) = best_of(ROUNDS, partial(with_nncourse, work, seeds), with_jax)
    np.testing.assert_allclose(stack[0], with_nncourse(work), atol=1e-8)
    check_like_losses(work, [stack, mapped], seeds)
    others = dict(zip(PEERS[2:], [theirs, compiling], strict=True))
    return Row("`train`", f"a stack of {members} sine networks", ours, others)
