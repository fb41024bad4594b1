"""One look for every figure, and one colour for each idea."""

from typing import Any

from cycler import cycler
from matplotlib.colors import LinearSegmentedColormap

# Hues from Okabe and Ito and from Paul Tol, told apart under common colour blindness.
SQUARED_ERROR = "#D55E00"
CROSS_ENTROPY = "#0072B2"
NETWORK = "#5B3A9E"  # a network's predictions, when its loss is not the point
LINEAR = "#8C6D1F"
FAULT = "#B2182B"
DATA = "#7A8490"
INK = "#222222"
FAINT = "#D5D9DE"
CLASSES = ("#E69F00", "#009E73", "#CC79A7")
MARKERS = ("o", "^", "s")
SHADES = LinearSegmentedColormap.from_list("shades", ["white", NETWORK])

SETTINGS: dict[Any, Any] = {
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.07,
    "font.size": 12.5,
    "text.color": INK,
    "axes.titlesize": 12.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#555555",
    "axes.prop_cycle": cycler(color=[NETWORK]),
    "xtick.labelsize": 11.5,
    "ytick.labelsize": 11.5,
    "lines.linewidth": 2.4,
    "legend.frameon": False,
    "legend.fontsize": 11.5,
}
