"""Week 11: recommender systems."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from course_utils.checking.compare import finite, indices, same
from course_utils.checking.diagnosis import Wrong
from course_utils.checking.exercise import Case, Exercise
from course_utils.exercises.draws import numbers, penalty


def _rated(rng: Generator, films: int, users: int) -> np.ndarray:
    """Return R with about two cells in three rated, and at least one not."""
    return rng.permutation(np.arange(films * users) % 3 != 1).reshape(films, users)


def _models(rng: Generator) -> Iterator[Case]:
    extra = int(rng.integers(3))
    shapes = [(3, 2, 1), (4, 5, 2), (3, 3, 3), (3, 2, 1), (5 + extra, 4, 3), (4, 4, 2), (1, 3, 2)]
    for index, (films, users, n) in enumerate([*shapes, (3, 1, 4), (4, 6 + extra, 3)]):
        R = _rated(rng, films, users)
        Y = rng.integers(1, 6, R.shape) * 1.0 * R
        if index % 3 == 2:  # as after mean normalisation, with a rating of 0 and filled gaps
            Y = numbers(rng, films, users)
            R[-1] = R[:, -1] = False
            Y[0, 0], R[0, 0] = 0, True
        yield {
            "X": numbers(rng, films, n).round(1),
            "Theta": numbers(rng, users, n).round(1),
            "Y": Y,
            "R": R,
            "lam": 0.0 if index < 3 else penalty(rng),
        }


def _ratings(rng: Generator) -> Iterator[Case]:
    shapes = [(2, 3), (4, 4), (5, 3), (1, 5), (3, int(rng.integers(6, 10))), (4, 1), (4, 5)]
    for index, (films, users) in enumerate(shapes):
        R = _rated(rng, films, users)
        R[:, 0] = True
        R[0, -1] = users == 1
        Y = rng.integers(2, 11, R.shape) / 2
        if index in (2, 6):
            R[rng.integers(1, films)] = False  # a film that nobody has rated
        if index == 4:
            Y[1, 0] = 0  # a true rating of 0
        yield {"Y": Y if index in (4, 6) else Y * R, "R": R}


def _centred(got: list[Any], expected: list[Any], case: Case) -> None:
    """Compare to a thousandth of a star, which leaves room for a small constant in the count."""
    for index, name in [(1, "mu"), (0, "Y_norm")]:
        values = finite(got[index], expected[index].shape, name)
        if not np.allclose(values, expected[index], rtol=0, atol=1e-3):
            same(values, expected[index], name)


def _predictions(rng: Generator) -> Iterator[Case]:
    # Each story marks the rated films with 1, from the highest prediction to the lowest.
    for story, k, top in [
        ("10010", 2, 5),
        ("000000", 3, 5),
        ("0110010000", 4, 6),
        ("1100", 1, 4),
        ("010101", 3, 5),  # every unrated film is needed
        ("00100100", 5, -1),  # all predictions are negative
        ("100010010000100", int(rng.integers(5, 9)), 4),
    ]:
        falling = top - np.cumsum(rng.integers(1, 8, len(story))) / 10
        order = rng.permutation(len(story))
        rated = np.array([mark == "1" for mark in story])
        yield {"predictions": falling[order], "rated": rated[order], "k": k}


def _best_unrated(got: Any, expected: np.ndarray, case: Case) -> None:
    predictions, best = case["predictions"], expected.astype(int)
    films = indices(got, best.shape, "films", len(predictions))
    evidence = f"films   expected {best.tolist()}   got {films.tolist()}"
    if not np.array_equal(films, best):
        raise Wrong(
            "includes a film that is already rated"
            if case["rated"][films].any()
            else "not the best unrated films, best first",
            evidence,
            advice="Print the prediction of each film that you return, and whether it is rated.",
        )


EXERCISES = (
    Exercise("cofi_cost", _models, ("J",), points=2),
    Exercise("cofi_gradients", _models, ("X_grad", "Theta_grad"), points=3),
    Exercise("normalize_ratings", _ratings, ("Y_norm", "mu"), points=2, compare=_centred),
    Exercise("recommend", _predictions, ("films",), points=2, compare=_best_unrated),
)
