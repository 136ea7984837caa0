"""Carrying a learner's answers and own cells over into a new edition of a lesson."""

import re
import uuid
from collections import defaultdict
from typing import Any

from course_utils.editions import lesson_cell_id

Cell = dict[str, Any]
STUB = "    # YOUR CODE HERE\n    raise NotImplementedError()"


def merged(old: list[Cell], new: list[Cell]) -> list[Cell]:
    """Return the new edition's cells, with everything that the learner wrote in the old ones."""
    result = [[cell] for cell in new]
    before: dict[int, list[Cell]] = defaultdict(list)
    unplaced: list[Cell] = []
    last: int | None = None  # the new cell that the learner's next cell should follow
    matches = _matches(old, new)
    for index, cell in enumerate(old):
        if index in matches:
            last = matches[index]
            before[last], unplaced = unplaced, []
            if _role(new[last]).get("solution"):
                result[last] = _answered(new[last], cell)
                continue
            if _text(cell) == _text(new[last]):
                continue
        if _text(cell) and not _is_as_released(cell):
            (unplaced if last is None else result[last]).append(_as_own(cell))
        elif _text(cell) and index not in matches:
            last = None  # the course rewrote this cell, and what follows may need the rewrite
    return [cell for place in range(len(new)) for cell in before[place] + result[place]] + unplaced


def _matches(old: list[Cell], new: list[Cell]) -> dict[int, int]:
    """Pair old cells with new ones: by id and, as other editors drop ids, by what they hold."""
    pairs: dict[int, int] = {}
    for key in (lambda cell: cell.get("id"), _defined, _text):
        free = {key(new[i]): i for i in reversed(range(len(new))) if i not in pairs.values()}
        for index, cell in enumerate(old):
            if index not in pairs and key(cell) and key(cell) in free:
                pairs[index] = free.pop(key(cell))
    return pairs


def _answered(stub: Cell, theirs: Cell) -> list[Cell]:
    if _is_as_released(theirs):
        return [stub]
    answer = stub | {"source": theirs["source"]}
    contract = _text(stub).partition(STUB)[0].strip()
    if contract in _text(theirs):
        return [answer]
    note = f"**Your answer is below. This is how the exercise now reads:**\n\n~~~\n{contract}\n~~~"
    cell = {"cell_type": "markdown", "id": lesson_cell_id(note), "metadata": {}, "source": note}
    return [cell, answer]


def _is_as_released(cell: Cell) -> bool:
    if _role(cell).get("solution"):
        only_a_stub = r'def [^\n]*\n\s*"""(?:(?!""").)*"""\n' + re.escape(STUB)
        return bool(re.fullmatch(only_a_stub, _text(cell), re.DOTALL))
    if _role(cell).get("locked"):
        return bool(re.fullmatch(r"check\([^\n]*\)", _text(cell)))
    return str(cell.get("id")).startswith(lesson_cell_id("".join(cell["source"])))


def _as_own(cell: Cell) -> Cell:
    locks = ("nbgrader", "deletable", "editable")
    metadata = {key: value for key, value in cell["metadata"].items() if key not in locks}
    return cell | {"id": uuid.uuid4().hex[:12], "metadata": metadata}


def _defined(cell: Cell) -> str:
    found = re.search(r"^def (\w+)", _text(cell), re.MULTILINE)
    return found[1] if found and cell["cell_type"] == "code" else ""


def _role(cell: Cell) -> dict[str, Any]:
    return cell["metadata"].get("nbgrader", {})


def _text(cell: Cell) -> str:
    return "".join(cell["source"]).strip()
