"""Find each point's nearest centroid: at float32 speed, with float64's answer."""

import numpy as np

from course_utils.models.inputs import middle
from course_utils.models.running import blocks


class Points:
    """Weighted points, moved to the origin and scaled so that float32 can hold their squares.

    Each is kept as a row (x, 1, ‖x‖²). Its product with (-2c, ‖c‖², 1) is ‖x - c‖²,
    so one matrix product gives the distances from many points to many centroids.
    """

    def __init__(self, X: np.ndarray, weights: np.ndarray | None = None, reach: float = 0) -> None:
        """`reach` says how far from the points a given centroid may lie."""
        m, n = X.shape
        self.origin, self.weights = middle(X), weights
        self.rows = np.empty((m, n + 2))
        self.x = np.subtract(X, self.origin, out=self.rows[:, :n])
        self.rows[:, n:] = 0
        self.unit = 2.0 ** np.frexp(max(self.rows.max(), -self.rows.min(), reach / 1e9, 1e-300))[1]
        self.rows /= self.unit
        self.rows[:, n] = 1
        self.rows[:, n + 1] = np.einsum("ij,ij->i", self.x, self.x)
        self.rough = self.rows.astype(np.float32)
        self.spread = self.rows[:, -1].sum() if weights is None else self.rows[:, -1] @ weights

    def __len__(self) -> int:
        return len(self.rows)

    def nearest(
        self, centroids: np.ndarray, which: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the nearest centroid of the points `which` (or of all), and its lead.

        The lead is a lower bound on how much further away the second nearest centroid is.
        """
        K, n = centroids.shape
        size = len(self) if which is None else len(which)
        rough_probes = probes(centroids).astype(np.float32)
        rounding = 5e-7 * (n**0.5 + 2)  # of a float32 product, relative to the size of its terms
        labels, lead = np.empty(size, np.intp), np.empty(size, np.float32)
        for part in blocks(size, max(K, n // 2, 8)):
            rows = self.rough[part] if which is None else self.rough.take(which[part], axis=0)
            distances = rough_probes @ rows.T
            labels[part], first = smallest(distances)
            distances.ravel()[labels[part] * len(rows) + np.arange(len(rows))] = 1e30
            second = distances.min(axis=0)
            error = rows[:, -1] * rounding + np.abs(second) * (rounding + K * 2.0**-22) + 1e-35
            lead[part] = np.sqrt(np.maximum(second - error, 0)) - np.sqrt(np.abs(first) + error)
        unsure = (lead <= 0).nonzero()[0]
        for part in blocks(len(unsure), K * n):
            close = unsure[part]
            offsets = self.x[close if which is None else which[close], None] - centroids
            labels[close] = np.einsum("ijk,ijk->ij", offsets, offsets).argmin(axis=1)
        return labels, lead

    def scatter(self, centroids: np.ndarray, labels: np.ndarray) -> float:
        """Return the weighted sum of squared distances from the points to their centroids."""
        total = 0.0
        for part in blocks(*self.x.shape):
            offsets = centroids.take(labels[part], axis=0)
            offsets -= self.x[part]
            weighted = offsets if self.weights is None else offsets * self.weights[part, None]
            total += float(np.vdot(offsets, weighted))
        return total


def probes(centroids: np.ndarray) -> np.ndarray:
    """Return the rows (-2c, ‖c‖², 1)."""
    rows = np.ones((len(centroids), centroids.shape[1] + 2))
    np.multiply(centroids, -2, out=rows[:, :-2])
    rows[:, -2] = np.vecdot(centroids, centroids)
    return rows


def smallest(distances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the row of each column's smallest value, and that value. Alters the float32 input.

    `min` is many times faster than `argmin` here. So each row's number is written into the last
    bits of its values, and the minimum carries it along. Positive floats sort as their bits do.
    """
    K = len(distances)
    mask = 2 ** (K - 1).bit_length() - 1
    bits = distances.view(np.int32)
    bits &= ~mask
    bits |= np.arange(K, dtype=np.int32)[:, None]
    first = bits.min(axis=0)
    return (first & mask).astype(np.intp), first.view(np.float32)
