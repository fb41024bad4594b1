"""Sizes past which a table is refused, before it can fill the memory."""

# What is counted: the most that is allowed, and what to do with more.
LIMITS = {
    "megabytes": (200, "Save a random sample of its rows."),
    "megabytes when unpacked": (400, "Save a random sample of its rows."),
    "rows": (1_000_000, "Use a random sample of them."),
    "columns": (1_000, "Keep the columns that matter."),
    "cells": (20_000_000, "Use fewer rows or columns."),
    "inputs after encoding": (2_000, "Leave out some columns with many categories."),
    "numbers after encoding": (50_000_000, "Use fewer rows, or fewer columns of categories."),
    "classes": (100, "Merge the rare ones, or choose another target."),
}


def check_size(subject: str, count: float, counted: str) -> None:
    most, cure = LIMITS[counted]
    if count > most:
        raise ValueError(f"{subject} has more than the limit of {most:,} {counted}. {cure}")


def check_shape(rows: int, columns: int) -> None:
    check_size("The table", rows, "rows")
    check_size("The table", columns, "columns")
    check_size("The table", rows * columns, "cells")
