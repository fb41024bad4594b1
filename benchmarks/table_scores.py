"""`fit_table`: whether its scores, totals and intervals hold on new rows."""

import io
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from typing import Any

import numpy as np
import pandas as pd

from benchmarks import simulated_tables
from benchmarks.measuring import table
from nncourse import fit_table, metrics, read_table

SEEDS = range(300, 310)


def trial(kind: Callable[..., simulated_tables.Tables], seed: int) -> dict[str, Any]:
    """Fit one simulated table, and measure the model on rows that it has never met."""
    known, new = kind(np.random.default_rng(seed))
    model = fit_table(known, "y", seed=seed)
    y, t = model.predict(new), new["y"].to_numpy()
    verdicts = " ".join(model.verdicts[:1] + model.verdicts[2:])
    found = {
        "head": model.network.head_name,
        "claims": any(words in verdicts for words in ("beats", "ranks well", "ranks better")),
        "reported": model.score,
        "true": model.coding.score(y, t),
    }
    if model.task == "regression":
        low, high = model.interval(new).T
        thirds = np.array_split(np.argsort(y), 3)
        found["covered"] = metrics.coverage(low, high, t)
        found["worst third"] = min(metrics.coverage(low[i], high[i], t[i]) for i in thirds)
        found["total"] = y.sum() / t.sum() if known["y"].min() >= 0 else np.nan
    return found


def honesty(seeds: Iterable[int]) -> str:
    measures = ["reported", "true", "gap", "total", "covered", "worst third"]
    rows = []
    for kind in simulated_tables.WITH_SIGNAL + simulated_tables.WITHOUT_SIGNAL:
        runs = pd.DataFrame([trial(kind, seed) for seed in seeds])
        runs = runs.assign(gap=abs(runs["reported"] - runs["true"]))
        heads = ", ".join(f"{head} {n}" for head, n in Counter(runs["head"]).most_common())
        spreads = [_spread(runs.get(name, pd.Series()).dropna()) for name in measures]
        rows.append([kind.__name__.replace("_", " "), heads, str(runs["claims"].sum()), *spreads])
    return table(["table", "heads that won", "claims skill", *measures], rows)


def _spread(values: pd.Series) -> str:
    return (
        f"{values.median():.2f} ({values.min():.2f} to {values.max():.2f})" if len(values) else ""
    )


def rivals(path: str, target: str, seeds: Iterable[int] = range(100, 110)) -> str:
    """Median test scores beside scikit-learn's defaults, on the same rows and inputs."""
    from sklearn import ensemble, neural_network

    rows, scores = read_table(path), []
    for seed in seeds:
        model = fit_table(rows, target, seed=seed)
        x, t = model.encode(rows), rows[model.target].to_numpy()
        known, test = np.append(model.training_rows, model.validation_rows), model.test_rows
        kind = "Regressor" if model.task == "regression" else "Classifier"
        if model.task == "regression":
            t = (t - t[known].mean()) / t[known].std()  # the MLP learns little in large units
        peers = (
            getattr(neural_network, f"MLP{kind}"),
            getattr(ensemble, f"HistGradientBoosting{kind}"),
        )
        fitted = (peer(random_state=seed).fit(x[known], t[known]) for peer in peers)
        scores.append([model.score, *(peer.score(x[test], t[test]) for peer in fitted)])
    medians = [f"{score:.3f}" for score in np.median(scores, axis=0)]
    return table(["`fit_table`", "MLP", "HistGradientBoosting"], [medians])


if __name__ == "__main__":
    with redirect_stdout(io.StringIO()):  # the notes on rows outside the training range
        scores = rivals(*sys.argv[1:3]) if sys.argv[1:] else honesty(SEEDS)
    print(scores)
