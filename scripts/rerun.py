"""Run lessons in a fresh kernel and save them, so that an unchanged lesson gives no diff.

Usage: python scripts/rerun.py [notebooks/03_sigmoid_cross_entropy.ipynb ...]

Each run ends by refreshing figures/. With --figures it does only that.
"""

import re
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from nncourse.commands.publish import refresh_figures

ROOT = Path(__file__).resolve().parent.parent
# In a folded answer or side point: a block of code and the block that holds what it prints.
WORKED = re.compile(
    r"(?s)```python\n(?P<code>.*?)```\n\nThis prints:\n\n```text\n(?P<printed>.*?)```"
)


def rerun(path: Path) -> None:
    lesson = nbformat.read(path, as_version=4)
    worked = [
        (cell, block)
        for cell in lesson.cells
        if cell.cell_type == "markdown" and (block := WORKED.search(cell.source))
    ]
    end = len(lesson.cells)
    lesson.cells += [nbformat.v4.new_code_cell(block["code"]) for _, block in worked]
    NotebookClient(lesson, record_timing=False, coalesce_streams=True).execute(cwd=path.parent)
    for (cell, block), run in zip(worked, lesson.cells[end:], strict=True):
        start, stop = block.span("printed")
        printed = "".join(output.text for output in run.outputs)
        cell.source = cell.source[:start] + printed + cell.source[stop:]
    del lesson.cells[end:]

    lesson.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    for cell in lesson.cells:
        if "hide-input" in cell.metadata.get("tags", []):
            cell.metadata["jupyter"] = {"source_hidden": True}
    nbformat.write(lesson, path)


if __name__ == "__main__":
    if sys.argv[1:] != ["--figures"]:
        for path in map(Path, sys.argv[1:] or sorted(ROOT.glob("notebooks/*.ipynb"))):
            rerun(path)
            print(f"Saved {path.name}")
    try:
        refresh_figures(ROOT / "figures")
    except ValueError as error:
        sys.exit(f"figures/ was not refreshed. {error}")
    print("Refreshed figures/")
