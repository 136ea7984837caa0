"""Week 8's two-dimensional data sets. All but the penguins are generated."""

import numpy as np

from course_utils.data import load_penguins


def scaled_penguins() -> np.ndarray:
    X, _ = load_penguins("bill_length", "flipper_length")
    return (X - X.mean(axis=0)) / X.std(axis=0)


def six_blobs() -> np.ndarray:
    """Return 300 points in six round, well separated groups."""
    centres = [[-1.7, 0.9], [-1.3, -0.3], [-0.2, -1.5], [0.3, 1.4], [1.1, -1.1], [1.6, 0.6]]
    return np.tile(centres, (50, 1)) + np.random.default_rng(8).normal(0, 0.17, (300, 2))


def no_groups() -> np.ndarray:
    """Return 300 points spread evenly over a square."""
    return np.random.default_rng(8).uniform(-1.75, 1.75, (300, 2))


def awkward_shapes() -> dict[str, np.ndarray]:
    """Return sets of two plain groups each, by the reason that k-means cannot find them."""
    rng = np.random.default_rng(8)
    noise, first = rng.normal(size=(400, 2)), np.arange(400)[:, None] < 200
    angles = rng.uniform(0, 2 * np.pi, 400)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    few = np.arange(400)[:, None] < 20
    return {
        "One inside the other": np.where(first, 0.8, 2.4) * circle + 0.13 * noise,
        "Long and thin": noise * [1.2, 0.12] + np.where(first, [0, 0.6], [0, -0.6]),
        "Unequal sizes": np.where(few, 0.1 * noise + [2.5, 0], 0.8 * noise - [0.7, 0]),
    }
