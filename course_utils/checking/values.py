"""Plain values: what an answer returned, reduced to data, and that data as JSON."""

import base64
import math
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from course_utils.checking.exercise import Made

Plain = np.ndarray | list[Any] | str | None
"""Numbers as a float array, a ragged list of plain values, None, or words for anything else."""

MOST_NUMBERS = 200_000
MOST_ITEMS = 5_000
DEEPEST = 4


def plain(value: Any, depth: int = 0) -> Plain:
    """Reduce what an answer returned, so that lists, booleans and matrices all count as arrays."""
    if value is None:
        return None
    if isinstance(value, Iterator):
        value = list(islice(value, MOST_ITEMS + 1))
    try:
        array = np.asarray(value)
    except ValueError:  # items of different shapes
        array = np.empty(0, dtype=object)
    if array.dtype.kind == "c":
        array = np.real_if_close(array)
    if _too_large(array):
        return f"an array of shape {array.shape}"
    if array.dtype.kind in "biuf":
        return array.astype(float)
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = value.tolist()
        if (items := plain(value, depth + 1)) is not None:
            return items
    if isinstance(value, list | tuple) and depth < DEEPEST and len(value) <= MOST_ITEMS:
        return [plain(item, depth + 1) for item in value]
    return "complex numbers" if array.dtype.kind == "c" else f"a {type(value).__name__}"[:60]


def encode(value: Any) -> Any:
    """Return a plain value or a case's argument as JSON data."""
    if isinstance(value, np.ndarray):
        data = base64.b64encode(value.tobytes()).decode()
        return {"dtype": value.dtype.str, "shape": list(value.shape), "data": data}
    if isinstance(value, Made):
        return {"factory": value.factory, "arguments": encode(list(value.arguments))}
    if isinstance(value, tuple):
        return {"tuple": encode(list(value))}
    if isinstance(value, list):
        return [encode(item) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def decode_argument(data: Any) -> Any:
    """Undo `encode` for a case's argument. The data must be trusted: it can name a function."""
    if isinstance(data, list):
        return [decode_argument(item) for item in data]
    if not isinstance(data, dict):
        return data
    if "factory" in data:
        return Made(data["factory"], tuple(decode_argument(data["arguments"])))
    if "tuple" in data:
        return tuple(decode_argument(data["tuple"]))
    return _array(data, data["dtype"])


def decode_plain(data: Any, depth: int = 0) -> Plain:
    """Undo `encode` for a plain value. Anything else is a ValueError, TypeError or KeyError."""
    if data is None or isinstance(data, str):
        return data
    if isinstance(data, list) and depth <= DEEPEST:
        return [decode_plain(item, depth + 1) for item in data]
    array = _array(data, "<f8")
    if _too_large(array):
        raise ValueError(f"an array of shape {array.shape} is too large")
    return array


def _too_large(array: np.ndarray) -> bool:
    # An empty array can still have more rows than anyone could go through.
    return math.prod(length or 1 for length in array.shape) > MOST_NUMBERS


def _array(data: dict[str, Any], dtype: str) -> np.ndarray:
    return np.frombuffer(base64.b64decode(data["data"]), dtype).reshape(data["shape"]).copy()
