"""Each cell convention of CONTRIBUTING.md, on its slide and on its page."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from nncourse.commands.publish.lessons import read_lessons
from nncourse.exercises import EXERCISES, your_version


def text(source, **metadata):
    return new_markdown_cell(source, metadata=metadata)


def code(source, printed="", **metadata):
    outputs = [new_output("stream", text=printed)] if printed else []
    return new_code_cell(source, outputs=outputs, execution_count=1, metadata=metadata)


@pytest.fixture
def slides(publish_extra, write_lesson):
    from nncourse.commands.publish.slides import slides_of

    return lambda *cells, **options: slides_of(*read_lessons(write_lesson(*cells, **options)))


@pytest.fixture
def page(publish_extra, write_lesson):
    from nncourse.commands.publish.pages import page_of

    return lambda *cells: page_of(*read_lessons(write_lesson(*cells))).cells[1:]


def found(parts, *words):
    return [word for word in words if word in "".join(parts)]


def test_the_opening_cell_is_the_title_slide(slides):
    [slide] = slides(opening="# 03 · Why?\n\nWelcome. You will:\n\n- derive\n\n*An hour.*")
    assert found([slide.title], "Lesson 03", "Why?") == ["Lesson 03", "Why?"]
    assert found(slide.body, "Welcome", "You will:", "derive", "hour") == ["You will:", "derive"]
    assert found(slide.notes, "Welcome") == ["Welcome"]


def test_a_markdown_slide_shows_only_what_is_displayed(slides):
    source = (
        "Prose\n\n$$a<b$$\n\n| head |\n|---|\n| 1 |\n\n- item\n\n> quote\n\nThen\n$$c^2$$\n\n"
        "<details><summary>More</summary>\n\n- folded\n\n</details>"
    )
    _, slide = slides(text(source, slide={"title": "T", "text": "**So**"}))
    shown = [r"\[a&lt;b\]", "<th>head", "item", "quote", r"\[c^2\]", "<strong>So"]
    assert found(slide.body, *shown, "Prose", "Then", "folded") == shown
    assert found(slide.notes, "Prose", "folded") == ["Prose", "folded"]


@pytest.mark.parametrize(
    "show, shown", [("output", ["result"]), ("code", ["source"]), ("both", ["source", "result"])]
)
def test_a_code_slide_shows_what_it_is_told_to(slides, show, shown):
    _, slide = slides(code("source", "result", slide={"title": "T", "show": show}))
    assert found(slide.body, "source", "result") == shown


@pytest.mark.parametrize("cell", [code, text])
def test_a_slide_with_nothing_to_display_shows_its_source(slides, cell):
    assert found(slides(cell("words", slide={"title": "T"}))[1].body, "words") == ["words"]


def test_formulas_side_by_side_are_parted_only_where_that_is_safe(slides):
    _, slide = slides(text(r"$$a\qquad b$$" + "\n\n" + r"$${c\qquad d}$$", slide={"title": "T"}))
    assert [part.count(r"\[") for part in slide.body] == [2, 1]


def test_the_room_is_not_told_to_finish_an_exercise(slides, capsys):
    your_version("softmax", lambda z: None)
    printed = capsys.readouterr().out
    _, slide = slides(code("a", f"{printed}result", slide={"title": "T"}))
    assert "softmax" in printed and found(slide.body, "softmax", "result") == ["result"]


def test_prose_goes_to_the_slide_that_it_discusses(slides):
    _, first, second, third = slides(
        text("## One\n\nsetting\n\nbefore"),
        code("a", "1", slide={"title": "A"}),
        text("after\n\nleading"),
        code("b", "2", slide={"title": "B"}),
        text("closing\n\n## Two\n\nfresh\n\n$$x$$", slide={"title": "C"}),
        text("homework"),
    )
    words = "setting", "before", "after", "leading", "closing", "fresh", "homework"
    assert found(first.notes, *words) == ["setting", "before", "after"]
    assert found(second.notes, *words) == ["leading", "closing"]
    assert found(third.notes, *words) == ["fresh", "homework"]


def test_slides_with_no_prose_between_them_share_notes(slides):
    deck = slides(text("Why\n\n$$x$$", slide={"title": "A"}), code("b", "2", slide={"title": "B"}))
    assert found(deck[2].notes, "Why") == ["Why"]


def test_each_verdict_is_a_fragment_and_the_right_one_is_marked(slides):
    choice = "<details><summary>{}</summary>\n\n{}\n\n</details>\n\n"
    source = (
        "Which?\n\n" + choice.format("$x$", "**Not quite.** a") + choice.format("y", "**Right.** b")
    )
    asked, wrong, right = slides(text(source, tags=["question"], slide={"title": "T"}))[1].body
    assert "Which?" in asked and "fragment" not in asked
    assert "choice wrong" in wrong and r"\(x\)" in wrong and 'fragment">\n<p><strong>No' in wrong
    assert "choice right" in right


def test_jupyterlabs_slide_types_are_followed(slides):
    def lab(kind):
        return {"slide_type": kind}

    _, slide = slides(
        text("## Mine\n\nwords", slideshow=lab("slide")),
        code("a", "later", slideshow=lab("fragment")),
        text("aside", slideshow=lab("notes")),
        text("$$x$$", slide={"title": "Dropped"}, slideshow=lab("skip")),
    )
    assert slide.title == "Mine" and "words" in slide.body[0]
    assert found(slide.body[1:], "fragment", "later", "aside") == ["fragment", "later"]
    assert found(slide.notes, "aside") == ["aside"]


@pytest.mark.parametrize("settings", [True, {"titel": "T"}, {"title": 3}, {"show": "all"}])
def test_bad_slide_metadata_names_its_cell(slides, settings):
    with pytest.raises(ValueError, match='Cell 2 of 01_mine.ipynb.*Write "slide"'):
        slides(text("a", slide=settings))


def test_titles_code_and_printed_text_stay_text(slides):
    tag = "<blink>"
    _, slide = slides(code(f"'{tag}'", tag, slide={"title": tag, "text": tag, "show": "both"}))
    html = "".join([slide.title, *slide.body])
    assert tag not in html and html.count("&lt;blink&gt;") == 4


def test_a_prediction_folds_the_next_result_and_the_figure_after_it(page):
    cells = page(
        text("> Guess", tags=["predict"]),
        code("silent"),
        code("run", "result"),
        code("draw", "figure"),
        text("So"),
        code("next", "open"),
    )
    story = [
        cell.outputs[0].text if cell.get("outputs") else cell.source.split()[0] for cell in cells
    ]
    folded = ["<details", "result", "figure", "</details>"]
    assert story == [">", "silent", "run", *folded, "So", "open"]


def test_an_exercise_gets_its_hint_and_solution(page):
    stub, folds = page(code('check("softmax", softmax)', "Not attempted", tags=["exercise"]))
    exercise = EXERCISES["softmax"]
    helps = [exercise.hints.idea, exercise.hints.formula, exercise.source]
    assert found([folds.source], *helps) == helps and stub.outputs == []


def test_a_lecturers_own_exercise_gets_none(page):
    assert len(page(code('check("mine", mine)', tags=["exercise"]))) == 1
