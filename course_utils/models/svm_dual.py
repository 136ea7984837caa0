"""Solve a two-class SVM through its dual, a working set of examples at a time."""

from dataclasses import dataclass

import numpy as np

from course_utils.models.kernels import Kernel
from course_utils.models.running import Report
from course_utils.models.svm_smo import Dual, bounds

VIOLATION = 1e-3  # the most that a solution may have: see svm_smo
WHOLE = 1500  # up to this many examples are solved in one piece
LARGEST_SET = 4000  # a kernel matrix of this side takes 128 MB
ROUND = 20_000  # the most steps between two looks at the whole problem


@dataclass(frozen=True, eq=False)
class Solution:
    """f(x) = Σ βᵢ k(xᵢ, x) + intercept. With the linear kernel that is weights·x + intercept."""

    beta: np.ndarray
    intercept: float
    weights: np.ndarray | None
    objective: float
    gap: float  # the objective exceeds its minimum by this fraction at most
    converged: bool


class DualSolver:
    """A two-class problem with y = ±1, and the best β found for it so far."""

    def __init__(self, X: np.ndarray, y: np.ndarray, C: float, sigma: float | None) -> None:
        self.X, self.y, self.C, self.sigma = X, y, C, sigma
        self.low, self.high = bounds(y, C)
        self.beta, self.r = np.zeros(len(y)), y.copy()
        self.whole = Dual(X, y, C, sigma, self.beta, self.r) if len(y) <= WHOLE else None
        self.violation, self.rounding = 2.0, 0.0

    def start_from(self, beta: np.ndarray) -> None:
        """Go on from beta, unless it breaks this problem's constraints."""
        inside = (self.low <= beta).all() and (beta <= self.high).all()
        if inside and abs(beta.sum()) <= 1e-10 * np.abs(beta).sum():
            self.beta[:], self.r[:] = beta, self.y - _effect(self.X, beta, self.sigma)

    def solve(self, tol: float, budget: int, report: Report) -> Solution:
        """Take steps until the objective is within the fraction tol of its minimum."""
        allowed = VIOLATION
        while True:
            budget -= self._round(allowed, min(budget, ROUND))
            found = self._solution(tol)
            report(f"within {found.gap:.2%} of the optimum")
            if found.converged or budget <= 0 or self.violation <= self.rounding:
                return found
            if self.violation < allowed:
                allowed = max(self.violation * tol / max(found.gap, tol) / 2, self.rounding)

    def _round(self, allowed: float, budget: int) -> int:
        if self.whole:
            return self.whole.improve(allowed, budget)
        chosen, before = _working_set(self.beta, self.r, self.low, self.high), self.beta.copy()
        part = Dual(
            self.X[chosen], self.y[chosen], self.C, self.sigma, before[chosen], self.r[chosen]
        )
        # The examples left out will change the answer, so a rough one will do for now.
        spent = part.improve(max(allowed / 2, self.violation / 30), budget)
        self.beta[chosen] = part.beta
        self.r -= _effect(self.X, self.beta - before, self.sigma)
        return spent

    def _solution(self, tol: float) -> Solution:
        """Return the model for this β."""
        beta, r, y = self.beta, self.r, self.y
        top, bottom = r[beta < self.high].max(), r[beta > self.low].min()
        self.violation, intercept = top - bottom, (top + bottom) / 2
        self.rounding = 1e-15 * (1 + np.abs(beta).max())  # how far r can be trusted
        weights = beta @ self.X if self.sigma is None else None
        f = y - r if weights is None else self.X @ weights
        margins, penalty = y * (f + intercept), beta @ f / 2
        least = beta @ y - penalty  # the dual's value: no objective can be lower
        objective = self.C * np.maximum(1 - margins, 0).sum() + penalty
        # A huge C magnifies the slightest shortfall from a margin of 1. Stretching f removes it.
        stretch = (1 + 1e-9) / max(margins.min(), 0.5)
        needed = margins.min() > 0.5 and stretch**2 * penalty < (1 + 1e-8) * objective
        if needed and stretch * np.abs(beta).max() < self.C:
            beta, intercept, objective = stretch * beta, stretch * intercept, stretch**2 * penalty
            weights = None if weights is None else stretch * weights
        gap = abs(1 - least / objective)
        converged = bool(gap < tol and max(self.violation, self.rounding) < VIOLATION)
        return Solution(beta.copy(), intercept, weights, objective, gap, converged)


def _effect(X: np.ndarray, beta: np.ndarray, sigma: float | None) -> np.ndarray | float:
    """Return Kβ."""
    used = beta.nonzero()[0]
    return Kernel(X, X[used], sigma).times(beta[used]) if used.size else 0.0


def _working_set(beta: np.ndarray, r: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """Choose the examples that are off their bounds, and those that most want to rise or fall."""
    chosen = (low < beta) & (beta < high)
    free = int(chosen.sum())
    if free > 0.8 * LARGEST_SET:
        chosen[:], each_way = False, LARGEST_SET // 2
    else:
        each_way = min(max(250, free), (LARGEST_SET - free) // 2, len(r) // 2)
    rise = np.where((beta < high) & ~chosen, -r, np.inf).argpartition(each_way)[:each_way]
    fall = np.where((beta > low) & ~chosen, r, np.inf).argpartition(each_way)[:each_way]
    chosen[rise] = chosen[fall] = True
    return chosen.nonzero()[0]
