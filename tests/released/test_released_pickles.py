"""What the release pickled still loads, and predicts the same."""

import pickle

import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nncourse import train

STORE = """
import pickle
import pandas as pd
from nncourse import Network, datasets, fit_table, train
from nncourse.encoding import OneHot, Scaler

columns = ["bill_length", "bill_depth"]
raw, mass, sex, species = datasets.penguins(columns, "body_mass", "sex", "species")
scaler, coder = Scaler(raw), OneHot(species)
x = scaler.apply(raw)
male = (sex == "male")[:, None]
targets = {"identity": mass / 4000, "sigmoid": male, "softmax": coder.encode(species)}
networks = []
for head, t in targets.items():
    for settings in [{}, {"seeds": [1, 2], "activation": "relu", "loss": "squared_error"}]:
        net = Network([2, 5, t.shape[1]], head=head, **settings)
        train(net, x, t, epochs=5, batch_size=50)
        networks.append((net, x, t, net.predict(x), net.loss(x, t)))

table = pd.read_csv(datasets.path("penguins"))
table["seen"] = pd.date_range("2020-01-01", periods=len(table))
models = [fit_table(table, target) for target in ("body_mass", "sex", "species")]
stored = {
    "networks": networks,
    "encoders": (scaler, raw, x, coder, species, coder.encode(species)),
    "models": [(m, table, m.predict(table), m.task, m.score) for m in models],
}
for name, value in stored.items():
    with open(f"{name}.pickle", "wb") as file:
        pickle.dump(value, file)
"""


@pytest.fixture(scope="module")
def load(run_in_release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pickles")
    run_in_release(STORE, folder)
    return lambda name: pickle.loads((folder / f"{name}.pickle").read_bytes())


def test_networks_predict_the_same_and_go_on_training(load):
    for net, x, t, y, loss in load("networks"):
        assert_allclose(net.predict(x), y, atol=1e-12)
        assert_allclose(net.loss(x, t), loss)
        train(net, x, t, epochs=20, batch_size=50)
        assert (net.loss(x, t) < loss).all()


def test_encoders_encode_the_same(load):
    scaler, raw, scaled, coder, labels, rows = load("encoders")
    assert_array_equal(scaler.apply(raw), scaled)
    assert_array_equal(coder.encode(labels), rows)


def test_table_models_predict_the_same_and_show_their_report(load):
    for model, table, predicted, task, score in load("models"):
        assert list(model.predict(table)) == pytest.approx(list(predicted))
        assert (model.task, model.score) == (task, score)
        assert str(model) and model._repr_html_()
