"""The grader's side of running code: start a child, hand it tasks, and collect its replies."""

import marshal
import os
import pickle
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from types import CodeType

from course_utils.answers import Statement, Version
from grader.running import limits
from grader.running.starting import CannotConfine, Streams, Warm, spawn
from grader.running.watch import Watch

# A warm process imports one of these when the first answer needs it, and so once for a class.
_SCIPY = "cluster integrate interpolate linalg ndimage optimize signal sparse spatial special stats"
_SLOW_TO_IMPORT = ("matplotlib.pyplot", "numpy.testing", "pandas", "scipy")


@dataclass(frozen=True)
class Task:
    """Run `version`. Then call `exercise` on packed cases or, if it is "", run a plain test."""

    version: Version
    exercise: str
    inputs: bytes | tuple[CodeType, ...]
    seconds: float


@dataclass(frozen=True)
class Stopped:
    """No reply came. `cause` is "time", "memory", "threads", "files", "reply" or "exit"."""

    cause: str


class Runner:
    """Runs tasks in fresh children. Several threads may use it at once.

    `given` is code that most tasks will hold, so that its libraries can be imported beforehand.
    `modules` are imported beforehand too, where they exist: a confined child could not read them.
    """

    def __init__(self, given: Iterable[Statement], *modules: str, confined: bool) -> None:
        self._can_fork = sys.platform == "linux" and hasattr(os, "fork")
        if confined:
            _require_confinement(self._can_fork)
        self._confined, self._usual = confined, _libraries(given).union(modules)
        self._folder = os.path.realpath(tempfile.mkdtemp(prefix="mlcourse-"))
        self._watch = Watch()
        self._warm: dict[bool, Warm] = {}
        self._lock = threading.Lock()
        if self._can_fork:
            self._warm_process(laden=False)

    def run(self, tasks: Sequence[Task]) -> list[bytes | Stopped]:
        """Do the tasks in one child. The list ends early, with a `Stopped`, if the child does.

        The replies are the child's own words. A failure of the grader's is raised, not returned.
        """
        job = marshal.dumps([(task.exercise, task.version.program, task.inputs) for task in tasks])
        replies: list[bytes | Stopped] = []
        with self._scratch() as scratch, self._start(scratch, tasks) as (reader, writer):
            ready = reader.readline().decode().strip()
            if not ready.isdigit():
                if ready and self._confined:
                    raise CannotConfine(ready)
                raise RuntimeError(ready or "no process could be started for students' code")
            with self._watch.over(int(ready), scratch) as child:
                pickle.dump(job, writer)
                writer.flush()
                for task in tasks:
                    child.allow(task.seconds)
                    line = reader.readline(limits.REPLY_SIZE)
                    if not line.endswith(b"\n"):
                        too_long = len(line) == limits.REPLY_SIZE
                        replies.append(Stopped("reply" if too_long else child.exceeded or "exit"))
                        break
                    replies.append(line)
        self._require_open()
        return replies

    def close(self) -> None:
        with self._lock:
            self._watch.close()
            for warm in self._warm.values():
                warm.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    @contextmanager
    def _scratch(self) -> Iterator[str]:
        scratch = tempfile.mkdtemp(dir=self._folder)
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    def _start(self, scratch: str, tasks: Sequence[Task]) -> AbstractContextManager[Streams]:
        if not self._can_fork:
            return spawn(scratch)
        libraries = _libraries(each for task in tasks for each in task.version.statements)
        return self._warm_process(laden=not libraries <= self._usual).fork(scratch, libraries)

    def _warm_process(self, *, laden: bool) -> Warm:
        """A fork takes as long as the process is large, so unusual libraries get their own."""
        with self._lock:
            self._require_open()
            if laden not in self._warm:
                self._warm[laden] = Warm(self._folder, self._usual, confined=self._confined)
            return self._warm[laden]

    def _require_open(self) -> None:
        if self._watch.closed.is_set():
            raise RuntimeError("marking has been stopped")


def _require_confinement(can_fork: bool) -> None:
    if not can_fork:
        raise CannotConfine("that takes Linux")
    from grader.running.confinement import obstacle  # Its libraries are for Linux alone.

    if reason := obstacle():
        raise CannotConfine(reason)


def _libraries(statements: Iterable[Statement]) -> set[str]:
    imported = {name for each in statements for name in each.imports}
    packages = {".".join(name.split(".")[:length]) for name in imported for length in (1, 2)}
    return packages & {*_SLOW_TO_IMPORT, *(f"scipy.{name}" for name in _SCIPY.split())}
