"""The real data that ships with the course. docs/datasets.md has the credits."""

import csv
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from nncourse.guards.inputs import Array, choose

Columns = str | Sequence[str]


def path(name: str) -> Path:
    """The file of a real data set, such as "cars": CSV, or a name on each line for "names"."""
    folder = Path(__file__).parent
    files = sorted([*folder.glob("*.csv"), folder / "names.txt"])
    return choose("data set", name, {file.stem: file for file in files})


def cars(*wanted: Columns) -> tuple[Array, ...]:
    """One array for each column name or list of names, without the rows that have a gap in any.

    Columns: name, mpg, cylinders, displacement, horsepower, weight, acceleration, year, origin.
    Numbers come as shape (n, columns), and a text column as shape (n,).
    """
    return _load("cars", wanted)


def penguins(*wanted: Columns) -> tuple[Array, ...]:
    """Like `cars`.

    Columns: species, island, bill_length, bill_depth, flipper_length, body_mass, sex, year.
    """
    return _load("penguins", wanted)


def bank(*wanted: Columns) -> tuple[Array, ...]:
    """Like `cars`. A bank's sales calls; `duration` is known only once the call is over.

    Columns: age, job, marital, education, default, balance, housing, loan, contact, day, month,
    duration, campaign, pdays, previous, poutcome, subscribed.
    """
    return _load("bank", wanted)


def diamonds(*wanted: Columns) -> tuple[Array, ...]:
    """Like `cars`. Columns: carat, cut, color, clarity, price."""
    return _load("diamonds", wanted)


def bikes(*wanted: Columns) -> tuple[Array, ...]:
    """Like `cars`. Columns: dteday, hr, workingday, weathersit, temp, casual, registered."""
    return _load("bikes", wanted)


def wines(*wanted: Columns) -> tuple[Array, ...]:
    """Like `cars`.

    Columns: fixed_acidity, volatile_acidity, citric_acid, residual_sugar, chlorides,
    free_sulfur_dioxide, total_sulfur_dioxide, density, ph, sulphates, alcohol, quality.
    """
    return _load("wines", wanted)


def names() -> list[str]:
    """32,033 first names, in the letters a to z."""
    return path("names").read_text(encoding="utf-8").split()


def digits() -> tuple[Array, Array]:
    """1,797 images as rows of 64 pixels from 0 to 16, and the digit that each one shows."""
    table = np.loadtxt(path("digits"), delimiter=",", skiprows=1)
    return table[:, :-1], table[:, -1].astype(int)


def _load(name: str, wanted: Sequence[Columns]) -> tuple[Array, ...]:
    with path(name).open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    table = dict(zip(header, np.array(rows, dtype=object).T, strict=True))
    groups = [
        list(group) if np.iterable(group) and not isinstance(group, str) else [group]
        for group in wanted
    ]
    if not groups or not all(groups):
        raise ValueError(f"Name the columns of {name} that you want, from {', '.join(header)}.")
    used = [choose("column", column, table) for group in groups for column in group]
    complete = np.all([column != "" for column in used], axis=0)

    def as_array(group: list[str]) -> Array:
        values = np.column_stack([table[column][complete] for column in group])
        try:
            return values.astype(float)
        except ValueError:
            if len(group) == 1:
                return values[:, 0].astype(str)
        raise ValueError(f"{group} includes text. Ask for each text column on its own.")

    return tuple(map(as_array, groups))
