import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge

from course_utils.models.linear import fit_logistic, fit_ridge, sigmoid, with_ones

pytestmark = pytest.mark.filterwarnings("error")


def test_sigmoid_is_quiet_at_the_extremes():
    assert sigmoid([-1e4, 0, 1e4]).tolist() == [0, 0.5, 1]
    assert sigmoid(np.uint8(3)) == pytest.approx(0.952574)


@pytest.mark.parametrize(("m", "lam"), [(40, 0), (40, 2.5), (3, 0.1), (1, 1)])
def test_ridge_matches_scikit_learn(m, lam):
    rng = np.random.default_rng(0)
    X, y = rng.normal(3, size=(m, 4)) * [1, 1e3, 1e-2, 1], rng.normal(size=m)
    theirs = Ridge(lam, solver="svd").fit(X, y)
    expected = [theirs.intercept_, *theirs.coef_]
    np.testing.assert_allclose(fit_ridge(with_ones(X), y, lam), expected, rtol=1e-6, atol=1e-9)


def test_ridge_fits_unscaled_powers_and_redundant_columns():
    x = np.linspace(500, 4000, 30)
    X, y = with_ones(np.column_stack([x, x, x**2, x**5, 0 * x])), 3 + x + 1e-15 * x**5
    np.testing.assert_allclose(X @ fit_ridge(X, y), y)


@pytest.mark.parametrize("lam", [1e-3, 1, 300])
def test_logistic_matches_scikit_learn(lam):
    rng = np.random.default_rng(0)
    X = rng.normal(2, size=(80, 3)) * [1, 50, 0.1]
    y = X[:, 0] + rng.normal(size=80) > 2
    theirs = LogisticRegression(C=1 / lam, solver="newton-cholesky", tol=1e-12).fit(X, y)
    expected = [*theirs.intercept_, *theirs.coef_[0]]
    np.testing.assert_allclose(fit_logistic(with_ones(X), y, lam), expected, rtol=1e-6)


@pytest.mark.parametrize("degree", [1, 6, 12])
def test_logistic_separates_separable_data_without_a_penalty(degree):
    a, b = np.random.default_rng(1).uniform(-1, 1, (2, 118))
    X = np.column_stack([a ** (i - j) * b**j for i in range(degree + 1) for j in range(i + 1)])
    assert ((X @ fit_logistic(X, a > b) > 0) == (a > b)).all()


def test_logistic_names_a_wrong_label():
    with pytest.raises(ValueError, match="only 0 and 1, but it holds -1"):
        fit_logistic(with_ones([1, 2]), [-1, 1])
