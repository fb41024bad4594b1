"""Imports point one way, and importing the engine needs little and changes nothing."""

import ast
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "nncourse").rglob("*.py")
}


def imported_by(module):
    """The package's own modules that it imports anywhere: in functions and for types too."""
    package = ".".join(FILES[module].parent.relative_to(ROOT).parts)
    found = set()
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            names = (f"{source}.{alias.name}" for alias in node.names)
            found |= {name if name in FILES else source for name in names}
    return found & set(FILES)


@pytest.mark.parametrize("depth", [2, 3, None], ids=["folders", "subfolders", "files"])
def test_there_is_no_import_circle(depth):
    def part(module):
        return ".".join(module.split(".")[:depth])

    graph = defaultdict(set)
    for module in FILES:
        graph[part(module)] |= set(map(part, imported_by(module))) - {part(module)}
    order = list(TopologicalSorter(graph).static_order())  # raises on a circle, and names it
    assert "nncourse.network" in graph["nncourse.training"] and set(order) == set(graph)


def run(code):
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def test_the_engine_loads_no_library_but_numpy():
    code = """
import sys, numpy, numpy.random
before = set(sys.modules)
import nncourse, nncourse.datasets, nncourse.metrics
nncourse.train(nncourse.Network([1, 2], head=nncourse.heads.Gaussian()), [0, 1], [0, 1], 1)
print(sorted({name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names))
"""
    assert run(code) in ("['nncourse']", "['nncourse', 'numpy']")


def test_importing_changes_nothing_global():
    code = """
import gc, os, random, sys, tracemalloc, warnings
import numpy as np

def state():
    return repr([
        np.geterr(), np.getbufsize(), np.get_printoptions(), np.random.get_state(), sys.path,
        random.getstate(), warnings.filters, dict(os.environ), gc.get_threshold(), sys.excepthook,
    ])

before = state()
tracemalloc.start()
import nncourse, nncourse.datasets, nncourse.metrics
kept, peak = tracemalloc.get_traced_memory()
print(state() == before, peak - kept < 5e6)  # freeing a large array would retune the allocator
"""
    assert run(code) == "True True"
