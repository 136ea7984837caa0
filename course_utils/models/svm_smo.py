"""Solve the SVM's dual problem on a few thousand examples at most.

With β = α·y and y = ±1, the dual is: maximise yᵀβ - ½βᵀKβ, with Σβ = 0 and low ≤ β ≤ high.
Its gradient is the residual r = y - Kβ. At the optimum, no β that can rise has a larger residual
than one that can fall. The largest such difference is the violation.
"""

import numpy as np
from scipy.linalg.blas import daxpy
from scipy.linalg.lapack import dpotrf, dpotrs

from course_utils.models.kernels import Kernel

FEWEST_STEPS = 40  # between two Newton steps


class Dual:
    """The dual problem for the examples X. Its methods change beta and r in place."""

    def __init__(
        self,
        X: np.ndarray,
        y: np.ndarray,
        C: float,
        sigma: float | None,
        beta: np.ndarray,
        r: np.ndarray,
    ) -> None:
        self.beta, self.r = beta, r
        self.low, self.high = bounds(y, C)
        self.kernel = Kernel(X, X, sigma)
        diagonal = np.vecdot(X, X).tolist() if sigma is None else [1.0] * len(X)
        # Python reads single numbers faster from lists than from arrays.
        self.lists = self.low.tolist(), self.high.tolist(), diagonal
        # Only the support vectors' rows of K are ever needed, so each waits until it is.
        self.K: dict[int, np.ndarray] = dict(enumerate(self.kernel.rows())) if len(X) <= 160 else {}

    def improve(self, allowed: float, budget: int) -> int:
        """Work until the violation is under `allowed`, or the budget of steps is spent.

        Return the number of steps charged.
        """
        m, steps, spent = len(self.r), min(FEWEST_STEPS, budget), 0
        while not self._move_pairs(steps, allowed) and spent + steps < budget:
            spent += steps
            free = ((self.low < self.beta) & (self.beta < self.high)).nonzero()[0]
            # A Newton step is due when the cheap steps have cost about as much as it will.
            due = FEWEST_STEPS + len(free) + len(free) ** 3 // (30 * (m + 2000))
            if due <= min(1.5 * steps, spent / 2 + 60) and len(free) > 2:
                self._move_free(free)
            steps = min(due, budget - spent)
        return spent + steps

    def _move_pairs(self, steps: int, allowed: float) -> bool:
        """Raise one β and lower another, again and again. Say whether that finished the job.

        This is sequential minimal optimisation, on the pair with the largest violation.
        """
        K, m, beta, inf = self.K, len(self.r), self.beta.tolist(), np.inf
        low, high, diagonal = self.lists
        # Two copies of r, in which an infinity hides each β that cannot move that way.
        rise = np.where(self.beta < self.high, self.r, -inf)
        fall = np.where(self.beta > self.low, self.r, inf)
        for _ in range(steps):
            i, j = int(rise.argmax()), int(fall.argmin())
            r_i, r_j = rise.item(i), fall.item(j)
            if r_i - r_j < allowed:
                break
            if i not in K or j not in K:
                self._fetch(i, j, rise, fall)
            K_i, K_j = K[i], K[j]
            move = (r_i - r_j) / (abs(diagonal[i] + diagonal[j] - 2 * K_i.item(j)) + 1e-200)
            room_i, room_j = high[i] - beta[i], beta[j] - low[j]
            move = min(move, room_i, room_j)
            beta[i] += move
            beta[j] -= move
            fall[i], rise[j] = r_i, r_j
            if move == room_i:
                beta[i], rise[i] = high[i], -inf
            if move == room_j:
                beta[j], fall[j] = low[j], inf
            daxpy(K_i, rise, m, -move)  # rise -= move * K_i, without a temporary array
            daxpy(K_i, fall, m, -move)
            daxpy(K_j, rise, m, move)
            daxpy(K_j, fall, m, move)
        self.beta[:], self.r[:] = beta, np.where(rise > -inf, rise, fall)
        return r_i - r_j < allowed

    def _fetch(self, i: int, j: int, rise: np.ndarray, fall: np.ndarray) -> None:
        """Compute rows i and j of K. With many features, rows come far cheaper in a batch."""
        if self.kernel.A.shape[1] < 32:
            for k in (i, j):
                if k not in self.K:
                    self.K[k] = self.kernel.rows(k)
            return
        known = np.zeros(len(rise))
        known[list(self.K)] = 1e300
        size = min(8 + len(self.K) // 8, len(rise) - 1)
        likely = (known - rise).argpartition(size)[:size], (known + fall).argpartition(size)[:size]
        self._compute([i, j, *np.concatenate(likely).tolist()])

    def _compute(self, wanted: list[int]) -> None:
        missing = list(set(wanted).difference(self.K))
        if missing:
            self.K.update(zip(missing, self.kernel.rows(np.array(missing)), strict=True))

    def _move_free(self, free: np.ndarray) -> None:
        """Move all the β that are off their bounds together, by Newton's method.

        Pairs alone zigzag for millions of steps when C is large or examples are alike.
        """
        self._compute(free.tolist())
        rows = np.array([self.K[i] for i in free.tolist()])
        beta, r = self.beta[free], self.r[free]
        r -= r[0]
        moved = _newton(rows.take(free, axis=1), r, beta, self.low[free], self.high[free])
        effect = (moved - beta) @ rows
        if (moved - beta) @ (r - effect[free] / 2) > 0:  # rounding can spoil a step
            self.beta[free] = moved
            self.r -= effect


def bounds(y: np.ndarray, C: float) -> tuple[np.ndarray, np.ndarray]:
    """Return the least and the greatest β of each example."""
    return np.minimum(C * y, 0), np.maximum(C * y, 0)


def _newton(
    K: np.ndarray, r: np.ndarray, beta: np.ndarray, low: np.ndarray, high: np.ndarray
) -> np.ndarray:
    """Head for the optimum of these β. Each that meets a bound stays there, and the rest go on."""
    size = len(beta)
    K.flat[:: size + 1] += 1e-11 * K.trace() / size
    factor, failed = dpotrf(K.T, lower=True, overwrite_a=True, clean=False)
    if failed:
        return beta
    direction = dpotrs(factor, r, lower=True)[0]
    # Each constraint (first Σβ = 0, then each bound met) is projected out of the direction.
    # That reuses the one factorisation.
    projected, moving = np.empty((size, size)), np.ones(size)
    normal, beta = np.ones(size), beta.copy()
    for met in range(size - 1):
        column = dpotrs(factor, normal, lower=True)[0]
        column -= projected[:met].dot(normal).dot(projected[:met])
        square = column.dot(normal)
        if not square > 0:
            break
        projected[met] = column / square**0.5
        direction -= direction.dot(normal) / square * column
        direction -= direction.dot(moving) / (size - met)
        direction *= moving
        bound = np.where(direction > 0, high, low)
        speed = np.abs(direction) / (np.abs(bound - beta) + 1e-200)
        k = speed.argmax()
        length = 1 / max(speed.item(k), 1)
        beta += length * direction
        if length == 1:
            break
        direction *= 1 - length
        beta[k], moving[k] = bound[k], 0
        normal = np.zeros(size)
        normal[k] = 1
    return np.minimum(np.maximum(beta, low), high)
