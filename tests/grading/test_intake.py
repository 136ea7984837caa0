"""Whose is each file, and which one counts? No code is run here."""

import io
import unicodedata
import zipfile

import pytest

from course_utils.errors import Refusal
from course_utils.exercises import weeks
from grader import records
from grader.course import Assignment
from grader.demo import notebook_with
from grader.intake import files as limits
from grader.intake.filing import take_in
from grader.intake.notebooks import cells_of
from grader.records import Sender
from tests.grading.helpers import (
    FILE,
    WEEK,
    as_bytes,
    code,
    contents,
    slipped,
    solved,
    untouched,
    write,
    zipped,
)

NEW, OLD = as_bytes(solved()), as_bytes(slipped())


@pytest.fixture
def week(tmp_path):
    return Assignment(tmp_path / "course", WEEK)


@pytest.fixture(params=["folder", "zip"])
def deliver(request, week, tmp_path_factory):
    def deliver(files):
        folder = tmp_path_factory.mktemp("inbox")
        path = zipped(folder / "a.zip", files) if request.param == "zip" else write(folder, files)
        return take_in(week, path)

    return deliver


def filed(week):
    """Return each student's notebook, or the reason why there is none."""
    paths = {student: week.notebook("submitted", student) for student in week.students()}
    return {
        student: path.read_bytes() if path.exists() else records.receipt(week, student).problem
        for student, path in paths.items()
    }


def inner_zip(files):
    return zipped(io.BytesIO(), files).getvalue()


def test_canvas_names(week, deliver):
    deliver(
        {
            "smithjo_1204_9002_lesson-1.ipynb": NEW,
            "smithjo_1204_9001_lesson.ipynb": OLD,
            "smithjo_1305_9003_x_1_2_final.ipynb": OLD,
            "张三_LATE_77_9004_x (1).ipynb": NEW,
            "de_la_cruz_78_9005_work.zip": inner_zip({"work/x.ipynb": NEW, "__MACOSX/._x": ""}),
            "LATE_anon_aB3x9_9006_x.ipynb": NEW,
            "typist_79_text.html": "<p>Sorry</p>",
            "o'neil-jonespat_80_9007_x.ipynb": NEW,
            "by_mail.ipynb": NEW,
        }
    )
    assert filed(week) == {
        "smithjo_1204": NEW,
        "smithjo_1305": OLD,
        "张三_77": NEW,
        "de_la_cruz_78": NEW,
        "anon_aB3x9": NEW,
        "typist_79": "no notebook was handed in, only typist_79_text.html",
        "o'neil-jonespat_80": NEW,
        "by_mail": NEW,
    }
    assert records.receipt(week, "张三_77").sender == Sender("张三_77", "canvas", "77", 9004, True)
    late = [each for each in week.students() if records.receipt(week, each).sender.late]
    assert late == ["anon_aB3x9", "张三_77"]


@pytest.mark.parametrize(
    "names",
    [
        ["ann_2027_10_final", "bob_2027_11_final"],
        ["ann_1_2_final", "bob_3_2_final"],
        [f"hw_2_{1000 + n}_student" for n in range(4)],
        ["student_001", "student_002"],
    ],
)
def test_names_that_only_look_like_canvas_are_kept_apart(week, deliver, names):
    deliver({f"{name}.ipynb": NEW for name in names})
    assert week.students() == names


def test_moodle_names(week, deliver):
    remarks = deliver(
        {
            "Jo Smith_11_assignsubmission_file_/x.ipynb": NEW,
            "Jo Smith_11_assignsubmission_onlinetext_/onlinetext.html": "Here it is",
            "Wei Li_12_assignsubmission_file/x.ipynb": NEW,
            "Wei Li_13_assignsubmission_file/x.ipynb": OLD,
            "Ana Ruiz_14_assignsubmission_file_x (1).ipynb": NEW,
            "Sam Roe_15_assignsubmission_file/all.zip": inner_zip({"x.ipynb": NEW}),
            "index.html": "",
        }
    )
    expected = {"Jo Smith": NEW, "Wei Li_12": NEW, "Wei Li_13": OLD, "Ana Ruiz": NEW}
    assert filed(week) == expected | {"Sam Roe": NEW}
    assert remarks == ["Not taken for anyone's hand-in: index.html"]


def test_a_namesake_in_a_later_moodle_zip_replaces_no_one(week, deliver):
    deliver({"Wei Li_12_assignsubmission_file/x.ipynb": OLD})
    deliver({"Wei Li_13_assignsubmission_file/x.ipynb": NEW})
    assert filed(week) == {"Wei Li": OLD, "Wei Li_13": NEW}


@pytest.mark.parametrize("top", ["", "submitted/"])
def test_nbgraders_layout(week, deliver, top):
    files = {
        f"ann/{WEEK}/{FILE}": NEW,
        f"ann/{WEEK}/timestamp.txt": "2027-01-01 10:00:00.000000 UTC",
        f"ann/week01/{FILE}": OLD,
        "bob/week01/x.ipynb": OLD,
        f"cy/{WEEK}/renamed.ipynb": NEW,
    }
    extra = {f"source/{WEEK}/{FILE}": NEW} if top else {}
    deliver({top + name: content for name, content in files.items()} | extra)
    assert filed(week) == {"ann": NEW, "cy": NEW}
    assert (week.folder("submitted", "ann") / "timestamp.txt").exists()


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["class/ann.ipynb", "class/bob.ipynb"], ["ann", "bob"]),
        (["ml_2027_1_class/ann.ipynb", "ml_2027_1_class/bob.ipynb"], ["ann", "bob"]),
        (["class/ann/x.ipynb", "class/bob/x.ipynb"], ["ann", "bob"]),
        (["ann/x (1).ipynb", "ann/x.ipynb"], ["ann"]),
        (["Jo_1_assignsubmission_file/a.ipynb", "Jo_1_assignsubmission_file/b.ipynb"], ["Jo"]),
        (["ann\\x.ipynb", "bob\\x.ipynb"], ["ann", "bob"]),
        ([unicodedata.normalize("NFD", "José.ipynb"), "j.r.r.ipynb"], ["José", "j.r.r"]),
    ],
)
def test_zips_as_people_make_them(week, tmp_path, names, students):
    take_in(week, zipped(tmp_path / "a.ZIP", dict.fromkeys(names, NEW)))
    assert week.students() == students


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("utf-8", ["José", "张 三"]), ("gbk", ["张 三", "李四"]), ("cp850", ["José", "Müller"])],
)
def test_zips_that_do_not_say_how_names_are_encoded(week, tmp_path, encoding, names):
    spelt = {
        letter * len(n.encode(encoding)) + ".ipynb": n
        for letter, n in zip("XY", names, strict=True)
    }
    data = inner_zip(dict.fromkeys(spelt, NEW))
    for placeholder, name in spelt.items():
        data = data.replace(placeholder.encode(), f"{name}.ipynb".encode(encoding))
    take_in(week, write(tmp_path, {"a.zip": data}) / "a.zip")
    assert week.students() == sorted(names)


def test_the_copy_with_the_higher_number_counts_when_times_are_alike(week, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name, content in {"x (10).ipynb": NEW, "x (9).ipynb": OLD, "x.ipynb": OLD}.items():
            archive.writestr(zipfile.ZipInfo(f"ann/{name}"), content)
    take_in(week, tmp_path / "a.zip")
    assert filed(week) == {"ann": NEW}


@pytest.mark.parametrize(
    ("later", "reason"),
    [
        (untouched(), "has no answer in it"),
        ({"cells": [code("def linear_cost(X, y, theta): pass")]}, "holds only 1 of"),
    ],
)
def test_a_blank_or_a_scrap_does_not_hide_the_work(week, deliver, later, reason):
    deliver({"ann_5_901_mine.ipynb": OLD, "ann_5_902_other.ipynb": later})
    assert filed(week) == {"ann_5": OLD}
    assert reason in records.receipt(week, "ann_5").notes[1]


def test_of_files_of_one_age_the_fuller_counts(week, tmp_path):
    begun = as_bytes(notebook_with(WEEK, {"hypothesis": "def hypothesis(X, theta): return 0"}))
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name, content in {"ann/a": NEW, "ann/b": begun, "bob/a": begun, "bob/b": NEW}.items():
            archive.writestr(zipfile.ZipInfo(f"{name}.ipynb"), content)
    take_in(week, tmp_path / "a.zip")
    assert filed(week) == {"ann": NEW, "bob": NEW}


@pytest.mark.parametrize(
    ("first", "by_mail"), [("ann_5_901_x.ipynb", "ann_5.ipynb"), ("ann.ipynb", "ann.ipynb")]
)
def test_the_first_download_again_does_not_undo_a_late_hand_in(week, deliver, first, by_mail):
    deliver({first: OLD})
    deliver({by_mail: NEW})
    for _ in range(2):
        (remark,) = deliver({first: OLD})
        assert "still counts" in remark
    assert list(filed(week).values()) == [NEW]


def test_a_student_can_go_back_by_uploading_the_first_file_again(week, deliver):
    for upload, content in enumerate([OLD, NEW, OLD], 901):
        deliver({f"ann_5_{upload}_x.ipynb": content})
    assert filed(week) == {"ann_5": OLD}


def test_a_new_hand_in_replaces_the_old_which_is_kept(week, deliver):
    deliver({"ann.ipynb": OLD})
    (remark,) = deliver({"ann.ipynb": NEW})
    assert "the latest hand-in counts" in remark
    assert filed(week) == {"ann": NEW}
    assert list(contents(week.root / "replaced").values()) == [OLD]


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ({"ann_5_902_x.ipynb": NEW}, {"ann_5_901_x.ipynb": OLD}),
        (
            {"ann/x.ipynb": NEW, "ann/timestamp.txt": "2027-01-01 10:00:00 UTC"},
            {"ann/x.ipynb": OLD, "ann/timestamp.txt": "2027-01-01T12:00:00+08:00"},
        ),
        ({"ann.ipynb": NEW}, {"ann.pdf": "%PDF"}),
    ],
)
def test_an_older_download_does_not_undo_a_later_one(week, deliver, later, earlier):
    deliver(later)
    (remark,) = deliver(earlier)
    assert "still counts" in remark
    assert list(filed(week).values()) == [NEW]


def test_a_repair_by_the_instructor_outlives_the_same_download(week, deliver):
    deliver({"ann.ipynb": NEW[:-1]})
    week.notebook("submitted", "ann").write_bytes(NEW)
    deliver({"ann.ipynb": NEW[:-1]})
    assert filed(week) == {"ann": NEW}


@pytest.mark.parametrize(
    "part", ["", "submitted", "submitted/ann", f"submitted/ann/{WEEK}/x.ipynb"]
)
def test_the_courses_own_submitted_folder_is_left_alone(week, part):
    write(week.root, {f"submitted/ann/{WEEK}/x.ipynb": NEW, f"source/{WEEK}/{FILE}": NEW})
    before = contents(week.root)
    take_in(week, week.root / part)
    assert contents(week.root) == before


def test_a_course_folder_among_the_hand_ins_is_no_student(week, tmp_path):
    write(tmp_path, {"ann.ipynb": NEW, f"course/source/{WEEK}/{FILE}": NEW})
    take_in(week, tmp_path)
    assert week.students() == ["ann"]


def test_a_zip_writes_nowhere_but_in_the_course(week, tmp_path):
    names = ["../up.ipynb", f"{tmp_path}/abs/x.ipynb", "..\\..\\win.ipynb", "C:/x.ipynb"]
    path = zipped(
        tmp_path / "a.zip", dict.fromkeys([*names, "...ipynb", "n" * 999 + ".ipynb"], NEW)
    )
    take_in(week, path)
    assert sorted(tmp_path.iterdir()) == [path, week.root]
    assert list(filed(week).values()) == [NEW] * 6


def test_unsafe_members_cost_only_their_sender(week, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", len(NEW))
    link = zipfile.ZipInfo("link.ipynb")
    link.external_attr = 0o120777 << 16
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("damaged.ipynb", b"?" * 50)
        archive.writestr("fine.ipynb", NEW)
        archive.writestr("huge.ipynb", NEW + b" ")
        archive.writestr("odd.ipynb", NEW, zipfile.ZIP_BZIP2)
        archive.writestr(link, "../fine.ipynb")
    write(tmp_path, {"a.zip": (tmp_path / "a.zip").read_bytes().replace(b"?" * 50, b"!" * 50)})
    take_in(week, tmp_path / "a.zip")
    found = filed(week)
    assert found.pop("fine") == NEW
    reasons = {"damaged": "damaged", "huge": "larger", "link": "a link", "odd": "unusual"}
    assert all(reasons[name] in reason for name, reason in found.items())
    assert found.keys() == reasons.keys()


@pytest.mark.parametrize(
    ("count", "size", "packed", "message"),
    [(60, 99_000_000, 9_000_000, "limit of 5 GB"), (6, 99_000_000, 99_000, "200 times its size")],
)
def test_an_oversized_zip_is_refused_unread(week, tmp_path, count, size, packed, message):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for number in range(count):
            archive.writestr(f"{number}.ipynb", "")
            archive.filelist[-1].file_size, archive.filelist[-1].compress_size = size, packed
    with pytest.raises(Refusal, match=message):
        take_in(week, tmp_path / "a.zip")
    assert not week.root.exists()


def test_a_zip_of_too_many_files_is_refused(week, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ZIP_FILES", 2)
    with pytest.raises(Refusal, match="limit of 2 zipped files"):
        take_in(week, zipped(tmp_path / "a.zip", dict.fromkeys("abc", "")))


def test_nothing_to_take_in_is_refused(week, tmp_path):
    write(tmp_path, {"cut.zip": inner_zip({"a.ipynb": NEW})[:-30], "none/roster.csv": ""})
    for name, message in [("cut.zip", "damaged"), ("none", "no hand-in"), ("gone", "There is no")]:
        with pytest.raises(Refusal, match=message):
            take_in(week, tmp_path / name)


@pytest.mark.parametrize("other", weeks())
def test_each_week_is_known_by_its_code_alone(other):
    content = as_bytes(notebook_with(other, {}) | {"metadata": {}})
    assert cells_of("x.ipynb", content, other)
    if other != WEEK:
        with pytest.raises(limits.Unusable, match=f"is the notebook of {other}, not of {WEEK}"):
            cells_of("x.ipynb", content, WEEK)
