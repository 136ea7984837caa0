"""What a course folder's nbgrader_config.py installs, so that nbgrader's commands agree with ours.

For the course's weeks, `autograde` and `generate_feedback` (and Formgrader's buttons for them) go
through our driver. A preprocessor could not do that: before nbgrader calls one, it has skipped a
renamed notebook or a student called li[1], and failed on a byte order mark. So the converters'
`start` is wrapped. Other assignments, and other course folders, are left to nbgrader.
"""

from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback
from nbgrader.converters.base import BaseConverter, NbGraderException
from nbgrader.plugins import ExportPlugin
from nbgrader.utils import temp_attrs
from traitlets.config import Config

from course_utils.errors import Refusal
from course_utils.exercises import weeks
from grader.course import PRIVATE, opened
from grader.driver import grade, refresh
from grader.gradebook import open_book
from grader.master import keep_current
from grader.results.sheets import write_sheet
from grader.results.summary import summary

Start = Callable[[BaseConverter], None]


def install(config: Config) -> None:
    config.ExportApp.plugin_class = f"{__name__}.CsvExport"
    _wrap_converters()


@cache
def _wrap_converters() -> None:
    _wrap(Autograde, _autograde)
    _wrap(GenerateFeedback, _generate_feedback)
    _wrap(GenerateAssignment, _generate_assignment)


def _wrap(converter_class: Any, ours: Callable[[BaseConverter, Path, str, Start], None]) -> None:
    stock = converter_class.start

    def start(converter: BaseConverter) -> None:
        root, pattern = Path(converter.coursedir.root), converter.coursedir.assignment_id
        folders = [*root.glob("source/*/"), *root.glob("submitted/*/*/")]
        names = sorted({path.name for path in folders if fnmatchcase(path.name, pattern)})
        for name in names or [pattern]:
            with temp_attrs(converter.coursedir, assignment_id=name):
                if name not in weeks() or not (root / PRIVATE).is_dir():
                    stock(converter)
                    continue
                try:
                    ours(converter, root, name, stock)
                except Refusal as refusal:
                    converter.log.error("%s", refusal)
                    raise NbGraderException(str(refusal)) from None

    converter_class.start = start


def _autograde(converter: BaseConverter, root: Path, week: str, stock: Start) -> None:
    run = grade(
        root,
        week,
        force=converter.force,
        confined=converter.config.Mlcourse.get("confined", True),
        only=converter.coursedir.student_id,
        without=tuple(converter.coursedir.student_id_exclude.split(",")),
    )
    converter.log.info("%s", summary(run))


def _generate_feedback(converter: BaseConverter, root: Path, week: str, stock: Start) -> None:
    count = len(refresh(root, week).standings)
    converter.log.info("Feedback for %d hand-ins is up to date in %s", count, root / "feedback")


def _generate_assignment(converter: BaseConverter, root: Path, week: str, stock: Start) -> None:
    """Enter the master's cells first: nbgrader will not add one once there are hand-ins."""
    with opened(root, week) as assignment:
        for remark in keep_current(assignment):
            converter.log.info("%s", remark)
        with open_book(assignment):
            pass
        stock(converter)


class CsvExport(ExportPlugin):
    """nbgrader's own columns, with text quoted as text, and no score where nothing was graded."""

    def export(self, gradebook: Gradebook) -> None:
        root = Path(self.parent.coursedir.root)
        header = ["assignment", "duedate", "timestamp", "student_id", "last_name", "first_name"]
        header += ["email", "raw_score", "late_submission_penalty", "score", "max_score"]
        rows: list[list[Any]] = [header]
        for name in [each.name for each in gradebook.assignments]:
            if not self.assignment or name in map(str, self.assignment):
                rows += self._rows(gradebook, root, name)
        write_sheet(Path(self.to or "grades.csv"), rows, bom=False)
        self.log.info("Exported grades to %s", self.to or "grades.csv")

    def _rows(self, gradebook: Gradebook, root: Path, name: str) -> list[list[Any]]:
        scores = {}
        if is_ours := (root / PRIVATE / name).is_dir():
            gradebook.db.commit()  # so that what `refresh` changes is read afresh
            for each in refresh(root, name).standings:
                earned = [each.earned, each.penalty, each.score]
                scores[each.student] = earned if not each.problem else [None] * 3
        assignment = gradebook.find_assignment(name)
        students = {student.id: student for student in gradebook.students}
        rows = []
        for id in students | scores:
            if self.student and id not in map(str, self.student):
                continue
            timestamp, points = None, scores.get(id, [None] * 3 if is_ours else [0, 0, 0])
            try:
                submission = gradebook.find_submission(name, id)
            except MissingEntry:
                pass
            else:
                timestamp = submission.timestamp
                if not is_ours:
                    raw, penalty = submission.score, submission.late_submission_penalty
                    points = [raw, penalty, max(0, raw - penalty)]
            person = [getattr(students.get(id), key, "") for key in _PERSON]
            rows.append([name, assignment.duedate, timestamp, id, *person, *points])
        return [[*row, assignment.max_score] for row in rows]


_PERSON = ("last_name", "first_name", "email")
