"""The exercises of lesson 11: the steps around training."""

from collections.abc import Callable
from functools import cache

import numpy as np

from nncourse import datasets, metrics
from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.comparing import line_up
from nncourse.checker.samples import column, drawn, flat, rewritten, table, words
from nncourse.encoding import OneHot, Scaler
from nncourse.exercises import common
from nncourse.guards.inputs import Array
from nncourse.heads import Poisson
from nncourse.network import Network
from nncourse.optimizers import Adam
from nncourse.training import train


def split_three_ways(n: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    order, fifth = rng.permutation(n), n // 5
    return order[2 * fifth :], order[fifth : 2 * fifth], order[:fifth]


def fill_gaps(train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    medians = np.nanmedian(train, axis=0)
    return np.where(np.isnan(train), medians, train), np.where(np.isnan(test), medians, test)


def best_epoch(losses: list[float], patience: int) -> int:
    best = 0
    for epoch, loss in enumerate(losses):
        if loss < losses[best]:
            best = epoch
        if epoch - best >= patience:
            break
    return best


def baseline_accuracy(train_labels: list, test_labels: list) -> float:
    labels, counts = np.unique(train_labels, return_counts=True)
    return np.mean(np.asarray(test_labels) == labels[counts.argmax()])


OVERLAP = Mistake(
    "overlap",
    "Some rows are used more than once. A held-out row that was also trained on makes the score "
    "look better than it is. Shuffle once, and cut that one order into three.",
)


WRONG_SIZES = Mistake(
    "wrong-sizes",
    "The parts have the wrong sizes. Validation and test, second and third, should each have "
    "n // 5 rows. The first part, for training, should have all the rest.",
)
NOT_ROW_NUMBERS = Mistake(
    "not-row-numbers", "Each part should be a flat array of whole numbers from 0 to n − 1."
)
NOT_SHUFFLED = Mistake(
    "not-shuffled",
    "The rows are not shuffled. Tables are often sorted, by date or by class, and the held-out "
    "rows would then be unlike the training rows.",
)


def _are_row_numbers(part: Array, n: int) -> bool:
    return part.ndim == 1 and all(isinstance(row, np.integer) and 0 <= row < n for row in part)


def _judge_split(answer: Callable) -> Mistake | None:
    splits = []
    for n, seed in [(10, 0), (14, 0), (23, 0), (100, 0), (100, 0), (100, 1)]:
        result = answer(n, np.random.default_rng(seed))
        line_up(result, (0, 0, 0), ("training", "validation", "test"))  # three lots of numbers
        parts = [np.asarray(part) for part in result]
        if not all(_are_row_numbers(part, n) for part in parts):
            return NOT_ROW_NUMBERS
        if len(set(rows := np.concatenate(parts))) < len(rows):
            return OVERLAP
        if [len(part) for part in parts] != [n - 2 * (n // 5), n // 5, n // 5]:
            return WRONG_SIZES
        splits.append([set(part) for part in parts])
    first, again, other = splits[-3:]
    if any(max(part) - min(part) + 1 == len(part) for part in first):
        return NOT_SHUFFLED
    is_seeded = first == again and all(a != b for a, b in zip(first, other, strict=True))
    return None if is_seeded else common.IGNORES_RNG


def _never_reset(losses: Array, patience: int) -> np.intp:
    failures = np.cumsum(losses[1:] >= np.minimum.accumulate(losses)[:-1])
    return np.argmin(losses[: 1 + np.sum(failures < patience)])


HIRE_ROWS = np.s_[0::8], np.s_[3::8]  # the known hours, and the new


def predict_hires(known: dict, new: dict) -> np.ndarray:
    days, typical = OneHot(known["day"]), np.nanmedian(known["temperature"])

    def encode(table: dict) -> np.ndarray:
        temperature = np.where(np.isnan(table["temperature"]), typical, table["temperature"])
        return np.column_stack([table["hour"], temperature, days.encode(table["day"])])

    scaler, net = Scaler(encode(known)), Network([4, 8, 1], head=Poisson())
    train(net, scaler.apply(encode(known)), known["hires"], 200, optimizer=Adam(0.03))
    return net.predict(scaler.apply(encode(new)))


@cache  # repair calls the judge hundreds of times
def _hires() -> tuple[dict, dict, Array, float]:
    """The known table, the new one, its actual hires, and the linear model's error on them."""
    hour, working, warmth, hires = datasets.bikes("hr", "workingday", "temp", "casual")
    day = np.where(working, "working", "free")
    temperature = np.where(np.arange(len(hour))[:, None] % 25, 41 * warmth, np.nan)
    columns = {"hour": hour, "day": day, "temperature": temperature, "hires": hires}
    known, new = ({name: c[rows, 0] for name, c in columns.items()} for rows in HIRE_ROWS)
    actual = new.pop("hires")
    x = np.hstack([hour, working, warmth, np.ones_like(hour)])
    line = x[HIRE_ROWS[1]] @ np.linalg.lstsq(x[HIRE_ROWS[0]], hires[HIRE_ROWS[0]])[0]
    return known, new, actual, float(metrics.rmse(line, actual))


def _judge_hires(answer: Callable) -> Mistake | None:
    known, new, actual, to_beat = _hires()
    y = np.asarray(answer(known, new), dtype=float).ravel()
    if y.shape != actual.shape or not np.isfinite(y).all():
        return Mistake(
            "not-predictions",
            f"Return one finite number for each of the {len(actual)} new rows. A gap that is "
            "left among the inputs turns predictions into NaN.",
        )
    error = metrics.rmse(y, actual)
    score = f"Your held-out RMSE is {error:.0f} hires, and the linear model's is {to_beat:.0f}."
    if error > 0.85 * to_beat:
        return Mistake(
            "poor-score",
            f"{score} Aim for {0.85 * to_beat:.0f} or less. Are all three columns in, and scaled? "
            "Is there a hidden layer? Does the head suit the target's size, and its units?",
        )
    if y.min() < 0:
        return Mistake(
            "negative-count",
            f"{score} But {np.sum(y < 0)} predictions are below zero. Which head suits a count?",
        )
    return None


register(
    Exercise(
        solution=split_three_ways,
        section="Split first",
        hints=Hints(
            "Shuffle the row numbers once, with `rng.permutation`, and cut that one array into "
            "three slices that meet end to end.",
            r"With $k$ = `n // 5`, the slices have $n - 2k$, $k$ and $k$ rows.",
        ),
        judge=_judge_split,
    ),
    Exercise(
        solution=fill_gaps,
        section="Encode",
        hints=Hints(
            "`np.nanmedian` ignores the gaps, and `np.isnan` finds them. Measure on the training "
            "rows only. `np.where` builds a new array and leaves the old one alone.",
            r"Where $x_{ij}$ is NaN, use the median of the known values in column $j$ of `train`.",
        ),
        returns=("train", "test"),
        cases=[
            (column(1, 2, np.nan, 9), column(np.nan, 20, 30)),
            (table([1, 10], [np.nan, 20], [3, np.nan], [8, 70]), table([np.nan, 90], [5, np.nan])),
            (table([1, 4, 7], [2, np.nan, 0], [6, 9, 5]), table([np.nan, 1, np.nan])),
            (table([1, 5], [2, 8]), table([3, 4])),
        ],
        mistakes=[
            Mistake(
                "own-statistics",
                "The test gaps are filled from the test rows. A single new row has no median of "
                "its own, so whatever is learned from data must come from the training rows.",
                lambda a, b: (fill_gaps(a, a)[0], fill_gaps(b, b)[0]),
            ),
            Mistake(
                "pooled-statistics",
                common.POOLED_STATISTICS,
                rewritten(fill_gaps, "nanmedian(train", "nanmedian(np.vstack([train, test])"),
            ),
        ],
    ),
    Exercise(
        solution=best_epoch,
        section="How long should we train?",
        hints=Hints(
            "Walk through the losses, remembering where the lowest so far was. A new lowest "
            "restarts the wait. Once you stop, the later losses do not exist.",
            r"Stop at the first epoch where $\text{epoch} - \text{best} \ge \text{patience}$, and "
            r"return $\text{best}$.",
        ),
        lists_will_do=True,
        # Each wrong rule picks a different run of answers from these curves.
        cases=[
            (flat(5, 3, 4, 4.5, 2, 2.5), 2),
            (flat(9, 7, 8, 6, 6.5, 5, 5.5, 5.8, 6.2, 1), 2),
            (flat(8, 4, 7, 6, 5, 4.5, 3, 3.5), 3),
            (flat(4, 3, 2.5, 1.5), 2),
            (flat(2.5, 3, 1, 4), 1),
            (flat(7, 3.5, 3.8, 3.6), 5),
            *((5 + drawn(14, seed=k) - np.arange(14) / 7, 2 + k % 2) for k in range(6)),
        ],
        edges=[(flat(5, 3, 3, 3, 2), 2), (flat(4, 2, 2, 6), 3), (flat(0.5), 1)],
        mistakes=[
            Mistake(
                "no-patience",
                "This is the lowest loss of the whole run. Training would have stopped before "
                "reaching it, so patience has to be taken into account.",
                lambda losses, patience: np.argmin(losses),
            ),
            Mistake(
                "never-reset",
                "The count of failures is never reset. Only failures in a row count, so a new "
                "lowest loss starts the wait afresh.",
                _never_reset,
            ),
            Mistake(
                "against-previous",
                "Each loss is compared with the one before it. It has to beat the lowest so far, "
                "or a slow recovery would keep training alive.",
                rewritten(best_epoch, "losses[best]", "losses[epoch - 1]"),
            ),
        ],
    ),
    Exercise(
        solution=baseline_accuracy,
        section="An easy score",
        hints=Hints(
            "The baseline is a model too: it learns one label from the training rows and is "
            "scored on the test rows. `np.unique` with `return_counts=True` counts the labels.",
            r"The share of `test_labels` that equal the commonest of `train_labels`.",
        ),
        lists_will_do=True,
        cases=[
            (words("cat dog dog"), words("cat cat dog cat cat")),
            (words("c b a b b c"), words("b a b c a a a")),
            (words("no no yes no"), words("no no yes no no yes no no")),
            (words("a c c c b"), words("b b a c c b b b a a")),
            (np.array([2, 0, 1, 1, 2, 1]), np.array([1, 0, 0, 2, 0, 1, 0, 0, 1])),
        ],
        edges=[(words("a b b"), words("a c"))],
        mistakes=[
            Mistake(
                "peeks-at-test",
                "The commonest label is taken from the test rows. That peeks at the answers, "
                "which the network it is compared with cannot do.",
                lambda a, b: baseline_accuracy(b, b),
            ),
        ],
    ),
    Exercise(
        solution=predict_hires,
        section="From a raw table to a score",
        hints=Hints(
            "Follow this lesson's `encode`: fill the gaps, make one-hot columns of the words, and "
            "standardise, all by rules from `known`. Then ask what one target looks like.",
            "A count: `head=nncourse.heads.Poisson()` on the raw hires, with about 8 hidden units "
            "and 200 epochs of `Adam(0.03)`.",
        ),
        judge=_judge_hires,
    ),
)
