"""What a cell's text means: a number with a decimal point or comma, or a missing value."""

import math
import re

_SPACERS = " '’\xa0\u2009\u202f"  # These separate thousands with either decimal mark.


class StoredNumber(str):
    """The text of a cell that a workbook holds as a number, so that its point is a decimal one."""

    __slots__ = ()


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"\d+|(?!0)\d{{1,3}}(?:[{thousands}{_SPACERS}]\d{{3}})+"
    return re.compile(rf"[-+−]?(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?")


_NUMBER = {".": _number_pattern(".．", ","), ",": _number_pattern(",", ".")}
_SPACING = dict.fromkeys(_SPACERS, "")
_TO_PYTHON = {
    ".": str.maketrans({**_SPACING, "−": "-", "．": ".", ",": ""}),
    ",": str.maketrans({**_SPACING, "−": "-", ".": "", ",": "."}),
}
_MISSING = re.compile(r"[-–—?.]*|n/?a|[-+]?nan|null|#(n/a|[a-z/0]+[!?])", re.IGNORECASE)


def to_number(cell: str, decimal: str) -> float:
    """Return the cell's value with this decimal mark, or NaN if it has none."""
    if isinstance(cell, StoredNumber):
        return float(cell)
    return (
        float(cell.translate(_TO_PYTHON[decimal])) if _NUMBER[decimal].fullmatch(cell) else math.nan
    )


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in _NUMBER.values())


def is_missing(cell: str) -> bool:
    return _MISSING.fullmatch(cell) is not None


def decimal_marks(cell: str) -> str:
    """Return the decimal marks that a cell allows: "." for 1.5, "," for 1,5 and both for 1,500.

    A cell whose meaning does not depend on the mark gives "".
    """
    if isinstance(cell, StoredNumber) or not ("." in cell or "," in cell):
        return ""
    return "".join(mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(cell))
