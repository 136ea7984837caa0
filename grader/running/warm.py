"""The warm process: `python -m grader.running.warm FOLDER confined|unconfined [LIBRARY ...]`.

Its standard input is a socket. Each request on it names a scratch folder and some libraries, and
carries one end of a new connection. The child reads its tasks from that connection, so no
student's code, input or solution ever passes through this process, or on to another child.
"""

import ctypes
import gc
import os
import resource
import shutil
import signal
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

import numpy as np

from course_utils.checking.attempt import attempt
from course_utils.checking.exercise import Exercise
from grader.running import child, limits
from grader.running.confinement import Confinement

_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl


def main(folder: str, mode: str, *usual: str) -> None:
    requests = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    child.prepare()
    child.settle_in(folder)
    _rehearse()
    _preload(usual)
    sizes = os.open("/proc/self/statm", os.O_RDONLY)
    try:
        confinement = Confinement(Path(folder)) if mode == "confined" else None
    except OSError as error:
        requests.send(str(error).encode())
        return
    children: set[int] = set()
    with suppress(ConnectionError):
        requests.send(b"ready")
        while True:
            request, connections, _, _ = socket.recv_fds(requests, 4096, 1)
            if not request:  # The grader has finished, or was killed.
                break
            scratch, *libraries = request.decode().split()
            _preload(libraries)
            memory = int(os.pread(sizes, 64, 0).split()[0]) * resource.getpagesize()
            gc.freeze()  # Or a child's first collection would copy every page.
            if not (pid := os.fork()):
                _be_child(connections[0], f"{folder}/{scratch}", memory, confinement)
            os.close(connections[0])
            children = {each for each in children if not os.waitpid(each, os.WNOHANG)[0]} | {pid}
    for pid in children:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
    shutil.rmtree(folder, ignore_errors=True)


def _preload(libraries: Iterable[str]) -> None:
    for library in libraries:
        with suppress(Exception):  # The student's own import will fail in the same way.
            import_module(library)


def _rehearse() -> None:
    """Load what NumPy loads on first use, so that no child has to."""

    def answer(X: np.ndarray) -> np.ndarray:
        print(X, np.unique(X), np.median(X), np.c_[X, X].std(axis=0))
        return np.linalg.pinv(X @ X.T)

    attempt(Exercise("", lambda rng: [], ()), answer, [{"X": np.eye(2)}] * 20).to_json()


def _be_child(
    connection: int, scratch: str, memory: int, confinement: Confinement | None
) -> NoReturn:
    try:
        _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        os.setpgid(0, 0)
        connection = os.dup2(connection, 3)
        os.closerange(4, 256)  # Only the few of the warm process. Some builds try every number.
        try:
            child.settle_in(scratch)
            _limit(resource.RLIMIT_AS, memory + limits.MEMORY)
            _limit(resource.RLIMIT_FSIZE, limits.FILE_SIZE)
            _limit(resource.RLIMIT_NOFILE, limits.OPEN_FILES)
            _limit(resource.RLIMIT_CORE, 0)
            if confinement:
                confinement.close_in(scratch)
        except OSError as error:
            os.write(connection, f"{error}\n".encode())
            raise
        with open(connection, "rb") as tasks, open(connection, "wb", closefd=False) as replies:
            child.serve(tasks, replies)
    finally:
        os._exit(0)


def _limit(what: int, most: int) -> None:
    with suppress(ValueError):  # The limit is lower already.
        resource.setrlimit(what, (most, most))


if __name__ == "__main__":
    main(*sys.argv[1:])
    os._exit(0)
