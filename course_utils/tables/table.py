"""A file as a header and rows of text, with its titles and empty columns left out."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mode

from course_utils.tables.files import read_grid
from course_utils.tables.grid import Row, TableError, check_size, quoted
from course_utils.tables.header import name_key, split_header


@dataclass(frozen=True)
class Table:
    """Rows of text, all of one length. `header` is None if the file has none."""

    source: str
    header: tuple[str, ...] | None
    rows: list[Row]
    letters: tuple[str, ...]  # What a spreadsheet calls each column.
    separator: str | None

    def find(self, name: str) -> list[int]:
        """Return the columns with this name; failing that, with it in another case or spacing."""
        header = list(enumerate(self.header or ()))
        exact = [j for j, cell in header if cell == name]
        return exact or [j for j, cell in header if name_key(cell) == name_key(name)]

    def index(self, column: str | int) -> int:
        """Return the position of a column given by name or by index, or say why there is none."""
        n = len(self.letters)
        if not isinstance(column, str):
            if not -n <= operator.index(column) < n:
                raise TableError(
                    f"{self.source} has no column {column}: its columns count from 0 to {n - 1}."
                )
            return operator.index(column) % n
        if self.header is None:
            raise TableError(
                f"{self.source} has no header, so no column is called {column!r}. Give an index, "
                f"such as -1 for the last, or header=True if row {self.rows[0].number} holds names."
            )
        found = self.find(column)
        if not found:
            raise TableError(
                f"{self.source} has no column {column!r}. Its columns are {quoted(self.header)}."
            )
        if len(found) > 1:
            raise TableError(
                f"{self.source} has {len(found)} columns called {column!r}. "
                f"Rename one, or give an index from {found}."
            )
        return found[0]

    def label(self, j: int) -> str:
        """Return what to call column j in a message."""
        name = f" ({quoted([self.header[j]])})" if self.header and self.header[j] else ""
        return f"column {self.letters[j]}{name}"


def read_table(
    path: str | Path,
    *,
    names: Sequence[str] = (),
    header: bool | None = None,
    sheet: str | None = None,
) -> Table:
    """Return a file's header and every row below it, as text.

    names: any names that the header may hold. They tell it from a title, which matters most
        when all the cells are text; otherwise the first wide row of such a table is its header.
    header: whether there is one, for a file that does not show it.
    """
    grid = read_grid(path, sheet)
    top, rows = split_header(grid, names, header)
    if not rows and top is None:
        raise TableError(f"{grid.source} has no rows of data.")
    width = len(top.cells) if top else mode(len(row.cells) for row in rows)
    check_size(grid.source, len(rows), len(rows) * width)
    rows = [row if len(row.cells) == width else _fit(row, width, grid.source) for row in rows]

    everything = [top, *rows] if top else rows
    used = [j for j in range(width) if any(row.cells[j] for row in everything)]
    if len(used) < width:
        rows = [Row(number, tuple(cells[j] for j in used)) for number, cells in rows]
    return Table(
        source=grid.source,
        header=tuple(top.cells[j] for j in used) if top else None,
        rows=rows,
        letters=tuple(map(_letters, used)),
        separator=grid.separator,
    )


def _fit(row: Row, width: int, source: str) -> Row:
    if any(row.cells[width:]):
        raise TableError(
            f"{source}, row {row.number}: expected {width} cells, found {len(row.cells)}. "
            'If a value such as 1,234 or a name holds the separator, put it in "quotes".'
        )
    return Row(row.number, (row.cells + ("",) * width)[:width])


def _letters(j: int) -> str:
    return (_letters(j // 26 - 1) if j >= 26 else "") + chr(ord("A") + j % 26)
