"""A file becomes a DataFrame, in the three stages of reading.py."""

from nncourse.spreadsheets.reading import read_table

__all__ = ["read_table"]
