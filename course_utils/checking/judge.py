"""The one place that decides whether an attempt is right, and names the mistake if it is not."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np

from course_utils.checking import patterns
from course_utils.checking.attempt import Attempt, Outcome
from course_utils.checking.compare import BY_HAND, close, same, unpacked
from course_utils.checking.diagnosis import Diagnosis, Wrong, describe, scalars
from course_utils.checking.exercise import Case, Exercise, Part
from course_utils.checking.key import Key, KnownMistake
from course_utils.checking.values import Plain

NOT_STARTED = Diagnosis("not_started", "not started yet")


def judge(
    exercise: Exercise, key: Key, attempt: Attempt, part: Part | None = None
) -> Diagnosis | None:
    """Return None if the attempt is right on the cases of `part` (by default, on all of them).

    The attempt has one outcome for each of the key's cases.
    """
    if attempt.reading.borrows:
        return Diagnosis(
            "handed_over",
            f"hands the work to {' and '.join(attempt.reading.borrows)}",
            "An answer may use its arguments, NumPy, SciPy and your own functions.",
            detail=" ".join(f"`{name}` comes from there." for name in attempt.reading.borrowed),
        )
    if attempt.reading.files:
        return Diagnosis(
            "own_file",
            f"needs your file {' and '.join(attempt.reading.files)}",
            "Only the notebook is marked. Copy what you use from there into a cell above.",
        )
    chosen = [i for i, case in enumerate(key.cases) if part is None or part.covers(case)]
    with np.errstate(all="ignore"):
        every = zip(attempt.outcomes, key.expected, key.cases, strict=True)
        found = [_fault(exercise, *each) for each in every]
        if not (faults := {i: fault for i in chosen if (fault := found[i])}):
            return None
        diagnosis = _diagnose(exercise, key, attempt, chosen, faults)
    right = [case for case, fault in zip(key.cases, found, strict=True) if not fault]
    wrong = [case for case, fault in zip(key.cases, found, strict=True) if fault]
    when = "" if diagnosis.is_calm else patterns.contrast(right, wrong)
    return replace(diagnosis, when=when)


def _fault(exercise: Exercise, outcome: Outcome, expected: Plain, case: Case) -> Wrong | None:
    if outcome.failure:
        return Wrong("stopped", mistake="exception")
    if outcome.value is None and outcome.printed:
        advice = "`print` only shows a value. To hand it to the caller, use `return`."
        return Wrong("prints its result instead of returning it", advice=advice, mistake="prints")
    if outcome.value is None:
        advice = "End the function with `return` and the result, outside any loop or `if`."
        return Wrong("returns None", advice=advice, mistake="returns_none")
    try:
        got, wanted = _unpack(exercise, outcome.value), _unpack(exercise, expected)
        if exercise.compare and len(got) == 1:
            exercise.compare(got[0], wanted[0], case)
        elif exercise.compare:
            exercise.compare(got, wanted, case)
        else:
            for values in zip(got, wanted, exercise.returns, strict=True):
                same(*values, exercise.tolerance)
    except Wrong as wrong:
        return wrong
    return None


def _unpack(exercise: Exercise, value: Plain) -> list[Any]:
    if (count := len(exercise.returns)) == 1:
        return [value]
    ending = f"End with `return {', '.join(exercise.returns)}`."
    return unpacked(value, count, f"does not return {count} values", ending)


def _diagnose(
    exercise: Exercise, key: Key, attempt: Attempt, chosen: list[int], faults: dict[int, Wrong]
) -> Diagnosis:
    # A comparison that names a declared mistake knows more than one that only finds a difference.
    declared = {known.name: known for known in key.mistakes}
    first = next((i for i in faults if faults[i].diagnosis.mistake in declared), min(faults))
    case, outcome = key.cases[first], attempt.outcomes[first]
    diagnosis = (
        patterns.of_exception(outcome.failure) if outcome.failure else faults[first].diagnosis
    )
    if outcome.failure and outcome.failure.kind == "NotImplementedError":
        return _unwritten(exercise.name, outcome.failure.function)

    known = _recognise(exercise, key, attempt, chosen) or declared.get(diagnosis.mistake)
    if known:
        place = diagnosis.advice.partition("\n")[0] + "\n" if outcome.failure else ""
        detail = known.detail.format(**scalars(case) | case)
        diagnosis = replace(
            diagnosis, mistake=known.name, advice=place + known.message, detail=detail
        )
    elif found := _common_mistake(exercise, key, attempt, faults, diagnosis.mistake):
        diagnosis = replace(diagnosis, mistake=found[0], advice=found[1])

    evidence = [*diagnosis.evidence, describe(case)]
    if outcome.printed.strip():
        evidence += ["It printed:", *(f"  {line}" for line in outcome.printed.splitlines()[:6])]
    return replace(diagnosis, evidence=tuple(evidence))


def _unwritten(name: str, stopped_in: str) -> Diagnosis:
    if stopped_in in (name, ""):
        return NOT_STARTED
    return Diagnosis("waiting", f"needs {stopped_in}, which is not started yet")


def _recognise(
    exercise: Exercise, key: Key, attempt: Attempt, chosen: Sequence[int]
) -> KnownMistake | None:
    """Find the declared mistake that does on every case what the attempt did."""
    for known in key.mistakes:
        for form in known.forms:
            if all(_alike(attempt.outcomes[i], form[i], exercise.tolerance) for i in chosen):
                return known
    return None


def _alike(mine: Outcome, theirs: Outcome, tolerance: float) -> bool:
    if mine.failure and theirs.failure:
        return mine.failure.without_place() == theirs.failure
    return not (mine.failure or theirs.failure) and equal(mine.value, theirs.value, tolerance)


def equal(first: Plain, second: Plain, tolerance: float) -> bool:
    """Say whether two plain values are the same up to rounding, NaN and infinity included."""
    if isinstance(first, np.ndarray) and isinstance(second, np.ndarray):
        first, second = first.squeeze(), second.squeeze()
        if first.shape != second.shape:
            return False
        both_lost = ~np.isfinite(first) & ~np.isfinite(second)
        return bool(((close(first, second, tolerance) & np.isfinite(second)) | both_lost).all())
    if isinstance(first, list) and isinstance(second, list):
        pairs = zip(first, second, strict=False)
        return len(first) == len(second) and all(equal(a, b, tolerance) for a, b in pairs)
    return type(first) is type(second) and first == second


def _common_mistake(
    exercise: Exercise, key: Key, attempt: Attempt, faults: dict[int, Wrong], so_far: str
) -> tuple[str, str] | None:
    """Look across the failed cases for a cause that no single case shows."""
    if so_far in ("prints", "returns_none", "wrong_count", "old_numpy", "unknown_name"):
        return None
    if _in_another_order(exercise, key, attempt, list(faults)):
        order = ", ".join(exercise.returns)
        return "wrong_order", f"The values are right, but their order should be `{order}`."
    # A long name in capitals, such as EPSILON, is a constant and meant to stay the same.
    if data := [name for name in attempt.reading.variables if len(name) < 3 or not name.isupper()]:
        return "notebook_variable", (
            f"Your code reads {', '.join(f'`{name}`' for name in data)} from the notebook, which "
            "stays the same whatever the function is called with. Work from the arguments instead."
        )
    pairs = [fault.pair for fault in faults.values() if fault.pair]
    if len(pairs) < len(faults):
        return None
    cases = [key.cases[i] for i in faults]
    if found := patterns.of_rounding(pairs) or patterns.of_ratio(pairs, cases, exercise.tolerance):
        return found
    # Where one case went wrong may be chance, unless another went wrong in the same place.
    first, *others = (fault.diagnosis.advice for fault in faults.values())
    return (so_far, BY_HAND) if others and first not in others else None


def _in_another_order(exercise: Exercise, key: Key, attempt: Attempt, failed: list[int]) -> bool:
    try:
        results = {i: _unpack(exercise, attempt.outcomes[i].value) for i in failed}
    except Wrong:
        return False
    return any(
        not any(
            _fault(exercise, Outcome([got[j] for j in order]), key.expected[i], key.cases[i])
            for i, got in results.items()
        )
        for order in list(permutations(range(len(exercise.returns))))[1:]
    )
