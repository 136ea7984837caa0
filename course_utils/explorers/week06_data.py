"""Week 6's two problems: a generated day of temperatures, and finding the handwritten eights."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import map_coordinates

from course_utils.data import load_digits
from course_utils.models.linear import fit_logistic, sigmoid, with_ones

NOISE = 1.5  # the thermometer's standard deviation, in °C
FLOOR = NOISE**2 / 2  # the error that even the true curve makes on average
TRAIN, VALIDATION = slice(3000), slice(3000, 4000)


def true_temperature(hours: np.ndarray) -> np.ndarray:
    """Return the curve behind the readings: coldest at dawn, warmest in mid-afternoon."""
    angle = 2 * np.pi * (hours - 15) / 24
    return 15 + 6 * np.cos(angle) + np.cos(2 * angle + 0.5)


def readings(m: int = 50, seed: int = 540) -> tuple[np.ndarray, np.ndarray]:
    """Return m random times of day, in hours, and a noisy temperature for each, in °C.

    The lesson's seed was picked for a sample on which every effect is easy to see.
    """
    rng = np.random.default_rng(seed)
    hours = rng.uniform(0, 24, m)
    return hours, true_temperature(hours) + rng.normal(0, NOISE, m)


def powers(hours: ArrayLike, degree: int) -> np.ndarray:
    """Return a design matrix, (m, degree+1): the powers 0..degree of the time, scaled to -1..1."""
    return np.polynomial.polynomial.polyvander(np.asarray(hours) / 12 - 1, degree)


def slant(images: np.ndarray) -> np.ndarray:
    """Return how far each digit leans to the right, in pixels sideways per pixel of height."""
    weights = images / images.sum(axis=1, keepdims=True)
    down, across = np.indices((20, 20)).reshape(2, -1)
    heights = weights @ down[:, None] - down
    return (weights * heights) @ across / np.sum(weights * heights**2, axis=1)


def straighten(images: np.ndarray) -> np.ndarray:
    """Return the digits, (m, 400), with their rows slid sideways until they stand upright."""
    which, down, across = np.indices((len(images), 20, 20))
    source = across - slant(images)[:, None, None] * (down - 9.5)
    pictures = images.reshape(-1, 20, 20)
    return map_coordinates(pictures, [which, down, source], order=1).reshape(-1, 400)


@cache
def eight_chances(upright: bool = False) -> np.ndarray:
    """Return, for all 5,000 digits, the probability of an 8 by logistic regression on TRAIN."""
    images, digits = load_digits()
    X = with_ones(straighten(images) if upright else images)
    chances = sigmoid(X @ fit_logistic(X[TRAIN], digits[TRAIN] == 8, lam=1.0))
    chances.flags.writeable = False  # every caller gets this same array
    return chances
