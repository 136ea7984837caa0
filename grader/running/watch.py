"""Holding children to their limits from outside, where their code cannot interfere."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from grader.running import limits

_TICK = 0.025
_AT_WORK = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


class Watched:
    """One child. `exceeded` names the limit for which it was ended, if any."""

    def __init__(self, pid: int, scratch: str) -> None:
        self._process, self._scratch = psutil.Process(pid), scratch
        self.exceeded = ""
        self.allow(limits.SECONDS)

    def allow(self, seconds: float) -> None:
        """Start the clock for the next task."""
        self._clock = _Clock(seconds)

    def look(self) -> None:
        try:
            exceeded = self._limit_passed()
        except (psutil.Error, OSError):  # It has ended, or cannot be measured and so must end.
            exceeded = "exit"
        if exceeded:
            self.exceeded = self.exceeded or exceeded
            self.end()

    def end(self) -> None:
        """End the child and, where it was free to start any, the processes of its group."""
        pid = self._process.pid
        with suppress(psutil.Error, OSError):
            if not hasattr(os, "killpg"):
                self._process.kill()
            elif self._process.is_running() or not psutil.pid_exists(pid):  # not another's by now
                os.killpg(pid, signal.SIGKILL)

    def _limit_passed(self) -> str:
        process, clock = self._process, self._clock
        clock.elapsed += _TICK
        if clock.elapsed == _TICK:  # Most tasks are over before they are worth measuring.
            return ""
        with process.oneshot():
            if clock.has_run_out(sum(process.cpu_times()[:2]), process.status() in _AT_WORK):
                return "time"
            if process.memory_info().rss > 1.5 * limits.MEMORY:  # where there is no RLIMIT_AS
                return "memory"
            if process.num_threads() > limits.THREADS:
                return "threads"
        files = list(os.scandir(self._scratch))
        if len(files) > limits.SCRATCH_FILES or sum(map(_size, files)) > limits.SCRATCH_SIZE:
            return "files"
        return ""


class _Clock:
    """A task's time: what it computes and what it sleeps, but not its wait for a free core."""

    def __init__(self, seconds: float) -> None:
        self.elapsed = 0.0  # Counted in ticks, so that it stands still while the grader does.
        self._seconds, self._asleep = seconds, 0.0
        self._cpu_before: float | None = None

    def has_run_out(self, cpu: float, at_work: bool) -> bool:
        if self._cpu_before is None:
            self._cpu_before = cpu
        self._asleep += 0 if at_work else _TICK
        return (
            max(cpu - self._cpu_before, self._asleep) > self._seconds
            or self.elapsed > limits.WALL_FACTOR * self._seconds
        )


def _size(file: os.DirEntry[str]) -> int:
    try:
        return file.stat().st_size
    except OSError:  # removed meanwhile
        return 0


class Watch:
    """A thread that looks at every living child, many times a second."""

    def __init__(self) -> None:
        self._children: set[Watched] = set()
        self.closed = threading.Event()
        threading.Thread(target=self._patrol, daemon=True).start()

    @contextmanager
    def over(self, pid: int, scratch: str) -> Iterator[Watched]:
        """Watch a child, and end it afterwards."""
        child = Watched(pid, scratch)
        self._children.add(child)
        try:
            if self.closed.is_set():
                child.end()
            yield child
        finally:
            child.end()
            self._children.discard(child)

    def close(self) -> None:
        self.closed.set()
        for child in self._children.copy():
            child.end()

    def _patrol(self) -> None:
        while not self.closed.wait(_TICK):
            for child in self._children.copy():
                child.look()
