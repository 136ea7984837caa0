"""Week 3's generated pots, and the curved models that its pictures fit to them."""

import numpy as np
from numpy.polynomial.polynomial import polygrid2d, polyvander2d

from course_utils.models.linear import fit_logistic

POT_NAMES = ("cracked", "sound")
POT_AXES = {"xlabel": "x₁, heat (scaled)", "ylabel": "x₂, time (scaled)"}


def pots(m: int = 100, seed: int = 2) -> tuple[np.ndarray, np.ndarray]:
    """Generate each pot's heat and time in the kiln, (m, 2), and y: 1 if it came out sound."""
    rng = np.random.default_rng(seed)
    settings = rng.uniform(-1, 1, (m, 2))
    heat, time = settings.T
    strain = heat**2 + time**2 + 0.7 * heat * time + 0.15 * heat
    odds_against = np.exp(9 * (strain - 0.62))  # marking has no engine, so no `sigmoid`
    return settings, (rng.random(m) * (1 + odds_against) < 1).astype(int)


class Curve:
    """Logistic regression on the 100 pots, with every term up to a degree."""

    def __init__(self, degree: int, lam: float) -> None:
        self.degree = degree
        self.orders = np.add.outer(np.arange(degree + 1), np.arange(degree + 1))
        self.used = self.orders <= degree
        settings, y = pots()
        self.theta = fit_logistic(self._terms(settings), y, lam)
        self.training = self._accuracy(settings, y)
        self.new = self._accuracy(*pots(2000, seed=100))

    def scores(self, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        """Return the score over a grid, with shape (len(ys), len(xs))."""
        table = np.zeros(self.used.shape)
        table[self.used] = self.theta
        return np.transpose(polygrid2d(xs, ys, table))

    def _terms(self, settings: np.ndarray) -> np.ndarray:
        return polyvander2d(settings[:, 0], settings[:, 1], [self.degree] * 2)[:, self.used.ravel()]

    def _accuracy(self, settings: np.ndarray, y: np.ndarray) -> float:
        return float(np.mean((self._terms(settings) @ self.theta >= 0) == y))
