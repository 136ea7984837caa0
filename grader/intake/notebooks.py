"""Read a handed-in notebook, and see which week it is."""

import json
import re
from collections import Counter
from functools import cache
from typing import Any

from course_utils.checking.key import stored_weeks
from grader.intake.files import File, Unusable

Cell = dict[str, Any]

COPY_NUMBER = re.compile(r"(?: ?\((\d{1,4})\)|-Copy(\d{1,4}))(?=$|\.ipynb)")
# Browsers and mail programs add .txt or .json to a notebook's name, or put .json in its place.
_NOTEBOOK_NAME = re.compile(r".+\.(ipynb(\.txt)?|json)", re.IGNORECASE)
_DEFINITION = re.compile(r"^[ \t]*(?:def[ \t]+(\w+)|(\w+)[ \t]*=[ \t]*lambda\b)", re.MULTILINE)

_exercise_weeks = cache(stored_weeks)


def may_be_notebook(file: File) -> bool:
    return bool(_NOTEBOOK_NAME.fullmatch(file.name))


def cells_of(name: str, content: bytes, week: str) -> list[Cell]:
    """Return a notebook's cells, each with its source as one string. Raise if it is not `week`'s.

    nbformat is not used: it rejects a whole notebook for a flaw in metadata that marks ignore.
    """
    if not content.strip():
        raise Unusable(f"{name} is empty")
    try:
        notebook = json.loads(content)
    except (ValueError, RecursionError):
        what = "is cut short or damaged" if b'"cell_type"' in content else "is not a notebook"
        raise Unusable(f"{name} {what}") from None
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise Unusable(f"{name} is not a notebook")
    cells = [_tidied(cell) for cell in notebook["cells"] if isinstance(cell, dict)]
    found = _week_of(cells, dig(notebook, "metadata", "mlcourse", "week"), week)
    if found is None:
        raise Unusable(f"{name} has none of the exercises of {week}")
    if found != week:
        raise Unusable(f"{name} is the notebook of {found}, not of {week}")
    return cells


def dig(value: Any, *keys: str) -> Any:
    """Return `value[key][key]...`, or None wherever a notebook has something else."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_of(value: Any) -> str:
    """Join what a notebook stores as a string or as a list of lines."""
    lines = value if isinstance(value, list) else [value]
    text = "".join(line for line in lines if isinstance(line, str))
    return text.encode("utf-8", "replace").decode().replace("\r\n", "\n")


def _tidied(cell: Cell) -> Cell:
    metadata = cell.get("metadata")
    return cell | {
        "cell_type": text_of(cell.get("cell_type")) or "code",
        "source": text_of(cell.get("source")),
        "metadata": metadata if isinstance(metadata, dict) else {},
    }


def _week_of(cells: list[Cell], stated: Any, expected: str) -> str | None:
    """Go by the functions that are defined. Metadata may be gone, and only settles a doubt."""
    defined = {"".join(name) for cell in cells for name in _DEFINITION.findall(cell["source"])}
    weeks = _exercise_weeks()
    found = Counter(weeks[name] for name in defined if name in weeks)
    share = {week: found[week] / count for week, count in Counter(weeks.values()).items()}
    best = max(share, key=lambda week: (share[week], week == expected))
    if share[best] < 0.5 and isinstance(stated, str) and re.fullmatch(r"week\d\d", stated):
        return stated if any(cell["source"].strip() for cell in cells) else None
    return best if share[best] else None
