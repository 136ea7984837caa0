"""Week 8: k-means."""

import copy
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import numpy as np
from numpy.random import Generator

from course_utils import models
from course_utils.checking.compare import close, finite, indices, same
from course_utils.checking.diagnosis import Wrong
from course_utils.checking.exercise import Case, Exercise, fresh_rng
from course_utils.checking.values import plain
from course_utils.exercises.draws import labels, numbers

# A clump and three ever more distant points: a layout on which wrong k-means++ weights show soon.
_CLUMP = [[-2, 1, 4], [0, 2, -1], [0, 3, 1], [-1, -1, 3], [-2, 2, 2], [1, 1, 2], [-3, -2, 3]]
_TELLING = np.array([*_CLUMP, [11, -2, 0], [24, -28, 30], [46, -32, 36]], dtype=float)

# How often a random answer is called, by (m, K). The other cases only try shapes and edges.
_CALLS = {(5, 3): 80, (len(_TELLING), 4): 150}
_FEW_CALLS = 3


def _cloud(rng: Generator, m: int, n: int, scale: float = 1.0) -> np.ndarray:
    """Return unrounded points, so that no two distances tie."""
    return scale * (rng.normal(size=(m, n)) + numbers(rng, n))


def _squares(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """Return the squared distances between matching rows."""
    return np.vecdot(A - B, A - B)


def _shapes(rng: Generator) -> list[tuple[int, int, int, float]]:
    """Return (m, n, K, scale), with m = K, n = K, one feature, one centroid and one example."""
    m = int(rng.integers(9, 14))
    return [(m, 3, 4, 1e5), (4, 4, 4, 1), (7, 1, 3, 0.01), (5, 2, 1, 30), (1, 2, 3, 1)]


def _assignments(rng: Generator) -> Iterator[Case]:
    shift = numbers(rng, 2).round(1)
    # The first example is nearer to centroid 0 as the crow flies, and to 1 along the axes.
    X, centroids = np.array([[0, 0], [6, 1], [2, 4]]), np.array([[3, 3], [5, 0]])
    yield {"X": X + shift, "centroids": centroids + shift}
    for m, n, K, scale in _shapes(rng):
        X, centroids = np.split(_cloud(rng, m + K, n, scale), [m])
        yield {"X": X, "centroids": centroids}
    # Only the last feature tells these apart, and the first example is a tie.
    X = np.column_stack([np.ones((3, 2)), [0, -1, 3]]) * rng.integers(1, 9)
    yield {"X": X, "centroids": np.array([X[1], 2 * X[0] - X[1]])}


def _any_closest(got: Any, expected: np.ndarray, case: Case) -> None:
    X, centroids = case["X"], case["centroids"]
    chosen = indices(got, expected.shape, "labels", len(centroids))
    tied = close(_squares(X, centroids[chosen]), _squares(X, centroids[expected.astype(int)]))
    same(chosen, np.where(tied, chosen, expected), "labels")


def _clusterings(rng: Generator) -> Iterator[Case]:
    X, centroids = np.split(numbers(rng, 6, 2, scale=100).round(-1) / 10 + np.c_[0:6] / 10, [4])
    yield {"X": X, "labels": np.array([0, 1, 0, 0]), "centroids": centroids}
    for m, n, K, scale in _shapes(rng):
        X, centroids = np.split(_cloud(rng, m + K, n, scale), [m])
        yield {"X": X, "labels": labels(rng, m, K), "centroids": centroids}
    for empty in (0, 1, 2):
        X, centroids = np.split(_cloud(rng, 8, 2), [5])
        used = np.delete(np.arange(3), empty)
        yield {"X": X, "labels": used[labels(rng, 5, 2)], "centroids": centroids}


def _states(X: np.ndarray, start: np.ndarray, n_iters: int) -> list[Any]:
    return list(islice(models.kmeans_steps(X, len(start), start=start), n_iters + 1))


def _runs(rng: Generator) -> Iterator[Case]:
    # Each of the first three iterations moves one more example to the left-hand cluster.
    line = np.array([[0.0], [2], [7], [9.5], [11], [20], [21]]) + rng.integers(1, 40)
    for n_iters in (1, 2):
        yield {"X": line, "centroids": line[:2] + 0.25, "n_iters": n_iters}
    for m, n, K, n_iters in [(9, 2, 3, 1), (12, 3, 2, 3), (6, 2, 1, 2), (7, 4, 4, 6)]:
        X = _cloud(rng, m, n, scale=10.0 ** rng.integers(0, 3))
        yield {"X": X, "centroids": X[-K:] + rng.normal(size=(K, n)) / 10, "n_iters": n_iters}


def _restarts(rng: Generator) -> Iterator[Case]:
    line = np.array([[0.0], [2], [10], [30], [34]]) + rng.integers(1, 40)
    yield {"X": line, "starts": line[[[0, 1], [2, 3]]], "n_iters": 1}
    # Each row: n, K, n_iters, the number of starts, the place of the best, and the scale.
    for n, K, n_iters, count, place, scale in [
        (1, 3, 1, 2, 0, 1),
        (2, 3, 2, 3, 1, 1e6),
        (3, 2, 1, 3, 2, 0.1),
    ]:
        while True:
            X = _cloud(rng, 9, n, scale)
            starts = np.array([rng.permutation(X)[:K] for _ in range(count)])
            runs = [_states(X, start, n_iters) for start in starts]
            before, after = np.array([[run[0].distortion, run[-1].distortion] for run in runs]).T
            best, second = np.argsort(after)[:2]
            # There is one clear winner, which overtook the runner-up and has not settled yet.
            clear = after[second] > 1.02 * after[best]
            if clear and before.argmin() == second and not runs[best][-1].converged:
                break
        yield {"X": X, "starts": np.roll(starts, place - best, axis=0), "n_iters": n_iters}
    X = _cloud(rng, 4, 2)
    yield {"X": X, "starts": X[None, :2].copy(), "n_iters": 2}


def _many_draws(function: Callable[..., Any], X: np.ndarray, K: int, rng: Generator) -> Any:
    """Call a random answer many times, and sum up what it did.

    Return one result (a faulty one if there is any), each call's choice of rows as one number,
    and whether the choices came from `rng` alone.
    """
    twin, rows = copy.deepcopy(rng), X.copy()
    calls = _CALLS.get((len(X), K), _FEW_CALLS)
    draws = [plain(function(rows.copy() if i else X, K, rng)) for i in range(calls)]
    if draws[0] is None:
        return None
    if _position(rng) == _position(twin):
        return [0], [0], False
    for draw in draws:
        if not (isinstance(draw, np.ndarray) and draw.shape == (K, X.shape[1])):
            return draw, [0], True
    stack = np.array(draws)
    again: list[Any] = [plain(function(rows.copy(), K, twin)) for _ in range(min(calls, 8))]
    if not all(np.array_equal(a, b, equal_nan=True) for a, b in zip(stack, again, strict=False)):
        return [0], [0], False
    matches = _matches(stack, rows)
    faulty = ~np.all(matches.any(axis=2), axis=1)
    picks = np.ravel_multi_index(tuple(matches.argmax(axis=2).T), (len(X),) * K)
    return stack[faulty.argmax()], picks, True


def _position(rng: Generator) -> tuple[Any, ...]:
    """Return something that changes with any use of `rng`, even `rng.spawn`."""
    return rng.bit_generator.state, repr(rng.bit_generator.seed_seq)


def _matches(centroids: np.ndarray, X: np.ndarray) -> np.ndarray:
    """Say, for each centroid and each example, whether they are the same point."""
    return np.asarray(close(centroids[..., None, :], X).all(axis=-1))


def _picks(got: list[Any], expected: list[Any], case: Case) -> np.ndarray:
    """Require examples chosen by `rng`. Return their row numbers, with one row for each call."""
    X, K = case["X"], case["K"]
    if not finite(got[2], (), "the result"):
        raise Wrong("does not take all its randomness from rng", mistake="rng_ignored")
    centroids = finite(got[0], (K, X.shape[1]), "centroids")
    if not (found := _matches(centroids, X).any(axis=1)).all():
        raise Wrong(
            "returns a centroid that is not one of the examples",
            f"centroids[{found.argmin()}]   got {centroids[found.argmin()].round(4).tolist()}",
            advice="Each centroid is a whole row of X, unchanged.",
            mistake="not_examples",
        )
    codes = indices(got[1], expected[1].shape, "the choices", len(X) ** K)
    return np.column_stack(np.unravel_index(codes, (len(X),) * K))


def _require_different(picks: np.ndarray, mistake: str) -> None:
    if repeats := (np.diff(np.sort(picks)) == 0).any(axis=1).sum():
        raise Wrong(
            "sometimes picks the same example twice",
            f"It did so in {repeats} of {len(picks)} calls.",
            advice="An example that is already a centroid must have no chance of being picked.",
            mistake=mistake,
        )


def _samples(rng: Generator) -> Iterator[Case]:
    for m, n, K in [(5, 2, 3), (4, 3, 1), (7, 1, 6), (6, 6, 2), (int(rng.integers(11, 15)), 3, 4)]:
        X = numbers(rng, m, n) + 5 * rng.permutation(m)[:, None]
        yield {"X": X, "K": K, "rng": fresh_rng(rng)}


def _fair_sample(got: list[Any], expected: list[Any], case: Case) -> None:
    picks = _picks(got, expected, case)
    _require_different(picks, "with_replacement")
    if len(picks) > _FEW_CALLS:
        # A fair choice of 3 from 5 misses one of the 10 pairs 80 times with chance < 10·0.7^80.
        present = np.eye(len(case["X"]))[picks].sum(axis=1)
        if not (present.T @ present).all():
            raise Wrong(
                "does not give every choice of examples a chance",
                f"In {len(picks)} calls, some examples were never picked, or never together.",
                mistake="some_never_picked",
            )


def _spreads(rng: Generator) -> Iterator[Case]:
    def small(m: int, n: int, K: int) -> Case:
        X = numbers(rng, m, n) + 5 * rng.permutation(m)[:, None]
        return {"X": X, "K": K, "rng": fresh_rng(rng)}

    yield from (small(4, 2, 2), small(6, 1, 5), small(3, 3, 2))
    # The likeliest pick lies next to the origin, where a row of zeros would take its chance away.
    X = rng.permutation(_TELLING - _TELLING[-1])[:, rng.permutation(3)] + numbers(rng, 3)
    yield {"X": X * numbers(rng, 1), "K": 4, "rng": fresh_rng(rng)}
    # This comes last because, with K = 1, a fixed first pick only shows as an unused rng.
    yield small(4, 3, 1)


def _likeliest_fault(X: np.ndarray, picks: np.ndarray) -> str | None:
    """Name the wrong rule that explains the picks best, if it beats k-means++ by 10^11 to 1.

    Right picks favour any one other rule by such odds with a chance under 10^-11 (Markov's
    inequality). There are fewer than 20 rules, so a right answer is as good as never refused.
    """
    earlier = _squares(X[:, None], X)[picks[:, :-1]]  # by call, centroid and example
    nearest = np.minimum.accumulate(earlier, axis=1)

    def log_chance(weights: np.ndarray) -> float:
        taken = np.take_along_axis(weights, picks[:, 1:, None], axis=2)[..., 0]
        return float(np.log(taken / weights.sum(axis=2)).sum())

    rules = [
        ("not_weighted", np.ones_like(nearest)),
        ("not_squared", np.sqrt(nearest)),
        ("squared_twice", nearest**2),
        ("always_farthest", (nearest / nearest.max(axis=2, keepdims=True)) ** 20),
        ("unfilled_rows", np.minimum(nearest, np.vecdot(X, X))),
        ("not_the_nearest", earlier),
        ("not_the_nearest", earlier[:, :1].repeat(earlier.shape[1], axis=1)),
        ("not_the_nearest", earlier.cumsum(axis=1)),
        ("not_the_nearest", np.maximum.accumulate(earlier, axis=1)),
    ]
    # Each rule is tried as it is, and with the examples already picked left out.
    best, name = max(
        (log_chance(weights * allowed), name)
        for name, weights in rules
        for allowed in (1, nearest > 0)
    )
    return name if best > log_chance(nearest) + np.log(1e11) else None


def _plus_plus_sample(got: list[Any], expected: list[Any], case: Case) -> None:
    picks = _picks(got, expected, case)
    if len(picks) > _FEW_CALLS:
        seen = f"This shows in the pattern of {len(picks)} calls."
        if (np.diff(picks) > 0).all():
            raise Wrong("returns the centroids in the order of X", seen, mistake="order_lost")
        if (picks[:, 0] == picks[0, 0]).all():
            raise Wrong("the first pick is always the same example", seen, mistake="first_fixed")
        if fault := _likeliest_fault(case["X"], picks):
            raise Wrong("picks examples with the wrong probabilities", seen, mistake=fault)
    _require_different(picks, "picked_twice")


def _pictures(rng: Generator) -> Iterator[Case]:
    for height, width, K in [(2, 3, 2), (4, 3, 5), (3, 3, 3), (1, 4, 1), (5, 1, 4)]:
        image, palette = rng.random((height, width, 3)), rng.random((K, 3))
        if K > 1:  # so that the picture differs from its mirror image in the diagonal
            image[0, -1], image[-1, 0] = 0.999 * palette[:2]
        yield {"image": image, "palette": palette}


_DRAWS = ("centroids", "choices", "from_rng")

EXERCISES = (
    Exercise("closest_centroids", _assignments, ("labels",), points=2, compare=_any_closest),
    Exercise("move_centroids", _clusterings, ("centroids",), points=2),
    Exercise("distortion", _clusterings, ("J",)),
    Exercise("initial_centroids", _samples, _DRAWS, compare=_fair_sample, call=_many_draws),
    Exercise("run_kmeans", _runs, ("centroids", "labels"), points=2),
    Exercise("best_of_restarts", _restarts, ("centroids", "labels"), points=2),
    Exercise(
        "kmeans_plus_plus", _spreads, _DRAWS, points=3, compare=_plus_plus_sample, call=_many_draws
    ),
    Exercise("quantize_image", _pictures, ("new_image",), points=2),
)
