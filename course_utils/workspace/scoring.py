"""Checking a saved answer in a process of its own, where an endless loop can be ended."""

import multiprocessing
import os
import warnings
from contextlib import redirect_stderr, redirect_stdout
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Self

from course_utils.answers import Notebook, read_cells, run
from course_utils.checking.attempt import attempt
from course_utils.checking.judge import judge
from course_utils.checking.key import stored_key
from course_utils.exercises import exercises

SECONDS = 10


class Scorer:
    """Gives the points that `check` would. Use it in a `with` statement."""

    def __init__(self) -> None:
        self._worker: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._worker:
            self._worker.kill()
            self._worker.join()
            self._pipe.close()
            self._worker = None

    def points(self, folder: Path, cells: list[dict[str, Any]], week: str, name: str) -> int:
        if not self._worker:
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            self._worker = context.Process(target=_serve, args=(theirs,))
            self._worker.start()
            theirs.close()
        try:
            self._pipe.send((folder, cells, week, name))
            if self._pipe.poll(SECONDS):
                return self._pipe.recv()
        except (EOFError, OSError):
            pass  # the answer ended the process
        self.__exit__()
        return 0


def _serve(pipe: Connection) -> None:
    os.environ["MPLBACKEND"] = "agg"  # so that plt.show() opens no window
    warnings.simplefilter("ignore")
    with (
        open(os.devnull, "w", encoding="utf-8") as void,
        redirect_stdout(void),
        redirect_stderr(void),
    ):
        while True:
            pipe.send(_points(*pipe.recv()))


def _points(folder: Path, cells: list[dict[str, Any]], week: str, name: str) -> int:
    os.chdir(folder)
    exercise, key = exercises(week)[name], stored_key(week, name)
    best = 0
    for version in Notebook(read_cells(cells)).versions(name):
        if callable(function := run(version.program).get(name)):
            tried = attempt(exercise, function, key.cases)
            passed = [part for part in exercise.parts if not judge(exercise, key, tried, part)]
            best = max(best, sum(part.points for part in passed))
        if best == exercise.max_points:
            break
    return best
