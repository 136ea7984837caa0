"""Carrying a learner's answers and own cells over into a new edition of a lesson."""

import re
import uuid
from bisect import bisect
from collections import defaultdict
from typing import Any

from course_utils.editions import digest, lesson_cell_id, stub_digest

Cell = dict[str, Any]
STUB = "    # YOUR CODE HERE\n    raise NotImplementedError()"


def merged(old: list[Cell], new: list[Cell]) -> list[Cell]:
    """Return the new edition's cells, with everything that the learner wrote in the old ones."""
    matches = _matches(old, new)
    moved = _moved(old, matches)
    partners = {place: old[index] for index, place in matches.items()}
    result = [_carried(cell, partners.get(place), old) for place, cell in enumerate(new)]
    before: dict[int, list[Cell]] = defaultdict(list)
    unplaced: list[Cell] = []
    last: int | None = None  # the new cell that the learner's next cell should follow
    for index, cell in enumerate(old):
        place = matches.get(index)
        kept: list[Cell] = []
        if index in moved:
            kept, result[matches[index]] = result[matches[index]], []
        elif place is not None:
            last, before[place], unplaced = place, unplaced, []
        is_carried = place is not None and (
            _role(new[place]).get("solution") or _text(cell) == _text(new[place])
        )
        if _text(cell) and not is_carried:
            if not _is_as_released(cell):
                kept.append(_as_own(cell))
            elif place is None:
                last = None  # the course rewrote this cell, and what follows may need the rewrite
        (unplaced if last is None else result[last]).extend(kept)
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


def _moved(old: list[Cell], matches: dict[int, int]) -> set[int]:
    """Find the answers and checks that the learner moved, since their code may need that order.

    Such a cell has other prose on both sides. When the course moves one, its prose goes along.
    """
    prose = {i: place for i, place in matches.items() if old[i]["cell_type"] == "markdown"}
    in_old, in_new = sorted(prose), sorted(prose.values())
    # The prose on either side of a cell is at the cell's rank in these, and at the next.
    sides_old, sides_new = [None, *map(prose.get, in_old), None], [None, *in_new, None]
    moved = set()
    for index, place in matches.items():
        if index in prose or not _role(old[index]):
            continue
        i, j = bisect(in_old, index), bisect(in_new, place)
        if sides_old[i] != sides_new[j] and sides_old[i + 1] != sides_new[j + 1]:
            moved.add(index)
    return moved


def _carried(cell: Cell, theirs: Cell | None, old: list[Cell]) -> list[Cell]:
    """Return what stands in the place of a new cell, given its partner among the old ones."""
    if not _role(cell).get("solution") or (theirs and _is_as_released(theirs)):
        return [cell]
    if theirs:
        answer = [cell | {"source": theirs["source"]}]
    else:  # A stub would override an answer that the learner has merged into another cell.
        answer, defines = [], re.compile(rf"^(def {_defined(cell)}\b|{_defined(cell)} *=)", re.M)
        code = (each for each in old if each["cell_type"] == "code")
        theirs = next((each for each in code if defines.search(_text(each))), None)
        if not theirs:
            return [cell]
    contract = _text(cell).partition(STUB)[0].strip()
    if contract in _text(theirs) or stub_digest(theirs) == stub_digest(cell):
        return answer
    note = f"**Your answer is kept. This is how the exercise now reads:**\n\n~~~\n{contract}\n~~~"
    prose = {"cell_type": "markdown", "id": lesson_cell_id(note), "metadata": {}, "source": note}
    return [prose, *answer]


def _is_as_released(cell: Cell) -> bool:
    if _role(cell).get("solution"):
        return stub_digest(cell) == digest(_text(cell))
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
