"""Open a file, and hand it to the reader for what it holds, whatever its extension says."""

from pathlib import Path

from course_utils.tables.grid import MAX_FILE_BYTES, Grid, Row, TableError
from course_utils.tables.text import read_text
from course_utils.tables.workbook import read_workbook


def read_rows(path: str | Path, *, sheet: str | None = None) -> list[Row]:
    """Return every row that is not blank, titles and header included, as text."""
    return read_grid(path, sheet).rows


def read_grid(path: str | Path, sheet: str | None) -> Grid:
    path = Path(path).expanduser()
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise TableError(f"Cannot open {path.absolute()}: {error.strerror}.") from None
    if len(content) > MAX_FILE_BYTES:
        raise TableError(
            f"{path.name} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB. "
            "Save a part of it."
        )
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise TableError(
            f"{path.name} is an old .xls workbook or has a password. "
            "Save it as .xlsx without a password, or as CSV."
        )
    if content.startswith(b"PK\x03\x04"):
        grid = read_workbook(content, path.name, sheet)
    else:
        grid = read_text(content, path.name)
    if not grid.rows:
        raise TableError(f"{grid.source} is empty.")
    return grid
