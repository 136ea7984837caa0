"""Installing the course outside its checkout, in each documented way that pip offers."""

import csv
import json
import os
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path

import pytest

from benchmarks.browser import running_lab
from course_utils.exercises import weeks
from grader.cli import main
from grader.demo import hand_in, notebook_with
from grader.reference import reference

pytestmark = pytest.mark.install

ROOT = Path(__file__).parents[2]
UV = Path(sys.executable).with_name("uv")
EVERYTHING_LOADS = """
import course_utils, course_utils.data as data
assert "site-packages" in course_utils.__file__
assert all(getattr(data, name)() is not None for name in dir(data) if name.startswith("load_"))
assert all(getattr(course_utils, name) for name in course_utils.__all__)
"""


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def installed(what, folder):
    """Install with the newest versions that the ranges allow, as pip would."""
    run(UV, "venv", "--python", sys.executable, "env", cwd=folder)
    run(UV, "pip", "install", "--python", "env", what, cwd=folder)
    return folder / "env/bin"


def assert_a_learner_can_work(programs, folder):
    run(programs / "python", "-c", EVERYTHING_LOADS, cwd=folder)
    with running_lab(folder / "work", programs / "mlcourse") as lab:
        listing = json.load(urllib.request.urlopen(f"{lab.url}api/contents?token={lab.token}"))
    assert sorted(entry["name"] for entry in listing["content"]) == ["start.ipynb", *weeks()]
    solved = folder / "work/week02/multivariate_regression.ipynb"
    hand_in(solved, notebook_with("week02", reference("week02").answers))
    assert "17/17" in run(programs / "mlcourse", "progress", cwd=folder)
    run(programs / "jupyter", "execute", solved, cwd=folder)
    return solved


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_course_teaches_and_grades(way, tmp_path):
    if way == "wheel":
        run(UV, "build", "--wheel", "--out-dir", tmp_path, cwd=ROOT)
    what = next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}")
    programs = installed(what, tmp_path)
    solved = assert_a_learner_can_work(programs, tmp_path)
    run(programs / "mlcourse", "grade", "week02", solved, "--course", "course", cwd=tmp_path)
    (row,) = csv.DictReader((tmp_path / "course/grades/week02.csv").open(encoding="utf-8-sig"))
    assert (row["status"], float(row["score"])) == ("graded", 17)
    run(programs / "mlcourse", "handout", cwd=tmp_path)


def test_a_handout_installs_and_checks_on_its_own(tmp_path):
    assert main(["handout", str(tmp_path / "handout.zip")]) == 0
    zipfile.ZipFile(tmp_path / "handout.zip").extractall(tmp_path)
    programs = installed(tmp_path / "mlcourse", tmp_path)
    assert_a_learner_can_work(programs, tmp_path)
    assert "grade" not in run(programs / "mlcourse", "--help", cwd=tmp_path)
