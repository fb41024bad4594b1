"""A learner's first sitting: `nncourse start`, then real JupyterLab in a real browser."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from nncourse.commands.cli import main
from nncourse.commands.resources import notebooks_folder
from tests.released.conftest import release  # noqa: F401

pytestmark = pytest.mark.browser

COMMAND = shutil.which("nncourse", path=sysconfig.get_path("scripts"))
PATIENCE = 120  # seconds, on a busy machine
TAB = ".jp-NotebookPanel:not(.lm-mod-hidden, [style*=hidden])"  # the one in front
IDLE = "Python 3 (ipykernel) | Idle"


@pytest.fixture(scope="module")
def playwright():
    return pytest.importorskip("playwright.sync_api", reason="needs the dev extra")


@pytest.fixture
def page(chromium):
    with chromium.new_page(viewport={"width": 1280, "height": 900}) as page:
        page.set_default_timeout(PATIENCE * 1000)
        yield page


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "mon cours d'été"


@contextmanager
def started(folder, page, computer="jupyter", package=None, autosave=1000):
    """Start the course with no environment activated, and go where its browser tab would."""
    home = folder.with_name(computer)
    saving = home / "config/lab/user-settings/@jupyterlab/docmanager-extension"
    saving.mkdir(parents=True, exist_ok=True)
    (saving / "plugin.jupyterlab-settings").write_text(json.dumps({"autosaveInterval": autosave}))
    stranger = home / "data/kernels/python3/kernel.json"  # left by some other installation
    stranger.parent.mkdir(parents=True, exist_ok=True)
    stranger.write_text(json.dumps({"argv": ["false"], "display_name": "?", "language": "python"}))
    env = os.environ | {
        "PATH": os.defpath,
        "JUPYTER_PREFER_ENV_PATH": "0",
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "IPYTHONDIR": str(home / "ipython"),
    }
    options = ["--no-browser", "--allow-root", "--port", "0", "--LabApp.extension_manager=readonly"]
    command = [COMMAND]
    if package:
        command, env["PYTHONPATH"] = [sys.executable, "-m", "nncourse"], str(package)
    with subprocess.Popen([*command, "start", folder, *options], env=env, cwd=home) as server:
        try:
            opener = home / f"runtime/jpserver-{server.pid}-open.html"
            wait_for(page, lambda: server.poll() is not None or "</html>" in text_of(opener))
            assert server.poll() is None, "JupyterLab stopped"
            info = json.loads(text_of(home / f"runtime/jpserver-{server.pid}.json"))
            assert info["token"] and info["hostname"] == "localhost"
            page.goto(re.search(r'href="([^"]+)"', text_of(opener))[1])
            page.get_by_text(IDLE).wait_for()
            yield
        finally:
            server.terminate()


def text_of(path):
    return path.read_text("utf-8") if path.exists() else ""


def wait_for(page, condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        page.wait_for_timeout(200)


def menu(page, title, command):
    page.locator(".lm-MenuBar-item", has_text=re.compile(f"^{title}$")).click()
    page.locator(f'.lm-Menu-item[data-command="{command}"]').click()


def save_when_run(page, path, by_hand=True):
    """Save until every code cell in the file has run, and return those cells."""
    cells = []

    def finished():
        if by_hand:  # during an autosave, JupyterLab would report that the file has changed
            page.keyboard.press("ControlOrMeta+s")
        page.wait_for_timeout(1000)
        saved = json.loads(text_of(path) or '{"cells": []}')["cells"]
        cells[:] = [cell for cell in saved if cell["cell_type"] == "code" and cell["source"]]
        errors = [o for cell in cells for o in cell["outputs"] if o["output_type"] == "error"]
        assert errors == []
        return cells and all(cell["execution_count"] for cell in cells)

    wait_for(page, finished)
    return cells


def scroll_to(page, target):
    """JupyterLab may draw only the cells that are near the window."""
    scroller = page.locator(f"{TAB} .jp-WindowedPanel-outer")
    scroller.evaluate("panel => panel.scrollTo(0, 0)")
    wait_for(page, lambda: target.is_visible() or scroller.evaluate("p => p.scrollBy(0, 600)"))
    target.scroll_into_view_if_needed()
    return target


def open_lesson(page, path):
    """Open it from the file browser."""
    page.locator(".jp-DirListing-item", has_text=path.stem).dblclick()
    page.locator(f"{TAB} h1", has_text=path.name[:2]).wait_for()
    page.get_by_text(IDLE).wait_for()


def autosaved(page, path, action):
    before = path.read_bytes()
    action()
    wait_for(page, lambda: path.read_bytes() not in (before, b""))


def write_a_note(page, path):
    cell = page.locator(f"{TAB} .jp-CodeCell .cm-content:visible").first
    scroll_to(page, cell).click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text("  # my note")
    wait_for(page, lambda: "# my note" in text_of(path))


def move_slider(page):
    slider = scroll_to(page, page.locator(".nn-slider"))
    frames = []
    for x in (5, 150):
        slider.locator("input").click(position={"x": x, "y": 8})
        frames.append(slider.locator("img").get_attribute("src"))
    assert len(set(frames)) == 2


def test_first_lesson(playwright, page, folder):
    expect, lesson = playwright.expect, folder / "00_start_here.ipynb"
    with started(folder, page):
        expect(page.locator(f"{TAB} h1")).to_contain_text("00")
        menu(page, "Run", "runmenu:run-all")
        cells = save_when_run(page, lesson)
        drawings = [c for c in cells if "hide-input" in c["metadata"].get("tags", [])]
        assert drawings and all(c["metadata"]["jupyter"]["source_hidden"] for c in drawings)

        move_slider(page)

        cell = page.locator(".jp-CodeCell", has_text='check("weighted_sum"')
        for answer, feedback in [("x @ w", "Incorrect.*bias"), ("x @ w + b", "✓ Correct")]:
            editor = scroll_to(page, cell).locator(".cm-content")
            editor.click()
            editor.press("ControlOrMeta+a")
            page.keyboard.insert_text(
                f"def weighted_sum(x, w, b):\n    return {answer}\n\n\n"
                'check("weighted_sum", weighted_sum)'
            )
            editor.press("ControlOrMeta+Enter")
            expect(cell.locator(".nn-check")).to_contain_text(re.compile(feedback, re.DOTALL))
        page.keyboard.press("ControlOrMeta+s")
        wait_for(page, lambda: "✓ Correct" in text_of(lesson))

    before = {path: path.read_bytes() for path in folder.glob("*.ipynb")}
    with started(folder, page):
        move_slider(page)  # it outlives its kernel
        assert {path: path.read_bytes() for path in folder.glob("*.ipynb")} == before


def test_link_to_the_glossary_opens_it_rendered(playwright, page, folder):
    with started(folder, page):
        scroll_to(page, page.locator(f'{TAB} a[href*="glossary.md"]').first).click()
        playwright.expect(page.locator(".jp-MarkdownViewer h1")).to_contain_text("Glossary")


def test_own_notebook_resumes_in_this_python_and_saves_no_progress_bar(playwright, page, folder):
    training = (
        "from nncourse import SGD, Network, train\n"
        "try:\n"
        "    train(Network([1, 1]), [0, 1], [0, 1], epochs=10**7, optimizer=SGD(0.1))\n"
        "except KeyboardInterrupt:\n"
        "    pass"
    )
    cells = [new_code_cell("import sys; print(sys.prefix)"), new_code_cell(training)]
    notebook = new_notebook(cells=cells)
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    folder.mkdir()
    nbformat.write(notebook, folder / "mon essai.ipynb")

    with started(folder, page):
        menu(page, "Run", "runmenu:run-all")
        bar = page.locator(".jp-OutputArea-output", has_text=re.compile(r"%\|.*epochs"))
        playwright.expect(bar).to_be_visible()
        menu(page, "Kernel", "kernelmenu:interrupt")
        playwright.expect(bar).to_have_count(0)
        where, trained = save_when_run(page, folder / "mon essai.ipynb")
    assert "".join(where["outputs"][0]["text"]).strip() == sys.prefix
    assert not re.search(r"%\||epochs/s", json.dumps(trained["outputs"]))


def test_work_resumes_after_a_glance_at_other_lessons(playwright, page, folder):
    main(["start", str(folder), "--no-launch"])
    earlier, working, unread = (min(folder.glob(f"{n}_*")) for n in ("02", "03", "09"))
    with started(folder, page, autosave=1):
        open_lesson(page, earlier)
        write_a_note(page, earlier)
        playwright.expect(page.locator(".jp-mod-current.jp-mod-dirty")).to_have_count(0)
        menu(page, "File", "application:close")
        open_lesson(page, working)
        write_a_note(page, working)
        autosaved(page, unread, lambda: open_lesson(page, unread))
        open_lesson(page, earlier)
        page.wait_for_timeout(3000)  # time for an autosave, if Jupyter sees a reason for one
    assert unread.stat().st_mtime > working.stat().st_mtime
    with started(folder, page):
        playwright.expect(page.locator(f"{TAB} h1")).to_contain_text("03")


def test_folder_used_under_the_release_updates_without_loss_or_clutter(release, page, folder):  # noqa: F811
    with started(folder, page, package=release, autosave=1):
        ran, edited, seen = (min(folder.glob(f"{n}_*")) for n in ("00", "03", "09"))
        menu(page, "Run", "runmenu:run-all")
        save_when_run(page, ran, by_hand=False)
        folded = scroll_to(
            page, page.locator(f"{TAB} .jp-InputPlaceholder .jp-Placeholder-content").first
        )
        autosaved(page, ran, folded.click)
        autosaved(page, seen, lambda: open_lesson(page, seen))
        open_lesson(page, edited)
        write_a_note(page, edited)
    mine, fresh = edited.read_bytes(), folder.with_name("fresh")
    for each in (folder, fresh):
        assert main(["start", str(each), "--no-launch"]) == 0
    expected = {path.name: path.read_bytes() for path in fresh.glob("*.ipynb")}
    expected |= {edited.name: mine, f"{edited.stem}_revised.ipynb": expected[edited.name]}
    assert {path.name: path.read_bytes() for path in folder.glob("*.ipynb")} == expected


def test_slider_shares_the_keys_and_says_when_it_is_switched_off(playwright, page, folder):
    expect, path = playwright.expect, folder / "slider.ipynb"
    code = "from nncourse import plots\nplots.slider(lambda n: plots.canvas(n)[0], 'abc', 'n')"
    notebook = new_notebook(cells=[new_code_cell(code), new_code_cell("print('next')")])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    folder.mkdir()
    nbformat.write(notebook, path)
    handle, advice = page.locator(".nn-slider input"), page.get_by_text("To use this one")

    with started(folder, page):
        menu(page, "Run", "runmenu:run-all")
        handle.click(position={"x": 5, "y": 8})
        for key, value in [("Right", "b"), ("Up", "c"), ("Left", "b"), ("Down", "a")]:
            page.keyboard.press(f"Arrow{key}")
            expect(page.locator(".nn-value")).to_have_text(value)
        expect(advice).to_be_hidden()
        autosaved(page, path, lambda: page.keyboard.press("ControlOrMeta+s"))
        handle.click()
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".jp-InputPrompt").first).to_have_text("[3]:")
        save_when_run(page, path)

    with started(folder, page, computer="another computer"):
        expect(handle).to_be_disabled()
        expect(advice).to_be_visible()
        menu(page, "Run", "runmenu:run-all")
        expect(handle).to_be_enabled()
        expect(advice).to_be_hidden()
        move_slider(page)


def test_no_answer_shows_until_it_is_opened(playwright, page, folder):
    answers = {}
    for path in sorted(notebooks_folder().glob("*.ipynb")):
        for place, cell in enumerate(nbformat.read(path, as_version=4).cells):
            if "answer" in cell.metadata.get("tags", []):
                answers.setdefault(path, []).append(place)
    assert answers

    with started(folder, page):
        for path, places in answers.items():
            open_lesson(page, path)
            for place in places:
                cell = page.locator(f'{TAB} .jp-Cell[data-windowed-list-index="{place}"]')
                summary = scroll_to(page, cell.locator("summary").first)
                playwright.expect(cell).to_have_text(summary.text_content(), use_inner_text=True)
                summary.click()
                playwright.expect(cell.locator("details p").first).to_be_visible()
            menu(page, "Kernel", "kernelmenu:shutdown")
