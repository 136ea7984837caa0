"""The process that runs a student's code. It replies to each task with one line of JSON.

Where there is no fork, `python -m grader.running.child` is one such child.
"""

import json
import marshal
import os
import pickle
import random
import tempfile
import time
import warnings
from importlib import import_module
from typing import IO, Any

import numpy as np

from course_utils.answers.program import run
from course_utils.checking.attempt import attempt
from grader.running import stand_ins
from grader.running.inputs import unpack

_entropy = random.Random()


def prepare() -> None:
    """Do what is the same for every child."""
    import_module("course_utils.data")
    import_module("course_utils.explorers")  # only a docstring, with the lessons' data under it
    stand_ins.install()
    warnings.simplefilter("ignore")
    # Where NumPy gets its seed when it is given none, as in `default_rng()`.
    np.random.bit_generator.randbits = _entropy.getrandbits  # type: ignore[attr-defined]
    time.sleep = lambda seconds: None


def settle_in(scratch: str) -> None:
    os.chdir(scratch)
    os.environ.update(dict.fromkeys(("HOME", "TMPDIR", "MPLCONFIGDIR"), scratch))
    tempfile.tempdir = scratch


def serve(tasks: IO[bytes], replies: IO[bytes]) -> None:
    """Say that this process is ready, by sending its id, and then do the tasks that arrive."""
    replies.write(b"%d\n" % os.getpid())
    replies.flush()
    for name, program, inputs in marshal.loads(pickle.load(tasks)):
        _entropy.seed(0)
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002
        namespace = run(program)
        reply = _answer(name, namespace, inputs) if name else _test(namespace, inputs)
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()


def _answer(name: str, namespace: dict[str, Any], inputs: bytes) -> Any:
    function = namespace.get(name)
    if not callable(function):
        return None
    exercise, cases = unpack(name, inputs)
    return attempt(exercise, function, cases).to_json()


def _test(namespace: dict[str, Any], statements: Any) -> bool | str:
    try:
        for code in statements:
            exec(code, namespace)
    except (Exception, SystemExit) as error:
        return type(error).__name__
    return True


def main() -> None:
    with open(os.dup(0), "rb") as tasks, open(os.dup(1), "wb") as replies:
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        settle_in(os.getcwd())
        prepare()
        serve(tasks, replies)


if __name__ == "__main__":
    main()
