"""scikit-learn's side of the engine benchmarks: the same models, at its defaults and its best."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.measure import seconds
from course_utils.models import network_steps


@dataclass(frozen=True)
class Rival:
    default: float
    best: float
    setting: str


def timed(work: Callable[[], object]) -> float:
    """Return a median of more runs the quicker the work is. The first run warms up."""
    first = seconds(work, 1)
    return first if first > 0.5 else seconds(work, 3 if first > 0.1 else 9)


def rival(fit: Callable[[np.ndarray], object], X: np.ndarray) -> Rival:
    """Time `fit` in both float types, on one thread and on all. Its defaults are the last."""
    times = {}
    for dtype, threads in product(("float32", "float64"), (1, None)):
        with threadpool_limits(threads):
            times[dtype, threads] = timed(partial(fit, X.astype(dtype)))
    dtype, threads = min(times, key=times.__getitem__)
    setting = f"{dtype}, {threads or os.cpu_count()} thread(s)"
    return Rival(times["float64", None], times[dtype, threads], setting)


def svc(C: float, sigma: float | None) -> SVC:
    """libsvm works in float64 on one thread whatever it is given: its defaults are its best."""
    return SVC(C=C, kernel="linear") if sigma is None else SVC(C=C, gamma=1 / (2 * sigma**2))


def race_network(X: np.ndarray, y: np.ndarray) -> tuple[float, float, Rival]:
    """Return scikit-learn's cost after 100 steps, our time to reach it, and its own times."""
    # With a column of y per class, its outputs are sigmoids and its loss is the course's cost.
    Y = y[:, None] == np.unique(y)
    model = MLPClassifier(25, "logistic", solver="lbfgs", alpha=1, max_iter=100, random_state=0)
    theirs = rival(lambda X: model.fit(X, Y), X)

    def reach() -> bool:
        return any(network.cost <= model.loss_ for network in network_steps(X, y, every=2))

    return model.loss_, timed(reach) if reach() else np.inf, theirs
