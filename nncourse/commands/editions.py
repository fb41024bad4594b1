"""Telling what someone wrote in a notebook from what Jupyter adds when it is opened and run."""

import json
from hashlib import sha256
from typing import Any

# Learners' records hold fingerprints made with these values, so they must never change.
KERNEL = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
_VIEW = {"collapsed", "execution", "jp-MarkdownHeadingCollapsed", "jupyter", "scrolled", "trusted"}
_DEFAULTS = [("editable", True), ("slideshow", {"slide_type": ""}), ("tags", [])]


def without_outputs(notebook: dict[str, Any]) -> bytes:
    """The notebook's file as it is handed out: not yet run, and for this environment's Python."""
    notebook["metadata"] |= KERNEL
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"]).splitlines(True)
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return (json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()


def fingerprint(name: str, contents: bytes) -> str:
    """A file's SHA-256. That of a notebook stays the same until someone edits it."""
    try:
        if name.endswith(".ipynb"):
            contents = _as_written(json.loads(contents))
    except ValueError, LookupError, TypeError, AttributeError:
        pass  # not a notebook after all, so every byte counts
    return sha256(contents).hexdigest()


def _as_written(notebook: dict[str, Any]) -> bytes:
    # Running the last cell adds an empty one.
    cells = [cell for cell in notebook["cells"] if cell["source"] or cell.get("attachments")]
    for cell in cells:
        kept = cell["metadata"] = {
            key: value
            for key, value in cell["metadata"].items()
            if key not in _VIEW and (key, value) not in _DEFAULTS
        }
        if "hide-input" in kept.get("tags", []):
            kept["jupyter"] = {"source_hidden": True}
    return without_outputs(notebook | {"cells": cells, "nbformat_minor": 5})
