"""Habits of a right answer that cost no marks, but can trip up the code that calls it."""

import numpy as np

from course_utils.checking.attempt import Attempt
from course_utils.checking.compare import unpacked
from course_utils.checking.exercise import Exercise
from course_utils.checking.key import Key

_INSTEAD = {
    ("list", "floats"): "is a list, where later code expects an array. `np.array` converts it.",
    ("floats", "integers"): "holds whole numbers as floats, where later code expects integers. "
    "`.astype(int)` or `int` converts them.",
}
_INSTEAD["list", "integers"] = _INSTEAD["list", "floats"]


def habits(exercise: Exercise, key: Key, tried: Attempt) -> list[str]:
    """Return a sentence on each habit of an attempt that has passed every case."""
    found = []
    if changed := sorted({name for outcome in tried.outcomes for name in outcome.changed}):
        found.append(
            f"it changes {' and '.join(changed)} in place, which spoils the caller's data and can "
            "make later cells wrong. Work on a copy, or write `a = a - b` for `a -= b`."
        )
    if exercise.call:
        return found  # what came back is the call's doing, and not the answer's
    count = len(exercise.returns)
    for outcome, expected in zip(tried.outcomes, key.expected, strict=True):
        pair = [outcome.value, expected]
        got, wanted = (unpacked(each, count, "", "") if count > 1 else [each] for each in pair)
        for name, mine, theirs, form, usual in zip(
            exercise.returns, got, wanted, outcome.forms, key.forms, strict=False
        ):
            ranks = {each.ndim for each in (mine, theirs) if isinstance(each, np.ndarray)}
            if form == "matrix" or len(ranks) > 1:
                found.append(
                    f"{name} is not a plain array or number of exactly the docstring's shape, as "
                    "later code expects. `np.asarray`, `.ravel()` or `.item()` will get you there."
                )
            if (form, usual) in _INSTEAD:
                found.append(f"{name} {_INSTEAD[form, usual]}")
    return list(dict.fromkeys(found))
