"""Week 10's examples: real tumours, split for anomaly detection, and generated servers."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.data import load_tumours

TWO_FEATURES = ("mean_radius", "mean_concave_points")
ODD_SERVER = np.array([36.0, 62.0])

# The usual processor load and memory use, in %, of a server with each kind of fault.
_FAULTS = {"overloaded": (87, 85), "looping": (72, 28), "stalled": (8, 11)}


def tumour_split(*columns: str) -> tuple[np.ndarray, ...]:
    """Return X_train, X_val, y_val, X_test, y_test. y is 1 for malignant.

    X_train has 200 benign tumours. The other 157 are shared between validation and test, with
    15 malignant ones each. Name no columns to get all 30.
    """
    X, y = load_tumours(*columns)
    benign, malignant = np.flatnonzero(y == 0), np.flatnonzero(y == 1)
    val, test = np.r_[benign[200:280], malignant[:15]], np.r_[benign[280:], malignant[15:30]]
    return X[benign[:200]], X[val], y[val], X[test], y[test]


def healthy_servers() -> np.ndarray:
    """Return the generated processor load and memory use, in %, of 300 healthy servers."""
    load, noise = np.random.default_rng(3).normal(size=(2, 300))
    return np.column_stack([50 + 11 * load, 50 + 8.1 * load + 3.9 * noise])


def faulty_servers(kind: str) -> np.ndarray:
    """Return 10 generated servers that are "overloaded", "looping" or "stalled"."""
    rng = np.random.default_rng(list(_FAULTS).index(kind))
    return rng.normal(_FAULTS[kind], 3.5, (10, 2))


def tally(y: np.ndarray, flagged: ArrayLike) -> str:
    """Say how many anomalies were caught, with how many false alarms, and give the F1 score."""
    alarms = y[np.ravel(flagged).astype(bool)]
    caught, total = alarms.sum(), y.sum()
    return (
        f"caught: {caught} of {total}, false alarms: {len(alarms) - caught}, "
        f"F1 = {2 * caught / (len(alarms) + total):.2f}"
    )
