"""Good starting centroids for k-means."""

import numpy as np

from course_utils.models.lloyd import Run
from course_utils.models.nearest import Points, probes


def plus_plus(points: Points, K: int, rng: np.random.Generator) -> np.ndarray:
    """Return k-means++ centroids. Each is the best of a few draws that favour distant points."""
    weights = np.ones(len(points)) if points.weights is None else points.weights
    draws = rng.random((K, 2 + int(np.log(K))))
    closest, chosen, odds = np.full(len(points), np.inf), [], weights
    for k in range(K):
        ladder = odds.cumsum()
        candidates = ladder.searchsorted(draws[k, : None if k else 1] * ladder[-1])
        distances = probes(points.x[candidates]) @ points.rows.T
        best = (np.minimum(distances, closest, out=distances) @ weights).argmin()
        chosen.append(candidates[best])
        closest = np.abs(distances[best])
        closest[chosen[-1]] = 0
        odds = closest if points.weights is None else closest * weights
    return points.x[chosen]


def merged(points: Points, K: int, rng: np.random.Generator) -> np.ndarray:
    """Make too many clusters, then merge the pair that adds least distortion until K are left.

    This is Ward's method. It avoids most of the poor optima that would need many restarts.
    """
    run = Run(points, plus_plus(points, min(K + min(2 * K + 8, 200), len(points)), rng))
    for _ in range(3):
        run.step()
    centroids, sizes = run.centroids, run.totals[:, -2].clip(min=1e-9)
    gone = np.zeros(len(sizes))

    def prices_with(i: int) -> np.ndarray:
        offsets = centroids - centroids[i]
        row = np.vecdot(offsets, offsets) / (1 / sizes + 1 / sizes[i]) + gone
        row[i] = np.inf
        return row

    prices = np.array([prices_with(i) for i in range(len(sizes))])
    for _ in range(len(sizes) - K):
        i, j = divmod(int(prices.argmin()), len(sizes))
        sizes[i] += sizes[j]
        centroids[i] += (centroids[j] - centroids[i]) * (sizes[j] / sizes[i])
        gone[j] = prices[j] = prices[:, j] = np.inf
        prices[i] = prices[:, i] = prices_with(i)
    return centroids[gone == 0]
