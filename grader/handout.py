"""`mlcourse handout`: the learner's side of the course, as a project that installs on its own."""

import json
import shutil
import tempfile
from argparse import Namespace
from pathlib import Path
from typing import Any

from course_utils.errors import Refusal
from course_utils.paths import DATA, NOTEBOOKS, PACKAGE

PYPROJECT = """\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "mlcourse"
version = "{version}"
requires-python = "{python}"
dependencies = {dependencies}
scripts.mlcourse = "course_utils.cli:main"

[tool.hatch.build.targets.wheel]
packages = ["course_utils"]
force-include.data = "course_utils/_shipped/data"
force-include.notebooks = "course_utils/_shipped/notebooks"
"""

README = r"""# mlcourse

A hands-on machine-learning course. You need Python {python}. In this folder, run:

    python3 -m venv .venv
    .venv/bin/pip install .
    .venv/bin/mlcourse lab

On Windows:

    py -m venv .venv
    .venv\Scripts\pip install .
    .venv\Scripts\mlcourse lab

JupyterLab opens on the start page. Next time, the last line is enough. Your notebooks are in
`work`, and `mlcourse progress` shows your points.
"""


def add_commands(commands: Any) -> None:
    about = "make a bundle for learners that holds no solutions"
    parser = commands.add_parser("handout", help=about, description=f"{about.capitalize()}.")
    parser.add_argument(
        "out",
        metavar="OUT",
        type=Path,
        nargs="?",
        default=Path("mlcourse-handout.zip"),
        help="a new folder, or a new .zip file (default: %(default)s)",
    )
    parser.set_defaults(run=_handout)


def _handout(args: Namespace) -> int:
    out = args.out
    if out.is_file() or (out.is_dir() and any(out.iterdir())):
        raise Refusal(f"{out} already exists. Remove it, or choose another name.")
    if out.suffix.lower() == ".zip":
        with tempfile.TemporaryDirectory() as scratch:
            _write(Path(scratch, "mlcourse"))
            archive = shutil.make_archive(f"{scratch}/handout", "zip", scratch, "mlcourse")
            out.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(archive, out)
    else:
        _write(out)
    print(f"The handout is in {out}. Its README tells learners how to start.")
    return 0


def _write(folder: Path) -> None:
    from importlib.metadata import distribution

    from course_utils.editions import is_untouched
    from course_utils.workspace.lessons import copy_missing, lessons, read

    for lesson in lessons():
        if not is_untouched(read(NOTEBOOKS / lesson)):
            raise Refusal(f"{NOTEBOOKS / lesson} has been edited, so it may hold answers.")
    copy_missing(folder / "notebooks")
    clutter = (".*", "__pycache__", "_shipped")
    shutil.copytree(PACKAGE, folder / PACKAGE.name, ignore=shutil.ignore_patterns(*clutter))
    shutil.copytree(DATA, folder / "data", ignore=shutil.ignore_patterns(*clutter))
    course = distribution("mlcourse")
    facts = {
        "version": course.version,
        "python": course.metadata["Requires-Python"],
        "dependencies": json.dumps(course.requires, indent=4),
    }
    texts = {
        "pyproject.toml": PYPROJECT.format(**facts),
        "README.md": README.format(**facts),
        "LICENSE": course.read_text("licenses/LICENSE") or "",
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
