"""The instructor's master notebook: what counts, for how many points, and keeping it current."""

import ast
import json
from dataclasses import dataclass
from typing import Any, Literal

from course_utils.errors import Refusal
from course_utils.exercises import exercises
from course_utils.paths import NOTEBOOKS
from grader.course import Assignment, save
from grader.intake.notebooks import Cell, dig, text_of
from grader.reference import solution_path

Notebook = dict[str, Any]


@dataclass(frozen=True)
class Item:
    """A cell that carries points.

    kind: one of the course's checks, the instructor's own test, or a cell marked by hand.
    column: the exercise that it belongs to, or else its own id. label: its part of the exercise.
    """

    id: str
    kind: Literal["check", "test", "manual"]
    points: float
    column: str
    label: str = ""


@dataclass(frozen=True)
class Master:
    notebook: Notebook
    items: tuple[Item, ...]

    @property
    def max_score(self) -> float:
        return sum(item.points for item in self.items)

    @property
    def columns(self) -> dict[str, list[Item]]:
        columns: dict[str, list[Item]] = {}
        for item in self.items:
            columns.setdefault(item.column, []).append(item)
        return columns

    @property
    def plain_tests(self) -> dict[str, str]:
        ids = {item.id for item in self.items if item.kind == "test"}
        cells = self.notebook["cells"]
        return {role(cell, "grade_id"): cell["source"] for cell in cells if _key(cell) in ids}


def role(cell: Cell, key: str) -> Any:
    """Return an entry of a cell's nbgrader metadata, or None."""
    return dig(cell, "metadata", "nbgrader", key)


def master_of(assignment: Assignment) -> Master:
    notebook = _read(assignment.master.read_bytes(), assignment)
    shipped = {_key(cell): cell for cell in _read(_base(assignment), assignment)["cells"]}
    checks = {
        exercise.check_id(number): (exercise.name, part.label)
        for exercise in exercises(assignment.week).values()
        for number, part in enumerate(exercise.parts, start=1)
    }
    items = []
    for cell in notebook["cells"]:
        if not (role(cell, "grade") or role(cell, "task")):
            continue
        id, points = role(cell, "grade_id"), role(cell, "points")
        if not id or not isinstance(points, int | float):
            raise Refusal(f"{assignment.master}: every graded cell needs an id and its points.")
        if id in checks:
            if id in shipped and _code(cell) != _code(shipped[id]):
                raise Refusal(
                    f"{assignment.master}: the code of {id} was changed, and would not be run. "
                    "Undo that, and put your own assertions in a test cell of their own."
                )
            items.append(Item(id, "check", float(points), *checks[id]))
        else:
            by_hand = role(cell, "solution") or cell["cell_type"] != "code"
            items.append(Item(id, "manual" if by_hand else "test", float(points), id))
    return Master(notebook, tuple(items))


def keep_current(assignment: Assignment) -> list[str]:
    """Create the master, or carry an update of the course into it. Return remarks."""
    new, base = _shipped(assignment), _base(assignment)
    remarks = []
    if not assignment.master.exists():
        save(assignment.master, new)
    elif base != new:
        edited = assignment.master.read_bytes()
        notebooks = [_read(content, assignment) for content in (base or new, edited, new)]
        if base and notebooks[0]["cells"] != notebooks[2]["cells"]:
            backup = assignment.shelf(".master") / assignment.master.name
            save(backup, edited)
            save(assignment.master, _written(merged(*notebooks)))
            remarks.append(
                f"The course's {assignment.week} has changed, and the master now follows it. "
                f"Your edits are kept, and the master as it was is {backup}"
            )
    if base != new:
        save(assignment.private / "shipped.ipynb", new)
    return remarks


def merged(base: Notebook, edited: Notebook, new: Notebook) -> Notebook:
    """Return `new` with the edits that turned `base` into `edited`.

    A cell is known by its nbgrader id, or else by its text: a reworded one was removed and added.
    """
    before, after = ({_key(cell): cell for cell in each["cells"]} for each in (base, edited))
    cells = []
    for cell in new["cells"]:
        key = _key(cell)
        if key in before and key in after:
            cells.append(_merged_entries(before[key], after[key], cell))
        elif key not in before and key not in after:
            cells.append(cell)
    position = 0
    for cell in edited["cells"]:
        keys = [_key(each) for each in cells]
        if _key(cell) not in before:
            cells.insert(position, cell)
            position += 1
        elif _key(cell) in keys[position:]:
            position = keys.index(_key(cell), position) + 1
    for number, cell in enumerate(cells):  # A reworded cell and its update may share an id.
        if "id" in cell and any(cell["id"] == other.get("id") for other in cells[:number]):
            cells[number] = cell | {"id": f"{cell['id'][:50]}-{number}"}
    return new | {"cells": cells}


def _merged_entries(base: Any, edited: Any, new: Any) -> Any:
    if all(isinstance(each, dict) for each in (base, edited, new)):
        return new | {
            key: _merged_entries(base.get(key), value, new.get(key, value))
            for key, value in edited.items()
        }
    return new if edited == base else edited


def _shipped(assignment: Assignment) -> bytes:
    """Return the solution, tagged as the learners' version is, so that a release is alike."""
    solution = solution_path(assignment.week)
    notebook = json.loads(solution.read_bytes())
    learners = json.loads((NOTEBOOKS / assignment.week / solution.name).read_bytes())
    for cell, theirs in zip(notebook["cells"], learners["cells"], strict=False):
        if cell.get("id") == theirs.get("id") and "tags" in theirs["metadata"]:
            cell["metadata"]["tags"] = theirs["metadata"]["tags"]
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return _written(notebook)


def _base(assignment: Assignment) -> bytes:
    """Return the course's version that the master was last brought up to."""
    path = assignment.private / "shipped.ipynb"
    return path.read_bytes() if path.exists() else b""


def _read(content: bytes, assignment: Assignment) -> Notebook:
    try:
        notebook = json.loads(content)
        for cell in notebook["cells"]:
            cell["source"] = text_of(cell["source"])
    except (ValueError, KeyError, TypeError):
        raise Refusal(
            f"{assignment.master} is not a notebook. Repair it, or delete it to get a fresh copy."
        ) from None
    return notebook


def _written(notebook: Notebook) -> bytes:
    return json.dumps(notebook, indent=1, sort_keys=True).encode() + b"\n"


def _key(cell: Cell) -> str:
    return role(cell, "grade_id") or f"{cell['cell_type']}: {cell['source']}"


def _code(cell: Cell) -> str:
    try:
        return ast.dump(ast.parse(cell["source"]))
    except SyntaxError:
        return cell["source"]
