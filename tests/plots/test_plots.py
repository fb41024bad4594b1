import base64
import html
import io
import re

import numpy as np
import pytest
from PIL import Image

from nncourse import plots, show, show_table, slider

HOSTILE = '<img src=x> "$5 to $10"'


@pytest.fixture
def shown(monkeypatch):
    outputs = []

    def record(data, metadata=None, raw=False):
        outputs.append(data | {"metadata": metadata})

    monkeypatch.setattr("nncourse.plots.display.display", record)
    return outputs


def line(slope):
    figure, [ax] = plots.canvas("A line", height=1.5)
    ax.plot([0, 1], [0, slope])
    ax.set_ylim(-3, 3)
    return figure


def pixels(encoded):
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGB"))


def test_a_figure_carries_its_alt_text_as_text_and_a_png_beside_it(shown):
    show(line(1), "line", HOSTILE)
    [output] = shown
    assert f'alt="{html.escape(HOSTILE)}"' in output["text/html"]
    assert output["metadata"]["figure"] == {"name": "line", "caption": "A line", "alt": HOSTILE}
    assert pixels(output["image/png"]).shape[1] > 1500


def test_the_paper_stays_white_beside_a_pale_tint(shown):
    figure = line(1)
    figure.axes[0].axhspan(-2, 2, color="#eef0f2")
    show(figure)
    image = pixels(shown[0]["image/png"])
    assert image[0, 0].tolist() == [255, 255, 255]
    assert np.mean(np.abs(image - np.array([0xEE, 0xF0, 0xF2])).max(axis=2) < 5) > 0.1


def test_a_slider_has_a_different_frame_for_each_value_and_opens_at_start(shown):
    slider(line, [-1.5, 0, 2], HOSTILE, start=2)
    markup = shown[0]["text/html"]
    frames = dict(re.findall(r'data-value="(.*?)" data-src="(.*?)"', markup))
    assert list(frames) == ["−1.5", "0", "2"]
    assert len(set(frames.values())) == 3
    assert re.search(r'<img [^>]*?src="(.*?)"', markup)[1] == frames["2"]
    assert html.escape(HOSTILE) in markup and HOSTILE not in markup


def test_a_table_rounds_by_column_and_keeps_text_as_text(shown):
    show_table(["a", "b", HOSTILE], [(-0.0001, 12345, HOSTILE), (-1.26, 2, "x")], [1, 2, 2])
    rows = [row.split()[:2] for row in shown[0]["text/plain"].splitlines()[1:]]
    assert rows == [["0.0", "12,345"], ["−1.3", "2"]]
    assert shown[0]["text/html"].count(html.escape(HOSTILE)) == 2


def test_spread_gives_the_median_and_the_range():
    assert plots.spread([9.0, -1.0, 2.0], digits=1) == "2.0 (−1.0 to 9.0)"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: slider(line, [], "slope"), "0 values"),
        (lambda: slider(lambda value: None, [1], "slope"), "must return"),
        (lambda: show_table(["a", "b"], [(1,)]), "2 columns"),
        (lambda: plots.image_html(line(1), " "), "alt is empty"),
    ],
)
def test_bad_input_is_explained(call, words):
    with pytest.raises(ValueError, match=words):
        call()
