"""k-means: K centroids that make the mean squared distance to the nearest one small."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models.inputs import Seed, as_examples, count
from course_utils.models.lloyd import MAX_ITER, Run, best_run
from course_utils.models.nearest import Points
from course_utils.models.running import one_thread, progress_line, warn_unconverged
from course_utils.models.starts import plus_plus


@dataclass(frozen=True, eq=False)
class Clustering:
    """centroids: (K, n).  labels: (m,), each example's nearest centroid."""

    centroids: np.ndarray = field(repr=False)
    labels: np.ndarray = field(repr=False)
    distortion: float
    iterations: int
    converged: bool
    restart_distortions: tuple[float, ...] = field(repr=False)


def kmeans(
    X: ArrayLike,
    K: int,
    *,
    restarts: int = 10,
    start: str | ArrayLike = "k-means++",
    max_iter: int = MAX_ITER,
    rng: Seed = 0,
    progress: bool = True,
) -> Clustering:
    """Cluster the rows of X, (m, n), and return the run with the least distortion.

    `start` is "k-means++", "random" (K different examples), or (K, n) centroids for a single run.
    A run has converged when no example changes cluster.
    """
    points, K, start = _checked(X, K, start)
    restarts, max_iter = count(restarts, "restarts"), count(max_iter, "max_iter")
    rng, runs = np.random.default_rng(rng), restarts if isinstance(start, str) else 1
    starts = (_first_centroids(points, K, start, rng) for _ in range(runs))
    with one_thread(), progress_line("k-means", progress) as report:
        best, distortions = best_run(points, starts, max_iter, report)
    if not best.converged:
        warn_unconverged(f"k-means was still moving after {max_iter} steps. Raise max_iter.")
    return _result(best, distortions)


def kmeans_steps(
    X: ArrayLike,
    K: int,
    *,
    start: str | ArrayLike = "k-means++",
    max_iter: int = MAX_ITER,
    rng: Seed = 0,
) -> Iterator[Clustering]:
    """Yield one run of `kmeans`: its start, then the state after each move and assignment."""
    points, K, start = _checked(X, K, start)
    max_iter = count(max_iter, "max_iter")
    with one_thread():
        run = Run(points, _first_centroids(points, K, start, np.random.default_rng(rng)))
        state = _result(run, [run.distortion()])
    yield state
    while not run.converged and run.iterations < max_iter:
        with one_thread():
            run.step()
            state = _result(run, [run.distortion()])
        yield state


def _checked(X: ArrayLike, K: int, start: str | ArrayLike) -> tuple[Points, int, str | np.ndarray]:
    X, K = as_examples(X), count(K, "K")
    if len(X) < K:
        raise ValueError(f"K is {K}, but it cannot be more than the number of examples, {len(X)}.")
    if isinstance(start, str):
        return Points(X), K, start
    centroids = as_examples(start, X.shape[1], "start")
    if len(centroids) != K:
        raise ValueError(f"K is {K}, but start has {len(centroids)} centroids.")
    return Points(X, reach=np.abs(centroids - X[0]).max()), K, centroids


def _first_centroids(
    points: Points, K: int, start: str | np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    if not isinstance(start, str):
        return (start - points.origin) / points.unit
    if start == "k-means++":
        return plus_plus(points, K, rng)
    if start == "random":
        return points.x[rng.choice(len(points), K, replace=False)]
    raise ValueError(f'start must be "k-means++", "random" or centroids, but it is {start!r}.')


def _result(run: Run, distortions: list[float]) -> Clustering:
    """Describe the best of some runs in the units of the original X."""
    unit = run.points.unit
    scaled = tuple(float(distortion * unit**2) for distortion in distortions)
    centroids = run.centroids * unit + run.points.origin
    labels = run.labels.copy()
    return Clustering(centroids, labels, min(scaled), run.iterations, run.converged, scaled)
