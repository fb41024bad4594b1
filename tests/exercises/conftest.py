"""Read the answers in answers/, one file for each lesson. They were written by models.

An answer begins `--- exercise: verdict`, where the verdict is `right`, `wrong` or the name of the
mistake to be reported. In a right answer, a marker below a line makes a wrong variant of it:
`#~ text` replaces the line, `#-` deletes it, and `#<` and `#>` change its indentation.
"""

import linecache
import re
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest

IMPORTS = """
import math, statistics
import numpy as np
from collections import Counter
from functools import partial, reduce
from itertools import pairwise
from nncourse import Adam, Network, datasets, metrics, train
"""
CELLS = count()


class Answer(NamedTuple):
    exercise: str
    verdict: str
    lines: list
    slips: list  # each is the position of a line, and what takes its place

    def source(self, *slips):
        changes = dict(slips)
        return "\n".join(changes.get(i, line) for i, line in enumerate(self.lines)) + "\n"


def read_answers(text):
    for exercise, verdict, body in re.findall(r"(?ms)^--- (\w+): (\S+)\n(.*?)(?=^--- |\Z)", text):
        lines, slips = [], []
        for line in body.rstrip().splitlines():
            marker = line.strip()[:2]
            if marker in ("#~", "#-", "#<", "#>"):
                last = lines[-1]
                new = {"#~": line.replace("#~ ", ""), "#-": "", "#<": last[4:], "#>": f"    {last}"}
                slips.append((len(lines) - 1, new[marker]))
            else:
                lines.append(line)
        yield Answer(exercise, verdict, lines, slips)


CORPORA = {
    file.stem: list(read_answers(file.read_text(encoding="utf-8")))
    for file in sorted(Path(__file__).with_name("answers").glob("*.txt"))
}


def run_cell(source, keep_source=True):
    """The last function or class that a cell defines."""
    notebook, name = {"__name__": "__main__"}, f"<cell {next(CELLS)}>"
    if keep_source:
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    exec(IMPORTS, notebook)
    exec(compile(source, name, "exec"), notebook)
    return notebook[re.findall(r"(?m)^(?:def|class) (\w+)", source)[-1]]


@pytest.fixture
def typed():
    return run_cell


@pytest.fixture
def all_answers():
    return [answer for corpus in CORPORA.values() for answer in corpus]


def pytest_generate_tests(metafunc):
    if "answers" in metafunc.fixturenames:
        metafunc.parametrize("answers", CORPORA.values(), ids=CORPORA)
