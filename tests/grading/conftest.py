import shutil

import pytest

from grader.driver import grade
from tests.grading.helpers import WEEK, slipped, solved, write


@pytest.fixture(scope="session")
def _graded_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pair")
    inbox = write(folder / "inbox", {"ann.ipynb": solved(), "bob.ipynb": slipped()})
    grade(folder / "course", WEEK, inbox)
    return folder


@pytest.fixture
def course(_graded_once, tmp_path):
    """A course in which ann has full marks and bob has linear_cost wrong."""
    shutil.copytree(_graded_once, tmp_path, dirs_exist_ok=True)
    return tmp_path / "course"


@pytest.fixture
def inbox(course):
    """The folder from which `course` was graded."""
    return course.with_name("inbox")
