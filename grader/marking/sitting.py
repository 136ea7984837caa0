"""Marking one submission: what is run, in which child, and which result counts.

All of a student's answers first run in one child. That settles those that pass, which is most.
One that fails is tried again in a child of its own wherever something else could be the cause:
an answer that patched a library or used up the memory, a wrong prerequisite, a later definition.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from course_utils.answers import Cell, Notebook, Version
from course_utils.checking.exercise import Exercise
from course_utils.checking.key import Key
from grader.marking import verdicts
from grader.marking.verdicts import Mark
from grader.running import limits
from grader.running.runner import Runner, Stopped, Task

MOST_NOTES = 5
MOST_REMEMBERED = 1000
Parts = tuple[Mark, ...]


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
class Question:
    """An exercise with its hidden key, the key's cases as a child takes them, and its solution."""

    exercise: Exercise
    key: Key
    cases: bytes
    solution: Cell
    _passing: set[bytes] = field(default_factory=set)

    def task(self, version: Version, share: float) -> Task:
        seconds = limits.LONG_SECONDS if self.exercise.call else limits.SECONDS
        return Task(version, self.exercise.name, self.cases, share * seconds)

    def marks(self, version: Version, reply: bytes | Stopped) -> Parts:
        """Judge a reply. Right answers often agree to the last bit, and are judged once."""
        if isinstance(reply, Stopped):
            return (verdicts.STOPPED[reply.cause],) * len(self.exercise.parts)
        digest = hashlib.sha256(reply).digest()
        if digest in self._passing:
            return (verdicts.PASSED,) * len(self.exercise.parts)
        marks = verdicts.of_answer(self.exercise, self.key, version, reply)
        if _all_passed(marks) and len(self._passing) < MOST_REMEMBERED:
            self._passing.add(digest)
        return marks


@dataclass(frozen=True)
class Paper:
    """What every student is marked on: the given code, the questions and the plain tests."""

    given: Cell
    questions: dict[str, Question]
    tests: dict[str, Cell]


class Sitting:
    """The marking of one submission. `grade_ids` has an entry, perhaps "", for each cell."""

    def __init__(
        self, paper: Paper, runner: Runner, cells: list[Cell], grade_ids: list[str]
    ) -> None:
        self._paper, self._runner, self._cells, self._grade_ids = paper, runner, cells, grade_ids
        self._notebook = Notebook(cells, [paper.given])
        self._wrong: list[str] = []  # the exercises so far that are no good to call
        self._endless: set[str] = set()
        self._timeouts = 0
        self._meddled = False

    def marks(self) -> Marks:
        questions = self._paper.questions
        likeliest = {
            name: version
            for name in questions
            if (version := next(self._notebook.versions(name), None))
        }
        tasks = [questions[name].task(each, limits.SHARED) for name, each in likeliest.items()]
        replies = dict(zip(likeliest, self._runner.run(tasks) if tasks else [], strict=False))
        self._meddled = any(each.meddles for task in tasks for each in task.version.statements)

        checks: dict[str, Mark] = {}
        code = {}
        for name, question in questions.items():
            if name in likeliest:
                marks, code[name] = self._answered(question, likeliest[name], replies.get(name))
            else:
                cell = self._notebook.unfinished(name)
                marks = (verdicts.of_unfinished(cell),) * len(question.exercise.parts)
                code[name] = cell.source if cell else ""
                self._wrong.append(name)
            checks |= {question.exercise.check_id(i): mark for i, mark in enumerate(marks, 1)}
        return Marks(checks | dict(self._plain_tests()), code, self._notes())

    def _answered(
        self, question: Question, likeliest: Version, reply: bytes | Stopped | None
    ) -> tuple[Parts, str]:
        """Return the marks of the first try, raised by whatever passes in any other."""
        name = question.exercise.name
        shared = question.marks(likeliest, reply) if reply else None
        if shared and _all_passed(shared):
            if not likeliest.uses.isdisjoint(self._wrong):  # It may only be making up for that.
                self._wrong.append(name)
            return shared, likeliest.source
        is_own = shared and not self._meddled and all(map(verdicts.is_own_doing, shared))
        tries = self._tries(question, shared if is_own else None)
        first, counted = next(tries)
        best = _better(first, shared or first)
        while not _all_passed(best) and (another := next(tries, None)):
            if (raised := _better(best, another[0])) != best:
                best, counted = raised, another[1]
        # Whichever try earns the points, later answers are likely to call the first.
        if not _all_passed(first):
            self._wrong.append(name)
        if verdicts.STOPPED["time"] in best:
            self._endless.add(name)
        return best, counted.source

    def _tries(self, question: Question, known: Parts | None) -> Iterator[tuple[Parts, Version]]:
        """Run each version in a child of its own: with wrong prerequisites replaced, and as is.

        `known` is the result of the likeliest version as it is, if that need not be run again.
        """
        name = question.exercise.name

        def run(version: Version) -> Parts:
            return question.marks(version, self._run(question.task(version, self._share)))

        for index, version in enumerate(self._notebook.versions(name)):
            replaced: list[str] = []
            mended = version
            # A solution may itself call an answer that is wrong.
            while more := [n for n in self._wrong if n in mended.uses and n not in replaced]:
                replaced += more
                solutions = {each: self._paper.questions[each].solution for each in replaced}
                versions = self._notebook.replacing(solutions).versions(name)
                mended = [version, *islice(versions, index + 1)][-1]
            if replaced:
                marks = tuple(verdicts.of_retry(m, question.key, replaced) for m in run(mended))
                yield marks, version
            if known and not index:
                yield known, version
            elif self._endless.isdisjoint(replaced):
                yield run(version), version

    def _plain_tests(self) -> Iterator[tuple[str, Mark]]:
        """Run each test where the student's copy of it stands, or else at the notebook's end."""
        if not self._paper.tests:
            return
        left = dict(self._paper.tests)
        row = [left.pop(id_, cell) for id_, cell in zip(self._grade_ids, self._cells, strict=True)]
        notebook = Notebook([*row, *left.values()], [self._paper.given])
        for name, test in self._paper.tests.items():
            code = tuple(statement.code for statement in test.statements)
            for version in notebook.leading_to(test):
                task = Task(version, "", code, self._share * limits.LONG_SECONDS)
                mark = verdicts.of_test(self._run(task))
                if mark.passed or mark in verdicts.STOPPED.values():
                    break
            yield name, mark

    def _run(self, task: Task) -> bytes | Stopped:
        (reply,) = self._runner.run([task])
        self._timeouts += reply == Stopped("time")
        return reply

    @property
    def _share(self) -> float:
        return 1 if self._timeouts < limits.PATIENCE else limits.IMPATIENT

    def _notes(self) -> tuple[str, ...]:
        broken = ((number, cell) for number, cell in enumerate(self._cells, 1) if cell.error)
        return tuple(f"Cell {n} cannot run: {c.error}." for n, c in islice(broken, MOST_NOTES))


def _all_passed(marks: Parts) -> bool:
    return all(mark.passed for mark in marks)


def _better(marks: Parts, others: Parts) -> Parts:
    pairs = zip(marks, others, strict=True)
    return tuple(other if other.passed and not mark.passed else mark for mark, other in pairs)
