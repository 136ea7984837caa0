"""Kernel values, computed by matrix products, when needed, in blocks of bounded size."""

import numpy as np

from course_utils.models.running import blocks

# Numbers close to underflow are up to 100 times slower to work with, and e⁻¹⁰⁰ is as good as 0.
LEAST_EXPONENT = -100.0


class Kernel:
    """The kernel between the rows of A and the rows of B: linear if sigma is None."""

    def __init__(self, A: np.ndarray, B: np.ndarray, sigma: float | None) -> None:
        self.A, self.B, self.sigma = A, B, sigma
        if sigma is None:
            return
        # In units of σ, (a, -‖a‖²/2, 1)·(b, 1, -‖b‖²/2) = -‖a - b‖²/2, the Gaussian's exponent.
        self.left = _extended(A, sigma)
        right = self.left if B is A else _extended(B, sigma)
        self.right = np.concatenate([right.T[:-2], right.T[:-3:-1]])
        self.reach = -2 * (self.left[:, -2].min() + self.right[-1].min())

    def rows(self, which: int | slice | np.ndarray = slice(None)) -> np.ndarray:
        """Return the kernel between A[which] and all of B."""
        if self.sigma is None:
            return self.A[which] @ self.B.T
        if self.reach < 1e7:
            exponents = self.left[which].dot(self.right)
        else:  # millions of σ² from the origin, that product would cancel too many digits
            from scipy.spatial.distance import cdist

            A = self.A[which]
            distances = cdist(np.atleast_2d(A), self.B).reshape(*A.shape[:-1], -1)
            exponents = np.minimum(distances / self.sigma, 100) ** 2 / -2
        if self.reach > -LEAST_EXPONENT:
            np.maximum(exponents, LEAST_EXPONENT, out=exponents)
        return np.exp(exponents, out=exponents)

    def times(self, weights: np.ndarray) -> np.ndarray:
        """Return the whole kernel matrix @ weights, without ever holding the matrix."""
        if self.sigma is None:
            return self.A @ (self.B.T @ weights)
        parts = blocks(len(self.A), len(self.B))
        return np.concatenate([self.rows(part) @ weights for part in parts])


def kernel(A: np.ndarray, B: np.ndarray, sigma: float | None) -> np.ndarray:
    """Return the kernel between each row of A and each of B: linear if sigma is None."""
    return Kernel(A, B, sigma).rows()


def gaussian_features(X: np.ndarray, sigma: float, error: float, most: int) -> np.ndarray | None:
    """Return features whose dot products are the Gaussian kernel, if fewer than `most` will do.

    This is a Cholesky factorisation that always takes the worst-explained example next.
    A wide Gaussian on few dimensions needs only a few dozen steps.
    """
    K, features, unexplained = Kernel(X, X, sigma), np.empty((most, len(X))), np.ones(len(X))
    for k in range(most):
        i = int(unexplained.argmax())
        if unexplained[i] < error:
            return features[:k].T
        features[k] = (K.rows(i) - features[:k, i] @ features[:k]) / unexplained[i] ** 0.5
        unexplained -= features[k] ** 2
    return None


def _extended(A: np.ndarray, sigma: float) -> np.ndarray:
    extended = np.empty((len(A), A.shape[1] + 2))
    scaled = np.multiply(A, 1 / sigma, out=extended[:, :-2])
    extended[:, -2] = np.einsum("ij,ij->i", scaled, scaled) / -2
    extended[:, -1] = 1
    return extended
