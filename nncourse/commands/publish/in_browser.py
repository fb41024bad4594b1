"""Checking an answer inside the reader's browser, as running its cell in JupyterLab would."""

import ast
import io
import linecache
import traceback
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout, suppress
from itertools import count
from typing import Any

from nncourse.exercises import Result

_RUNS = count(1)
MOST_PRINTED = 5000


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        return super().write(text[: MOST_PRINTED - self.tell()])


def run(earlier: list[tuple[str, bool]], answer: str, check: str) -> dict[str, str]:
    """`earlier` holds the code of each cell above, and whether it is one of the reader's."""
    notebook: dict[str, Any] = {"__name__": "__main__"}
    with redirect_stdout(_Printed()):
        for source, is_readers in [("from nncourse.exercises import *", False), *earlier]:
            _define(source, is_readers, notebook)
    notebook["hint"] = lambda name: print("Open the Hint below.")  # verdicts advise this call
    with redirect_stdout(_Printed()) as printed, redirect_stderr(printed):
        try:
            exec(compile(answer, _filename(answer), "exec"), notebook)
            result = eval(ast.unparse(ast.parse(check).body[0]), notebook)
        except BaseException as error:
            result = Result("incorrect", f"Your code stopped before the check.\n{_cause(error)}")
    return {"status": result.status, "html": result._repr_html_(), "printed": printed.getvalue()}


def _define(source: str, is_readers: bool, notebook: dict[str, Any]) -> None:
    """Run a cell's definitions, passing over any that need data, matplotlib or mending."""
    filename = _filename(source)
    with suppress(SyntaxError, ValueError):
        for statement in _definitions(ast.parse(source), is_readers):
            with suppress(Exception):
                exec(compile(ast.Module([statement], []), filename, "exec"), notebook)


def _definitions(cell: ast.Module, is_readers: bool) -> Iterator[ast.stmt]:
    for line in cell.body:
        if isinstance(line, ast.ImportFrom):  # one name that cannot load must not cost the rest
            for name in line.names:
                yield ast.copy_location(ast.ImportFrom(line.module, [name], line.level), line)
        elif isinstance(line, ast.Import | ast.FunctionDef | ast.ClassDef):
            yield line
        elif isinstance(line, ast.Assign | ast.AnnAssign):
            calls = {ast.unparse(n.func) for n in ast.walk(line) if isinstance(n, ast.Call)}
            if is_readers or calls <= {"your_version", "np.array"}:  # a lesson's may train for long
                yield line


def _filename(source: str) -> str:
    """A name under which tracebacks and the checker can read the source."""
    name = f"<cell {next(_RUNS)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    return name


def _cause(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__} in line {error.lineno}: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f" in line {frame.lineno}" for frame in frames if frame.filename.startswith("<cell")]
    return f"{type(error).__name__}{''.join(lines[:1])}: {error}"
