"""k-means."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models.inputs import Seed, as_examples, count
from course_utils.models.nearest import extend, probes
from course_utils.models.running import blocks, one_thread, warn_unconverged


@dataclass(frozen=True, eq=False)
class Clustering:
    """centroids: (K, n).  labels: (m,), each example's nearest centroid."""

    centroids: np.ndarray = field(repr=False)
    labels: np.ndarray = field(repr=False)
    distortion: float
    iterations: int
    converged: bool
    restart_distortions: tuple[float, ...] = field(default=(), repr=False)


def kmeans(
    X: ArrayLike,
    K: int,
    *,
    restarts: int = 10,
    start: str | ArrayLike = "k-means++",
    max_iter: int = 3000,
    rng: Seed = 0,
    progress: bool = True,
) -> Clustering:
    """Return the best of several runs. start: "k-means++", "random" or (K, n) centroids."""
    rng = np.random.default_rng(rng)
    runs = []
    for _ in range(count(restarts, "restarts") if isinstance(start, str) else 1):
        *_, last = kmeans_steps(X, K, start=start, max_iter=max_iter, rng=rng)
        runs.append(last)
    best = min(runs, key=lambda run: run.distortion)
    if not best.converged:
        warn_unconverged(f"k-means was still moving after {max_iter} steps. Raise max_iter.")
    return replace(best, restart_distortions=tuple(run.distortion for run in runs))


def kmeans_steps(
    X: ArrayLike,
    K: int,
    *,
    start: str | ArrayLike = "k-means++",
    max_iter: int = 3000,
    rng: Seed = 0,
) -> Iterator[Clustering]:
    """Yield the start, then the state after each move and assignment, until nothing changes."""
    X, K, rng = as_examples(X), count(K, "K"), np.random.default_rng(rng)
    if len(X) < K:
        raise ValueError(f"K is {K}, but X has only {len(X)} examples.")
    mean = X.mean(axis=0)
    points = extend(X - mean)
    if not isinstance(start, str):
        centroids = as_examples(start, X.shape[1], "start") - mean
    elif start == "random":
        centroids = points[rng.choice(len(X), K, replace=False), :-2]
    else:
        centroids = points[rng.integers(len(X), size=K), :-2]
        d = np.full(len(X), np.inf)
        for k in range(1, K):
            d = np.minimum(d, np.abs(points @ probes(centroids[k - 1 : k])[0]) + 1e-300)
            centroids[k] = points[rng.choice(len(X), p=d / d.sum()), :-2]
    labels = np.full(len(X), -1)
    for iteration in range(max_iter + 1):
        with one_thread():
            old, labels = (
                labels,
                np.concatenate(
                    [
                        (points[rows] @ probes(centroids).T).argmin(axis=1)
                        for rows in blocks(len(X), K)
                    ]
                ),
            )
        distortion = float(((points[:, :-2] - centroids[labels]) ** 2).sum() / len(X))
        converged = bool((old == labels).all())
        yield Clustering(centroids + mean, labels, distortion, iteration, converged)
        if converged:
            return
        for k in np.unique(labels):
            centroids[k] = points[labels == k, :-2].mean(axis=0)
