"""Everything that a learner waits for: commands, notebooks, checks and explorers."""

import gc
import io
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import nbformat
from nbclient import NotebookClient

from benchmarks.browser import MLCOURSE, running_lab
from benchmarks.measure import duration, seconds, table
from course_utils import check
from course_utils.exercises import exercises, weeks
from course_utils.paths import NOTEBOOKS
from course_utils.workspace.lessons import copy_missing
from grader.demo import hand_in, notebook_with
from grader.reference import reference, solution_path

Row = tuple[object, ...]


def main() -> None:
    table("Commands", ("Command", "Time", "× `import numpy`"), _commands())
    header = ("Week", "First cell", "Run All, untouched", "Run All, solved", "Slowest check")
    table("Notebooks", header, map(_notebook, weeks()))
    header = ("Explorer", "Opens in", "Median frame", "Slowest frame", "Slowest to settle")
    table("Explorers, in the kernel", header, _explorers())


def _commands() -> Iterator[Row]:
    def timed(*command: object, repeats: int = 9) -> float:
        words = list(map(str, command))
        return seconds(lambda: subprocess.run(words, check=True, capture_output=True), repeats)

    numpy = timed(sys.executable, "-c", "import numpy")
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch, "work")
        copy_missing(work)
        times = {
            "`import numpy`": numpy,
            "`import course_utils`": timed(sys.executable, "-c", "import course_utils"),
            "`mlcourse --help`": timed(MLCOURSE, "--help"),
            "`mlcourse update`, nothing new": timed(MLCOURSE, "update", work),
            "`mlcourse progress`, nothing solved": timed(MLCOURSE, "progress", work),
        }
        for week in weeks():
            solved = notebook_with(week, reference(week).answers)
            hand_in(work / week / solution_path(week).name, solved)
        times["`mlcourse progress`, all solved"] = timed(MLCOURSE, "progress", work, repeats=3)
        times["`mlcourse handout`"] = timed(MLCOURSE, "handout", f"{scratch}/h.zip", repeats=1)
        start = time.perf_counter()
        with running_lab(work):
            times["`mlcourse lab`, until it serves"] = time.perf_counter() - start
    return ((name, duration(taken), f"{taken / numpy:.1f}") for name, taken in times.items())


def _notebook(week: str) -> Row:
    first, untouched = _run_all(NOTEBOOKS / week / solution_path(week).name)
    checks = {name: _slowest_check(week, name) for name in exercises(week)}
    slowest = max(checks, key=checks.__getitem__)
    times = (first, untouched, _run_all(solution_path(week))[1])
    return week, *map(duration, times), f"{duration(checks[slowest])} (`{slowest}`)"


def _run_all(path: Path) -> tuple[float, float]:
    """Return the time of the first code cell and of all cells, once the kernel has started."""
    stamps: list[float] = []

    def stamp(**_: Any) -> None:
        stamps.append(time.perf_counter())

    notebook = nbformat.read(path, 4)
    client = NotebookClient(notebook, on_cell_execute=stamp, on_cell_executed=stamp)
    client.execute(stderr=subprocess.DEVNULL)
    return stamps[1] - stamps[0], stamps[-1] - stamps[0]


def _slowest_check(week: str, name: str) -> float:
    """Time `check`, once each, on the solution and on every known mistake."""
    solved = reference(week)
    known = (each for each in solved.mistakes if each.exercise == name)
    sources = [None, *(source for each in known for source in each.sources(solved.answers[name]))]

    def checked(function: Any) -> None:
        with redirect_stdout(io.StringIO()), suppress(AssertionError):
            check(function)

    gc.collect()  # or sweeping up the notebooks that this process has run is charged to a check
    return max(seconds(partial(checked, solved.function(name, each)), 1) for each in sources)


def _explorers() -> Iterator[Row]:
    for week in weeks():
        module = import_module(f"course_utils.explorers.{week}")
        for name in module.__all__:
            yield f"{week} `{name}`", *map(duration, _frames(getattr(module, name)))


def _frames(make: Any) -> tuple[float, ...]:
    """Move each control to values drawn at random, and time the first picture and the last."""
    start = time.perf_counter()
    explorer = make()
    opened = time.perf_counter() - start
    shown: list[float] = []
    explorer.image.observe(lambda _: shown.append(time.perf_counter()), "value")
    rng, firsts, lasts = random.Random(0), [], []
    for control in list(explorer.controls.values()) * 8:
        shown.clear()
        start = time.perf_counter()
        control.value = _another_value(control, rng)
        if shown:
            firsts.append(shown[0] - start)
            lasts.append(shown[-1] - start)
    return opened, statistics.median(firsts), max(firsts), max(lasts)


def _another_value(control: Any, rng: random.Random) -> object:
    if isinstance(control, widgets.Checkbox):
        return not control.value
    if isinstance(control, widgets.Dropdown):
        return rng.choice([option for option in control.options if option != control.value])
    if isinstance(control, widgets.IntSlider):
        return rng.randrange(control.min, control.max + 1, control.step)
    position = rng.uniform(control.min, control.max)
    return 10**position if isinstance(control, widgets.FloatLogSlider) else position
