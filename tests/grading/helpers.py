"""Hand-ins to grade, and ways to read what came of them."""

import csv
import json
import os
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path

from nbgrader.api import Gradebook

from course_utils.exercises import exercises
from grader.demo import notebook_with
from grader.master import role
from grader.reference import reference, solution_path

WEEK = "week02"
TOPIC = solution_path(WEEK).stem
FILE = f"{TOPIC}.ipynb"
ANSWERS = reference(WEEK).answers
POINTS = {name: exercise.max_points for name, exercise in exercises(WEEK).items()}
FULL = sum(POINTS.values())
WITHOUT_COST = FULL - POINTS["linear_cost"]
PROGRAMS = Path(sys.executable).parent


def solved(**changes):
    return notebook_with(WEEK, ANSWERS | changes)


def slipped():
    """A notebook whose one mistake is `/ 2 * m` in linear_cost."""
    return solved(linear_cost=ANSWERS["linear_cost"].replace("/ (2 * m)", "/ 2 * m"))


def untouched():
    return notebook_with(WEEK, {})


def code(source, **nbgrader):
    return text(source, **nbgrader) | {"cell_type": "code", "outputs": [], "execution_count": None}


def text(source, **nbgrader):
    flags = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
    metadata = {"nbgrader": flags | nbgrader} if nbgrader else {}
    return {"cell_type": "markdown", "source": source, "metadata": metadata}


def cell(notebook, id):
    return next(each for each in notebook["cells"] if role(each, "grade_id") == id)


def plus(notebook, *cells):
    return notebook | {"cells": [*notebook["cells"], *cells]}


def as_bytes(content):
    if isinstance(content, dict):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


def write(folder, files):
    """Write files whose times are a minute apart, in the order given."""
    for age, (name, content) in enumerate(files.items()):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))
        os.utime(path, (1.7e9 + 60 * age,) * 2)
    return folder


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grades(course, suffix=""):
    return {row["student"]: row for row in table(course / "grades" / f"{WEEK}{suffix}.csv")}


def scores(course):
    return {
        name: float(row["score"]) if row["score"] else None for name, row in grades(course).items()
    }


def feedback(course, student):
    return (course / "feedback" / student / WEEK / f"{TOPIC}.html").read_text(encoding="utf-8")


@contextmanager
def gradebook(course):
    with Gradebook(f"sqlite:///{course}/gradebook.db") as book:
        yield book
        book.db.commit()


@contextmanager
def master(course):
    path = course / "source" / WEEK / FILE
    notebook = json.loads(path.read_bytes())
    yield notebook
    path.write_bytes(as_bytes(notebook))


def command(program, *arguments, cwd=None):
    """Run a program of this environment, which is not on PATH, and return what it printed."""
    done = subprocess.run(
        [PROGRAMS / program, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | {"PATH": os.defpath},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr
