"""Import files for Canvas and Moodle, from class lists as they export them."""

import csv
import io

import openpyxl
import pytest

from course_utils.errors import Refusal
from grader import cli
from grader.course import Assignment
from grader.lms.export import export
from grader.master import Item, Master
from grader.records import Sender
from grader.results.standing import Results, Standing
from tests.grading.helpers import FULL, TOPIC, WEEK, WITHOUT_COST, gradebook, scores, table, write

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 2: Regression (501),Week 20 (502),Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,100.00,5.00,(read only)
"Smith, Jo",11,007,jsmith,A,,4.00,80
"Smith, Jo",12,008,jsmith2,A,,,
"三, 张",13,009,zhang,A,,,
=1+1,14,010,formula,A,,,
"Away, Al",15,011,away,A,EX,,
"Cut, Cy",16,012,cut,A,40.00,,
"""
WORKSHEET = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 21,Wei Li,wl1@example.org,Submitted,,"20,00",Yes,"Friday, 1 January 2027, 9:00 AM",-,
Participant 22,Wei Li,wl2@example.org,Submitted,,"20,00",Yes,-,-,- keep this
Participant 23,Al Away,away@example.org,No submission,,"20,00",Yes,-,-,
"""
GRADEBOOK = """\
First name,Last name,ID number,Email address,Assignment: Week 02 (Real),Course total (Real)
Jo,Smith,007,js@example.org,-,-
Ana,Ruiz,008,aruiz@example.org,-,-
"""
COLUMN = "Week 2: Regression (501)"


def marked(name, score, lms="", lms_id="", problem=""):
    return Standing(name, Sender(name, lms, lms_id), problem, scores={"check": score})


CANVAS_CLASS = [
    marked("smithjo_11", 10, "canvas", "11"),
    marked("smithjo_12", 0, "canvas", "12"),
    marked("张 三", 7.5),
    marked("FORMULA", 1 / 3),
    marked("cutcy_16", 9, "canvas", "16", problem="x.ipynb is empty"),
    marked("awayal_99", 5, "canvas", "99"),
    marked("Jo Smith", 5),
]


@pytest.fixture
def exported(tmp_path):
    def exported(roster, standings, column=None, out=tmp_path / "out.csv"):
        master = Master({}, (Item("check", "check", 10, "f"),))
        results = Results(Assignment(tmp_path, WEEK), master, standings)
        path = write(tmp_path, {"roster": roster}) / "roster"
        said = export(results, path, column=column, out=out)
        return table(out), said

    return exported


def test_canvas(exported):
    rows, said = exported(CANVAS, CANVAS_CLASS)
    assert list(rows[0]) == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", COLUMN]
    assert [(row["Student"], row["SIS User ID"], row[COLUMN]) for row in rows] == [
        ("Points Possible", "", "100"),
        ("Smith, Jo", "007", "100"),
        ("Smith, Jo", "008", "0"),
        ("三, 张", "009", "75"),
        ("'=1+1", "010", "3.33"),
        ("Away, Al", "011", "EX"),
        ("Cut, Cy", "012", "40.00"),
    ]
    assert "scaled to 100" in said
    assert "no hand-in, so left as they were\n  Away, Al\n" in said
    assert "Cut, Cy: not graded: x.ipynb is empty" in said
    assert "awayal_99 (5): not in the list" in said
    assert "Jo Smith (5): fits 2 rows" in said


def resaved(text, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(csv.reader(io.StringIO(text)))
    return out.getvalue()


def workbook(text):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(text.replace("=1+1", "'=1+1"))):
        book.active.append([int(c) if c.isdecimal() and c[0] != "0" else c for c in row])
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        CANVAS.encode("utf-8-sig"),
        resaved(CANVAS, delimiter="\t").encode("utf-16"),
        resaved(CANVAS, delimiter=";").replace("100.00", "100,00"),
        "Machine learning, spring\n\n" + CANVAS.replace("\n", "\n\n"),
        CANVAS.replace("Student,ID,SIS User ID", "STUDENT, id ,sis_user_id"),
        CANVAS.replace("(501)", "（501）"),
        workbook(CANVAS),
    ],
    ids=["bom", "utf16", "semicolons", "title", "case", "brackets", "xlsx"],
)
def test_a_class_list_reads_the_same_however_it_was_saved(exported, saved):
    assert exported(saved, CANVAS_CLASS) == exported(CANVAS, CANVAS_CLASS)


def test_choosing_a_canvas_column(exported):
    rows, _ = exported(CANVAS, CANVAS_CLASS, column="week 20")
    assert [row["Week 20 (502)"] for row in rows[:3]] == ["5", "5", "0"]
    rows, said = exported(CANVAS.replace("Week 2:", "Task"), CANVAS_CLASS)
    assert [row[WEEK] for row in rows[:3]] == ["10", "10", "0"]
    assert "new column" in said


def test_moodle_worksheet(exported):
    class_ = [marked("Wei Li_21", 10, "moodle", "21"), marked("Wei Li_22", 4, "moodle", "22")]
    rows, said = exported(WORKSHEET, class_)
    assert [(row["Identifier"], row["Grade"], row["Last modified (grade)"]) for row in rows] == [
        ("Participant 21", "20", "-"),
        ("Participant 22", "8", "-"),
        ("Participant 23", "", "-"),
    ]
    assert "Feedback comments" not in rows[0]
    assert "Al Away" in said


def test_moodle_gradebook(exported):
    rows, _ = exported(GRADEBOOK, [marked("Jo Smith", 9, "moodle", "21"), marked("aruiz", 3)])
    assert [row["Assignment: Week 02 (Real)"] for row in rows] == ["9", "3"]


def test_doubtful_and_unfinished_marks_are_held_back(exported):
    class_ = [marked("js", 9), marked("smith_jo", 3), marked("aruiz", None)]
    rows, said = exported(GRADEBOOK, class_)
    assert [row["Assignment: Week 02 (Real)"] for row in rows] == ["-", "-"]
    assert "js (9): one of 2 hand-ins that fit Jo Smith" in said
    assert "Ana Ruiz: has cells to mark by hand" in said


@pytest.mark.parametrize(
    ("roster", "message"),
    [
        ("name,mark\nann,3\n", "not a class list"),
        ("", "empty"),
        (CANVAS.replace("Week 20", "Week 2 quiz"), "Choose one with --column"),
        (CANVAS.replace("100.00", "1.000"), "cannot tell how many points"),
        (CANVAS.replace(",11,", ",1.1E+13,"), "is not an ID"),
        (WORKSHEET.replace("Maximum Grade", "Scale"), "on a scale"),
        (WORKSHEET, "Is it the list for this class"),
    ],
)
def test_a_list_that_cannot_be_used_is_refused(exported, roster, message):
    with pytest.raises(Refusal, match=message):
        exported(roster, CANVAS_CLASS)


def test_the_class_list_is_never_overwritten(exported, tmp_path):
    with pytest.raises(Refusal, match="would be overwritten"):
        exported(CANVAS, CANVAS_CLASS, out=tmp_path / "roster")


def test_the_command_exports_a_manual_override(course, tmp_path):
    roster = write(tmp_path, {"a.csv": "Student,ID,Section\nAnn,1,A\nBob,2,A\n"}) / "a.csv"
    with gradebook(course) as book:
        book.find_grade("check_linear_cost", TOPIC, WEEK, "bob").manual_score = 1
    assert cli.main(["export", WEEK, str(roster), "--course", str(course)]) == 0
    rows = table(course / "grades" / f"{WEEK}-canvas.csv")
    assert [float(row[WEEK]) for row in rows] == [FULL, FULL, WITHOUT_COST + 1]
    assert scores(course)["bob"] == WITHOUT_COST + 1
