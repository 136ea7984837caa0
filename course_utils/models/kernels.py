"""Kernel values, computed by matrix products and in blocks of bounded size."""

import numpy as np

from course_utils.models.running import blocks


def kernel(A: np.ndarray, B: np.ndarray, sigma: float | None) -> np.ndarray:
    """Return the kernel between each row of A and each of B: linear if sigma is None."""
    if sigma is None:
        return A @ B.T
    return _exp(_left(A, sigma) @ _right(B, sigma))


def kernel_sums(
    A: np.ndarray, B: np.ndarray, weights: np.ndarray, sigma: float | None
) -> np.ndarray:
    """Return kernel(A, B) @ weights, without ever holding the whole kernel."""
    if sigma is None:
        return A @ (B.T @ weights)
    right = _right(B, sigma)
    sums = np.empty((len(A), *weights.shape[1:]))
    for rows in blocks(len(A), len(B)):
        sums[rows] = _exp(_left(A[rows], sigma) @ right) @ weights
    return sums


def _left(A: np.ndarray, sigma: float) -> np.ndarray:
    """Extend each row a to (a, -‖a‖²/2, 1), in units of σ.

    Its product with (b, 1, -‖b‖²/2) is -‖a - b‖²/2, so one matrix product gives every exponent.
    """
    extended = np.ones((len(A), A.shape[1] + 2))
    scaled = np.divide(A, sigma, out=extended[:, :-2])
    extended[:, -2] = np.einsum("ij,ij->i", scaled, scaled) / -2
    return extended


def _right(B: np.ndarray, sigma: float) -> np.ndarray:
    extended = _left(B, sigma)
    extended[:, -1] = extended[:, -2]
    extended[:, -2] = 1
    return extended.T


def _exp(exponents: np.ndarray) -> np.ndarray:
    # Numbers close to underflow are up to 100 times slower to work with, and e⁻¹⁰⁰ is as good as 0.
    return np.exp(exponents.clip(-100, 0, out=exponents), out=exponents)
