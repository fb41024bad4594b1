import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_digits

from nncourse import datasets

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=30)
GENERATORS = ["sine", "spirals", "students", "incomes", "rentals"]
ROWS_AND_GAPS = {
    "cars": (406, 14),
    "penguins": (344, 19),
    "bank": (4521, 0),
    "diamonds": (5000, 0),
    "bikes": (4000, 0),
    "wines": (1359, 0),
}


@pytest.mark.parametrize("name", ROWS_AND_GAPS)
def test_files_are_whole_and_their_loaders_list_the_columns(name):
    table = pd.read_csv(datasets.path(name))
    assert (len(table), table.isna().sum().sum()) == ROWS_AND_GAPS[name]
    listed = getattr(datasets, name).__doc__.split("Columns:")[1].split(".")[0]
    assert listed.replace(",", " ").split() == list(table)


@seeded
@given(st.sampled_from(list(ROWS_AND_GAPS)), st.data())
def test_any_choice_of_columns_agrees_with_pandas(name, data):
    table = pd.read_csv(datasets.path(name))
    numeric = list(table.select_dtypes("number"))
    group = data.draw(st.lists(st.sampled_from(numeric), min_size=1, max_size=3))
    single = data.draw(st.sampled_from(list(table)))
    x, t = getattr(datasets, name)(group, single)
    complete = table.dropna(subset=[*group, single])
    assert_allclose(x, complete[group].to_numpy(float))
    assert t.tolist() == complete[[single] if single in numeric else single].to_numpy().tolist()


def test_the_cars_have_no_1981():
    """docs/datasets.md explains why."""
    (year,) = datasets.cars("year")
    assert ((year == 1981).sum(), (year == 1982).sum()) == (0, 61)


def test_names_are_spelled_with_26_letters():
    names = datasets.names()
    assert (len(names), names[0], len(set("".join(names)))) == (32_033, "emma", 26)


def test_digits_equal_scikit_learns():
    for ours, theirs in zip(datasets.digits(), load_digits(return_X_y=True), strict=True):
        assert_array_equal(ours, theirs)


@seeded
@given(st.sampled_from(GENERATORS), st.integers(1, 50), st.integers(0, 2**70))
def test_generators_give_n_rows_decided_by_the_seed(name, n, seed):
    generate = getattr(datasets, name)
    for first, again in zip(generate(n, seed), generate(n, seed), strict=True):
        assert len(first) == n
        assert_array_equal(first, again)
    assert not np.array_equal(generate(30, seed)[0], generate(30, seed + 1)[0])


def test_xor_and_sine_follow_their_rules():
    x, t = datasets.xor()
    assert len(np.unique(x, axis=0)) == 4
    assert_array_equal(t[:, 0], x[:, 0] != x[:, 1])
    x, t = datasets.sine(1000)
    assert 0 <= x.min() < 0.1 and 6.3 < x.max() <= 6.4
    assert_allclose(t, np.sin(x))


def test_spirals_follow_their_rule():
    x, arm = datasets.spirals(30_000)
    point = x[:, 0] + 1j * x[:, 1]
    noise = np.angle(point * np.exp(-1j * (2 * np.pi * arm / 3 + 2.25 * np.abs(point))))
    assert_allclose([noise.mean(), noise.std()], [0, 0.22], atol=0.01)


def test_students_pass_as_often_as_their_true_chance():
    _, passed, chance = datasets.students(50_000)
    for band in (chance < 0.3, (chance > 0.3) & (chance < 0.7), chance > 0.7):
        assert_allclose(passed[band].mean(), chance[band].mean(), atol=0.015)


def test_incomes_have_noise_of_four_around_their_rule():
    age, sex, education, income = datasets.incomes(50_000)
    rows = pd.DataFrame({"age": age[:, 0], "sex": sex, "level": education, "income": income[:, 0]})
    assert_allclose(rows.groupby(["age", "sex", "level"]).income.var().mean(), 16, rtol=0.03)
    assert_allclose(rows.groupby("sex").income.mean().diff().iloc[1], 3, atol=0.5)


def test_rentals_are_poisson_counts():
    _, count, mean = datasets.rentals(50_000)
    assert_allclose([count.mean(), np.var(count - mean)], mean.mean(), rtol=0.03)


@seeded
@given(st.integers(10, 60), st.floats(0.1, 0.9), st.integers(0, 99))
def test_split_keeps_rows_together_and_uses_each_once(n, share, seed):
    x, t = np.arange(n), pd.Series(-np.arange(n), index=range(n, 0, -1))
    x_train, x_test, t_train, t_test = datasets.split(x, t, share=share, seed=seed)
    assert sorted([*x_train, *x_test]) == list(range(n))
    assert abs(len(x_test) - share * n) <= 0.5
    assert_array_equal([*t_train, *t_test], [*-x_train, *-x_test])


def test_split_keeps_the_gaps_of_a_masked_array():
    heights = np.ma.masked_equal([[170], [-999], [180], [-999], [160], [175]], -999)
    for part, rows in zip(datasets.split(heights), datasets.split(range(6)), strict=True):
        assert part.tolist() == heights[rows].tolist()


def test_the_seed_decides_the_split():
    first, again, other = (datasets.split(range(100), seed=seed)[1] for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() and set(first) != set(other)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: datasets.cars(), "Name the columns.*mpg"),
        (lambda: datasets.cars("mass"), "'mass'.*'weight'"),
        (lambda: datasets.cars(["mpg", "origin"]), "text column on its own"),
        (lambda: datasets.path("iris"), "'cars', 'diamonds', 'digits', 'names'"),
        (lambda: datasets.sine(0), "n is 0"),
        (lambda: datasets.split([1, 2, 3], [1, 2]), r"\[3, 2\] rows"),
        (lambda: datasets.split([1, 2, 3], share=25), "between 0 and 1"),
        (lambda: datasets.split(pd.Series(range(8)), pd.Series(range(8))[::-1]), "indexes"),
        (lambda: datasets.split([1]), "one side empty"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
