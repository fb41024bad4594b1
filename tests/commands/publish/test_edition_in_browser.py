"""Every page and deck of the course, in Chromium, from file:// and with no network."""

import re
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest

from nncourse.commands.publish.lessons import has_tag, read_lessons
from nncourse.commands.resources import docs_folder, notebooks_folder

pytestmark = pytest.mark.browser

LESSONS = sorted(path.stem for path in notebooks_folder().glob("*.ipynb"))
DOCS = sorted(path.stem for path in docs_folder().glob("*.md"))
PAGES = ["index", "figures/README", *(f"notebooks/{n}" for n in LESSONS)]
PAGES += [f"docs/{name}" for name in DOCS]
AUDIT = Path(__file__).with_name("audit.js").read_text("utf-8")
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
    # The strokes of the formulas would take most of the time.
    page.evaluate("document.querySelectorAll('mjx-container').forEach((x) => x.replaceChildren())")
    page.evaluate("document.getAnimations().forEach((fading) => fading.finish())")
    # axe passes over text that lies under the page's header.
    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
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

    # Printing shows all slides and fragments at once, which is what axe needs too.
    page.emulate_media(media="print")
    page.evaluate("Reveal.getSlides().forEach((slide) => (slide.hidden = slide.ariaHidden = null))")
    pdf = page.pdf(prefer_css_page_size=True)
    faults["axe"] = serious_violations(page, ".slides")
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


def words(text):
    """The longest run of plain words, which looks the same in Markdown and on the page."""
    prose = re.sub(r"(?s)<summary>.*?</summary>|<[^>]*>|\$.*?\$|\]\(.*?\)", "|", text)
    return " ".join(max(re.findall(r"[A-Za-z0-9 ,.]+", prose), key=len).split())


@pytest.mark.parametrize("lesson", read_lessons(), ids=lambda lesson: lesson.name)
def test_no_prediction_is_answered_until_the_reader_asks(tab, edition, lesson):
    page = tab.open(edition / f"notebooks/{lesson.name}.html")
    starts = [i for i, cell in enumerate(lesson.cells) if has_tag(cell, "predict")]
    experiments = []
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        cells = lesson.cells[start:end]
        answers = [i for i, cell in enumerate(cells) if has_tag(cell, "answer")]
        experiments.append((cells[: answers[0]], cells[answers[0]]) if answers else ([], None))

    def seen():
        """For each prediction, the text and the number of outputs that show before the next."""
        return page.evaluate(f"() => {{ {AUDIT}; return afterEachPrediction() }}")

    before = seen()
    for summary in page.locator(".nn-result > summary").all():
        summary.press("Enter")
    assert len(before) == len(starts)
    for (cells, answer), closed, opened in zip(experiments, before, seen(), strict=True):
        assert closed["outputsBeforeFold"] == 0 and opened["outputs"] > closed["outputs"]
        if answer:
            assert words(answer.source) not in closed["text"]
            assert words(answer.source) in opened["text"]
            printing = [cell for cell in cells if cell.get("outputs")]
            assert opened["outputs"] - closed["outputs"] == len(printing)
    assert not re.search("your_version|Using the course's", page.locator("article").text_content())


def test_nothing_about_skipped_exercises_is_projected(edition):
    decks = {path.name: path.read_text("utf-8") for path in edition.glob("slides/[0-9]*.html")}
    assert len(decks) == len(LESSONS)
    assert [name for name in decks if re.search("your_version|Using the course", decks[name])] == []


def test_the_cheat_sheet_prints_on_two_pages(tab, edition, address):
    tab.open(f"{address(edition)}/docs/cheat-sheet.html")
    assert len(tab.pdf_text()) <= 2


def test_a_glossary_term_leads_to_its_passage(tab, edition, address, expect):
    page = tab.open(f"{address(edition)}/docs/glossary.html")
    links = page.locator("article table").last.locator("a[href*='notebooks/']")
    addresses = links.evaluate_all("(links) => links.map((link) => link.href)")
    assert sum("#" in address for address in addresses) > 0.85 * len(addresses)
    page.get_by_role("row").filter(has_text=re.compile(r"^\s*learning rate")).locator("a").click()
    expect(page.locator(":target")).to_contain_text("learning rate")
    expect(page.locator(":target")).to_be_in_viewport()
