"""Figures and tables as HTML. All text passed in stays text."""

import base64
import io
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from PIL import Image

from nncourse.guards.wording import number_text

PAGE_DOTS_PER_INCH = 88  # the size at which a figure sits on the page
_NUMERIC = re.compile(r"[−+]?(\d|inf$)|$")
_renderer = lru_cache(maxsize=2)(RendererAgg)


class _Canvas(FigureCanvasAgg):
    """matplotlib measures each text once per renderer, so figures of one size share theirs."""

    def get_renderer(self) -> RendererAgg:
        return _renderer(*self.get_width_height(), self.figure.dpi)


def encode(figure: Figure, kind: str = "png") -> str:
    """The figure in base64: a PNG sharp enough to project, or a light WebP for a slider."""
    figure.set_dpi(190 if kind == "png" else 130)
    canvas = _Canvas(figure)
    canvas.draw()
    image = Image.frombytes("RGBA", canvas.get_width_height(), canvas.buffer_rgba()).convert("RGB")
    file = io.BytesIO()
    if kind == "png":
        _with_few_colours(image).save(file, "png")
    else:
        image.save(file, "webp", quality=55, method=2)
    return base64.b64encode(file.getvalue()).decode()


def _with_few_colours(image: Image.Image) -> Image.Image:
    """A palette makes the file a third of the size. Choosing it from a sample is quicker."""
    sample = image.resize((image.width // 5, image.height // 5), Image.Resampling.NEAREST)
    palette = sample.quantize(160, Image.Quantize.MAXCOVERAGE, kmeans=200)
    small = image.quantize(palette=palette, dither=Image.Dither.NONE)
    # The paper lands on a neighbour of its colour, which would tint the whole figure.
    colours = np.reshape(small.getpalette() or [], (-1, 3))
    colours[np.asarray(small)[0, 0]] = image.getpixel((0, 0))
    small.putpalette(colours.ravel().tolist())
    return small


def image_tag(figure: Figure, source: str, alt: str) -> str:
    if not isinstance(alt, str) or not alt.strip():
        raise ValueError("alt is empty. Say what the figure shows, for readers who cannot see it.")
    width = round(figure.get_figwidth() * PAGE_DOTS_PER_INCH)
    return (
        f'<img class="nn-figure" src="{source}" alt="{escape(alt)}" width="{width}" '
        'style="max-width:100%;height:auto">'
    )


def image_html(figure: Figure, alt: str) -> str:
    """The figure as a self-contained image with alt text."""
    return image_tag(figure, f"data:image/png;base64,{encode(figure)}", alt)


def cell_texts(
    header: Sequence[Any], rows: Iterable[Iterable[Any]], digits: int | Sequence[int] = 2
) -> list[list[str]]:
    """The header and rows as text, with floats rounded to `digits`, one number or one a column."""
    places = [digits] * len(header) if isinstance(digits, int) else digits
    body = [list(row) for row in rows]
    if any(len(row) != len(header) for row in [places, *body]):
        raise ValueError(
            f"The header has {len(header)} columns. Give each row, and digits, as many."
        )
    texts = [list(map(number_text, row, places, strict=True)) for row in body]
    return [list(map(str, header)), *texts]


def table_html(
    header: Sequence[Any], rows: Iterable[Iterable[Any]], digits: int | Sequence[int] = 2
) -> str:
    """A small table, with columns of words aligned left and columns of numbers right."""
    head, *body = cell_texts(header, rows, digits)
    sides = [
        "right" if all(_NUMERIC.match(row[column]) for row in body) else "left"
        for column in range(len(head))
    ]

    def line(tag: str, texts: list[str]) -> str:
        cells = zip(texts, sides, strict=True)
        return "".join(f'<{tag} style="text-align:{s}">{escape(t)}</{tag}>' for t, s in cells)

    lines = "".join(f"<tr>{line('td', row)}</tr>" for row in body)
    # The two ignore classes keep MathJax from reading "$5 to $10" as a formula.
    return (
        '<table class="nn-table tex2jax_ignore mathjax_ignore">'
        f"<thead><tr>{line('th', head)}</tr></thead><tbody>{lines}</tbody></table>"
    )
