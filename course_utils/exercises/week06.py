"""Week 6: bias, variance and judging a model."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from course_utils.checking.compare import indices, shaped, unpacked
from course_utils.checking.diagnosis import Wrong
from course_utils.checking.exercise import Case, Exercise, fresh_rng, made
from course_utils.exercises.draws import design, numbers, penalty, sizes

SETS = ("X_train", "y_train", "X_val", "y_val", "X_test", "y_test")


def _length(got: Any) -> int:
    return len(got) if isinstance(got, np.ndarray) and got.ndim else 0


def _tables(rng: Generator) -> Iterator[Case]:
    for m, n, fractions in [
        (20, 2, (0.5, 0.3, 0.2)),
        (int(rng.integers(21, 30)), 3, (0.6, 0.2, 0.2)),
        (int(rng.integers(56, 64)), 2, (0.3, 0.45, 0.25)),
    ]:
        X = numbers(rng, m, n)
        X[:, 0] = rng.permutation(m)  # so that no two rows are alike
        y = rng.permutation(m) + 0.5
        yield {"X": X, "y": y, "fractions": fractions, "rng": fresh_rng(rng)}


def _split_and_watch(function: Callable[..., Any], *arguments: Any) -> Any:
    """Return the six arrays, and whether the generator was used to make them."""
    bits = arguments[-1].bit_generator
    before = bits.state
    sets = function(*arguments)
    used = bits.state != before or bits.seed_seq.n_children_spawned > 0
    return None if sets is None else [sets, used]


def _any_fair_split(got: Any, expected: Any, case: Case) -> None:
    """Accept any shuffle, and any way of rounding the sizes."""
    complaint = "does not return 6 arrays", f"End with `return {', '.join(SETS)}`."
    result, used_rng = unpacked(got, 2, *complaint)
    sets = unpacked(result, 6, *complaint)
    X, y = case["X"], case["y"]
    m, n = X.shape
    if isinstance(sets[1], np.ndarray) and sets[1].shape[1:] == (n,):
        raise Wrong("returns features where y_train should be", mistake="features_first")
    row_numbers = {tuple(row): i for i, row in enumerate(X)}
    chosen = []
    for k, fraction in zip((0, 2, 4), case["fractions"], strict=True):
        size = _length(sets[k])
        if abs(size - fraction * m) > 2.001:
            evidence = f"{SETS[k]}   expected about {fraction * m:.0f} rows   got {size}"
            advice = "Each set's size is its own fraction of m. Print the places where you cut."
            raise Wrong(f"the wrong number of rows in {SETS[k]}", evidence, advice=advice)
        rows = [row_numbers.get(tuple(row), -1) for row in shaped(sets[k], (size, n), SETS[k])]
        if -1 in rows:
            advice = "Move whole rows, and leave their values as they are."
            raise Wrong(f"{SETS[k]} has a row that is not in X", advice=advice)
        if (shaped(sets[k + 1], (size,), SETS[k + 1]) != y[rows]).any():
            raise Wrong(f"{SETS[k + 1]} does not match {SETS[k]}", mistake="pairs_broken")
        chosen.append(rows)
    uses = np.bincount(np.concatenate(chosen), minlength=m)
    if uses.max() > 1:
        raise Wrong("uses an example more than once", mistake="examples_repeated")
    if uses.min() < 1:
        advice = "Start each set exactly where the last one stops, and give the third all the rest."
        raise Wrong("leaves an example out", advice=advice)
    runs = [rows for rows in chosen if np.ptp(rows) < len(rows)]
    # A run of neighbours counts only where a fair shuffle gives it less than once in 10¹⁰ tries.
    if any(math.comb(m, len(rows)) > 1e12 for rows in runs) or (len(runs) == 3 and not used_rng):
        raise Wrong("cuts the examples in their original order", mistake="not_shuffled")
    if not used_rng:
        raise Wrong("does not use rng", mistake="rng_ignored")


def _penalised(rng: Generator) -> Iterator[Case]:
    for index, (m, n) in enumerate(sizes(rng)):
        yield {
            "X": design(rng, m, n),
            "y": numbers(rng, m, scale=5),
            "theta": numbers(rng, n + 1),
            "lam": 0.0 if index in (2, 4) else penalty(rng),
        }


def _trainer() -> Callable[..., np.ndarray]:
    """Return the `fit` of the cases. The engine's would first look for BLAS, which takes longer."""

    def fit(X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
        if not len(X):
            raise ValueError("fit was given no examples")
        shrink = np.sqrt(lam) * np.eye(np.shape(X)[1])[1:]
        return np.linalg.lstsq(np.vstack([X, shrink]), np.append(y, np.zeros(len(shrink))))[0]

    return fit


def _two_sets(rng: Generator) -> Iterator[Case]:
    for m, m_val, n in [(3, 2, 1), (4, 6, 2), (int(rng.integers(5, 8)), 3, 3), (4, 4, 1)]:
        yield {
            "fit": made(_trainer),
            "X": design(rng, m, n),
            "y": numbers(rng, m, scale=5),
            "X_val": design(rng, m_val, n),
            "y_val": numbers(rng, m_val, scale=5),
        }


def _growing(rng: Generator) -> Iterator[Case]:
    for index, case in enumerate(_two_sets(rng)):
        yield case | {"lam": 0.0 if index == 3 else penalty(rng)}


def _choices(rng: Generator) -> Iterator[Case]:
    for case, count in zip(_two_sets(rng), [2, 5, 1, 3], strict=True):
        lams = np.array([3, 0.1, 0, 10, 0.5][:count]) * penalty(rng)
        yield case | {"lams": lams.round(2)}


def _foldings(rng: Generator) -> Iterator[Case]:
    k = int(rng.integers(4, 7))
    alone = int(rng.integers(3, 6))
    yield {"m": 6, "k": 3}
    yield {"m": int(rng.choice([7, 10, 13])), "k": 3}
    yield {"m": k * int(rng.integers(2, 5)) - 1, "k": k}
    yield {"m": 2 * int(rng.integers(2, 9)), "k": 2}
    yield {"m": alone, "k": alone}


def _any_even_folds(got: Any, expected: Any, case: Case) -> None:
    """Accept any way of dealing the rows into folds."""
    m, k = case["m"], case["k"]
    advice = "Return a list with one pair, (train, val), for each fold."
    folds = []
    for pair in unpacked(got, k, "does not return k pairs", advice):
        both = unpacked(pair, 2, "returns an item that is not a pair", advice)
        if all(_length(rows) == m and np.isin(rows, (0, 1)).all() for rows in both):
            raise Wrong("returns masks in place of row numbers", mistake="masks")
        train, val = (
            indices(rows, (np.size(rows) if _length(rows) else 0,), name, m)
            for rows, name in zip(both, ("train", "val"), strict=True)
        )
        if np.isin(val, train).any():
            raise Wrong("trains on rows of the validation fold", mistake="fold_in_training")
        if len(train) + len(val) != m or len({*train, *val}) != m:
            raise Wrong(
                "has a pair that does not hold every row once",
                f"train = {train.tolist()}   val = {val.tolist()}",
                advice="Each row that is not in val belongs in train.",
            )
        folds.append(val)
    uses = np.bincount(np.concatenate(folds), minlength=m)
    if (uses != 1).any():
        row = np.argmax(uses != 1)
        raise Wrong(
            "does not validate on every row exactly once",
            f"row {row} is in val {uses[row]} times",
            advice="Deal the rows into k folds first, and then give each fold one turn as val.",
        )
    if np.ptp(lengths := [len(fold) for fold in folds]) > 1:
        raise Wrong("makes uneven folds", f"their sizes are {lengths}", mistake="uneven_folds")


def _verdicts(rng: Generator) -> Iterator[Case]:
    hits, alarms, misses = (int(count) for count in rng.permutation([2, 3, 5]))
    # Each row: true positives, false positives, false negatives, true negatives.
    for counts in [
        (2, 1, 3, 4),
        (hits, alarms, misses, int(rng.integers(8, 20))),
        (1, int(rng.integers(2, 6)), 0, 3),
        (3, 0, 0, 2),
        (0, 0, 2, 4),  # no positive predictions
        (0, 2, 0, 3),  # no positive examples
        (0, 1, 2, 3),
        (0, 0, 0, 3),
    ]:
        y, y_pred = rng.permutation(np.repeat([[1, 1], [0, 1], [1, 0], [0, 0]], counts, axis=0)).T
        yield {"y": y.copy(), "y_pred": y_pred.copy()}


EXERCISES = (
    Exercise(
        "split_data", _tables, ("sets",), points=2, compare=_any_fair_split, call=_split_and_watch
    ),
    Exercise("ridge_cost", _penalised, ("J",)),
    Exercise("ridge_gradient", _penalised, ("gradient",), points=2),
    Exercise("validation_curve", _choices, ("train_errors", "val_errors"), points=2),
    Exercise("learning_curve", _growing, ("train_errors", "val_errors"), points=3),
    Exercise("k_fold", _foldings, ("pairs",), points=2, compare=_any_even_folds),
    Exercise("precision_recall_f1", _verdicts, ("precision", "recall", "f1"), points=2),
)
