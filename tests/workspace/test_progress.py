import json

import pytest

from course_utils.cli import main
from course_utils.exercises import exercises
from course_utils.workspace import scoring
from course_utils.workspace.lessons import copy_missing
from course_utils.workspace.progress import progress
from grader.demo import notebook_with
from grader.reference import reference

WEEK_2 = "week02/multivariate_regression.ipynb"
ANSWERS = reference("week02").answers
FULL = sum(exercise.max_points for exercise in exercises("week02").values())


@pytest.fixture
def work(tmp_path):
    copy_missing(tmp_path)
    return tmp_path


def week_2_after(work, answers):
    (work / WEEK_2).write_text(json.dumps(notebook_with("week02", answers)))
    return next(week for week in progress(work).weeks if week.lesson.as_posix() == WEEK_2)


def test_a_new_learner_is_sent_to_the_first_exercise(work, capsys):
    assert main(["progress", str(work)]) == 0
    assert "Next exercise: line in week01/linear_regression.ipynb" in capsys.readouterr().out


def test_a_finished_week_leads_on_to_the_next(work):
    week = week_2_after(work, ANSWERS)
    assert (week.points, week.max_points, week.state) == (FULL, FULL, "complete")
    assert "[`sigmoid`](week03/logistic_regression.ipynb)" in progress(work)._repr_markdown_()


@pytest.mark.parametrize("body", ["return x", "while True: pass", "import os; os._exit(0)"])
def test_a_wrong_or_stuck_answer_costs_its_own_points(work, monkeypatch, body):
    monkeypatch.setattr(scoring, "SECONDS", 4)
    wrong = {"polynomial_features": f"def polynomial_features(x, degree):\n    {body}"}
    week = week_2_after(work, ANSWERS | wrong)
    assert (week.points, week.state) == (FULL - 1, "next: polynomial_features")


@pytest.mark.parametrize("content", [b"", b'{"cells": [', b"[]", b"\xff\xfe\xfa"])
def test_a_broken_file_is_named(work, content):
    (work / WEEK_2).write_bytes(content)
    assert "multivariate_regression.ipynb cannot be read" in repr(progress(work))


def test_a_folder_without_lessons_is_refused(tmp_path, capsys):
    assert main(["progress", str(tmp_path)]) == 2
    assert "There are no lessons in" in capsys.readouterr().err
