"""What a cell shows, and answers that would hang or flood it."""

import builtins
import sys

import pytest

STUBBORN = """while True:
        try:
            while True:
                try:
                    z = z + 1
                except:
                    pass
        except BaseException:
            continue"""


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("while True: pass", "endless-loop"),
        ("while True: z = z + 1", "endless-loop"),
        ("return [0 for _ in iter(int, 1)]", "endless-loop"),
        (STUBBORN, "endless-loop"),
        ("while True: display(z)", "endless-loop"),
        ("while True: print(len(z))", "endless-loop"),
        ("return float(input('z? '))", "asks-for-input"),
        ("a = [0]\n    while True: a = a + a", "endless-growth"),
        ("a = [0]\n    while True: a += a", "endless-growth"),
        ("while True: z = np.vstack([z, z])", "endless-growth"),
        ("n = 3\n    while True: n = n * n", "endless-growth"),
        ("a = []\n    a.append(a)\n    a.append(a)\n    return a", "endless-growth"),
    ],
)
def test_a_runaway_is_stopped_with_its_cause(notebook, monkeypatch, body, mistake):
    monkeypatch.setattr("nncourse.checker.repair.IN_ALL", 0)  # the search is tested elsewhere
    monkeypatch.setattr("nncourse.checker.repair.FOR_SINGLE_EDITS", 50_000)
    before = sys.gettrace(), builtins.input
    result = notebook.check("softmax", f"def softmax(z):\n    {body}")
    assert result.mistake == mistake and len(result.message) < 2000
    assert notebook.displayed == [] and (sys.gettrace(), builtins.input) == before


def test_prints_and_displays_are_shown_once_for_the_failing_input(notebook):
    source = "def weighted_sum(x, w, b):\n    print(x.shape)\n    display(b)\n    return x @ w - b"
    result = notebook.check("weighted_sum", source)
    printed = [line.strip() for line in result.evidence.splitlines() if "printed" in line]
    assert printed == [
        "printed: (2, 2)",
        "printed: 0.5",
    ] and "(2, 2)" not in notebook.printed.replace(repr(result), "")


def test_a_hint_and_a_check_in_one_cell_both_show(notebook):
    notebook.run("def softmax(z): ...")
    last = notebook.run('hint("softmax")\ncheck("softmax", softmax)')
    assert last.status == "not attempted" and [text[:5] for text in notebook.displayed] == ["Hint:"]
    last = notebook.run('check("softmax", softmax)\nhint("softmax")')
    assert last.idea and [text[:5] for text in notebook.displayed] == ["○ Not"]
    notebook.run('kept = check("softmax", softmax)\nassert not check("softmax", softmax)')
    assert notebook.displayed == []


def test_your_version_is_the_last_answer_that_passed(notebook):
    course = notebook.run('your_version("output_layer")')
    assert (
        "Using the course's solution until you finish exercise 'output_layer'." in notebook.printed
    )
    notebook.check("output_layer", "def output_layer(h, W, b):\n    return h.dot(W) + b")
    right = notebook.variables["output_layer"]
    notebook.check("output_layer", "def output_layer(h, W, b):\n    return h.dot(W)")
    assert notebook.run('your_version("output_layer")') is right is not course
    assert "Using" not in notebook.printed
