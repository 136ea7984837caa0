"""One class of odd hand-ins, graded once by the real command."""

import copy
import json
import re
import stat
from types import SimpleNamespace

import nbformat
import pytest
from nbgrader.api import MissingEntry
from nbgrader.utils import determine_grade, is_grade

from grader.master import role
from tests.grading.helpers import (
    ANSWERS,
    FILE,
    FULL,
    POINTS,
    TOPIC,
    WEEK,
    WITHOUT_COST,
    as_bytes,
    cell,
    code,
    command,
    contents,
    feedback,
    gradebook,
    grades,
    plus,
    scores,
    slipped,
    solved,
    text,
    untouched,
    write,
)

SCRIPT = "<script>alert(1)</script>"
NAMES = ["张 三", "li[1]", "Smith, Jr.", "=1+1", "@home", 'O\'Neil "Jo"', "<img src=x>", "5% {x}"]


def rebuilt(change):
    notebook = solved()
    return notebook | {"cells": [each for old in notebook["cells"] for each in change(old)]}


def with_outputs(*outputs):
    notebook = solved()
    cell(notebook, "hypothesis")["outputs"] = list(outputs)
    return notebook


def scripted():
    bundle = {"text/html": SCRIPT, "application/javascript": "alert(1)", "image/png": f'">{SCRIPT}'}
    shown = code("x = 1") | {"outputs": [{"output_type": "display_data", "data": bundle}]}
    notebook = solved(hypothesis=f"# </pre>{SCRIPT}\n" + ANSWERS["hypothesis"])
    return plus(notebook, shown, text(f"```\n{SCRIPT}"), text(SCRIPT) | {"cell_type": "raw"})


RIGHT = {
    "plain.ipynb": solved(),
    "renamed/x (1).ipynb": solved(),
    "capitals/WEEK2.IPYNB": solved(),
    "saved_as_text.ipynb.txt": solved(),
    "saved_as_json/lesson.json": solved(),
    "deep/Downloads/ml/week two/lesson.ipynb": solved(),
    "bom.ipynb": b"\xef\xbb\xbf" + as_bytes(solved()),
    "utf16.ipynb": json.dumps(solved()).encode("utf-16"),
    "crlf.ipynb": rebuilt(lambda c: [c | {"source": c["source"].replace("\n", "\r\n")}]),
    "duplicated.ipynb": rebuilt(lambda c: [c, copy.deepcopy(c)]),
    "checks_deleted.ipynb": rebuilt(lambda c: [] if role(c, "grade") else [c]),
    "stripped.ipynb": rebuilt(lambda c: [c | {"metadata": {}}]) | {"metadata": {}},
    "metadata_mangled.ipynb": rebuilt(lambda c: [c | {"metadata": {"nbgrader": [1]}}, None]),
    "moved.ipynb": plus(untouched(), *map(code, ANSWERS.values())),
    "other_kernel.ipynb": solved() | {"metadata": {"kernelspec": {"name": "conda-env-ml-py"}}},
    "noisy.ipynb": with_outputs({"output_type": "stream", "name": "stdout", "text": "x" * 30**5}),
    "half_a_character.ipynb": solved(hypothesis="# \ud83d\n" + ANSWERS["hypothesis"]),
    "scripted.ipynb": scripted(),
    "improved/b.ipynb": slipped(),
    "improved/a.ipynb": solved(),
    "improved/.ipynb_checkpoints/a-checkpoint.ipynb": untouched(),
    "with_scraps/lesson.ipynb": solved(),
    "with_scraps/Untitled.ipynb": {"cells": [code("1 + 1")]},
    "with_scraps/report.pdf": "%PDF",
} | {f"{name}/{FILE}": solved() for name in NAMES}

OTHER_WEEK = {"cells": [code("def f(x): ...")], "metadata": {"mlcourse": {"week": "week99"}}}
UNUSABLE = {
    "truncated.ipynb": (as_bytes(solved())[:9000], "cut short"),
    "empty.ipynb": (b"", "is empty"),
    "no_cells.ipynb": (untouched() | {"cells": []}, "none of the exercises"),
    "other_week.ipynb": (OTHER_WEEK, "notebook of week99"),
    "unrelated.ipynb": ({"cells": [code("print(1)")]}, "none of the exercises"),
    "web_page.ipynb": ("<html>Sign in</html>", "not a notebook"),
    "binary.ipynb": (bytes(range(256)), "not a notebook"),
    "a_list.ipynb": ("[1, 2]", "not a notebook"),
    "nested.ipynb": ("[" * 100_000, "not a notebook"),
    "printed.pdf": ("%PDF", "no notebook was handed in, only printed.pdf"),
    "bad_zip.zip": ("PK", "is no zip"),
}


def student(path):
    return re.split(r"/|\.(?=ipynb|pdf|zip)", path)[0]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd class [1]")
    files = RIGHT | {name: content for name, (content, _) in UNUSABLE.items()}
    files |= {"slipped.ipynb": slipped(), "untouched.ipynb": untouched()}
    inbox = write(folder / "inbox", files | {"README.txt": "Week 2", ".DS_Store": "x"})
    (inbox / "linked.ipynb").symlink_to(inbox / "plain.ipynb")
    (inbox / "empty_folder").mkdir()
    before, course = contents(inbox), folder / "course"
    said = command("mlcourse", "grade", WEEK, inbox, "--course", course)
    return SimpleNamespace(course=course, inbox=inbox, before=before, said=said)


@pytest.mark.parametrize("name", sorted(set(map(student, RIGHT))))
def test_a_right_notebook_gets_full_marks_however_it_arrives(graded, name):
    row = grades(graded.course)["'" + name if name[0] in "=@" else name]
    assert (row["status"], row["score"], row["max_score"]) == ("graded", str(FULL), str(FULL))


@pytest.mark.parametrize(
    ("name", "reason"),
    [(student(path), reason) for path, (_, reason) in UNUSABLE.items()]
    + [("linked", "is a link"), ("empty_folder", "the hand-in is empty")],
)
def test_what_cannot_be_marked_has_a_reason_and_no_score(graded, name, reason):
    row = grades(graded.course)[name]
    assert row["status"] == "not graded"
    assert not any(row[column] for column in ["score", *POINTS])
    assert reason in grades(graded.course, "-notes")[name]["reason"]
    assert reason in graded.said
    assert reason in feedback(graded.course, name)
    with gradebook(graded.course) as book, pytest.raises(MissingEntry):
        book.find_submission(WEEK, name)


def test_the_sheet_has_the_promised_columns_and_no_stray_rows(graded):
    rows = grades(graded.course)
    assert list(rows["plain"]) == ["student", "status", "score", "max_score", *POINTS]
    assert len(rows) == len(set(map(student, [*RIGHT, *UNUSABLE]))) + 4
    assert "README.txt" in graded.said


def test_one_mistake_costs_its_own_points_and_is_named(graded):
    row = grades(graded.course)["slipped"]
    assert {name: int(row[name]) for name in POINTS} == POINTS | {"linear_cost": 0}
    page = feedback(graded.course, "slipped")
    assert re.search(r'class="fault">.*multipl', page, re.DOTALL)
    assert "linear_cost" in graded.said.partition("Commonest mistakes")[2]


def test_an_untouched_notebook_is_a_real_zero(graded):
    assert grades(graded.course)["untouched"]["status"] == "graded"
    assert scores(graded.course)["untouched"] == 0


def test_the_summary_says_which_of_several_hand_ins_counts(graded):
    assert "improved: Of 2 hand-ins, the latest counts: a.ipynb." in graded.said
    assert "passed over: Untitled.ipynb" in graded.said


def test_what_was_handed_in_is_unchanged(graded):
    assert contents(graded.inbox) == graded.before
    filed = graded.course / "submitted" / "bom" / WEEK / FILE
    assert filed.read_bytes() == RIGHT["bom.ipynb"]


def test_nbgrader_reads_the_same_marks_from_the_gradebook(graded):
    with gradebook(graded.course) as book:
        assert book.find_assignment(WEEK).max_score == FULL
        assert book.find_submission(WEEK, "slipped").score == WITHOUT_COST
        for name in NAMES[:5]:
            submission = book.find_submission(WEEK, name)
            assert (submission.score, submission.needs_manual_grade) == (FULL, False)


def test_autograded_notebooks_are_valid_and_show_their_marks(graded):
    for name, expected in [("slipped", WITHOUT_COST), ("scripted", FULL), ("stripped", FULL)]:
        notebook = nbformat.read(graded.course / "autograded" / name / WEEK / FILE, as_version=4)
        nbformat.validate(notebook)
        assert sum(determine_grade(c)[0] for c in notebook.cells if is_grade(c)) == expected


def test_no_page_holds_a_script_a_solution_or_a_link_to_the_network(graded):
    report = (graded.course / "reports" / f"{WEEK}.html").read_text(encoding="utf-8")
    for page in [report, feedback(graded.course, "scripted")]:
        assert not re.search("<script|<img|https?://", page)
    assert "&lt;script&gt;alert(1)" in feedback(graded.course, "scripted")
    assert "&lt;img src=x&gt;" in report
    shown = re.sub("<[^>]+>", "", feedback(graded.course, "untouched"))
    assert "def linear_cost" in shown
    assert "X @ theta" not in shown
    assert "BEGIN SOLUTION" not in (graded.course / "autograded/untouched" / WEEK / FILE).read_text(
        encoding="utf-8"
    )


def test_the_report_counts_mistakes_and_links_to_feedback(graded):
    report = (graded.course / "reports" / f"{WEEK}.html").read_text(encoding="utf-8")
    right = len(set(map(student, RIGHT)))
    assert f'aria-label="{right} right, 1 wrong, 1 not started' in report
    assert f"0 points: 1. {WITHOUT_COST} points: 1. {FULL} points: {right}." in report
    assert re.search(r'class="count">1<.*?<code>linear_cost</code>', report, re.DOTALL)
    assert f'href="../feedback/li%5B1%5D/{WEEK}/{TOPIC}.html"' in report


def test_the_seed_is_the_owners_alone_and_in_no_other_file(graded):
    seed = graded.course / ".mlcourse" / "seed"
    assert stat.S_IMODE(seed.stat().st_mode) == 0o600
    secret = seed.read_bytes().strip()
    assert [path for path, data in contents(graded.course).items() if secret in data] == [seed]
