"""Marking a class: the week's hidden keys, the warm process, and a submission on every core."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, Self, TypeVar

import course_utils
from course_utils.answers import Cell, parse, read_cells
from course_utils.exercises import exercises
from grader.marking.sitting import Marks, Paper, Question, Sitting
from grader.reference import reference, solution_path
from grader.running.inputs import pack
from grader.running.runner import Runner
from grader.running.starting import CannotConfine

K = TypeVar("K")


class Marker:
    """Marks submissions of one week on inputs drawn from `seed`. Use it in a `with` statement.

    `plain_tests` maps the grade_id of each of the instructor's own test cells to its source.
    Making a Marker does not wait for its warm process, so make it early.
    """

    def __init__(
        self, week: str, seed: int, *, confined: bool = True, plain_tests: Mapping[str, str] = {}
    ) -> None:
        self._week, self._seed = week, seed
        self._tests = {name: _plain_test(name, source) for name, source in plain_tests.items()}
        self._given = parse(reference(week).given)
        lesson_data = f"course_utils.explorers.{week}_data"
        self._runner = Runner(self._given.statements, lesson_data, confined=confined)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._runner.close()

    def mark(self, cells: Sequence[Any]) -> Marks:
        """Mark one submission's nbformat cells. Raise ValueError if they hold too much code."""
        return self._sitting(self._paper, cells).marks()

    def mark_all(
        self, submissions: Iterable[tuple[K, Sequence[Any]]]
    ) -> Iterator[tuple[K, Marks | Exception]]:
        """Mark on every core, and yield each result as it is ready, so not always in order."""
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        workers = (cores or 1) + 1
        waiting = iter(submissions)
        running: dict[Future[Marks], K] = {}
        pool = ThreadPoolExecutor(workers)
        try:
            while True:
                for name, cells in islice(waiting, 4 * workers - len(running)):
                    running[self._start(pool, cells)] = name
                if not running:
                    return
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    error = future.exception()
                    if isinstance(error, CannotConfine):
                        raise error
                    result = error if isinstance(error, Exception) else future.result()
                    yield running.pop(future), result
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _start(self, pool: ThreadPoolExecutor, cells: Sequence[Any]) -> Future[Marks]:
        # Keys are drawn and cells parsed in the caller's thread, as both set the warning filters.
        paper = self._paper
        try:
            return pool.submit(self._sitting(paper, cells).marks)
        except (ValueError, TypeError) as error:
            refused: Future[Marks] = Future()
            refused.set_exception(error)
            return refused

    def _sitting(self, paper: Paper, cells: Sequence[Any]) -> Sitting:
        return Sitting(paper, self._runner, read_cells(cells), list(map(_grade_id, cells)))

    @cached_property
    def _paper(self) -> Paper:
        solved, questions = reference(self._week), {}
        for name, exercise in exercises(self._week).items():
            key = solved.key(exercise, self._seed)
            solution = parse(solved.answers[name])
            questions[name] = Question(exercise, key, pack(exercise, key.cases), solution)
        return Paper(self._given, questions, self._tests)


def fingerprint(week: str) -> str:
    """Return a digest of everything but the seed that a week's marks depend on."""
    solved = reference(week)
    toolbox, grader = Path(course_utils.__file__).parent, Path(__file__).parents[1]
    files = [
        solution_path(week).with_name("mistakes.py"),
        toolbox / "exercises" / f"{week}.py",
        *(path for path in (toolbox / "exercises").glob("*.py") if path.name[:4] != "week"),
        *(toolbox / "models").glob("*.py"),  # Some cases are drawn with the engine.
        *(toolbox / "explorers").glob(f"{week}_data.py"),
        *(toolbox / "checking").glob("*.py"),
        *(toolbox / "answers").glob("*.py"),
        *(grader / "running").glob("*.py"),
        *(grader / "marking").glob("*.py"),
        grader / "reference.py",
    ]
    texts = sorted(path.read_text(encoding="utf-8") for path in files)
    return hashlib.sha256(repr([solved.given, solved.answers, texts]).encode()).hexdigest()


def _plain_test(name: str, source: str) -> Cell:
    cell = parse(source)
    if cell.error or cell.text.startswith("get_ipython().run_cell_magic"):
        raise ValueError(f"The test cell {name} cannot run: {cell.error or 'it is not Python'}.")
    return replace(cell)  # A copy, to tell it from any equal cell.


def _grade_id(cell: Any) -> str:
    try:
        return str(cell["metadata"]["nbgrader"]["grade_id"])
    except (KeyError, TypeError):
        return ""
