"""Diagrams of networks, and of the steps from a weight to the loss."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from nncourse.guards.inputs import Array
from nncourse.guards.wording import number_text
from nncourse.plots.style import DATA, INK, NETWORK

_CENTRED: dict[str, Any] = {"ha": "center", "va": "center"}


def network(
    ax: Axes,
    nodes: Sequence[Sequence[str]],
    edges: Sequence[Array],
    captions: Sequence[str],
    digits: int = 1,
    colour: str = NETWORK,
) -> None:
    """Layers of labelled nodes, with the numbers in `edges` (inputs by outputs) on the links."""
    heights = [(len(layer) - 1) / 2 - np.arange(len(layer)) for layer in nodes]
    for column, ((lefts, rights), values) in enumerate(zip(pairwise(heights), edges, strict=True)):
        for (i, j), value in np.ndenumerate(values):
            ax.plot([column, column + 1], [lefts[i], rights[j]], color=DATA, linewidth=1.3)
            along = 0.5 if lefts[i] == rights[j] or len(rights) == 1 else 0.7
            height = float(lefts[i] + along * (rights[j] - lefts[i]))
            paper = {"facecolor": "white", "edgecolor": "none", "pad": 1.5}
            ax.text(column + along, height, number_text(value, digits), bbox=paper, **_CENTRED)
    top = max(layer[0] for layer in heights) + 0.42
    for column, (texts, layer, caption) in enumerate(zip(nodes, heights, captions, strict=True)):
        outline = {"boxstyle": "round,pad=0.5", "facecolor": "white", "linewidth": 2}
        for text, height in zip(texts, layer, strict=True):
            edge = {"edgecolor": colour if column else DATA}
            ax.text(column, height, text.replace("-", "−"), bbox=outline | edge, **_CENTRED)
        ax.text(column, -top - 0.1, caption, color=INK, fontstyle="italic", **_CENTRED)
    ax.set(xlim=(-0.3, len(nodes) - 0.65), ylim=(-top - 0.25, top))
    ax.axis("off")


def chain(ax: Axes, boxes: Sequence[str], forward: Sequence[str], slopes: Sequence[str]) -> None:
    """Quantities in a row: how each follows from the last above, and the slope of that below."""
    outline = {"boxstyle": "round,pad=0.55", "facecolor": "white", "edgecolor": INK}
    for place, text in enumerate(boxes):
        ax.text(place, 0, text, bbox=outline, fontsize=15, **_CENTRED)
    for place, (step, slope) in enumerate(zip(forward, slopes, strict=True)):
        left, right = place + 0.24, place + 0.76
        ax.annotate("", (right, 0.13), (left, 0.13), arrowprops={"arrowstyle": "-|>", "color": INK})
        back = {"arrowstyle": "-|>", "color": NETWORK, "linestyle": "--"}
        ax.annotate("", (left, -0.13), (right, -0.13), arrowprops=back)
        ax.text(place + 0.5, 0.58, step, fontsize=14, **_CENTRED)
        ax.text(place + 0.5, -0.62, slope, color=NETWORK, fontsize=14, **_CENTRED)
    ax.set(xlim=(-0.3, len(boxes) - 0.7), ylim=(-1, 1))
    ax.axis("off")
