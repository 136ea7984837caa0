"""Good starting centroids for k-means."""

import numpy as np

from course_utils.models.lloyd import Run
from course_utils.models.nearest import Points, probes


def plus_plus(points: Points, K: int, rng: np.random.Generator) -> np.ndarray:
    """Return k-means++ centroids. Each is the best of a few draws that favour distant points."""
    draws = rng.random((K, 2 + int(np.log(K))))
    chosen, left = _choose(points.rough, points.weights, draws)
    if left < 1e-4 * points.spread:  # such tight clusters are lost in float32's rounding
        chosen, _ = _choose(points.rows, points.weights, draws)
    return points.x[chosen]


def _choose(
    rows: np.ndarray, weights: np.ndarray | None, draws: np.ndarray
) -> tuple[list[int], float]:
    """Return the chosen rows, and the sum of squared distances to the nearest of them."""
    shares = np.ones(len(rows), rows.dtype) if weights is None else weights.astype(rows.dtype)
    closest, odds = np.full(len(rows), np.inf, rows.dtype), shares
    chosen: list[int] = []
    for draw in draws:
        ladder = odds.cumsum(dtype=float)
        candidates = ladder.searchsorted((draw if chosen else draw[:1]) * ladder[-1])
        distances = probes(rows[candidates, :-2]).astype(rows.dtype) @ rows.T
        best = (np.minimum(distances, closest, out=distances) @ shares).argmin()
        chosen.append(candidates[best])
        closest = np.abs(distances[best])
        closest[chosen[-1]] = 0
        odds = closest if weights is None else closest * shares
    return chosen, odds.sum()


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
