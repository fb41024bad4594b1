"""Markdown, code and cell outputs as HTML for the slides."""

import re
from dataclasses import dataclass
from html import escape
from itertools import accumulate
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight  # type: ignore[import-untyped]
from pygments.formatters import HtmlFormatter  # type: ignore[import-untyped]
from pygments.lexers import PythonLexer  # type: ignore[import-untyped]

_SUMMARY = re.compile(r"<summary>(.*?)</summary>", re.DOTALL)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LINK_TO_SOURCE = re.compile(
    r'(href="\.\./(?:notebooks|docs|figures|files)/[^"#]+)\.(?:ipynb|md)\b'
)


@dataclass(frozen=True)
class Block:
    """A paragraph, heading, formula, table, list or the like."""

    kind: str  # h1 to h6, or markdown-it's name for it
    html: str
    folded: bool = False  # inside <details>


def _coloured(code: str, language: str = "python", _attributes: str = "") -> str:
    if language not in ("python", "py", "ipython3"):
        return escape(code)
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))


def _formula(tex: str, options: dict[str, Any]) -> str:
    if not options["display_mode"]:
        return rf"\({escape(tex)}\)"
    # Formulas that stand side by side are set one by one, so that they can wrap and stay large.
    parts = re.split(r"(?:\\qquad\s*)+", tex)
    if re.search(r"\\(begin|left)\b", tex) or any(p.count("{") != p.count("}") for p in parts):
        parts = [tex]
    return "".join(rf"\[{escape(part)}\]" for part in parts if part.strip())


def _parser(preset: str, html: bool) -> MarkdownIt:
    parser = MarkdownIt(preset, {"html": html, "highlight": _coloured})
    parser.enable(["table", "backticks", "escape"])
    parser.use(amsmath_plugin, renderer=lambda tex: _formula(tex, {"display_mode": True}))
    return parser.use(dollarmath_plugin, double_inline=True, renderer=_formula)


_CELL = _parser("commonmark", html=True)  # as in JupyterLab, a cell may hold HTML
_TEXT = _parser("commonmark", html=False)
_HEADLINE = _parser("zero", html=False)


def headline_html(text: str) -> str:
    """Plain text, apart from `code` and $maths$."""
    return _HEADLINE.renderInline(text)


def text_html(markdown: str) -> str:
    return _LINK_TO_SOURCE.sub(r"\1.html", _TEXT.render(markdown))


def code_html(code: str) -> str:
    compact = re.sub(r"\n{3,}", "\n\n", code)  # a slide has no room for double blank lines
    return f"<pre><code>{_coloured(compact)}</code></pre>"


def render_summaries(markdown: str) -> str:
    """Markdown parsers skip the inside of <summary>, but JupyterLab shows maths there."""
    return _SUMMARY.sub(
        lambda found: f"<summary>{_CELL.renderInline(found[1])}</summary>", markdown
    )


def blocks(markdown: str) -> list[Block]:
    nodes = SyntaxTreeNode(_CELL.parse(render_summaries(markdown))).children
    parts = [_CELL.renderer.render(node.to_tokens(), _CELL.options, {}) for node in nodes]
    depths = accumulate(part.count("<details") - part.count("</details>") for part in parts)
    return [
        Block(
            kind=node.tag if node.type == "heading" else node.type,
            html=_LINK_TO_SOURCE.sub(r"\1.html", part),
            folded=depth > 0 or "</details>" in part,
        )
        for node, part, depth in zip(nodes, parts, depths, strict=True)
    ]


def output_block(output: NotebookNode) -> Block:
    """The richest form of an output that needs no kernel."""
    data = output.get("data", {})
    if "text/html" in data:
        html = data["text/html"]
        return Block("figure" if "figure" in output.metadata else "output", html)
    for kind in ("image/png", "image/jpeg"):
        if kind in data:
            source, alt = f"data:{kind};base64,{data[kind]}", data.get("text/plain", "")
            return Block("figure", f'<img src="{escape(source)}" alt="{escape(alt)}">')
    if markdown := data.get("text/markdown") or data.get("text/latex"):
        return Block("output", "".join(block.html for block in blocks(markdown)))
    if output.output_type == "error":
        text = f"{output.ename}: {output.evalue}"
    else:
        text = output.get("text") or data.get("text/plain", "")
    text = _TERMINAL_COLOUR.sub("", text).rstrip()
    return Block("output", f'<pre class="printed">{escape(text)}</pre>' if text else "")
