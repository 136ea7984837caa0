"""What every kind of file is first turned into: numbered rows of text, of bounded size."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

MAX_FILE_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 250_000_000
MAX_ROWS = 1_000_000
MAX_CELLS = 5_000_000

SAMPLE_ROWS = 100  # The separator and the header are judged from this many rows.


class TableError(ValueError):
    """A file cannot be read as a table. The text says why, and what to do."""


class Row(NamedTuple):
    """A row's number as a spreadsheet shows it, and its cells without surrounding spaces."""

    number: int
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Grid:
    """The rows that are not blank, what to call them in a message, and what split them."""

    source: str
    rows: list[Row]
    separator: str | None = None


def check_size(source: str, n_rows: int, n_cells: int) -> None:
    if n_rows > MAX_ROWS or n_cells > MAX_CELLS:
        raise TableError(
            f"{source} spans more than the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells. "
            "Save a part of it, and delete any stray cells far from the table."
        )


def quoted(cells: Iterable[str], most: int = 20) -> str:
    """List cells for a message, shortening a long cell and a long list."""
    shown = [repr(cell if len(cell) <= 40 else cell[:40] + "…") for cell in cells]
    rest = f" and {len(shown) - most:,} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + rest
