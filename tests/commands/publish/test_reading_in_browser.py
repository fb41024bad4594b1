"""Reading the site in Chromium, from disk and from a host."""

import re

import nbformat
import pytest

pytestmark = pytest.mark.browser

LESSON = "notebooks/01_first.html"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "color_scheme": "dark"}


@pytest.fixture
def root(sample, address):
    return address(sample)


def search(tab, root, words):
    page = tab.open(f"{root}/index.html")
    page.locator(".search-button-field:visible").first.click()
    page.keyboard.type(f"{words}\n")
    return page.locator("#search-results")


def test_search_quotes_the_passage_and_leads_to_it(tab, root, expect):
    hit = search(tab, root, "laying eggs").locator("li")
    expect(hit).to_contain_text("A platypus is an animal")
    expect(hit.locator("mark")).to_have_text(["lays", "eggs,"])
    expect(hit.locator("svg")).to_be_visible()
    hit.locator("a").click()
    expect(tab.page.locator(":target")).to_contain_text("platypus")
    expect(tab.page.locator(":target")).to_be_in_viewport()
    assert tab.errors == tab.outside == []


def test_search_finds_an_answer_without_giving_it_away(tab, root, expect):
    hit = search(tab, root, "walrus").locator("li")
    expect(hit).to_have_text("GuessIn a part that is folded until you open it.")
    hit.locator("a").click()
    expect(tab.page.locator(":target")).to_be_in_viewport()
    expect(tab.page.get_by_text("A walrus")).to_be_hidden()


def test_each_answer_starts_folded(tab, root, expect):
    page = tab.open(f"{root}/{LESSON}")
    assert tab.audit("rawLatex") == []
    for words in ("product 42", "Three times as much", "return 3 * x", "The okapi"):
        fold = page.locator("article details").filter(has_text=words).first
        expect(fold.get_by_text(words)).to_be_hidden()
        fold.locator("summary").first.press("Enter")
        expect(fold.get_by_text(words)).to_be_visible()


@pytest.mark.parametrize("name", ["index.html", LESSON])
def test_the_notebook_is_saved_as_a_file_with_no_results(tab, root, name):
    page = tab.open(f"{root}/{name}")
    with page.expect_download() as saved:
        page.locator(".nn-download").first.click()
    assert saved.value.suggested_filename == "01_first.ipynb"
    notebook = nbformat.read(saved.value.path(), as_version=4)
    nbformat.validate(notebook)
    assert "your_version" in notebook.cells[1].source
    assert not any(cell.get("outputs") for cell in notebook.cells)


def test_the_home_page_says_how_to_install(tab, root, expect):
    page = tab.open(f"{root}/index.html")
    page.locator("article").get_by_role("link", name="install the course", exact=True).click()
    expect(page.locator(":target")).to_contain_text("pip install -e . && .venv/bin/nncourse start")


@pytest.mark.parametrize("tab", [{"color_scheme": "dark"}], indirect=True)
def test_a_dark_page_prints_in_black_with_its_results(tab, root, expect):
    page = tab.open(f"{root}/{LESSON}")
    page.evaluate("""() => addEventListener("beforeprint", () => {
        window.ink = getComputedStyle(document.querySelector("div.math svg")).color
    })""")
    printed = " ".join(" ".join(tab.pdf_text()).split())
    assert "product 42" in printed and "walrus" in printed and "okapi" not in printed
    assert max(map(int, re.findall(r"\d+", page.evaluate("ink")))) < 60
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.get_by_text("A walrus")).to_be_hidden()


@pytest.mark.parametrize("tab", [PHONE], indirect=True)
def test_on_a_dark_phone(tab, root, expect):
    page = tab.open(f"{root}/index.html")
    page.locator(".primary-toggle:visible").tap()
    page.locator(f".bd-sidenav a[href='{LESSON}']").tap()
    page.wait_for_url(f"**/{LESSON}")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    page.locator(".nn-slider img").tap()
    assert page.locator("dialog[open] img").bounding_box()["width"] > 2 * 390
    page.get_by_role("button", name="Close").tap()
    expect(page.locator("dialog[open]")).to_have_count(0)

    page.locator(".secondary-toggle:visible").tap()
    page.locator("dialog[open]").get_by_role("link", name="Homework").tap()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#homework h2")).to_be_in_viewport()
    assert tab.errors == tab.outside == []
