"""`check(fn)`: the learner's instant, offline verdict on one exercise."""

import difflib
import inspect
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import Any

from course_utils.checking.attempt import Attempt, attempt
from course_utils.checking.diagnosis import Diagnosis
from course_utils.checking.exercise import Exercise, Part
from course_utils.checking.habits import habits
from course_utils.checking.judge import NOT_STARTED, judge
from course_utils.checking.key import Key, stored_key, stored_weeks
from course_utils.exercises import exercises

PLACEHOLDER_LEFT = Diagnosis(
    "not_started",
    "stops at its placeholder",
    "When your code is ready, delete the line `raise NotImplementedError()`.",
)


class CheckFailed(AssertionError):
    """A diagnosis. Jupyter shows its text in place of a traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


def check(function: Callable[..., Any], *, part: int | None = None) -> None:
    """Check an exercise: print a pass, or raise an AssertionError that names the mistake.

    Hand over the function itself, as in `check(linear_cost)`. Where an exercise earns its points
    in several parts, `part=1` checks the first alone.
    """
    week, exercise = _identify(function)
    if part is not None and part not in range(1, len(exercise.parts) + 1):
        raise CheckFailed(f"✗ {exercise.name} has no part {part!r}")
    chosen = exercise.parts[part - 1] if part else None
    title = exercise.name + (f" ({chosen.label})" if chosen and chosen.label else "")
    key = stored_key(week, exercise.name)
    tried = attempt(exercise, function, key.cases)
    if diagnosis := judge(exercise, key, tried, chosen):
        if diagnosis == NOT_STARTED and _is_begun(function):
            diagnosis = PLACEHOLDER_LEFT
        raise CheckFailed(_with_helpers(diagnosis, week, exercise, function, tried).text(title))
    whole = chosen is None or not judge(exercise, key, tried)
    notes = [f"Note: {habit}" for habit in habits(exercise, key, tried)] if whole else []
    print("\n  ".join([f"✓ {title}: {_earned(exercise, key, chosen)}", *notes]))


def _identify(function: Callable[..., Any]) -> tuple[str, Exercise]:
    if not callable(function):
        raise CheckFailed(
            f"✗ check needs the function itself, and was given a {type(function).__name__}.\n"
            "  Write its name without calling it, and do not reuse that name for a variable."
        )
    weeks = stored_weeks()
    name = getattr(function, "__name__", "")
    if name not in weeks:  # perhaps a lambda, or a function given another name with `=`
        caller = inspect.stack(0)[2].frame.f_globals
        name = next((known for known in weeks if caller.get(known) is function), name)
    if name not in weeks:
        guess = "".join(f" Did you mean {n}?" for n in difflib.get_close_matches(name, weeks, 1))
        raise CheckFailed(f"✗ No exercise is called {name}.{guess}")
    return weeks[name], exercises(weeks[name])[name]


def _is_begun(function: Callable[..., Any]) -> bool:
    """Say whether a function has any name in it beyond its parameters and the placeholder."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code is not None and (len(code.co_names) > 1 or code.co_nlocals > code.co_argcount)


def _with_helpers(
    diagnosis: Diagnosis, week: str, exercise: Exercise, function: Any, tried: Attempt
) -> Diagnosis:
    """Blame an earlier exercise that this answer calls if it is wrong, or mention its habits."""
    suspects: list[str] = []
    for earlier in takewhile(lambda each: each is not exercise, exercises(week).values()):
        if earlier.name not in tried.reading.calls:
            continue
        key = stored_key(week, earlier.name)
        theirs = attempt(earlier, inspect.unwrap(function).__globals__[earlier.name], key.cases)
        fault = judge(earlier, key, theirs)
        if fault and fault.mistake == "not_started":
            return Diagnosis("waiting", f"needs {earlier.name}, which is not started yet")
        if fault:
            return Diagnosis(
                "earlier_exercise",
                f"calls {earlier.name}, which is not right yet",
                f"Mend {earlier.name}, run its cell, and then check this one again.",
                evidence=(fault.text(earlier.name),),
            )
        lead = f"The cause may lie in {earlier.name}. It passes, but"
        suspects += [f"{lead} {habit}" for habit in habits(earlier, key, theirs)]
    if diagnosis.is_calm:
        return diagnosis
    return replace(diagnosis, evidence=(*diagnosis.evidence, *suspects))


def _earned(exercise: Exercise, key: Key, part: Part | None) -> str:
    count = sum(part is None or part.covers(case) for case in key.cases)
    points = part.points if part else exercise.max_points
    return f"right on all {count} cases. {points} point{'s' if points > 1 else ''}."
