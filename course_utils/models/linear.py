"""Linear and logistic regression, solved exactly, with the penalty λ/(2m)·Σθⱼ² for j ≥ 1."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models.inputs import as_examples, as_numbers, one_per_example, positive
from course_utils.models.running import one_thread, warn_unconverged

NEWTON_STEPS = 200


def sigmoid(z: ArrayLike) -> np.ndarray:
    """Return 1 / (1 + exp(-z)). Overflow to infinity gives the right limit, 0."""
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(-1.0 * np.asarray(z)))


def with_ones(X: ArrayLike) -> np.ndarray:
    """Return X, of shape (m, n) or (m,), with a first column of ones."""
    X = np.asarray(X, dtype=float)
    return np.column_stack([np.ones(len(X)), X])


def fit_ridge(X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> np.ndarray:
    """Return a theta that minimises (‖Xθ - y‖² + λ‖θ[1:]‖²) / 2m.

    X: (m, n+1), first column ones.  y: (m,).  Returns (n+1,).
    """
    X, y, lam = _checked(X, y, lam)
    with one_thread():
        basis = _round_basis(X, lam)
        return basis @ ((X @ basis).T @ y)


def fit_logistic(X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> np.ndarray:
    """Return a theta that minimises the logistic cost, by Newton's method.

    X: (m, n+1), first column ones.  y: (m,) of 0 and 1.  Returns (n+1,).
    Separable data with lam = 0 has no minimum: theta then grows until the cost is about 1e-10.
    """
    X, y, lam = _checked(X, y, lam)
    if not np.isin(y, (0, 1)).all():
        raise ValueError(f"y must hold only 0 and 1, but it holds {np.setdiff1d(y, (0, 1))[0]:g}.")
    with one_thread():
        basis = _round_basis(X, lam)
        signed = (2 * y - 1)[:, None] * (X @ basis)
        penalty = lam * basis[1:].T @ basis[1:]
        floor = 1e-15 * np.eye(len(penalty))  # keeps the Hessian invertible on separable data

        def total_cost(w: np.ndarray) -> float:
            return np.logaddexp(0, -signed @ w).sum() + w @ penalty @ w / 2

        w = np.zeros(len(penalty))
        for _ in range(NEWTON_STEPS):
            miss = sigmoid(-signed @ w)
            gradient = penalty @ w - miss @ signed
            weighted = signed * np.sqrt(miss * (1 - miss))[:, None]
            hessian = weighted.T @ weighted + penalty + floor  # NumPy does AᵀA in half the time
            step = np.linalg.solve(hessian, -gradient)
            cost = total_cost(w)
            if abs(gradient @ step) < 1e-10 * len(y):
                return basis @ min(w, w + step, key=total_cost)
            while total_cost(w + step) > cost + 1e-4 * (gradient @ step):
                step /= 2
            w = w + step
    warn_unconverged(f"fit_logistic had not converged after {NEWTON_STEPS} steps. Raise lam.")
    return basis @ w


def _checked(X: ArrayLike, y: ArrayLike, lam: float) -> tuple[np.ndarray, np.ndarray, float]:
    X = as_examples(X)
    return X, one_per_example(as_numbers(y, "y"), len(X)), positive(lam, "lam", or_zero=True)


def _round_basis(X: np.ndarray, lam: float) -> np.ndarray:
    """Return B with Bᵀ(XᵀX + λL)B = I, where L is the identity without its first 1.

    With θ = Bw the cost's bowl is round, whatever the features' scales, and redundant
    features drop out.
    """
    stacked = np.vstack([X, np.sqrt(lam) * np.eye(X.shape[1])[1:]])
    scale = np.abs(stacked).max(axis=0)
    scale[scale == 0] = 1
    triangle = np.linalg.qr(stacked / scale, mode="r")  # the same SVD, from fewer rows
    _, lengths, directions = np.linalg.svd(triangle, full_matrices=False)
    kept = lengths > 1e-13 * lengths[0]
    return directions[kept].T / lengths[kept] / scale[:, None]
