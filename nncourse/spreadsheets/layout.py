"""What each line of a grid is: the header, a record, or a title, remark or total."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import compress, groupby, pairwise, takewhile
from typing import Any

import numpy as np
import pandas as pd

from nncourse.spreadsheets.cells import GAPS, key, tidy
from nncourse.spreadsheets.dates import is_date
from nncourse.spreadsheets.files import SAMPLE, Grid
from nncourse.spreadsheets.numerals import is_number, means_no_value, readings
from nncourse.spreadsheets.summaries import summary_lines

REMARK = "a title or remark"
_FOOTNOTE = re.compile(r"^\*|: |^\(\d+ rows")
_UNIT = re.compile(  # with a symbol, a survey's question, or a common word
    r"^-+$|[(\[{/%°$€£]|\w \w+ \w|^(year|month|hour|minute|second|count|unit|number|gram"
    r"|percent|dollar|euro|met(re|er)|inch|pound|degree|point|numeric|integer|float)(e?s)?$"
)


def _is_a_time(cell: Any) -> bool:
    """A year or a date, which above amounts is a heading."""
    return is_date(cell) or bool(re.fullmatch(r"(19|20)\d\d", key(cell)))


def _mostly_numbers(cells: list[Any]) -> bool:
    return 2 * sum(is_number(cell) or is_date(cell) for cell in cells) > len(cells)


def _shape(cell: Any) -> str:
    """How a cell is written, so that Adams is like Baker, and B3-1 like C12-4."""
    return "".join(kind for kind, _ in groupby(map(unicodedata.category, str(cell))))


class Column:
    """What the first cells of a column are like, to judge whether another cell belongs in it."""

    def __init__(self, cells: list[Any]) -> None:
        cells = [cell for cell in cells if cell not in GAPS]
        self.seen = Counter(map(key, cells))
        lower = cells[len(cells) // 2 :]  # below any titles
        self.numeric = _mostly_numbers(lower) or _mostly_numbers(cells)
        self.repeats = 2 * len(set(map(key, lower))) <= len(lower)
        self.dated = any(map(_is_a_time, lower))
        self.units = {readings(cell)[2] for cell in lower}

    def vote(self, cell: Any) -> int:
        """1 if the cell looks like data, -1 if it looks like a heading, 0 if there is no sign."""
        if cell in GAPS:
            return 0
        if self.numeric:
            if (unit := readings(cell)[2]).isalpha() and unit not in self.units:
                return 0  # above plain numbers, 28 day is as likely a name
            return 1 if (self.dated if _is_a_time(cell) else is_number(cell)) else -1
        return 1 if self.seen[key(cell)] > 1 else -1 if self.repeats else 0


class Layout:
    """The lines of a grid that hold anything, with what the first of them show of its columns."""

    def __init__(self, grid: Grid) -> None:
        self.grid, filled = grid, grid.cells.to_numpy() != ""
        self.counts = pd.Series(filled.sum(axis=1), grid.cells.index)[lambda count: count > 0]
        if self.counts.empty:
            raise ValueError("The file is empty. Save the table again, and check that it has rows.")
        top = self.counts.iloc[:SAMPLE]
        self.width = np.median(np.repeat(top, top))  # by cells: remarks may outnumber the rows
        self.wide = top.index[top > self.width / 2].tolist()
        # A row that recurs only now and then may be a repeated header, so it counts once.
        copies = Counter(tuple(map(tidy, row)) for row in grid.cells.loc[top.index].to_numpy())
        often = max(2, len(top) / 10)
        sample = [row for row, n in copies.items() for _ in range(n if n > often else 1)]
        self.columns = [Column(list(cells)) for cells in zip(*sample, strict=True)]

    def row(self, line: int) -> list[Any]:
        return list(map(tidy, self.grid.cells.loc[line]))

    def _texts(self, line: int) -> list[str]:
        return [" ".join(str(cell).split()) for cell in self.row(line)]

    def filled(self, line: int) -> list[Any]:
        return [cell for cell in self.row(line) if cell != ""]

    def votes(self, line: int) -> list[int]:
        return list(map(Column.vote, self.columns, self.row(line), strict=True))

    def header_line(self) -> int | None:
        """The line of column names: the fullest one above the data."""
        pairs = pairwise([*self.wide, self.wide[-1]])
        start = next((a for a, b in pairs if min(sum(self.votes(a)), sum(self.votes(b))) > 0), None)
        if start is None:
            return self.wide[0]
        if above := [line for line in self.wide if line < start and sum(self.votes(line)) < 0]:
            # Of two as full, the one after an empty line wins, since titles come before that.
            # Failing that, the one that holds nothing like data.
            gaps = {line: line - sum(self.counts.index < line) for line in above}
            room = self.grid.lengths.loc[start:].max()  # a line with more cells is a title
            fitting = [line for line in above if self.counts[line] <= room] or above
            best = max(
                fitting, key=lambda n: (len(set(self.filled(n))), gaps[n], 1 not in self.votes(n))
            )
            return best + 1 if best + 1 in self.wide and self._names_groups(best) else best
        first, *below = self.wide[:5]
        words = sum(self.votes(first)) == 0 and not any(map(is_number, self.row(first)))
        numbered = self._is_scale(first) and below and not any(map(self._is_scale, below))
        return first if words or numbered else None

    def _names_groups(self, line: int) -> bool:
        """Whether a line leaves gaps after its names that the next line fills."""
        pairs = zip(self.row(line)[1:], self.row(line + 1)[1:], strict=True)
        fills_a_gap = any(lower != "" and upper == "" for upper, lower in pairs)
        # Above words, a name may be one of the answers too, so columns of numbers judge better.
        votes = self.votes(line + 1)
        votes = list(compress(votes, (column.numeric for column in self.columns))) or votes
        return fills_a_gap and -1 in votes and 1 not in votes

    def _is_scale(self, line: int) -> bool:
        """Whether a line's numbers could name columns, as 0, 1, 2 or 400, 410, 425, label do."""
        row = self.row(line)
        steps = np.diff([np.fmax(*readings(cell)[:2]) for cell in row if is_number(cell)])
        if len(steps) < 2:
            return row[:3] == ["", "0", "1"]  # as pandas names two columns
        one_way = (steps > 0).all() or (steps < 0).all()
        whole = not (steps % 1).any()
        return bool(one_way and (np.ptp(steps) < 1e-9 or (whole and -1 in self.votes(line))))

    def asides(self, lines: pd.Index, header: int | None) -> dict[int, str]:
        """The lines below the header that hold no data, and what each is instead."""
        cells, found = self.grid.cells.loc[lines], {}
        if header:
            typed, names = self.grid.cells.loc[header].to_numpy(), list(map(key, self.row(header)))
            alike = lines[(cells.to_numpy()[:, typed != ""] == typed[typed != ""]).mean(1) > 0.5]
            again = (line for line in alike if list(map(key, self.row(line))) == names)
            found = dict.fromkeys(again, "the header again")
        if (self.counts[lines] <= self.width / 2).any():
            found |= dict.fromkeys(self._remarks(cells, set(found)), REMARK)
        data = lines.drop(list(found))
        if header:
            found |= dict.fromkeys(takewhile(self._holds_units, data[:-2][:3]), "units")
        if len(data) > 2:
            words = [i for i, column in enumerate(self.columns) if not (i and column.numeric)]
            labelled = list(takewhile(self._opens_with_a_label, data[:1:-1]))
            apart = labelled and labelled[-1] - 1 not in data
            if apart and self.counts[labelled].max() < self.width:  # as a closing balance is
                found |= dict.fromkeys(labelled, "totals")
            mark = "," if self.grid.sep == ";" else "."
            found |= dict.fromkeys(summary_lines(cells.loc[data], words, labelled, mark), "totals")
        return found

    def _opens_with_a_label(self, line: int) -> bool:
        """Whether a line's first cell is a word, in any language, where numbers or dates belong."""
        cell, column = next(p for p in zip(self.row(line), self.columns, strict=True) if p[0] != "")
        is_word = key(cell)[:2].isalpha() and not means_no_value(cell)
        return is_word and column.numeric and column.vote(cell) < 0

    def _remarks(self, cells: pd.DataFrame, headers: set[int]) -> Iterator[int]:
        """The lines whose few cells stand apart from the table, or are out of place in it."""
        lines, counts = cells.index, self.counts[cells.index]
        last = lines[counts > self.width / 2].max()
        openers = lines[~lines.isin(lines + 1)]  # the first line, and each after an empty one
        below = lines >= openers[openers > last].min()
        bare = (counts == 1) | below
        labels = set(cells[~bare].to_numpy().flat)
        shapes = Counter(map(_shape, filter(None, cells[~bare].iloc[:SAMPLE, 0])))
        records = {
            line
            for line, cell in cells[bare].iloc[:, 0].items()
            if shapes[_shape(cell)] > shapes.total() / 3 and -1 not in self.votes(line)
        } - {line - 1 for line in headers}
        headings = [n for n in openers if counts[n] == 1 and n + 1 in lines and n < last]
        places = lines[below], headings * (len(headings) > 1), lines[self.grid.lengths[lines] == 1]
        # A line's place says nothing, if a record is placed in the same way.
        aloof = {line for place in places if records.isdisjoint(place) for line in place}
        for line, row in zip(lines[bare], cells[bare].to_numpy(), strict=True):
            votes = list(map(Column.vote, self.columns, map(tidy, row), strict=True))
            apart = self.width > 2 or line in openers  # or half a row would pass for a remark
            odd = (apart and -1 in votes) or line + 1 in headers or line in aloof
            footnote = line > last and apart and _FOOTNOTE.search(str(row[0]))
            like_data = 1 in votes or row[row != ""][0] in labels or line in records
            if footnote or (odd and not like_data):
                yield line

    def _holds_units(self, line: int) -> bool:
        cells = zip(self.row(line), self.columns, strict=True)
        words = [cell for cell, column in cells if column.numeric and cell != ""]
        if 1 in self.votes(line) or any(means_no_value(w) for w in words if key(w).strip("-")):
            return False
        # Beside a name, one short word may as well be an answer, such as nil or two.
        several = len(set(words)) > 1 or len(words) == len(self.filled(line))
        return any(_UNIT.search(word) or (several and len(word) < 5) for word in map(key, words))

    def titles(self, line: int) -> list[str]:
        """The column names. One that is empty or recurs is joined to its group's name above."""
        titles = self._texts(line)
        if self.counts.get(line - 1, 0) < 2 or 1 in self.votes(line - 1):
            return titles
        groups, times = self._texts(line - 1), Counter(titles)
        spread = pd.Series(groups).replace("", None).ffill().fillna("")
        return [
            (f"{group} {title}".strip() if times[title] > 1 else title) if title else above
            for title, above, group in zip(titles, groups, spread, strict=True)
        ]
