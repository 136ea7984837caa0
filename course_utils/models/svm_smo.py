"""Solve the SVM's dual problem on a kernel matrix that fits in memory.

With β = α·y and y = ±1, the dual is: maximise yᵀβ - ½βᵀKβ, with Σβ = 0 and low ≤ β ≤ high.
Its gradient is the residual r = y - Kβ. At the optimum, no β that can rise has a larger residual
than one that can fall. The largest such difference is the violation.
"""

import numpy as np
from scipy.linalg.blas import daxpy, dger
from scipy.linalg.lapack import dpotrf, dpotri

R0 = 30


def improve(
    K: np.ndarray, beta: np.ndarray, r: np.ndarray, low: np.ndarray, high: np.ndarray, tol: float
) -> None:
    """Change beta and r in place until the violation is under tol, or for a bounded effort."""
    pairs = _Pairs(K, beta, r, low, high)
    steps, effort = R0, 0
    while effort < 100 * len(r) + 1000:
        if pairs.step(steps, tol):
            return
        effort += steps
        free = np.flatnonzero((low < beta) & (beta < high))
        # Take as many cheap steps as cost about the same as one Newton step.
        due = R0 + len(free) // 2 + len(free) ** 3 // (60 * (len(r) + 2000))
        if due <= 2 * steps and len(free) > 2:
            _newton(K, beta, r, low, high, free)
        steps = due


class _Pairs:
    """Sequential minimal optimisation: raise one β and lower another by the same amount."""

    def __init__(
        self, K: np.ndarray, beta: np.ndarray, r: np.ndarray, low: np.ndarray, high: np.ndarray
    ) -> None:
        self.K, self.beta, self.r, self.low, self.high = K, beta, r, low, high
        self.half_diagonal = K.diagonal() / 2 * (1 + 1e-12) + 1e-200
        self.distances: dict[int, np.ndarray] = {}

    def step(self, steps: int, tol: float) -> bool:
        """Take up to `steps` steps, and say whether the violation came under tol."""
        K, beta, r, half_diagonal = self.K, self.beta, self.r, self.half_diagonal
        low, high, m = self.low.item, self.high.item, len(r)
        # Adding -inf hides a β that is at its bound, with less work than a mask.
        can_rise = np.where(beta < self.high, 0, -np.inf)
        can_fall = np.where(beta > self.low, 0, -np.inf)
        for _ in range(steps):
            i = int((r + can_rise).argmax())
            gaps = can_fall - r
            gaps += r[i]
            distance = self.distances.get(i)
            if distance is None:
                distance = np.sqrt(np.abs(half_diagonal - K[i] + half_diagonal[i]))
                self.distances[i] = distance
            j = int((gaps / distance).argmax())
            gap = gaps.item(j)
            if gap < tol:
                j = int(gaps.argmax())
                gap = gaps.item(j)
                if gap < tol:
                    return True
            beta_i, beta_j = beta.item(i), beta.item(j)
            room_i, room_j = high(i) - beta_i, beta_j - low(j)
            move = min(gap / (2 * distance.item(j) ** 2), room_i, room_j)
            can_fall[i] = can_rise[j] = 0
            if move < room_i:
                beta[i] = beta_i + move
            else:
                beta[i], can_rise[i] = high(i), -np.inf
            if move < room_j:
                beta[j] = beta_j - move
            else:
                beta[j], can_fall[j] = low(j), -np.inf
            daxpy(K[i], r, m, -move)  # r -= move * K[i], without a temporary array
            daxpy(K[j], r, m, move)
        return False


def _newton(
    K: np.ndarray,
    beta: np.ndarray,
    r: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
    free: np.ndarray,
) -> None:
    """Move all the free β together to their optimum, fixing each that meets a bound on the way.

    Pairs alone zigzag for millions of steps when C is large or examples are alike.
    """
    rows = K[free]
    block = rows[:, free]
    block.flat[:: len(free) + 1] += 1e-11 * block.trace() / len(free)
    factor, failed = dpotrf(block)
    if failed:
        return
    inverse = dpotri(factor)[0]
    inverse = np.asfortranarray(inverse + inverse.T)
    inverse.flat[:: len(free) + 1] /= 2
    column = inverse.sum(axis=0)
    dger(-1 / column.sum(), column, column, a=inverse, overwrite_a=True)
    b, lo, hi, g = beta[free], low[free], high[free], r[free]
    g = g - g.mean()
    direction = inverse @ g
    moving = np.ones(len(free))
    for left in range(len(free), 1, -1):
        direction *= moving
        direction -= moving * (direction.sum() / left)
        bound = np.where(direction > 0, hi, lo)
        speed = np.abs(direction) / (np.abs(bound - b) + 1e-200)
        k = speed.argmax()
        if speed[k] <= 1:
            b += direction
            break
        length = 1 / speed.item(k)
        b += length * direction
        b[k], moving[k] = bound[k], 0
        column = inverse[:, k].copy()
        if column[k] <= 0:
            break
        direction -= direction[k] / column[k] * column
        direction *= 1 - length
        dger(-1 / column[k], column, column, a=inverse, overwrite_a=True)
    b = b.clip(lo, hi)
    change = b - beta[free]
    effect = change @ rows
    if change @ (g - effect[free] / 2) > 0:
        beta[free] = b
        r -= effect
