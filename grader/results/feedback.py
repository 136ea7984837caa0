"""One page for each student: their code, their points, and the mistakes by name."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from grader.course import save
from grader.marking import Mark
from grader.master import Item, role
from grader.results.pages import TEMPLATES, template
from grader.results.standing import Results, Standing

UNSTARTED = ("not_started", "missing")


@dataclass(frozen=True)
class Section:
    """An exercise as one student did it. `faults` pairs a part's label with what went wrong."""

    name: str
    state: str
    points: float | None
    most: float
    faults: list[tuple[str, Mark]]
    remarks: list[str]
    by_hand: bool
    answer: str
    is_code: bool
    comment: str


def write_feedback(results: Results) -> None:
    """Write the pages that would differ. Each begins with a digest of what it was made from."""
    design = b"".join(path.read_bytes() for path in sorted(TEMPLATES.iterdir()))
    shared = hashlib.sha256(design + repr((results.title, results.master.items)).encode())
    for standing in results.standings:
        digest = shared.copy()
        digest.update(ascii(standing).encode())
        opening = f"<!DOCTYPE html><!-- {digest.hexdigest()} -->\n"
        path = results.assignment.feedback(standing.student)
        if not _opens_with(path, opening.encode()):
            save(path, opening + _page(results, standing))


def _opens_with(path: Path, opening: bytes) -> bool:
    if not path.exists():
        return False
    with path.open("rb") as file:
        return file.read(len(opening)) == opening


def _page(results: Results, standing: Standing) -> str:
    cells = results.master.notebook["cells"]
    prose = {role(cell, "grade_id") for cell in cells if cell["cell_type"] == "markdown"}
    columns = results.master.columns
    sections = [_section(standing, *each, each[0] not in prose) for each in columns.items()]
    return template("feedback.html").render(
        title=results.title,
        name=results.name(standing),
        standing=standing,
        most=results.master.max_score,
        sections=sections,
        other_comments={id: text for id, text in standing.comments.items() if id not in columns},
    )


def _section(standing: Standing, name: str, items: list[Item], is_code: bool) -> Section:
    points, most = standing.points(items), sum(item.points for item in items)
    faults: dict[Mark, list[str]] = {}  # Parts that fail alike are told once.
    remarks = set()
    for item in items:
        if (mark := standing.marks.get(item.id)) and not mark.passed:
            faults.setdefault(mark, []).append(item.label)
        elif mark and mark.summary:
            remarks.add(mark.summary)
    by_hand = any(item.id in standing.by_hand for item in items)
    if points is None:
        state = "waiting"
    elif points >= most and (by_hand or not faults):
        state = "right"
    elif points:
        state = "partly"
    else:
        state = "unstarted" if faults and all(m.mistake in UNSTARTED for m in faults) else "wrong"
    return Section(
        name,
        state,
        points,
        most,
        [(", ".join(filter(None, labels)), mark) for mark, labels in faults.items()],
        [] if faults else sorted(remarks),
        by_hand,
        standing.answers.get(name, ""),
        is_code,
        standing.comments.get(name, ""),
    )
