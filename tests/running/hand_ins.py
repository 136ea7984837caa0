"""Week 2 notebooks to mark, and short ways to say how they did."""

import json

from course_utils.exercises import exercises
from course_utils.paths import NOTEBOOKS
from grader.reference import reference, solution_path

WEEK = "week02"
ANSWERS = reference(WEEK).answers


def code(source):
    return {"cell_type": "code", "metadata": {}, "source": source}


def blank(week=WEEK):
    return json.loads((NOTEBOOKS / week / solution_path(week).name).read_bytes())["cells"]


def solved(week=WEEK, **answers):
    """Return the learner's notebook with each answer filled in: as given, or else rightly."""
    answers = reference(week).answers | answers
    return [cell | {"source": answers.get(grade_id(cell), cell["source"])} for cell in blank(week)]


def grade_id(cell):
    return cell["metadata"].get("nbgrader", {}).get("grade_id")


def doing(name, *lines):
    """Return the right answer to `name`, with these lines at the top of its body."""
    body = "".join(f"    {line}\n" for text in lines for line in text.splitlines())
    return ANSWERS[name].replace("    ### BEGIN SOLUTION\n", body)


def lost(marks):
    """Return the mistake in each check that failed, by exercise."""
    assert len(marks.checks) >= len(exercises(WEEK))
    failed = {name: mark.mistake for name, mark in marks.checks.items() if not mark.passed}
    return {name.removeprefix("check_"): mistake for name, mistake in failed.items()}
