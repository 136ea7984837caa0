"""What is shipped, and what importing it costs."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

from grader.cli import main

ROOT = Path(__file__).parents[1]
FROM_PIP = {"landlockpy", "python-calamine", "seccompy"}


def test_conda_and_pip_ask_for_the_same_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pip = {each for each in project["dependencies"] if re.split("[<>=]", each)[0] not in FROM_PIP}
    *conda, _, last = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    named_as_on_pypi = {each.replace("matplotlib-base", "matplotlib") for each in conda}
    assert named_as_on_pypi == pip | {"python" + project["requires-python"]}
    assert last == {"pip": ["."]}


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import course_utils, grader.cli", "numpy nbgrader matplotlib"),
        ("from course_utils import check", "grader nbgrader matplotlib scipy"),
        ("from course_utils.models import *", "matplotlib IPython ipywidgets sklearn"),
    ],
)
def test_imports_stay_light_and_point_one_way(code, unwanted):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not set(loaded).intersection(unwanted.split())


def test_the_learner_s_side_needs_nothing_posix_or_of_the_grader():
    banned = r"^\s*(import|from) (grader|sklearn|fcntl|resource|pwd|termios|signal)\b|os\.fork"
    for path in (ROOT / "course_utils").rglob("*.py"):
        assert not re.search(banned, path.read_text(), re.MULTILINE), path


def test_a_handout_holds_no_solution(tmp_path, capsys):
    assert main(["handout", str(tmp_path)]) == 0
    top = {"LICENSE", "README.md", "course_utils", "data", "notebooks", "pyproject.toml"}
    assert {path.name for path in tmp_path.iterdir()} == top
    assert "MIT" in (tmp_path / "LICENSE").read_text()
    assert not [p for p in tmp_path.rglob("*.*") if b"BEGIN SOLUTION" in p.read_bytes()]
    assert main(["handout", str(tmp_path)]) == 2
    assert "already exists" in capsys.readouterr().err
