"""Generated points for the explorers of several weeks."""

import numpy as np

Pair = tuple[float, float]


def half_circles(y: np.ndarray, rng: np.random.Generator, radii: Pair, noise: Pair) -> np.ndarray:
    """Return a point, (m, 2), for each label 0 or 1, on two noisy arcs that hook together."""
    angle = rng.uniform(0, np.pi, len(y))
    arc = np.column_stack([radii[0] * (np.cos(angle) - 0.5), radii[1] * np.sin(angle) - 0.5])
    return arc * (1 - 2 * y)[:, None] + rng.normal(0, noise, (len(y), 2))
