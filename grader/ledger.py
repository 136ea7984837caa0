"""Bring the gradebook into line with the stored results, and read back where everyone stands.

It works on whole tables in one transaction: nbgrader's helpers commit and search once a cell, and
its score columns scan every grade once a student. Marks made by hand are only ever read.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from nbgrader import api
from sqlalchemy import insert, select, update

from grader import records
from grader.gradebook import Book
from grader.intake.filing import TIMESTAMP
from grader.lateness import hand_in_time, policy
from grader.master import Item
from grader.records import Result
from grader.results.standing import Results, Standing

NOT_GRADED = "Not graded: "
NO_RESPONSE = "No response."

Row = dict[str, Any]


@dataclass
class _Changes:
    """Rows to add and rows to alter, by model, parents before children."""

    added: dict[type, list[Row]] = field(default_factory=lambda: defaultdict(list))
    altered: dict[type, list[Row]] = field(default_factory=lambda: defaultdict(list))

    def add(self, model: type, **values: Any) -> Row:
        row = dict.fromkeys(model.__table__.columns.keys()) | {"id": api.new_uuid()} | values  # type: ignore[attr-defined]
        self.added[model].append(dict(row))
        return row

    def set(self, model: type, row: Row, **values: Any) -> None:
        if any(row[key] != value for key, value in values.items()):
            self.altered[model].append({"id": row["id"], **values})
            row.update(values)

    def commit(self, db: Any) -> None:
        for model, rows in self.added.items():
            db.execute(insert(model.__table__), rows)  # type: ignore[attr-defined]
        for model, rows in self.altered.items():
            db.execute(update(model), rows)
        db.commit()


def settle(book: Book, changed: Collection[str] = ()) -> Results:
    """Enter every stored result. `changed` names those whose notebook is a new one."""
    ledger = _Ledger(book)
    present = set(book.assignment.students())
    standings = [
        ledger.standing(student, present=student in present, changed=student in changed)
        for student in sorted(present | ledger.submissions.keys(), key=lambda id: (id.lower(), id))
    ]
    ledger.changes.commit(book.db)
    return Results(book.assignment, book.master, standings)


class _Ledger:
    """One week's rows of the gradebook, in memory."""

    def __init__(self, book: Book) -> None:
        self.book, self.changes, self.penalty = book, _Changes(), policy(book.config)
        notebook = book.notebook
        self.due = notebook.assignment.duedate
        self.graded = {cell.name: cell.id for cell in notebook.grade_cells + notebook.task_cells}
        self.answered = {c.name: c.id for c in notebook.solution_cells + notebook.task_cells}
        self.stubs = {cell.name: cell.source for cell in notebook.source_cells}

        submission, submitted = api.SubmittedAssignment, api.SubmittedNotebook
        self.students = self._rows(api.Student, ["id"])
        self.submissions = self._rows(
            submission, ["student_id"], submission.assignment_id == notebook.assignment_id
        )
        self.notebooks = self._rows(
            submitted, ["assignment_id"], submitted.notebook_id == notebook.id
        )
        keys = ["notebook_id", "cell_id"]
        self.grades = self._rows(api.Grade, keys, api.Grade.cell_id.in_(self.graded.values()))
        self.comments = self._rows(
            api.Comment, keys, api.Comment.cell_id.in_(self.answered.values())
        )

    def _rows(self, model: Any, keys: list[str], *where: Any) -> dict[Any, Row]:
        rows = self.book.db.execute(select(model.__table__).where(*where)).mappings()
        return {
            tuple(row[key] for key in keys) if keys[1:] else row[keys[0]]: dict(row) for row in rows
        }

    def standing(self, student: str, *, present: bool, changed: bool) -> Standing:
        receipt = records.receipt(self.book.assignment, student)
        result = records.result(self.book.assignment, student)
        notes = [*receipt.notes, *(result.notes if result else ())]
        if student not in self.submissions and (not result or result.problem):
            # No row at all, so that nothing in nbgrader can take this for a score of 0.
            problem = result.problem if result else "it has not been marked yet"
            return Standing(student, receipt.sender, problem=problem, notes=notes)

        submission, notebook = self._submission(student, receipt.sender.lms_id)
        grades, comments = self._cells(notebook)
        alerts = self._set_time(student, submission) if present else []
        if result:
            self._enter(result, notebook, grades, comments, changed)
        by_hand = {id for id, grade in grades.items() if grade["manual_score"] is not None}
        scores = {id: _score(grade) for id, grade in grades.items()}
        earned = sum(score or 0 for score in scores.values())
        late = self._lateness(submission)
        penalty = self.penalty(student, earned, late.total_seconds())
        self.changes.set(api.SubmittedNotebook, notebook, late_submission_penalty=penalty)

        problem = self._problem(result, scores, by_hand)
        if problem and any(score is not None for score in scores.values()):
            alerts.append(f"An earlier mark, {earned:g}, is flagged in the gradebook.")
        elif any(grades[id]["needs_manual_grade"] for id in by_hand):
            alerts.append("A mark given by hand predates this result. Resolve it in Formgrader.")
        return Standing(
            student,
            receipt.sender,
            problem=problem,
            notes=notes,
            alerts=alerts,
            scores=scores,
            by_hand=sorted(by_hand),
            comments={id: text for id, row in comments.items() if (text := row["manual_comment"])},
            marks=result.marks if result else {},
            answers=result.answers if result else {},
            late=late,
            penalty=penalty or 0,
        )

    def _submission(self, student: str, lms_id: str) -> tuple[Row, Row]:
        add, entry = self.changes.add, self.book.notebook
        if student not in self.students:
            add(api.Student, id=student, lms_user_id=lms_id or None)
        submission = self.submissions.get(student) or add(
            api.SubmittedAssignment, assignment_id=entry.assignment_id, student_id=student
        )
        notebook = self.notebooks.get(submission["id"]) or add(
            api.SubmittedNotebook,
            assignment_id=submission["id"],
            notebook_id=entry.id,
            flagged=False,
        )
        return submission, notebook

    def _cells(self, notebook: Row) -> tuple[dict[str, Row], dict[str, Row]]:
        add, id = self.changes.add, notebook["id"]
        grades = {
            name: self.grades.get((id, cell))
            or add(api.Grade, notebook_id=id, cell_id=cell, needs_manual_grade=True)
            for name, cell in sorted(self.graded.items())
        }
        comments = {
            name: self.comments.get((id, cell)) or add(api.Comment, notebook_id=id, cell_id=cell)
            for name, cell in sorted(self.answered.items())
        }
        return grades, comments

    def _set_time(self, student: str, submission: Row) -> list[str]:
        path = self.book.assignment.folder("submitted", student) / TIMESTAMP
        time: datetime | None = hand_in_time(path.read_bytes()) if path.is_file() else None
        self.changes.set(api.SubmittedAssignment, submission, timestamp=time)
        return [f"{TIMESTAMP} holds no date."] if path.is_file() and not time else []

    def _lateness(self, submission: Row) -> timedelta:
        if not (self.due and submission["timestamp"]):
            return timedelta()
        due = self.due + (submission["extension"] or timedelta())
        return max(submission["timestamp"] - due, timedelta())

    def _enter(
        self,
        result: Result,
        notebook: Row,
        grades: dict[str, Row],
        comments: dict[str, Row],
        changed: bool,
    ) -> None:
        # The comment tells our flag from one that the instructor set, which is not ours to lift.
        ours = any((row["auto_comment"] or "").startswith(NOT_GRADED) for row in comments.values())
        if bool(result.problem) != ours:
            self.changes.set(api.SubmittedNotebook, notebook, flagged=bool(result.problem))
        for id, comment in comments.items():
            said = NO_RESPONSE if self._is_blank(result, id) else None
            said = NOT_GRADED + result.problem if result.problem else said
            self.changes.set(api.Comment, comment, auto_comment=said)
        if result.problem:
            return
        for item in self.book.master.items:
            grade, auto = grades[item.id], self._auto_score(result, item)
            if grade["manual_score"] is None:
                doubt = auto is None
            else:
                doubt = grade["needs_manual_grade"] or changed or auto != grade["auto_score"]
            self.changes.set(api.Grade, grade, auto_score=auto, needs_manual_grade=doubt)

    def _auto_score(self, result: Result, item: Item) -> float | None:
        if item.kind == "manual":
            return 0.0 if self._is_blank(result, item.id) else None
        return item.points * result.marks[item.id].passed if item.id in result.marks else None

    def _is_blank(self, result: Result, id: str) -> bool:
        return id in result.answers and result.answers[id].strip() == self.stubs[id].strip()

    def _problem(
        self, result: Result | None, scores: dict[str, float | None], by_hand: set[str]
    ) -> str:
        automatic = {item.id for item in self.book.master.items if item.kind != "manual"}
        if result and result.problem and not automatic <= by_hand:
            return result.problem
        if unmarked := sorted(id for id in automatic if scores[id] is None):
            return f"{unmarked[0]} has not been marked yet"
        return ""


def _score(grade: Row) -> float | None:
    """Return what nbgrader's `Grade.score` does, but None where that says 0 for unmarked."""
    score = grade["auto_score"] if grade["manual_score"] is None else grade["manual_score"]
    return None if score is None else score + (grade["extra_credit"] or 0)
