"""Week 4: many classes, and a first neural network."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from course_utils.checking.exercise import Case, Exercise, made
from course_utils.exercises.draws import design, labels, numbers


def quick_fit(offset: float) -> Callable[[ArrayLike, ArrayLike], np.ndarray]:
    """Return a stand-in for training, whose theta depends on every example and label."""
    return lambda X, labels: offset + (np.ravel(labels) - 0.25) @ np.asarray(X)


def _problems(rng: Generator) -> Iterator[Case]:
    for m, n, K in [(4, 1, 3), (5, 2, 3), (3, 3, 2), (int(rng.integers(7, 12)), 2, 5)]:
        fit = made(quick_fit, float(numbers(rng, 1)[0]))
        yield {"fit": fit, "X": design(rng, m, n), "y": labels(rng, m, K), "n_classes": K}


def _contests(rng: Generator) -> Iterator[Case]:
    # Whole numbers but for a different tenth in each intercept, so that no two scores tie.
    for m, n, K in [(3, 1, 3), (1, 2, 4), (3, 2, 3), (8, 1, 2), (int(rng.integers(30, 40)), 3, 6)]:
        X = np.insert(rng.integers(-2, 3, (m, n)), 0, 1, axis=1).astype(float)
        Theta = rng.integers(-2, 3, (K, n + 1)).astype(float)
        Theta[:, 0] += rng.permutation(K) / 10 + 0.1
        yield {"X": X, "Theta": Theta}
    # On any seed, the intercepts decide some of these, and some are claimed by no classifier.
    x, centres = rng.permutation(np.arange(-2.0, 3)), rng.permutation(np.arange(-2.0, 3))
    Theta = np.column_stack([-(centres**2) - 2, 2 * centres])
    yield {"X": np.column_stack([np.ones(5), x]), "Theta": Theta}


def _counts(rng: Generator) -> Iterator[Case]:
    for m, K, unused in [(5, 2, 0), (1, 3, 0), (int(rng.integers(20, 30)), 4, 0), (9, 3, 2)]:
        y = labels(rng, m, K)
        y_pred = np.where(np.arange(m) % 3, y, (y + 1) % K)
        yield {"y": y, "y_pred": y_pred, "n_classes": K + unused}
    yield {"y": labels(rng, 12, 3), "y_pred": labels(rng, 12, 4), "n_classes": 4}


def _scores(rng: Generator) -> Iterator[Case]:
    for m, K in [(2, 3), (1, 2), (3, 3), (int(rng.integers(4, 8)), 5)]:
        yield {"Z": numbers(rng, m, K, scale=2)}
    yield {"Z": numbers(rng, 3, 2) + np.array([[1000, 1000], [-1000, -1000], [900, -900]])}


def _layers(rng: Generator) -> Iterator[Case]:
    for m, n, units in [
        (2, 1, 2),
        (1, 2, 3),
        (3, 2, 3),
        (4, 3, 1),
        (int(rng.integers(5, 9)), 4, 2),
    ]:
        yield {"A": numbers(rng, m, n), "Theta": numbers(rng, units, n + 1, scale=0.5)}


def _networks(rng: Generator) -> Iterator[Case]:
    # Labels say little, so it takes many. The weights are not rounded, so that outputs never tie.
    many = int(rng.integers(30, 40))
    for m, n, hidden, K in [
        (3, 1, 2, 2),
        (1, 2, 3, 4),
        (3, 3, 3, 3),
        (many, 2, 6, 8),
        (40, 3, 5, 7),
    ]:
        Theta2 = rng.normal(size=(K, hidden + 1))
        Theta2[:, 0] = 0.3 * Theta2[:, 0] - Theta2[:, 1:].sum(axis=1) / 2  # so that many can win
        Theta1 = rng.normal(0, 2, (hidden, n + 1))
        yield {"X": numbers(rng, m, n), "Theta1": Theta1, "Theta2": Theta2}


EXERCISES = (
    Exercise("one_vs_all", _problems, ("Theta",), points=2),
    Exercise("predict_one_vs_all", _contests, ("labels",), points=2),
    Exercise("confusion_matrix", _counts, ("counts",), points=2),
    Exercise("softmax", _scores, ("probabilities",), points=2),
    Exercise("dense_layer", _layers, ("activations",), points=2),
    Exercise("nn_predict", _networks, ("labels",), points=2),
)
