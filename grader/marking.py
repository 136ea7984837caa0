"""The one marking function: a submission's cells in, a mark for every check out.

All of a student's answers first run in one child. That settles those that pass, which is most.
One that fails is tried again in children of its own, so that nothing else can be the cause.
"""

import hashlib
import os
import pickle
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Self, TypeVar

import course_utils
from course_utils.answers import Cell, Notebook, Version, parse, read_cells
from course_utils.checking.exercise import Exercise
from course_utils.checking.judge import NOT_STARTED
from course_utils.checking.key import Key
from course_utils.exercises import exercises
from grader import verdicts
from grader.reference import reference, solution_path
from grader.running import limits
from grader.running.runner import CannotConfine, Runner, Stopped, Task
from grader.verdicts import Mark

__all__ = ["CannotConfine", "Mark", "Marker", "Marks", "fingerprint"]

K = TypeVar("K")
MOST_NOTES = 5


@dataclass(frozen=True)
class Marks:
    """One submission's results.

    checks: by nbgrader's grade_id. code: for each exercise, the cell that counted, or "".
    notes: remarks for the student that belong to no one check.
    """

    checks: dict[str, Mark]
    code: dict[str, str]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Question:
    """An exercise with its hidden key, those cases as a child takes them, and its solution."""

    exercise: Exercise
    key: Key
    cases: bytes
    solution: Cell

    def task(self, version: Version, *, shared: bool = False) -> Task:
        seconds = limits.LONG_SECONDS if self.exercise.call else limits.SECONDS
        share = limits.SHARED_SECONDS / limits.SECONDS if shared else 1
        return Task(version, self.exercise.name, self.cases, seconds * share)

    def marks(self, version: Version, reply: bytes | Stopped) -> tuple[Mark, ...]:
        return verdicts.of_answer(self.exercise, self.key, version, reply)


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
        self._questions: dict[str, _Question] = {}
        self._runner = Runner(week, confined=confined)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._runner.close()

    def mark(self, cells: Sequence[Any]) -> Marks:
        """Mark one submission's nbformat cells. Raise ValueError if they hold too much code."""
        self._draw_questions()
        return self._mark(cells, read_cells(cells))

    def mark_all(
        self, submissions: Iterable[tuple[K, Sequence[Any]]]
    ) -> Iterator[tuple[K, Marks | Exception]]:
        """Mark on every core, and yield each result as it is ready, so not always in order."""
        self._draw_questions()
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
        try:  # Parsing stays in one thread, as it changes the warning filters.
            parsed = read_cells(cells)
        except (ValueError, TypeError) as error:
            refused: Future[Marks] = Future()
            refused.set_exception(error)
            return refused
        return pool.submit(self._mark, cells, parsed)

    def _draw_questions(self) -> None:
        if not self._questions:
            solved, questions = reference(self._week), {}
            for name, exercise in exercises(self._week).items():
                key = solved.key(exercise, self._seed)
                solution = parse(solved.answers[name])
                questions[name] = _Question(exercise, key, pickle.dumps(key.cases), solution)
            self._questions = questions

    def _mark(self, cells: Sequence[Any], parsed: list[Cell]) -> Marks:
        notebook = Notebook([self._given, *parsed])
        likeliest = {
            name: version
            for name in self._questions
            if (version := next(notebook.versions(name), None))
        }
        tasks = [self._questions[name].task(each, shared=True) for name, each in likeliest.items()]
        shared = dict(zip(likeliest, self._runner.run(tasks) if tasks else [], strict=False))

        checks, code = {}, {}
        wrong: dict[str, Mark] = {}
        for name, question in self._questions.items():
            marks: tuple[Mark, ...] = ()
            if name in likeliest:
                version = likeliest[name]
                if name in shared:
                    marks = question.marks(version, shared[name])
                if not marks or not _all_passed(marks):
                    marks, version = self._try_apart(question, notebook, wrong, marks)
                code[name] = version.source
                # An answer that earned its points by another version is still a bad one to call.
                if not _all_passed(marks) or version.statements != likeliest[name].statements:
                    wrong[name] = marks[-1]
            else:
                cell = Notebook(parsed).unfinished(name)
                wrong[name], code[name] = _without_code(cell), cell.source if cell else ""
                marks = (wrong[name],) * len(question.exercise.parts)
            for part, mark in enumerate(marks, 1):
                checks[question.exercise.check_id(part)] = mark
        if self._tests:
            checks |= self._plain_tests(cells, parsed)
        return Marks(checks, code, _notes(parsed))

    def _try_apart(
        self,
        question: _Question,
        notebook: Notebook,
        wrong: dict[str, Mark],
        shared: tuple[Mark, ...],
    ) -> tuple[tuple[Mark, ...], Version]:
        """Return the marks of the first try, raised by whatever passes in any other."""
        tries = self._tries(question, notebook, wrong)
        best, counted = next(tries)
        best = _better(best, shared) if shared else best
        while not _all_passed(best) and (another := next(tries, None)):
            if (raised := _better(best, another[0])) != best:
                best, counted = raised, another[1]
        return best, counted

    def _tries(
        self, question: _Question, notebook: Notebook, wrong: dict[str, Mark]
    ) -> Iterator[tuple[tuple[Mark, ...], Version]]:
        """Run each version in a child of its own: with wrong prerequisites replaced, and as is."""
        name = question.exercise.name

        def run(version: Version) -> tuple[Mark, ...]:
            return question.marks(version, *self._runner.run([question.task(version)]))

        for index, version in enumerate(notebook.versions(name)):
            replaced: list[str] = []
            mended = version
            # A solution may itself call an answer that is wrong.
            while more := [each for each in wrong if each in mended.uses and each not in replaced]:
                replaced += more
                solutions = {each: self._questions[each].solution for each in replaced}
                versions = islice(notebook.replacing(solutions).versions(name), index + 1)
                mended = [version, *versions][-1]
            if replaced:
                marks = tuple(verdicts.of_retry(m, question.key, replaced) for m in run(mended))
                yield marks, version
            if not any(wrong[each].mistake == "timeout" for each in replaced):
                yield run(version), version

    def _plain_tests(self, cells: Sequence[Any], parsed: list[Cell]) -> dict[str, Mark]:
        """Run each test where the student's copy of it stands, or else at the notebook's end."""
        left = dict(self._tests)
        row = [left.pop(_grade_id(raw), cell) for raw, cell in zip(cells, parsed, strict=True)]
        notebook = Notebook([self._given, *row, *left.values()])
        marks = {}
        for name, test in self._tests.items():
            code = tuple(statement.code for statement in test.statements)
            for version in notebook.leading_to(test):
                task = Task(version, "", code, limits.LONG_SECONDS)
                marks[name] = verdicts.of_test(*self._runner.run([task]))
                if marks[name].mistake != "test_failed":
                    break
        return marks


def fingerprint(week: str) -> str:
    """Return a digest of everything but the seed that a week's marks depend on."""
    solved = reference(week)
    toolbox, grader = Path(course_utils.__file__).parent, Path(__file__).parent
    files = [
        solution_path(week).with_name("mistakes.py"),
        toolbox / "exercises" / f"{week}.py",
        *(path for path in (toolbox / "exercises").glob("*.py") if path.name[:4] != "week"),
        *(toolbox / "checking").glob("*.py"),
        *(toolbox / "answers").glob("*.py"),
        *(grader / "running").glob("*.py"),
        *(grader / f"{name}.py" for name in ("marking", "reference", "verdicts")),
    ]
    texts = sorted(path.read_text(encoding="utf-8") for path in files)
    return hashlib.sha256(repr([solved.given, solved.answers, texts]).encode()).hexdigest()


def _plain_test(name: str, source: str) -> Cell:
    cell = parse(source)
    if cell.error or cell.text.startswith("get_ipython().run_cell_magic"):
        raise ValueError(f"The test cell {name} cannot run: {cell.error or 'it is not Python'}.")
    return Cell(source, cell.text, cell.statements)  # A copy, to tell it from any equal cell.


def _grade_id(cell: Any) -> str:
    try:
        return str(cell["metadata"]["nbgrader"]["grade_id"])
    except (KeyError, TypeError):
        return ""


def _all_passed(marks: tuple[Mark, ...]) -> bool:
    return all(mark.passed for mark in marks)


def _better(marks: tuple[Mark, ...], others: tuple[Mark, ...]) -> tuple[Mark, ...]:
    pairs = zip(marks, others, strict=True)
    return tuple(other if other.passed and not mark.passed else mark for mark, other in pairs)


def _without_code(cell: Cell | None) -> Mark:
    if cell is None:
        return Mark(False, "missing", "is not in the notebook", "Keep the lesson's `def` line.")
    if cell.error:
        return Mark(False, "syntax_error", "cannot run", f"In its cell, {cell.error}.")
    return Mark(False, NOT_STARTED.mistake, NOT_STARTED.summary)


def _notes(cells: list[Cell]) -> tuple[str, ...]:
    broken = ((number, cell) for number, cell in enumerate(cells, 1) if cell.error)
    return tuple(f"Cell {n} cannot run: {cell.error}." for n, cell in islice(broken, MOST_NOTES))
