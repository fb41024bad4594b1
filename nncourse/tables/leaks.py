"""A reason to distrust a good score: columns that give the target away."""

from typing import Any

import numpy as np
import pandas as pd

from nncourse.guards.inputs import Array
from nncourse.tables.codings import Target

GIVEAWAY = 0.97  # the share of the trivial baseline's error that one column alone removes


def giveaways(
    columns: dict[Any, Array], values: Array, coding: Target, training: Array, held_out: Array
) -> list[Any]:
    """The encoded columns whose nearest training row predicts held-out rows almost perfectly."""
    trivial = coding.score(np.full(len(held_out), coding.trivial), values[held_out])
    trivial = max(trivial, 0)  # on a skewed target, R² can be so low that any column improves it
    found = []
    for name, column in columns.items():
        place = column @ np.arange(1, column.shape[1] + 1)  # one-hot rows become category numbers
        known = pd.Series(values[training]).groupby(place[training]).first()
        alone = known.to_numpy()[known.index.get_indexer(pd.Index(place[held_out]), "nearest")]
        if coding.score(alone, values[held_out]) - trivial > GIVEAWAY * (1 - trivial):
            found.append(name)
    return found


def summands(
    columns: dict[Any, Array], values: Array, training: Array, held_out: Array
) -> list[Any]:
    """The columns of which a numeric target is a weighted sum, to within rounding."""
    x, rows = np.column_stack([*columns.values(), np.ones(len(values))]), training[:5_000]
    w = np.linalg.lstsq(x[rows].T @ x[rows], x[rows].T @ values[rows])[0]
    small = 0.01 * values[held_out].std()
    if (x[held_out] @ w - values[held_out]).std() >= small:
        return []
    weights = np.split(w, np.cumsum([column.shape[1] for column in columns.values()]))
    return [
        name for name, v in zip(columns, weights, strict=False) if (columns[name] @ v).std() > small
    ]
