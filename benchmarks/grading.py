"""`mlcourse grade` against stock nbgrader, as whole processes, from hand-ins to feedback."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.measure import duration, table
from course_utils.exercises import exercises, weeks
from grader.demo import Student, hand_in, students
from grader.master import Notebook, role
from grader.reference import solution_path

WEEKS = ("week02", "week05")
CLASS, SAMPLE, CROWD = 200, 30, 2000
PROGRAMS = Path(sys.executable).parent


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    memory: int = 0


def run(folder: Path, *commands: list[str], watch_memory: bool = False) -> Cost:
    """Run commands in `folder`. Memory is the peak of all their processes, sharing counted once."""
    environment = os.environ | {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    before, start, peak = _busy(), time.perf_counter(), 0
    for command in commands:
        with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
            process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
            while watch_memory and process.poll() is None:
                peak = max(peak, _memory(process.pid))
                time.sleep(0.25)
            if process.wait():
                log.seek(0)
                raise RuntimeError(f"{' '.join(command)} failed:\n{log.read()}")
    return Cost(time.perf_counter() - start, _busy() - before, peak)


def _busy() -> float:
    """Return the whole machine's CPU time: that of our forked children is charged to no parent."""
    times = psutil.cpu_times()
    return times.user + times.system


def _memory(pid: int) -> int:
    total = 0
    with suppress(psutil.Error):
        for process in [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]:
            with suppress(psutil.Error):
                used = process.memory_full_info()
                total += getattr(used, "pss", used.rss)
    return total


def stock_course(root: Path, week: str, class_: Iterable[Student]) -> None:
    """Make a course with no settings of ours, and no explorer or demonstration cells to run."""
    solution = solution_path(week)
    hand_in(root / "source" / week / solution.name, _bare(json.loads(solution.read_bytes())))
    for student in class_:
        hand_in(root / "submitted" / student.name / week / solution.name, _bare(student.notebook))
    run(root, ["nbgrader", "generate_assignment", week])


def _bare(notebook: Notebook) -> Notebook:
    cells = [
        cell
        for cell in notebook["cells"]
        if cell["cell_type"] != "code"
        or role(cell, "grade_id")
        or {"setup", "given"}.intersection(cell["metadata"].get("tags", ()))
    ]
    return notebook | {"cells": cells}


def stock(week: str, size: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        stock_course(Path(folder), week, students(week, size))
        steps = [["nbgrader", step, week] for step in ("autograde", "generate_feedback")]
        return run(Path(folder), *steps)


def ours(week: str, size: int, *, watch_memory: bool = False) -> Cost:
    """Grade a class into a new course folder, and make sure that the marks are the right ones."""
    points = {name: exercise.max_points for name, exercise in exercises(week).items()}
    with tempfile.TemporaryDirectory() as name:
        folder, expected = Path(name), {}
        for student in students(week, size):
            hand_in(folder / "class" / f"{student.name}.ipynb", student.notebook)
            expected[student.name] = sum(points[name] for name in points.keys() - student.slips)
        command = ["mlcourse", "grade", week, "class", "--course", "course"]
        cost = run(folder, command, watch_memory=watch_memory)
        with open(folder / "course" / "grades" / f"{week}.csv", encoding="utf-8") as file:
            scores = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
    # A slip may leave some parts of its exercise right, but never all of them.
    full = sum(points.values())
    for name, least in expected.items():
        if scores[name] < least or (least < full <= scores[name]):
            raise RuntimeError(f"{name} has {scores[name]} points, and should have {least}.")
    return cost


def _rows(week: str, *, with_crowd: bool) -> Iterator[list[str]]:
    def row(size: str, theirs: Cost, mine: Cost) -> list[str]:
        times = [theirs.wall, mine.wall, theirs.cpu, mine.cpu]
        ratios = [f"{theirs.wall / mine.wall:.1f}×", f"{theirs.cpu / mine.cpu:.1f}×"]
        return [week, size, *map(duration, times), *ratios]

    for side in (stock, ours):  # unmeasured: compiles the bytecode of whatever each imports
        side(week, 1)
    one, sample = stock(week, 1), stock(week, SAMPLE)
    yield row("1", one, ours(week, 1))

    def projected(size: int) -> Cost:
        steps = (size - 1) / (SAMPLE - 1)
        wall = one.wall + steps * (sample.wall - one.wall)
        return Cost(wall, one.cpu + steps * (sample.cpu - one.cpu))

    usual = ours(week, CLASS)
    yield row(str(CLASS), projected(CLASS), usual)
    if with_crowd:
        crowd = ours(week, CROWD, watch_memory=True)
        growth = f"{crowd.wall / usual.wall:.1f} times as long, {crowd.memory / 1e6:.0f} MB"
        yield row(f"{CROWD:,} ({growth})", projected(CROWD), crowd)


def main() -> None:
    table(
        f"Grading, with feedback (stock is timed on 1 and {SAMPLE} hand-ins and projected; "
        "CPU time is the whole machine's)",
        ["Week", "Hand-ins", "Stock", "Ours", "Stock CPU", "Our CPU", "Faster", "Less CPU"],
        (
            row
            for week in WEEKS
            if week in weeks()
            for row in _rows(week, with_crowd=week == WEEKS[0])
        ),
    )


if __name__ == "__main__":
    main()
