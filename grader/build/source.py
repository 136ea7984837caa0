"""Reading a lesson's Markdown source into a notebook with nbgrader's metadata."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbformat import NotebookNode

from course_utils.checking.exercise import Exercise
from course_utils.editions import lesson_cell_id
from course_utils.errors import Refusal

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
_CHECK = re.compile(r"check\((\w+)(?:, part=(\d))?\)")


def read_source(path: Path, exercises: dict[str, Exercise]) -> NotebookNode:
    """Return the notebook of a source file. Its cell ids depend on nothing but the text."""
    cells = jupytext.reads(path.read_text(encoding="utf-8"), "md").cells
    repeats: Counter[str] = Counter()
    for cell in cells:
        tags = cell.metadata.get("tags")
        cell.metadata = NotebookNode({"tags": tags} if tags else {})
        if cell.cell_type == "markdown":
            cell.source = _for_jupyterlab(cell.source)
        grading = _grading(cell.source, exercises) if cell.cell_type == "code" else None
        if grading:
            cell.metadata.nbgrader = NotebookNode(grading)
        name = grading["grade_id"] if grading else lesson_cell_id(cell.source)
        cell.id = f"{name}-{repeats[name]}" if repeats[name] else name
        repeats[name] += 1
    found = [cell.id for cell in cells if "nbgrader" in cell.metadata]
    wanted = [
        name
        for each in exercises.values()
        for name in (each.name, *(each.check_id(i + 1) for i in range(len(each.parts))))
    ]
    if found != wanted:
        raise Refusal(f"{path.name} should have the answer and check cells {wanted}, not {found}")
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def _for_jupyterlab(text: str) -> str:
    # JupyterLab takes even escaped dollar signs for maths, unless each has an element of its own.
    text = text.replace(r"\$", r"<span>\$</span>")
    return text.replace("</details>\n\n", "</details>\n<p></p>\n\n")  # a gap after a fold


def _grading(source: str, exercises: dict[str, Exercise]) -> dict[str, Any] | None:
    neither = {"grade": False, "locked": False, "schema_version": 3, "solution": False}
    if "### BEGIN SOLUTION" in source:
        name = "".join(re.findall(r"^def (\w+)", source, re.MULTILINE)[:1])
        return neither | {"grade_id": name, "solution": True, "task": False}
    if (check := _CHECK.fullmatch(source.strip())) and check[1] in exercises:
        exercise, part = exercises[check[1]], int(check[2] or 1)
        test = {"grade": True, "locked": True, "points": exercise.parts[part - 1].points}
        return neither | test | {"grade_id": exercise.check_id(part), "task": False}
    return None
