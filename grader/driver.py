"""A grading run: take the hand-ins in, mark those that changed, and publish the results."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from tqdm import tqdm

from course_utils.errors import Refusal
from course_utils.exercises import exercises
from grader import records
from grader.autograded import Template, shortened
from grader.course import PRIVATE, Assignment, opened, save
from grader.intake.choosing import choose
from grader.intake.files import Listing, Unusable
from grader.intake.filing import SIDE_FILES, take_in
from grader.intake.notebooks import Cell, cells_of
from grader.marking import CannotConfine, Marker, Marks, fingerprint
from grader.master import Master, keep_current, master_of, role
from grader.records import Result
from grader.results.publish import publish
from grader.results.standing import Results


@dataclass(frozen=True)
class Run:
    """What a run came to. `marked` names those whose code was run; the rest were unchanged."""

    results: Results
    marked: list[str]
    remarks: list[str]


@dataclass(frozen=True)
class _Work:
    """A student's notebook in submitted/, as read."""

    student: str
    digest: str
    notes: list[str]
    cells: list[Cell] = field(repr=False)


def grade(
    root: Path,
    week: str,
    path: Path | None = None,
    *,
    force: bool = False,
    confined: bool = True,
    only: str = "*",
    without: tuple[str, ...] = (),
) -> Run:
    """Take in what is at `path`, and mark whatever in the course's submitted/ needs it.

    `only` is a student's id or a glob, and `without` lists ids to leave as they are.
    """
    if path and not path.expanduser().exists():
        raise Refusal(f"There is no notebook, folder or zip at {path}.")
    with opened(root, week) as assignment, ExitStack() as stack:
        remarks = keep_current(assignment)
        master = master_of(assignment)
        try:
            marker = stack.enter_context(
                Marker(week, assignment.seed, confined=confined, plain_tests=master.plain_tests)
            )
        except (CannotConfine, ValueError) as reason:  # the latter: a test cell that is no Python
            raise Refusal(str(reason)) from None
        # nbgrader takes a second to import, which passes while the marker warms up.
        from grader.gradebook import open_book
        from grader.ledger import settle

        book = stack.enter_context(open_book(assignment))
        remarks += take_in(assignment, path) if path else []
        students = [
            student
            for student in assignment.students()
            if (student == only or fnmatchcase(student, only)) and student not in without
        ]
        marking = _Marking(assignment, master, Template(book.blank, exercises(week)), force)
        try:
            marking.run(marker, students)
        except CannotConfine as reason:
            raise Refusal(str(reason)) from None
        results = settle(book, marking.changed)
        publish(results)
        return Run(results, marking.marked, remarks)


def refresh(root: Path, week: str) -> Results:
    """Publish the results again, with what was changed in the gradebook since. Runs no code."""
    from grader.gradebook import open_book
    from grader.ledger import settle

    if not (root.expanduser() / PRIVATE / week).is_dir():
        raise Refusal(f"{root} holds no marks for {week}. Run `mlcourse grade` first.")
    with opened(root, week) as assignment:
        if not assignment.master.exists():
            keep_current(assignment)
        with open_book(assignment) as book:
            results = settle(book)
            publish(results)
            return results


class _Marking:
    """Feeds the marker the notebooks that need it, and stores each result as it comes."""

    def __init__(
        self, assignment: Assignment, master: Master, template: Template, force: bool
    ) -> None:
        self.assignment, self.template, self.force = assignment, template, force
        self.marked: list[str] = []
        self.changed: set[str] = set()
        self.running: dict[str, _Work] = {}
        shown = [(cell["source"], role(cell, "points")) for cell in template.shown]
        rules = [fingerprint(assignment.week), assignment.seed, master.plain_tests, shown]
        self.rules = hashlib.sha256(json.dumps(rules).encode()).hexdigest()

    def run(self, marker: Marker, students: list[str]) -> None:
        with tqdm(total=len(students), desc="Marking", unit="", leave=False, disable=None) as bar:
            for student, marks in marker.mark_all(self._due(students, bar)):
                self._store(self.running.pop(student), marks)
                bar.update()

    def _due(self, students: list[str], bar: tqdm) -> Iterator[tuple[str, list[Cell]]]:
        for student in students:
            try:
                work = self._read(student)
            except Unusable as reason:
                records.keep(self.assignment, student, Result(problem=str(reason)))
                work = None
            if work:
                self.running[student] = work
                yield student, work.cells
            else:
                bar.update()

    def _read(self, student: str) -> _Work | None:
        """Return a student's notebook, or None if its result still stands."""
        assignment = self.assignment
        receipt = records.receipt(assignment, student)
        with Listing() as listing:
            files = listing.of(assignment.folder("submitted", student))
            if receipt.problem and not files:
                raise Unusable(receipt.problem)
            choice = choose(files, assignment.week)
            content = choice.file.read()
        digest = hashlib.sha256(content).hexdigest()
        before = records.result(assignment, student)
        stands = before and (before.digest, before.rules) == (digest, self.rules)
        if stands and not self.force and assignment.notebook("autograded", student).exists():
            self._copy_side_files(student)
            return None
        if before and before.digest != digest:
            self.changed.add(student)
        name = receipt.file or choice.file.name
        return _Work(student, digest, choice.notes, cells_of(name, content, assignment.week))

    def _store(self, work: _Work, marks: Marks | Exception) -> None:
        if isinstance(marks, CannotConfine):
            raise marks
        if isinstance(marks, Exception):
            result = Result(work.digest, problem=f"marking failed: {marks}")
        else:
            answers = self.template.answers(work.cells, marks.code)
            notebook = self.template.notebook(work.cells, answers, marks.checks)
            save(self.assignment.notebook("autograded", work.student), notebook)
            self._copy_side_files(work.student)
            texts = {id: shortened(cell["source"]) for id, cell in answers.items()}
            notes = [*work.notes, *marks.notes]
            result = Result(work.digest, self.rules, "", marks.checks, texts, notes)
            self.marked.append(work.student)
        records.keep(self.assignment, work.student, result)

    def _copy_side_files(self, student: str) -> None:
        """nbgrader looks for these in autograded/, and in feedback/ to release it."""
        for name in SIDE_FILES:
            if (source := self.assignment.folder("submitted", student) / name).is_file():
                for step in ("autograded", "feedback"):
                    save(self.assignment.folder(step, student) / name, source.read_bytes())
