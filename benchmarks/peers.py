"""Training time against scikit-learn, PyTorch, a textbook loop and JAX."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from benchmarks import workloads
from benchmarks.jax_trainer import jax_trainer
from benchmarks.measuring import best_of, duration, ratio, table, timed, verdict
from benchmarks.trainers import with_nncourse, with_pytorch, with_scikit_learn, with_textbook_loop
from benchmarks.workloads import Work
from nncourse.guards.inputs import Array

TRAINERS = [with_nncourse, with_scikit_learn, with_pytorch, with_textbook_loop]
PEERS = ["scikit-learn", "PyTorch", "textbook loop", "JAX"]
ROUNDS = 5


def report() -> str:
    jobs = [
        (workloads.sine(), 6.0),
        (workloads.digits(), 2.5),
        (workloads.large(), 1.5),
        (workloads.cars(), 2.0),
        (workloads.penguins(), 2.0),
        (workloads.spirals(), 2.0),
        (workloads.deep_digits(), 2.0),
        (workloads.incomes(), 2.0),
    ]
    speeds, losses = zip(*(_compare(*job) for job in jobs), strict=True)
    header = ["work", "nncourse, per update", *PEERS, "JAX with compiling", "target"]
    return "\n\n".join(
        [
            table(header, speeds),
            _stack(),
            table(["final loss", "updates", "untrained", "nncourse", *PEERS], losses),
        ]
    )


def _compare(work: Work, target: float) -> tuple[list[str], list[str]]:
    with_jax = jax_trainer(work)
    compiling, _ = timed(with_jax)
    runs = best_of(ROUNDS, *(partial(trainer, work) for trainer in TRAINERS), with_jax)
    (ours, *theirs), ends = zip(*runs, strict=True)
    ratios = [seconds / ours for seconds in (*theirs, compiling)]
    met = verdict(f"{target:g}×", min(ratios[:2]) >= target)
    return (
        [work.name, duration(ours / work.updates), *map(ratio, ratios), met],
        [work.name, f"{work.updates:,}", *_like_losses(work, ends)],
    )


def _stack(members: int = 256, sampled: int = 16) -> str:
    work, seeds = workloads.sine(), range(members)
    with_jax = jax_trainer(work, seeds)
    compiling, _ = timed(with_jax)
    (ours, stack), (in_turn, lone), (theirs, mapped) = best_of(
        ROUNDS,
        partial(with_nncourse, work, seeds=seeds),
        lambda: [with_nncourse(work, seed) for seed in range(sampled)],
        with_jax,
    )
    np.testing.assert_allclose(stack[:sampled], lone, atol=1e-8)
    _like_losses(work, [stack, mapped], seeds)
    gain = in_turn * members / sampled / ours
    ratios = map(ratio, [gain, theirs / ours, compiling / ours])
    header = ["work", "stack, per update", "one after another", "JAX `vmap`", "with compiling"]
    row = [f"{members} sine networks", duration(ours / work.updates), *ratios]
    return table([*header, "target"], [[*row, verdict("50×", gain >= 50)]])


def _like_losses(work: Work, ends: Sequence[Array], seeds: range | None = None) -> list[str]:
    """The loss before and after each run. A speed counts only if the run did the same job."""
    net = work.network(seeds=seeds)
    losses = []
    for parameters in (net.parameters, *ends):
        net.parameters = parameters
        losses.append(float(np.median(net.loss(work.x, work.t))))
    untrained, *trained = losses
    if max(trained) > min(2 * min(trained), untrained / 2):
        raise SystemExit(f"{work.name}: the runs went from {untrained} to unlike losses {trained}.")
    return [f"{loss:.3f}" for loss in losses]
