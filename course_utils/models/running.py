"""What every solver needs as it runs: one thread, bounded blocks, progress and a warning."""

import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController


class ConvergenceWarning(UserWarning):
    """A solver stopped before it reached an optimum."""


def warn_unconverged(message: str) -> None:
    """Warn, pointing at the line that called the solver."""
    warnings.warn(message, ConvergenceWarning, stacklevel=3)


@cache
def _controller() -> ThreadpoolController:
    return ThreadpoolController()


def one_thread() -> AbstractContextManager[Any]:
    """Keep BLAS to one thread: on small products, waking others costs more than they save."""
    return _controller().limit(limits=1, user_api="blas")


def blocks(rows: int, width: int, cells: int = 2**17) -> Iterator[slice]:
    """Cut `rows` rows into slices of about `cells` values, which fit in the processor's cache."""
    step = max(16, cells // max(width, 1))
    return (slice(first, first + step) for first in range(0, rows, step))
