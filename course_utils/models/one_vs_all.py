"""One-vs-all logistic regression on all the classes at once, quick enough to follow a slider."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from course_utils.models.lbfgs import descend
from course_utils.models.network_data import NetworkData
from course_utils.models.running import one_thread


def one_vs_all_steps(data: NetworkData, lam: float) -> Iterator[np.ndarray]:
    """Yield better and better Theta, (classes, n+1), for the raw features behind `data`."""
    A, signs = data.A1, data.signs
    penalty = np.append(0, lam / len(A) / data.scale**2).astype(np.float32)
    with one_thread():
        # Neighbouring pixels rise and fall together. Undoing that makes the cost's bowl rounder.
        curvature = 0.02 * data.covariance + np.diag(penalty + 1e-7)
        whitening = np.linalg.inv(curvature)

    def cost(w: np.ndarray) -> tuple[float, np.ndarray]:
        W = w.reshape(len(signs), -1)
        wrong = signs * (W @ A.T)
        odds = np.exp(wrong.clip(-30, 30))
        total = np.maximum(np.log1p(odds), wrong).sum() / len(A) + np.sum(penalty * W**2) / 2
        return float(total), ((odds / (1 + odds) * signs / len(A)) @ A + penalty * W).ravel()

    start = np.zeros(len(signs) * A.shape[1], np.float32)
    steps = descend(cost, start, lambda g: (g.reshape(len(signs), -1) @ whitening).ravel(), 20)
    for count in (10, 20, 30, 40):
        with one_thread():
            batch = list(islice(steps, count))
        if batch:
            yield data.raw_weights(batch[-1][0].reshape(len(signs), -1))
