"""The course's style holds on its own figures, and nowhere else."""

import pickle
import subprocess
import sys

import matplotlib as mpl
import pytest
from matplotlib.figure import Figure

from nncourse import plots
from nncourse.plots.markup import encode
from nncourse.plots.style import SETTINGS

USE_EVERYTHING = """
import matplotlib as mpl
before = dict(mpl.rcParams.copy())
from nncourse import datasets, fit_table, plots, read_table

def draw(n):
    figure, [ax] = plots.canvas("A line", height=1.5)
    ax.plot([0, n])
    return figure

plots.show(draw(1))
plots.slider(draw, [1, 2], "n")
assert "<img" in fit_table(read_table(datasets.path("cars"))[:60], "mpg")._repr_html_()
assert dict(mpl.rcParams.copy()) == before
"""


def test_importing_drawing_and_reporting_change_no_setting():
    run = subprocess.run([sys.executable, "-c", USE_EVERYTHING], capture_output=True)
    assert run.returncode == 0, run.stderr.decode()


def test_a_call_that_fails_changes_no_setting_and_the_next_is_still_in_style():
    before = dict(mpl.rcParams.copy())
    _, [ax] = plots.canvas("A line")
    with pytest.raises(ValueError, match="dimension"):
        ax.plot([1, 2], [1])
    assert dict(mpl.rcParams.copy()) == before
    assert ax.plot([1, 2])[0].get_color() == plots.NETWORK


def test_another_figure_drawn_in_between_keeps_matplotlibs_colours():
    _, [ours] = plots.canvas("A line")
    theirs = Figure().subplots()
    colours = [ax.plot([1, 2])[0].get_color() for _ in range(3) for ax in (ours, theirs)]
    assert set(colours[::2]) == {plots.NETWORK}
    assert len(set(colours[1::2]) - {plots.NETWORK}) == 3


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: (ax.plot([1, 2], label="line"), ax.legend(), ax.set(title="a", xlabel="b")),
        lambda ax: (ax.text(0, 0, "a"), ax.annotate("b", (0, 1), (1, 0), arrowprops={})),
        lambda ax: (ax.bar_label(ax.bar(["a"], [2])), ax.axhline(1), ax.set_yscale("log")),
        lambda ax: (ax.plot([1, 2], label="a"), ax.figure.legend(), ax.figure.supylabel("b")),
        lambda ax: ax.twinx().plot([1, 2]),
        lambda ax: (ax.plot([1, 2]), ax.axis("equal"), ax.set_rasterized(True)),
        lambda ax: ax.inset_axes([0.5, 0.5, 0.4, 0.4]).plot([1, 2]),
        lambda ax: ax.figure.add_subplot(projection="3d").text(0, 0, 0, "a"),
        lambda ax: ax.figure.colorbar(ax.imshow([[1, 2]]), label="a").set_label("b"),
        lambda ax: (ax.yaxis.tick_right(), ax.xaxis.set_ticks([0, 1], ["a", "b"])),
    ],
)
def test_figure_looks_as_if_the_style_were_global(draw):
    def image():
        figure, [ax] = plots.canvas("A title", height=2)
        draw(ax)
        return encode(figure, "webp")

    with mpl.rc_context(SETTINGS):
        expected = image()
    assert image() == expected


def test_pickled_figure_keeps_the_style():
    figure = pickle.loads(pickle.dumps(plots.canvas("A line")[0]))
    assert figure.axes[0].text(0, 0, "a").get_fontsize() == SETTINGS["font.size"]
