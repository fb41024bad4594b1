"""Training time against scikit-learn, PyTorch and JAX."""

from functools import partial

import numpy as np

from benchmarks import workloads
from benchmarks.jax_trainer import jax_trainer
from benchmarks.measuring import best_of, duration, ratio, table, timed
from benchmarks.trainers import check_like_losses, with_nncourse, with_pytorch, with_scikit_learn
from benchmarks.workloads import Work

TRAINERS = [with_nncourse, with_scikit_learn, with_pytorch]
ROUNDS = 5


def report() -> str:
    header = ["work", "nncourse, per update", "scikit-learn", "PyTorch", "JAX", "JAX, compiling"]
    return table(header, [*(_compare(make()) for make in workloads.ALL), _stack()])


def _compare(work: Work) -> list[str]:
    with_jax = jax_trainer(work)
    compiling, _ = timed(with_jax)
    runs = best_of(ROUNDS, *(partial(trainer, work) for trainer in TRAINERS), with_jax)
    (ours, *theirs), ends = zip(*runs, strict=True)
    check_like_losses(work, ends)
    ratios = [ratio(seconds / ours) for seconds in (*theirs, compiling)]
    return [work.name, duration(ours / work.updates), *ratios]


def _stack(members: int = 256) -> list[str]:
    work, seeds = workloads.sine(), range(members)
    with_jax = jax_trainer(work, seeds)
    compiling, _ = timed(with_jax)
    (ours, stack), (theirs, mapped) = best_of(ROUNDS, partial(with_nncourse, work, seeds), with_jax)
    np.testing.assert_allclose(stack[0], with_nncourse(work), atol=1e-8)
    check_like_losses(work, [stack, mapped], seeds)
    name, ratios = (
        f"a stack of {members} sine networks",
        map(ratio, [theirs / ours, compiling / ours]),
    )
    return [name, duration(ours / work.updates), "", "", *ratios]
