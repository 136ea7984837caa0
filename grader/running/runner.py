"""The grader's side of running code: start a child, hand it tasks, and collect its replies."""

import marshal
import os
import pickle
import shutil
import site
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from types import CodeType
from typing import IO, Any

from course_utils.answers import Version
from grader.running import limits
from grader.running.watch import Watch

_INHERITED = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "SYSTEMROOT")
_ONE_THREAD = (
    "OPENBLAS_NUM_THREADS",
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)

# The warm process imports one of these when the first answer needs it, and so once for a class.
_SCIPY = "cluster integrate interpolate linalg ndimage optimize signal sparse spatial special stats"
_SLOW_TO_IMPORT = ("matplotlib.pyplot", "numpy.testing", "pandas", "scipy")


class CannotConfine(Exception):
    """This system cannot keep students' code in."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            f"Students' code cannot be confined here: {reason}. Grade on Linux, or pass "
            "--unconfined if you trust every notebook: each can then do whatever you can."
        )


@dataclass(frozen=True)
class Task:
    """Run `version`. Then call `exercise` on pickled cases or, if it is "", run a plain test."""

    version: Version
    exercise: str
    inputs: bytes | tuple[CodeType, ...]
    seconds: float


@dataclass(frozen=True)
class Stopped:
    """No reply came. `cause` is "time", "memory", "threads", "files", "reply" or "exit"."""

    cause: str


class Runner:
    """Runs tasks in fresh children. Several threads may use it at once."""

    def __init__(self, week: str, *, confined: bool) -> None:
        can_fork = sys.platform == "linux" and hasattr(os, "fork")
        if confined:
            _require_confinement(can_fork)
        self._week, self._confined = week, confined
        self._folder = os.path.realpath(tempfile.mkdtemp(prefix="mlcourse-"))
        self._watch = Watch()
        self._warm: subprocess.Popen[bytes] | None = None
        if can_fork:
            self._requests, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            self._greeting: bytes | None = None
            self._lock = threading.Lock()
            with theirs:
                arguments = ["warm", week, self._folder, "confined" if confined else "unconfined"]
                self._warm = _python(arguments, self._folder, theirs, subprocess.DEVNULL)

    def run(self, tasks: Sequence[Task]) -> list[bytes | Stopped]:
        """Do the tasks in one child. The list ends early, with a `Stopped`, if the child does.

        The replies are the child's own words. A failure of the grader's is raised, not returned.
        """
        job = marshal.dumps([(task.exercise, task.version.program, task.inputs) for task in tasks])
        replies: list[bytes | Stopped] = []
        with self._child(tasks) as (reader, writer, scratch):
            ready = reader.readline().decode().strip()
            if not ready.isdigit():
                raise self._failure(ready)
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
        if self._watch.closed.is_set() or (self._warm and self._warm.poll() is not None):
            raise self._failure("")
        return replies

    def close(self) -> None:
        self._watch.close()
        if self._warm:
            self._warm.kill()
            self._warm.wait()
            self._requests.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    @contextmanager
    def _child(self, tasks: Sequence[Task]) -> Iterator[tuple[IO[bytes], IO[bytes], str]]:
        scratch = tempfile.mkdtemp(dir=self._folder)
        try:
            if self._warm:
                with (
                    self._fork(os.path.basename(scratch), _libraries(tasks)) as connection,
                    connection.makefile("rb") as reader,
                    connection.makefile("wb") as writer,
                ):
                    yield reader, writer, scratch
            else:
                pipe = subprocess.PIPE
                with _python(["child", self._week], scratch, pipe, pipe) as process:
                    assert process.stdout and process.stdin
                    yield process.stdout, process.stdin, scratch
        finally:
            try:
                os.rmdir(scratch)
            except OSError:
                shutil.rmtree(scratch, ignore_errors=True)

    def _fork(self, scratch: str, libraries: set[str]) -> socket.socket:
        with self._lock:
            if self._greeting is None:
                self._greeting = self._requests.recv(4096)
        if self._greeting != b"ready":
            raise self._failure(self._greeting.decode())
        ours, theirs = socket.socketpair()
        with theirs, suppress(ConnectionError):  # The silence that follows is reported.
            request = " ".join([scratch, *sorted(libraries)]).encode()
            socket.send_fds(self._requests, [request], [theirs.fileno()])
        return ours

    def _failure(self, reason: str) -> Exception:
        if reason and self._confined:
            return CannotConfine(reason)
        return RuntimeError(reason or "the process that runs students' code has stopped")


def _require_confinement(can_fork: bool) -> None:
    if not can_fork:
        raise CannotConfine("that takes Linux")
    from grader.running.confinement import obstacle  # Its libraries are for Linux alone.

    if reason := obstacle():
        raise CannotConfine(reason)


def _python(arguments: list[str], folder: str, stdin: Any, stdout: int) -> subprocess.Popen[bytes]:
    """Start one of this package's modules, without the grader's terminal or its environment."""
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment |= dict.fromkeys(_ONE_THREAD, "1")
    environment |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "agg"}
    environment |= {"PYTHONUSERBASE": site.getuserbase()}
    no_user_site = [] if site.ENABLE_USER_SITE else ["-s"]
    module, *rest = arguments
    return subprocess.Popen(
        [sys.executable, "-P", *no_user_site, "-m", f"{__package__}.{module}", *rest],
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env=environment,
        start_new_session=True,
    )


def _libraries(tasks: Sequence[Task]) -> set[str]:
    imported = {name for task in tasks for each in task.version.statements for name in each.imports}
    packages = {".".join(name.split(".")[:length]) for name in imported for length in (1, 2)}
    return packages & {*_SLOW_TO_IMPORT, *(f"scipy.{name}" for name in _SCIPY.split())}
