"""A name that one cell hands to another is set by one cell only, so cells can run in any order."""

from collections import Counter
from symtable import symtable

import pytest


def symbols(scope):
    """Without a comprehension's own variables, which Python lists in the scope around it."""
    return [symbol for symbol in scope.get_symbols() if not symbol.is_comp_iter()]


def global_reads(scope):
    own = {s.get_name() for s in symbols(scope) if s.is_referenced() and s.is_global()}
    return own.union(*map(global_reads, scope.get_children()))


def overwritten(sources):
    """The names that a cell takes from elsewhere, although several cells set them."""
    cells = [symtable(source, "cell", "exec") for source in sources]
    sets = [
        {s.get_name() for s in symbols(cell) if s.is_assigned() or s.is_imported()}
        for cell in cells
    ]
    handed = set().union(*(global_reads(cell) - own for cell, own in zip(cells, sets, strict=True)))
    functions = [scope for cell in cells for scope in cell.get_children()]
    for _ in functions:  # a function that is handed on brings what it reads, and so on
        handed = handed.union(*(global_reads(f) for f in functions if f.get_name() in handed))
    times_set = Counter(name for own in sets for name in own)
    return sorted(name for name in handed if times_set[name] > 1)


def test_no_shared_name_is_set_twice(lesson):
    assert overwritten([cell.source for cell in lesson.cells if cell.cell_type == "code"]) == []


@pytest.mark.parametrize(
    ("sources", "names"),
    [
        (["x = 1", "print(x)", "x = 2"], ["x"]),
        (["x = 1", "print(x)", "[x for x in 'ab']"], []),
        (["x = 1", "print(x)", "x = [x for x in 'ab']"], ["x"]),
        (["x = 1", "[x for x in 'ab']; print(x)", "x = 2"], ["x"]),
        (["x = 1; print(x)", "x = 2; print(x)"], []),
        (["x = 1\ndef f(): return x", "x = 2", "f()"], ["x"]),
        (["x = 1\ndef f(): return x\nf()", "x = 2"], []),
    ],
)
def test_which_names_are_faults(sources, names):
    assert overwritten(sources) == names
