"""The report says what was chosen and how well it went, and users' text stays text."""

import re
import subprocess
import sys
from html.parser import HTMLParser

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from sklearn.metrics import roc_auc_score

from benchmarks.simulated_tables import rare_yes
from nncourse import datasets, fit_table
from nncourse.tables import figures

AWKWARD = ["<img src=x>", "$5 to $10", r"$\oops{$ & co"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.images = "", []
        self.feed(html)

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, attributes):
        if tag == "img":
            self.images.append(dict(attributes))


@pytest.fixture(scope="module")
def table():
    return pd.DataFrame(np.random.default_rng(0).normal(size=(200, 3)), columns=["a", "b", "c"])


@pytest.mark.parametrize(
    ("target", "head", "figure"),
    [
        ("body_mass", "identity head with squared error", "error against"),
        ("sex", "sigmoid head with cross-entropy", "confusion matrix"),
        ("species", "softmax head with cross-entropy", "confusion matrix"),
    ],
)
def test_both_forms_explain_the_choices(target, head, figure):
    model = fit_table(datasets.path("penguins"), target)
    page = Page(model._repr_html_())
    scores = [f"{score:.2f}" for score in (model.score, model.linear_score)]
    for text in (page.text, " ".join(repr(model).split())):
        for said in (head, "standardised", "one-hot", "trivial baseline", *scores, *model.features):
            assert said in text
    assert "loss by epoch" in page.images[0]["alt"]
    assert figure in page.images[1]["alt"]
    assert model.giveaways == []


@pytest.mark.parametrize("classes", [True, False])
def test_names_and_labels_appear_as_typed(table, classes):
    values = np.resize(AWKWARD, len(table)) if classes else table.a + table.b
    target = "$5 to $10 <img src=x>"
    model = fit_table(table.set_axis(AWKWARD, axis=1).assign(**{target: values}), target)
    page = Page(model._repr_html_())
    assert all(typed in page.text for typed in [target, *AWKWARD])
    assert [image["src"][:10] for image in page.images] == ["data:image"] * 2

    figure, _ = figures.errors(model)
    for typed in AWKWARD if classes else [target]:
        drawn = [text for text in figure.findobj(Text) if typed in text.get_text()]
        assert drawn and not any(text.get_parse_math() for text in drawn)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("label", ["企鹅", "a label that is far too long to stand beside an axis"])
def test_a_label_that_cannot_be_drawn_is_numbered_and_listed(table, label):
    model = fit_table(table.assign(y=np.where(table.a > 0, label, "Other")), "y")
    assert f"1Other2{label}" in Page(model._repr_html_()).text


def test_it_says_whether_the_network_beats_the_linear_model(table):
    assert "network beats the linear" not in repr(fit_table(table.assign(y=table.a + table.b), "y"))
    assert "network beats the linear" in repr(fit_table(table.assign(y=table.a * table.b), "y"))


@pytest.mark.parametrize("kind", ["number", "threshold", "label"])
def test_it_names_a_column_that_gives_the_target_away(table, kind):
    y = np.exp(table.c / 3) if kind == "number" else table.c > 0
    leak = y.map({True: "paid", False: "owing"}) if kind == "label" else table.c
    model = fit_table(table.assign(c=leak, y=y), "y")
    assert model.giveaways == ["c"]
    assert "Column 'c' gives the target away" in repr(model)


def test_it_names_columns_that_add_up_to_the_target(table):
    model = fit_table(table.assign(y=table.a + table.b).head(28), "y")
    assert "the columns 'a', 'b' give the target away" in repr(model)
    assert "away" not in repr(
        fit_table(table.assign(y=table.a + table.b + table.c / 5).drop(columns="c"), "y")
    )


def test_a_rare_yes_is_judged_by_its_ranking_and_its_thresholds():
    known, _ = rare_yes(np.random.default_rng(0))
    model = fit_table(known, "y")
    test, page = known.iloc[model.test_rows], Page(model._repr_html_())
    yes, chances = test["y"] == "yes", model.probabilities(test)["yes"]
    assert f"AUC is {roc_auc_score(yes, chances):.2f}" in page.text
    assert "ranks well" in page.text and "lesson 12" in page.text
    assert "reliability" in page.images[2]["alt"]
    rows = re.findall(r"^  (0\.\d+) +(\d+) of \d+ +(\d+) of", repr(model), re.MULTILINE)
    assert len(rows) == 4
    for threshold, caught, alarms in rows:
        said = model.predict(test, threshold=float(threshold)) == "yes"
        assert (said[yes].sum(), said[~yes].sum()) == (int(caught), int(alarms))


def test_displaying_leaves_the_settings_of_matplotlib_alone(table):
    before = dict(matplotlib.rcParams)
    fit_table(table, "c")._repr_html_()
    assert dict(matplotlib.rcParams) == before


def test_a_class_that_only_a_test_row_has_is_named_and_drawn(table):
    labelled = table.assign(y=np.where(table.a > 0, "up", "down"))
    labelled.loc[fit_table(labelled, "y").test_rows[0], "y"] = "sideways"
    model = fit_table(labelled, "y")
    assert "No training row has the class 'sideways'" in repr(model)
    assert "'sideways'" in figures.errors(model)[1]


@pytest.mark.slow
def test_nothing_is_drawn_until_the_report_is_displayed():
    code = (
        "import sys; from nncourse import datasets, fit_table;"
        "repr(fit_table(datasets.path('penguins'), 'sex')); print('matplotlib' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
