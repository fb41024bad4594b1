"""Scores for predictions y against targets t. A stack's predictions get one score per member."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nncourse.encoding import OneHot, is_constant, label_list
from nncourse.guards.inputs import Array, as_array, check_same_rows, numbers, whole_number
from nncourse.guards.labels import check_same_coding, probabilities, yes_or_no
from nncourse.guards.targets import check_class_numbers, check_probabilities, check_shares


def rmse(y: ArrayLike, t: ArrayLike) -> Any:
    """The root of the mean squared error, in the target's units."""
    y, t = _paired(y=y, t=t)
    return np.sqrt(np.mean((y - t) ** 2, axis=(-2, -1)))


def r_squared(y: ArrayLike, t: ArrayLike) -> Any:
    """1 for perfect predictions, 0 for the mean of t, below 0 for worse; averaged over outputs."""
    y, t = _paired(y=y, t=t)
    if is_constant(t).any():
        raise ValueError("A column of t has a single value, so R² is undefined. Use rmse.")
    return np.mean(1 - np.mean((y - t) ** 2, axis=-2) / t.var(axis=0), axis=-1)


def share_within(y: ArrayLike, t: ArrayLike, tolerance: float) -> Any:
    """The share of predictions that miss by no more than the tolerance."""
    y, t = _paired(y=y, t=t)
    limit = numbers("tolerance", tolerance)
    if limit.size != 1 or limit.item() < 0:
        raise ValueError(f"tolerance is {tolerance!r}. It must be one number, 0 or more.")
    return np.mean(np.abs(y - t) <= limit.item(), axis=(-2, -1))


def coverage(lower: ArrayLike, upper: ArrayLike, t: ArrayLike) -> Any:
    """The share of targets that lie in their interval, its ends included."""
    check_same_rows(lower=lower, upper=upper)
    (lower, _), (upper, t) = _paired(lower=lower, t=t), _paired(upper=upper, t=t)
    if (lower > upper).all():
        raise ValueError("Every lower end is above its upper end. Pass lower, upper, t.")
    return np.mean((lower <= t) & (t <= upper), axis=(-2, -1))


def accuracy(predicted: ArrayLike, actual: ArrayLike) -> Any:
    """The share of rows whose predicted label (not probability) is the actual one."""
    predicted, actual = _paired(as_array, predicted=predicted, actual=actual)
    check_same_coding(set(label_list(predicted.ravel())), set(label_list(actual.ravel())))
    return np.mean((predicted == actual).all(axis=-1), axis=-1)


def precision(predicted: ArrayLike, actual: ArrayLike) -> Any:
    """Of the rows predicted to be yes, the share that are. NaN if there are none."""
    predicted, actual = _paired(yes_or_no, predicted=predicted, actual=actual)
    return _share(predicted & actual, of=predicted)


def recall(predicted: ArrayLike, actual: ArrayLike) -> Any:
    """Of the rows that are yes, the share predicted to be. NaN if there are none."""
    predicted, actual = _paired(yes_or_no, predicted=predicted, actual=actual)
    return _share(predicted & actual, of=actual)


def confusion_matrix(predicted: ArrayLike, actual: ArrayLike, classes: Sequence[Any]) -> Array:
    """Counts, with a row for each actual class and a column for each predicted one."""
    encoder = OneHot(classes)
    order = [encoder.classes.index(label) for label in label_list(classes)]
    if len(order) > len(encoder.classes):
        raise ValueError(f"classes is {list(classes)}, with repeats. List each class once.")
    check_same_rows(predicted=predicted, actual=actual)
    said, was = _paired(predicted=encoder.encode(predicted), actual=encoder.encode(actual))
    if not (said.any(axis=1).all() and was.any(axis=1).all()):
        raise ValueError(f"Some labels are not among the classes {list(classes)}. List them all.")
    return (was[:, order].T @ said[:, order]).astype(int)


def log_loss(y: ArrayLike, t: ArrayLike) -> Any:
    """The mean cross-entropy of probabilities y.

    Rows of y that sum to 1 are over classes, and t is one-hot rows or class numbers. Otherwise
    each column is the chance of a yes.
    """
    check_same_rows(y=y, t=t)
    y, t = probabilities("y", y), numbers("t", t)
    one_row_each = y.ndim > 1 and y.shape[-2:-1] == t.shape[:1]
    over_classes = one_row_each and y.shape[-1] > 1 and np.allclose(y.sum(axis=-1), 1)
    if over_classes and t.size == len(t):
        check_class_numbers(t.reshape(-1, 1), y.shape[-1])
        t = t.reshape(-1, 1) == np.arange(y.shape[-1])
    y, t = _paired(y=y, t=t)
    (check_shares if over_classes else check_probabilities)(t)
    if not over_classes:
        y, t = np.concatenate([y, 1 - y], axis=-1), np.hstack([t, 1 - t])
    # A probability that was rounded to 0 would cost infinity.
    return -np.sum(t * np.log(np.maximum(y, np.finfo(float).eps)), axis=-1).mean(axis=-1)


def auc(y: ArrayLike, t: ArrayLike) -> Any:
    """The chance that a yes gets a higher y than a no does. A tie counts as half."""
    y, yes = _one_question(y, t)
    if yes.all() or not yes.any():
        raise ValueError("t has one answer only, so AUC is undefined. It needs a yes and a no.")

    def share_of_pairs(scores: Array) -> float:
        noes, yeses = np.sort(scores[~yes]), np.sort(scores[yes])
        beaten = noes.searchsorted(yeses, "left") + noes.searchsorted(yeses, "right")
        return beaten.mean() / 2 / len(noes)

    return np.apply_along_axis(share_of_pairs, -1, y)[()]


class Reliability(NamedTuple):
    """One entry per bin. An empty bin has a count of 0, and NaN for the rest."""

    predicted: Array  # the mean probability given to the bin's rows
    observed: Array  # the share of them that are yes
    count: Array  # type: ignore[assignment]


def reliability(y: ArrayLike, t: ArrayLike, bins: int = 10) -> Reliability:
    """Sort the rows into equally wide bins of probability, and see how often each comes true."""
    y, yes = _one_question(y, t)
    edges = np.arange(1, whole_number("bins", bins)) / bins
    inside = np.digitize(probabilities("y", y), edges)[..., None] == np.arange(bins)
    count = inside.sum(axis=-2)
    with np.errstate(invalid="ignore"):
        return Reliability(
            np.vecdot(inside.mT, y[..., None, :]) / count, 1.0 * yes @ inside / count, count
        )


def _share(hits: Array, of: Array) -> Any:
    with np.errstate(invalid="ignore"):
        return hits.sum(axis=(-2, -1)) / of.sum(axis=(-2, -1))


def _one_question(y: ArrayLike, t: ArrayLike) -> tuple[Array, Array]:
    y, t = _paired(y=y, t=t)
    if t.shape[1] > 1:
        raise ValueError(f"t has {t.shape[1]} columns. Pass one yes-or-no question at a time.")
    return y[..., 0], yes_or_no("t", t[:, 0])


def _paired(read: Callable[[str, Any], Array] = numbers, **both: Any) -> tuple[Array, Array]:
    """Line predictions up with targets, reading a 1-D array as a column. Nothing is broadcast."""
    check_same_rows(**both)
    y, t = (read(name, values) for name, values in both.items())
    found = f"The predictions have shape {y.shape} and the targets {t.shape}"
    if t.ndim == 1:
        t = t[:, None]
    if t.ndim == 2 and t.shape[1] == 1 and y.shape[-2:] != t.shape:
        y = y[..., None]
    if t.ndim != 2 or y.shape[-2:] != t.shape or y.size == 0:
        raise ValueError(f"{found}. Pass one prediction for each target, and at least one.")
    return y, t
