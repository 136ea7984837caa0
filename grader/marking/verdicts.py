"""From what a child replied to marks that are safe to show.

The child has seen the hidden inputs, and can reply anything. So a word of its reply reaches a
mark only if it is a word of Python's, or was in the student's code before that ran.
"""

import builtins
import json
from dataclasses import dataclass, replace

from course_utils.answers import Cell, Version
from course_utils.checking.attempt import Attempt, Failure
from course_utils.checking.diagnosis import Diagnosis
from course_utils.checking.exercise import Exercise
from course_utils.checking.judge import NOT_STARTED, judge
from course_utils.checking.key import Key
from course_utils.checking.reading import OFF_LIMITS, Reading
from grader.running.runner import Stopped

MOST_VARIABLES_NAMED = 3
_EXCEPTIONS = {"AxisError", "LinAlgError", "UFuncTypeError"} | {
    name
    for name, kind in vars(builtins).items()
    if isinstance(kind, type) and issubclass(kind, BaseException)
}


@dataclass(frozen=True)
class Mark:
    """The result of one check. All of it is safe to show to the student."""

    passed: bool
    mistake: str = ""
    summary: str = ""
    advice: str = ""


PASSED = Mark(True)
UNDEFINED = Mark(
    False,
    "not_defined",
    "is not a function once its cell has run",
    "Restart the kernel and run the notebook from the top. Does the `def` fail, or is its name "
    "used again for a variable?",
)
UNREADABLE = Mark(
    False,
    "unreadable_result",
    "gives a result that cannot be compared",
    "Compare what you return with what the docstring asks for.",
)
STOPPED = {
    "time": Mark(
        False,
        "timeout",
        "did not finish in time",
        "Look for a loop that never ends, or for slow work that the answer's cell does.",
    ),
    "memory": Mark(False, "too_much_memory", "uses too much memory", "Print each array's shape."),
    "threads": Mark(False, "too_many_threads", "starts too many threads"),
    "files": Mark(False, "too_many_files", "writes too much to disk"),
    "reply": Mark(False, "result_too_large", "returns far too much", UNREADABLE.advice),
    "exit": Mark(
        False, "crashed", "ended Python before it returned", "Remove any call that exits Python."
    ),
}


def of_answer(exercise: Exercise, key: Key, version: Version, reply: bytes) -> tuple[Mark, ...]:
    """Return a mark for each part of an exercise."""
    try:
        if (data := json.loads(reply)) is None:
            return (UNDEFINED,) * len(exercise.parts)
        attempt = _vetted(Attempt.from_json(data), version)
        if len(attempt.outcomes) != len(key.cases):
            raise ValueError("not one outcome for each case")
        return tuple(_mark(judge(exercise, key, attempt, part)) for part in exercise.parts)
    except Exception:  # Whatever it takes to trip a comparison, it is not the right answer.
        return (UNREADABLE,) * len(exercise.parts)


def of_unfinished(cell: Cell | None) -> Mark:
    """Return the mark for an answer that has no code to run, given the cell meant for it."""
    if cell is None:
        return Mark(False, "missing", "is not in the notebook", "Keep the lesson's `def` line.")
    if cell.error:
        return Mark(False, "syntax_error", "cannot run", f"In its cell, {cell.error}.")
    return _mark(NOT_STARTED)


def of_test(reply: bytes | Stopped) -> Mark:
    """Return the mark for a plain test cell."""
    if isinstance(reply, Stopped):
        return STOPPED[reply.cause]
    if reply == b"true\n":
        return PASSED
    kind = _kind(reply.decode(errors="replace").strip('"\n'))
    return Mark(False, "test_failed", f"stopped with {kind}")


def of_retry(mark: Mark, key: Key, replaced: list[str]) -> Mark:
    """Keep only the points and the mistake's name from a child that held solutions."""
    given = f"with a right {' and '.join(replaced)} in place of yours"
    if mark.passed:
        return Mark(True, summary=f"is right {given}")
    if mark in STOPPED.values():
        return mark
    advice = next((known.message for known in key.mistakes if known.name == mark.mistake), "")
    advice = advice or f"Mend {replaced[0]} first. Then `check` can say more about this one."
    return Mark(False, mark.mistake, f"is not right, even {given}", advice)


def is_own_doing(mark: Mark) -> bool:
    """Say whether a mark cannot come from what another answer used up or closed in the child."""
    return mark.mistake != "exception" and mark not in (UNDEFINED, UNREADABLE, *STOPPED.values())


def _mark(diagnosis: Diagnosis | None) -> Mark:
    if diagnosis is None:
        return PASSED
    return Mark(False, diagnosis.mistake, diagnosis.summary, diagnosis.advice)


def _vetted(attempt: Attempt, version: Version) -> Attempt:
    variables = sorted(version.uses.intersection(attempt.reading.variables))
    borrows = tuple(name for name in OFF_LIMITS if name in attempt.reading.borrows)
    reading = Reading((), tuple(variables[:MOST_VARIABLES_NAMED]), borrows)
    if not any(outcome.failure for outcome in attempt.outcomes):
        return Attempt(attempt.outcomes, reading)
    texts = {text for _, text in version.program}
    lines = {line.strip() for text in texts for line in text.split("\n")}
    functions = {"<lambda>"}.union(*(statement.binds for statement in version.statements))

    def vetted(failure: Failure) -> Failure:
        # The message is matched against patterns, and never shown.
        function = failure.function if failure.function in functions else ""
        line = failure.line if function and failure.line in lines else ""
        return Failure(_kind(failure.kind), failure.message, function, line)

    outcomes = (
        replace(each, failure=each.failure and vetted(each.failure)) for each in attempt.outcomes
    )
    return Attempt(tuple(outcomes), reading)


def _kind(name: str) -> str:
    return name if name in _EXCEPTIONS else "an error"
