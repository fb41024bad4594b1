"""Presenting decks in Chromium, from disk and from a host."""

from itertools import cycle

import pytest

pytestmark = pytest.mark.browser

# After each press of "next": the headline, the number of answers shown, and the slider's value.
STEPS = [
    ("A prediction", 0, None),
    ("A prediction", 1, None),
    ("The experiment", 0, None),
    *[("A slider", 0, value) for value in "123"],
    ("Aligned", 0, None),
    *[("A question", shown, None) for shown in range(3)],
    ("Second", 0, None),
    ("Another prediction", 0, None),
    ("Another prediction", 1, None),
]


@pytest.fixture
def room(tab, sample, address):
    return tab.open(f"{address(sample)}/slides/01_first.html")


@pytest.fixture
def speaker(room, expect):
    with room.expect_popup() as opened:
        room.keyboard.press("s")
    expect(opened.value.locator(".speaker-controls-notes")).to_contain_text("You will")
    return opened.value


def test_two_buttons_go_through_two_decks_and_back_from_either_window(tab, room, speaker, expect):
    windows = cycle([speaker, room])
    preview = speaker.frame_locator("#current-slide iframe")
    for key, steps in [("PageDown", STEPS), ("PageUp", STEPS[-2::-1])]:
        for headline, answers, value in steps:
            next(windows).keyboard.press(key)
            for slide in (room.locator("section.present"), preview.locator("section.present")):
                expect(slide.locator(".frame > :first-child")).to_contain_text(headline)
                expect(slide.locator(".visible:is(.answer, .verdict)")).to_have_count(answers)
                expect(slide.locator(".nn-value")).to_have_text([value] if value else [])
            if headline == "Second":
                upcoming = speaker.frame_locator("#upcoming-slide iframe")
                expect(upcoming.locator("section.present h2")).to_have_text("Another prediction")
    assert tab.errors == tab.outside == []


def test_a_slider_dragged_in_either_window_moves_in_both(room, speaker, expect):
    room.evaluate("Reveal.slide(3)")
    preview = speaker.frame_locator("#current-slide iframe")
    notes = speaker.locator(".speaker-controls-notes")
    expect(notes).to_contain_text("The curve steepens")
    expect(notes.locator("svg")).to_be_visible()
    for window, value in [(room, "2"), (preview, "1"), (preview, "2")]:
        place = {"position": {"x": 2, "y": 3}} if value == "1" else {}
        window.locator("section.present input").click(**place)
        expect(room.locator(".nn-value")).to_have_text(value)
        expect(preview.locator(".nn-value")).to_have_text(value)
    room.keyboard.press("PageDown")
    expect(room.locator(".nn-value")).to_have_text("3")


def test_the_last_slide_links_to_the_next_deck(room, expect):
    room.keyboard.press("End")
    room.get_by_role("link", name="Next: 02 · Second").click()
    expect(room.locator("h1")).to_contain_text("Second")


def test_printing_gives_a_page_a_slide_and_leaves_the_deck_as_it_was(tab, room, expect):
    assert tab.audit("rawLatex") == []
    room.evaluate("Reveal.slide(3)")
    pages = [" ".join(text.split()) for text in tab.pdf_text()]
    assert len(pages) == 6 and "walrus" in pages[1] and "power 3" in pages[3]
    expect(room.locator(".nn-value")).to_have_text("1")
    room.keyboard.press("ArrowRight")
    expect(room.locator("section.present .nn-value")).to_have_text("2")


@pytest.mark.parametrize("keys", [["Alt+ArrowRight"], ["o", "ArrowRight", "o"]])
def test_a_sliders_steps_can_be_skipped(room, expect, keys):
    room.evaluate("Reveal.slide(3)")
    for key in keys:
        room.keyboard.press(key)
    expect(room.locator("section.present .frame h2")).to_have_text("Aligned")
