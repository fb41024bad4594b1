"""From a DataFrame to a trained network that explains its choices. Start at fitting.py."""

from nncourse.spreadsheets import read_table
from nncourse.tables.fitting import fit_table
from nncourse.tables.model import TableModel

__all__ = ["TableModel", "fit_table", "read_table"]
