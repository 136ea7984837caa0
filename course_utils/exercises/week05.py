"""Week 5: a neural network's cost, and backpropagation."""

import copy
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from course_utils.checking.compare import finite
from course_utils.checking.diagnosis import Wrong
from course_utils.checking.exercise import Case, Exercise, Part, fresh_rng, made
from course_utils.exercises.draws import labels, numbers, penalty


def _labels(rng: Generator) -> Iterator[Case]:
    for m, n_classes in [(4, 3), (3, 3), (1, 4), (5, 2), (int(rng.integers(6, 10)), 11)]:
        yield {"y": labels(rng, m, n_classes), "n_classes": n_classes}
    yield {"y": labels(rng, 4, 3), "n_classes": int(rng.integers(4, 7))}  # the last is absent


def _shapes(rng: Generator) -> list[tuple[int, int, int, int]]:
    """Return (m, n, hidden, K): tiny, all different, all alike, and one example of many classes."""
    return [(2, 1, 2, 2), (int(rng.integers(6, 9)), 3, 2, 4), (3, 3, 3, 3), (1, 2, 1, 3)]


def _network(rng: Generator, m: int, n: int, hidden: int, n_classes: int) -> Case:
    # Scores stay within ±4, where a small ε inside a logarithm changes next to nothing.
    return {
        "X": numbers(rng, m, n),
        "Theta1": numbers(rng, hidden, n + 1, scale=0.5),
        "Theta2": numbers(rng, n_classes, hidden + 1, scale=0.5),
    }


def _passes(rng: Generator) -> Iterator[Case]:
    for shape in _shapes(rng):
        yield _network(rng, *shape)


def _fits(rng: Generator) -> Iterator[Case]:
    for penalised in (False, True):
        for m, n, hidden, n_classes in _shapes(rng):
            case = _network(rng, m, n, hidden, n_classes)
            y = labels(rng, m, n_classes) if m > 1 else rng.integers(n_classes - 1, size=1)
            yield {"X": case["X"], "y": y} | case | {"lam": penalty(rng) if penalised else 0.0}


def _in_two_parts(without: int, penalised: int) -> tuple[Part, Part]:
    return (
        Part("lam = 0", without, lambda case: case["lam"] == 0),
        Part("lam > 0", penalised, lambda case: case["lam"] > 0),
    )


def _scores(rng: Generator) -> Iterator[Case]:
    yield {"z": np.append(0, numbers(rng, 2))}
    yield {"z": round(rng.uniform(1.2, 3), 2)}
    for shape in [(int(rng.integers(4, 8)),), (2, 3), (3, 3)]:
        yield {"z": numbers(rng, *shape, scale=3)}


def _layers(rng: Generator) -> Iterator[Case]:
    shapes = [(2, 2), (int(rng.integers(3, 6)), 1), (1, 3), (10, 10)]
    for (n_in, n_out), size in zip(shapes, [0.1, 0.02, 2, 0.5], strict=True):
        epsilon = round(size * rng.uniform(1, 1.5), 3)
        yield {"n_in": n_in, "n_out": n_out, "epsilon": epsilon, "rng": fresh_rng(rng)}


def _three_draws(function: Callable[..., Any], *arguments: Any) -> tuple[Any, Any, Any] | None:
    """Call twice with one generator, and once more with a copy of it as it was at first."""
    twin = copy.deepcopy(arguments)
    first = function(*arguments)
    return None if first is None else (first, function(*arguments), function(*twin))


def _uniform_draws(got: list[Any], expected: list[Any], case: Case) -> None:
    first, second, repeat = (finite(each, expected[0].shape, "Theta") for each in got)
    if np.unique(first).size <= 0.85 * first.size:
        raise Wrong("returns weights that are equal to each other", mistake="weights_alike")
    if np.array_equal(first, second) or not np.array_equal(first, repeat):
        raise Wrong("does not take its numbers from rng", mistake="rng_ignored")
    weights = np.append(first, second)
    low, high, epsilon = weights.min(), weights.max(), case["epsilon"]
    span = f"Theta   expected {-epsilon:g} to {epsilon:g}   got {low:.3g} to {high:.3g}"
    if max(-low, high) > epsilon * (1 + 1e-6):
        raise Wrong("returns weights beyond ±epsilon", span, mistake="too_wide")
    # The chance that 200 uniform draws all miss one end, 15% of the range, is under 1e-13.
    if weights.size >= 200 and low * high > 0:
        raise Wrong("returns weights of one sign only", span, mistake="one_sign")
    if weights.size >= 200 and min(-low, high) < 0.7 * epsilon:
        raise Wrong("does not use the whole range", span, mistake="too_narrow")


def _unrolled(rng: Generator) -> Iterator[Case]:
    for n, hidden, K in [
        (1, 2, 2),
        (3, 2, 4),
        (2, 3, 4),
        (2, 1, 2),
        (int(rng.integers(4, 7)), 3, 2),
    ]:
        params = rng.permutation(hidden * (n + 1) + K * (hidden + 1)) + 1.0
        yield {"params": params, "n_in": n, "n_hidden": hidden, "n_classes": K}


def cubic(weights: np.ndarray) -> Callable[[np.ndarray], float]:
    """Return a function in which every slope depends on every parameter."""
    return lambda params: float((weights @ np.ravel(params)) ** 3 + np.sum(np.square(params)))


def _slopes(rng: Generator) -> Iterator[Case]:
    # With a long step, one-sided and two-sided differences are far apart.
    for size, eps in [(2, 0.1), (1, 0.25), (3, 0.05), (int(rng.integers(4, 8)), 1e-4)]:
        yield {"f": made(cubic, numbers(rng, size)), "params": numbers(rng, size), "eps": eps}


EXERCISES = (
    Exercise("one_hot", _labels, ("Y",)),
    Exercise("forward", _passes, ("A1", "Z2", "A2", "Z3", "A3"), points=2),
    Exercise("nn_cost", _fits, ("J",), points=_in_two_parts(2, 1), tolerance=5e-4),
    Exercise("sigmoid_gradient", _scores, ("slopes",)),
    Exercise("nn_gradients", _fits, ("D1", "D2"), points=_in_two_parts(2, 1)),
    Exercise("roll", _unrolled, ("Theta1", "Theta2")),
    Exercise("numerical_gradient", _slopes, ("gradient",), points=2),
    Exercise(
        "random_weights",
        _layers,
        ("Theta", "next_Theta", "repeated_Theta"),
        compare=_uniform_draws,
        call=_three_draws,
    ),
)
