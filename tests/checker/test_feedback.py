"""The checker's own behaviour, whatever the exercise."""

import subprocess
import sys
import warnings
from functools import partial

import numpy as np
import pytest

from nncourse.exercises import EXERCISES, check, hint, solution, your_version

prepare = EXERCISES["prepare"].solution
PoissonHead = EXERCISES["poisson_head"].solution


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda right: -right, "opposite sign"),
        (lambda right: 2 * right, "twice the right one"),
        (lambda right: right / 2, "half the right one"),
        (lambda right: right * len(right), "too large by the number of rows"),
        (lambda right: right / len(right), "once too often"),
        (lambda right: 7 * right, "always 7 times"),
        (lambda right: right - 3, "always 3 too low"),
        (lambda right: 1 - right, "1 minus"),
        (lambda right: 0 * right, "0 whatever the input"),
        (lambda right: right.T, "transposed"),
        (lambda right: right[:1], "should have shape (2, 1)"),
        (lambda right: right * np.nan, "contains NaN"),
        (lambda right: right / 0, "contains infinity"),
        (lambda right: right.astype(str), "holds text"),
        (print, "without a return statement"),
    ],
)
def test_general_diagnoses(spoil, words):
    assert words in check("prepare", lambda new, train: spoil(prepare(new, train))).summary


def test_an_unknown_fault_shows_the_smallest_failing_call():
    assert check("prepare", lambda new, train: new**2).evidence.splitlines() == [
        "   x_new: [[4], [5]]",
        " x_train: [[1], [2], [3]]",
        "expected: [[2.449], [3.674]]",
        "   yours: [[16], [25]]",
    ]


def test_an_exception_shows_the_learners_line_even_from_inside_numpy():
    def softmax(z):
        total = np.sum(z, axis=2)
        return z / total

    message = check("softmax", softmax).message
    assert "your line: total = np.sum(z, axis=2)" in message
    assert "AxisError" in message and "Axis 0 runs down the rows" in message


def test_wrong_arguments_are_explained():
    assert "(x_new, x_train)" in check("prepare", lambda x: x).summary


def test_a_result_in_place_of_the_function_is_explained():
    assert "no brackets" in check("softmax", np.ones((2, 2))).summary


def test_exit_does_not_end_the_kernel_but_an_interrupt_gets_through():
    def interrupted(z):
        raise KeyboardInterrupt

    assert check("softmax", lambda z: sys.exit()).status == "incorrect"
    with pytest.raises(KeyboardInterrupt):
        check("softmax", interrupted)


def test_an_endless_loop_is_cut_off_even_if_it_catches_exceptions():
    def stubborn(z):
        while True:
            try:
                z = z + 1
            except Exception:
                continue

    tracer = sys.gettrace()
    assert "still running" in check("softmax", stubborn).summary
    assert sys.gettrace() is tracer and sys.exception() is None


def test_prints_and_warnings_are_hidden(capsys):
    def noisy(z):
        print(z)
        print(z, file=sys.stderr)
        warnings.warn("careful", stacklevel=1)
        return 1 / (1 + np.exp(-z))

    with warnings.catch_warnings(action="error"), np.errstate(all="raise"):
        assert check("sigmoid", noisy).status == "correct"
    assert capsys.readouterr() == ("", "")


def test_an_answer_that_destroys_its_input_leaves_the_cases_intact():
    before = check("prepare", lambda new, train: new**2)
    check("prepare", lambda new, train: train.fill(0))
    assert check("prepare", lambda new, train: new**2) == before


def test_the_learners_text_stays_text_in_html():
    def answer(z):
        raise ValueError("<b>bold</b> & more")

    html = check("softmax", answer)._repr_html_()
    assert "&lt;b&gt;bold&lt;/b&gt; &amp; more" in html and "<b>" not in html
    assert "<i>" not in check("choose_heads", lambda: {"spam": ("<i>", 1)})._repr_html_()


@pytest.mark.parametrize(
    ("answer", "label"),
    [(prepare, "✓ Correct"), (np.add, "✗ Incorrect"), (lambda a, b: ..., "○ Not attempted")],
)
def test_a_result_has_a_symbol_and_a_word(answer, label):
    result = check("prepare", answer)
    assert repr(result).startswith(label) and label in result._repr_html_()
    assert bool(result) == (answer is prepare)


def test_the_formula_is_folded_beneath_the_idea():
    shown, folded = hint("softmax")._repr_markdown_().split("<details>")
    hints = EXERCISES["softmax"].hints
    assert hints.idea in shown and hints.formula in folded and hints.formula not in shown


def test_a_solution_displays_as_code():
    assert solution("softmax")._repr_markdown_().startswith("```python\ndef softmax(")


def test_your_version_is_the_learners_once_it_is_right(capsys):
    def mine(new, train):
        return prepare(new, train)

    head = PoissonHead()
    assert your_version("prepare", mine) is mine
    assert your_version("poisson_head", head) is head
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("answer", [lambda a, b: ..., np.add, None])
def test_your_version_falls_back_and_says_so(answer, capsys):
    assert your_version("prepare", answer) is prepare
    said = capsys.readouterr().out
    assert said == "Using the course's solution until you finish exercise 'prepare'.\n"


def test_a_half_written_head_is_told_what_is_left():
    class Unfinished(PoissonHead):
        def signal(self, z, t): ...

    class NoSelf(PoissonHead):
        def loss(z, t):
            return np.exp(z) - t * z

    assert "signal is still to be written" in check("poisson_head", Unfinished).summary
    assert "after self" in check("poisson_head", NoSelf).summary
    assert "lacks: output, loss, signal" in check("poisson_head", np.exp).summary


@pytest.mark.parametrize("ask", [hint, solution, lambda name: check(name, abs)])
def test_an_unknown_name_suggests_the_nearest(ask):
    with pytest.raises(ValueError, match="nearest names are standardize,"):
        ask("standardise")


def test_swapped_arguments_are_explained():
    with pytest.raises(TypeError, match="name of the exercise comes first"):
        check(prepare, "prepare")


def test_checking_loads_no_heavy_library():
    program = (
        "import sys; from nncourse.exercises import EXERCISES, check\n"
        "assert all(check(name, e.solution) for name, e in EXERCISES.items())\n"
        "print(sorted({'matplotlib', 'pandas', 'IPython'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


def test_a_result_in_parts_names_the_wrong_one_once_and_grammatically():
    right = EXERCISES["reliability_table"].solution

    def summary(spoil):
        return check("reliability_table", partial(lambda *case: spoil(*right(*case)))).summary

    assert summary(lambda means, shares: (means**2, shares)) == (
        "Your result differs from the right one. "
        "For the input below, the only wrong part is mean outputs."
    )
    assert "Your result for mean outputs is twice" in summary(lambda m, s: (2 * m, s))
