"""Turn what a learner passes into clean arrays and numbers, or say what is wrong with it."""

import numbers

import numpy as np
from numpy.typing import ArrayLike

Seed = int | np.random.Generator | None

# Squares of values beyond this, summed over a data set, overflow a float64.
LARGEST = 1e100


def as_numbers(values: ArrayLike, name: str) -> np.ndarray:
    """Return `values` as a non-empty array of finite floats."""
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked values. Remove them or fill them in.")
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix. Pass {name}.toarray() instead.")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} are not all of the same length.") from None
    if array.dtype.kind == "c":
        raise ValueError(f"{name} must hold real numbers, but it holds complex ones.")
    try:
        array = array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers only: {error}") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty: its shape is {array.shape}.")
    if not (array.min() >= -LARGEST and array.max() <= LARGEST):
        where = tuple(np.argwhere(~(np.abs(array) <= LARGEST))[0])
        value = "NaN" if np.isnan(array[where]) else f"{array[where]:g}"
        raise ValueError(
            f"{name}[{', '.join(map(str, where))}] is {value}, "
            f"but every value must be a finite number within ±{LARGEST:g}."
        )
    return array


def as_examples(X: ArrayLike, n: int | None = None, name: str = "X") -> np.ndarray:
    """Return X as an (m, n) array. A 1-D X is one feature, or one example if n is its length."""
    X = as_numbers(X, name)
    if X.ndim < 2:
        X = X.reshape(1, -1) if X.size == n else X.reshape(-1, 1)
    if X.ndim != 2:
        raise ValueError(
            f"{name} must have one row per example, but its shape is {X.shape}. "
            f"{name}.reshape(len({name}), -1) makes each example a row."
        )
    if n is not None and X.shape[1] != n:
        raise ValueError(f"{name} must have {n} features (columns), but it has {X.shape[1]}.")
    return X


def middle(X: np.ndarray) -> np.ndarray:
    """Return a point among most rows of X. Measuring from there keeps rounding errors small.

    It is the mean of a sample, without the extremes: one outlier can drag a mean far away.
    """
    sample = np.sort(X[:: len(X) // 256 + 1], axis=0)
    cut = (len(sample) + 16) // 32
    return sample[cut : len(sample) - cut].mean(axis=0)


def one_per_example(y: np.ndarray, m: int) -> np.ndarray:
    """Return y with shape (m,). A single column or row will do."""
    if y.ndim == 2 and 1 in y.shape:
        y = y.ravel()
    if y.shape != (m,):
        raise ValueError(f"X has {m} rows, so y must have shape ({m},), but it has {y.shape}.")
    return y


def as_classes(y: ArrayLike, m: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted distinct labels, and each example's index among them."""
    labels = one_per_example(np.asarray(y), m)
    # NumPy turns a NaN in a list of strings into the text "nan", so look at the originals.
    given = labels if labels.dtype.kind in "biuf" else np.asarray(y, dtype=object).ravel()
    try:
        missing = np.flatnonzero((given != given) | np.equal(given, np.array(None)))
        if missing.size:
            raise ValueError(f"y[{missing[0]}] is missing (NaN or None). Each row needs a label.")
        classes, codes = np.unique(labels, return_inverse=True)
    except TypeError:
        raise ValueError("y has missing labels, or mixes kinds such as text and numbers.") from None
    if len(classes) < 2:
        raise ValueError(f"y has only one class ({classes[0]}). A classifier needs at least two.")
    if len(classes) > max(20, m / 2):
        raise ValueError(
            f"y has {len(classes)} different values in {m} examples. "
            "That looks like a quantity to predict, and a classifier needs class labels."
        )
    return classes, codes


def positive(value: float, name: str, *, or_zero: bool = False) -> float:
    """Return `value` as a finite float above zero."""
    if not (isinstance(value, numbers.Real) and (value >= 0 if or_zero else value > 0)):
        wanted = "zero or a positive number" if or_zero else "a positive number"
        raise ValueError(f"{name} must be {wanted}, but it is {value!r}.")
    if value != 0 and not 1 / LARGEST <= float(value) <= LARGEST:
        raise ValueError(f"{name} is {value:g}, outside the range {1 / LARGEST:g} to {LARGEST:g}.")
    return float(value)


def count(value: int, name: str) -> int:
    """Return `value` as a whole number of at least 1."""
    if not (isinstance(value, numbers.Real) and value >= 1 and float(value).is_integer()):
        raise ValueError(f"{name} must be a positive whole number, but it is {value!r}.")
    return int(value)
