"""Which columns say who or what a row is, rather than what it is like."""

import re
from typing import Any

import numpy as np
import pandas as pd

MANY = 20  # so many different values make a repeating ID

_WHO = (
    "patient|subject|participant|respondent|person|user|customer|client|member|student|employee"
    "|player|speaker|household|family|account|session|device|animal|name|cust|emp|pupil|donor"
    "|borrower|policy|card|driver|e-?mail|mrn|ssn"
)
_ID = re.compile(
    rf"(?i:(^|[\W_])id$|^id[\W_]|^({_WHO})[\W_]*(id|no|nr|num|number|ref|code|key|name)?\.?$)"
    "|[a-z]I[Dd]$"
)
_PLACE = re.compile(
    r"(?i)((^|[\W_])(zip|plz)|(zip|post|postal)[\W_]?code|^(store|shop|branch|region|district))$"
)
_KIND = re.compile(r"(?i)town|city|region|country|county|district|category|type|model|brand")
_LABEL = re.compile(r"[A-Za-z]+[-_ ]?\d+|0\d+|[-\da-f]{16,}|\S+@\S+")  # such as P017
_COUNTER = re.compile(
    r"(?i)(^|[\W_])(no|nr|number|index|key|code|tag)\.?$|^(#|unnamed)|(#|nummer)$"
)


def named_as_code(column: pd.Series) -> bool:
    """Whole numbers under a name such as shop_id or postcode, which are no amounts."""
    name = str(column.name)
    serial = _COUNTER.search(name) and column.min() >= 1000  # a week's or a room's number is less
    return bool(_ID.search(name) or _PLACE.search(name) or serial) and column.equals(column.round())


def counts_rows(column: pd.Series) -> bool:
    """Whole numbers that do not repeat, and are named like an ID or lie as close as 1, 2, 3."""
    name, values = str(column.name), column.dropna().to_numpy()
    if column.dtype.kind not in "iuf" or (values != values.round()).any() or "year" in name.lower():
        return False
    if not len(values) or column.nunique() < 0.95 * len(values):
        return False
    by_chance = len(values) < 30 and (np.diff(values) < 0).any()
    # Ages from 20 or wavelengths from 400 do not start as a count does.
    starts_like_a_count = 0 <= values.min() < 10 or values.min() == 101 or values.min() >= 1000
    close = np.ptp(values) < 2 * len(values) and starts_like_a_count and not by_chance
    return bool(close or _ID.search(name) or _COUNTER.search(name))


def names_groups(column: pd.Series) -> bool:
    """An ID with many values that repeat: by its name, or by its labels."""
    name, kinds = str(column.name), column.nunique()
    if not MANY <= kinds <= 0.9 * column.count() or _PLACE.search(name):
        return False
    if column.dtype.kind in "iuf":
        return named_as_code(column)
    coded = all(_LABEL.fullmatch(str(label)) for label in column.dropna().unique())
    return bool(_ID.search(name) or (coded and not _KIND.search(name)))


def hidden_tag(inputs: pd.DataFrame, target: pd.Series) -> Any:
    """The column of numbers that marks groups under any name, as an animal's tag does, or None.

    Rows that share a tag are alike, in the target and in something else, and the next tag's rows
    are not. A measurement has no such jumps between neighbouring values.
    """
    numbers = inputs.select_dtypes("number")
    outcome = target.rank() if target.dtype.kind in "iuf" else target.factorize()[0]
    found = {}
    for name, column in numbers.items():
        kinds = column.nunique()
        # Values with more rows each are likelier a fixed list that new rows share, as of products.
        if kinds >= MANY and 2 <= column.count() / kinds <= 30 and not _PLACE.search(str(name)):
            within, between = _differences(column, pd.DataFrame(outcome))
            if within.item() < 0.9 * between.item() and _shared_by_groups(name, numbers):
                found[name] = within.item() / between.item()
    return min(found, key=found.__getitem__, default=None)


def _shared_by_groups(name: Any, numbers: pd.DataFrame) -> bool:
    """Whether another column, or the place in the file, jumps only where this one changes."""
    others = numbers.drop(columns=[name]).set_index(np.arange(len(numbers)))
    ranks = others.reset_index(allow_duplicates=True).rank(pct=True)
    within, between = _differences(numbers[name], ranks)
    return bool(((within < between / 3) & (between > ranks.std() / 2)).any())


def _differences(column: pd.Series, others: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """How much `others` differ between rows with the same value, and with neighbouring values."""
    rows = np.random.default_rng(0).permutation(np.flatnonzero(column.notna()))
    values = column.to_numpy(float, na_value=np.nan)
    rows = rows[values[rows].argsort(kind="stable")]
    steps, same = others.iloc[rows].diff().abs().iloc[1:], np.diff(values[rows]) == 0
    return steps[same].mean(), steps[~same].mean()
