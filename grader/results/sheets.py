"""The grade sheets, and writing any CSV so that a spreadsheet takes text for text."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from grader.course import save
from grader.results.standing import Results, number

# What a spreadsheet would run. A negative number and Moodle's "-" for no value are left alone.
_FORMULA = re.compile(r"\s*(?!-[\d.,]*\Z)[-=+@＝＋－＠]|[\t\r]")


def write_sheet(path: Path, rows: Iterable[Iterable[object]], *, bom: bool) -> None:
    """Write a CSV. With `bom`, Excel reads it as UTF-8, but a careless script misreads it."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    save(path, "\ufeff" * bom + text.getvalue())


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return number(value)
    text = "" if value is None else str(value)
    return "'" + text if _FORMULA.match(text) else text


def write_grades(results: Results) -> None:
    columns, most = results.master.columns, results.master.max_score
    grades: list[list[object]] = [["student", "status", "score", "max_score", *columns]]
    notes: list[list[object]] = [["student", "late", "penalty", "reason", "notes"]]
    for each in results.standings:
        name = results.name(each)
        status = ["not graded", None] if each.problem else ["graded", each.score]
        grades.append([name, *status, most, *map(each.points, columns.values())])
        remarks = " ".join(each.alerts + each.notes)
        notes.append([name, each.lateness, each.penalty, each.problem, remarks])
    path = results.assignment.grades
    write_sheet(path, grades, bom=False)
    write_sheet(path.with_stem(f"{path.stem}-notes"), notes, bom=True)
