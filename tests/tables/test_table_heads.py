"""The head that suits the target wins, its means add up, and its intervals cover."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import Ridge

from benchmarks import simulated_tables as simulated
from benchmarks.table_scores import trial
from nncourse import datasets, fit_table, heads
from nncourse.tables import codings


@pytest.mark.parametrize(
    ("kind", "head", "lesson"),
    [
        (simulated.even_errors, heads.IdentitySquaredError, "02"),
        (simulated.small_counts, heads.Poisson, "09"),
        (simulated.uneven_errors, heads.Gaussian, "13"),
        (simulated.prices, heads.Gamma, "14"),
        (simulated.scattered_counts, heads.NegativeBinomial, "14"),
        (simulated.ratings, heads.Ordered, "15"),
    ],
)
def test_the_head_that_made_the_data_wins(kind, head, lesson):
    known, new = kind(np.random.default_rng(0))
    model = fit_table(known, "y")
    assert type(model.head) is head
    report = " ".join(repr(model).split())
    assert f"(lesson {lesson})" in report and "validation loss" in report
    if known["y"].min() >= 0 and model.task == "regression":
        y, (low, high) = model.predict(new), model.interval(new).T
        assert y.min() > 0 and low.min() >= 0
        assert y.sum() == pytest.approx(new["y"].sum(), rel=0.1)
        assert np.mean((low <= new["y"]) & (new["y"] <= high)) == pytest.approx(0.9, abs=0.05)
        assert (model.interval(new, 0.5)[:, 1] < high).all()


@pytest.mark.slow
def test_codes_in_no_order_get_a_softmax():
    known, _ = simulated.ratings(np.random.default_rng(0), rows=1_000)
    model = fit_table(known.assign(y=known["y"].map({1: 4, 2: 1, 3: 5, 4: 2, 5: 3})), "y")
    assert type(model.head) is heads.SoftmaxCrossEntropy


@pytest.mark.slow
def test_uneven_classes_numbered_from_0_are_no_counts():
    a = np.random.default_rng(0).normal(size=600)
    table = pd.DataFrame({"a": a, "y": np.select([a > 0.6, a < -1.2], [1, 2])})
    assert fit_table(table, "y").task == "multiclass"


@pytest.mark.parametrize("per_count", [1, 1000], ids=["prices", "counts"])
def test_the_linear_model_is_no_worse_than_least_squares(per_count):
    table = pd.read_csv(datasets.path("diamonds")).sample(1_500, random_state=0)
    table["price"] //= per_count
    model = fit_table(table, "price")
    x, t = model.encode(table), table["price"].to_numpy()
    line = Ridge().fit(x[model.training_rows], t[model.training_rows])
    assert type(model.head) is not heads.IdentitySquaredError
    assert model.linear_score > line.score(x[model.test_rows], t[model.test_rows]) - 0.01
    assert "least squares" in " ".join(repr(model).split())


def test_likelihoods_agree_with_scipy():
    t, y = np.array([0.0, 1, 7]), np.array([[0.5, 2], [3, 2], [4, 2]])
    mean, k = y.T
    expected = {
        codings.PoissonTarget: stats.poisson.logpmf(t, mean),
        codings.NegativeBinomialTarget: stats.nbinom.logpmf(t, k, k / (k + mean)),
    }
    for kind, logs in expected.items():
        np.testing.assert_allclose(kind(t, "").losses(y, t), -logs)
    found = codings.GammaTarget(t + 0.5, "").losses(y, t + 0.5)
    np.testing.assert_allclose(found, -stats.gamma.logpdf(t + 0.5, k, scale=mean / k), atol=1e-4)


def test_interval_and_threshold_are_for_their_own_tasks():
    known, _ = simulated.even_errors(np.random.default_rng(0), rows=60)
    number, answer = fit_table(known, "y"), fit_table(known.assign(y=known["y"] > 0), "y")
    for call, message in [
        (lambda: answer.interval(known), "Only a number"),
        (lambda: number.interval(known, level=90), "between 0 and 1"),
        (lambda: number.predict(known, threshold=0.2), "for yes or no"),
        (lambda: answer.predict(known, threshold=20), "from 0 to 1"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


@pytest.mark.slow
@pytest.mark.parametrize("kind", simulated.WITH_SIGNAL)
def test_scores_totals_and_intervals_hold_on_new_rows(kind):
    runs = pd.DataFrame([trial(kind, seed) for seed in range(10)])
    assert abs(runs["reported"] - runs["true"]).median() < 0.1
    if "covered" in runs:
        assert 0.85 <= runs["covered"].median() <= 0.95
        assert runs["worst third"].median() >= 0.8
        assert runs["total"].isna().all() or abs(runs["total"] - 1).median() < 0.1


@pytest.mark.slow
@pytest.mark.parametrize("kind", simulated.WITHOUT_SIGNAL)
def test_no_skill_is_claimed_where_there_is_none(kind):
    # Each of two tests may err one time in forty.
    assert sum(trial(kind, seed)["claims"] for seed in range(10)) <= 1
