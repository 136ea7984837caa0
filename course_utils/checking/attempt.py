"""Calling an answer on cases and recording, as plain data, what happened."""

import inspect
import io
import linecache
import traceback
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import astuple, dataclass
from typing import Any

import numpy as np

from course_utils.checking.exercise import Case, Exercise, fresh
from course_utils.checking.reading import Reading, read
from course_utils.checking.values import Plain, decode_plain, encode, plain

LONGEST_TEXT = 400


@dataclass(frozen=True)
class Failure:
    """An exception, with the last of the learner's own lines that led to it."""

    kind: str
    message: str
    function: str = ""
    line: str = ""

    def without_place(self) -> "Failure":
        return Failure(self.kind, self.message)


@dataclass(frozen=True)
class Outcome:
    """One call. `changed` names the arguments it wrote to, and `forms` each result's type."""

    value: Plain = None
    failure: Failure | None = None
    printed: str = ""
    changed: tuple[str, ...] = ()
    forms: tuple[str, ...] = ()

    def to_json(self) -> list[Any]:
        failure = self.failure and astuple(self.failure)
        return [encode(self.value), failure, self.printed, self.changed, self.forms]

    @classmethod
    def from_json(cls, data: Any) -> "Outcome":
        value, failure, printed, changed, forms = data
        failure = failure and Failure(*_texts(failure))
        facts = str(printed), _texts(changed), _texts(forms)
        return cls(decode_plain(value), failure or None, *facts)


@dataclass(frozen=True)
class Attempt:
    """An answer's outcome on each case, and what its code depends on."""

    outcomes: tuple[Outcome, ...]
    reading: Reading

    def to_json(self) -> list[Any]:
        return [[outcome.to_json() for outcome in self.outcomes], astuple(self.reading)]

    @classmethod
    def from_json(cls, data: Any) -> "Attempt":
        """Read untrusted data. If it is malformed, raise ValueError, TypeError or KeyError."""
        outcomes, reading = data
        return cls(tuple(map(Outcome.from_json, outcomes)), Reading(*map(_texts, reading)))


def attempt(exercise: Exercise, function: Callable[..., Any], cases: Sequence[Case]) -> Attempt:
    """Call `function` on a copy of each case, keeping its prints and warnings out of sight."""
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        return Attempt(tuple(_call(exercise, function, case) for case in cases), read(function))


def _call(exercise: Exercise, function: Callable[..., Any], case: Case) -> Outcome:
    arguments = [fresh(argument) for argument in case.values()]
    printed = _FirstLines()
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            result = exercise.call(function, *arguments) if exercise.call else function(*arguments)
            value = plain(result)
    except (Exception, SystemExit) as error:
        return Outcome(failure=_failure(error, function), printed=printed.getvalue())
    changed = tuple(
        name
        for (name, before), after in zip(case.items(), arguments, strict=True)
        if isinstance(before, np.ndarray) and _differ(before, after)
    )
    several = len(exercise.returns) > 1 and isinstance(result, tuple | list)
    forms = tuple(map(_form, result[: len(exercise.returns)] if several else [result]))
    return Outcome(value, None, printed.getvalue(), changed, forms)


def _differ(before: np.ndarray, after: np.ndarray) -> bool:
    """Say whether an argument changed by more than a nudge there and back would leave."""
    if before.tobytes() == after.tobytes():
        return False
    comparable = before.dtype.kind == "f" and before.shape == after.shape
    return not (comparable and np.allclose(before, after, rtol=1e-13, atol=1e-15))


def _form(result: Any) -> str:
    if isinstance(result, list | np.matrix):
        return "list" if isinstance(result, list) else "matrix"
    if isinstance(result, np.ndarray | np.number | int | float):
        return {"f": "floats", "i": "integers"}.get(np.asarray(result).dtype.kind, "")
    return ""


def _failure(error: BaseException, function: Callable[..., Any]) -> Failure:
    notebook = getattr(inspect.unwrap(function), "__globals__", None)
    place = ("", "")
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is notebook:
            line = linecache.getline(frame.f_code.co_filename, number).strip()
            place = (frame.f_code.co_qualname.partition(".")[0], line[:LONGEST_TEXT])
    return Failure(type(error).__name__, str(error).strip()[:LONGEST_TEXT], *place)


def _texts(items: Any) -> tuple[str, ...]:
    return tuple(str(item)[:LONGEST_TEXT] for item in items)


class _FirstLines(io.StringIO):
    """A stream that keeps only the start of what is written to it."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, LONGEST_TEXT - self.tell())])
        return len(text)
