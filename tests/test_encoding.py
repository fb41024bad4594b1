import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.preprocessing import StandardScaler

from nncourse.encoding import OneHot, Scaler

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def test_test_rows_are_scaled_by_the_training_rows():
    assert_allclose(Scaler([1, 2, 3]).apply([4, 5]), [2.449, 3.674], atol=5e-4)


@pytest.mark.parametrize("constant", [0, 0.1])
def test_a_constant_column_is_only_centred(constant):
    scaler = Scaler([[constant, 1], [constant, 2], [constant, 3]])
    assert_allclose(scaler.apply([[constant, 2], [constant + 1, 2]]), [[0, 0], [1, 0]], atol=1e-12)


@seeded
@given(
    arrays(int, st.tuples(st.integers(1, 6), st.integers(1, 3)), elements=st.integers(-999, 999))
)
def test_scaler_agrees_with_scikit_learn_and_undoes_itself(table):
    scaler = Scaler(pd.DataFrame(table))
    scaled = scaler.apply(table)
    assert_allclose(scaled, StandardScaler().fit_transform(table), atol=1e-10)
    assert_allclose(scaler.undo([scaled, scaled]), [table, table], atol=1e-10)


def test_a_column_that_differs_only_by_rounding_is_constant():
    assert Scaler([0.1 + 0.2, 0.3, 0.3]).apply([0.31]) == pytest.approx(0.01)
    assert_allclose(Scaler([1e12, 1e12 + 2]).apply([1e12 + 3]), 2)
    assert_allclose(Scaler([1e-30, 3e-30]).apply([4e-30]), 2)


def test_one_vocabulary_serves_training_and_test_rows():
    assert_array_equal(OneHot(["b", "a"]).encode(["b", "c"]), [[0, 1], [0, 0]])


def test_labels_from_one_are_not_used_as_column_numbers():
    assert_array_equal(OneHot([1, 2, 3]).encode([[1], [2], [3]]), np.eye(3))


@seeded
@given(st.lists(st.integers(-5, 5), min_size=1) | st.lists(st.text("aé ", max_size=2), min_size=1))
def test_decoding_undoes_encoding(labels):
    encoder = OneHot(pd.Series(labels))
    rows = encoder.encode(labels)
    assert rows.shape == (len(labels), len(set(labels)))
    assert (rows.sum(axis=1) == 1).all()
    assert encoder.decode([rows, rows]).tolist() == [labels, labels]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Scaler([]), "at least one row"),
        (lambda: Scaler([1, np.nan]), "nan in row 1"),
        (lambda: Scaler([1e200, -1e200]), "too large"),
        (lambda: Scaler([[1, 2], [3, 4]]).apply([[1], [2]]), "the 2 column"),
        (lambda: Scaler([[1], [3]]).undo([[1, 2]]), "the 1 column"),
        (lambda: OneHot(np.ma.masked_equal([1, -999], -999)), "missing value"),
        (lambda: OneHot([]), "empty"),
        (lambda: OneHot(["a", 1]), "mixes text and numbers"),
        (lambda: OneHot([1.0, np.nan]), "missing value"),
        (lambda: OneHot(pd.array(["a", None], dtype="string")), "missing value"),
        (lambda: OneHot(["a"]).encode([None]), "missing value"),
        (lambda: OneHot(np.eye(2)), "one label per row"),
        (lambda: OneHot([[1], [1, 2]]), "one label per row"),
        (lambda: OneHot([0, 1]).decode([[0.1], [0.9]]), "sigmoid column with 0.5"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
