import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics as reference
from sklearn.calibration import calibration_curve

from nncourse.metrics import (
    accuracy,
    auc,
    confusion_matrix,
    coverage,
    log_loss,
    precision,
    r_squared,
    recall,
    reliability,
    rmse,
    share_within,
)

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)


@seeded
@given(st.integers(1, 4), st.integers(2, 4), st.integers(1, 4))
def test_scores_agree_with_scikit_learn_member_by_member(members, rows, outputs):
    t, *stack = np.random.default_rng(0).normal(size=(members + 1, rows, outputs))
    assert_allclose(rmse(stack, t) ** 2, [reference.mean_squared_error(t, y) for y in stack])
    assert_allclose(r_squared(stack, t), [reference.r2_score(t, y) for y in stack])


@seeded
@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc")), min_size=1))
def test_label_scores_agree_with_scikit_learn(pairs):
    said, was = map(list, zip(*pairs, strict=True))
    assert accuracy(said, pd.Series(was)) == pytest.approx(reference.accuracy_score(was, said))
    expected = [[pairs.count((column, row)) for column in "cab"] for row in "cab"]
    assert_array_equal(confusion_matrix(said, was, list("cab")), expected)


@pytest.mark.parametrize("y", [[1, 2, 3], [[1], [2], [3]]])
@pytest.mark.parametrize("t", [[1, 2, 3], [[1], [2], [3]]])
def test_flat_arrays_and_columns_are_never_broadcast(y, t):
    assert (rmse(y, t), r_squared(y, t), accuracy(y, t), share_within(y, t, 0)) == (0, 1, 1, 1)


def test_share_within_includes_the_tolerance():
    assert share_within([1, 2, 3, 4], [0, 0, 0, 0], 3) == 0.75


def test_accuracy_of_a_stack_of_yes_or_no_answers():
    y = np.array([[[0.1], [0.9]], [[0.8], [0.9]]])
    assert accuracy(y > 0.5, [[0.0], [1.0]]).tolist() == [1, 0.5]


def test_class_codes_may_be_fractions():
    assert accuracy([0, 0.5, 1, 1], [0, 0.5, 0.5, 1]) == 0.75


RNG = np.random.default_rng(0)
CHANCES = RNG.integers(1, 20, (3, 200, 1)) / 20 + 0.01  # a stack's, with many ties
YES = RNG.random(200) < CHANCES[0, :, 0]


@pytest.mark.parametrize(
    ("ours", "theirs", "y"),
    [
        (log_loss, reference.log_loss, CHANCES),
        (auc, reference.roc_auc_score, CHANCES),
        (precision, reference.precision_score, CHANCES > 0.5),
        (recall, reference.recall_score, CHANCES > 0.5),
    ],
)
def test_yes_or_no_scores_agree_with_scikit_learn(ours, theirs, y):
    expected = [theirs(YES, member[:, 0]) for member in y]
    assert_allclose([ours(y, YES), ours(y[..., 0], YES[:, None])], [expected] * 2)
    assert isinstance(ours(y[0], YES), float) and ours(y[0, :, 0], YES) == pytest.approx(
        expected[0]
    )


@pytest.mark.parametrize("rows", [3, 50])
def test_log_loss_takes_classes_as_numbers_or_one_hot_rows(rows):
    y, t = np.random.default_rng(0).dirichlet(np.ones(3), (2, rows)), np.arange(rows) % 3
    expected = [reference.log_loss(t, member) for member in y]
    assert_allclose([log_loss(y, t), log_loss(y, np.eye(3)[t])], [expected] * 2)
    assert_allclose(log_loss(y[0], t), expected[0])


def test_log_loss_adds_up_separate_questions_and_stays_finite():
    assert log_loss([[0.5, 0.25]], [[1, 1]]) == pytest.approx(np.log(8))
    assert log_loss([0, 1], [0, 1]) == 0 and 30 < log_loss([0, 1], [1, 0]) < 40


def test_precision_is_undefined_when_nothing_is_flagged():
    assert np.isnan(precision([0, 0], [0, 1])) and recall([0, 0], [0, 1]) == 0


def test_coverage_includes_the_ends():
    assert coverage([[0, 0, 0], [1, 1, 1]], [[2, 2, 2], [2, 2, 2]], [0, 2, 3]).tolist() == [
        2 / 3,
        1 / 3,
    ]


def test_reliability_agrees_with_scikit_learn():
    table = reliability(CHANCES, YES, bins=5)
    for member, y in enumerate(CHANCES):
        observed, predicted = calibration_curve(YES, y[:, 0], n_bins=5, strategy="uniform")
        assert_allclose([table.observed[member], table.predicted[member]], [observed, predicted])
    assert (table.count.sum(axis=1) == 200).all()


def test_reliability_keeps_empty_bins_and_both_ends():
    predicted, observed, count = reliability([0, 0.2, 1], [0, 1, 1], bins=3)
    assert_allclose([predicted, observed, count], [[0.1, np.nan, 1], [0.5, np.nan, 1], [2, 0, 1]])


def test_a_class_that_is_never_predicted_or_never_seen_is_no_second_coding():
    assert accuracy([0, 0, 0], [0, 1, 2]) == accuracy([0, 1, 2], [1, 1, 1]) == 1 / 3
    assert accuracy([0, 1, 2, 2], [1, 1, 2, 2]) == 0.75


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rmse([1, 2], [1, 2, 3]), r"\(2,\).*\(3,\).*one prediction for each"),
        (lambda: rmse([], []), "at least one"),
        (lambda: rmse([np.nan], [1]), "y has nan"),
        (lambda: r_squared([1, 2], [3, 3]), "undefined. Use rmse"),
        (lambda: share_within([1], [1], -1), "0 or more"),
        (lambda: accuracy([0.1, 0.9], [0, 1]), "probabilities.*y > 0.5"),
        (lambda: accuracy([0.1, 1.0], [0, 1]), "probabilities"),
        (lambda: accuracy([False, True], [-1, 1]), "False, True.*-1, 1.*two codings"),
        (lambda: accuracy([False, True], [1, 2]), "False, True.*1, 2.*two codings"),
        (lambda: accuracy([-1, 1], [0, 1]), "-1, 1.*0, 1.*two codings"),
        (lambda: accuracy([0, 1, 2], [1, 2, 3]), "0, 1, 2.*1, 2, 3.*two codings"),
        (lambda: accuracy([0, 1, 1], [1, 2, 3]), "two codings"),
        (lambda: accuracy([0, 1], [0.2, 0.9]), "actual looks like probabilities"),
        (lambda: accuracy([1, 1], np.ma.masked_equal([1, -999], -999)), "missing value"),
        (lambda: precision([0, 1], [-1, 1]), "actual has -1.*no as 0"),
        (lambda: recall([0.2, 0.9], [0, 1]), "predicted has 0.2.*y > 0.5"),
        (lambda: auc([0, 1], [0.2, 0.9]), "t has 0.2.*predictions first"),
        (lambda: auc([0.2, 0.9], [1, 1]), "undefined"),
        (lambda: auc(np.eye(2), np.eye(2)), "one yes-or-no question"),
        (lambda: log_loss([-2, 3], [0, 1]), "not logits"),
        (lambda: log_loss([0.2, 0.9], [-1, 1]), "from -1 to 1"),
        (lambda: log_loss(np.eye(3), [1, 2, 3]), "class numbers from 0 to 2"),
        (lambda: reliability([-2, 3], [0, 1]), "not logits"),
        (lambda: coverage([2, 2], [0, 0], [1, 1]), "lower, upper, t"),
        (lambda: accuracy([0, np.nan], [0, 1]), "missing value"),
        (lambda: accuracy([0, 1], ["no", "yes"]), "text and numbers"),
        (lambda: accuracy([0, 1], pd.Series(["no", "yes"])), "text and numbers"),
        (lambda: confusion_matrix([0, 2], [0, 1], [0, 1]), "not among the classes"),
        (lambda: confusion_matrix([0, 1], [0, 1], [0, 1, 1]), "each class once"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
