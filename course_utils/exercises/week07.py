"""Week 7: support vector machines."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from course_utils.checking.compare import close, finite
from course_utils.checking.diagnosis import Wrong
from course_utils.checking.exercise import Case, Exercise, made
from course_utils.exercises.draws import design, labels, numbers, penalty, sizes
from course_utils.models.kernels import kernel


def _scores(rng: Generator) -> Iterator[Case]:
    yield {"z": np.abs(numbers(rng, 3)) * [-0.4, 0.4, 6]}
    yield {"z": rng.permutation([-1, 0, 1, *numbers(rng, 2)])}
    for m, scale in [(1, 1), (2, 0.4), (7, 2), (4, 300)]:
        yield {"z": numbers(rng, m, scale=scale)}


def _C(rng: Generator) -> float:
    return round(penalty(rng) * float(rng.choice([0.1, 1, 3])), 2)


def _linear_fits(rng: Generator) -> Iterator[Case]:
    for m, n in sizes(rng):
        X, y = design(rng, m, n), labels(rng, m, 2)
        yield {"X": X, "y": y, "theta": numbers(rng, n + 1), "C": _C(rng)}


def _thetas(rng: Generator) -> Iterator[Case]:
    yield {"theta": np.array([rng.integers(2, 9), 3, -4]) * float(rng.integers(1, 4))}
    for n, scale in [(1, 1), (2, 0.1), (3, 1), (6, 20)]:
        yield {"theta": numbers(rng, n + 1, scale=scale)}


def _sigma(rng: Generator) -> float:
    """Return a σ away from 1 and 2, at which σ, 2σ and σ² get confused."""
    return round(float(rng.choice([0.4, 1.5, 3, 20]) * rng.uniform(0.9, 1.1)), 2)


def _points(rng: Generator, sigma: float, *shape: int) -> np.ndarray:
    """Return points about σ apart, so that their similarities are neither 0 nor 1."""
    return numbers(rng, *shape, scale=sigma / np.sqrt(2 * shape[-1])).round(2)


def _pairs(rng: Generator) -> Iterator[Case]:
    for n in [2, 1, 3, 2, 6]:
        sigma = _sigma(rng)
        yield {"x": _points(rng, sigma, n), "landmark": _points(rng, sigma, n), "sigma": sigma}
    x = numbers(rng, 3)
    yield {"x": x, "landmark": x.copy(), "sigma": _sigma(rng)}


def _landmarks(rng: Generator) -> Iterator[Case]:
    for m, L, n in [(3, 2, 2), (3, 3, 3), (1, 3, 2), (4, 1, 3), (2, 5, 1), (6, 4, 5)]:
        sigma = _sigma(rng)
        X, landmarks = _points(rng, sigma, m, n), _points(rng, sigma, L, n)
        yield {"X": X, "landmarks": landmarks, "sigma": sigma}


def _kernel_models(rng: Generator) -> Iterator[Case]:
    for m, L, n in [(3, 2, 2), (3, 3, 3), (1, 2, 2), (8, 1, 2), (12, 3, 1), (14, 4, 2), (16, 3, 3)]:
        sigma = _sigma(rng)
        while True:
            X, landmarks = _points(rng, sigma, m, n), _points(rng, sigma, L, n)
            weights = numbers(rng, L)
            sums = kernel(X, landmarks, sigma) @ weights
            # The boundary runs through the examples, and passes too close to none of them.
            intercept = round(0.03 - float(np.median(sums)), 2)
            scores = sums + intercept
            telling = m < 16 or (np.abs(scores - 0.75) < 0.2).any()  # between thresholds 0.5 and 1
            if telling and np.abs(scores).min() > 1e-3:
                break
        yield {"X": X, "landmarks": landmarks, "theta": np.r_[intercept, weights], "sigma": sigma}
    X, landmarks = numbers(rng, 2, 2), numbers(rng, 1, 2)
    yield {"X": X, "landmarks": landmarks, "theta": np.zeros(2), "sigma": 1.5}  # scores of 0


def _kernel_fits(rng: Generator) -> Iterator[Case]:
    for m in [2, 3, 4, 5, int(rng.integers(6, 10))]:
        X = numbers(rng, m, 2)
        K = kernel(X, X, 1.5).round(4)
        yield {"K": K, "y": labels(rng, m, 2), "theta": numbers(rng, m + 1), "C": _C(rng)}


def _trainer(Cs: list[float], sigmas: list[float], misses: np.ndarray) -> Callable[..., Any]:
    """Stand in for training, with misses[i, j] errors on the (validation, training) set.

    A row of X holds its label, its row number, and whether it is a training example.
    """

    def train(X: np.ndarray, y: np.ndarray, C: float, sigma: float) -> Callable[..., Any]:
        if not np.asarray(X)[:, 2].all():
            raise ValueError("train was given validation examples")
        if not np.array_equal(np.asarray(X)[:, 0], np.ravel(y)):
            raise ValueError("train was given labels that do not belong to its examples")
        if C not in Cs or sigma not in sigmas:
            raise ValueError("train needs one of Cs and then one of sigmas")

        def predict(X_new: np.ndarray) -> np.ndarray:
            label, row, seen = np.atleast_2d(X_new).astype(int).T
            return label ^ (row < misses[Cs.index(C), sigmas.index(sigma), seen])

        return predict

    return train


def _searches(rng: Generator) -> Iterator[Case]:
    for rows, columns in [(2, 2), (3, 2), (1, 3), (3, 1), (3, 3), (2, 4), (4, 3), (3, 3)]:
        Cs = rng.choice([0.01, 0.1, 1, 10, 100], rows, replace=False).tolist()
        sigmas = rng.choice([0.03, 0.3, 0.6, 3, 30], columns, replace=False).tolist()
        count = rows * columns
        misses = np.column_stack([rng.permutation(count), rng.permutation(count)]) + 1
        if rows == columns:  # the best pair is off the diagonal, and not the best in training
            misses[1], misses[count - 2, 1] = (0, count), 0
        sets = []
        for seen, m in [(1, count + 3), (0, count + 1)]:
            y = labels(rng, m, 2)
            sets += [np.column_stack([y, np.arange(m), np.full(m, seen)]).astype(float), y]
        yield {
            "train": made(_trainer, Cs, sigmas, misses.reshape(rows, columns, 2)),
            **dict(zip(["X", "y", "X_val", "y_val"], sets, strict=True)),
            "Cs": Cs,
            "sigmas": sigmas,
        }


def _best_pair(got: list[Any], expected: list[Any], case: Case) -> None:
    """Require the best pair, which is unique, and say how the chosen one fares."""
    Cs, sigmas, misses = case["train"].arguments
    C, sigma = finite(got[0], (), "C"), finite(got[1], (), "sigma")
    i, j = np.flatnonzero(close(C, np.array(Cs))), np.flatnonzero(close(sigma, np.array(sigmas)))
    chosen = f"you chose C = {C:g}, sigma = {sigma:g}"
    if not (i.size and j.size):
        advice = "Return one of the values in Cs, and then one of the values in sigmas."
        raise Wrong("returns a pair that was not on offer", chosen, advice=advice)
    if misses[i[0], j[0], 0] > misses[..., 0].min():
        raise Wrong(
            "another pair makes fewer validation errors",
            f"{chosen}   validation errors: {misses[i[0], j[0], 0]}",
            f"best is C = {expected[0]:g}, sigma = {expected[1]:g}   "
            f"validation errors: {misses[..., 0].min()}",
            advice="Print each pair with its error, and watch when your best so far changes.",
        )


def _class_scores(rng: Generator) -> Iterator[Case]:
    for m, K in [(2, 3), (4, 4), (1, 5), (6, 2), (9, 4)]:
        scores = (rng.permutation(m * K).reshape(m, K) - m * K // 2) * 0.3 + 0.1
        scores[0] -= scores[0].max() + 0.2  # no classifier claims this example
        scores[1:2] += 0.2 - scores[1:2].min(initial=0)  # and all of them claim this one
        yield {"scores": scores.round(1)}


def _emails(rng: Generator) -> Iterator[Case]:
    words = ["free", "offer", "cash", "lunch", "notes", "prize", "click", "report", "win", "today"]
    # {0} to {3} are in the vocabulary, and {4} is not.
    texts = [
        "{0} {4} {2}",
        "{1} {1} {3} {1}",
        "{UP} {4} {Title}",
        "{0}, {4} ({2})!",
        "{4} {0}ish un{1} {3}",
        "{0}-{1}\n{4}/{3}",
        "{2}4 {4} 100{0}",
        "{0}_{1} [{2}]",
        "{3}'s {4}|{1}",
        "{4}",
        "",
    ]
    for text in texts:
        drawn = rng.permutation(words).tolist()
        vocabulary = rng.permutation(drawn[:4] + drawn[5 : rng.integers(5, 8)]).tolist()
        text = text.format(*drawn, UP=drawn[0].upper(), Title=drawn[1].title())
        yield {"text": text, "vocabulary": vocabulary}


EXERCISES = (
    Exercise("hinge_costs", _scores, ("cost1", "cost0")),
    Exercise("svm_cost", _linear_fits, ("J",), points=2),
    Exercise("margin_width", _thetas, ("width",)),
    Exercise("gaussian_kernel", _pairs, ("similarity",), points=2),
    Exercise("landmark_features", _landmarks, ("F",), points=2),
    Exercise("kernel_predict", _kernel_models, ("labels",), points=2),
    Exercise("kernel_svm_cost", _kernel_fits, ("J",), points=3),
    Exercise("select_c_sigma", _searches, ("C", "sigma"), points=3, compare=_best_pair),
    Exercise("most_confident_class", _class_scores, ("classes",)),
    Exercise("email_features", _emails, ("features",), points=2),
)
