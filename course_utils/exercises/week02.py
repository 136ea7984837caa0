"""Week 2: linear regression with many features."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.random import Generator

from course_utils.checking.compare import close, same, shaped
from course_utils.checking.diagnosis import Wrong
from course_utils.checking.exercise import Case, Exercise
from course_utils.exercises.draws import design, features, numbers, sizes, varying_columns


def _raw(rng: Generator) -> Iterator[Case]:
    for m, n in sizes(rng):
        yield {"X": features(rng, m, n)}


def _models(rng: Generator) -> Iterator[Case]:
    for m, n in sizes(rng):
        yield {"X": design(rng, m, n), "theta": numbers(rng, n + 1)}


def _fits(rng: Generator) -> Iterator[Case]:
    for m, n in sizes(rng):
        yield {"X": design(rng, m, n), "y": numbers(rng, m, scale=5), "theta": numbers(rng, n + 1)}


def _descents(rng: Generator) -> Iterator[Case]:
    # Few and short steps: every method agrees once it has converged.
    for case, n_iters in zip(_fits(rng), [2, 1, 5, 3, 4, 3, int(rng.integers(8, 20))], strict=True):
        yield case | {"alpha": round(rng.uniform(0.02, 0.08), 3), "n_iters": n_iters}


def _either_deviation(got: list[Any], expected: list[Any], case: Case) -> None:
    """Accept the standard deviation with m or with m - 1 below the line."""
    X_norm, mu, sigma = expected
    same(got[1], mu, "mu")
    stretch = np.sqrt(len(X_norm) / (len(X_norm) - 1))
    with suppress(Wrong):
        if close(shaped(got[2], sigma.shape, "sigma"), sigma * stretch).all():
            X_norm, sigma = X_norm / stretch, sigma * stretch
    same(got[2], sigma, "sigma")
    same(got[0], X_norm, "X_norm")


def _histories(rng: Generator) -> Iterator[Case]:
    # Each row: the last cost, then the falls that led to it, all in units of tol.
    stories: list[tuple[float, list[float]]] = [
        (900, [50, 0.4]),  # flat, though J is large
        (900, [50, 3]),
        (0.2, [90, 5]),  # still falling, though J is small
        (0.3, [7, 0.6]),
        (400, [0.2, 30, 4]),  # an early plateau
        (400, [60, 9, 2, 0.8]),
        (400, [60, 9, 0.5, 1.3]),
        (700, [5, -40]),  # rising
        (700, [9, 0.5, -2]),
        (500, [0.5]),
        (500, [6]),
        (500, [20, 3, 0]),
        (500, []),
        (0.5, []),
    ]
    for index in [0, *rng.permutation(len(stories))]:
        last, falls = stories[index]
        tol = float(rng.choice([0.001, 0.01, 0.5, 2.0]))
        above = np.cumsum([0, *falls[::-1]])[::-1] * round(rng.uniform(0.9, 1.1), 2)
        yield {"costs": (last + above) * tol, "tol": tol}
    yield {"costs": rng.integers(50, 90) - np.array([0, 8, 8.5]), "tol": 0.5}  # exactly tol


def _same_verdict(got: Any, expected: Any, case: Case) -> None:
    verdict = shaped(got, (), "the result")
    if verdict not in (0, 1):
        raise Wrong("should return True or False", f"got {verdict:g}", mistake="wrong_type")
    if verdict != expected:
        raise Wrong(
            f"says {bool(verdict)} where the answer is {bool(expected)}",
            advice="Work out how far J fell in the last step, and compare that with tol.",
        )


def _powers(rng: Generator) -> Iterator[Case]:
    for m, degree in [(2, 3), (4, 1), (3, 3), (1, 4), (int(rng.integers(5, 9)), 2), (5, 6)]:
        yield {"x": numbers(rng, m, scale=2), "degree": degree}


def _full_rank(rng: Generator) -> Iterator[Case]:
    for m, n in [(3, 1), (3, 2), (6, 2), (int(rng.integers(7, 12)), 3), (15, 5)]:
        X = design(rng, m, n)
        while np.linalg.cond(X) > 30:
            X = design(rng, m, n)
        X[:, -1] *= 20 if m > 3 else 1
        yield {"X": X, "y": numbers(rng, m, scale=5)}


def _new_houses(rng: Generator) -> Iterator[Case]:
    for m, n in sizes(rng):
        X_new = features(rng, m + 2, n)
        yield {
            "X_new": X_new[:m],
            "theta": numbers(rng, n + 1, scale=10),
            "mu": X_new[m] * 1.5,
            "sigma": np.abs(X_new[m + 1]) + 0.25,
        }


EXERCISES = (
    Exercise("add_intercept", _raw, ("X_with_ones",)),
    Exercise("hypothesis", _models, ("predictions",)),
    Exercise("linear_cost", _fits, ("J",), points=2),
    Exercise("linear_gradient", _fits, ("gradient",), points=2),
    Exercise("gradient_descent", _descents, ("theta", "costs"), points=3),
    Exercise(
        "feature_normalize",
        varying_columns,
        ("X_norm", "mu", "sigma"),
        points=2,
        compare=_either_deviation,
    ),
    Exercise("has_converged", _histories, ("converged",), compare=_same_verdict),
    Exercise("predict_price", _new_houses, ("prices",), points=2),
    Exercise("polynomial_features", _powers, ("powers",)),
    Exercise("normal_equation", _full_rank, ("theta",), points=2),
)
