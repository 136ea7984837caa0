"""Training for week 11's explorers, quick enough to follow a slider."""

import numpy as np

from course_utils.models.running import one_thread

SWEEPS = 25


def fit_rows(Y: np.ndarray, R: np.ndarray, others: np.ndarray, lam: float) -> np.ndarray:
    """Return, for each row of Y, the ridge regression of its rated cells on `others`."""
    n = others.shape[1]
    products = (others[:, :, None] * others[:, None, :]).reshape(len(others), -1)
    normal = (R @ products).reshape(-1, n, n) + lam * np.eye(n)
    return np.linalg.solve(normal, (Y * R @ others)[:, :, None])[:, :, 0]


def factorise(Y: np.ndarray, R: np.ndarray, n: int, lam: float) -> tuple[np.ndarray, np.ndarray]:
    """Return X and Theta with a low collaborative filtering cost, by alternating least squares.

    With either matrix fixed the other has an exact solution, so no learning rate is needed.
    """
    with one_thread():
        directions, lengths, _ = np.linalg.svd(Y * R, full_matrices=False)
        X = directions[:, :n] * np.sqrt(lengths[:n])
        for _ in range(SWEEPS):
            Theta = fit_rows(Y.T, R.T, X, lam)
            X = fit_rows(Y, R, Theta, lam)
    return X, Theta


def mini_batch_path(x: np.ndarray, y: np.ndarray, rates: np.ndarray) -> np.ndarray:
    """Return a line's (θ0, θ1) at 0 and after each step. Each row of x and y is one batch."""
    # A batch's gradient needs only four means, so the loop can run on plain floats.
    means = np.mean([x, x * x, y, x * y], axis=2)
    path = [(0.0, 0.0)]
    for alpha, mx, mxx, my, mxy in zip(rates.tolist(), *means.tolist(), strict=True):
        a, b = path[-1]
        path.append((a - alpha * (a + b * mx - my), b - alpha * (a * mx + b * mxx - mxy)))
    return np.array(path)
