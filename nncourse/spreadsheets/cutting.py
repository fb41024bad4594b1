"""Stage 2: the table is cut out of the grid and its columns named, with notes on what is left."""

import pandas as pd

from nncourse.guards.wording import first_few, quoted
from nncourse.spreadsheets.files import SAMPLE, Grid
from nncourse.spreadsheets.layout import REMARK, Layout


def find_table(grid: Grid, header: int | bool | None, notes: list[str]) -> pd.DataFrame:
    """The data cells under their column names. Every line that is passed over gets a note."""
    layout = Layout(grid)
    lines = layout.counts.index
    top = next(line for line in lines if line in layout.wide or sum(layout.votes(line)) > 0)
    names_at = layout.header_line() if header is None else top if header is True else header
    if names_at is not None and names_at is not False and names_at not in lines:
        raise ValueError(
            f"header is {header!r}, but that is no line with text on it. Give the line of the "
            "column names, counting from 1, or header=False if there is none."
        )
    if names_at is None:
        notes.append(
            f"Line {top} looks like data, so the columns are called column_1, column_2 and so "
            f"on. If it holds their names, pass header={top} to read_table."
        )
    skipped = dict.fromkeys(lines[lines < (names_at or top)], "above the table")
    body = lines[lines > (names_at or top - 1)]
    if len(body):
        skipped |= layout.asides(body, names_at)
    for what in dict.fromkeys(skipped.values()):
        these = sorted(line for line in skipped if skipped[line] == what)
        texts = quoted(" ".join(map(str, layout.filled(line))) for line in these[:4])
        cure = " If one is a record, put ? in its empty cells." if what == REMARK else ""
        notes.append(f"Skipped {_line_list(these)} ({what}): {texts}.{cure}")
    for (first, column), (last, _) in grid.merged:  # a cell that spans rows belongs to each
        grid.cells.loc[first + 1 : last + 1, column] = grid.cells[column].iloc[first]
    cells = grid.cells.loc[body.difference(list(skipped))]
    if cells.empty:
        raise ValueError("The file has no rows of data below its header. Save the table again.")
    if layout.width > 2 and (lone := list(cells.index[layout.counts[cells.index] == 1])):
        notes.append(
            f"Kept {_line_list(lone)}, with one cell filled. If one is a heading, delete it."
        )
    return _named(cells, layout, names_at, bool(header), notes)


def _named(
    cells: pd.DataFrame, layout: Layout, header: int | None, sure: bool, notes: list[str]
) -> pd.DataFrame:
    """The columns that are in use, under their names. A row too long would be under wrong ones."""
    grid, titles = layout.grid, layout.titles(header) if header else []
    filled, lengths = cells.to_numpy() != "", grid.lengths[cells.index]
    if grid.sep == " " and titles[:1] == ["#"] and lengths.max() < len(list(filter(None, titles))):
        titles = [*titles[1:], ""]  # NumPy writes its header as a comment
    named = max((i for i, title in enumerate(titles, 1) if title), default=0)
    width = max(named, grid.lengths[header]) if header else lengths.mode()[0]
    if (beyond := filled[:, width:].any(axis=1)).any():
        # In every row, one more may be a row's name, or else a comma in a number such as 1,50.
        points = "." in "".join(cells.head(SAMPLE).to_numpy().flat)
        sure = sure or grid.sep != "," or points or list(cells.iloc[:3, 0]) == ["1", "2", "3"]
        if not (sure and beyond.mean() > 0.8 and not filled[:, width + 1 :].any()):
            raise ValueError(
                f"Line {cells.index[beyond.argmax()]:,} has more cells than the table's {width:,}. "
                "Put quotation marks around a value that contains the separator. If the separator "
                "or the header was mistaken, pass sep= or header= to read_table."
            )
        titles = ["", *titles[:-1]]
        notes.append("The header is one name short, so the first column is called column_1.")
    if short := list(cells.index[(lengths < (named or width)) & ~filled[:, (named or width) - 1]]):
        notes.append(f"Too few cells on {_line_list(short)}: read the last columns as missing.")
    titles = titles or [""] * cells.shape[1]
    used = [i for i, title in enumerate(titles) if title or filled[:, i].any()]
    return cells.iloc[:, used].set_axis(_unique([titles[i] for i in used], notes), axis=1)


def _unique(titles: list[str], notes: list[str]) -> list[str]:
    names: list[str] = []
    for place, title in enumerate(titles, 1):
        name = title or f"column_{place}"
        while name in names or (name != title and name in titles):
            name += f"_{place}"
        if title and name != title:
            notes.append(f"Renamed a second column '{title}' to '{name}'.")
        names.append(name)
    return names


def _line_list(lines: list[int]) -> str:
    return f"line{'s' * (len(lines) > 1)} {first_few(lines)}"
