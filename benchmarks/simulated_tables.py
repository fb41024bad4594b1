"""Simulated tables of each kind. Each function returns rows to fit, and new rows to judge by.

The target is always the column y.
"""

import numpy as np
import pandas as pd

Tables = tuple[pd.DataFrame, pd.DataFrame]
NEW = 4_000


def _independent(random: np.random.Generator, rows: int) -> pd.DataFrame:
    table = pd.DataFrame(random.normal(size=(rows + NEW, 3)), columns=["a", "b", "c"])
    return table.assign(kind=random.choice(["red", "green", "blue"], rows + NEW))


def _effect(table: pd.DataFrame) -> pd.Series:
    return 0.6 * table.a + 0.5 * np.tanh(2 * table.b) + 0.4 * (table.kind == "red")


def _parted(table: pd.DataFrame, rows: int) -> Tables:
    return table.iloc[:rows], table.iloc[rows:]


def even_errors(random: np.random.Generator, rows: int = 1_500) -> Tables:
    table = _independent(random, rows)
    return _parted(table.assign(y=_effect(table) + random.normal(0, 0.4, len(table))), rows)


def uneven_errors(random: np.random.Generator, rows: int = 1_500) -> Tables:
    table = _independent(random, rows)
    errors = random.normal(0, 0.3 * np.exp(0.6 * table.a))
    return _parted(table.assign(y=_effect(table) + errors), rows)


def prices(random: np.random.Generator, rows: int = 1_500) -> Tables:
    table = _independent(random, rows)
    return _parted(table.assign(y=random.lognormal(5 + _effect(table), 0.7).round(2)), rows)


def small_counts(random: np.random.Generator, rows: int = 1_500) -> Tables:
    table = _independent(random, rows)
    return _parted(table.assign(y=random.poisson(np.exp(_effect(table) - 1))), rows)


def scattered_counts(random: np.random.Generator, rows: int = 1_500) -> Tables:
    table = _independent(random, rows)
    means = np.exp(2 + _effect(table)) * random.gamma(2, 1 / 2, len(table))
    return _parted(table.assign(y=random.poisson(means)), rows)


def ratings(random: np.random.Generator, rows: int = 500) -> Tables:
    table = _independent(random, rows)
    score = 3 * _effect(table) + random.logistic(size=len(table))
    return _parted(table.assign(y=1 + np.digitize(score, [-3, -1, 1, 3])), rows)


def rare_yes(random: np.random.Generator, rows: int = 1_500) -> Tables:
    table = _independent(random, rows)
    score = 2.5 * _effect(table) + random.logistic(size=len(table))
    return _parted(table.assign(y=np.where(score > 5, "yes", "no")), rows)


def patients(random: np.random.Generator, signal: float = 1.0) -> Tables:
    """150 patients with 8 similar visits each, and one answer for each patient."""
    people = _independent(random, 150).rename_axis("patient_id").reset_index()
    people["y"] = signal * 3 * _effect(people) + random.logistic(size=len(people)) > 0
    visits = people.loc[people.index.repeat(8)].reset_index(drop=True)
    visits[["a", "b", "c"]] += random.normal(0, 0.05, (len(visits), 3))
    return _parted(visits, 150 * 8)


def coin_patients(random: np.random.Generator) -> Tables:
    return patients(random, signal=0)


def copied_noise(random: np.random.Generator) -> Tables:
    table = pd.DataFrame(random.normal(size=(400 + NEW, 6))).add_prefix("x")
    once, new = _parted(table.assign(y=random.random(len(table)) < 0.5), 400)
    return pd.concat([once] * 3, ignore_index=True), new


def daily_sales(random: np.random.Generator, rows: int = 900) -> Tables:
    days = pd.date_range("2021-01-04", periods=rows + rows // 5)
    offer = random.random(len(days)) < 0.2
    means = 200 + 0.1 * np.arange(len(days)) + 60 * (days.day_of_week >= 5) + 30 * offer
    table = pd.DataFrame({"day": days, "offer": offer, "y": random.normal(means, 12).round(2)})
    return _parted(table, rows)


def random_walks(random: np.random.Generator, rows: int = 900) -> Tables:
    walks = random.normal(size=(rows + rows // 5, 5)).cumsum(axis=0)
    table = pd.DataFrame(walks, columns=["a", "b", "c", "d", "y"])
    return _parted(table.assign(day=pd.date_range("2021-01-04", periods=len(table))), rows)


WITH_SIGNAL = [
    *(even_errors, uneven_errors, prices, small_counts, scattered_counts),
    *(ratings, rare_yes, patients, daily_sales),
]
WITHOUT_SIGNAL = [coin_patients, copied_noise, random_walks]
