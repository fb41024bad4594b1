"""Putting figures, sliders and tables into a notebook, in a form that needs no kernel later."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from numbers import Real
from typing import Any

import numpy as np
from IPython.display import display
from matplotlib.figure import Figure

from nncourse.guards.wording import aligned, number_text
from nncourse.plots.markup import cell_texts, encode, image_tag, table_html

_SHOW_FRAME = (
    "const box=this.closest('.nn-slider'),frame=box.querySelectorAll('.nn-frame')[this.value];"
    "box.querySelector('img').src=frame.dataset.src;"
    "box.querySelector('.nn-value').textContent=frame.dataset.value;"
    "this.setAttribute('aria-valuetext',frame.dataset.value)"
)
# JupyterLab would take the arrow keys for itself. Its other shortcuts must still reach it.
_KEEP_ARROWS = "if(event.key.startsWith('Arrow'))event.stopPropagation()"
# No browser shows a template. But in a notebook that it does not trust, Jupyter switches the
# slider off and strips unknown tags, which lays this text bare.
_IF_SWITCHED_OFF = (
    "<template><p><i>Jupyter switches off sliders that were saved on another computer. "
    "To use this one, choose Run All Cells from the Run menu.</i></p></template>"
)


def show(figure: Figure, name: str = "", alt: str = "") -> None:
    """Display a figure. `name` is its file name in figures/, and `alt` says what it shows."""
    alt = alt or figure.get_suptitle()
    png = encode(figure)
    _display_figure(image_tag(figure, f"data:image/png;base64,{png}", alt), png, figure, name, alt)


def slider(
    draw: Callable[[Any], Figure],
    values: Iterable[Any],
    label: str,
    name: str = "",
    alt: str = "",
    start: int = 0,
) -> None:
    """Display `draw(value)` for each value behind a slider, which begins at values[start]."""
    values = list(values)
    if not 0 <= start < len(values):
        raise ValueError(f"start is {start}, but there are {len(values)} values. Pick one of them.")
    figures = [draw(value) for value in values]
    if not all(isinstance(figure, Figure) for figure in figures):
        raise ValueError("draw must return the matplotlib figure that it made.")
    names = [f"{v:,g}".replace("-", "−") if isinstance(v, Real) else str(v) for v in values]
    first, still = figures[start], draw(values[start])
    still.supxlabel(f"shown for {label}: {names[start]}", fontsize=11.5, parse_math=False)
    alt, png = alt or first.get_suptitle(), encode(still)  # for viewers without the slider

    if layout := first.get_layout_engine():
        layout.execute(first)
    for figure in figures:  # one layout for all frames is quicker, and keeps the axes still
        figure.set_layout_engine("none")
        for ax, placed in zip(figure.axes, first.axes, strict=False):
            ax.set_position(placed.get_position(original=True))
    sources = [f"data:image/webp;base64,{encode(figure, 'webp')}" for figure in figures]
    texts = list(map(escape, names))
    frames = "".join(
        f'<span class="nn-frame" data-value="{text}" data-src="{source}"></span>'
        for text, source in zip(texts, sources, strict=True)
    )
    html = (
        f'<div class="nn-slider">{image_tag(first, sources[start], alt)}'
        '<label style="display:flex;flex-wrap:wrap;gap:.8em;align-items:center;margin:.4em 0">'
        f'{escape(label)} <input type="range" min="0" max="{len(values) - 1}" value="{start}" '
        f'aria-valuetext="{texts[start]}" autocomplete="off" style="width:min(20em,50%)" '
        f'onkeydown="{_KEEP_ARROWS}" oninput="{_SHOW_FRAME}"> '
        f'<b class="nn-value">{texts[start]}</b></label>{_IF_SWITCHED_OFF}{frames}</div>'
    )
    _display_figure(html, png, first, name, alt)


def _display_figure(html: str, png: str, figure: Figure, name: str, alt: str) -> None:
    """Only HTML carries alt text everywhere. The PNG is for viewers that drop HTML."""
    display(
        {"text/html": html, "image/png": png, "text/plain": alt},
        metadata={"figure": {"name": name, "caption": figure.get_suptitle(), "alt": alt}},
        raw=True,
    )


def show_table(
    header: Sequence[Any], rows: Iterable[Iterable[Any]], digits: int | Sequence[int] = 2
) -> None:
    """Display rows under a header, with floats rounded to `digits`, one number or one a column."""
    head, *body = texts = cell_texts(header, rows, digits)
    display({"text/html": table_html(head, body), "text/plain": aligned(texts)}, raw=True)


def spread(values: Any, digits: int = 2) -> str:
    """Results over several seeds, as "median (lowest to highest)"."""
    middle, low, high = (number_text(f(values), digits) for f in (np.median, np.min, np.max))
    return f"{middle} ({low} to {high})"
