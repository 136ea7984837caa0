"""Read a class list as Canvas or Moodle exports it, and find its column for a week's grades."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from course_utils.errors import Refusal
from course_utils.tables import Row, TableError, read_rows
from course_utils.tables.cells import decimal_marks, to_number
from course_utils.tables.grid import SAMPLE_ROWS, quoted

_CANVAS_PERSON = ["Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"]
_CANVAS_PERSON += ["Integration ID", "Root Account", "Section"]
_MOODLE_PERSON = ("First name", "Last name", "Surname", "ID number", "Username", "Email address")
# Other columns of a worksheet are left out: Moodle would import its comments over newer ones.
_WORKSHEET = ["Identifier", "Full name", "ID number", "Username", "Email address", "Status"]
_WORKSHEET += ["Group", "Grade", "Maximum Grade", "Grade can be changed"]
_WORKSHEET += ["Last modified (submission)", "Last modified (grade)"]
_LOGINS = ("SIS User ID", "SIS Login ID", "ID number", "Username", "Email address")


@dataclass(frozen=True)
class Person:
    """A row of the class list. `aliases` are the names and logins that a file might be called."""

    name: str
    lms_id: str
    aliases: set[str]
    cells: list[str]


@dataclass(frozen=True)
class Roster:
    """The import file but for the grades, which go in column number `target`.

    top: the rows above the students. out_of: the LMS's maximum, where it states one.
    """

    lms: str
    top: list[list[str]]
    people: list[Person]
    target: int
    out_of: float | None
    how: str
    is_new: bool = False


@dataclass(frozen=True)
class Wanted:
    """Which column to fill: the one called `name`, or else one that names the week or topic."""

    name: str | None
    week: str
    topic: str
    max_score: float


class _Table:
    """Rows under a header, whose columns are known whatever their letter case and spacing."""

    def __init__(self, source: str, header: Row, rows: list[Row]) -> None:
        self.source, self.header = source, header.cells
        self.rows = [row for row in rows if row.cells != header.cells]
        self._index = {plain(name): i for i, name in reversed(list(enumerate(self.header)))}

    def has(self, *names: str) -> list[str]:
        return [name for name in names if plain(name) in self._index]

    def cell(self, row: Row, name: str) -> str:
        index = self._index.get(plain(name), len(row.cells))
        return row.cells[index] if index < len(row.cells) else ""

    def person(self, row: Row, name: str, lms_id: str, columns: Sequence[str]) -> Person:
        if any(row.cells[len(self.header) :]):
            raise Refusal(f"{self.source}, row {row.number}: more cells than the header has.")
        logins = [self.cell(row, login) for login in _LOGINS]
        aliases = {alias(name), *map(alias, logins), *(alias(x.partition("@")[0]) for x in logins)}
        aliases |= {"".join(plain(name).split()), lms_id}
        return Person(name, lms_id, aliases - {""}, [self.cell(row, each) for each in columns])

    def maximum(self, row: Row | None, name: str) -> float | None:
        if not (cell := self.cell(row, name) if row else ""):
            return None
        marks = decimal_marks(cell) or "."
        value = to_number(cell, marks[0])
        if len(marks) > 1 or not value >= 0:
            raise Refusal(
                f"{self.source}: cannot tell how many points {cell!r} is, under {name!r}. "
                "Grade the assignment in points, written plainly, such as 100."
            )
        return value or None


def plain(text: str) -> str:
    """Return text's letters and digits, in lower case, with one space between words."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def alias(name: str) -> str:
    """Spell "Smith, Jo", "Jo Smith" and "jo_smith" alike."""
    words = plain(name).split()
    return " ".join(words if any(map(str.isdigit, words)) else sorted(words))


def read_roster(path: Path, wanted: Wanted) -> Roster:
    try:
        rows = read_rows(path)
    except TableError as error:
        raise Refusal(str(error)) from None
    for index, header in enumerate(rows[:SAMPLE_ROWS]):
        if reader := _reader(_Table(path.name, header, [])):
            roster = reader(_Table(path.name, header, rows[index + 1 :]), wanted)
            if not roster.people:
                raise Refusal(f"{path.name} lists no students.")
            return roster
    raise Refusal(
        f"{path.name} is not a class list that mlcourse knows. Give Canvas's gradebook export "
        "(columns Student, ID, Section), Moodle's grading worksheet (Identifier, Grade) or its "
        "gradebook export (First name, Email address), with headings in English."
    )


def _reader(table: _Table) -> Callable[[_Table, Wanted], Roster] | None:
    if table.has("Student", "LastName") and len(table.has("ID", "Section")) == 2:
        return _canvas
    if len(table.has("Identifier", "Grade")) == 2:
        return _worksheet
    if table.has("First name") and table.has("Email address", "ID number", "Username"):
        return _moodle_gradebook
    return None


def _canvas(table: _Table, wanted: Wanted) -> Roster:
    # An assignment's heading ends in its number, in brackets, by which Canvas knows it again.
    headings = [re.sub(r"（(\d+)）$", r"(\1)", name) for name in table.header]
    titles = {name: re.sub(r"\s*\(\d+\)$", "", name) for name in headings}
    found = _column(table, {name: title for name, title in titles.items() if name != title}, wanted)
    columns = [*table.has(*_CANVAS_PERSON), found or wanted.name or wanted.week]
    people, possible = [], None
    for row in table.rows:
        names = [table.cell(row, part) for part in table.has("Student", "LastName", "FirstName")]
        if plain(names[0]) == "points possible":
            possible = row
        elif id := table.cell(row, "ID"):
            people.append(table.person(row, ", ".join(names), _id(table, row, id), columns))
    out_of = table.maximum(possible, found) if found else None
    # Canvas sets the assignment's points from this row, so an existing one keeps its own.
    most = out_of if found else wanted.max_score
    points = f"{most:g}" if most else ""
    top = [columns, ["Points Possible", *[""] * (len(columns) - 2), points]]
    how = "In Canvas, choose Grades, then Import."
    return Roster("canvas", top, people, len(columns) - 1, out_of, how, is_new=not found)


def _worksheet(table: _Table, wanted: Wanted) -> Roster:
    spelt = {plain(name): name for name in table.header}
    # Moodle's own versions differ in the case of "Maximum grade", and ignore it on import.
    columns = [
        spelt[plain(name)] if name == "Maximum Grade" else name for name in table.has(*_WORKSHEET)
    ]
    rows = [row for row in table.rows if re.search(r"\d$", table.cell(row, "Identifier"))]
    people = []
    for row in rows:
        identifier = table.cell(row, "Identifier")
        name = table.cell(row, "Full name") or identifier
        people.append(table.person(row, name, re.findall(r"\d+", identifier)[-1], columns))
    if table.has("Scale"):
        raise Refusal(f"{table.source} grades on a scale. Set the assignment to points in Moodle.")
    out_of = table.maximum(rows[0] if rows else None, "Maximum Grade")
    how = "In the Moodle assignment, choose Upload grading worksheet."
    return Roster("moodle", [columns], people, columns.index("Grade"), out_of, how)


def _moodle_gradebook(table: _Table, wanted: Wanted) -> Roster:
    matches = (re.fullmatch(r"(?:\w+: )?(.+) \(real\)", name, re.I) for name in table.header)
    found = _column(table, {match[0]: match[1] for match in matches if match}, wanted)
    columns = [*table.has(*_MOODLE_PERSON), found or wanted.name or wanted.week]
    people = []
    for row in table.rows:
        if any(table.cell(row, login) for login in _LOGINS):
            name = " ".join(table.cell(row, part) for part in table.has(*_MOODLE_PERSON[:3]))
            people.append(table.person(row, name, "", columns))
    how = (
        "In Moodle's gradebook, choose Import, and map the last column to an item whose maximum "
        f"grade is {wanted.max_score:g}. This kind of export does not state the maximum."
    )
    return Roster("moodle", [columns], people, len(columns) - 1, None, how, is_new=not found)


def _id(table: _Table, row: Row, cell: str) -> str:
    value = to_number(cell, ".")
    if not value.is_integer() or "e" in cell.lower():
        raise Refusal(
            f"{table.source}, row {row.number}: {cell!r} is not an ID. "
            "Export the list again, and do not save it from a spreadsheet."
        )
    return cell if cell.isdecimal() else str(int(value))


def _column(table: _Table, titles: dict[str, str], wanted: Wanted) -> str | None:
    """Return the heading of the week's assignment, or None if the LMS does not have it yet."""
    if wanted.name:
        found = [name for name in titles if plain(wanted.name) in map(plain, (name, titles[name]))]
    else:
        pattern = rf"\bweek ?0*{int(wanted.week[4:])}\b|\b{plain(wanted.topic)}\b"
        found = [name for name, title in titles.items() if re.search(pattern, plain(title))]
    if len(found) > 1:
        raise Refusal(f"{table.source} has {quoted(found)}. Choose one with --column.")
    return found[0] if found else None
