"""Week 9: principal component analysis."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from course_utils.checking.compare import close, finite, same
from course_utils.checking.diagnosis import Wrong
from course_utils.checking.exercise import Case, Exercise
from course_utils.exercises.draws import numbers

_TURN = np.array([[0.6, -0.8], [0.8, 0.6]])


def _perpendicular(rng: Generator, m: int, n: int) -> np.ndarray:
    """Return n perpendicular columns of length 1, each with m entries that add up to 0."""
    return np.linalg.qr(np.insert(rng.normal(size=(m, n)), 0, 1, axis=1))[0][:, 1:]


def _rotation(rng: Generator, n: int) -> np.ndarray:
    return np.linalg.qr(rng.normal(size=(n, n)))[0]


def _clouds(rng: Generator) -> Iterator[Case]:
    cross = np.array([[0, 10], [0, -10], [5, 0], [-5, 0]]) @ _TURN.T
    yield {"X": cross.round() + np.array([rng.integers(1, 9), rng.integers(11, 19)])}
    for m, n, scale in [(int(rng.integers(6, 10)), 3, 1), (5, 4, 100), (3, 2, 0.01), (14, 5, 7)]:
        # The variances lie well apart, so that each direction is settled but for its sign.
        spreads = 0.55 ** np.arange(n) * rng.uniform(3, 3.6, n)
        X = _perpendicular(rng, m, n) * spreads @ _rotation(rng, n) + numbers(rng, n)
        yield {"X": scale * X}
    # Nearly along the axes, and the narrowest first: `eig` leaves these out of order.
    X = _perpendicular(rng, 6, 3) * [1, 9, 4] + numbers(rng, 6, 3, scale=0.02)
    yield {"X": X + numbers(rng, 3)}


def _either_divisor(got: np.ndarray, expected: np.ndarray, m: int) -> bool:
    return any(close(got, expected * factor).all() for factor in (1, m / (m - 1)))


def _signed_like(U: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """Return the expected directions, each pointing the way that U's does."""
    return expected * np.where(np.sum(U * expected, axis=0) < 0, -1, 1)


def _slip_in_variances(got: np.ndarray, expected: np.ndarray, X: np.ndarray) -> str | None:
    """Name the slip that gives these variances, whichever routine and divisor were used."""
    m, n = X.shape
    total = got.sum()
    slips = {
        "smallest_first": [(got, expected[::-1])],
        "not_sorted": [(np.sort(got)[::-1], expected)],
        "not_averaged": [(got, m * expected)],
        "divided_by_features": [(got, m / n * expected)],
        "squared": [(np.sqrt(np.abs(got)), expected)],
        "feature_variances": [(got, X.var(axis=0))],
        "square_roots": [(got**2, each * expected) for each in (1, m, 1 / m, m / (m - 1) ** 2)],
        "shares": [(got, expected / expected.sum())],
        "not_centred": [(total, np.sum(X**2) / m)],
        "one_mean_for_all": [(total, n * X.var())],
        "rows_centred": [(total, n * X.var(axis=1).mean())],
        "scaled": [(total, np.float64(n)), (total, np.float64(n * (m - 1) / m))],
    }
    found = (name for name, pairs in slips.items() for pair in pairs if _either_divisor(*pair, m))
    return next(found, None)


def _same_components(got: list[Any], expected: list[Any], case: Case) -> None:
    """Accept either sign of each direction, and variances with m or m - 1 below the line."""
    X, (right_U, right_variances) = case["X"], expected
    m, n = X.shape
    if isinstance(got[0], np.ndarray) and got[0].shape in ((m, m), (m, n)):
        raise Wrong(
            "wrong shape for U",
            f"U   expected shape {(n, n)}   got shape {got[0].shape}",
            mistake="examples_for_features",
        )
    if [each.shape for each in got if isinstance(each, np.ndarray)] == [(n,), (n, n)]:
        raise Wrong("returns the variances before U", mistake="variances_first")
    U, variances = finite(got[0], (n, n), "U"), finite(got[1], (n,), "variances")
    if not _either_divisor(variances, right_variances, m):
        if slip := _slip_in_variances(variances, right_variances, X):
            shown = f"variances   expected {right_variances.round(4)}   got {variances.round(4)}"
            raise Wrong("wrong values in variances", shown, mistake=slip)
        same(variances, right_variances, "variances")
    if not close(U, _signed_like(U, right_U)).all():
        # In two dimensions these slips look alike, so a larger case names them.
        if n > 2 and close(U.T, _signed_like(U.T, right_U)).all():
            raise Wrong("U is transposed", mistake="directions_in_rows")
        sizes = np.sort(np.abs(U), axis=None), np.sort(np.abs(right_U), axis=None)
        if n > 2 and not close(np.abs(U), np.abs(right_U)).all() and close(*sizes).all():
            raise Wrong("the entries of U are out of order", mistake="directions_not_sorted")
        same(U, _signed_like(U, right_U), "U")


def _sizes(rng: Generator) -> list[tuple[int, int, int]]:
    """Return (m, n, k), with m = n, k = n, m = k and a single example among them."""
    return [(int(rng.integers(6, 10)), 4, 2), (3, 3, 1), (5, 3, 3), (3, 5, 3), (1, 4, 3)]


def _projections(rng: Generator) -> Iterator[Case]:
    yield {"X": numbers(rng, 3, 2, scale=5).round(), "U": _TURN, "k": 1}
    for m, n, k in _sizes(rng):
        yield {"X": numbers(rng, m, n, scale=3), "U": _rotation(rng, n), "k": k}


def _coordinates(rng: Generator) -> Iterator[Case]:
    yield {"Z": numbers(rng, 3, 1, scale=5).round(), "U": _TURN}
    for m, n, k in _sizes(rng):
        yield {"Z": numbers(rng, m, k, scale=3), "U": _rotation(rng, n)}


def _spectra(rng: Generator) -> Iterator[Case]:
    # Halves and quarters are exact in binary, so rounding cannot decide a tie.
    halves = np.array([8.0, 4, 2, 1, 1]) * 2 ** rng.integers(0, 3)
    for fraction in (0.8, 0.75, 0.3, 1.0):
        yield {"variances": halves, "fraction": fraction}
    yield {"variances": halves / halves.sum() / 2, "fraction": 0.3}
    yield {"variances": np.array([*halves[2:], 0, 0]), "fraction": 1.0}
    for n, scale in [(6, 0.001), (9, 50), (12, 3), (20, 1), (15, 1)]:
        variances = scale * np.sort(rng.uniform(0.1, 1, n))[::-1] ** 2
        yield {"variances": variances, "fraction": round(rng.uniform(0.55, 0.99), 2)}


EXERCISES = (
    Exercise("pca", _clouds, ("U", "variances"), points=3, compare=_same_components),
    Exercise("project", _projections, ("Z",), points=2),
    Exercise("recover", _coordinates, ("X_approx",), points=2),
    Exercise("components_for_variance", _spectra, ("k",), points=2),
)
