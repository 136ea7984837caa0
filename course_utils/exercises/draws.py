"""Random inputs that many weeks' cases are made of. Values are short, to be readable."""

from collections.abc import Iterator

import numpy as np

from course_utils.checking.exercise import Case


def sizes(rng: np.random.Generator) -> list[tuple[int, int]]:
    """Return (m, n) pairs: a tiny one, then tall, square with and without ones, wide, m = 1."""
    n = int(rng.integers(2, 5))
    return [
        (3, 1),
        (int(rng.integers(6, 10)), n),
        (n + 1, n),
        (n + 2, n + 2),
        (2, n + 1),
        (1, n),
        (int(rng.integers(11, 18)), n + 1),
    ]


def numbers(rng: np.random.Generator, *shape: int, scale: float = 1.0) -> np.ndarray:
    """Return numbers of both signs with sizes from 0.2 to 2 times `scale`, so never 0."""
    return scale * rng.choice([-1, 1], shape) * rng.uniform(0.2, 2, shape).round(2)


def features(rng: np.random.Generator, m: int, n: int) -> np.ndarray:
    """Return raw features: each column has its own centre and its own order of magnitude."""
    scales = 10.0 ** rng.permutation(np.arange(n) % 4 - 1)
    return (numbers(rng, m, n) + rng.integers(1, 5, n)).round(2) * scales


def varying_columns(rng: np.random.Generator) -> Iterator[Case]:
    """Yield cases of raw features X in which no column is constant."""
    for m, n in [(3, 2), *sizes(rng)]:
        X = features(rng, max(m, 2), n)
        if np.ptp(X, axis=0).all():
            yield {"X": X}


def design(rng: np.random.Generator, m: int, n: int) -> np.ndarray:
    """Return X with its column of ones."""
    return np.insert(numbers(rng, m, n), 0, 1, axis=1)


def labels(rng: np.random.Generator, m: int, n_classes: int) -> np.ndarray:
    """Return labels in random order, with every class present if m allows it."""
    return rng.permutation((np.arange(m) + rng.integers(n_classes)) % n_classes)


def penalty(rng: np.random.Generator) -> float:
    """Return a λ that is none of 0, 1 and 2, at which slips would cancel."""
    return round(float(rng.uniform(2.3, 6.8)), 1)
