"""Match and rewrite syntax trees. No tree is ever altered, so copies share their branches.

A template is a line of Python in which a capital letter stands for any expression.
"""

import ast
from functools import cache
from typing import Any


def changed(node: Any, **fields: Any) -> Any:
    return type(node)(**(vars(node) | fields))


def replaced(tree: Any, old: ast.AST, new: ast.AST) -> Any:
    """`tree` with `new` in place of the very node `old`, or `tree` itself if that is not in it."""
    if tree is old:
        return new
    if type(tree) is list:
        for i, item in enumerate(tree):
            if (result := replaced(item, old, new)) is not item:
                return [*tree[:i], result, *tree[i + 1 :]]
    elif type(tree) not in (ast.Name, ast.Constant):
        for name in getattr(tree, "_fields", ()):
            item = getattr(tree, name, None)
            if item and (result := replaced(item, old, new)) is not item:
                return changed(tree, **{name: result})
    return tree


@cache
def parsed(template: str) -> tuple[Any, list]:
    """A template's tree, and its capital letters."""
    line = ast.parse(template).body[0]
    tree = line.value if isinstance(line, ast.Expr) else line
    return tree, [node for node in ast.walk(tree) if _is_letter(node)]


def code(template: str, **parts: Any) -> Any:
    """The tree of a template, with its letters filled in."""
    tree, letters = parsed(template)
    for letter in letters:
        part = parts[letter.id]
        if type(getattr(part, "ctx", letter.ctx)) is not type(letter.ctx):
            part = changed(part, ctx=letter.ctx)
        tree = replaced(tree, letter, part)
    return tree


def matches(pattern: Any, node: Any, parts: dict[str, Any]) -> bool:
    """Whether a node fits a template's tree. What its letters stand for is put in `parts`."""
    if _is_letter(pattern):
        parts[pattern.id] = node
        return node is not None
    if type(pattern) is not type(node):
        return False
    if isinstance(pattern, list):
        pairs = zip(pattern, node, strict=False)
        return len(pattern) == len(node) and all(matches(p, n, parts) for p, n in pairs)
    if isinstance(pattern, ast.AST):
        fields = (name for name in pattern._fields if name != "ctx")
        return all(matches(getattr(pattern, f), getattr(node, f, None), parts) for f in fields)
    return pattern == node


def words(tree: Any) -> set[Any]:
    """The names that a tree reads, with its constants and operators."""
    found: set[Any] = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(word, ast.Load()) | ast.Attribute(attr=word) | ast.keyword(str(word)):
                found.add(word)
            case ast.Constant(value):
                found.add(value)
            case ast.operator() | ast.unaryop() | ast.cmpop():
                found.add(type(node))
    return found


def called(node: Any) -> str:
    """The f of f(x), np.f(x) or x.f()."""
    function = getattr(node, "func", None)
    return getattr(function, "id", None) or getattr(function, "attr", "")


def subject(node: Any) -> Any:
    """The x of f(x), np.f(x) or x.f()."""
    if not isinstance(node, ast.Call):
        return None
    owner = getattr(node.func, "value", None)
    is_method = owner and getattr(owner, "id", "") not in ("np", "math", "self")
    return owner if is_method else next(iter(node.args), None)


def _is_letter(node: Any) -> bool:
    return type(node) is ast.Name and len(node.id) == 1 and node.id.isupper()
