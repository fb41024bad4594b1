"""Two reasons to distrust a good score: a column that gives the target away, and copied rows."""

from typing import Any

import numpy as np
import pandas as pd

from nncourse.guards.inputs import Array
from nncourse.tables.columns import Encoder
from nncourse.tables.targets import Target

GIVEAWAY = 0.97  # the share of the trivial baseline's error that one column alone removes


def giveaways(
    encoders: dict[Any, Encoder],
    x: Array,
    values: Array,
    coding: Target,
    training: Array,
    held_out: Array,
) -> list[Any]:
    """The columns that predict the held-out rows almost perfectly on their own."""
    trivial = coding.score(np.full(len(held_out), coding.trivial), values[held_out])
    trivial = max(trivial, 0)  # on a skewed target, R² can be so low that any column improves it
    edges = np.cumsum([encoder.width for encoder in encoders.values()])
    found = []
    for name, column in zip(encoders, np.hsplit(x, edges[:-1]), strict=True):
        alone = _predict_from_one_column(column, values, training, held_out)
        if coding.score(alone, values[held_out]) - trivial > GIVEAWAY * (1 - trivial):
            found.append(name)
    return found


def copied_rows(x: Array, values: Array, training: Array, test: Array) -> int:
    """How many test rows have the very inputs and target of some training row."""
    rows = pd.DataFrame(x, copy=False).assign(target=pd.factorize(values)[0])
    hashes = pd.util.hash_pandas_object(rows, index=False).to_numpy()
    return int(np.isin(hashes[test], hashes[training]).sum())


def _predict_from_one_column(column: Array, values: Array, training: Array, rows: Array) -> Array:
    """For each of `rows`, the target of the training row that is nearest in one encoded column."""
    place = column @ np.arange(1, column.shape[1] + 1)  # one-hot rows become category numbers
    known = pd.Series(values[training], index=place[training]).sort_index(kind="stable")
    known = known[~known.index.duplicated()]
    return known.to_numpy()[known.index.get_indexer(pd.Index(place[rows]), method="nearest")]
