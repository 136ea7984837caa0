"""The learner's version of a notebook, made by nbgrader's generate_assignment."""

import logging
import tempfile
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config

from course_utils.editions import digest, edition

_ALWAYS_RUNS = {"setup", "given", "explorer"}


def released(solution: NotebookNode, week: str) -> NotebookNode:
    # A course of its own, because nbgrader releases every file that lies beside the notebook.
    with tempfile.TemporaryDirectory() as root:
        source = Path(root, "source", week, "lesson.ipynb")
        source.parent.mkdir(parents=True)
        nbformat.write(solution, source)
        course = CourseDirectory(root=root, assignment_id=week)
        no_gradebook = Config(
            GenerateAssignment={"no_database": True}, SaveCells={"enabled": False}
        )
        log = logging.getLogger(__name__)
        GenerateAssignment(coursedir=course, config=no_gradebook, log=log).start()
        notebook = nbformat.read(Path(root, "release", week, source.name), as_version=4)
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        is_answer = cell.metadata.get("nbgrader", {}).get("solution")
        if cell.cell_type == "code" and not is_answer and not _ALWAYS_RUNS.intersection(tags):
            cell.metadata.tags = [*tags, "raises-exception"]  # so that Run All goes on
    return stamped(notebook, week=week)


def stamped(notebook: NotebookNode, **facts: str) -> NotebookNode:
    """Record in a notebook what it is, so that later edits to it can be recognised."""
    for cell in notebook.cells:
        if cell.metadata.get("nbgrader", {}).get("solution"):
            cell.metadata.mlcourse = {"stub": digest(cell.source.strip())}
    notebook.metadata.mlcourse = {"format": 1, **facts, "edition": edition(notebook)}
    return notebook
