"""The calls that a learner waits for, small and large."""

import subprocess
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from benchmarks import workloads
from benchmarks.measuring import Row, best_of
from nncourse import Network, slider, train
from nncourse.guards.wording import counted
from nncourse.plots import canvas


def measure() -> Iterator[Row]:
    yield from (_importing(), *_sliders(), *_predicting(), *_training())


def _row(name: str, size: str, call: Callable[[], Any], rounds: int = 3) -> Row:
    [(seconds, _)] = best_of(rounds, call)
    return Row(f"`{name}`", size, seconds)


def _importing() -> Row:
    def seconds(module: str) -> float:
        code = f"from time import perf_counter as now; t = now(); import {module}; print(now() - t)"
        return float(subprocess.check_output([sys.executable, "-c", code]))

    ours, numpy = np.min([[seconds("nncourse"), seconds("numpy")] for _ in range(10)], axis=0)
    return Row("`import nncourse`", "a new process", ours, {"`import numpy`": numpy})


def _sliders() -> Iterator[Row]:
    def draw(frequency: int) -> Figure:
        figure, (ax,) = canvas("A sine wave")
        x = np.linspace(0, 1, 200)
        ax.plot(x, np.sin(frequency * x))
        return figure

    for frames in (5, 30):
        yield _row("slider", f"{frames} frames", partial(slider, draw, range(frames), "frequency"))


def _predicting() -> Iterator[Row]:
    net = Network([64, 64, 10], "relu", "softmax")
    for rows, size in ((1, "1 row"), (100_000, "100,000 rows")):
        x = np.random.default_rng(0).random((rows, 64))
        yield _row("net.predict", f"64-64-10, {size}", partial(net.predict, x), rounds=10)


def _training() -> Iterator[Row]:
    for rows, epochs in ((2_000, 100), (200_000, 1)):
        work = workloads.large(rows, epochs)
        run = partial(train, work.network(), work.x, work.t, epochs, work.batch_size)
        tracemalloc.start()
        run()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        size = f"50-128-10, {rows:,} rows, {counted(epochs, 'epoch')}"
        size += f"; {peak / 1e6:.0f} MB beyond the data"
        yield _row("train", size, run)
