"""A course folder: nbgrader's layout, and what this package keeps beside it in .mlcourse/."""

import json
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from course_utils.errors import Refusal
from course_utils.exercises import weeks
from grader.reference import solution_path

FORMAT = 1
PRIVATE = ".mlcourse"
STEPS = ("source", "submitted", "autograded", "feedback")

_KEEP_OUT_OF_GIT = "# Students' work, their marks and the secret seed are private.\n*\n"
_HOOK = "grader.nbgrader_hooks"
_CONFIG = f"""\
# nbgrader marks the course's weeks as `mlcourse grade` does. Add your own settings below.
import {_HOOK}

c = get_config()  # noqa: F821
{_HOOK}.install(c)

# Late work earns nothing:  c.LateSubmissionPlugin.penalty_method = "zero"
# `nbgrader autograde` without confinement:  c.Mlcourse.confined = False
"""


@dataclass(frozen=True)
class Assignment:
    """Where one week's files are in a course folder."""

    root: Path
    week: str

    @cached_property
    def topic(self) -> str:
        return solution_path(self.week).stem

    @property
    def master(self) -> Path:
        return self.root / "source" / self.week / f"{self.topic}.ipynb"

    @property
    def grades(self) -> Path:
        return self.root / "grades" / f"{self.week}.csv"

    @property
    def report(self) -> Path:
        return self.root / "reports" / f"{self.week}.html"

    @property
    def private(self) -> Path:
        return self.root / PRIVATE / self.week

    @property
    def seed(self) -> int:
        """The secret from which the hidden inputs are drawn."""
        return int((self.root / PRIVATE / "seed").read_text(encoding="utf-8"))

    def folder(self, step: str, student: str) -> Path:
        return self.root / step / student / self.week

    def notebook(self, step: str, student: str) -> Path:
        return self.folder(step, student) / f"{self.topic}.ipynb"

    def feedback(self, student: str) -> Path:
        return self.folder("feedback", student) / f"{self.topic}.html"

    def students(self) -> list[str]:
        """Return everyone who has a folder for this week in submitted/."""
        return sorted(path.parent.name for path in self.root.glob(f"submitted/*/{self.week}/"))

    def shelf(self, owner: str) -> Path:
        """Return an unused path in replaced/, for something that is about to be replaced."""
        folder = self.root / "replaced" / owner / self.week
        folder.mkdir(parents=True, exist_ok=True)
        taken = [int(path.name) for path in folder.iterdir() if path.name.isdecimal()]
        return folder / str(max(taken, default=0) + 1)


@contextmanager
def opened(root: Path, week: str) -> Iterator[Assignment]:
    """Make `root` a course folder if it is not one yet, and keep other runs out meanwhile."""
    if week not in weeks():
        raise Refusal(f"There is no {week}. The weeks are {', '.join(weeks())}.")
    root = root.expanduser().resolve()
    try:
        (root / PRIVATE).mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot use {root} as the course folder: {error.strerror}.") from None
    lock = FileLock(root / PRIVATE / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print(f"Waiting for another run in {root} to finish.", file=sys.stderr)
        lock.acquire()
    try:
        _set_up(root)
        yield Assignment(root, week)
    finally:
        lock.release()


def _set_up(root: Path) -> None:
    about, seed = root / PRIVATE / "course.json", root / PRIVATE / "seed"
    config = root / "nbgrader_config.py"
    if not about.exists():
        is_new = [path.name for path in root.iterdir()] == [PRIVATE]
        save((root if is_new else root / PRIVATE) / ".gitignore", _KEEP_OUT_OF_GIT)
        theirs = config.read_bytes() + b"\n" if config.exists() else b""
        if _HOOK.encode() not in theirs:
            save(config, theirs + _CONFIG.encode())
        save(seed, f"{secrets.randbits(128)}\n", mode=0o600)
        save(about, json.dumps({"format": FORMAT}))
    elif json.loads(about.read_bytes())["format"] > FORMAT:
        raise Refusal(f"{root} was written by a later version of mlcourse. Update mlcourse.")
    elif not seed.exists():
        raise Refusal(
            f"{seed} is missing. Restore it, or delete {about} to mark everyone on new inputs."
        )
    elif not config.exists():
        save(config, _CONFIG)


def save(path: Path, content: str | bytes, mode: int = 0o666) -> None:
    """Write a file whole or not at all, so that a killed run leaves no half of one."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    partial = path.with_name(f".{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
        partial.replace(path)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
