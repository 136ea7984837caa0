"""Week 9: slips in `pca` are named whatever the signs and the divisor."""

import numpy as np
import pytest
from sklearn.decomposition import PCA

from course_utils import check
from grader.reference import reference


def checked(change):
    def pca(X):
        variances, U = np.linalg.eigh(np.cov(X.T))
        return change(X, -U[:, ::-1], variances[::-1])

    check(pca)


def uncentred(X, U, variances):
    return np.linalg.svd(X.T @ X / (len(X) - 1))[:2]


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("not_centred", uncentred),
        ("scaled", lambda X, U, s: np.linalg.svd(np.corrcoef(X.T))[:2]),
        ("smallest_first", lambda X, U, s: (U[:, ::-1], s[::-1])),
        ("square_roots", lambda X, U, s: (U, np.sqrt(s))),
        ("directions_in_rows", lambda X, U, s: (U.T, s)),
        ("directions_not_sorted", lambda X, U, s: (U[:, ::-1], s)),
        ("directions_not_sorted", lambda X, U, s: (U[::-1, ::-1], s)),
    ],
)
def test_a_slip_is_named_with_other_signs_and_the_sample_covariance(name, change):
    (mistake,) = (each for each in reference("week09").mistakes if each.name == name)
    with pytest.raises(AssertionError) as failure:
        checked(change)
    assert mistake.message.splitlines()[0] in str(failure.value)


def test_only_a_whole_direction_may_change_sign():
    checked(lambda X, U, s: (U * (-1) ** np.arange(len(U)), s))
    with pytest.raises(AssertionError):
        checked(lambda X, U, s: (np.abs(U), s))


def test_the_solution_agrees_with_scikit_learn():
    X = np.random.default_rng(0).normal(3, [1, 5, 2, 0.5], (40, 4))
    U, variances = reference("week09").function("pca")(X)
    model = PCA().fit(X)
    assert np.allclose(np.abs(model.components_ @ U), np.eye(4))
    assert np.allclose(variances * 40 / 39, model.explained_variance_)
