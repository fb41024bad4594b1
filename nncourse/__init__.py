"""The small NumPy package behind the course."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from nncourse.guards.stopping import Diverged
from nncourse.network import Network
from nncourse.optimizers import SGD, Adam
from nncourse.training import History, train

if TYPE_CHECKING:
    from nncourse.exercises import check, hint, solution, your_version
    from nncourse.plots import show, show_table, slider
    from nncourse.tables import fit_table, read_table

__all__ = [
    "SGD",
    "Adam",
    "Diverged",
    "History",
    "Network",
    "check",
    "fit_table",
    "hint",
    "read_table",
    "show",
    "show_table",
    "slider",
    "solution",
    "train",
    "your_version",
]

# Loaded on first use, so that the engine imports without matplotlib, pandas or IPython.
_HOMES = {
    "exercises": ("check", "hint", "solution", "your_version"),
    "plots": ("show", "show_table", "slider"),
    "spreadsheets": ("read_table",),
    "tables": ("fit_table",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"nncourse.{module}"), name)
    raise AttributeError(f"module 'nncourse' has no attribute {name!r}")
