"""Finding the line that a slip is on, without giving the fix away or touching the notebook."""

import ast
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nncourse.checker.edits import applied, edits_of
from nncourse.checker.slips import KINDS
from nncourse.exercises import EXERCISES

SIGMOID = "y = 1 / (1 + np.exp(-z))"
BACKWARD = """
def backward_pass(values, weights, signal):
    dWs, dbs = [], []
    for i in reversed(range(len(weights))):
        dW = values[i].T @ signal / len(signal)
        dWs.append(dW)
        dbs.append(signal.mean(axis=0))
        signal = signal @ weights[i].T * (1 - values[i] ** 2)
    return dWs[::-1], dbs[::-1]
"""
ADAM = """mean = 0.9 * mean + 0.1 * gradient
square = 0.999 * square + 0.001 * gradient
size = np.sqrt(square / (1 - 0.999**step)) + 1e-8
return w - rate * mean / (1 - 0.9**step) / size, mean, square"""
LABELS = """labels = []
for row in z:
    best, position = 0, -1
    for k, logit in enumerate(row):
        if logit > best:
            best, position = logit, k
    labels.append(classes[position])
return labels"""


def answer(name, body):
    lines = "".join(f"    {line}\n" for line in body.split("\n"))
    return f"def {name}({', '.join(EXERCISES[name].arguments)}):\n{lines}"


@pytest.mark.parametrize(
    ("name", "body", "mistake", "line"),
    [
        ("weighted_sum", "return x @ w.T + b", "shape", 0),
        ("squared_error", "t = t[:, None]\nreturn np.mean((y - t) ** 2) / 2", "broadcast", 0),
        ("output_gradient", f"{SIGMOID}\ne = z - t\nreturn h.T @ e / len(h)", "variable", 1),
        ("squared_error_signal", f"{SIGMOID}\nreturn y - t * y * (1 - y)", "brackets", 1),
        ("best_rate", "m = np.median(steps)\nreturn rates[np.argmin(m)]", "axis", 0),
        ("adam_step", ADAM, "missing-term", 1),
        ("predicted_labels", LABELS, "initial-value", 2),
        ("binary_cross_entropy", "return np.mean(np.logaddexp(0, z - t * z))", "brackets", 0),
    ],
)
def test_a_slip_is_named_with_its_line(notebook, name, body, mistake, line):
    result = notebook.check(name, answer(name, body))
    assert (result.mistake, result.lines) == (mistake, (body.split("\n")[line].strip(),))
    assert f"your line: {result.lines[0]}" in result.message


def test_the_corrected_code_is_not_shown(notebook):
    result = notebook.check("backward_pass", BACKWARD.replace("= signal @", "= dW @"))
    assert result.lines == ("signal = dW @ weights[i].T * (1 - values[i] ** 2)",)
    assert result.mistake == "variable" and "signal @" not in result.message


def test_lists_that_are_never_reversed(notebook):
    assert (
        notebook.check("backward_pass", BACKWARD.replace("[::-1]", "")).mistake
        == "last-layer-first"
    )


def test_the_first_wrong_part_is_the_first_computed(notebook):
    result = notebook.check("backward_pass", BACKWARD.replace(" ** 2", ""))
    assert "first part to go wrong is weight_gradients[0]" in result.summary
    assert "Right so far: weight_gradients[1], bias_gradients[1]" in result.summary
    assert (
        "first part to go wrong is square"
        in notebook.check("adam_step", answer("adam_step", ADAM)).summary
    )


def test_two_slips_show_both_lines(notebook):
    lines = ("mean = x_train.mean(axis=1, keepdims=True)", "return (x_new - mean) * x_train.std(0)")
    assert notebook.check("prepare", answer("prepare", "\n".join(lines))).lines == lines


def test_a_slip_on_top_of_a_known_mistake(notebook):
    body = "y = 1 / (1 + np.exp(z))\nreturn -np.mean(t * np.log(y) + (1 - t) * np.log(1 - y))"
    result = notebook.check("binary_cross_entropy", answer("binary_cross_entropy", body))
    assert (result.mistake, result.lines) == ("log-of-zero", ("y = 1 / (1 + np.exp(z))",))


def test_a_mistake_that_an_edit_would_introduce_is_not_blamed(notebook):
    body = "rows = 1.0 * (labels[:, None] == classes[:-1])\nrows[-1] = -1\nreturn rows"
    assert notebook.check("effect_code", answer("effect_code", body)).mistake is None


def test_a_sigmoid_on_both_sides_is_described_truly(notebook):
    source = "from nncourse.activations import sigmoid\n"
    source += answer("decide", "return sigmoid(z) > sigmoid(threshold)")
    assert "when both do" in notebook.check("decide", source).summary


def test_the_advice_for_a_list_works_on_arrays_of_different_shapes(notebook):
    for body in (
        "return arrays - rate * gradients",
        "return np.array(arrays) - np.array(gradients)",
    ):
        summary = notebook.check("update", answer("update", body)).summary
        assert "loop" in summary.lower() and "np.array" not in summary


@pytest.mark.parametrize(("body", "state"), [("...", "to be written"), ("return z", "not right")])
def test_an_earlier_wrong_answer_is_named(notebook, body, state):
    notebook.run(answer("sigmoid", body))
    result = notebook.check("decide", answer("decide", "return sigmoid(z) > threshold"))
    assert result.mistake == "earlier-answer"
    assert 'check("sigmoid", sigmoid)' in result.summary and state in result.summary


def test_a_slip_in_a_helper_of_another_cell_or_in_a_method(notebook):
    notebook.run("def squash(z):\n    return 1 / (1 + np.exp(z))")
    result = notebook.check("decide", answer("decide", "return squash(z) > threshold"))
    assert "return 1 / (1 + np.exp(z))" in result.lines
    head = EXERCISES["poisson_head"].source.replace("- t * z", "+ t * z")
    result = notebook.run(f"{head}\ncheck('poisson_head', PoissonHead)")
    assert result.lines == ("return np.exp(z) + t * z",)
    assert result.summary.startswith("The method output is right. The method loss is wrong.")


def test_the_search_repeats_and_leaves_the_notebook_as_it_was(notebook):
    notebook.run("calls, scale = [], np.ones(1)")
    source = answer("weighted_sum", "calls.append(1)\nscale[0] = 1\nreturn (x @ w - b) * scale")
    states = np.random.get_state()[1].copy(), random.getstate()  # noqa: NPY002
    first, second = (notebook.check("weighted_sum", source) for _ in range(2))
    assert first == second and first.mistake == "sign"
    assert notebook.variables["calls"] == [1] * 2 * len(EXERCISES["weighted_sum"].cases)
    assert notebook.variables["scale"] == 1
    assert (np.random.get_state()[1] == states[0]).all() and random.getstate() == states[1]  # noqa: NPY002


def test_code_that_writes_a_file_is_never_run_in_edited_form(notebook, tmp_path):
    log = tmp_path / "log"
    body = f"with open({str(log)!r}, 'a') as f:\n    f.write('x')\nreturn x @ w - b"
    assert notebook.check("weighted_sum", answer("weighted_sum", body)).lines == ()
    assert log.read_text() == "x" * len(EXERCISES["weighted_sum"].cases)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.sampled_from(sorted(EXERCISES)), st.randoms())
def test_edits_have_a_known_kind_and_never_alter_the_tree(name, chance):
    tree = ast.parse(EXERCISES[name].source)
    tree.body = tree.body[-1:]
    before, edits = ast.dump(tree), edits_of(tree, {}, tree)
    for _ in range(20):
        applied(tree, *chance.sample(edits, 2))
    assert ast.dump(tree) == before and {edit.kind for edit in edits} <= set(KINDS)
