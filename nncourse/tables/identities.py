"""Which columns say who or what a row is, rather than what it is like."""

import re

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
_COUNTER = re.compile(r"(?i)(^|[\W_])(no|nr|number|index|key|code)\.?$|^(#|unnamed)|(#|nummer)$")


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


def comes_in_runs(column: pd.Series) -> bool:
    """Numbers that each hold for a few rows, unsorted, as an animal's tag or its weight do."""
    if column.dtype.kind not in "iuf" or _PLACE.search(str(column.name)):
        return False
    steps = np.diff(column.dropna().to_numpy(float))
    runs, turns = np.count_nonzero(steps) + 1, min((steps > 0).sum(), (steps < 0).sum())
    return bool(MANY <= runs <= min(len(steps) / 2, 1.5 * column.nunique()) and turns > runs / 5)


def names_groups(column: pd.Series) -> bool:
    """An ID with many values that repeat: by its name, or by its labels."""
    name, kinds = str(column.name), column.nunique()
    if not MANY <= kinds <= 0.9 * column.count() or _PLACE.search(name):
        return False
    if column.dtype.kind in "iuf":
        return named_as_code(column)
    coded = all(_LABEL.fullmatch(str(label)) for label in column.dropna().unique())
    return bool(_ID.search(name) or (coded and not _KIND.search(name)))
