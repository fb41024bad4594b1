"""List the small edits that could be made to an answer, likeliest first."""

import ast
from collections.abc import Iterator
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from nncourse.checker.rearranging import Idea, moves, regroupings, swaps
from nncourse.checker.slips import FAMILIES, RULES, TAKES_AN_AXIS
from nncourse.checker.syntax import called, changed, code, matches, parsed, replaced, subject, words

OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add, ast.Mult, ast.Div),
    ast.Mult: (ast.Div, ast.MatMult, ast.Add, ast.Sub),
    ast.Div: (ast.Mult, ast.Sub, ast.Add, ast.FloorDiv),
    ast.FloorDiv: (ast.Div, ast.Mod),
    ast.MatMult: (ast.Mult,),
    ast.Pow: (ast.Mult,),
    ast.BitXor: (ast.Pow,),
    ast.BitOr: (ast.BitAnd,),
    ast.BitAnd: (ast.BitOr,),
}
ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
COMMON = {ast.Add, ast.Sub, ast.Mult, ast.Div, ast.USub, "np", 0, 1}
SORTS = {"whole": int | np.integer, "real": float, "array": np.ndarray, "list": list}


class Edit(NamedTuple):
    kind: str
    cost: float
    old: ast.AST
    new: ast.AST
    line: int
    place: int  # a node's place is always later than its parent's


def applied(tree: ast.Module, *edits: Edit) -> ast.Module | None:
    """The tree after the edits, or None if one of them removes what another would change."""
    # At one place, the costlier edit is the one that wraps the node and so keeps it.
    for edit in sorted(edits, key=lambda edit: (edit.place, -edit.cost)):
        before, tree = tree, replaced(tree, edit.old, edit.new)
        if tree is before:
            return None
    return tree


def edits_of(tree: ast.Module, variables: dict[str, Any], solution: ast.AST) -> list[Edit]:
    """`variables` come from a run of the answer. The solution lends its constants and calls."""
    functions = [f for top in tree.body for f in (top.body if type(top) is ast.ClassDef else [top])]
    helpers = [top.name for top in tree.body[:-1] if isinstance(top, ast.FunctionDef)]
    edits = []
    for function in functions:
        editor = _Editor(function, helpers, variables, solution)
        for place, node in enumerate(ast.walk(function)):
            edits += [Edit(*edit, place) for edit in editor.edits(node)]
    return sorted(edits, key=lambda edit: edit.cost)


class _Editor:
    """Suggests edits for the nodes of one function."""

    def __init__(self, function: ast.AST, helpers: list, values: dict, solution: ast.AST) -> None:
        nodes: list[Any] = list(ast.walk(function))
        self.parent: dict[Any, Any] = {
            child: node for node in nodes for child in ast.iter_child_nodes(node)
        }
        self.values, self.solution, self.in_solution = values, solution, words(solution)
        names = [n.arg for n in nodes if isinstance(n, ast.arg) and n.arg != "self"]
        names += [n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
        self.names = list(dict.fromkeys(names))
        # What the solution has and the answer lacks, or never reads, is likely to be missing.
        self.wanted = (self.in_solution | set(names)) - words(function) - COMMON
        self.starts = [n for n in nodes if isinstance(n, ast.Assign) and _is_fixed(n.value)]
        constants = [n.value for n in ast.walk(solution) if isinstance(n, ast.Constant)]
        items = [ast.unparse(n) for n in nodes if isinstance(n, ast.Subscript)]
        choices = {
            "N": self._named("whole", "real", "array", "list", "?"),
            "I": self._named("whole", "?"),
            "L": self._named("list", "array"),
            "F": helpers + self._named("function"),
            "S": [item for item in items if ".shape" not in item][:6],
            "K": [repr(c) for c in constants if type(c) in (int, float, str) and len(str(c)) < 12],
        }
        self.choices = {
            letter: [ast.parse(text, mode="eval").body for text in dict.fromkeys(texts)]
            for letter, texts in choices.items()
        }

    def edits(self, node: Any) -> Iterator[tuple[str, float, ast.AST, ast.AST, int]]:
        if not isinstance(node, ast.expr | ast.stmt) or self._is_label(node):
            return
        role = None if isinstance(node, ast.Compare) else self._role(node)
        had = words(node)
        is_target = isinstance(getattr(node, "ctx", None), ast.Store)
        for kind, cost, new in (*self._by_rule(node, role), *self._by_hand(node)):
            if is_target:
                if not hasattr(new, "ctx"):
                    continue
                new, cost = changed(new, ctx=ast.Store()), cost + 0.8
            cost -= not self.wanted.isdisjoint(words(new) - had)
            if kind.startswith("missing"):  # it is the last step that is usually forgotten
                cost -= node.lineno / 1000
            yield role or kind, cost, node, new, node.lineno
        for field in ("body", "orelse") if isinstance(node, ast.stmt) else ():
            block = getattr(node, field, [])
            for kind, cost, lines, at in (*moves(block), *self._additions(node, block)):
                yield kind, cost, node, changed(node, **{field: lines}), at.lineno

    def _sort(self, node: Any) -> str:
        """What sort of value a variable held in the run."""
        value = self.values.get(getattr(node, "id", ""))
        found = (sort for sort, types in SORTS.items() if isinstance(value, types))  # type: ignore[arg-type]
        return "function" if callable(value) else next(found, "?")

    def _named(self, *sorts: str) -> list[str]:
        return [name for name in self.names if self._sort(ast.Name(name)) in sorts]

    def _is_first_value(self, node: ast.AST) -> bool:
        return any(node in ast.walk(start) for start in self.starts)

    def _is_label(self, node: Any) -> bool:
        """Whether it only names something: a module, a function being called, or a docstring."""
        parent = self.parent.get(node)
        if isinstance(node, ast.Name) and isinstance(parent, ast.Attribute):
            return node.id in ("np", "math", "self")
        is_docstring = isinstance(node, ast.Constant) and isinstance(parent, ast.Expr)
        return is_docstring or getattr(parent, "func", None) is node

    def _role(self, node: ast.AST) -> str | None:
        """Whether it is part of an index, of a range's bounds, of a shape or of an axis."""
        while isinstance(parent := self.parent.get(node), ast.expr | ast.keyword):
            if isinstance(parent, ast.Slice) or called(parent) in ("range", "arange"):
                return "bounds"
            if isinstance(parent, ast.Subscript):
                return "index" if node is parent.slice else None
            is_sizing = called(parent) in ("zeros", "ones", "eye", "reshape")
            if is_sizing and (called(parent) != "reshape" or node is not subject(parent)):
                return "shape"
            if isinstance(parent, ast.keyword):
                return {"axis": "axis", "keepdims": "shape"}.get(parent.arg or "")
            if isinstance(parent, ast.Call | ast.Attribute | ast.Compare):
                return None
            node = parent
        return None

    def _places(self, node: Any, role: str | None) -> dict[str, Any]:
        """Which groups of rules apply to a node."""
        parent, sort = self.parent.get(node), self._sort(node)
        is_constant, is_lost = isinstance(node, ast.Constant), isinstance(parent, ast.Expr)
        is_compound = isinstance(node, ast.stmt | ast.Slice | ast.Tuple | ast.Starred)
        is_plain = not (is_constant or is_compound or is_lost)
        is_looped = getattr(parent, "iter", None) is node
        whole = parent if getattr(parent, "value", None) is node else node  # a[i] = 1 writes to a
        is_read = not any(isinstance(getattr(n, "ctx", None), ast.Store) for n in (node, whole))
        is_value = is_plain and is_read and not (role or is_looped or sort == "function")
        is_count = sort == "whole" or called(node) in ("len", "argmax", "argmin", "index")
        is_number = is_read and sort in ("whole", "real")
        operator = type(parent.op) if isinstance(parent, ast.BinOp) else None
        return {
            "anywhere": True,
            "a variable": isinstance(node, ast.Name),
            "a constant": is_constant,
            "a first value": is_constant and self._is_first_value(node),
            "a whole number": is_plain and (role or is_count),
            "a position": is_plain and role,
            "a sequence": is_read and (is_looped or sort == "list"),
            "an item": isinstance(node, ast.Name | ast.Subscript) and not is_number,
            "an attribute": isinstance(node, ast.Attribute) and node.attr in TAKES_AN_AXIS,
            "a factor of a matrix product": operator is ast.MatMult or called(parent) == "dot",
            "a value": is_value,
            "a term": is_value and sort != "list" and operator not in (ast.Mult, ast.MatMult),
            "a result": is_value and isinstance(parent, ast.Return | ast.Assign),
            "a statement": isinstance(node, ast.stmt),
            "a lost value": isinstance(node, ast.Expr) and not isinstance(node.value, ast.Constant),
        }

    def _by_rule(self, node: Any, role: str | None) -> Iterator[Idea]:
        for place in (place for place, applies in self._places(node, role).items() if applies):
            target = node.value if place == "a lost value" else node
            for kind, cost, pattern, *templates in RULES[place]:
                found: dict[str, Any] = {}
                if matches(parsed(pattern)[0], target, found):
                    for template in templates:
                        yield from self._filled(kind, cost, template, found, node)

    def _filled(
        self, kind: str, cost: float, template: str, found: dict, old: Any
    ) -> Iterator[Idea]:
        tree, letters = parsed(template)
        if kind == "missing-call" and called(tree) not in (*self.in_solution, "F", ""):
            cost += 1.2
        free = sorted({letter.id for letter in letters} - set(found))
        for choice in product(*(self.choices[letter] for letter in free)):
            new = code(template, **found, **dict(zip(free, choice, strict=True)))
            sorts = {self._sort(old), self._sort(new)} - {"?"}
            if not (isinstance(new, ast.Name) and new.id == getattr(old, "id", "")):
                yield kind, cost + 1.5 * (len(sorts) > 1), new

    def _by_hand(self, node: Any) -> Iterator[Idea]:
        """What a template cannot say: any operator, any function, any number of items."""
        match node:
            case ast.Constant(bool(value)):
                yield "constant", 2, changed(node, value=not value)
            case ast.Constant(int(value) | float(value)):
                kind = "initial-value" if self._is_first_value(node) else "constant"
                for number in dict.fromkeys([0, 1, 2, 0.5, value + 1, value - 1]):
                    if number != value:
                        yield kind, 2, changed(node, value=number)
            case ast.BinOp() | ast.AugAssign():
                for rank, operator in enumerate(OPERATORS.get(type(node.op), ())):
                    kind = "sign" if {operator, type(node.op)} == {ast.Add, ast.Sub} else "operator"
                    if kind == "sign" or getattr(getattr(node, "right", None), "value", None) != 1:
                        yield kind, 1.2 + rank / 3, changed(node, op=operator())
                yield from regroupings(node) if isinstance(node, ast.BinOp) else ()
            case ast.Compare(left, [operator], [right]):
                for other in (*ORDERINGS, ast.Eq, ast.NotEq, ast.In, ast.NotIn):
                    is_alike = (other in ORDERINGS) == isinstance(operator, ORDERINGS)
                    yield "comparison", 1.5 if is_alike else 2.5, changed(node, ops=[other()])
                yield "comparison", 2.5, changed(node, left=right, comparators=[left])
            case ast.Tuple(items) | ast.List(items):
                yield from (("order", 1.5, changed(node, elts=new)) for new in swaps(items))
            case ast.Call():
                yield from self._of_call(node)
            case ast.If(_, body, orelse):
                yield "comparison", 3, ast.While(**vars(node))
                if orelse:
                    yield "order", 2, changed(node, body=orelse, orelse=body)
            case ast.Assign(value=value) | ast.Return(value) if value:
                leaves = [n for n in ast.walk(value) if isinstance(n, ast.Name | ast.Constant)]
                for a, b in combinations([n for n in leaves if not self._is_label(n)][:7], 2):
                    yield "order", 2.6, replaced(replaced(node, a, changed(b)), b, changed(a))
        if (
            isinstance(node, ast.expr)
            and isinstance(self.parent[node], ast.Tuple)
            and self._role(node) == "index"
        ):
            yield "index", 2.5, parsed("a[:]")[0].slice

    def _of_call(self, node: Any) -> Iterator[Idea]:
        name, inner = called(node), subject(node)
        field = "id" if isinstance(node.func, ast.Name) else "attr"
        others = [f for family in map(str.split, FAMILIES) if name in family for f in family]
        functions = [changed(node.func, **{field: f}) for f in dict.fromkeys(others) if f != name]
        if len(node.args) == 1 and name not in ("len", "range"):
            functions += [*self.choices["F"], code(f"np.{name or 'array'}")]
        for function in functions:
            new = changed(node, func=function)
            yield "function", 1.5 if called(new) in self.in_solution - {name} else 2.5, new
        yield from (("order", 2, changed(node, args=new)) for new in swaps(node.args))
        alike: list[Any] = [
            call for call in ast.walk(self.solution) if name and called(call) == name
        ]
        settings = [("arguments", [keyword]) for call in alike for keyword in call.keywords]
        if name in TAKES_AN_AXIS:
            for text in ("axis=0", "axis=1", "axis=0, keepdims=True", "axis=1, keepdims=True"):
                settings.append(("axis", code(f"f({text})").keywords))
            settings.insert(0, ("shape", code("f(keepdims=True)").keywords))
        for kind, keywords in settings:
            merged = {keyword.arg: keyword for keyword in (*node.keywords, *keywords)}
            yield (
                kind,
                2.5 if kind == "arguments" else 0.8 + 0.4 * len(keywords),
                changed(node, keywords=[*merged.values()]),
            )
        for keyword in node.keywords:
            kind = {"axis": "axis", "keepdims": "shape"}.get(keyword.arg, "arguments")
            yield kind, 2, changed(node, keywords=[k for k in node.keywords if k is not keyword])
        for part in dict.fromkeys([inner, *node.args]):
            if isinstance(part, ast.BinOp):  # f(a + b) becomes f(a) + b, a + f(b) or f(a) + f(b)
                left, right = (replaced(node, part, side) for side in (part.left, part.right))
                for sides in ({"left": left}, {"right": right}, {"left": left, "right": right}):
                    yield "brackets", 1.5 + len(sides) / 2, changed(part, **sides)
            elif isinstance(part, ast.Compare):
                yield "brackets", 2, changed(part, left=replaced(node, part, part.left))
        if inner:
            yield "extra-call", 1.8, inner
        if deeper := subject(inner):  # f(g(a)) becomes g(f(a))
            yield "brackets", 2, replaced(inner, deeper, replaced(node, inner, deeper))

    def _additions(self, owner: Any, block: list) -> Iterator[tuple[str, float, list, Any]]:
        """A line that may be missing from the end of a block."""
        if isinstance(owner, ast.FunctionDef):
            for name in self.names[::-1] if block and not isinstance(block[-1], ast.Return) else ():
                yield "no-return", 1.5, [*block, ast.parse(f"return {name}").body[0]], block[-1]
        elif block:
            test = getattr(owner, "test", getattr(owner, "target", owner))
            sides = [getattr(test, "left", None), *getattr(test, "comparators", ())]
            values = [*self.choices["N"], *(side for side in sides if side)]
            tested = [name for name in self.choices["N"] if name.id in words(test)]
            lines = [code("A = B", A=name, B=value) for name in tested for value in values]
            lines += [code("A += 1", A=name) for name in self.choices["I"]]
            for line in (*self.starts, code("break"), *lines):
                yield "missing-line", 3, [*block, line], owner


def _is_fixed(node: ast.AST) -> bool:
    return all(
        isinstance(n, ast.Constant | ast.List | ast.Tuple | ast.UnaryOp | ast.USub | ast.Load)
        for n in ast.walk(node)
    )
