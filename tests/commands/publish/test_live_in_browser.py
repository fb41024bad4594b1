"""Writing the exercises on a live site, in Chromium, with only localhost in reach."""

import json
import re

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from nncourse.commands.publish.exercise_cells import exercises_of
from nncourse.commands.publish.lessons import read_lessons
from nncourse.exercises import EXERCISES

pytestmark = pytest.mark.browser

LESSON = "notebooks/01_first.html"
RIGHT = "def triple(x):\n    return x + x + x"
WRONG = {
    "a known mistake": "def weighted_sum(x, w, b):\n    return x @ w",
    "a slip": "def weighted_sum(x, w, b):\n    total = x @ w\n    return total + b + 1",
    "an error": "def weighted_sum(x, w, b):\n    print(x.shape)\n    return x @ weights + b",
    "a loop": "def weighted_sum(x, w, b):\n    while True:\n        b += 1",
    "nothing yet": "def weighted_sum(x, w, b):\n    ...",
}

BRING_EXERCISES = """async (address) => {
    const html = await (await fetch(address)).text();
    const page = new DOMParser().parseFromString(html, "text/html");
    const parts = page.querySelectorAll(".nn-download, .tag_exercise, .nn-exercise, .nn-solution");
    document.querySelector("article").replaceChildren(...parts);
    await connectExercises();
}"""


def editor(page, name):
    return page.get_by_role("textbox", name=f"Your answer to {name}", exact=True)


def verdict(page, name):
    return page.locator(f".nn-exercise[data-name={name}] [role=status]")


def check(page, name, code):
    editor(page, name).fill(code)
    page.get_by_role("button", name=f"Check {name}", exact=True).click()
    page.get_by_role("button", name=f"Stop {name}", exact=True).wait_for(state="hidden")
    return " ".join(verdict(page, name).inner_text().split())


@pytest.fixture
def page(tab, live_sample, served):
    yield tab.open(f"{served(live_sample)}/{LESSON}")
    assert tab.errors == tab.outside == []


def test_every_solution_passes(tab, edition, served):
    """Each lesson's exercises are moved into one tab, so that Python starts only once."""
    tried = {}
    page = tab.open(f"{served(edition)}/docs/glossary.html")
    for lesson in read_lessons():
        page.evaluate(BRING_EXERCISES, f"../notebooks/{lesson.name}.html")
        for name in exercises_of(lesson):
            shown = page.locator(f"[data-name={name}] ~ .nn-solution pre").first.text_content()
            tried[name] = check(page, name, shown)
    assert {name: said for name, said in tried.items() if not said.startswith("✓ Correct")} == {}
    assert tried and tried.keys() <= EXERCISES.keys()
    assert tab.errors == tab.outside == []


def test_a_wrong_answer_gets_the_words_that_it_gets_in_a_kernel(page):
    sources = [f'{code}\n\n\ncheck("weighted_sum", weighted_sum)' for code in WRONG.values()]
    sources.insert(0, "from nncourse.exercises import check")
    notebook = NotebookClient(new_notebook(cells=list(map(new_code_cell, sources)))).execute()
    for code, cell in zip(WRONG.values(), notebook.cells[1:], strict=True):
        in_kernel = page.evaluate(
            "(html) => new DOMParser().parseFromString(html, 'text/html').body.textContent",
            cell.outputs[-1].data["text/html"],
        )
        check(page, "weighted_sum", code)
        assert verdict(page, "weighted_sum").text_content() == in_kernel


def test_an_endless_loop_is_stopped_and_the_answer_kept(page, expect):
    check(page, "triple", RIGHT)
    endless = f"{RIGHT}\nwhile True:\n    print(1)"
    editor(page, "triple").fill(endless)
    editor(page, "triple").press("Shift+Enter")
    page.get_by_role("button", name="Stop triple").press("Enter")
    expect(verdict(page, "triple")).to_contain_text("Stopped")
    expect(editor(page, "triple")).to_have_value(endless)
    expect(page.get_by_role("button", name="Check triple")).to_be_focused()
    assert "Correct" in check(page, "triple", RIGHT)


def test_by_keyboard_alone_and_with_no_python_until_then(page, expect):
    assert page.workers == []
    page.locator(".nn-slider input").focus()
    while page.evaluate("document.activeElement.localName") != "textarea":
        page.keyboard.press("Tab")
    page.keyboard.press("Control+a")
    page.keyboard.type("def triple(x):\nif x:\nx = x * 3\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("return x")
    for key in ("Shift+Tab", "Home", "Tab", "Escape", "Tab", "Enter"):
        page.keyboard.press(key)
    typed = "def triple(x):\n    if x:\n        x = x * 3\n    return x"
    expect(editor(page, "triple")).to_have_value(typed)
    expect(verdict(page, "triple")).to_contain_text("✓ Correct")


def test_an_answer_may_use_what_is_above_it_and_nothing_that_was_deleted(page):
    editor(page, "triple").fill(f"{RIGHT}\nwhile True:\n    pass")
    uses = "def weighted_sum(x, w, b):\n    return triple(np.dot(x, w) + b) / THREE"
    assert "✓ Correct" in check(page, "weighted_sum", uses)
    editor(page, "triple").fill("")
    assert "triple" in check(page, "weighted_sum", uses)
    assert verdict(page, "weighted_sum").get_attribute("data-status") == "incorrect"


def test_code_that_cannot_run_is_told_where(page):
    assert "SyntaxError in line 2" in check(page, "triple", "def triple(x):\n    return x +")
    assert "NameError: name 'triple'" in check(page, "triple", "def treble(x):\n    return 3 * x")
    assert "in line 1" in check(page, "triple", "input()")
    assert "✗" in check(page, "triple", "def triple(x):\n    return triple(x)")
    assert "Open the Hint below" in check(page, "triple", f"{RIGHT}\nhint('triple')")


def test_the_readers_text_stays_text(page):
    tag = "<img src=x onerror=alert(1)>"
    code = f"print('{tag}')\ndef triple(x):\n    raise ValueError('</textarea>{tag}')"
    assert check(page, "triple", code).count(tag) >= 2
    page.reload()
    assert editor(page, "triple").input_value() == code
    assert page.locator(".nn-exercise img").count() == 0


def test_work_survives_and_is_counted_and_downloaded(
    page, live_sample, sample_lessons, run_build, expect
):
    check(page, "triple", RIGHT)
    check(page, "weighted_sum", WRONG["a known mistake"])
    run_build(live_sample, "--from", sample_lessons, "--live")
    page.reload()
    expect(editor(page, "triple")).to_have_value(RIGHT)
    expect(verdict(page, "triple")).to_contain_text("✓ Correct")
    expect(verdict(page, "weighted_sum")).to_contain_text("✗ Incorrect")

    home = page.context.new_page()
    home.goto(page.url.replace(LESSON, "index.html"))
    expect(home.locator(".nn-progress")).to_have_text("1 of 2 done")
    with home.expect_download() as saved:
        home.locator(".nn-download").first.click()
    sources = [cell.source for cell in nbformat.read(saved.value.path(), as_version=4).cells]
    assert f'{RIGHT}\n\n\ncheck("triple", triple)' in sources

    editor(page, "triple").fill(f"{RIGHT} + 1")
    expect(verdict(page, "triple")).to_contain_text("Before your latest change")
    expect(home.locator(".nn-progress")).to_have_text("0 of 2 done")


def test_format_1_is_read_and_a_later_format_is_left_alone(page, expect):
    judged = {"code": RIGHT, "status": "correct", "html": "<img src=x>Kept", "printed": ""}
    stored = {
        "nncourse:answer:triple": json.dumps({"format": 1, "code": RIGHT, "verdict": judged}),
        "nncourse:answer:weighted_sum": json.dumps({"format": 2}),
    }
    page.evaluate("(stored) => Object.assign(localStorage, stored) && null", stored)
    page.reload()
    expect(editor(page, "triple")).to_have_value(RIGHT)
    expect(verdict(page, "triple")).to_have_text("Kept")
    editor(page, "weighted_sum").fill("mine")
    expect(page.get_by_text("This browser is not saving")).to_be_visible()
    assert stored.items() <= page.evaluate("({ ...localStorage })").items()


def test_from_disk_the_page_says_how_to_serve_it(tab, live_sample):
    page = tab.open(live_sample / LESSON)
    assert "python3 -m http.server" in check(page, "triple", RIGHT)
    assert tab.errors == []


@pytest.mark.parametrize("name", ["pyodide.js", "pyodide.asm.wasm"])
def test_a_runtime_that_does_not_arrive_is_reported_and_tried_again(tab, live_sample, served, name):
    page = tab.open(f"{served(live_sample)}/{LESSON}")
    missing = re.compile(f"live/{name}")
    page.context.route(missing, lambda route: route.fulfill(status=404))
    assert "could not be loaded" in check(page, "triple", RIGHT)
    page.context.unroute(missing)
    assert "✓ Correct" in check(page, "triple", RIGHT)
