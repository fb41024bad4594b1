"""The course's exercises. Each file here registers those of one lesson."""

from importlib import import_module
from pkgutil import iter_modules

from nncourse.checker import (
    EXERCISES,
    Exercise,
    Hints,
    Mistake,
    Result,
    check,
    hint,
    register,
    solution,
    your_version,
)

__all__ = [
    "EXERCISES",
    "Exercise",
    "Hints",
    "Mistake",
    "Result",
    "check",
    "hint",
    "register",
    "solution",
    "your_version",
]

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
