"""Reading a file, fitting it and predicting, beside pandas and scikit-learn."""

import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.neural_network import MLPRegressor

from benchmarks import simulated_tables
from benchmarks.measuring import Row, best_of
from nncourse import fit_table, read_table

READERS = {"csv": pd.read_csv, "xlsx": partial(pd.read_excel, engine="calamine")}


def measure() -> Iterator[Row]:
    for kind, rows in (("csv", 2_000), ("csv", 200_000), ("xlsx", 2_000), ("xlsx", 20_000)):
        yield _reading(kind, rows)
    for rows in (1_000, 10_000, 100_000):
        yield from _fitting(rows)


def _reading(kind: str, rows: int) -> Row:
    table, _ = simulated_tables.prices(np.random.default_rng(1), rows)
    table = table.round(4).assign(sold=pd.date_range("2001-01-01", periods=rows, freq="37min"))
    with TemporaryDirectory() as folder:
        path = Path(folder, f"prices.{kind}")
        (table.to_csv if kind == "csv" else table.to_excel)(path, index=False)
        theirs = partial(READERS[kind], path, parse_dates=["sold"])
        (ours, read), (seconds, same) = best_of(3, partial(read_table, path), theirs)
    pd.testing.assert_frame_equal(read, same, check_dtype=False)
    return Row("`read_table`", f"{kind}, {rows:,} rows of 6 columns", ours, {"pandas": seconds})


def _fitting(rows: int) -> Iterator[Row]:
    """Prices make three heads compete. The peer gets our inputs, and trains one network."""
    table, _ = simulated_tables.prices(np.random.default_rng(1), rows)
    model = fit_table(table, "y")
    known = table.drop(index=model.test_rows)
    x, t = model.encode(known), (known["y"] - known["y"].mean()) / known["y"].std()
    with warnings.catch_warnings(action="ignore"):  # that it has not converged
        peer = partial(MLPRegressor(random_state=0).fit, x, t)
        (ours, _), (theirs, _) = best_of(2, partial(fit_table, table, "y"), peer)
    yield Row("`fit_table`", f"{rows:,} prices", ours, {"scikit-learn": theirs})
    if rows != 10_000:
        [(seconds, _)] = best_of(3, partial(model.predict, table))
        yield Row("`model.predict`", f"{rows:,} raw rows", seconds)
