"""The decks: which cells become slides, what each shows, and whose notes the prose becomes."""

import re
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from nbformat import NotebookNode

from nncourse.commands.publish.lessons import Lesson, answer_to, has_tag, unfolded
from nncourse.commands.publish.markup import (
    Block,
    blocks,
    code_html,
    headline_html,
    output_block,
    text_html,
)
from nncourse.commands.publish.templating import fill

LISTS = {"bullet_list", "ordered_list"}
DISPLAYED = {"math_block", "math_block_label", "amsmath", "table", "blockquote", "fence", *LISTS}
HEADINGS = {f"h{level}" for level in range(1, 7)}
SHOWS = ("output", "code", "both")
MOST_WORDS = 80  # a cell with more prose than this is an essay, whose sentences go to the notes

_LEAD_IN = re.compile(r"(?:<p>|[.?!] )([^.?!<>]+:)</p>")  # "By the end you can:"
_CHOICE = re.compile(r"<details[^>]*>\s*<summary>(.*?)</summary>(.*?)</details>", re.DOTALL)
_DISPLAYED_IN_PARAGRAPH = re.compile(r'<div class="math inline">.*?</div>|<img [^>]*>', re.DOTALL)


@dataclass
class Slide:
    """All fields but `kind` hold HTML."""

    kind: str  # opening, predict, question or plain
    title: str
    body: list[str]
    notes: list[str] = field(default_factory=list)


def deck_files(lessons: list[Lesson]) -> dict[str, bytes]:
    """One reveal.js page for each lesson, which leads to those before and after it."""
    neighbours = zip([None, *lessons], lessons, [*lessons[1:], None], strict=False)
    return {
        f"slides/{lesson.name}.html": fill(
            "deck.html", lesson=lesson, slides=slides_of(lesson), before=before, after=after
        ).encode()
        for before, lesson, after in neighbours
    }


def slides_of(lesson: Lesson) -> list[Slide]:
    slides = [_opening(lesson)]
    heading = slides[0].title
    prose: list[Block] = []  # since the last slide
    shows_result = False  # whether the last slide is a code cell's
    for position, cell in enumerate(lesson.cells[1:], start=1):
        own = _prose(cell)
        heading = next((_inside(b) for b in own if b.kind in HEADINGS), heading)
        settings = _settings(cell, f"Cell {position + 1} of {lesson.path.name}")
        if settings is None:
            if _lab_type(cell) == "fragment":
                content = "".join(_content(cell, {}))
                slides[-1].body.append(f'<div class="fragment group">{content}</div>')
            prose += own
            continue
        title = headline_html(settings.get("title", "")) or heading
        slide = _slide(cell, title, settings, answer_to(lesson.cells, position))
        around = prose + own if cell.cell_type == "markdown" else prose
        turn = _turn(around, len(prose), cell)
        slides[-1].notes += _notes(around[:turn])
        if shows_result:  # the words after a result say what to see in it, whatever they lead to
            after = around[turn:] if slide.kind == "plain" else prose[turn:]
            slides[-1].notes += _notes(list(takewhile(lambda b: b.kind == "paragraph", after)))
        slide.notes = _notes(around[turn:]) + slide.notes
        slides.append(slide)
        prose, shows_result = [], cell.cell_type == "code"
    slides[-1].notes += _notes(prose)
    for earlier, later in pairwise(slides):  # slides with no prose between them share it
        later.notes = later.notes if any(later.notes) else earlier.notes
    return slides


def _lab_type(cell: NotebookNode) -> str:
    """The slide type chosen in JupyterLab's property inspector."""
    return cell.metadata.get("slideshow", {}).get("slide_type", "")


def _settings(cell: NotebookNode, where: str) -> dict[str, str] | None:
    """The cell's slide metadata, or None if it is not a slide."""
    if _lab_type(cell) in ("skip", "notes", "fragment"):
        return None
    if "slide" not in cell.metadata:
        return {} if _lab_type(cell) in ("slide", "subslide") else None
    settings = cell.metadata.slide
    if not (
        isinstance(settings, dict)
        and settings.keys() <= {"title", "show", "text"}
        and all(isinstance(value, str) for value in settings.values())
        and settings.get("show", "output") in SHOWS
    ):
        raise ValueError(
            f'{where} has the slide metadata {settings!r}. Write "slide": {{"title": "..."}}, '
            f'and if you wish "text": "..." and "show": one of {", ".join(SHOWS)}.'
        )
    return settings


def _opening(lesson: Lesson) -> Slide:
    title, *rest = blocks(lesson.cells[0].source)
    name = re.sub(r"^(\d+) · ", r'<span class="kicker">Lesson \1</span> ', _inside(title))
    objectives = []
    for before, block in pairwise([title, *rest]):
        if block.kind in LISTS and not block.folded:
            lead = _LEAD_IN.search(before.html)
            objectives += [f'<p class="lead">{lead[1]}</p>', block.html] if lead else [block.html]
    return Slide("opening", name, objectives, _notes(rest))


def _slide(
    cell: NotebookNode, title: str, settings: dict[str, str], answer: NotebookNode | None
) -> Slide:
    kind = next((tag for tag in ("predict", "question") if has_tag(cell, tag)), "plain")
    body = _question(cell) if kind == "question" else _content(cell, settings)
    slide = Slide(kind, title, body)
    if kind == "predict" and answer:
        short = "".join(block.html for block in blocks(unfolded(answer.source))[:1])
        slide.body.append(f'<div class="answer fragment">{short}</div>')
        slide.notes.append(f"<p><strong>Answer</strong></p>{short}")
    elif kind != "predict" and (text := text_html(settings.get("text", ""))):
        slide.body.append(f'<div class="remark">{text}</div>')
    return slide


def _content(cell: NotebookNode, settings: dict[str, str]) -> list[str]:
    """What a cell puts on a slide. With nothing of the usual kind, it shows what it has."""
    if cell.cell_type == "code":
        show = settings.get("show", "output")
        outputs = [] if show == "code" else [b for b in map(output_block, cell.outputs) if b.html]
        code = [code_html(cell.source)] if show != "output" or not outputs else []
        return code + [f'<div class="{block.kind}">{block.html}</div>' for block in outputs]

    open_blocks = [b for b in _prose(cell) if not b.folded and b.kind not in HEADINGS]
    words = sum(len(block.html.split()) for block in open_blocks if block.kind == "paragraph")
    # A cell that was marked in JupyterLab is a slide as it stands.
    whole = "slide" not in cell.metadata or (words <= MOST_WORDS and "text" not in settings)
    whole = whole and not has_tag(cell, "predict")
    shown: list[str] = []
    for block in open_blocks:
        if block.kind == "table" and shown and shown[-1].startswith('<div class="tables">'):
            shown[-1] = shown[-1].removesuffix("</div>") + block.html + "</div>"
        elif block.kind == "table":
            shown.append(f'<div class="tables">{block.html}</div>')
        elif whole or block.kind in DISPLAYED:
            shown.append(block.html)
        else:
            found = _DISPLAYED_IN_PARAGRAPH.findall(block.html)
            shown += [f'<div class="figure">{x}</div>' if x[:4] == "<img" else x for x in found]
    return shown if shown or settings.get("text") else [block.html for block in open_blocks]


def _question(cell: NotebookNode) -> list[str]:
    parts = blocks(cell.source)
    asked = "".join(b.html for b in parts if not b.folded and b.kind not in HEADINGS)
    choices = [f'<div class="asked">{asked}</div>']
    for choice, verdict in _CHOICE.findall("".join(b.html for b in parts if b.folded)):
        right = "right" if re.match(r"\s*<p><strong>Right", verdict) else "wrong"
        choices.append(
            f'<div class="choice {right}"><div>{choice}</div>'
            f'<div class="verdict fragment">{verdict}</div></div>'
        )
    return choices


def _prose(cell: NotebookNode) -> list[Block]:
    """What a cell gives the notes. The prose speaks of printed results, so they come too."""
    if has_tag(cell, "homework-answer"):
        return []
    if cell.cell_type == "markdown":
        return blocks(unfolded(cell.source) if has_tag(cell, "answer") else cell.source)
    outputs = [] if has_tag(cell, "exercise") else cell.get("outputs", [])
    return [block for block in map(output_block, outputs) if block.kind != "figure"]


def _turn(prose: list[Block], own: int, cell: NotebookNode) -> int:
    """Where the prose turns from the last slide to this one. The cell's own begins at `own`."""
    sections = [i for i, block in enumerate(prose) if block.kind == "h2"]
    if sections:
        return min([i for i in sections if i < own][-1:] or sections)
    introduced = cell.cell_type == "code" or has_tag(cell, "predict")
    paragraphs = [i for i, b in enumerate(prose[:own]) if b.kind == "paragraph" and not b.folded]
    return paragraphs[-1] if introduced and paragraphs else own


def _notes(prose: list[Block]) -> list[str]:
    """A speaker has no hand free to open a fold, so its summary becomes a plain lead-in."""
    plain = (re.sub(r"</?details[^>]*>", "", block.html) for block in prose)
    return [re.sub(r"(?s)<summary>(.*?)</summary>", r"<h4>\1</h4>", html) for html in plain]


def _inside(heading: Block) -> str:
    return heading.html.strip()[len("<h1>") : -len("</h1>")]
