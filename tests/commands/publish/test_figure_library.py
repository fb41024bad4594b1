"""figures/ and its gallery. None of this needs the publish extra."""

from base64 import b64encode

from nbformat.v4 import new_code_cell, new_output
from PIL import Image

from nncourse.commands.publish.delivery import RECORD, files_in
from nncourse.commands.publish.figures import figure_files
from nncourse.commands.publish.lessons import read_lessons
from nncourse.commands.resources import notebooks_folder

FIGURES = notebooks_folder().parent / "figures"


def drawing(png, name, caption="A caption", alt="What it shows"):
    about = {"figure": {"name": name, "caption": caption, "alt": alt}}
    output = new_output("display_data", {"image/png": b64encode(png).decode()}, metadata=about)
    return new_code_cell("show(figure)", outputs=[output], execution_count=1)


def test_figures_are_in_step_with_the_lessons():
    wanted, saved = figure_files(read_lessons()), files_in(FIGURES)
    names = (wanted.keys() | saved.keys()) - {RECORD, ".DS_Store"}
    stale = sorted(name for name in names if wanted.get(name) != saved.get(name))
    assert stale == [], "Run: python scripts/rerun.py --figures"


def test_figures_are_sharp_enough_to_project():
    widths = []
    for path in FIGURES.glob("*.png"):
        with Image.open(path) as image:
            widths.append(image.width)
    assert min(widths) >= 1280


def test_each_figure_gets_a_safe_name_of_its_own(write_lesson):
    cells = [
        drawing(b"1", "loss"),
        drawing(b"2", "loss"),
        drawing(b"3", "../Up"),
        drawing(b"4", ""),
    ]
    files = figure_files(read_lessons(write_lesson(*cells)))
    del files["README.md"]
    assert files == {
        "01-loss.png": b"1",
        "01-loss-2.png": b"2",
        "01-up.png": b"3",
        "01-a-caption.png": b"4",
    }


def test_the_gallery_gives_lesson_caption_and_alt_as_text(write_lesson):
    folder = write_lesson(drawing(b"1", "loss", caption="<b> costs $5", alt='A "dip" <here>'))
    gallery = figure_files(read_lessons(folder))["README.md"].decode()
    assert "## 01 · Mine" in gallery and "(../notebooks/01_mine.ipynb)" in gallery
    assert r"\<b\> costs \$5" in gallery
    assert '<img src="01-loss.png" alt="A &quot;dip&quot; &lt;here&gt;"' in gallery
