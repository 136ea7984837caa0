"""Starting a child: forked from a warm process, or as a new Python where there is no fork."""

import os
import site
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

_INHERITED = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "SYSTEMROOT")
_THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")

Streams = tuple[IO[bytes], IO[bytes]]
"""From the child, and to it."""


class CannotConfine(Exception):
    """This system cannot keep students' code in."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            f"Students' code cannot be confined here: {reason}. Grade on Linux, or pass "
            "--unconfined if you trust every notebook: each can then do whatever you can."
        )


class Warm:
    """The grader's handle on one warm process. Making it does not wait for the process."""

    def __init__(self, folder: str, libraries: set[str], *, confined: bool) -> None:
        self._requests, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._greeting: bytes | None = None
        self._lock = threading.Lock()
        with theirs:
            arguments = [folder, "confined" if confined else "unconfined", *sorted(libraries)]
            self._process = _python("warm", arguments, folder, theirs, subprocess.DEVNULL)

    @contextmanager
    def fork(self, scratch: str, libraries: set[str]) -> Iterator[Streams]:
        with self._lock:
            if self._greeting is None:
                self._greeting = self._requests.recv(4096)
        if self._greeting and self._greeting != b"ready":
            raise CannotConfine(self._greeting.decode())
        ours, theirs = socket.socketpair()
        with theirs, suppress(ConnectionError):  # That the process has gone is reported below.
            request = " ".join([os.path.basename(scratch), *sorted(libraries)]).encode()
            socket.send_fds(self._requests, [request], [theirs.fileno()])
        with ours, ours.makefile("rb") as reader, ours.makefile("wb") as writer:
            yield reader, writer
        if self._has_gone():  # Its children went with it, through no fault of their own.
            raise RuntimeError("the process that runs students' code has stopped")

    def close(self) -> None:
        if self._greeting:  # Let it wait for its children, so that their CPU time is counted.
            self._requests.shutdown(socket.SHUT_RDWR)
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(2)
        self._process.kill()
        self._process.wait()
        self._requests.close()

    def _has_gone(self) -> bool:
        # Its socket closes as it exits, which is sooner than it can be waited for.
        try:
            return not self._requests.recv(1, socket.MSG_DONTWAIT)
        except BlockingIOError:
            return False


@contextmanager
def spawn(scratch: str) -> Iterator[Streams]:
    with _python("child", [], scratch, subprocess.PIPE, subprocess.PIPE) as process:
        assert process.stdout and process.stdin
        yield process.stdout, process.stdin


def _python(
    module: str, arguments: list[str], folder: str, stdin: Any, stdout: int
) -> subprocess.Popen[bytes]:
    """Start one of this package's modules, without the grader's terminal or its environment."""
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment |= dict.fromkeys(_THREADS, "1")
    environment |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "agg"}
    environment |= {"PYTHONUSERBASE": site.getuserbase()}
    no_user_site = [] if site.ENABLE_USER_SITE else ["-s"]
    return subprocess.Popen(
        [sys.executable, "-P", *no_user_site, "-m", f"{__package__}.{module}", *arguments],
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env=environment,
        start_new_session=True,
    )
