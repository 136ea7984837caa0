"""The released lessons, and a learner's copies of them."""

import json
import shutil
from pathlib import Path
from typing import Any

from course_utils.errors import Refusal
from course_utils.paths import NOTEBOOKS


def lessons() -> list[Path]:
    """Return the path of each released notebook, relative to the folder that holds them."""
    found = [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("week*/*.ipynb")]
    return sorted(path.relative_to(NOTEBOOKS) for path in found)


def read(path: Path) -> dict[str, Any]:
    """Return a notebook's JSON. Raise ValueError if the file is something else."""
    notebook = json.loads(path.read_bytes())
    match notebook:
        case {"cells": list(cells), "metadata": dict()} if all(map(_is_cell, cells)):
            return notebook
    raise ValueError("it is not a notebook")


def _is_cell(cell: object) -> bool:
    return isinstance(cell, dict) and {"cell_type", "metadata", "source"} <= cell.keys()


def require(folder: Path) -> None:
    if not any((folder / lesson).exists() for lesson in lessons()):
        raise Refusal(
            f"There are no lessons in {folder.resolve()}. "
            "Name the folder that holds them, or start one with `mlcourse lab`."
        )


def copy_missing(folder: Path) -> list[Path]:
    missing = [lesson for lesson in lessons() if not (folder / lesson).exists()]
    for lesson in missing:
        (folder / lesson).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(NOTEBOOKS / lesson, folder / lesson)
    return missing


def is_outdated(folder: Path, lesson: Path) -> bool:
    """Say whether a learner's copy began as another edition. Raise ValueError if unreadable."""
    theirs, ours = (read(top / lesson)["metadata"].get("mlcourse") for top in (folder, NOTEBOOKS))
    return theirs != ours
