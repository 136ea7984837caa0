"""Grading again: what is skipped, what is marked anew, and what must survive."""

import io
import json
import shutil
import subprocess
import time
from datetime import datetime

import pytest

from course_utils.errors import Refusal
from grader import cli, demo, driver
from grader.course import Assignment
from grader.driver import grade, refresh
from grader.intake.filing import take_in
from grader.marking import CannotConfine, Marker
from grader.results.summary import summary
from tests.grading.helpers import (
    FILE,
    FULL,
    POINTS,
    PROGRAMS,
    TOPIC,
    WEEK,
    WITHOUT_COST,
    contents,
    feedback,
    gradebook,
    grades,
    scores,
    slipped,
    solved,
    write,
    zipped,
)


def results(course):
    return {step: contents(course / step) for step in ("grades", "feedback", "reports")}


def override(course, points=1):
    with gradebook(course) as book:
        mark = book.find_grade("check_linear_cost", TOPIC, WEEK, "bob")
        mark.manual_score = points
        book.find_comment("linear_cost", TOPIC, WEEK, "bob").manual_comment = "Nearly <there>"


def is_flagged(course, student):
    with gradebook(course) as book:
        return book.find_submission_notebook(TOPIC, WEEK, student).flagged


def test_unchanged_hand_ins_are_skipped_and_a_forced_rerun_agrees(course, inbox):
    before = results(course)
    run = grade(course, WEEK, inbox)
    assert run.marked == []
    assert "2 graded (0 now, 2 unchanged)" in summary(run)
    assert sorted(grade(course, WEEK, force=True).marked) == ["ann", "bob"]
    assert results(course) == before


def test_only_a_changed_hand_in_is_marked_again(course, inbox):
    write(inbox, {"bob.ipynb": solved()})
    assert grade(course, WEEK, inbox).marked == ["bob"]
    assert scores(course) == {"ann": FULL, "bob": FULL}
    assert "Every exercise is right" in feedback(course, "bob")


def test_a_changed_exercise_regrades_everyone_not_only_those_handed_over(
    course, inbox, monkeypatch
):
    monkeypatch.setattr(driver, "fingerprint", lambda week: "another")
    assert sorted(grade(course, WEEK, inbox / "ann.ipynb").marked) == ["ann", "bob"]


def test_manual_marks_and_comments_reach_the_results_and_survive(course, inbox):
    override(course)
    refresh(course, WEEK)
    assert scores(course)["bob"] == WITHOUT_COST + 1
    assert "predates" not in summary(grade(course, WEEK, force=True))

    write(inbox, {"bob.ipynb": solved()})
    assert "predates" in summary(grade(course, WEEK, inbox))
    assert grades(course)["bob"]["linear_cost"] == "1"
    assert "Nearly &lt;there&gt;" in feedback(course, "bob")
    assert "Resolve" not in feedback(course, "bob")
    with gradebook(course) as book:
        assert book.find_submission(WEEK, "bob").needs_manual_grade


def test_a_failed_regrade_is_flagged_until_it_succeeds(course, inbox):
    write(inbox, {"ann.ipynb": "{"})
    assert f"An earlier mark, {FULL}, is flagged" in summary(grade(course, WEEK, inbox))
    assert (grades(course)["ann"]["status"], scores(course)["ann"]) == ("not graded", None)
    assert is_flagged(course, "ann")

    with gradebook(course) as book:
        book.find_submission_notebook(TOPIC, WEEK, "bob").flagged = True
    write(inbox, {"ann.ipynb": slipped()})
    grade(course, WEEK, inbox)
    assert scores(course)["ann"] == WITHOUT_COST
    assert (is_flagged(course, "ann"), is_flagged(course, "bob")) == (False, True)


def test_a_run_that_ended_early_leaves_no_old_mark_for_a_new_hand_in(course, inbox):
    take_in(Assignment(course, WEEK), write(inbox, {"ann.ipynb": slipped()}))
    refresh(course, WEEK)
    assert scores(course) == {"ann": None, "bob": WITHOUT_COST}
    grade(course, WEEK)
    assert scores(course)["ann"] == WITHOUT_COST


def test_a_fault_in_the_marker_is_flagged_and_tried_again(course, monkeypatch):
    def failing(self, submissions):
        return ((student, OSError("no more processes")) for student, _ in submissions)

    with monkeypatch.context() as patch:
        patch.setattr(Marker, "mark_all", failing)
        assert "no more processes" in summary(grade(course, WEEK, force=True))
    assert scores(course) == {"ann": None, "bob": None}
    assert is_flagged(course, "ann")
    grade(course, WEEK)
    assert scores(course) == {"ann": FULL, "bob": WITHOUT_COST}


def test_lost_outputs_and_a_lost_gradebook_come_back(course):
    before = results(course)
    (course / "gradebook.db").unlink()
    for step in ("autograded", "feedback", "grades"):
        shutil.rmtree(course / step)
    grade(course, WEEK)
    assert results(course) == before
    assert (course / "autograded" / "ann" / WEEK / FILE).exists()


def test_lateness_follows_due_dates_extensions_and_the_late_policy(course):
    stamps = {"ann": "2027-01-02 01:30:00.000000 UTC", "bob": "2027-01-02 07:00:00 +0800"}
    write(course / "submitted", {f"{s}/{WEEK}/timestamp.txt": t for s, t in stamps.items()})
    with gradebook(course) as book:
        book.find_assignment(WEEK).duedate = datetime(2027, 1, 2)
    assert "ann: late by 1 h 30 min" in summary(grade(course, WEEK))
    assert scores(course) == {"ann": FULL, "bob": WITHOUT_COST}

    with open(course / "nbgrader_config.py", "a", encoding="utf-8") as config:
        config.write('c.LateSubmissionPlugin.penalty_method = "zero"\n')
    refresh(course, WEEK)
    assert scores(course) == {"ann": 0, "bob": WITHOUT_COST}
    assert f"cost {FULL} of the {FULL} points" in feedback(course, "ann")
    with gradebook(course) as book:
        assert book.find_submission(WEEK, "ann").late_submission_penalty == FULL
        book.grant_extension(WEEK, "ann", hours=2)
    refresh(course, WEEK)
    assert scores(course)["ann"] == FULL


def test_canvas_late_flag_is_kept_and_costs_nothing_here(course, tmp_path):
    grade(course, WEEK, zipped(tmp_path / "a.zip", {"cy_LATE_7_901_x.ipynb": solved()}))
    refresh(course, WEEK)
    assert grades(course, "-notes")["cy_7"]["late"] == "late in Canvas"
    assert scores(course)["cy_7"] == FULL


def test_a_killed_run_resumes_and_two_runs_at_once_do_no_harm(tmp_path):
    class_ = list(demo.students(WEEK, 40))
    inbox = write(tmp_path / "inbox", {f"{each.name}.ipynb": each.notebook for each in class_})
    course = tmp_path / "course"
    command = [PROGRAMS / "mlcourse", "grade", WEEK, inbox, "--course", course]
    with subprocess.Popen(command) as first:
        while not any(course.glob(f".mlcourse/{WEEK}/results/*.json")) and first.poll() is None:
            time.sleep(0.005)
        first.kill()
    assert not (course / "grades").exists()

    both = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    said = [each.communicate()[0] for each in both]
    assert [each.returncode for each in both] == [0, 0]
    assert all("unchanged" in each for each in said)
    assert sum("(0 now" in each for each in said) == 1
    expected = {s.name: FULL - sum(POINTS[name] for name in s.slips) for s in class_}
    assert scores(course) == expected
    with gradebook(course) as book:
        assert {s.student_id: s.score for s in book.assignment_submissions(WEEK)} == expected


def test_a_system_that_cannot_confine_is_refused_and_unconfined_agrees(course, monkeypatch, capsys):
    def unable(week, seed, *, confined, **options):
        if confined:
            raise CannotConfine("Give --unconfined.")
        return Marker(week, seed, confined=False, **options)

    monkeypatch.setattr(driver, "Marker", unable)
    arguments = ["grade", WEEK, "--course", str(course), "--force"]
    assert cli.main(arguments) == 2
    assert "--unconfined" in capsys.readouterr().err
    assert cli.main([*arguments, "--unconfined"]) == 0
    assert scores(course) == {"ann": FULL, "bob": WITHOUT_COST}


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        (".mlcourse/course.json", json.dumps({"format": 99}), "later version"),
        ("gradebook.db", "not a database" * 20, "Cannot use the gradebook"),
        (f"source/{WEEK}/{FILE}", "{", "delete it to get a fresh copy"),
        ("nbgrader_config.py", "c.CourseDirectory.submitted_directory = 'in'", "usual layout"),
        ("nbgrader_config.py", "c.Oops(", "nbgrader_config.py"),
    ],
)
def test_a_course_folder_that_cannot_be_used_is_refused(course, file, content, message):
    write(course, {file: content})
    with pytest.raises(Refusal, match=message):
        refresh(course, WEEK)


def test_a_name_that_the_terminal_cannot_show_is_no_crash(course, inbox, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", terminal)
    write(inbox, {"张.ipynb": ""})
    assert cli.main(["grade", WEEK, str(inbox), "--course", str(course)]) == 0
    assert b"is empty" in terminal.buffer.getvalue()


def test_a_slip_on_the_command_line_makes_no_course_folder(tmp_path, capsys):
    course = ["--course", str(tmp_path / "course")]
    assert cli.main(["grade", "week77", str(tmp_path), *course]) == 2
    assert cli.main(["grade", WEEK, str(tmp_path / "gone"), *course]) == 2
    assert cli.main(["export", WEEK, *course]) == 2
    assert capsys.readouterr().err.count("\n") == 3
    assert not any(tmp_path.iterdir())


def test_the_demo_grades_its_class_and_says_where(tmp_path, capsys):
    assert demo.main(tmp_path / "demo") == 0
    said = capsys.readouterr().out
    assert "29 graded, 1 not graded" in said
    assert str(tmp_path / "demo" / "course" / "reports" / f"{WEEK}.html") in said
