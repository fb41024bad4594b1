"""The test rows are like new rows: other copies, other groups, later days."""

import numpy as np
import pandas as pd
import pytest

from benchmarks import simulated_tables as simulated
from nncourse import fit_table


def table_of(kind, **options):
    return kind(np.random.default_rng(0), **options)[0]


def shared(model, column):
    """How many of a column's values occur in more than one of the three parts."""
    parts = model.training_rows, model.validation_rows, model.test_rows
    return sum(column.iloc[rows].nunique() for rows in parts) - column.nunique()


@pytest.mark.parametrize(
    ("name", "form"),
    [("patient_id", int), ("Subject", int), ("Customer #", int), ("CustNo", int)]
    + [
        ("who", "P{}".format),
        ("who", "p{}@example.org".format),
        ("Kundennummer", lambda n: n + 1001),
    ],
)
def test_a_repeating_id_holds_out_whole_groups(name, form):
    table = table_of(simulated.coin_patients).rename(columns={"patient_id": name})
    table[name] = table[name].map(form)
    model = fit_table(table, "y")
    assert shared(model, table[name]) == 0 and name not in model.features
    assert abs(model.score - 0.5) < 0.25  # 30 patients give a standard deviation of 0.09
    assert f"Whole groups of '{name}'" in model.how_split


@pytest.mark.parametrize("tags", [np.arange(60), np.random.default_rng(1).permutation(60) + 2000])
@pytest.mark.parametrize("shuffled", [False, True])
def test_groups_are_found_under_any_name(tags, shuffled):
    rng = np.random.default_rng(0)
    weight, height, milk = rng.normal(500, 60, (3, 60)).round().repeat(8, axis=1)
    table = pd.DataFrame({"cow": tags.repeat(8), "weight": weight, "height": height})
    table = table.assign(feed=rng.normal(size=480), milk=milk + rng.normal(0, 10, 480))
    table = table.sample(frac=1, random_state=0) if shuffled else table
    model = fit_table(table, "milk")
    assert shared(model, table["cow"]) == 0
    assert "weight" in model.features and "cow" not in model.features
    assert "beats" not in model.verdicts[0]


def test_a_measurement_that_repeats_makes_no_groups():
    rng = np.random.default_rng(0)
    hour, age = rng.integers(0, 24, 900), rng.integers(20, 70, 900)
    table = pd.DataFrame({"hour": hour, "age": age, "born": 2020 - age})
    table["visits"] = rng.normal(0, 3, 24)[hour] + age + rng.normal(0, 0.1, 900)
    assert "at random" in fit_table(table, "visits").how_split


def test_a_short_list_of_products_is_shared_by_all_parts():
    rng = np.random.default_rng(0)
    price, weight, sales = rng.uniform(1, 99, (3, 25))[:, rng.integers(0, 25, 1500)]
    table = pd.DataFrame({"price": price, "weight": weight, "sales": rng.normal(sales, 3)})
    assert "Whole groups" not in fit_table(table, "sales").how_split


def test_a_log_against_elapsed_seconds_is_tested_on_its_end():
    walks = np.random.default_rng(0).normal(size=(600, 3)).cumsum(axis=0)
    table = pd.DataFrame(walks, columns=["a", "b", "y"]).assign(elapsed_s=np.arange(600) * 60)
    model = fit_table(table, "y")
    assert model.test_rows.min() > model.training_rows.max()
    assert "beats" not in model.verdicts[0]


@pytest.mark.parametrize("kind", ["walks", "takes"])
def test_rows_that_are_like_their_neighbours_are_tested_on_the_end(kind):
    rng = np.random.default_rng(0)
    speakers = rng.normal(size=(60, 4)).repeat(10, axis=0) + rng.normal(0, 0.1, (600, 4))
    values = speakers if kind == "takes" else rng.normal(size=(600, 4)).cumsum(axis=0)
    model = fit_table(pd.DataFrame(values, columns=list("abcy")).assign(reading=range(600)), "y")
    assert model.test_rows.min() > model.training_rows.max()
    assert "beats" not in model.verdicts[0]


@pytest.mark.parametrize("order", [["a"], ["y"], ["kind", "a"], ["kind"]])
def test_a_sorted_file_is_no_series(order):
    rng = np.random.default_rng(0)
    a, kind = rng.normal(size=300), rng.integers(0, 3, 300)
    table = pd.DataFrame({"a": a, "b": a + 9 * kind, "kind": kind, "y": 2 * a + 30 * kind})
    assert "at random" in fit_table(table.sort_values(order), "y").how_split


def test_later_days_may_hold_only_new_classes():
    table = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=100), "a": np.arange(100) % 7})
    table["y"] = ["red", "green", "blue"] * 26 + ["pink"] * 22
    assert fit_table(table, "y").score == 0


def test_a_state_that_switches_only_a_few_times_is_tested_on_the_end():
    walks = np.random.default_rng(0).normal(size=(600, 3)).cumsum(axis=0)
    table = pd.DataFrame(walks, columns=list("abc")).assign(y=np.repeat(["on", "off"] * 4, 75))
    model = fit_table(table, "y")
    assert model.test_rows.min() > model.training_rows.max()


def test_split_overrides_the_choice():
    table = table_of(simulated.coin_patients).head(400)
    assert shared(fit_table(table, "y", split="random"), table["patient_id"]) > 0
    by_kind = fit_table(table, "y", split="Kind")
    assert shared(by_kind, table["kind"]) == 0 and "kind" not in by_kind.features


def test_of_two_ids_the_one_that_contains_the_other_is_used():
    table = table_of(simulated.coin_patients).head(400).assign(visit_id=np.arange(400) // 2)
    assert shared(fit_table(table, "y"), table["patient_id"]) == 0


@pytest.mark.parametrize("extra", [{}, {"id": range(1200)}])
def test_copies_stay_on_one_side(extra):
    table = table_of(simulated.copied_noise).assign(**extra)
    model = fit_table(table, "y")
    assert shared(model, table["x0"]) == 0
    assert abs(model.score - 0.5) < 0.15
    assert "there are 800" in model.how_split


def test_rows_that_are_equal_by_chance_are_no_copies():
    a, b = np.random.default_rng(0).integers(0, 4, (2, 300))
    model = fit_table(pd.DataFrame({"a": a, "b": b, "y": (a + b) % 2}).astype("category"), "y")
    assert model.score == 1 and "Copies" not in repr(model)


def test_rows_that_differ_in_their_date_are_no_copies():
    days = pd.date_range("2024-03-01", periods=28).strftime("%Y-%m-%d")
    table = pd.DataFrame({"day": days, "route": ["A", "B"] * 14, "y": [104.5, 251.5] * 14})
    assert "cop" not in repr(fit_table(table, "y")).lower()


@pytest.mark.parametrize(
    "change",
    [
        lambda t: t,
        lambda t: t.iloc[::-1],
        lambda t: t.sample(frac=1, random_state=0),
        lambda t: t.assign(day=t.day.dt.strftime("%m/%d/%y")),
        lambda t: t.assign(day=t.day.dt.strftime("%Y-%m-%dT08:00:00Z")),
        lambda t: t.assign(day=t.day.dt.strftime("%Y/%m/%d 3:04:05 PM GMT+1")),
        lambda t: t.assign(day=t.day.dt.tz_localize("UTC")),
    ],
    ids=[
        "in order",
        "newest first",
        "shuffled",
        "short years",
        "with a zone",
        "a form",
        "zone-aware",
    ],
)
def test_a_series_is_tested_on_its_latest_rows_and_its_weekday_and_trend_are_learned(change):
    table = change(table_of(simulated.daily_sales, rows=400))
    model = fit_table(table, "y")
    assert sorted(table.index[model.test_rows]) == list(range(320, 400))
    assert model.score > 0.7 and "trend, weekday" in model.columns["day"]
    np.testing.assert_allclose(model.predict(table.iloc[model.test_rows[:1]]), model.predicted[0])


def test_dates_that_are_no_series_leave_the_split_random():
    table = table_of(simulated.even_errors, rows=200)
    born = pd.to_datetime(np.random.default_rng(0).integers(0, 10_000, 200), unit="D")
    assert fit_table(table.assign(born=born), "y").how_split == "They were drawn at random."
    model = fit_table(table.assign(born=born), "y", split="born")
    assert born[model.test_rows].min() > born[model.validation_rows].max()


def test_random_walks_show_no_skill():
    model = fit_table(table_of(simulated.random_walks), "y")
    assert "beats" not in model.verdicts[0] and model.score < 0.1


MONTHS = pd.date_range("2005-01-01", periods=200, freq="MS")


@pytest.mark.parametrize(
    "when",
    [
        {"Month": MONTHS.strftime("%b-%y")},
        {"Quarter": [f"{1970 + n // 4} Q{n % 4 + 1}" for n in range(200)]},
        {"Month": MONTHS.month, "Year": MONTHS.year},
        {"Year": MONTHS.year, "Month": MONTHS.month_name()},
        {"Sent on": ["tbc", *MONTHS.date[1:]]},
    ],
    ids=["Jan-05", "1970 Q1", "year and month", "named months", "a stray word"],
)
def test_a_series_is_found_however_its_periods_are_written(when):
    model = fit_table(table_of(simulated.even_errors, rows=200).assign(**when), "y")
    assert model.training_rows.max() < model.validation_rows.min() < 160 <= model.test_rows.min()


@pytest.mark.parametrize(
    "when",
    [
        {"day": np.arange(200) % 30},
        {"year": np.arange(200) * 37 % 50 + 1950},
        {"year": np.sqrt(np.arange(200) * 4).astype(int) + 1990},
    ],
)
def test_days_that_start_again_and_shuffled_or_uneven_years_are_no_series(when):
    model = fit_table(table_of(simulated.even_errors, rows=200).assign(**when), "y")
    assert model.how_split == "They were drawn at random."
