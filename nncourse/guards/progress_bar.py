"""A progress bar for long runs, which leaves nothing behind in a notebook."""

import sys
from collections.abc import Iterator
from contextlib import closing
from time import monotonic
from typing import Any

QUIET_SECONDS = 1.0


def with_progress(epochs: range) -> Iterator[int]:
    """Yield the epochs, with a bar once the run has lasted a second."""
    deadline = monotonic() + QUIET_SECONDS
    for done, epoch in enumerate(epochs):
        if monotonic() > deadline:
            yield from _with_bar(epochs[done:], done)
            return
        yield epoch


def _with_bar(epochs: range, done: int) -> Iterator[int]:
    from tqdm import tqdm

    bar: dict[str, Any] = {"initial": done, "total": done + len(epochs), "unit": " epochs"}
    ipython = sys.modules.get("IPython")
    kernel = getattr(ipython and ipython.get_ipython(), "kernel", None)
    if kernel is None:
        yield from tqdm(epochs, leave=False, **bar)
    elif kernel.get_parent().get("content", {}).get("allow_stdin"):  # a person, not a script
        with closing(_NotebookLine()) as line:
            yield from tqdm(epochs, leave=False, file=line, **bar)
    else:
        yield from epochs


class _NotebookLine:
    """One line of output that is rewritten in place. Printed text could not be taken back."""

    def __init__(self) -> None:
        from IPython.display import display

        self.handle = display({"text/plain": ""}, raw=True, display_id=True)

    def write(self, text: str) -> None:
        self.handle.update({"text/plain": text.strip()}, raw=True)

    def close(self) -> None:
        self.write("")
