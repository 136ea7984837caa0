"""Opening the course's nbgrader gradebook, and entering a week's cells in it."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import nbformat
from nbgrader import api, preprocessors, utils
from nbgrader.coursedir import CourseDirectory
from nbgrader.dbutil import ALEMBIC_DIR
from nbgrader.nbgraderformat import MetadataValidator, ValidationError
from nbgrader.nbgraderformat.common import SchemaMismatchError
from sqlalchemy import create_engine, inspect, text
from sqlalchemy.exc import DatabaseError
from traitlets.config import Config, PyFileConfigLoader

from course_utils.errors import Refusal
from grader.course import STEPS, Assignment
from grader.master import Master, master_of


@dataclass(frozen=True)
class Book:
    """An open gradebook, with the week's notebook in it.

    blank: the master with its answers cleared, as nbgrader releases it.
    """

    assignment: Assignment
    master: Master
    blank: nbformat.NotebookNode
    config: Config
    db: Any
    notebook: api.Notebook


@contextmanager
def open_book(assignment: Assignment) -> Iterator[Book]:
    try:
        config = PyFileConfigLoader(str(assignment.root / "nbgrader_config.py")).load_config()
    except Exception as error:  # It is the instructor's own Python, and may raise anything.
        raise Refusal(f"Cannot load nbgrader_config.py in {assignment.root}: {error}") from None
    config.CourseDirectory.root = str(assignment.root)
    course = CourseDirectory(config=config)
    for step in STEPS:
        path = course.format_path(getattr(course, f"{step}_directory"), "x", assignment.week)
        if path != str(assignment.folder(step, "x")):
            raise Refusal(f"nbgrader_config.py moves {step}/. mlcourse needs the usual layout.")
    master = master_of(assignment)
    blank = _cleared(assignment, master, config)
    try:
        _stamp_if_new(course.db_url)
        with api.Gradebook(course.db_url, course.course_id or "default_course") as gradebook:
            notebook = _entered(gradebook, assignment, blank)
            yield Book(assignment, master, blank, config, gradebook.db, notebook)
    except DatabaseError as error:
        raise Refusal(f"Cannot use the gradebook {course.db_url}: {error.orig}.") from None


def _stamp_if_new(url: str) -> None:
    """Record the schema's version. nbgrader would run `alembic`, which need not be on PATH."""
    engine = create_engine(url)
    with engine.begin() as connection:
        if not inspect(connection).get_table_names():
            from alembic.script import ScriptDirectory

            head = ScriptDirectory(ALEMBIC_DIR).get_current_head()
            version = f"CAST('{head}' AS VARCHAR(32)) AS version_num"
            connection.execute(text(f"CREATE TABLE alembic_version AS SELECT {version}"))
    engine.dispose()


def _cleared(assignment: Assignment, master: Master, config: Config) -> nbformat.NotebookNode:
    notebook = nbformat.from_dict(master.notebook)
    steps = ["LockCells", "ClearSolutions", "ClearOutput", "ComputeChecksums"]
    resources: dict[str, Any] = {}
    try:
        MetadataValidator().validate_nb(notebook)
        for step in steps:
            preprocessor = getattr(preprocessors, step)(config=config, log=logging.getLogger(step))
            notebook, resources = preprocessor.preprocess(notebook, resources)
    except (ValidationError, SchemaMismatchError, RuntimeError) as error:
        raise Refusal(f"{assignment.master}: {str(error).splitlines()[0]}") from None
    return notebook


def _entered(
    gradebook: api.Gradebook, assignment: Assignment, blank: nbformat.NotebookNode
) -> api.Notebook:
    """Make the gradebook's cells those of the master.

    nbgrader's SaveCells commits cell by cell, and refuses a new cell once there are hand-ins.
    """
    db = gradebook.db
    week = db.query(api.Assignment).filter_by(name=assignment.week).one_or_none()
    week = week or api.Assignment(assignment.week, course_id=gradebook.course_id)
    notebook = next((each for each in week.notebooks if each.name == assignment.topic), None)
    notebook = notebook or api.Notebook(name=assignment.topic, assignment=week)
    notebook.kernelspec = json.dumps(blank.metadata.get("kernelspec", {}))
    db.add(notebook)

    stored = {
        (type(cell), cell.name): cell
        for kind in ("grade", "solution", "task", "source")
        for cell in getattr(notebook, f"{kind}_cells")
    }
    with db.no_autoflush:
        for model, name, values in _rows(blank):
            row = stored.pop((model, name), None) or model(name=name, notebook=notebook)
            for key, value in values.items():
                setattr(row, key, value)
            db.add(row)
    for row in stored.values():
        _remove(db, row, assignment)
    db.commit()
    return notebook


def _rows(blank: nbformat.NotebookNode) -> Iterator[tuple[type, str, dict[str, Any]]]:
    for cell in blank.cells:
        about = cell.metadata.get("nbgrader", {})
        name, kind = about.get("grade_id"), {"cell_type": cell.cell_type}
        if utils.is_grade(cell):
            yield api.GradeCell, name, kind | {"max_score": float(about["points"])}
        if utils.is_task(cell):
            yield api.TaskCell, name, kind | {"max_score": float(about["points"])}
        if utils.is_solution(cell):
            yield api.SolutionCell, name, {}
        if utils.is_solution(cell) or utils.is_locked(cell) or utils.is_task(cell):
            source = {"source": cell.source, "checksum": about.get("checksum")}
            yield api.SourceCell, name, kind | source | {"locked": utils.is_locked(cell)}


def _remove(db: Any, cell: Any, assignment: Assignment) -> None:
    grades = db.query(api.Grade).filter_by(cell_id=cell.id)
    comments = db.query(api.Comment).filter_by(cell_id=cell.id)
    by_hand = api.Grade.manual_score.is_not(None) | (api.Grade.extra_credit != 0)
    if grades.filter(by_hand).count() or comments.filter(api.Comment.manual_comment != "").count():
        raise Refusal(
            f"The cell {cell.name} is gone from {assignment.master}, but has marks or comments "
            "made by hand. Put it back (it may carry 0 points), or clear them in Formgrader."
        )
    grades.delete()
    comments.delete()
    db.delete(cell)
