"""Edits that move what the learner wrote: brackets, items and whole lines."""

import ast
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from nncourse.checker.syntax import changed, code, replaced, subject

Idea = tuple[str, float, Any]  # a kind of slip, a cost and the new node


def regroupings(node: Any) -> Iterator[Idea]:
    left, right = node.left, node.right
    yield from (("extra-term", 2, side) for side in (left, right))
    if isinstance(left, ast.BinOp):  # (a + b) * c becomes a + (b * c), or (a * c) + b
        yield "brackets", 1.5, changed(left, right=changed(node, left=left.right))
        yield "brackets", 2.5, changed(left, left=changed(node, left=left.left))
    if isinstance(right, ast.BinOp):  # a - (b * c) becomes (a - b) * c
        yield "brackets", 1.5, changed(right, left=changed(node, right=right.left))
        if isinstance(right.left, ast.BinOp):  # a - (b * c * d) becomes (a - b) * c * d
            for *_, inner in list(regroupings(changed(node, right=right.left)))[2:]:
                yield "brackets", 1.8, changed(right, left=inner)
    for field, side in (("left", left), ("right", right)):  # f(a) + b becomes f(a + b)
        if inner := subject(side) or getattr(side, "operand", None):
            yield "brackets", 2, replaced(side, inner, changed(node, **{field: inner}))


def moves(block: list) -> Iterator[tuple[str, float, list, Any]]:
    """Lines dropped, moved or indented differently: a kind, a cost, the block and the line."""
    for i, line in enumerate(block):
        before, after = block[:i], block[i + 1 :]
        rest = before + after
        if isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant):
            continue
        yield "extra-line", 2.8, rest or [code("pass")], line
        for j in set(range(max(0, i - 3), min(len(block), i + 4))) - {i, i - 1}:
            yield "line-order", 2 + abs(i - j) / 5, [*rest[:j], line, *rest[j:]], line
        if isinstance(line, ast.For | ast.While | ast.If):
            for lines, moved in _indentations(before, line, after):
                yield "indentation", 1.3, lines, moved
        if isinstance(line, ast.For | ast.While):  # a value that should be found before the loop
            for call in (n for inner in line.body for n in ast.walk(inner) if subject(n)):
                early = [code("_early = A", A=call), replaced(line, call, code("_early"))]
                yield "too-late", 3, [*before, *early, *after], call


def _indentations(before: list, block: Any, after: list) -> Iterator[tuple[list, Any]]:
    field = "orelse" if block.orelse else "body"
    inner = getattr(block, field)
    for k in range(1, min(len(inner) + bool(block.orelse), 4)):  # its last lines go after it
        yield [*before, changed(block, **{field: inner[:-k]}), *inner[-k:], *after], inner[-k]
    for k in range(1, min(len(after), 3) + 1):  # the next lines go into it
        yield [*before, changed(block, **{field: inner + after[:k]}), *after[k:]], after[0]
    for line in block.body[:-1][:3]:  # an early line goes before it
        body = [other for other in block.body if other is not line]
        yield [*before, line, changed(block, body=body), *after], line
    for line in before[-3:]:  # a line before it goes into it
        rest = [other for other in before if other is not line]
        yield [*rest, changed(block, body=[line, *block.body]), *after], line
    if block.orelse and isinstance(last := block.body[-1], ast.If):  # the else belongs to the if
        body = [*block.body[:-1], changed(last, orelse=block.orelse)]
        yield [*before, changed(block, body=body, orelse=[]), *after], block.orelse[0]


def swaps(items: list) -> Iterator[list]:
    for i, j in combinations(range(len(items)), 2):
        yield [*items[:i], items[j], *items[i + 1 : j], items[i], *items[j + 1 :]]
