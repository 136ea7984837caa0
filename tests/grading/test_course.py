import subprocess

from grader.course import opened
from tests.grading.helpers import WEEK


def seen_by_git(folder):
    subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)
    untracked = ["git", "ls-files", "--others", "--exclude-standard"]
    return subprocess.check_output(untracked, cwd=folder, text=True).splitlines()


def test_a_new_course_folder_stays_out_of_git(course):
    assert seen_by_git(course.parent) == ["inbox/ann.ipynb", "inbox/bob.ipynb"]


def test_in_an_existing_folder_only_the_secrets_stay_out_of_git(tmp_path):
    (tmp_path / "syllabus.txt").write_text("Week 2")
    with opened(tmp_path, WEEK):
        assert seen_by_git(tmp_path) == ["nbgrader_config.py", "syllabus.txt"]
