"""Every page and deck of the course, in Chromium, from file:// and with no network."""

import re
from functools import cache, partial
from html import unescape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest

from nncourse.commands.resources import docs_folder, notebooks_folder

pytestmark = pytest.mark.browser

LESSONS = sorted(path.stem for path in notebooks_folder().glob("*.ipynb"))
DOCS = sorted(path.stem for path in docs_folder().glob("*.md"))
PAGES = ["index", "figures/README", *(f"notebooks/{n}" for n in LESSONS)]
PAGES += [f"docs/{name}" for name in DOCS]
FIRST_DECK = f"slides/{LESSONS[0]}.html"


@cache
def anchors(path):
    return set(map(unescape, re.findall(r'\bid="([^"]+)"', path.read_text("utf-8"))))


def broken_links(page):
    broken = []
    for address in set(page.evaluate("[...document.links].map((link) => link.href)")):
        url = urlsplit(address)
        path = Path(url2pathname(url.path))
        if url.scheme == "file" and not (
            path.is_file() and (not url.fragment or unquote(url.fragment) in anchors(path))
        ):
            broken.append(address)
    return broken


def serious_violations(page, content):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="needs the dev extra")
    # Preloading would fetch the style sheets, which file:// forbids.
    options = {"preload": False, "resultTypes": ["violations"]}
    found = axe.Axe().run(page, content, options).response["violations"]
    return [
        f"{violation['id']}: {violation['nodes'][0]['html'][:150]}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]


def stuck_sliders(scope, press):
    """The sliders whose picture or value stays the same when `press` is given one and a way."""
    stuck = []
    for slider in scope.locator(".nn-slider").all():
        handle, value = slider.locator("input"), slider.locator(".nn-value")
        before = value.text_content(), slider.locator("img").get_attribute("src")
        press(handle, handle.input_value() == "0")
        picture = slider.locator("img").evaluate("(image) => image.decode().then(() => image.src)")
        if value.text_content() == before[0] or picture == before[1]:
            stuck.append(slider.locator("label").text_content())
    return stuck


def arrow_keys(handle, forward):
    handle.press("ArrowRight" if forward else "ArrowLeft")


def common_faults(tab):
    checks = ("rawLatex", "brokenImages", "placeholderAlts")
    return {check: tab.audit(check) for check in checks} | {
        "broken links": broken_links(tab.page),
        "outside requests": tab.outside,
        "console errors": tab.errors,
    }


def page_faults(tab, path):
    tab.page.set_viewport_size({"width": 390, "height": 844})
    page = tab.open(path)
    page.evaluate("document.querySelectorAll('article details').forEach((d) => (d.open = true))")
    faults = common_faults(tab) | {
        "stuck sliders": stuck_sliders(page, arrow_keys),
        "sideways scroll": tab.audit("sidewaysScroll"),
        "axe": serious_violations(page, "article.bd-article"),
    }
    return {name: found for name, found in faults.items() if found}


def go_to(page, selector):
    """Show the first slide that has such an element."""
    page.evaluate(
        "(css) => Reveal.slide(Reveal.getSlides().findIndex((s) => s.querySelector(css)), 0, -1)",
        selector,
    )
    return page.locator("section.present")


def deck_faults(tab, path):
    page = tab.open(path)

    def up_or_down(handle, forward):
        handle.evaluate("(x) => Reveal.slide(Reveal.getIndices(x.closest('section')).h)")
        page.keyboard.press("ArrowUp" if forward else "ArrowDown")

    faults = common_faults(tab) | {
        "slides": tab.audit("badSlides"),
        "stuck sliders": stuck_sliders(page, up_or_down),
    }
    slides = page.evaluate("Reveal.getTotalSlides()")

    # The print view shows all slides and fragments at once, which is what axe needs too.
    tab.open(path, "?print-pdf").wait_for_selector(".pdf-page")
    faults["axe"] = serious_violations(page, ".slides")
    pdf = page.pdf(prefer_css_page_size=True)
    sheets = len(re.findall(rb"/Type /Page\b", pdf))
    faults["pdf"] = [f"{sheets} pages for {slides} slides"] if sheets != slides else []
    return {name: found for name, found in faults.items() if found}


def test_the_course_builds_without_complaint(course_build):
    assert course_build[1] == ""


@pytest.mark.parametrize("name", PAGES)
def test_page(tab, edition, name):
    faults = page_faults(tab, edition / f"{name}.html")
    assert not faults, str(faults)


@pytest.mark.parametrize("name", LESSONS)
def test_deck(tab, edition, name):
    faults = deck_faults(tab, edition / f"slides/{name}.html")
    assert not faults, str(faults)


SPOILERS = r"""
<p>$\frac{1}{2}$ <a href="nowhere.html">gone</a> <span style="color:#eee">faint</span></p>
<img src="https://outside.invalid/x.png" alt="_images/0a1b.png">
<div class="nn-slider"><img src="../_static/icon.svg" alt="">
<label>dead <input type="range" value="0"><b class="nn-value">0</b></label></div>
<div style="width:2000px;height:900px">wide</div>
"""
CAUGHT = {"rawLatex", "brokenImages", "placeholderAlts", "broken links", "outside requests"}
CAUGHT |= {"console errors", "stuck sliders", "axe"}


def spoiled(path, *changes):
    html = path.read_text("utf-8")
    for old, new in changes:
        html = re.sub(old, lambda _, new=new: new, html, count=1, flags=re.DOTALL)
    copy = path.with_stem("spoiled")
    copy.write_text(html, "utf-8")
    return copy


def test_page_checks_catch_a_spoiled_page(tab, edition):
    path = spoiled(edition / f"docs/{DOCS[0]}.html", ("</article>", f"{SPOILERS}</article>"))
    assert page_faults(tab, path).keys() == CAUGHT | {"sideways scroll"}


def test_deck_checks_catch_a_spoiled_deck(tab, edition):
    slide = '<section><div class="frame"><h2>A</h2><div class="body">{}</div><footer>1</footer>'
    slides = "".join(f"{slide.format(body)}</div></section>" for body in ("", SPOILERS))
    path = spoiled(edition / FIRST_DECK, ("<section.*</section>", slides))
    faults = deck_faults(tab, path)
    assert faults.keys() == CAUGHT | {"slides"}
    assert faults["slides"] == [
        "slide 1 is empty",
        "slide 2 overflows",
        "slide 2 is too full to read",
    ]


def test_answers_on_a_page_start_folded(tab, edition):
    page = tab.open(edition / f"notebooks/{LESSONS[0]}.html")
    for fold, inside in [("result", ".output"), ("hint", "p"), ("solution", "pre")]:
        details = page.locator(f".nn-{fold}").first
        assert not details.locator(inside).first.is_visible()
        details.locator("summary").first.press("Enter")
        assert details.locator(inside).first.is_visible()


def test_the_menu_opens_on_a_phone(tab, edition):
    tab.page.set_viewport_size({"width": 390, "height": 844})
    page = tab.open(edition / "index.html")
    page.locator(".primary-toggle:visible").click()
    page.locator(f".bd-sidenav a[href='notebooks/{LESSONS[1]}.html']").click()
    page.wait_for_url(f"**/{LESSONS[1]}.html")
    assert page.title().startswith("01")


@pytest.fixture(params=["file", "host"])
def root(request, edition):
    """The edition's address as a folder, and below the top of a static host."""
    if request.param == "file":
        yield edition.as_uri()
        return
    handler = partial(SimpleHTTPRequestHandler, directory=edition.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/{edition.name}"
        server.shutdown()


def test_search_leads_to_a_lesson_and_on_to_its_deck(tab, root):
    page = tab.open(f"{root}/index.html")
    page.locator(".search-button-field:visible").first.click()
    page.keyboard.type("perceptron\n")
    page.locator("#search-results a[href*='01_linear_collapse']").first.click()
    page.get_by_role("link", name="Slides", exact=True).click()
    page.wait_for_function("window.Reveal?.isReady()")
    assert page.url.startswith(f"{root}/slides/01_linear_collapse.html")
    assert tab.errors == tab.outside == []


@pytest.mark.parametrize("answer", [".answer", ".verdict"])
def test_an_answer_waits_for_a_key(tab, edition, answer):
    page = tab.open(edition / FIRST_DECK)
    first = go_to(page, answer).locator(answer).first
    assert not first.is_visible()
    page.keyboard.press("ArrowRight")
    first.wait_for(state="visible")


def test_a_clicker_still_turns_the_slide_after_the_slider_was_used(tab, edition):
    page = tab.open(edition / FIRST_DECK)
    slide = go_to(page, ".nn-slider")
    number = page.evaluate("Reveal.getIndices().h")
    assert stuck_sliders(slide, arrow_keys) == []
    assert page.evaluate("Reveal.getIndices().h") == number
    page.keyboard.press("PageDown")
    assert page.evaluate("Reveal.getIndices().h") == number + 1


def test_the_speaker_sees_typeset_notes_and_moves_the_rooms_slider(tab, edition):
    page = tab.open(edition / FIRST_DECK)
    headline = go_to(page, ".notes .math").locator(".frame > h2").text_content()
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    preview = speaker.frame_locator("#current-slide iframe")
    assert preview.locator("section.present .frame > h2").text_content() == headline
    notes = speaker.locator(".speaker-controls-notes")
    notes.locator("svg path").first.wait_for(state="attached")
    assert "\\(" not in notes.inner_text()
    assert not notes.locator("mjx-assistive-mml").first.is_visible()

    value = go_to(page, ".nn-slider").locator(".nn-value")
    before = value.text_content()
    preview.locator("section.present .nn-slider").wait_for()
    speaker.keyboard.press("ArrowDown")
    value.filter(has_not_text=before).wait_for()
    assert tab.errors == tab.outside == []


def test_ctrl_p_prints_the_print_view(tab, edition):
    tab.page.add_init_script(
        "window.print = () => (window.printed = document.querySelectorAll('.pdf-page').length)"
    )
    page = tab.open(edition / FIRST_DECK)
    slides = page.evaluate("Reveal.getTotalSlides()")
    with page.expect_navigation():
        page.keyboard.press("Control+p")
    assert page.wait_for_function("window.printed").json_value() == slides
