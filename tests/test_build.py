"""The build, tried on a copy of the project that holds week 2 alone."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest

from course_utils.paths import NOTEBOOKS
from grader.build.__main__ import start_page
from grader.build.staleness import ROOT

LESSON = "week02/multivariate_regression"


@pytest.fixture
def project(tmp_path):
    others = shutil.ignore_patterns("week0[!2]*", "week1*", "__pycache__")
    for folder in ("course_utils", "grader", "data", "notebooks", "solutions"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=others)
    shutil.copy(ROOT / "conftest.py", tmp_path)
    return tmp_path


def run(project, *arguments):
    environment = os.environ | {"PYTHONPATH": str(project)}
    command = [sys.executable, "-m", *arguments]
    return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)


def generated(project):
    return {
        path: path.read_bytes() for kind in ("ipynb", "json") for path in project.rglob(f"*.{kind}")
    }


def replace_in(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_build_follows_its_source_and_is_repeatable(project):
    assert run(project, "grader.build").stdout == ""
    replace_in(project / f"solutions/{LESSON}.md", "a house worth", "a home worth")
    assert run(project, "grader.build").stdout == "Building week02\n"
    assert "a home worth" in (project / f"notebooks/{LESSON}.ipynb").read_text()
    first = generated(project)
    assert run(project, "grader.build", "--force").stdout == "Building week02\n"
    assert generated(project) == first


def test_a_learner_s_answers_are_never_overwritten(project):
    replace_in(project / f"notebooks/{LESSON}.ipynb", "raise NotImplementedError()", "return 1")
    before = generated(project)
    result = run(project, "grader.build", "--force")
    assert result.returncode == 1 and "may hold someone's answers" in result.stderr
    assert generated(project) == before


def test_nbval_fails_on_a_changed_number(project):
    path = project / f"solutions/{LESSON}.ipynb"
    notebook = nbformat.read(path, 4)
    notebook.cells = notebook.cells[:5]
    nbformat.write(notebook, path)
    assert run(project, "pytest", "--nbval", path).returncode == 0
    replace_in(path, "(1615, 3)", "(1616, 3)")
    result = run(project, "pytest", "--nbval", path)
    assert result.returncode == 1 and "1616" in result.stdout


def test_the_start_page_is_fresh():
    assert (NOTEBOOKS / "start.ipynb").read_text() == start_page()
