"""What a fit leaves behind."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nncourse.guards.inputs import Array
from nncourse.network import Network
from nncourse.tables.codings import ClassTarget, Target
from nncourse.tables.columns import Encoder
from nncourse.training import History


@dataclass(repr=False, eq=False)
class Record:
    """Rows are positions, for `table.iloc`. The defaults are what a model saved by 0.1.0 gets."""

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
    notes: list[str]
    how_split: str = "They were drawn at random."
    contest: Sequence[tuple[str, float]] = ()  # each head's validation loss
    losses: Sequence[float] = ()  # on the test rows: the network's, the linear and the trivial
    verdicts: Sequence[str] = ("Version 0.1.0 saved this model. Fit it again for a verdict.",)
    chances: Array | None = None  # yes or no: the test rows' probabilities of a yes
    misses: Array | None = None  # a number: the held-out errors, each over its row's spread

    @property
    def unseen_classes(self) -> list[Any]:
        """The classes that only test rows have."""
        if not isinstance(self.coding, ClassTarget):
            return []
        unseen = dict.fromkeys(self.actual[~self.coding.takes(self.actual)].tolist())
        return [int(c) if isinstance(c, float) and c.is_integer() else c for c in unseen]
