"""Solve a two-class SVM through its dual, a working set of examples at a time."""

from dataclasses import dataclass

import numpy as np

from course_utils.models.kernels import kernel, kernel_sums
from course_utils.models.running import Report
from course_utils.models.svm_smo import improve

WHOLE = 300  # up to this many examples are solved in one piece
LARGEST_SET = 2000  # a kernel matrix of this side takes 32 MB


@dataclass(frozen=True, eq=False)
class Solution:
    """f(x) = Σ βᵢ k(xᵢ, x) + intercept. With the linear kernel that is weights·x + intercept."""

    beta: np.ndarray
    intercept: float
    weights: np.ndarray | None
    objective: float
    converged: bool


def solve_dual(
    X: np.ndarray,
    y: np.ndarray,
    C: float,
    sigma: float | None,
    beta: np.ndarray,
    tol: float,
    max_iter: int,
    report: Report,
) -> Solution:
    """Improve a feasible beta until the objective is within the fraction tol of its minimum."""
    m = len(y)
    low, high = np.minimum(C * y, 0), np.maximum(C * y, 0)
    used = beta.nonzero()[0]
    r = y - kernel_sums(X, X[used], beta[used], sigma) if used.size else y.copy()
    K = kernel(X, X, sigma) if m <= WHOLE else None
    allowed, newcomers = 1e-3, 64
    violation = 2.0
    for _ in range(max_iter):
        if K is not None:
            improve(K, beta, r, low, high, allowed)
        else:
            chosen = _working_set(beta, r, low, high, newcomers)
            part, moved = X[chosen], beta[chosen]
            aim = max(allowed / 2, violation / 20)
            improve(kernel(part, part, sigma), moved, r[chosen], low[chosen], high[chosen], aim)
            change = moved - beta[chosen]
            changed = change.nonzero()[0]
            beta[chosen] = moved
            r -= kernel_sums(X, part[changed], change[changed], sigma)
            if len(changed) > len(chosen) / 2:
                newcomers = min(2 * newcomers, 256)
        top, bottom = r[beta < high].max(), r[beta > low].min()
        violation, intercept = top - bottom, (top + bottom) / 2
        penalty = beta @ (y - r) / 2
        objective = C * np.maximum(y * (r - intercept), 0).sum() + penalty
        # The dual's value is a lower bound on the objective, so this gap proves how close it is.
        gap = 1 - (beta @ y - penalty) / objective
        report(f"within {gap:.2%} of the optimum")
        if violation < allowed:
            if gap < tol or allowed < 1e-13:
                break
            allowed = violation * min(tol / gap / 2, 0.5)
    weights = beta @ X if sigma is None else None
    return Solution(beta, intercept, weights, objective, bool(gap < tol))


def _working_set(
    beta: np.ndarray, r: np.ndarray, low: np.ndarray, high: np.ndarray, newcomers: int
) -> np.ndarray:
    """Choose the free examples, and those that most want to rise and to fall."""
    chosen = (low < beta) & (beta < high)
    free = int(chosen.sum())
    each_way = min(max(newcomers, free // 2), len(r) // 2)
    if free + 2 * each_way > LARGEST_SET:
        each_way = min(each_way, LARGEST_SET // 2)
        if free > 0.8 * LARGEST_SET:
            chosen[:] = False
        else:
            each_way = (LARGEST_SET - free) // 2
    rise = np.where((beta < high) & ~chosen, -r, np.inf).argpartition(each_way)[:each_way]
    fall = np.where((beta > low) & ~chosen, r, np.inf).argpartition(each_way)[:each_way]
    chosen[rise] = chosen[fall] = True
    return chosen.nonzero()[0]
