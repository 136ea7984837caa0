"""Solve a linear SVM by an interior-point method (Mehrotra's predictor and corrector).

Each of its few dozen steps solves one system in the n+1 parameters. So time grows only in
proportion to m, and neither a large C nor unscaled features slow it down.
"""

from dataclasses import replace

import numpy as np

from course_utils.models.linear import with_ones
from course_utils.models.running import Report
from course_utils.models.svm_dual import Solution


def solve_interior(X: np.ndarray, y: np.ndarray, C: float, tol: float, report: Report) -> Solution:
    """Minimise C·Σ hinge + ½‖θ[1:]‖², where y·f(x) = 1 + surplus - hinge and both are ≥ 0.

    At the optimum α·surplus = 0 and (C - α)·hinge = 0. Each step shrinks these products, whose
    sum bounds the objective's distance from its minimum, and keeps every factor positive.
    """
    m, n = X.shape
    if n > m:  # the best weights are combinations of the examples, so m coordinates are enough
        basis, triangle = np.linalg.qr(X.T)
        found = solve_interior(triangle.T, y, C, tol, report)
        return replace(found, weights=basis @ found.weights)
    Z = np.ascontiguousarray(with_ones(X).T) * y
    theta, penalised = np.zeros(n + 1), np.arange(n + 1) > 0
    duals, slacks = np.full((2, m), C / 2), np.full((2, m), 2.0)  # (α, C - α), (surplus, hinge)
    unmet = 1.0  # the share of the start's errors in the equations that is left
    for _ in range(300):
        margins = theta @ Z
        objective = C * np.maximum(1 - margins, 0).sum() + theta[1:] @ theta[1:] / 2
        gap = max(np.vdot(duals, slacks) / (objective + 1e-300), unmet)
        report(f"within {gap:.2%} of the optimum")
        if gap < 1e-9:  # well past tol, to tell the support vectors from the rest
            break
        d_theta, d_duals, d_slacks = _direction(Z, penalised * theta, margins, duals, slacks)
        length = 0.995 * _room(duals, d_duals, slacks, d_slacks)
        theta += length * d_theta
        duals += length * d_duals
        slacks += length * d_slacks
        unmet *= 1 - length
    alpha = np.where(duals[0] > slacks[0] * duals[0].max(), duals[0], 0)
    alpha[duals[1] < C * slacks[1]] = C
    beta = alpha * y
    beta[np.minimum(alpha, C - alpha).argmax()] -= beta.sum()  # make up for that rounding
    return Solution(beta, theta[0], theta[1:], objective, gap, bool(gap < tol))


def _direction(
    Z: np.ndarray, shrink: np.ndarray, margins: np.ndarray, duals: np.ndarray, slacks: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Take Newton's step towards products of 0, then aim again knowing how far that could go."""
    ratios = slacks / duals
    weights = 1 / (ratios[0] + ratios[1])
    weighted = Z * np.sqrt(weights)
    system = weighted @ weighted.T
    diagonal = np.einsum("ii->i", system)
    diagonal *= 1 + 1e-14
    diagonal[1:] += 1
    pull = Z @ duals[0] - shrink

    def towards(aims: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        shortfall = 1 - margins + aims[0] - aims[1]
        d_theta = np.linalg.solve(system, pull + Z @ (weights * shortfall))
        d_duals = weights * (shortfall - d_theta @ Z) * [[1.0], [-1.0]]
        return d_theta, d_duals, aims - slacks - ratios * d_duals

    _, d_duals, d_slacks = towards(np.zeros((2, 1)))
    length = _room(duals, d_duals, slacks, d_slacks)
    now = np.vdot(duals, slacks)
    then = np.vdot(duals + length * d_duals, slacks + length * d_slacks)
    return towards(((then / now) ** 3 * now / duals.size - d_duals * d_slacks) / duals)


def _room(a: np.ndarray, d_a: np.ndarray, b: np.ndarray, d_b: np.ndarray) -> float:
    """Return the longest step, up to 1, that leaves a and b non-negative."""
    return -1 / min((d_a / a).min(), (d_b / b).min(), -1)
