"""What fit_table chooses and learns, and from which rows."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression, Ridge

from nncourse import datasets, fit_table, read_table
from nncourse.tables.codings import BinaryTarget, ClassTarget, NumberTarget
from nncourse.tables.networks import fit_linear


@pytest.fixture(scope="module")
def penguins():
    return read_table(datasets.path("penguins"))


@pytest.fixture(scope="module")
def species(penguins):
    return fit_table(penguins, "species")


def simulated(rows=120, **columns):
    random = np.random.default_rng(0)
    a, b = random.normal(size=(2, rows))
    table = pd.DataFrame({"a": a, "b": b, "y": a + b + random.normal(0, 0.3, rows)})
    return table.assign(**{name: np.resize(cells, rows) for name, cells in columns.items()})


@pytest.mark.parametrize(
    ("target", "task", "head", "least"),
    [
        ("species", "multiclass", "softmax", 0.95),
        ("sex", "binary", "sigmoid", 0.8),
        ("body_mass", "regression", "identity", 0.8),
    ],
)
def test_the_target_picks_the_head(penguins, target, task, head, least):
    model = fit_table(datasets.path("penguins"), target)
    assert (model.task, model.network.head_name) == (task, head)
    assert model.score > least > model.baseline
    parts = model.training_rows, model.validation_rows, model.test_rows, model.dropped_rows
    assert sorted(np.concatenate(parts)) == list(range(len(penguins)))
    assert len(model.dropped_rows) == penguins[target].isna().sum()

    test = penguins.iloc[model.test_rows]
    y, t = model.predict(test), test[target].to_numpy()
    by_hand = 1 - np.mean((y - t) ** 2) / t.var() if task == "regression" else np.mean(y == t)
    assert model.score == pytest.approx(by_hand)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_network_learns_what_a_line_cannot(seed):
    table = simulated(400).assign(y=lambda t: t.a * t.b)
    model = fit_table(table, "y", seed=seed)
    assert model.score > 0.9 > 0.2 > model.linear_score


def test_few_whole_numbers_are_classes_unless_asked_otherwise():
    table = simulated(y=[3, 4, 5])
    model = fit_table(table, "y")
    assert model.task == "multiclass"
    assert model.predict(table).dtype.kind == "i"
    assert 'task="regression"' in repr(model)
    assert fit_table(table, "y", task="regression").task == "regression"


@pytest.mark.parametrize("labels", [[True, False], [0.5, 1.5], ["007", "008"], [1, "many", "few"]])
def test_predictions_come_in_the_targets_own_terms(labels):
    table = simulated(a=range(len(labels)), y=np.array(labels, dtype=object))
    predicted = fit_table(table, "y").predict(table)
    assert list(map(str, predicted)) == list(map(str, table["y"]))


@pytest.mark.parametrize("target", ["species", "sex", "body_mass"])
def test_test_rows_change_nothing_that_is_learned(penguins, target):
    model = fit_table(penguins, target)
    changed, test = penguins.astype(object), model.test_rows
    changed.loc[test, ["island", "bill_depth"]] = "Atlantis"
    changed.loc[test, ["bill_length", "body_mass"]] *= 1000
    changed.loc[test, ["species", "sex"]] = "Emperor"
    changed.loc[test[:5], target] = None
    again = fit_table(changed, target)

    assert again.score != model.score
    np.testing.assert_array_equal(again.encode(penguins), model.encode(penguins))
    np.testing.assert_array_equal(again.network.parameters, model.network.parameters)
    np.testing.assert_array_equal(again.linear.parameters, model.linear.parameters)
    np.testing.assert_array_equal(again.predict(penguins), model.predict(penguins))


def test_validation_rows_only_choose_when_to_stop(penguins, species):
    changed = penguins.copy()
    changed.loc[species.validation_rows, "body_mass"] *= 3
    again = fit_table(changed, "species")
    np.testing.assert_array_equal(again.encode(penguins), species.encode(penguins))
    np.testing.assert_array_equal(again.history.loss[:, :20], species.history.loss[:, :20])
    assert again.history.validation_loss[0, 0] != species.history.validation_loss[0, 0]


def test_a_seed_repeats_and_the_table_is_untouched(penguins, species):
    table = penguins.copy()
    again = pickle.loads(pickle.dumps(fit_table(table, " Species")))
    pd.testing.assert_frame_equal(table, penguins)
    pd.testing.assert_frame_equal(again.probabilities(table), species.probabilities(table))
    assert list(fit_table(table, "species", seed=1).test_rows) != list(species.test_rows)


def test_the_linear_model_reaches_the_optimum_that_scikit_learn_finds(penguins, species):
    known = penguins.dropna()
    x = species.encode(known)
    t = known["body_mass"].to_numpy() / 1000
    coding = NumberTarget(t, "")
    ours = coding.decode(fit_linear(x, t, coding).predict(x))
    np.testing.assert_allclose(ours, Ridge().fit(x, t).predict(x), atol=1e-4)
    for column, kind in (("sex", BinaryTarget), ("species", ClassTarget)):
        t = known[column].to_numpy(object)
        theirs = LogisticRegression(tol=1e-8, max_iter=5000).fit(x, t).predict_proba(x)
        ours = kind(t, "").probabilities(fit_linear(x, t, kind(t, "")).predict(x))
        np.testing.assert_allclose(ours, theirs, atol=0.001)


def test_columns_that_cannot_help_are_left_out_with_a_reason():
    n = 120
    useless = {
        "No": (np.arange(1, n + 1), "row number"),
        "shuffled": (np.random.default_rng(0).permutation(n), "row number"),
        "customerID": (np.arange(n) * 977, "ID"),
        "ticket": ([f"T{i}" for i in range(n)], "ID"),
        "remark": ([f"seen {i} times before" for i in range(n)], "free text"),
        "same": ([0.1], "constant"),
        "nothing": ([None], "empty"),
        "typed day": (["01/02/24", "02/02/24"], "date"),
    }
    table = simulated(n, **{name: cells for name, (cells, _) in useless.items()})
    table = table.assign(year=range(1900, 1900 + n), price=np.arange(n) * 977, shop_id=[1, 2] * 60)
    model = fit_table(table, "y")
    assert model.features == ["a", "b", "year", "price", "shop_id"]
    assert model.columns["shop_id"].startswith("one-hot")
    for name, (_, reason) in useless.items():
        assert reason in model.columns[name]
    assert "No" in fit_table(table, "y", keep="No").features


def test_a_lone_counting_column_is_the_x_of_a_curve():
    assert fit_table(pd.DataFrame({"x": range(50), "y": np.arange(50) * 2.5}), "y").score > 0.99


def test_ages_are_no_row_numbers_and_postcodes_are_no_amounts():
    model = fit_table(simulated(60, age=range(20, 80), postcode=[10001, 60601, 90210]), "y")
    assert model.columns["age"].startswith("a number")
    assert model.columns["postcode"].startswith("one-hot")


def test_na_among_codes_is_a_class():
    model = fit_table(simulated(y=["NA", "EU", "AS"]), "y")
    assert list(model.probabilities(simulated())) == ["AS", "EU", "NA"]
    assert len(model.dropped_rows) == 0


@pytest.mark.parametrize("part", ["training_rows", "validation_rows"])
def test_one_wild_number_does_not_ruin_the_fit(part):
    table = simulated(400)
    clean = fit_table(table, "y")
    table.loc[getattr(clean, part)[0], "a"] = 99_999
    model = fit_table(table, "y")
    assert model.score > clean.score - 0.2


def test_a_wild_number_in_a_test_row_is_scored_as_it_is_and_named():
    table = simulated(400)
    table.loc[fit_table(table, "y").test_rows[0], "a"] = 99_999
    model = fit_table(table, "y")
    assert "such as 99,999, far outside" in model.notes[0]
    np.testing.assert_allclose(model.predicted, model.predict(table.iloc[model.test_rows]))


def test_a_long_tail_is_not_cut_off():
    table = simulated(a=1.1 ** np.arange(120))
    assert fit_table(table, "y").notes == []


def test_a_wild_target_is_named_and_no_column_is_blamed():
    table = simulated()
    table.loc[fit_table(table, "y").training_rows[-1], "y"] = 99_999
    model = fit_table(table, "y")
    assert "99,999 lies far from the rest" in " ".join(repr(model).split())
    assert model.giveaways == []


def test_case_padding_and_a_full_stop_make_no_new_class(penguins, species):
    messy = penguins.copy()
    for name in ("species", "island"):
        messy.loc[::7, name] = " " + messy[name][::7].str.upper().str.replace("E", "Ｅ") + "."
    pd.testing.assert_frame_equal(
        fit_table(messy, "species").probabilities(messy), species.probabilities(penguins)
    )


def test_words_among_numbers_get_an_input_of_their_own(tmp_path):
    table = simulated().astype(object)
    table.loc[[3, 50, 90], "a"] = "<0.7", "trace", "trace"
    table.loc[7, "y"] = "lost"
    table.to_csv(tmp_path / "stray.csv", index=False)
    for source in (table, tmp_path / "stray.csv"):
        with pytest.raises(ValueError, match="holds 'lost'.*missing="):
            fit_table(source, "y")
        model = fit_table(source, "y", missing="lost")
        assert model.columns["a"].startswith("a number")
        assert np.flatnonzero(model.encode(table)[:, 1]).tolist() == [3, 50, 90]
        assert "Dropped 1 row for a missing target" in repr(model)


def test_a_column_marked_as_categories_is_one_hot():
    table = simulated(code=[1, 2, 3], land=["NA", "EU"]).astype({"code": "category"})
    model = fit_table(table.astype({"land": "category"}), "y")
    assert model.encode(table).shape[1] == 2 + 3 + 2
    assert "'NA'" in model.columns["land"]


def test_predict_takes_raw_rows(penguins, species, tmp_path, capsys):
    rows = penguins.iloc[[0, 200, 300]]
    expected = species.predict(rows).tolist()
    assert expected == rows["species"].tolist()
    rows.to_csv(tmp_path / "new.csv", sep=";", decimal=",", index=False)
    turned = rows.iloc[:, :0:-1].rename(columns=str.upper).assign(extra="?")
    for form in (turned, rows.to_dict("records"), rows.to_dict("list"), tmp_path / "new.csv"):
        assert species.predict(form).tolist() == expected
    assert species.predict(rows.iloc[1]).tolist() == expected[1:2]

    odd = rows.iloc[1].to_dict() | {"island": "Atlantis", "sex": None, "bill_depth": "?"}
    chances = species.probabilities(odd)
    assert list(chances) == ["Adelie", "Chinstrap", "Gentoo"]
    assert chances.sum(axis=1)[0] == pytest.approx(1)
    assert capsys.readouterr().out.count("'Atlantis'") == 1


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ({"island": "Dream"}, "no column 'bill_length'"),
        ([[1, 2]], "no column names"),
        ([], "no rows"),
    ],
)
def test_bad_rows_to_predict(species, rows, message):
    with pytest.raises(ValueError, match=message):
        species.predict(rows)


def test_a_number_in_another_unit_is_refused(tmp_path):
    simulated().assign(a=lambda t: t.a.map("{:.2f} kg".format)).to_csv(tmp_path / "kg.csv")
    model = fit_table(tmp_path / "kg.csv", "y")
    assert model.predict({"a": "3 kg", "b": 0}) == model.predict({"a": 3, "b": 0})
    path = tmp_path / "lb.csv"
    path.write_text("A,b\n20 lb,0\n30 lb,1")
    for rows in ({"a": "20 lb", "b": 0}, path, read_table(path)):
        with pytest.raises(ValueError, match="is in 'lb', but the model learned it in 'kg'"):
            model.predict(rows)


def test_dicts_may_spell_a_column_differently():
    model = fit_table(simulated(), "y")
    first, second = model.predict([{"a": 2, "b": 0}, {"A": 2, "b": 0}])
    assert first == pytest.approx(second)


def test_the_target_is_known_by_its_real_name():
    assert (
        fit_table(simulated().rename(columns={"y": "Sale Price"}), "sale price").target
        == "Sale Price"
    )


def test_advice_to_pass_an_argument_works_in_fit_table(tmp_path):
    path = tmp_path / "unclear.csv"
    path.write_text("a;y\n" + "".join(f"{n % 9 + 1},{n}25;{n % 3}\n" for n in range(10)) * 3)
    with pytest.raises(ValueError, match="decimal="):
        fit_table(path, "y")
    assert fit_table(path, "y", decimal=",").encoders["a"].median < 10


def test_each_note_is_shown_once(tmp_path, capsys):
    path = tmp_path / "titled.csv"
    path.write_text("My table\n" + simulated().to_csv(index=False))
    for source in (lambda: path, lambda: read_table(path)):
        print(fit_table(source(), "y"))
        printed, errors = capsys.readouterr()
        assert (printed.count("My table"), errors) == (1, "")


def test_predictions_beyond_the_training_range_do_not_jump(capsys):
    x = np.linspace(10, 100, 200)
    model = fit_table(pd.DataFrame({"x": x, "y": 2 * x}), "y")
    near, far = (model.predict({"x": value})[0] for value in (540, 560))
    assert 200 < near < far < near + 40
    assert capsys.readouterr().out.count("far outside") == 2


def test_boats_are_never_negative_and_add_up():
    temperature, boats, _ = map(np.ravel, datasets.rentals())
    table = pd.DataFrame({"temperature": temperature, "boats": boats})
    predicted = fit_table(table, "boats").predict(table)
    assert predicted.min() > 0 and predicted.sum() == pytest.approx(boats.sum(), rel=0.1)


def test_rare_large_amounts_are_learned():
    table = simulated(4000, y=[0]).assign(a=lambda t: 50 + 10 * t.a)
    table.loc[100::700, ["a", "y"]] = [[amount, 1] for amount in range(5000, 9001, 800)]
    chances = fit_table(table, "y").probabilities({"a": [50, 7000], "b": [0, 0]})[1]
    assert chances[0] < 0.01 and chances[1] > 0.9


def test_a_class_that_only_a_validation_row_has_does_no_harm():
    table = simulated(y=["a", "b", "c"])
    table.loc[fit_table(table, "y").validation_rows[0], "y"] = "rare"
    assert list(fit_table(table, "y").probabilities(table)) == ["a", "b", "c"]


def test_no_row_is_dropped_for_a_target_that_is_no_plain_number():
    model = fit_table(simulated(y=["1", "2", "3", "4", "5+"]), "y")
    assert (len(model.dropped_rows), list(model.probabilities(simulated()))[-1]) == (0, "5+")
    censored = simulated().assign(y=lambda t: t.y.round(1).astype(str).where(t.y > -0.6, "<0.7"))
    with pytest.raises(ValueError, match="holds '<0.7'"):
        fit_table(censored, "y")


def test_a_regression_has_no_probabilities():
    with pytest.raises(ValueError, match="Use predict"):
        fit_table(simulated(), "y").probabilities(simulated())


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (simulated(weight=[1, 2]), {"target": "wieght"}, "nearest names are 'weight'"),
        (simulated(y=["yes", " YES"]), {}, "only one value"),
        (simulated(y=[None]), {}, "Too few rows.* 0 rows"),
        (simulated(19), {}, "Too few rows.*at least 20"),
        (simulated(0), {}, "Too few rows"),
        (simulated(y=["a", "b", "c"]), {"task": "binary"}, "needs two classes"),
        (simulated(y=["a", "b"]), {"task": "regression"}, "needs numbers"),
        (simulated(), {"task": "classify"}, "Choose from 'regression'"),
        (simulated(), {"seed": -1}, "seed is -1"),
        (simulated(y=[f"n{i}" for i in range(120)]), {}, "too many classes"),
        (simulated(900, y=[f"n{i}" for i in range(150)]), {}, "limit of 100 classes"),
        (simulated(y=["2024-01-01", "2024-01-02"]), {}, "holds dates"),
        (simulated(a=[1], b=[1]), {}, "No column is left.*constant"),
        (simulated().set_axis(["a", "a", "y"], axis=1), {}, "Rename"),
        (simulated(20).assign(a=[[1]] * 20), {}, "several values"),
        (pd.DataFrame(np.zeros((20, 1001))), {}, "limit of 1,000 columns"),
        (pd.DataFrame({"y": np.zeros(1_000_001)}), {}, "limit of 1,000,000 rows"),
        (np.zeros((30, 2)), {}, "DataFrame"),
        (simulated(), {"split": "randon"}, 'split= takes a column, or "random"'),
        (simulated(shop=["a", "b"]), {"split": "shop"}, "too few groups"),
    ],
)
def test_bad_tables_name_the_cause(table, options, message):
    with pytest.raises(ValueError, match=message):
        fit_table(table, **{"target": "y"} | options)


@pytest.mark.slow
def test_many_distinct_strings_take_little_memory():
    table = simulated(100_000, name=[f"user {i}" for i in range(100_000)])
    tracemalloc.start()
    model = fit_table(table, "y")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert model.features == ["a", "b"]
    assert peak < 200e6  # one-hot, they would take 54,000e6 bytes


def test_only_the_commonest_categories_get_an_input():
    model = fit_table(simulated(900, town=[f"t{i}" for i in range(150)]), "y")
    assert model.network.sizes[0] == 2 + 100
    assert "all zeros for the rarest 50" in model.columns["town"]


def test_a_share_is_not_taken_for_a_percentage():
    discounts = np.random.default_rng(0).integers(0, 40, 200)
    table = pd.DataFrame({"off": [f"{n}%" for n in discounts], "y": discounts + 50.5})
    model = fit_table(table, "y")
    np.testing.assert_allclose(model.predict({"off": ["0.2%", "20%"]}), [50.7, 70.5], atol=2)
    assert model.predict({"off": 20}) == model.predict({"off": "20%"})
    with pytest.raises(ValueError, match="0.2 could be '0.2%' or '20%'"):
        model.predict({"off": [0.2, 0.35]})


@pytest.mark.parametrize(
    "written",
    [
        lambda span: span,
        lambda span: (span + pd.Timestamp(0)).time(),
        lambda span: (span + pd.Timestamp(0)).strftime("%I:%M %p"),
    ],
    ids=["durations", "times", "with AM and PM"],
)
def test_times_and_durations_are_hours(written):
    minutes = np.random.default_rng(0).integers(0, 24 * 60, 300)
    table = pd.DataFrame({"when": [written(pd.Timedelta(minutes=n)) for n in minutes]})
    model = fit_table(table.assign(y=minutes - 0.5), "y")
    assert model.linear_score > 0.999 and not model.notes


@pytest.mark.parametrize(
    ("rare", "usual", "sought"),
    [
        ("fraud", "ok", "fraud"),
        ("spam", "ham", "spam"),
        ("no", "yes", "yes"),
        ("not fire", "fire", "fire"),
        (0, 1, 1),
    ],
)
def test_thresholds_are_for_the_class_that_is_looked_for(rare, usual, sought):
    x = np.random.default_rng(0).normal(size=(2, 600))
    table = pd.DataFrame({"x": x[0], "y": np.where(x.sum(axis=0) > 1.5, rare, usual)})
    model = fit_table(table, "y")
    assert f"'{sought}' caught" in repr(model) and "ranks well" in model.verdicts[-1]
    said = model.predict(table, threshold=0.3) == sought
    assert said.tolist() == (model.probabilities(table)[sought] > 0.3).tolist()


def test_a_sweep_is_an_amount_and_a_store_is_a_label():
    steps = np.arange(120)
    table = pd.DataFrame({"Temperature": steps + 100, "Store": steps % 24, "y": steps / 7})
    found = fit_table(table, "y").columns
    assert found["Temperature"].startswith("a number") and found["Store"].startswith("one-hot")
