"""What the learner sees: a result, a hint or a solution, each as text and for a notebook."""

import dis
import sys
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

Status = Literal["correct", "incorrect", "not attempted"]

# Colour is only a border and a faint wash, so the words keep the theme's own contrast.
LOOKS = {
    "correct": ("✓ Correct", "#009e73"),
    "incorrect": ("✗ Incorrect", "#d55e00"),
    "not attempted": ("○ Not attempted", "#8a8a8a"),
}


@dataclass(frozen=True, repr=False)
class Result:
    """The outcome of a check."""

    status: Status
    summary: str
    evidence: str = ""  # a call and its result, laid out in columns
    advice: str = ""
    mistake: str | None = None  # a short stable name, or None for a general message
    lines: tuple[str, ...] = ()  # the learner's own lines that it points at

    @property
    def message(self) -> str:
        return "\n\n".join(part for part in (self.summary, self.evidence, self.advice) if part)

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return f"{LOOKS[self.status][0]}. {self.message}"

    def _repr_html_(self) -> str:
        label, colour = LOOKS[self.status]
        summary = escape(self.summary, quote=False).replace("\n", "<br>")
        body = f"<strong>{label}.</strong> {summary}"
        if self.evidence:
            body += (
                '<pre style="margin:.6em 0;padding:0;background:none;color:inherit;'
                f'white-space:pre-wrap">{escape(self.evidence, quote=False)}</pre>'
            )
        if self.advice:
            body += f'<div style="margin-top:.4em">{escape(self.advice, quote=False)}</div>'
        # `nncourse progress` reads the mistake's name from the saved notebook.
        named = f' data-mistake="{escape(self.mistake)}"' if self.mistake else ""
        # The two ignore classes keep MathJax from reading a learner's "$" as a formula.
        return (
            f'<div class="nn-check tex2jax_ignore mathjax_ignore"{named} style="padding:.5em .8em;'
            f'border-left:4px solid {colour};background:{colour}1a">{body}</div>'
        )


@dataclass(frozen=True, repr=False)
class Hints:
    """Two steps towards the answer, in Markdown: the idea, with the formula folded beneath it."""

    idea: str
    formula: str

    def __repr__(self) -> str:
        return f"Hint: {self.idea}\n\nThe formula: {self.formula}"

    def _repr_markdown_(self) -> str:
        return (
            f"**Hint.** {self.idea}\n\n"
            f"<details><summary>Show the formula</summary>\n\n{self.formula}\n\n</details>"
        )


@dataclass(frozen=True, repr=False)
class Solution:
    """The course's answer, ready to paste."""

    source: str

    def __repr__(self) -> str:
        return self.source

    def _repr_markdown_(self) -> str:
        return f"```python\n{self.source}```"


def notebook_shell() -> Any:
    """The running IPython, if there is one. It is never imported for the asking."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def shown_if_unused[Shown](value: Shown) -> Shown:
    """Display what our caller returns if the cell is about to drop it, not being its last line."""
    cell = sys._getframe(2)
    if notebook_shell() and cell.f_locals is cell.f_globals:
        later = (step for step in dis.get_instructions(cell.f_code) if step.offset > cell.f_lasti)
        if next(later).opname == "POP_TOP":
            sys.modules["IPython.display"].display(value)
    return value
