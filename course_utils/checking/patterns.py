"""Mistakes that any exercise can have, recognised without knowing which exercise it is."""

import itertools
import math
import re
from collections.abc import Sequence

import numpy as np

from course_utils.checking.attempt import Failure
from course_utils.checking.compare import close
from course_utils.checking.diagnosis import Diagnosis, scalars
from course_utils.checking.exercise import Case

# Each row: a pattern in "ExceptionType: message", the mistake's name, and the advice.
_EXCEPTIONS = [
    (
        r"removed in the NumPy 2|module 'numpy' has no attribute '(float|int|asscalar|product)'",
        "old_numpy",
        "That name belonged to NumPy 1 and is gone. Use plain arrays, and `@` to multiply them.",
    ),
    (
        r"only (0-dimensional|length-1|size-1) arrays|setting an array element with a sequence",
        "array_as_number",
        "An array stands where one number is needed. NumPy 2 refuses that even if the array has "
        "just one entry: keep vectors flat, or take the number out with `.item()`.",
    ),
    (
        r"could not be broadcast|could not broadcast|non-broadcastable",
        "shape_mismatch",
        "Two arrays of different shapes meet in an entry-by-entry operation. Print both shapes. "
        "Remember that `*` multiplies entry by entry, and `@` is the matrix product.",
    ),
    (
        r"matmul: |not aligned",
        "shape_mismatch",
        "In `A @ B`, A needs as many columns as B has rows. Print both shapes: is a transpose "
        "missing, or are the two in the wrong order?",
    ),
    (
        r"all the input array|input arrays must have",
        "shape_mismatch",
        "Arrays that are joined must agree in every other direction. Print their shapes.",
    ),
    (
        r"positional argument",
        "wrong_arguments",
        "A function is given more or fewer arguments than it takes. Arrays to be joined go "
        "inside one pair of brackets, as a single argument.",
    ),
    (
        r"^TypeError.*(unsupported operand|supported between).*'(\w*method|function)'"
        r"|'(\w*method|function)' object is not subscriptable",
        "not_called",
        "A function is used as if it were its result. Call it with round brackets: `a.sum()`.",
    ),
    (
        r"Cannot interpret '\d+' as a data type",
        "shape_not_a_tuple",
        "A shape is one argument, in brackets of its own: `np.zeros((rows, columns))`.",
    ),
    (
        r"'(numpy\.\w+|int|float|list|tuple)' object is not callable",
        "value_called",
        "Round brackets straight after a value try to call it. A product needs its `*`, and an "
        "index takes square brackets. Has a variable taken the name of a function?",
    ),
    (
        r"values to unpack",
        "wrong_unpacking",
        "The names left of `=` must be as many as the values on the right. Print what comes back.",
    ),
    (
        r"^(NameError|UnboundLocalError)",
        "unknown_name",
        "That name has no value here. Check its spelling, and take what you need from the "
        "function's own arguments. If it is a helper or an import, run its cell first.",
    ),
    (
        r"bitwise_xor|for \^",
        "caret_as_power",
        "In Python a power is written `**`. The sign `^` means something else.",
    ),
    (
        r"truth value of an array",
        "array_as_condition",
        "`if`, `and`, `or` and Python's own `max` need one value, and were given an array. "
        "NumPy has entry-by-entry forms: `np.where`, `&`, `|` and `np.maximum`.",
    ),
    (
        r"^IndexError",
        "bad_index",
        "An index does not fit its array. Indices are integers counted from 0, and a flat vector "
        "takes just one.",
    ),
    (r"'NoneType'", "uses_none", "A value here is None. Does a function lack its `return`?"),
]


def of_exception(failure: Failure) -> Diagnosis:
    """Explain an exception, quoting the learner's own line."""
    text = f"{failure.kind}: {failure.message}"
    mistake, advice = next(
        (row[1:] for row in _EXCEPTIONS if re.search(row[0], text)), ("exception", "")
    )
    if mistake == "wrong_arguments" and not failure.function:  # the answer was never entered
        advice = "Keep each exercise's `def` line as the lesson gives it."
    sizes = set(re.findall(r"\b\d{2,}\b", failure.line)) & set(re.findall(r"\d+", failure.message))
    if sizes and not failure.kind.endswith("MemoryError"):
        mistake, advice = "fixed_size", _FIXED_SIZE
    place = f"In {failure.function}:   {failure.line}" if failure.line else ""
    advice = "\n".join(filter(None, [place, advice]))
    return Diagnosis(mistake, f"stopped with {failure.kind}", advice, evidence=(text,))


_FIXED_SIZE = (
    "A size from the lesson's data seems to be written into your code. The function has to work "
    "for any number of examples and features: read the sizes from its arguments."
)
_FACTORS = {1: "m", 2: "m²"}


def of_rounding(pairs: Sequence[tuple[np.ndarray, np.ndarray]]) -> tuple[str, str] | None:
    """Say so if every wrong (got, expected) pair is the right value, rounded or cut short."""
    if not any(got.any() for got, _ in pairs):
        return None
    if all(np.array_equal(got, np.trunc(expected)) for got, expected in pairs):
        return "truncated", (
            "Your result has lost its fractions. An array of integers drops them from whatever "
            "is stored in it, and so do `int` and `//`."
        )
    for digits in range(7):
        if all(close(got, expected.round(digits), 1e-12).all() for got, expected in pairs):
            return "rounded", "Your result is rounded. Return it in full, and round only to print."
    return None


def of_ratio(
    pairs: Sequence[tuple[np.ndarray, np.ndarray]], cases: Sequence[Case], tolerance: float
) -> tuple[str, str] | None:
    """Name a factor by which every wrong (got, expected) pair is off, such as -1, 2 or m."""
    ratios = []
    for got, expected in pairs:
        if not expected.any():
            return None
        ratios.append(np.vdot(got, expected) / np.vdot(expected, expected))
        if not close(got, ratios[-1] * expected, tolerance).all():
            return None
    if len(ratios) < 3:
        return None
    m = np.array([scalars(case).get("m", 1) for case in cases], dtype=float)
    for power in (0, 1, -1, 2, -2):
        factors = ratios / m**power
        if np.allclose(factors, factors[0], rtol=10 * tolerance, atol=0):
            return _of_factor(float(factors[0]), power, tolerance)
    return None


def _of_factor(factor: float, power: int, tolerance: float) -> tuple[str, str]:
    if factor == 0:
        return "all_zero", "Your result is always 0. Is a starting value never updated?"
    if power == 1 and 0 < factor < 0.1:
        return "fixed_size", _FIXED_SIZE
    if power:
        return "factor_of_m", (
            f"Your result is too {'large' if power > 0 else 'small'} by a factor that grows like "
            f"{_FACTORS[abs(power)]}, where m is the number of examples. Check what you divide "
            "by, and the brackets around it."
        )
    if abs(factor + 1) < 10 * tolerance:
        return "wrong_sign", "The size is right and the sign is wrong. Check each subtraction."
    digits = 3 - min(0, math.floor(math.log10(abs(abs(factor) - 1) or 1)) + 1)  # 1.001 is not 1
    times = np.format_float_positional(factor, digits, fractional=False, trim="-")
    return "constant_factor", (
        f"Your result is always {times} times the right one. "
        "Compare your constants with the formula's."
    )


def contrast(right: Sequence[Case], wrong: Sequence[Case]) -> str:
    """Say what sets the passed cases apart, as in "right when lam = 0, wrong when lam = 2.5"."""
    for name, value in itertools.product(wrong[0], (0, 1)):
        if all(isinstance(case[name], int | float) for case in (*right, *wrong)):
            most_passes = 2 * sum(case[name] == value for case in right) > len(right)
            if most_passes and all(case[name] != value for case in wrong):
                return f"right when {name} = {value}, wrong when {name} = {wrong[0][name]:g}"
    return ""
