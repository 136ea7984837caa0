"""What is remembered of each student's hand-in: how it arrived, and how it was marked.

Each is a small JSON file, saved as soon as it is known. The gradebook is brought into line with
them in one transaction afterwards, so a killed run loses only the hand-ins it was marking.
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from grader.course import Assignment, save
from grader.marking import Mark


@dataclass(frozen=True)
class Sender:
    """Who handed a file in.

    lms: "canvas", "moodle" or "". lms_id: the student's number there.
    upload: Canvas's number for the file, which grows with time. late: Canvas's flag.
    """

    name: str
    lms: str = ""
    lms_id: str = ""
    upload: int = 0
    late: bool = False


@dataclass(frozen=True)
class Receipt:
    """How a hand-in arrived. `problem` says why there was no notebook to put in submitted/.

    replaced: the digests of the student's earlier hand-ins.
    """

    sender: Sender
    file: str = ""
    digest: str = ""
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Result:
    """How a hand-in was marked, or the `problem` for which it was not.

    digest: of the notebook. rules: a digest of everything else that the marks depend on.
    answers: the student's text for each answer cell, by its nbgrader id.
    """

    digest: str = ""
    rules: str = ""
    problem: str = ""
    marks: dict[str, Mark] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def receipt(assignment: Assignment, student: str) -> Receipt:
    """Return a student's receipt: an empty one if the hand-in was put in submitted/ directly."""
    path = _path(assignment, "receipts", student)
    if not path.exists():
        return Receipt(Sender(student))
    stored = json.loads(path.read_bytes())
    return Receipt(**stored | {"sender": Sender(**stored["sender"])})


def result(assignment: Assignment, student: str) -> Result | None:
    path = _path(assignment, "results", student)
    if not path.exists():
        return None
    stored = json.loads(path.read_bytes())
    return Result(**stored | {"marks": {id: Mark(**mark) for id, mark in stored["marks"].items()}})


def keep(assignment: Assignment, student: str, record: Receipt | Result) -> None:
    kind = "receipts" if isinstance(record, Receipt) else "results"
    save(_path(assignment, kind, student), json.dumps(record, default=asdict))


def _path(assignment: Assignment, kind: str, student: str) -> Path:
    return assignment.private / kind / f"{student}.json"
