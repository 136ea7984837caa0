"""`check(fn)`: the learner's instant, offline verdict on one exercise."""

import difflib
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils.checking.attempt import Attempt, attempt
from course_utils.checking.diagnosis import Diagnosis
from course_utils.checking.exercise import Exercise, Part
from course_utils.checking.judge import judge
from course_utils.checking.key import Key, stored_key, stored_weeks
from course_utils.exercises import exercises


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
        earlier = _earlier_fault(week, exercise, function, tried)
        raise CheckFailed((earlier or diagnosis).text(title))
    print("\n  ".join([f"✓ {title}: {_earned(exercise, key, chosen)}", *_remarks(key, tried)]))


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


def _earlier_fault(
    week: str, exercise: Exercise, function: Callable[..., Any], tried: Attempt
) -> Diagnosis | None:
    """Blame the first earlier exercise that this answer calls and that is wrong itself."""
    for earlier in exercises(week).values():
        if earlier is exercise:
            break
        if earlier.name in tried.reading.calls:
            key = stored_key(week, earlier.name)
            theirs = inspect.unwrap(function).__globals__[earlier.name]
            fault = judge(earlier, key, attempt(earlier, theirs, key.cases))
            if fault and fault.mistake == "not_started":
                return Diagnosis("waiting", f"needs {earlier.name}, which is not started yet")
            if fault:
                return Diagnosis(
                    "earlier_exercise",
                    f"calls {earlier.name}, which is not right yet",
                    f"Mend {earlier.name}, run its cell, and then check this one again.",
                    evidence=(fault.text(earlier.name),),
                )
    return None


def _earned(exercise: Exercise, key: Key, part: Part | None) -> str:
    count = sum(part is None or part.covers(case) for case in key.cases)
    points = part.points if part else exercise.max_points
    return f"right on all {count} cases. {points} point{'s' if points > 1 else ''}."


def _remarks(key: Key, tried: Attempt) -> list[str]:
    """Point out habits that cost no marks but will cause trouble later."""
    remarks = []
    if changed := sorted({name for outcome in tried.outcomes for name in outcome.changed}):
        remarks.append(
            f"Note: it changes {' and '.join(changed)} in place, so whoever calls it loses their "
            "original values. Work on a copy, or write `a = a - b` for `a -= b`."
        )
    if any(
        isinstance(wanted, np.ndarray)
        and isinstance(outcome.value, np.ndarray)
        and (outcome.value.ndim != wanted.ndim or outcome.form == "matrix")
        for outcome, wanted in zip(tried.outcomes, key.expected, strict=True)
    ):
        remarks.append(
            "Note: the values are right, but later cells expect a plain array of exactly the "
            "docstring's shape. `np.asarray`, `.ravel()` or `.item()` will get you there."
        )
    return remarks
