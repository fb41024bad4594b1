"""What `fit_table` returns: a network that takes raw rows, and the record of how it was made."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

import pandas as pd

from nncourse.guards.inputs import Array
from nncourse.network import Network
from nncourse.tables.cells import find_column
from nncourse.tables.columns import Encoder, encode
from nncourse.tables.limits import check_size
from nncourse.tables.networks import average_output
from nncourse.tables.reading import read_cells
from nncourse.tables.report import report_html, report_text
from nncourse.tables.targets import ClassTarget, Target
from nncourse.tables.wording import quoted, tell
from nncourse.training import History


@dataclass(repr=False, eq=False)
class TableModel:
    """A fitted model. It displays as its report. Rows are positions, for `table.iloc`."""

    target: Any
    coding: Target
    encoders: dict[Any, Encoder]
    network: Network  # a stack, whose outputs are averaged
    linear: Network
    history: History
    training_rows: Array
    validation_rows: Array
    test_rows: Array
    dropped_rows: Array
    actual: Array  # the test rows' targets
    predicted: Array
    score: float
    baseline: float
    linear_score: float
    columns: dict[Any, str]  # what was done with each
    giveaways: list[Any]
    copied_rows: int
    notes: list[str]

    @property
    def task(self) -> str:
        return self.coding.task

    @property
    def features(self) -> list[Any]:
        """The columns that the network uses."""
        return list(self.encoders)

    def encode(self, rows: Any) -> Array:
        """The network's inputs x for a DataFrame, a file, a dict or a list of dicts."""
        table, notes = _as_table(rows)
        check_size("The table", len(table) * self.network.sizes[0], "numbers after encoding")
        cure = "The model needs it: add it, with gaps where its value is unknown."
        found = [find_column(name, table.columns, cure) for name in self.features]
        x = encode(self.encoders, table[found].set_axis(self.features, axis=1), notes)
        tell(notes)
        return x

    def predict(self, rows: Any) -> Array:
        """One label, or one number in the target's units, for each row."""
        return self.coding.decode(average_output(self.network, self.encode(rows)))

    def probabilities(self, rows: Any) -> pd.DataFrame:
        """Each row's probability for each class, under the class's name."""
        if not isinstance(self.coding, ClassTarget):
            raise ValueError(
                f"The model predicts {quoted([self.target])} as a number, so it has no "
                'probabilities. Use predict, or fit with task="multiclass".'
            )
        y = self.coding.probabilities(average_output(self.network, self.encode(rows)))
        index = rows.index if isinstance(rows, pd.DataFrame) else None
        return pd.DataFrame(y, index=index, columns=self.coding.classes)

    def __repr__(self) -> str:
        return report_text(self)

    def _repr_html_(self) -> str:
        return report_html(self)


def _as_table(rows: Any) -> tuple[pd.DataFrame, list[str]]:
    """The rows as a DataFrame, and the notes from reading them if they are a file."""
    if isinstance(rows, str | PathLike):
        table = read_cells(rows)  # as typed: the model already knows what each column is
        return table, list(table.attrs["notes"])
    if isinstance(rows, pd.Series):
        rows = rows.to_dict()
    if isinstance(rows, Mapping):
        rows = pd.DataFrame(rows if any(map(pd.api.types.is_list_like, rows.values())) else [rows])
    elif isinstance(rows, list | tuple) and all(isinstance(row, Mapping) for row in rows):
        rows = pd.DataFrame(list(rows))
    if not isinstance(rows, pd.DataFrame):
        raise ValueError(
            "The rows have no column names. Pass a DataFrame, a file, a dict such as "
            '{"weight": 3200, "origin": "Japan"}, or a list of dicts.'
        )
    if len(rows) == 0:
        raise ValueError("There are no rows to predict. Pass at least one.")
    return rows, []
