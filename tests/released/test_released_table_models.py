"""A table model from the release still treats far-out numbers and units as it then did."""

import pickle

import pytest
from numpy.testing import assert_allclose

STORE = """
import pickle
import numpy as np, pandas as pd
from nncourse import fit_table

x = np.linspace(10, 100, 60)
model = fit_table(pd.DataFrame({"x": [f"{n:.1f} kg" for n in x], "y": 2 * x}), "y")
rows = {"x": [50, "60 kg", "?", 540, 560, -9999]}
with open("model.pickle", "wb") as file:
    pickle.dump((model, rows, model.predict(rows)), file)
"""


def test_it_predicts_the_same_and_says_what_needs_a_new_fit(run_in_release, tmp_path):
    run_in_release(STORE, tmp_path)
    model, rows, predicted = pickle.loads((tmp_path / "model.pickle").read_bytes())
    assert_allclose(model.predict(rows), predicted)
    assert "Fit it again for a verdict" in repr(model)
    with pytest.raises(ValueError, match="Fit again"):
        model.interval(rows)
