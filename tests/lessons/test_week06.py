"""Week 6's explorers against independent results, and its checks on splits of any spelling."""

import numpy as np
import pytest

from course_utils import check
from course_utils.data import load_digits
from course_utils.explorers import week06
from course_utils.explorers.week06_data import powers, readings, slant, straighten
from course_utils.models.linear import fit_ridge
from grader.reference import reference


@pytest.mark.parametrize(
    ("degree", "verdict"), [(1, "High bias:"), (4, "A fair balance"), (12, "High variance:")]
)
def test_the_diagnosis_is_the_lessons(degree, verdict):
    explorer = week06.degree_and_lambda()
    explorer.set(degree=degree)
    assert verdict in explorer.caption


def test_running_sums_give_the_errors_of_separate_fits():
    place, errors, _ = week06.more_data().compute(degree=9, lam=0.01, m=40)
    cost, separate = reference("week06").function("ridge_cost"), []
    for seed in range(30):
        hours, y = (values[:40] for values in readings(200, seed))
        X = powers(hours, 9)
        separate.append(cost(X, y, fit_ridge(X, y, 0.01), 0))
    assert errors[0, place] == pytest.approx(np.median(separate))


def test_the_scores_are_those_of_the_exercise():
    explorer = week06.threshold(mine=reference("week06").function("precision_recall_f1"))
    for cut in (0.01, 0.5, 0.99):
        explorer.set(cut=cut, compare=True)
        assert "agrees" in explorer.caption


def test_straightening_removes_the_slant():
    images = load_digits()[0][:200]
    assert np.abs(slant(straighten(images))).mean() < 0.01 < 0.1 < np.abs(slant(images)).mean()


@pytest.mark.parametrize(
    ("shuffle", "words"),
    [
        (lambda X, y, rng: (rng.permutation(X), rng.permutation(y)), "lost their own targets"),
        (lambda X, y, rng: (rng.permutation(len(y)), X, y)[1:], "Shuffle before you cut"),
        (lambda X, y, rng: (rng.permuted(X, axis=0), y), "a row that is not in X"),
    ],
)
def test_a_faulty_shuffle_is_named_however_it_is_written(shuffle, words):
    def split_data(X, y, fractions, rng):
        cuts = (np.cumsum(fractions)[:2] * len(y)).astype(int)
        pairs = zip(*(np.split(array, cuts) for array in shuffle(X, y, rng)), strict=True)
        return [array for pair in pairs for array in pair]

    with pytest.raises(AssertionError, match=words):
        check(split_data)
