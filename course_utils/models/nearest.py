"""Find each point's nearest centroid, quickly."""

import numpy as np


def extend(points: np.ndarray) -> np.ndarray:
    """Return the rows (x, 1, ‖x‖²), ready for `squared_distances`."""
    extended = np.ones((len(points), points.shape[1] + 2), points.dtype)
    extended[:, :-2] = points
    extended[:, -1] = np.einsum("ij,ij->i", points, points)
    return extended


def probes(centroids: np.ndarray) -> np.ndarray:
    """Return the rows (-2c, ‖c‖², 1). Their product with (x, 1, ‖x‖²) is ‖x - c‖²."""
    extended = np.ones((len(centroids), centroids.shape[1] + 2))
    np.multiply(centroids, -2, out=extended[:, :-2])
    extended[:, -2] = np.einsum("ij,ij->i", centroids, centroids)
    return extended
