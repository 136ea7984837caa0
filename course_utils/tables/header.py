"""Find where a table starts: under which titles, and with or without a header."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from course_utils.tables.cells import is_missing, is_number
from course_utils.tables.grid import SAMPLE_ROWS, Grid, Row, TableError, quoted


def name_key(name: str) -> str:
    """Return what is left of a column's name without its case, spaces and a comment's #."""
    return re.sub(r"^# |[\s_]", "", unicodedata.normalize("NFKC", name).casefold())


def split_header(
    grid: Grid, names: Sequence[str], header: bool | None
) -> tuple[Row | None, list[Row]]:
    """Return the header, if there is one, and the rows of data."""
    sample = _Sample(grid.rows[:SAMPLE_ROWS])
    found = None if header is False else sample.row_naming(names) or sample.row_of_names()
    if found is None and (header or (header is None and not sample.numeric)):
        found = next(filter(sample.is_wide, sample.rows), sample.rows[0])
    if found is None:
        data = grid.rows[len(list(takewhile(sample.is_title, sample.rows))) :]
        if header is None and data and sample.is_numbering(data[0]):
            raise TableError(
                f"{grid.source}, row {data[0].number}: {quoted(data[0].cells, 5)} could be "
                "column names or data. Say which with header=True or header=False."
            )
        return None, data

    start = sample.rows.index(found)
    for row in sample.rows[:start]:
        if sample.is_data(row) or (is_number(row.cells[0]) and _filled(row) >= sample.width > 1):
            raise TableError(
                f"{grid.source}, row {row.number} looks like data, but the header is below it, "
                f"in row {found.number}. Move it under the header, or delete it."
            )
    return found, grid.rows[start + 1 :]


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


class _Sample:
    """The first rows of a file, each judged against the columns that the later ones show."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.body = rows[len(rows) // 2 :]
        self.width = max(Counter(map(_filled, self.body)).items(), key=lambda w: (w[1], w[0]))[0]
        lead: Counter[int] = Counter()  # Per column: how many more numbers than words.
        for row in self.body:
            for j, cell in enumerate(row.cells):
                if not is_missing(cell):
                    lead[j] += 1 if is_number(cell) else -1
        self.numeric = {j for j in lead if lead[j] >= 0}
        self.textual = set(lead) - self.numeric

    def in_numeric_columns(self, row: Row) -> list[str]:
        return [cell for j, cell in enumerate(row.cells) if j in self.numeric]

    def is_wide(self, row: Row) -> bool:
        """Whether it fills most columns, and is not a detail such as `Exported:, Monday`."""
        is_detail = _filled(row) < self.width and row.cells[0].endswith((":", "："))
        return 2 * _filled(row) > self.width and not is_detail

    def is_data(self, row: Row) -> bool:
        n_numbers = sum(map(is_number, self.in_numeric_columns(row)))
        if 2 * n_numbers > len(self.numeric):
            return self.is_wide(row) or n_numbers == _filled(row)
        return n_numbers == _filled(row) > 1

    def is_title(self, row: Row) -> bool:
        """Whether, in a file without a header, it is surely not an example with missing values."""
        return (
            not self.is_wide(row)
            and not any(cell and j in self.textual for j, cell in enumerate(row.cells))
            and not any(map(is_number, row.cells))
            and any(map(_is_word, row.cells))
        )

    def is_numbering(self, row: Row) -> bool:
        """Whether it counts years, or counts 0, 1, 2 above fractions, as pandas names columns."""
        cells = [cell for cell in self.in_numeric_columns(row) if cell]
        if len(cells) < 2 or not re.fullmatch(r"0|(19|20)\d\d", cells[0]):
            return False
        first = int(cells[0])
        below = (cell for later in self.body for cell in self.in_numeric_columns(later))
        return cells == [str(first + j) for j in range(len(cells))] and (
            first > 0 or any("." in cell or "," in cell for cell in below)
        )

    def row_naming(self, names: Sequence[str]) -> Row | None:
        """Return the row that holds one of the names, if it can be a header."""
        keys = set(map(name_key, names)) - {""}
        return self._fullest(
            [
                row
                for row in self.rows
                if keys.intersection(map(name_key, row.cells))
                and (not self.is_data(row) or self.is_numbering(row))
            ]
        )

    def row_of_names(self) -> Row | None:
        """Return the row above the data that has words, and no numbers, over the numbers."""
        labels = {(j, cell) for row in self.body for j, cell in enumerate(row.cells) if cell}
        return self._fullest(
            [
                row
                for row in takewhile(lambda row: not self.is_data(row), self.rows)
                if any(map(_is_word, self.in_numeric_columns(row)))
                and not any(map(is_number, self.in_numeric_columns(row)))
                and (row in self.body or labels.isdisjoint(enumerate(row.cells)))
            ]
        )

    def _fullest(self, rows: list[Row]) -> Row | None:
        wide = filter(self.is_wide, rows)
        return max(wide, key=lambda row: min(_filled(row), self.width), default=None)


def _is_word(cell: str) -> bool:
    """Tell a name from a missing value and from a mistyped number such as 1O4 or $5."""
    return not is_missing(cell) and not re.fullmatch(r"\W*(\d\S*( \S{1,3})?|inf)", cell, re.I)
