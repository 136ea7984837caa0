"""The part of training a network that depends on neither λ nor the hidden size."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models.inputs import as_classes, as_examples, middle
from course_utils.models.running import blocks, one_thread


@dataclass(frozen=True, eq=False, repr=False)
class NetworkData:
    """Examples as the optimiser sees them: (X - origin) @ basis / scale, after a column of ones."""

    A1: np.ndarray
    signs: np.ndarray  # (classes, m): -1 for an example's own class, +1 for the others
    classes: np.ndarray
    covariance: np.ndarray  # A1ᵀA1 / m
    origin: np.ndarray
    scale: np.ndarray
    basis: np.ndarray | None

    def raw_weights(self, W: np.ndarray) -> np.ndarray:
        """Return the Theta1 that does to raw X what W does to A1."""
        weights = W[:, 1:] / self.scale
        if self.basis is not None:
            weights = weights @ self.basis.T
        return np.column_stack([W[:, 0] - weights @ self.origin, weights])


def prepare_network(X: ArrayLike, y: ArrayLike) -> NetworkData:
    """Check, centre and scale a training set once, for any number of `network_steps` calls."""
    X = as_examples(X)
    m = len(X)
    classes, codes = as_classes(y, m)
    origin = centre = middle(X)
    basis = None
    with one_thread():
        if X.shape[1] > max(2 * m, 200):
            # The best weights are combinations of the examples, so m coordinates are enough.
            basis, triangle = np.linalg.qr((X - origin).T)
            X, centre = triangle.T, np.zeros(m)
            X[:, np.abs(X).max(axis=0) < 1e-13 * np.abs(X).max()] = 0
        spread = np.ptp(X, axis=0)
        scale = np.where(spread > 1e-100, spread, np.inf)  # a constant column gets weight 0
        # Once every column spans 1, float32 is precise enough, and twice as fast.
        A1 = np.ones((m, X.shape[1] + 1), np.float32)
        for rows in blocks(*X.shape):
            A1[rows, 1:] = (X[rows] - centre) * (1 / scale)
        covariance = A1.T @ A1 / m
    signs = np.where(np.arange(len(classes))[:, None] == codes, np.float32(-1), np.float32(1))
    return NetworkData(A1, signs, classes, covariance, origin, scale, basis)
