"""The reference pages: their examples run, and their tables match the code and the data."""

import ast
import doctest
import inspect
import re
from itertools import takewhile
from pathlib import Path

import pandas as pd
import pytest

import nncourse
from nncourse import activations, datasets, encoding, heads, metrics, plots

DOCS = Path(__file__).parent.parent / "docs"
MODULES = [nncourse, plots, metrics, encoding, datasets, heads, activations]


def read(page):
    return (DOCS / f"{page}.md").read_text(encoding="utf-8")


def examples(page):
    return re.findall(r"^```(python|pycon)\n(.*?)^```", read(page), re.MULTILINE | re.DOTALL)


def run(blocks):
    """Run the blocks in order, and compare what each session block prints with the page."""
    names, report = {}, []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    for language, code in blocks:
        if language == "python":
            exec(code, names)
        else:
            session = doctest.DocTestParser().get_doctest(code, names, "example", None, 0)
            runner.run(session, out=report.append, clear_globs=False)
            names = session.globs
    assert runner.tries and not runner.failures, "".join(report)


@pytest.mark.parametrize("page", ["api", "datasets", "frameworks"])
def test_examples(page):
    run(takewhile(lambda block: "import torch" not in block[1], examples(page)))


def test_pytorch_examples():
    pytest.importorskip("torch", reason="PyTorch is optional and is not installed")
    run(examples("frameworks"))


def test_every_public_name_is_documented():
    public = {*nncourse.__all__, *plots.__all__, *datasets.__all__, *heads.__all__}
    for name, function in inspect.getmembers(metrics, inspect.isfunction):
        if function.__module__ == metrics.__name__ and not name.startswith("_"):
            public.add(name)
    documented = set(re.findall(r"`(\w+)[`(]", read("api") + read("datasets") + read("plots")))
    assert public - documented == set()


@pytest.mark.parametrize("page", ["api", "datasets", "plots"])
def test_documented_signatures_match_the_code(page):
    """A page may leave out trailing options, but what it shows has the real order and defaults."""
    for name, arguments in re.findall(r"`(\w+)\(([^`]*)\)`", read(page)):
        if (name, arguments) == ("Adam", "0.01"):  # a value, not a signature
            continue
        function = next(filter(callable, (getattr(module, name, None) for module in MODULES)))
        real = list(inspect.signature(function).parameters.values())
        shown = [each.lstrip("*").partition("=") for each in arguments.split(", ")]
        shown = [(argument, default) for argument, _, default in shown if argument]
        for (argument, default), parameter in zip(shown, real[: len(shown)], strict=True):
            assert argument == parameter.name, name
            assert not default or ast.literal_eval(default) == parameter.default, name


@pytest.mark.parametrize("name", ["cars", "penguins"])
def test_documented_columns_and_gaps_match_the_file(name):
    section = read("datasets").split(f"## {name.title()}\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)` \|.*\| ?(\d*) \|$", section, re.MULTILINE)
    gaps = pd.read_csv(datasets.path(name)).isna().sum()
    assert [(column, int(count or 0)) for column, count in rows] == list(gaps.items())
