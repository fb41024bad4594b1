"""Built editions, small lessons to build from, and a browser that cannot leave the machine."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from nncourse.commands.publish.tools import require_tools

OUTSIDE = re.compile(r"^(?!file:|data:|blob:|about:|http://127\.0\.0\.1:)")


@pytest.fixture(scope="session")
def publish_extra():
    try:
        require_tools()
    except ImportError:
        pytest.skip("needs the publish extra")


@pytest.fixture(scope="session")
def run_build(publish_extra, tmp_path_factory):
    """Run `nncourse build` away from the checkout, with no other program, so no Node, to hand."""

    def run(*options):
        home = tmp_path_factory.mktemp("cours d'été")
        script = "import sys; from nncourse.commands.cli import main; sys.exit(main())"
        done = subprocess.run(
            [sys.executable, "-c", script, "build", *options],
            cwd=home,
            env=os.environ | {"PATH": ""},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return home / "_build", done.stderr

    return run


@pytest.fixture(scope="session")
def course_build(run_build):
    return run_build()


@pytest.fixture(scope="session")
def edition(course_build):
    return course_build[0]


@pytest.fixture
def write_lesson(tmp_path):
    """Save a lesson of the given cells under a title, and return its folder."""

    def write(*cells, name="01_mine", opening="# 01 · Mine"):
        folder = tmp_path / "lessons"
        folder.mkdir(exist_ok=True)
        notebook = new_notebook(cells=[new_markdown_cell(opening), *cells])
        nbformat.write(notebook, folder / f"{name}.ipynb")
        return folder

    return write


@pytest.fixture(scope="session")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the dev extra")
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("needs Chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@dataclass
class Tab:
    page: object
    outside: list = field(default_factory=list)  # requests that were blocked
    errors: list = field(default_factory=list)

    def open(self, address, query=""):
        self.page.goto((address.as_uri() if isinstance(address, Path) else address) + query)
        self.page.evaluate("window.MathJax?.startup.promise")
        self.page.wait_for_function("!window.Reveal || Reveal.isReady()")
        return self.page

    def audit(self, check):
        """The faults that a function of audit.js finds."""
        checks = Path(__file__).with_name("audit.js").read_text("utf-8")
        return self.page.evaluate(f"() => {{ {checks}; return {check}() }}")


@pytest.fixture
def tab(chromium):
    context = chromium.new_context(viewport={"width": 1280, "height": 720})
    context.set_default_timeout(60_000)
    tab = Tab(context.new_page())

    def block(route):
        tab.outside.append(route.request.url)
        route.abort()

    context.route(OUTSIDE, block)
    context.on("console", lambda line: line.type == "error" and tab.errors.append(line.text))
    context.on("weberror", lambda failure: tab.errors.append(str(failure.error)))
    yield tab
    context.close()
