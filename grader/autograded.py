"""The notebook that Formgrader shows: the master's graded cells, with a student's answers.

Formgrader puts a notebook's HTML, scripts and Markdown into the instructor's page as they stand.
So nothing of a hand-in is copied but plain text and pictures, into cells made here.
"""

import json
import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from grader.intake.notebooks import Cell, dig, text_of
from grader.marking import Mark
from grader.master import Notebook, role

MAX_CHARACTERS = 20_000
MAX_OTHER_CELLS = 200
MAX_OUTPUTS = 10

_PICTURES = ("image/png", "image/jpeg")
_BASE64 = re.compile(r"[A-Za-z0-9+/=\n]{1,5000000}")


class Template:
    """Rebuilds hand-ins on `blank`, the master with its answers cleared."""

    def __init__(self, blank: Notebook, exercises: Mapping[str, Any]) -> None:
        self.blank, self.exercises = blank, exercises
        cells = blank["cells"]
        self.given_out = {cell["source"].strip() for cell in cells}
        self.own_answers = [
            (before, cell)
            for before, cell in zip([None, *cells], cells, strict=False)
            if role(cell, "solution") and role(cell, "grade_id") not in exercises
        ]
        questions = [before for before, _ in self.own_answers]
        self.shown = [
            cell
            for cell in cells
            if any(role(cell, kind) for kind in ("solution", "grade", "task"))
            or {"setup", "given"}.intersection(cell["metadata"].get("tags", ()))
            or any(cell is question for question in questions)
        ]

    def answers(self, cells: list[Cell], code: Mapping[str, str]) -> dict[str, Cell]:
        """Return the student's cell for each answer cell, by its id, where there is one."""
        found = {name: {"source": source} for name, source in code.items() if source}
        for before, blank in self.own_answers:
            if cell := _answer(cells, before, blank):
                found[role(blank, "grade_id")] = cell
        return found

    def notebook(
        self, cells: list[Cell], answers: dict[str, Cell], marks: Mapping[str, Mark]
    ) -> str:
        rebuilt = [_filled(cell, answers, marks) for cell in self.shown]
        seen = self.given_out | {answer["source"].strip() for answer in answers.values()} | {""}
        others = [
            _shown(cell["cell_type"], cell)
            for cell in cells
            if cell["source"].strip() not in seen and not role(cell, "grade")
        ]
        if others:
            title = {"cell_type": "markdown", "source": "## Other cells in the hand-in"}
            rebuilt += [{"metadata": {}} | cell for cell in [title, *others[:MAX_OTHER_CELLS]]]
        rebuilt = [cell | {"id": f"cell-{number}"} for number, cell in enumerate(rebuilt)]
        return json.dumps({**self.blank, "nbformat_minor": 5, "cells": rebuilt})


def shortened(text: str) -> str:
    return text if len(text) <= MAX_CHARACTERS else text[:MAX_CHARACTERS] + "\n… (cut short)"


def _answer(cells: list[Cell], before: Cell | None, blank: Cell) -> Cell | None:
    """Find an answer by its nbgrader id, or its cell id, or the question above it."""
    asked = before["source"].strip() if before else None
    for found in (
        [cell for cell in cells if role(cell, "grade_id") == role(blank, "grade_id")],
        [cell for cell in cells if "id" in blank and cell.get("id") == blank["id"]],
        [b for a, b in pairwise(cells) if a["source"].strip() == asked],
    ):
        if found:  # Of a duplicated cell, the copy that was written in.
            written = [cell for cell in found if cell["source"].strip() != blank["source"].strip()]
            return (written or found)[-1]
    return None


def _filled(blank: Cell, answers: dict[str, Cell], marks: Mapping[str, Mark]) -> Cell:
    id = role(blank, "grade_id")
    if role(blank, "solution") and id in answers:
        return {**blank, **_shown(blank["cell_type"], answers[id])}
    if role(blank, "solution"):
        return {**blank, "source": "# Not found. Any other cells of the hand-in are at the end."}
    if id not in marks or not role(blank, "grade"):
        return blank
    mark = marks[id]
    output: dict[str, Any] = {"output_type": "stream", "name": "stdout", "text": "✓ passed"}
    if not mark.passed:
        lines = [f"✗ {mark.summary}", *mark.advice.splitlines()]
        output = {"output_type": "error", "ename": "CheckFailed", "evalue": "", "traceback": lines}
    return {**blank, "outputs": [output]}


def _shown(cell_type: str, cell: Cell) -> Cell:
    source = shortened(cell["source"])
    if cell_type == "code":
        outputs = cell.get("outputs")
        outputs = outputs[:MAX_OUTPUTS] if isinstance(outputs, list) else []
        kept = [output for saved in outputs if (output := _output(saved))]
        return {"cell_type": "code", "source": source, "execution_count": None, "outputs": kept}
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
    attached = cell.get("attachments")
    bundles = list(attached.values())[:MAX_OUTPUTS] if isinstance(attached, dict) else []
    pictures = [
        f"![](data:{kind};base64,{data})"
        for bundle in bundles
        for kind, data in _picture(bundle).items()
    ]
    source = "\n\n".join([f"{fence}text\n{source}\n{fence}", *pictures])
    return {"cell_type": "markdown", "source": source}


def _output(saved: Any) -> dict[str, Any] | None:
    if picture := _picture(dig(saved, "data")):
        return {"output_type": "display_data", "data": picture, "metadata": {}}
    if text := text_of(dig(saved, "text") or dig(saved, "data", "text/plain")):
        return {"output_type": "stream", "name": "stdout", "text": shortened(text)}
    return None


def _picture(bundle: Any) -> dict[str, str]:
    for kind in _PICTURES:
        if _BASE64.fullmatch(data := text_of(dig(bundle, kind))):
            return {kind: data.replace("\n", "")}
    return {}
