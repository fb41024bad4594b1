"""A figure and panels that carry the course's style with them, so nothing global changes.

matplotlib reads its settings whenever a line or a label is made, long after `canvas` has returned.
So these objects switch the style on for the length of each call to one of their methods.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache, wraps
from inspect import getattr_static, isfunction
from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nncourse.plots.style import SETTINGS

_style_is_on = ContextVar("style_is_on", default=False)


def canvas(
    title: str, panels: int = 1, rows: int = 1, height: float = 4.0, share_y: bool = False
) -> tuple[Figure, list[Axes]]:
    """A figure of the course's width, headed by its message, and its panels in reading order."""
    figure = _in_style(Figure)(figsize=(8.4, height), layout="constrained", facecolor="white")
    figure.suptitle(title, x=0.01, ha="left", fontsize=14, fontweight="bold", parse_math=False)
    return figure, list(figure.subplots(rows, panels, squeeze=False, sharey=share_y).flat)


class _Styled:
    """Marks the subclasses that `_styled` makes."""

    def __reduce__(self) -> tuple[Any, ...]:  # pickle cannot find such a subclass by its name
        return _blank, (type(self).__bases__[0],), self.__getstate__()


def _blank(kind: type) -> Any:
    return object.__new__(_styled(kind))


@cache
def _styled(kind: type) -> type:
    subclass = type(kind.__name__, (kind, _Styled), {})
    for name in set(dir(kind)) - {"get_data_ratio"}:  # overriding that one forbids axis("equal")
        if not name.startswith("_") and isfunction(method := getattr_static(kind, name)):
            setattr(subclass, name, _in_style(method))
    return subclass


def _in_style(function: Callable[..., Any]) -> Callable[..., Any]:
    """Run it in the course's style. A figure or panel that it makes keeps the style too."""

    @wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        with nullcontext() if _style_is_on.get() else _style():  # methods call one another
            made = function(*arguments, **options)
        if issubclass(type(made), (Figure, Axes)) and not isinstance(made, _Styled):
            made.__class__ = _styled(made.__class__)
        return made

    return call


@contextmanager
def _style() -> Iterator[None]:
    """Like matplotlib's rc_context, but without copying all 300 settings on every call."""
    theirs, was_off = {name: rcParams[name] for name in SETTINGS}, _style_is_on.set(True)
    try:
        rcParams.update(SETTINGS)
        yield
    finally:
        rcParams.update(theirs)
        _style_is_on.reset(was_off)
