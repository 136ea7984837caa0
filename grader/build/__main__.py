"""`python -m grader.build [weekNN ...]`: regenerate whatever is stale."""

import argparse
import json
import shutil
import sys
from pathlib import Path

import nbformat

from course_utils.checking.key import STORED
from course_utils.editions import is_untouched
from course_utils.errors import Refusal
from course_utils.exercises import exercises, weeks
from course_utils.paths import NOTEBOOKS
from grader.build.release import released, stamped
from grader.build.solution import executed
from grader.build.source import read_source
from grader.build.staleness import is_stale, record_build
from grader.reference import SOLUTIONS, Reference


def build_week(week: str) -> None:
    (path,) = (SOLUTIONS / week).glob("*.md")
    learners = NOTEBOOKS / week / f"{path.stem}.ipynb"
    _require_untouched(learners)
    source = read_source(path, exercises(week))
    reference = Reference.of(source, path.parent)
    keys = {name: reference.key(exercise) for name, exercise in exercises(week).items()}
    shutil.rmtree(STORED / week, ignore_errors=True)
    for name, key in keys.items():
        _write(STORED / week / f"{name}.json", key.dumps())
    solution = executed(source)
    _write(path.with_suffix(".ipynb"), nbformat.writes(solution) + "\n")
    _write(learners, nbformat.writes(released(solution, week)) + "\n")
    record_build(week)


def start_page() -> str:
    return nbformat.writes(stamped(read_source(SOLUTIONS / "start.md", {}))) + "\n"


def _require_untouched(path: Path) -> None:
    if path.exists() and not is_untouched(json.loads(path.read_bytes())):
        raise Refusal(
            f"{path} has been edited, and may hold someone's answers. "
            "Move it somewhere else, and build again."
        )


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m grader.build", description=__doc__)
    parser.add_argument("weeks", nargs="*", metavar="weekNN", help="default: all, and start page")
    parser.add_argument("--force", action="store_true", help="rebuild even what is up to date")
    arguments = parser.parse_args()
    try:
        if unknown := set(arguments.weeks).difference(weeks()):
            raise Refusal(f"There is no course_utils/exercises/{min(unknown)}.py")
        for week in arguments.weeks or weeks():
            if arguments.force or is_stale(week):
                print(f"Building {week}", flush=True)
                build_week(week)
        if not arguments.weeks:
            _require_untouched(NOTEBOOKS / "start.ipynb")
            _write(NOTEBOOKS / "start.ipynb", start_page())
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
