"""What `fit_table` returns: a network that takes raw rows, and shows how it was made."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from nncourse.guards.inputs import Array
from nncourse.heads import Head
from nncourse.spreadsheets.cells import find_column, key
from nncourse.spreadsheets.dates import is_date
from nncourse.spreadsheets.kinds import decimal_mark
from nncourse.spreadsheets.numerals import numerals
from nncourse.spreadsheets.reading import read_cells
from nncourse.tables.codings import ClassTarget, NumberTarget
from nncourse.tables.columns import encode
from nncourse.tables.networks import output
from nncourse.tables.record import Record
from nncourse.tables.report import report_html, report_text


class TableModel(Record):
    """A fitted model. It displays as its report."""

    @property
    def task(self) -> str:
        return self.coding.task

    @property
    def head(self) -> Head:
        return self.network.head

    @property
    def features(self) -> list[Any]:
        """The columns that the network uses."""
        return list(self.encoders)

    def encode(self, rows: Any) -> Array:
        """The network's inputs x for a DataFrame, a file, a dict or a list of dicts."""
        table, notes = _as_table(rows, self.features)
        x = encode(self.encoders, table, notes)
        for note in notes:
            print(note)
        return x

    def predict(self, rows: Any, threshold: float | None = None) -> Array:
        """A label or a mean for each row. A yes takes a probability above `threshold`, or ½."""
        if threshold is None:
            return self.coding.decode(output(self.network, self.encode(rows)))
        if (
            isinstance(self.coding, NumberTarget)
            or self.task != "binary"
            or not 0 <= threshold <= 1
        ):
            raise ValueError("threshold is for yes or no, and lies from 0 to 1. Leave it out.")
        said = self.probabilities(rows).to_numpy()[:, [self.coding.yes]] > threshold
        return self.coding.decode(1.0 * (said == self.coding.yes))

    def probabilities(self, rows: Any) -> pd.DataFrame:
        """Each row's probability for each class, under the class's name."""
        if not isinstance(self.coding, ClassTarget):
            raise ValueError(
                f"The model predicts '{self.target}' as a number, so it has no probabilities. "
                'Use predict, or fit with task="multiclass".'
            )
        y = self.coding.probabilities(output(self.network, self.encode(rows)))
        index = rows.index if isinstance(rows, pd.DataFrame) else None
        return pd.DataFrame(y, index=index, columns=self.coding.classes)

    def interval(self, rows: Any, level: float = 0.9) -> Array:
        """Each row's lower and upper end, as wide as it took to hold `level` of held-out rows."""
        if not isinstance(self.coding, NumberTarget) or self.misses is None:
            raise ValueError('Only a number has an interval. Fit again, with task="regression".')
        if not 0 < level < 1:
            raise ValueError(f"level is {level!r}. Pass a share between 0 and 1, such as 0.9.")
        y = output(self.network, self.encode(rows))
        # By this method a new miss, as one more among those seen, falls inside as often as asked.
        ends = np.quantile(self.misses, [(1 - level) / 2, (1 + level) / 2], method="weibull")
        found = self.coding.decode(y)[:, None] + self.coding.spread(y)[:, None] * ends
        return np.maximum(found, self.coding.floor)

    def __repr__(self) -> str:
        return report_text(self)

    def _repr_html_(self) -> str:
        return report_html(self)


def _as_table(rows: Any, features: list[Any]) -> tuple[pd.DataFrame, list[str]]:
    """The rows under the model's own column names, and the notes from reading a file."""
    notes, cure = [], "The model needs it: add it, with gaps where its value is unknown."
    if isinstance(rows, str | PathLike):
        rows = read_cells(rows)  # as typed: the model already knows what each column is
        notes = rows.attrs["notes"]
        found = [numerals(column) for _, column in rows.items() if not is_date(column[0])]
        rows.attrs["decimal"] = decimal_mark(found, rows.attrs["decimal"])
    if isinstance(rows, Mapping | pd.Series):
        rows = dict(rows)
        rows = pd.DataFrame(rows if any(map(pd.api.types.is_list_like, rows.values())) else [rows])
    elif isinstance(rows, list | tuple) and all(isinstance(row, Mapping) for row in rows):
        own = {key(name): name for name in features}
        named = ({k if k in features else own.get(key(k), k): row[k] for k in row} for row in rows)
        rows = pd.DataFrame(named)
    if not isinstance(rows, pd.DataFrame):
        raise ValueError(
            "The rows have no column names. Pass a DataFrame, a file, a dict such as "
            '{"weight": 3200, "origin": "Japan"}, or a list of dicts.'
        )
    if len(rows) == 0:
        raise ValueError("There are no rows to predict. Pass at least one.")
    names = {name: find_column(name, rows.columns, cure) for name in features}
    table = rows[list(names.values())].set_axis(features, axis=1)
    units = rows.attrs.get("units", {})
    table.attrs = rows.attrs | {"units": {name: units.get(names[name], "") for name in names}}
    return table, notes
