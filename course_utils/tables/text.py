"""Split a text file into cells, at the separator that makes the most regular table of it."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from statistics import multimode

import chardet

from course_utils.tables.cells import is_number
from course_utils.tables.grid import SAMPLE_ROWS, Grid, Row, TableError, check_size

# A table has too few words to tell all code pages apart, so the choice is kept to the usual ones.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
SEPARATORS = "\t;|, "  # The earlier wins a tie: 1,5;2,5 splits evenly at commas too.
SAMPLE_CHARACTERS = 100_000


def read_text(content: bytes, source: str) -> Grid:
    guess = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS)
    try:
        text = content.decode(guess["encoding"] or "utf-8")
    except UnicodeDecodeError:
        raise TableError(
            f"{source} is not text in a known encoding. Save it as 'CSV UTF-8' or as .xlsx."
        ) from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if declared := re.match(r'"?sep=([^"\n])"?[,;\t ]*\n', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() :]  # Excel does not number this line.
    else:
        separator = _choose_separator(text[:SAMPLE_CHARACTERS])
    n_lines = text.count("\n")
    check_size(source, n_lines, n_lines)
    if separator == " ":
        text = "\n".join(map(_single_spaced, text.split("\n")))
    check_size(source, n_lines, n_lines + text.count(separator))

    rows, number = [], 0
    try:
        for number, record in enumerate(_records(text, separator, strict=True), start=1):
            cells = tuple(map(str.strip, record))
            if any(cells):
                rows.append(Row(number, cells))
    except csv.Error as error:
        raise TableError(
            f'{source}, row {number + 1}: a quotation mark (") is out of place, '
            f"or a cell is far too long ({error})."
        ) from None
    if _is_from_r(text, rows):
        rows[0] = Row(rows[0].number, ("", *rows[0].cells))
    if separator == " " and rows:
        rows = _align_words(rows, source)
    return Grid(source, rows, separator)


def _is_from_r(text: str, rows: list[Row]) -> bool:
    """Whether R's write.table wrote it: a quoted header has no cell over the quoted row names."""
    if len(rows) < 2 or not re.match(r'\s*"[^\n]*"\n\s*"', text):
        return False
    names, first = rows[0].cells, rows[1].cells
    return len(first) - 1 == len(names) > 1 and any(map(is_number, first[1:]))


def _single_spaced(line: str) -> str:
    return " ".join(filter(None, line.replace("\t", " ").split(" ")))


def _records(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _choose_separator(sample: str) -> str:
    # csv.Sniffer gives up on a title row, and takes decimal commas for separators.
    lines = list(islice(filter(str.strip, sample.split("\n")), SAMPLE_ROWS))
    scores = {separator: _regularity(lines, separator) for separator in SEPARATORS}
    return max(scores, key=scores.__getitem__)


def _regularity(lines: list[str], separator: str) -> int:
    """Count the rows that split into the commonest width. A row of numbers counts twice."""
    if separator == " ":
        lines = list(map(_single_spaced, lines))
    records = [record for record in _records("\n".join(lines), separator) if len(record) > 1]
    if separator == " ":
        records = list(filter(_is_spaced_data, records))
    width = max(multimode(map(len, records)), default=0)
    return sum(
        1 + all(is_number(cell.strip()) for cell in record if cell)
        for record in records
        if len(record) == width
    )


def _is_spaced_data(words: list[str]) -> bool:
    """Tell `5.1 3.5 setosa` from a line whose spaces are only those of a name or a sentence."""
    others = [word for word in words if not is_number(word)]
    has_numbers = is_number(words[0]) or len(words) - len(others) > 1
    return has_numbers and not re.search("[,;|]", "".join(others))


def _align_words(rows: list[Row], source: str) -> list[Row]:
    """Keep a title or comment as one cell, and refuse a row whose words miss their columns."""
    width = max(multimode(len(row.cells) for row in rows[-SAMPLE_ROWS:]))
    aligned: list[Row] = []
    in_table = False
    for number, words in rows:
        is_comment = words[0].startswith(("#", "%"))
        if not in_table and words[0] == "#" and len(words) == width + 1:
            aligned.append(Row(number, words[1:]))  # How numpy.savetxt writes a header.
        elif not in_table and (is_comment or len(words) != width):
            is_title = is_comment or not any(map(is_number, words))
            aligned.append(Row(number, (" ".join(words),) if is_title else words))
        elif len(words) == width:
            aligned.append(Row(number, words))
            in_table = True
        else:
            raise TableError(
                f"{source}, row {number}: expected {width} values between spaces, "
                f"found {len(words)}."
            )
    return aligned
