"""The commands `start` and `build`, and the wait for a live verdict."""

import shutil
import subprocess
import sysconfig
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from playwright.sync_api import Page, sync_playwright

from benchmarks.measuring import Row, timed
from nncourse.commands.resources import notebooks_folder


class _QuietHost(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def measure() -> Iterator[Row]:
    lessons = sorted(notebooks_folder().glob("*.ipynb"))
    with TemporaryDirectory() as one, TemporaryDirectory() as site, TemporaryDirectory() as copy:
        for state in ("a new folder", "a full folder"):
            yield Row("`nncourse start --no-launch`", state, _run("start", copy, "--no-launch"))
        shutil.copy(lessons[0], one)
        yield Row("`nncourse build`", "1 lesson", _run("build", site, "--from", one))
        whole = f"{len(lessons)} lessons, with `--live`"
        yield Row("`nncourse build`", whole, _run("build", site, "--live"))
        yield from _verdicts(Path(site))


def _run(*words: str) -> float:
    command = [str(Path(sysconfig.get_path("scripts"), "nncourse")), *words]
    return timed(lambda: subprocess.check_output(command))[0]


def _verdicts(site: Path) -> Iterator[Row]:
    """Paste and check each solution. Every page starts Python afresh, the first with no cache."""
    first, later = [], []
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHost, directory=str(site)))
    with host, sync_playwright() as driver:
        Thread(target=host.serve_forever, daemon=True).start()
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for path in sorted(site.glob("notebooks/*.html")):
            page.goto(f"http://127.0.0.1:{host.server_port}/notebooks/{path.name}")
            page.evaluate("MathJax.startup.promise")
            count = page.locator(".nn-exercise").count()
            seconds = [timed(partial(_check, page, number))[0] for number in range(count)]
            first += seconds[:1]
            later += seconds[1:]
        host.shutdown()
    yield Row("Check, in Chromium", f"a page's first, the slowest of {len(first)}", max(first))
    yield Row("Check, in Chromium", f"a later one, the slowest of {len(later)}", max(later))


def _check(page: Page, number: int) -> None:
    exercise = page.locator(".nn-exercise").nth(number)
    exercise.locator("textarea").fill(page.locator(".nn-solution pre").nth(number).text_content())
    page.keyboard.press("Shift+Enter")
    exercise.locator("[data-status=correct]").wait_for()
