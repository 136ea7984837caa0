"""Read one sheet of an xlsx workbook as text, after making sure that it fits in memory."""

import io
import re
import warnings
import zipfile
import zlib

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetVisibleEnum,
)

from course_utils.tables.cells import StoredNumber
from course_utils.tables.grid import MAX_UNPACKED_BYTES, Grid, Row, TableError, check_size, quoted

_FILLED_CELL = re.compile(rb"""[<:]c [^<>]{0,200}?r=["']([A-Z]{1,9})(\d{1,9})[^<>]{0,200}(?<!/)>""")
_SHARED_TEXT = re.compile(rb"""t=["']s["'][^<>]{0,200}>\s*<(?:\w+:)?v>(\d{1,9})""")


def read_workbook(content: bytes, source: str, sheet_name: str | None) -> Grid:
    try:
        _check_limits(content, source)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            sheet = _choose_sheet(book, source, sheet_name)
            if len(book.sheet_names) > 1:
                source = f"{source} (sheet {sheet.name!r})"
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise TableError(f"{source} is damaged ({error}). Save it again.") from None
    check_size(source, sheet.total_height, sheet.total_height * sheet.total_width)
    values = sheet.to_python(skip_empty_area=False)
    rows = (Row(number, tuple(map(_as_text, row))) for number, row in enumerate(values, start=1))
    return Grid(source, [row for row in rows if any(row.cells)])


def _check_limits(content: bytes, source: str) -> None:
    """Refuse a small file that would fill the memory, since calamine then aborts the process.

    It allocates the rectangle around a sheet's cells, and copies a shared text at each use.
    """
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise TableError(f"{source} is not an .xlsx workbook. Save it as .xlsx or as CSV.")
        unpacked = sum(member.file_size for member in archive.infolist())
        _check_unpacked(source, unpacked)
        parts = {name: archive.read(name) for name in archive.namelist()}
    shared = parts.get("xl/sharedStrings.xml", b"")
    lengths = dict(enumerate(map(len, re.split(rb"</(?:\w+:)?si>", shared))))
    for xml in parts.values():
        if b"sheetData" in xml:
            height, width = _extent(xml)
            check_size(source, height, height * width)
            unpacked += sum(lengths.get(int(index), 0) for index in _SHARED_TEXT.findall(xml))
    _check_unpacked(source, unpacked)


def _check_unpacked(source: str, n_bytes: int) -> None:
    if n_bytes > MAX_UNPACKED_BYTES:
        raise TableError(
            f"{source} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB. "
            "Save a part of it."
        )


def _extent(sheet_xml: bytes) -> tuple[int, int]:
    """Return the last row and the last column that hold a value, counting from 1."""
    height, columns = 0, set()
    for cell in _FILLED_CELL.finditer(sheet_xml):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    width = 0
    for letter in max(columns, key=lambda letters: (len(letters), letters), default=b""):
        width = 26 * width + letter - ord("A") + 1
    return height, width


def _choose_sheet(book: CalamineWorkbook, source: str, name: str | None) -> CalamineSheet:
    """Return the named sheet, or else the first visible one that is more than a column of notes."""
    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    names = visible if name is None else [n for n in book.sheet_names if n.lower() == name.lower()]
    best = None
    for candidate in names:
        # The warning is about a default for merged cells, which are not used here.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            sheet = book.get_sheet_by_name(candidate)
        if min(sheet.height, sheet.width) > 1:
            return sheet
        if best is None or not best.height:
            best = sheet
    if best is None:
        raise TableError(f"{source} has no such sheet. Its sheets are {quoted(book.sheet_names)}.")
    return best


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return StoredNumber(repr(value).removesuffix(".0"))
    if isinstance(value, bool):
        return str(value).upper()
    return str(value).strip()
