"""The course's figures: one style, shared drawings, and ways to display them."""

from nncourse.plots.diagrams import chain, network
from nncourse.plots.display import show, show_table, slider, spread
from nncourse.plots.drawings import (
    band,
    classes,
    confusion,
    dots,
    label,
    learning_curve,
    points,
    regions,
    residuals,
)
from nncourse.plots.markup import image_html, table_html
from nncourse.plots.panels import canvas
from nncourse.plots.style import (
    CLASSES,
    CROSS_ENTROPY,
    DATA,
    FAINT,
    FAULT,
    INK,
    LINEAR,
    MARKERS,
    NETWORK,
    SHADES,
    SQUARED_ERROR,
)

__all__ = [
    "CLASSES",
    "CROSS_ENTROPY",
    "DATA",
    "FAINT",
    "FAULT",
    "INK",
    "LINEAR",
    "MARKERS",
    "NETWORK",
    "SHADES",
    "SQUARED_ERROR",
    "band",
    "canvas",
    "chain",
    "classes",
    "confusion",
    "dots",
    "image_html",
    "label",
    "learning_curve",
    "network",
    "points",
    "regions",
    "residuals",
    "show",
    "show_table",
    "slider",
    "spread",
    "table_html",
]
