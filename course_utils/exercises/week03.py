"""Week 3: logistic regression."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from course_utils.checking.exercise import Case, Exercise
from course_utils.exercises.draws import design, labels, numbers, penalty, sizes

# With scores within ±3, an ε of 1e-5 inside a logarithm changes a cost by less than this share.
ROOM_FOR_EPSILON = 5e-4


def _scores(rng: Generator) -> Iterator[Case]:
    yield {"z": np.array([0, *numbers(rng, 2)])}
    yield {"z": float(rng.integers(-4, 4)) + 0.25}
    yield {"z": numbers(rng, 2, 3, scale=3)}
    yield {"z": numbers(rng, 3, 3)}
    yield {"z": rng.permutation([-900, -40, *numbers(rng, 2), 40, 900])}


def _models(rng: Generator) -> Iterator[Case]:
    for m, n in sizes(rng):
        while True:
            X, theta = design(rng, m, n), numbers(rng, n + 1, scale=0.5)
            z = X @ theta
            # No score is a tie. In the larger cases, one lies between 0 and 0.5 and one below 0.
            telling = m < 6 or (z.min() < 0 and (np.abs(z - 0.25) < 0.2).any())
            if telling and np.abs(z).min() > 0.01:
                break
        yield {"X": X, "theta": theta}


def _fits(rng: Generator) -> Iterator[Case]:
    for m, n in sizes(rng):
        X, theta = design(rng, m, n), numbers(rng, n + 1)
        theta *= min(1, 2.9 / max(np.abs(X @ theta).max(), 1))
        yield {"X": X, "y": labels(rng, m, 2), "theta": theta.round(2)}


def _penalised(rng: Generator) -> Iterator[Case]:
    for index, case in enumerate(_fits(rng)):
        yield case | {"lam": 0.0 if index == 4 else penalty(rng)}


def _feature_pairs(rng: Generator) -> Iterator[Case]:
    for m, degree in [(2, 2), (4, 1), (3, 3), (1, 4), (6, 2), (2, 6)]:
        yield {"x1": numbers(rng, m), "x2": numbers(rng, m), "degree": degree}


EXERCISES = (
    Exercise("sigmoid", _scores, ("g",)),
    Exercise("predict_class", _models, ("labels",)),
    Exercise("logistic_cost", _fits, ("J",), points=3, tolerance=ROOM_FOR_EPSILON),
    Exercise("logistic_gradient", _fits, ("gradient",), points=2),
    Exercise("map_features", _feature_pairs, ("X",), points=2),
    Exercise("logistic_cost_reg", _penalised, ("J",), points=2, tolerance=ROOM_FOR_EPSILON),
    Exercise("logistic_gradient_reg", _penalised, ("gradient",), points=2),
)
