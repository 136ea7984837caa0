"""Comparing one returned value with the expected one. Each function raises `Wrong` or returns."""

from typing import Any

import numpy as np

from course_utils.checking.diagnosis import Wrong
from course_utils.checking.values import Plain

BY_HAND = "Work a small case by hand from the formula, and print each step of your code beside it."


def unpacked(got: Plain, count: int, summary: str, advice: str) -> list[Any]:
    """Split `got` into `count` items, as `a, b = got` would."""
    if isinstance(got, np.ndarray) and got.ndim:
        got = [np.asarray(item) for item in got]
    if not isinstance(got, list) or len(got) != count:
        raise Wrong(summary, advice=advice, mistake="wrong_count")
    return got


def shaped(got: Plain, shape: tuple[int, ...], name: str) -> np.ndarray:
    """Return `got` as an array of `shape`. A row, a column and a flat vector count as the same."""
    if not isinstance(got, np.ndarray):
        found = "a list whose items differ in shape or kind" if isinstance(got, list) else got
        raise Wrong(
            f"{name} should be {'an array of numbers' if shape else 'a number'}",
            f"{name}   got {found}",
            advice="Compare what you return with what the docstring asks for.",
            mistake="wrong_type",
        )
    if got.shape == shape or (len(shape) <= 1 and _squeezed(got.shape) == _squeezed(shape)):
        return got.reshape(shape)
    mistake, advice = _shape_advice(got.shape, shape)
    raise Wrong(
        f"wrong shape for {name}",
        f"{name}   expected {_shape_words(shape)}   got {_shape_words(got.shape)}",
        advice=advice,
        mistake=mistake,
    )


def finite(got: Plain, shape: tuple[int, ...], name: str) -> np.ndarray:
    """Return `got` as an array of `shape` without NaN or infinity."""
    array = shaped(got, shape, name)
    if not np.isfinite(array).all():
        place = _first(~np.isfinite(array))
        raise Wrong(
            f"NaN or infinity in {name}",
            f"{_entry(name, place)}   got {array[place]}",
            advice="Look for a division by zero, the log or root of a number that is not "
            "positive, the mean of nothing, or an overflow.",
            mistake="not_finite",
        )
    return array


def indices(got: Plain, shape: tuple[int, ...], name: str, count: int) -> np.ndarray:
    """Return `got` as an integer array of `shape` whose entries are in 0..count-1."""
    array = finite(got, shape, name)
    strays = (array != np.round(array)) | (array < 0) | (array >= count)
    if strays.any():
        place = _first(strays)
        raise Wrong(
            f"an invalid index in {name}",
            f"{_entry(name, place)}   expected one of 0..{count - 1}   got {array[place]:g}",
            advice="Indices are whole numbers, counted from 0.",
            mistake="not_an_index",
        )
    return array.astype(int)


def close(got: np.ndarray, expected: np.ndarray, tolerance: float = 1e-5) -> np.ndarray:
    """Say, entry by entry, whether two arrays agree up to rounding."""
    size = np.abs(expected)
    # An entry that is nearly 0 by cancellation carries the rounding error of the large ones.
    floor = 1e-4 * tolerance * size.max(initial=0, where=np.isfinite(size)) + 1e-12
    return np.abs(got - expected) <= tolerance * size + floor


def same(got: Plain, expected: np.ndarray, name: str, tolerance: float = 1e-5) -> None:
    """Require `got` to have the shape and the values of `expected`."""
    expected = np.asarray(expected, dtype=float)
    array = finite(got, expected.shape, name)
    differs = ~close(array, expected, tolerance)
    if differs.any():
        place = _first(differs)
        wanted, found = expected[place], array[place]
        digits = 4 if f"{wanted:.3g}" != f"{found:.3g}" else 7
        raise Wrong(
            f"wrong values in {name}" if differs.ndim else f"wrong value for {name}",
            f"{_entry(name, place)}   expected {wanted:.{digits}g}   got {found:.{digits}g}",
            advice=_where_wrong(array, differs, name),
            pair=(array, expected),
        )


def _where_wrong(got: np.ndarray, differs: np.ndarray, name: str) -> str:
    if got.size > 2 and not np.ptp(got):
        return f"Every entry of {name} is the same. Does one step overwrite all the others?"
    if differs.ndim in (1, 2) and differs.shape[-1] > 2:
        first, rest = differs[..., 0], differs[..., 1:]
        unit = "entry" if differs.ndim == 1 else "column"
        if not rest.any():
            return f"Only the first {unit} of {name} is wrong. What is special about it?"
        if rest.all() and not first.any():
            return f"The first {unit} of {name} is right and all the others are wrong."
    return BY_HAND


def _shape_advice(got: tuple[int, ...], wanted: tuple[int, ...]) -> tuple[str, str]:
    if len(got) == 2 and got == wanted[::-1]:
        return "transposed", "It is transposed: your rows should be columns."
    if len(wanted) <= 1 and len(got) == 2 and min(got) > 1 and got[0] == got[1]:
        return "broadcast", (
            "A square array usually comes from mixing a column, shape (m, 1), with a flat vector, "
            "shape (m,): NumPy pairs every entry with every other. Keep both flat."
        )
    if not wanted:
        return "wrong_shape", "The result is one number, and you return several. Is a sum missing?"
    if not _squeezed(got):
        return "wrong_shape", (
            "You return one number where there should be several. Without `axis=`, a sum, mean "
            "or maximum runs over the whole array."
        )
    return "wrong_shape", "Print the `.shape` of each step, and hold it against the docstring."


def _squeezed(shape: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(length for length in shape if length != 1)


def _shape_words(shape: tuple[int, ...]) -> str:
    return f"shape {shape}" if shape else "one number"


def _first(mask: np.ndarray) -> tuple[int, ...]:
    return tuple(int(index) for index in np.unravel_index(np.argmax(mask), mask.shape))


def _entry(name: str, place: tuple[int, ...]) -> str:
    return f"{name}{list(place)}" if place else name
