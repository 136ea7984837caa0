"""Week 1: linear regression with one feature."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from course_utils.checking.exercise import Case, Exercise
from course_utils.exercises.draws import numbers


def _points(rng: Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield x and y: first three points in whole numbers, then other sizes, 1 among them."""
    yield rng.permutation([1.0, 2.0, 4.0]), rng.permutation([1.0, 3.0, 8.0])
    for m in (2, int(rng.integers(5, 9)), 1, 4, int(rng.integers(11, 18))):
        yield numbers(rng, m), numbers(rng, m, scale=float(rng.choice([1, 5, 50])))


def _fits(rng: Generator) -> Iterator[Case]:
    for index, (x, y) in enumerate(_points(rng)):
        theta0, theta1 = numbers(rng, 2, scale=2) if index else rng.permutation([2.0, 3.0])
        yield {"x": x, "y": y, "theta0": float(theta0), "theta1": float(theta1)}


def _lines(rng: Generator) -> Iterator[Case]:
    for case in _fits(rng):
        yield {name: value for name, value in case.items() if name != "y"}


def _descents(rng: Generator) -> Iterator[Case]:
    # Few and short steps: every method agrees once it has converged.
    steps = [2, 1, 5, 3, 4, int(rng.integers(8, 20))]
    for (x, y), n_iters in zip(_points(rng), steps, strict=True):
        yield {"x": x, "y": y, "alpha": round(rng.uniform(0.02, 0.09), 2), "n_iters": n_iters}


def _predictions(rng: Generator) -> Iterator[Case]:
    yield {"y": np.array([1.0, 3.0, 8.0]), "y_pred": np.array([2.0, 3.0, rng.integers(4, 7)])}
    for m, miss in [(2, 0.5), (int(rng.integers(5, 9)), 1), (4, 30), (5, 0), (14, 2)]:
        y = rng.permutation(np.arange(m) + rng.uniform(2, 2.5, m).round(2))
        yield {"y": y, "y_pred": y + miss * numbers(rng, m)}


EXERCISES = (
    Exercise("line", _lines, ("predictions",)),
    Exercise("line_cost", _fits, ("J",), points=2),
    Exercise("line_gradient", _fits, ("slope0", "slope1"), points=2),
    Exercise("fit_line", _descents, ("theta0", "theta1"), points=3),
    Exercise("r_squared", _predictions, ("r2",), points=2),
)
