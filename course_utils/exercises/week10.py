"""Week 10: anomaly detection."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.random import Generator

from course_utils.checking.compare import finite, same
from course_utils.checking.diagnosis import Wrong
from course_utils.checking.exercise import Case, Exercise
from course_utils.exercises.draws import numbers, sizes, varying_columns

GRID_STEPS = 1000
F1_TOLERANCE = 1e-3  # room for rounding, or for a small constant in a denominator


def _either_variance(got: list[Any], expected: list[Any], case: Case) -> None:
    """Accept the variance with m or with m - 1 below the line."""
    m = len(case["X"])
    same(got[0], expected[0], "mu")
    with suppress(Wrong):
        return same(got[1], expected[1] * m / (m - 1), "var")
    same(got[1], expected[1], "var")


def _bells(rng: Generator) -> Iterator[Case]:
    for m, n in [(2, 2), *sizes(rng)]:
        # No deviation is 1 or 2, at which σ, σ² and 2σ could stand in for each other.
        sigma = rng.choice([0.2, 0.5, 0.7, 1.5, 3], n)
        mu = numbers(rng, n, scale=3)
        yield {"X": mu + sigma * numbers(rng, m, n, scale=0.8), "mu": mu, "var": sigma**2}


def _tilted_bells(rng: Generator) -> Iterator[Case]:
    for m, n in [(3, 2), *sizes(rng)]:
        root = np.tril(numbers(rng, n, n, scale=0.4).round(1), -1)
        root += np.diag(rng.choice([0.6, 0.7, 1.3, 1.5], n))
        mu = numbers(rng, n, scale=3)
        X = mu + numbers(rng, m, n, scale=0.7) @ root.T
        yield {"X": X.round(2), "mu": mu, "Sigma": (root @ root.T).round(2)}


def _validation_sets(rng: Generator) -> Iterator[Case]:
    def case(story: str, p: np.ndarray) -> Case:
        """`story` has the labels, in order of rising p."""
        order = rng.permutation(len(p))
        return {"y_val": np.array(list(story), dtype=int)[order], "p_val": p[order]}

    def spread(count: int) -> np.ndarray:
        """Return rising values up to 1, so far apart that any fine grid falls between each two."""
        return (np.arange(1, count + 1) - rng.uniform(0, 0.4, count)).round(1) / count

    yield case("1011100", spread(7))
    for story, scale in [
        ("0110100000", 30),  # the lowest p is a false alarm, so precision and recall are both 0
        ("1000110010000", 1e-15),  # F1 dips before it peaks
    ]:
        yield case(story, spread(len(story)) * scale * rng.uniform(0.5, 2))
    # Equal densities cannot be told apart. The tied pair comes with its labels both ways round,
    # so that any sort by p puts the anomaly first in one of the two cases.
    tied, order = spread(8)[[0, 1, 2, 3, 3, 4, 5, 6, 7]] * rng.uniform(0.1, 5), rng.permutation(9)
    for story in ("101100000", "101010000"):
        yield {"y_val": np.array(list(story), dtype=int)[order], "p_val": tied[order]}
    # The best gap is wide enough for 1,000 steps, and too narrow for 100.
    narrow = np.array([0.0001, 0.0006, 0.0014, 0.0046, 0.006, 0.008, 0.3, 1])
    yield case("11100000", narrow * rng.uniform(0.1, 5))
    # Densities far below the grid's first step: a finer search does better, and may.
    tiny = 10.0 ** np.array([-20, -16, -12, -9, -7])
    yield case("1100010000", np.r_[tiny, spread(5)] * rng.uniform(0.1, 5))


def _f1(y: np.ndarray, flagged: np.ndarray) -> Any:
    """Return the F1 score of one row of flags, or of each of several."""
    return 2 * (flagged @ y) / (flagged.sum(axis=-1) + y.sum())


def _true_and_good_enough(got: list[Any], expected: list[Any], case: Case) -> None:
    """Accept any threshold whose F1 is truly reported and at least that of the classic grid."""
    y, p = case["y_val"], case["p_val"]
    epsilon, reported = float(finite(got[0], (), "epsilon")), float(finite(got[1], (), "f1"))
    flags = np.array([p < epsilon, p <= epsilon])
    scores = _f1(y, flags)
    confirmed = scores[np.abs(scores - reported) <= F1_TOLERANCE]
    if not confirmed.size:
        raise Wrong(
            "f1 is not the F1 score of epsilon",
            f"epsilon = {epsilon:.4g} has F1 = {scores[0]:.4g}   got f1 = {reported:.4g}",
            advice="For the epsilon that you return, count the true positives, false positives "
            "and false negatives by hand, and hold them against your code's.",
            mistake=_reported_instead(reported, case, flags, float(expected[1])),
        )
    grid = np.linspace(p.min(), p.max(), GRID_STEPS + 1)
    to_beat = _f1(y, p < grid[:, None]).max()
    if confirmed.max() < to_beat - 1e-9:
        caught = flags[scores == confirmed.max()][0] @ y
        raise Wrong(
            "another threshold has a higher F1 score",
            f"f1   expected at least {to_beat:.4g}   got {reported:.4g}",
            mistake="one_catch" if caught == 1 else "search_too_short",
        )


def _reported_instead(reported: float, case: Case, flags: np.ndarray, best: float) -> str:
    """Name the mistake that gives the reported score for a row of flags, if there is just one."""
    y, p = case["y_val"], case["p_val"]
    caught, alarms, quiet = flags @ y, flags.sum(axis=1), ~flags @ (1 - y)
    split = _f1(y[np.lexsort((-y, p))], np.tri(len(y))).max()  # anomalies first among equals
    scores = {
        "plain_average": (caught / np.maximum(alarms, 1) + caught / y.sum()) / 2,
        "true_negatives_counted": 2 * caught / np.maximum(caught + alarms + quiet, 1),
        "flags_likely_examples": _f1(y, ~flags),
        "accuracy": np.mean(flags == y, axis=1),
        "two_missing": _f1(y, flags) / 2,
        "epsilon_not_kept": best,
        "counts_capped": 2 * (caught > 0) / (2 + (alarms > caught) + (caught < y.sum())),
        "perfect_score": 1,
        "tie_split": split if split > best + 1e-9 else 0,
    }
    names = [name for name, score in scores.items() if np.any(np.abs(score - reported) < 1e-6)]
    return names[0] if reported and len(names) == 1 else "wrong_value"


EXERCISES = (
    Exercise("fit_gaussian", varying_columns, ("mu", "var"), compare=_either_variance),
    Exercise("gaussian_density", _bells, ("p",), points=2),
    Exercise(
        "select_threshold",
        _validation_sets,
        ("epsilon", "f1"),
        points=3,
        compare=_true_and_good_enough,
    ),
    Exercise("multivariate_density", _tilted_bells, ("p",), points=2),
)
