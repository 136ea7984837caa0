"""The cost of a straight line as a bowl over (θ0, θ1), and gradient descent's way down it."""

from dataclasses import dataclass

import numpy as np

from course_utils.models.linear import fit_ridge, with_ones


@dataclass(frozen=True)
class Bowl:
    """J(θ) = lowest + ½ (θ - best)ᵀ curvature (θ - best), which needs no pass over the data."""

    best: np.ndarray
    lowest: float
    curvature: np.ndarray

    @classmethod
    def of(cls, x: np.ndarray, y: np.ndarray) -> "Bowl":
        X = with_ones(x)
        best = fit_ridge(X, y)
        return cls(best, float(np.mean((X @ best - y) ** 2)) / 2, X.T @ X / len(y))

    def cost(self, thetas: np.ndarray) -> np.ndarray:
        """Return J for one θ, or for each row of `thetas`."""
        away = thetas - self.best
        return self.lowest + np.sum(away @ self.curvature * away, axis=-1) / 2

    def descend(self, start: np.ndarray, alpha: float, n_iters: int) -> np.ndarray:
        """Return θ at the start and after each step, as rows. A runaway ends in NaN."""
        path = np.full((n_iters + 1, len(start)), np.nan)
        theta = np.asarray(start, dtype=float)
        for step in range(n_iters + 1):
            if np.abs(theta).max() > 1e12 * (1 + np.abs(self.best).max()):
                break
            path[step] = theta
            theta = theta - alpha * self.curvature @ (theta - self.best)
        return path

    def rings(self, through: np.ndarray, count: int = 9) -> tuple[np.ndarray, np.ndarray]:
        """Return evenly spaced contours, one of them `through` a point, as one line with gaps."""
        steepness, axes = np.linalg.eigh(self.curvature)
        angles = np.append(np.linspace(0, 2 * np.pi, 121), np.nan)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        ring = circle / np.sqrt(np.maximum(steepness, 1e-15 * steepness[-1])) @ axes.T
        radius = np.sqrt(2 * (self.cost(through) - self.lowest))
        points = np.concatenate([self.best + ring * radius * k / 6 for k in range(1, count + 1)])
        return points[:, 0], points[:, 1]

    def verdict(self, costs: np.ndarray) -> str:
        """Say in words how a descent went, given J at the start and after each step."""
        gap = costs - self.lowest
        rose = np.flatnonzero(~(np.diff(costs) <= 1e-9 * costs[0]))
        if rose.size:
            return f"Diverging: J rose at step {rose[0] + 1}. Each step overshoots more."
        arrived = np.flatnonzero(gap <= 0.01 * self.lowest + 1e-9 * gap[0])
        if arrived.size:
            return f"Converged: J is within 1% of its minimum after step {arrived[0]}."
        return (
            f"Not there yet: after {len(costs) - 1} steps J is {costs[-1]:,.5g}, "
            f"and its minimum is {self.lowest:,.5g}."
        )
