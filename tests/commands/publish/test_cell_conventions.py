"""Each cell convention of CONTRIBUTING.md, on its slide and on its page."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from nncourse.commands.publish.lessons import read_lessons
from nncourse.exercises import EXERCISES, check, your_version


def text(source, **metadata):
    return new_markdown_cell(source, metadata=metadata)


def code(source, printed="", **metadata):
    outputs = [new_output("stream", text=printed)] if printed else []
    return new_code_cell(source, outputs=outputs, execution_count=1, metadata=metadata)


@pytest.fixture
def slides(publish_extra, write_lesson):
    from nncourse.commands.publish.course import gather
    from nncourse.commands.publish.slides import slides_of

    def make(*cells, **options):
        return slides_of(*gather(read_lessons(write_lesson(*cells, **options))).lessons)

    return make


@pytest.fixture
def page(publish_extra, write_lesson):
    from nncourse.commands.publish.course import gather
    from nncourse.commands.publish.pages import page_of

    def make(*cells, **options):
        course = gather(read_lessons(write_lesson(*cells)), **options)
        return page_of(*course.lessons, course).cells[1:]

    return make


def answer(source):
    fold = f"<details><summary>What happened</summary>\n\n{source}\n\n</details>"
    return text(fold, tags=["answer"])


def story(cells):
    """Each cell's output, or else its first word, and where folds close."""
    words = [c.outputs[0].text if c.get("outputs") else c.source.split()[0] for c in cells]
    closes = [" </details>" * ("\n</details>" in cell.source) for cell in cells]
    return " ".join(map(str.__add__, words, closes, strict=True))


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
    assert found(first.notes, *words) == ["setting", "before", "after", "leading"]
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


def test_a_short_slide_keeps_its_sentences_and_an_essay_does_not(slides):
    source = "Before:\n\n- item\n\nAfter."
    _, short, long = slides(
        text(source, slide={"title": "T"}), text(source + " more" * 90, slide={"title": "T"})
    )
    assert found(short.body, "Before", "item", "After") == ["Before", "item", "After"]
    assert found(long.body, "Before", "item", "After") == ["item"]


def test_the_words_after_a_figure_are_in_its_own_notes(slides):
    _, first, second, _ = slides(
        code("a", "1", slide={"title": "A"}),
        text("look"),
        code("b", "2", slide={"title": "B"}),
        text("notice\n\n$$x$$\n\nlater", slide={"title": "C"}),
    )
    assert found(first.notes, "look") == ["look"]
    assert found(second.notes, "notice", "later") == ["notice"]


def test_a_predictions_fragment_is_the_first_paragraph_of_its_answer(slides):
    _, unanswered, asked, shown = slides(
        text("> First", tags=["predict"], slide={"title": "T", "text": "stale"}),
        text("> Guess", tags=["predict"], slide={"title": "T", "text": "stale"}),
        code("run", "result", slide={"title": "T"}),
        answer("short\n\nlonger\n\n<details><summary>Aside</summary>\n\ninner\n\n</details>"),
    )
    assert found(unanswered.body, "fragment", "stale") == []
    assert asked.body[1:] == ['<div class="answer fragment"><p>short</p>\n</div>']
    assert found(asked.notes, "short", "longer") == ["short"]
    words = "short", "longer", "<h4>Aside</h4>", "inner"
    assert found(shown.notes, *words, "details", "summary") == list(words)


@pytest.mark.parametrize(
    "source, shown",
    [
        ('W = your_version("poisson_head")()', "W = PoissonHead()"),
        ("f = your_version(\n    'poisson_head', PoissonHead\n)", "f = PoissonHead"),
        ('softmax = your_version("softmax")\ny = softmax(z)', "y = softmax(z)"),
        ("from nncourse.exercises import check, your_version  # noqa: F401\n\nx = 1", "x = 1"),
    ],
)
def test_code_reads_as_if_the_exercise_were_done(page, source, shown):
    exercise = code('...\ncheck("poisson_head", PoissonHead)', tags=["exercise"])
    assert page(exercise, code(source))[-1].source == shown


def test_sentences_about_jupyter_are_left_out(page):
    source = 'One. With 0.5, `your_version` lends ours. Two. <span class="in-jupyter">Run.</span>'
    assert page(text(source))[0].source.strip() == "One. Two."


def test_a_prediction_is_folded_from_its_first_output_to_its_answer(page):
    cells = page(
        text("> Guess", tags=["predict"]),
        code("silent"),
        code("run", "result"),
        text("between"),
        code("draw", "figure"),
        answer("So"),
        code("next", "open"),
    )
    assert story(cells) == "> silent run <details result between figure So </details> open"


def test_with_no_answer_cell_the_fold_ends_at_the_prose(page):
    cells = page(text("> Guess", tags=["predict"]), code("a", "1"), text("So"), code("b", "2"))
    assert story(cells) == "> a <details 1 </details> So 2"


def test_a_fold_begins_again_after_a_heading(page):
    cells = page(
        text("> Guess", tags=["predict"]),
        code("a", "1"),
        text("## H"),
        code("b", "2"),
        answer("So"),
    )
    assert story(cells) == "> a <details 1 </details> ## b <details 2 So </details>"


def test_an_exercise_gets_its_hint_and_solution(page):
    cell = code('stub\n\ncheck("softmax", softmax)', "Not attempted", tags=["exercise"])
    stub, folds = page(cell)
    exercise = EXERCISES["softmax"]
    helps = [exercise.hints.idea, exercise.hints.formula, exercise.source]
    assert found([folds.source], *helps) == helps and (stub.source, stub.outputs) == ("stub", [])


def test_an_unregistered_exercise_gets_none_and_is_reported(page, capsys):
    assert story(page(code('stub\ncheck("mine", mine)', tags=["exercise"]), live=True)) == "stub"
    assert "01_mine.ipynb: mine gets no hint" in capsys.readouterr().err


def test_a_solved_exercise_is_not_published_without_solutions(page):
    verdict = repr(check("softmax", EXERCISES["softmax"].solution))
    with pytest.raises(ValueError, match="01_mine.ipynb holds a correct answer to softmax"):
        page(code('stub\ncheck("softmax", softmax)', verdict, tags=["exercise"]), solutions=False)
