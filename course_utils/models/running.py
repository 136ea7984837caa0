"""What every solver needs as it runs: one thread, bounded blocks, progress and a warning."""

import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

QUIET_SECONDS = 3.0

Report = Callable[[str], None]


class ConvergenceWarning(UserWarning):
    """A solver stopped before it reached an optimum."""


def warn_unconverged(message: str) -> None:
    """Warn, pointing at the line that called the solver."""
    warnings.warn(message, ConvergenceWarning, stacklevel=3)


@cache
def _blas(scipy_is_loaded: bool) -> ThreadpoolController:
    """Find the BLAS libraries. That is slow, so look again only once SciPy has added its own."""
    return ThreadpoolController().select(user_api="blas")


def one_thread() -> AbstractContextManager[Any]:
    """Keep BLAS to one thread: on small products, waking others costs more than they save."""
    return _blas("scipy.linalg" in sys.modules).limit(limits=1)


def blocks(rows: int, width: int, cells: int = 2**17) -> Iterator[slice]:
    """Cut `rows` rows into slices of about `cells` values, which fit in the processor's cache."""
    step = max(64, cells // max(width, 1))
    return (slice(first, first + step) for first in range(0, rows, step))


@contextmanager
def progress_line(title: str, shown: bool) -> Iterator[Report]:
    """Give a function that reports how work is going. Quick work shows nothing."""
    due, line = time.monotonic() + QUIET_SECONDS, None

    def report(status: str) -> None:
        nonlocal due, line
        if not shown or time.monotonic() < due:
            return
        if line is None:
            from tqdm import tqdm

            line = tqdm(desc=title, bar_format="{desc}{postfix}", leave=False)
        line.set_postfix_str(status)
        due = time.monotonic() + 0.2

    try:
        yield report
    finally:
        if line is not None:
            line.close()
