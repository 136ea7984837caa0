"""Turn a table's text into X and y, or name the cells that stand in the way."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from course_utils.tables.cells import decimal_marks, is_missing, is_number, to_number
from course_utils.tables.grid import SAMPLE_ROWS, TableError, quoted
from course_utils.tables.table import Table, read_table

MAX_LABEL_LENGTH = 100  # NumPy pads every label to the length of the longest.
CELLS_NAMED = 5

_AMOUNT = re.compile(r"-?([($€£¥￥]?) ?-?\d[\d.,]*\s?([^\d\s.,]\D*)?")


def load_table(
    path: str | Path,
    target: str | int,
    *,
    features: Sequence[str | int] | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Return X, (m, n), and y, (m,), from a CSV, plain text or xlsx file.

    target: the column for y, by name or by index (0 is the first, -1 the last).
        Numbers give floats, and words give string labels.
    features: the columns for X, by name or by index. The default is all the others.
    header, decimal: whether there is a header, and "." or ",". Needed only if an error asks.
    sheet: the name of a workbook's sheet. The default is the first that holds a table.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if isinstance(features, str | int):
        features = [features]
    wanted = [target] if features is None else [target, *features]
    names = [column for column in wanted if isinstance(column, str)]
    table = read_table(path, names=names, header=header, sheet=sheet)
    if not table.rows:
        raise TableError(f"{table.source} has a header but no rows of data.")

    j_target, *j_features = map(table.index, wanted)
    if features is None:
        j_features = _other_columns(table, j_target)
    if j_target in j_features:
        raise TableError(f"The target, {table.label(j_target)}, cannot also be a feature.")
    if not j_features:
        raise TableError(
            f"{table.source} gives no features: X needs a column besides {table.label(j_target)}."
        )
    columns = {j: [row.cells[j] for row in table.rows] for j in [*j_features, j_target]}
    for j in j_features:
        _refuse_text(table, j, columns[j])
    labels = (
        _labels(table, j_target, columns.pop(j_target)) if _is_text(columns[j_target]) else None
    )
    numbers = _numbers(table, columns, decimal)
    X = np.column_stack([numbers[j] for j in j_features])
    return X, numbers[j_target] if labels is None else labels


def _other_columns(table: Table, j_target: int) -> list[int]:
    others = [j for j in range(len(table.letters)) if j != j_target]
    if j_target != 0 and _has_row_numbers(table):
        others.remove(0)
    for j in others:
        if table.header and not table.header[j]:
            raise TableError(
                f"{table.source}, {table.label(j)} has values but no name. "
                "Name it, delete it, or choose the columns with features=[...]."
            )
    return others


def _has_row_numbers(table: Table) -> bool:
    """Whether the first column is the unnamed index that pandas and R write."""
    if table.header is None or table.header[0]:
        return False
    cells = {row.cells[0] for row in table.rows}
    return len(cells) == len(table.rows) and all(map(str.isdecimal, cells))


def _is_text(cells: list[str]) -> bool:
    """Whether a column holds words, and not numbers with a few slips or with a unit."""
    sample = [cell for cell in cells[:: len(cells) // SAMPLE_ROWS + 1] if not is_missing(cell)]
    if 2 * sum(map(is_number, sample)) >= len(sample):
        return False
    units = {amount.groups() if (amount := _AMOUNT.fullmatch(cell)) else None for cell in sample}
    return None in units or len(units) > 1


def _refuse_text(table: Table, j: int, cells: list[str]) -> None:
    if _is_text(cells):
        i = next(i for i, cell in enumerate(cells) if cell and not is_number(cell))
        raise TableError(
            f"{table.source}, {table.label(j)} holds text, such as {quoted([cells[i]])} in row "
            f"{table.rows[i].number}, and X takes only numbers. Leave it out by listing the "
            "columns that you want: features=[...], with names or indices."
        )


def _labels(table: Table, j: int, cells: list[str]) -> np.ndarray:
    unusable = {cell for cell in set(cells) if is_missing(cell) or len(cell) > MAX_LABEL_LENGTH}
    faults = [(i, j) for i, cell in enumerate(cells) if cell in unusable]
    if faults:
        need = f"a label of at most {MAX_LABEL_LENGTH} characters"
        raise _cell_error(table, faults, len(faults), need)
    return np.array(cells, dtype=str)


def _numbers(
    table: Table, columns: dict[int, list[str]], decimal: str | None
) -> dict[int, np.ndarray]:
    marks = dict.fromkeys(columns, decimal) if decimal else _find_marks(table, columns)
    numbers = {j: np.array([to_number(cell, marks[j]) for cell in columns[j]]) for j in columns}
    order = sorted(numbers)
    faults = np.argwhere(~np.isfinite([numbers[j] for j in order]).T)
    if len(faults):
        first = [(i, order[k]) for i, k in faults[:CELLS_NAMED]]
        need = "a plain number such as -12.5, with no unit and the decimal mark of its column"
        raise _cell_error(table, first, len(faults), need)
    return numbers


def _find_marks(table: Table, columns: dict[int, list[str]]) -> dict[int, str]:
    """Return each column's decimal mark: the one that it shows, or that all the others show."""
    shown = {
        j: next((marks for marks in map(decimal_marks, cells) if len(marks) == 1), "")
        for j, cells in columns.items()
    }
    used = set(shown.values()) - {""}
    if len(used) == 1:
        return dict.fromkeys(columns, used.pop())
    for j in (j for j in columns if not shown[j]):
        for row, cell in zip(table.rows, columns[j], strict=True):
            # Without a sign of a decimal-comma country, a point is a decimal point.
            if (used or "," in cell or table.separator == ";") and decimal_marks(cell):
                low, high = sorted((to_number(cell, mark) for mark in ".,"), key=abs)
                raise TableError(
                    f"{table.source}, row {row.number}, {table.label(j)}: {cell!r} could be "
                    f"{low:g}, or {high:g} with a thousands separator. Say which mark is the "
                    'decimal one, with decimal="." or decimal=",".'
                )
    return {j: mark or "." for j, mark in shown.items()}


def _cell_error(table: Table, faults: list[tuple[int, int]], count: int, need: str) -> TableError:
    named = []
    for i, j in faults[:CELLS_NAMED]:
        number, cells = table.rows[i]
        found = f"holds {quoted([cells[j]])}" if cells[j] else "has no value"
        named.append(f"row {number}, {table.label(j)} {found}")
    if count > CELLS_NAMED:
        named.append(f"and {count - CELLS_NAMED:,} more")
    advice = "Correct the cell, or delete its row."
    if faults[0][0] == 0 and table.header is None:
        advice += f" If row {table.rows[0].number} holds the column names, pass header=True."
    return TableError(f"{table.source}, {'; '.join(named)}. Expected {need}. {advice}")
