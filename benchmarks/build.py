"""`nncourse build`, for one lesson and for the course, and the wait for a live verdict."""

import shutil
import subprocess
import sysconfig
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from playwright.sync_api import Page, sync_playwright

from benchmarks.measuring import duration, table, timed
from nncourse.commands.resources import notebooks_folder


class _QuietHost(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def report() -> str:
    lessons = sorted(notebooks_folder().glob("*.ipynb"))
    with TemporaryDirectory() as one, TemporaryDirectory() as site:
        shutil.copy(lessons[0], one)
        rows = [
            ["build 1 lesson", _build(site, "--from", one)],
            [f"build {len(lessons)} lessons", _build(site)],
            [f"build {len(lessons)} lessons with `--live`", _build(site, "--live")],
            *_verdicts(Path(site)),
        ]
    return table(["the site", "time"], rows)


def _build(*options: str) -> str:
    command = [str(Path(sysconfig.get_path("scripts"), "nncourse")), "build", *options]
    return duration(timed(lambda: subprocess.check_output(command))[0])


def _verdicts(site: Path) -> list[list[str]]:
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
    return [
        [f"a page's first verdict in Chromium, slowest of {len(first)}", duration(max(first))],
        [f"a later verdict, slowest of {len(later)}", duration(max(later))],
    ]


def _check(page: Page, number: int) -> None:
    exercise = page.locator(".nn-exercise").nth(number)
    exercise.locator("textarea").fill(page.locator(".nn-solution pre").nth(number).text_content())
    page.keyboard.press("Shift+Enter")
    exercise.locator("[data-status=correct]").wait_for()
