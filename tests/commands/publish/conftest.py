"""Built editions, small lessons to build from, and a browser that cannot leave the machine."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from threading import Thread
from urllib.parse import quote

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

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
    """Run `nncourse build` away from the checkout, and with no Node unless it is --live."""

    def run(*options):
        if "--live" in options and not shutil.which("npm"):
            pytest.skip("needs npm")
        home = tmp_path_factory.mktemp("cours d'été")
        script = "import sys; from nncourse.commands.cli import main; sys.exit(main())"
        done = subprocess.run(
            [sys.executable, "-c", script, "build", *options],
            cwd=home,
            env=os.environ | ({} if "--live" in options else {"PATH": ""}),
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return home / "_build", done.stderr

    return run


@pytest.fixture(scope="session")
def course_build(run_build):
    return run_build("--live")


@pytest.fixture(scope="session")
def edition(course_build):
    return course_build[0]


@pytest.fixture(scope="session")
def sample_lessons(publish_extra, tmp_path_factory):
    """The lessons of sample/, run in a kernel. There a line `%% kind {metadata}` begins a cell."""
    folder = tmp_path_factory.mktemp("sample")
    shutil.copytree(Path(__file__).with_name("sample"), folder, dirs_exist_ok=True)
    for path in folder.glob("*.txt"):
        parts = re.split(r"(?m)^%% (text|code) ?(.*)\n", path.read_text("utf-8"))[1:]
        new = {"text": new_markdown_cell, "code": new_code_cell}
        cells = [
            new[kind](source.strip(), metadata=json.loads(metadata or "{}"))
            for kind, metadata, source in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        ]
        lesson = new_notebook(cells=cells)
        if any(cell.cell_type == "code" for cell in cells):
            NotebookClient(lesson).execute(cwd=folder)
        nbformat.write(lesson, path.with_suffix(".ipynb"))
    return folder


@pytest.fixture(scope="session")
def sample(run_build, sample_lessons):
    return run_build("--from", sample_lessons)[0]


@pytest.fixture(scope="session")
def live_sample(run_build, sample_lessons):
    return run_build("--from", sample_lessons, "--live")[0]


class PlainHost(SimpleHTTPRequestHandler):
    """Like an old static host, it does not know that .mjs is JavaScript."""

    extensions_map = {".mjs": "application/octet-stream"}

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """Gives the address of a built folder, below the top of a static host."""
    top = tmp_path_factory.getbasetemp()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(PlainHost, directory=top)) as server:
        Thread(target=server.serve_forever).start()
        host = f"http://127.0.0.1:{server.server_port}"
        yield lambda folder: f"{host}/{quote(folder.relative_to(top).as_posix())}"
        server.shutdown()


@pytest.fixture(params=["disk", "host"])
def address(request, served):
    """Gives the address of a built folder: once on disk, and once on a host."""
    return Path.as_uri if request.param == "disk" else served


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


@pytest.fixture
def expect(chromium):
    return pytest.importorskip("playwright.sync_api").expect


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

    def pdf_text(self):
        """The text of each printed page."""
        pypdf = pytest.importorskip("pypdf", reason="needs the dev extra")
        pdf = pypdf.PdfReader(BytesIO(self.page.pdf(prefer_css_page_size=True, format="A4")))
        return [page.extract_text() for page in pdf.pages]

    def audit(self, check):
        """The faults that a function of audit.js finds."""
        checks = Path(__file__).with_name("audit.js").read_text("utf-8")
        return self.page.evaluate(f"() => {{ {checks}; return {check}() }}")


@pytest.fixture
def tab(chromium, request):
    options = {"viewport": {"width": 1280, "height": 720}} | getattr(request, "param", {})
    context = chromium.new_context(**options)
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
