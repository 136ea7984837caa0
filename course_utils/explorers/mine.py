"""Running the learner's own function inside an explorer, whatever state it is in."""

import io
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

import numpy as np


def run_mine(
    function: Callable[..., Any] | None,
    use: Callable[[Callable[..., Any]], Any],
    expected: np.ndarray,
) -> tuple[np.ndarray, str]:
    """Return `use(function)` in the shape of `expected`, and a sentence for the caption.

    If the function does not work yet, the array is all NaN, which draws as nothing.
    `use` should hand the function copies of its arrays.
    """
    nothing = np.full(np.shape(expected), np.nan)
    if function is None:
        return nothing, "To see your own function here, pass it as mine=."
    name = getattr(function, "__name__", "function")
    try:
        with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
            result = np.asarray(use(function), dtype=float).reshape(nothing.shape)
            agrees = np.allclose(result, expected, rtol=1e-3, equal_nan=True)
    except NotImplementedError:
        return nothing, f"Your {name} is not started yet. Write it, then run this cell again."
    except Exception as error:
        return nothing, f"Your {name} stopped with {type(error).__name__}. Its check says more."
    verdict = "agrees with" if agrees else "differs from"
    return np.where(np.abs(result) < 1e100, result, np.nan), f"Your {name} {verdict} the course's."
