"""nbgrader's own commands in our course folder, and its own executor beside ours."""

from benchmarks.grading import run, stock_course
from grader.demo import Student
from grader.driver import grade
from grader.reference import reference
from tests.grading.helpers import (
    ANSWERS,
    FILE,
    FULL,
    POINTS,
    TOPIC,
    WEEK,
    WITHOUT_COST,
    as_bytes,
    code,
    command,
    feedback,
    gradebook,
    grades,
    plus,
    scores,
    slipped,
    solved,
    table,
    untouched,
    write,
)


def test_autograde_feedback_and_export_work_on_our_executor(course, tmp_path):
    trace = tmp_path / "trace"
    hand_ins = {
        f"li[1]/{WEEK}/x (1).ipynb": b"\xef\xbb\xbf" + as_bytes(slipped()),
        f"=1+1/{WEEK}/{FILE}": plus(solved(), code(f"open({str(trace)!r}, 'w')")),
        f"Smith, Jr./{WEEK}/{FILE}": "{",
        f"left_out/{WEEK}/{FILE}": solved(),
    }
    write(course / "submitted", hand_ins)
    skip = "--CourseDirectory.student_id_exclude=left_out"
    command("nbgrader", "autograde", WEEK, skip, cwd=course)
    assert scores(course)["li[1]"] == WITHOUT_COST
    assert not trace.exists()

    with gradebook(course) as book:
        book.find_grade("check_linear_cost", TOPIC, WEEK, "bob").manual_score = 1
        book.add_student("absent", last_name="-Dash")
    command("nbgrader", "generate_feedback", WEEK, cwd=course)
    assert "marked by hand" in feedback(course, "bob")

    command("nbgrader", "export", cwd=course)
    rows = {row["student_id"]: row for row in table(course / "grades.csv")}
    assert {id: row["score"] for id, row in rows.items()} == {
        "ann": str(FULL),
        "bob": str(WITHOUT_COST + 1),
        "li[1]": str(WITHOUT_COST),
        "'=1+1": str(FULL),
        "Smith, Jr.": "",
        "left_out": "",
        "absent": "",
    }
    assert (rows["absent"]["last_name"], rows["absent"]["max_score"]) == ("'-Dash", str(FULL))


def test_nbgraders_executor_passes_and_fails_the_same_exercises(tmp_path):
    # Mistakes only in answers that no other calls, since we do not pass a mistake on.
    leaves = {name for name in ANSWERS if "".join(ANSWERS.values()).count(f"{name}(") == 1}
    mistakes = {each.exercise: each for each in reference(WEEK).mistakes if each.exercise in leaves}
    wrong = {name: each.sources(ANSWERS[name])[0] for name, each in mistakes.items()}
    class_ = {"right": solved(), "wrong": solved(**wrong), "blank": untouched()}
    stock_course(tmp_path, WEEK, [Student(name, notebook, {}) for name, notebook in class_.items()])
    run(tmp_path, ["nbgrader", "autograde", WEEK])
    with gradebook(tmp_path) as book:
        theirs = {
            (student, name): book.find_grade(f"check_{name}", TOPIC, WEEK, student).auto_score
            for student in class_
            for name in POINTS
        }

    # The same folder, which is how an instructor comes over from nbgrader.
    assert len(grade(tmp_path, WEEK, tmp_path / "submitted").marked) == 3
    rows = grades(tmp_path)
    assert {(student, name): float(rows[student][name]) for student, name in theirs} == theirs
    assert len(leaves) > 3
    assert {name for name in POINTS if not theirs["wrong", name]} == leaves
