"""The instructor's own points and cells, and what a course update does to them."""

import copy
import json

import pytest

from course_utils.errors import Refusal
from grader import master as masters
from grader.driver import grade, refresh
from grader.results.summary import summary
from tests.grading.helpers import (
    FILE,
    FULL,
    POINTS,
    TOPIC,
    WEEK,
    WITHOUT_COST,
    cell,
    code,
    command,
    feedback,
    gradebook,
    grades,
    master,
    plus,
    scores,
    solved,
    text,
    write,
)

QUESTION = text("Why scale the features?")
ESSAY = text("SECRET model answer", grade=True, solution=True, grade_id="why", points=3)
TEST = code(
    "### BEGIN HIDDEN TESTS\n"
    "assert linear_cost(np.ones((2, 1)), np.zeros(2), np.ones(1)) == 0.5  # SECRET\n"
    "### END HIDDEN TESTS",
    grade=True,
    locked=True,
    grade_id="by_hand_case",
    points=1.5,
)


def add_own_cells(course):
    with master(course) as notebook:
        notebook["cells"] += [c | {"id": f"own{n}"} for n, c in enumerate([TEST, QUESTION, ESSAY])]


def test_changed_points_and_a_removed_check_count(course):
    with master(course) as notebook:
        cell(notebook, "check_linear_cost")["metadata"]["nbgrader"]["points"] = 10
        notebook["cells"].remove(cell(notebook, "check_hypothesis"))
    grade(course, WEEK)
    rest = WITHOUT_COST - POINTS["hypothesis"]
    assert scores(course) == {"ann": rest + 10, "bob": rest}
    assert "hypothesis" not in grades(course)["ann"]
    with gradebook(course) as book:
        submission = book.find_submission(WEEK, "ann")
        assert submission.score == submission.max_score == rest + 10


def test_own_cells_are_released_and_count(course, inbox):
    add_own_cells(course)
    command("nbgrader", "generate_assignment", WEEK, cwd=course)
    released = json.loads((course / "release" / WEEK / FILE).read_bytes())
    assert "SECRET" not in str(released)
    assert "raises-exception" in cell(released, "check_hypothesis")["metadata"]["tags"]

    stub = cell(released, "why")
    hand_ins = {
        "cy.ipynb": plus(solved(), QUESTION, stub | {"source": "Round contours"}, stub),
        "di.ipynb": plus(solved(), QUESTION, text("Metadata gone")),
        "ed.ipynb": plus(solved(), QUESTION, stub),
    }
    assert "4 of them have cells to mark by hand" in summary(
        grade(course, WEEK, write(inbox, hand_ins))
    )
    rows = grades(course)
    assert [rows[name]["by_hand_case"] for name in ("ann", "bob")] == ["1.5", "0"]
    assert [rows[name]["why"] for name in ("cy", "di", "ed")] == ["", "", "0"]
    assert "Round contours" in feedback(course, "cy")
    assert "Metadata gone" in feedback(course, "di")
    assert "SECRET" not in feedback(course, "bob")

    with gradebook(course) as book:
        assert book.find_submission(WEEK, "cy").needs_manual_grade
        book.find_grade("why", TOPIC, WEEK, "cy").manual_score = 2
        book.find_grade("why", TOPIC, WEEK, "cy").extra_credit = 0.25
    refresh(course, WEEK)
    assert scores(course)["cy"] == FULL + 3.75

    with master(course) as notebook:
        notebook["cells"].remove(cell(notebook, "why"))
    with pytest.raises(Refusal, match="marks or comments made by hand"):
        refresh(course, WEEK)
    with gradebook(course) as book:
        assert book.find_submission(WEEK, "cy").score == FULL + 3.75


def test_a_new_test_is_no_zero_before_it_has_run(course):
    add_own_cells(course)
    refresh(course, WEEK)
    assert scores(course) == {"ann": None, "bob": None}
    assert "by_hand_case has not been marked" in grades(course, "-notes")["ann"]["reason"]


@pytest.mark.parametrize(
    ("added", "message"),
    [
        ([TEST, TEST], "Duplicate grade id"),
        ([TEST | {"source": "assert ("}], "by_hand_case cannot run"),
        ([code("", grade=True, grade_id="pointless")], "needs an id and its points"),
        ([code("assert 0", grade=True, grade_id="check_hypothesis", points=1)], "not be run"),
    ],
)
def test_a_master_that_would_mark_wrongly_is_refused(course, added, message):
    with master(course) as notebook:
        notebook["cells"] += added
    with pytest.raises(Refusal, match=message):
        grade(course, WEEK)


def test_a_course_update_keeps_the_instructors_edits(course, monkeypatch):
    with master(course) as notebook:
        update = copy.deepcopy(notebook)
        cell(notebook, "check_linear_cost")["metadata"]["nbgrader"]["points"] = 10
        notebook["cells"].remove(cell(notebook, "check_has_converged"))
        place = notebook["cells"].index(cell(notebook, "check_linear_cost")) + 1
        notebook["cells"].insert(place, TEST)
        notebook["cells"][0]["source"] = "# Our own title"
    edited = copy.deepcopy(notebook)
    for id in ("check_hypothesis", "check_linear_cost"):
        cell(update, id)["metadata"]["nbgrader"]["points"] = 5
    update["cells"][2]["source"] = "Clearer prose"
    monkeypatch.setattr(masters, "_shipped", lambda assignment: json.dumps(update).encode())

    assert "Your edits are kept" in summary(grade(course, WEEK))
    row = grades(course)["ann"]
    assert (row["hypothesis"], row["linear_cost"], row["by_hand_case"]) == ("5", "10", "1.5")
    assert "has_converged" not in row
    with master(course) as merged:
        sources = [each["source"] for each in merged["cells"]]
    assert (sources[0], sources[2]) == ("# Our own title", "Clearer prose")
    assert len(sources) == len(edited["cells"])
    assert sources.index(TEST["source"]) == place
    (backup,) = (course / "replaced").rglob(FILE)
    assert json.loads(backup.read_bytes()) == edited
    assert grade(course, WEEK).remarks == []
