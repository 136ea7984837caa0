import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_breast_cancer, load_iris, make_classification, make_moons
from sklearn.svm import SVC

from course_utils.models import ConvergenceWarning, train_svm

pytestmark = pytest.mark.filterwarnings("error")


def moons(m):
    X, y = make_moons(m, noise=0.25, random_state=0)
    return (X - X.min(axis=0)) / np.ptp(X, axis=0), y


def libsvm(X, y, C, sigma):
    kernel = {"kernel": "linear"} if sigma is None else {"gamma": 1 / (2 * sigma**2)}
    return SVC(C=C, tol=1e-6, **kernel).fit(X, y)


def gram(A, B, sigma):
    return A @ B.T if sigma is None else np.exp(-cdist(A, B, "sqeuclidean") / (2 * sigma**2))


def assert_optimal(model, X, y):
    """Any feasible dual value is a lower bound on the objective, so the two must meet."""
    beta, signs, landmarks = model.dual_coef, 2.0 * y - 1, X[model.support] - X.mean(axis=0)
    alpha = beta * signs[model.support]
    assert alpha.min() > 0 and alpha.max() <= model.C * (1 + 1e-6)
    assert abs(beta.sum()) <= 1e-8 * alpha.sum()
    if model.sigma is None:
        square, dual_square = np.sum(model.theta[1:] ** 2), np.sum((beta @ landmarks) ** 2)
    else:
        square = dual_square = beta @ gram(landmarks, landmarks, model.sigma) @ beta
    objective = model.C * np.maximum(1 - signs * model.decision(X), 0).sum() + square / 2
    assert model.converged
    assert model.objective == pytest.approx(objective, rel=1e-5)
    assert alpha.sum() - dual_square / 2 == pytest.approx(objective, rel=1.01e-3)


@pytest.mark.parametrize(("C", "sigma"), [(1, None), (100, None), (1, 0.1), (100, 0.3), (0.1, 1)])
@pytest.mark.parametrize("m", [151, 1701])
def test_matches_scikit_learn(m, C, sigma):
    X, y = moons(m)
    model, theirs = train_svm(X, y, C, sigma), libsvm(X, y, C, sigma)
    beta, landmarks = theirs.dual_coef_[0], theirs.support_vectors_
    objective = np.abs(beta).sum() - beta @ gram(landmarks, landmarks, sigma) @ beta / 2
    assert model.objective == pytest.approx(objective, rel=1e-3)
    np.testing.assert_allclose(model.decision(X), theirs.decision_function(X), atol=0.02)
    assert (model.predict(X) == theirs.predict(X)).mean() > 0.99
    assert len(np.setxor1d(model.support, theirs.support_)) <= 0.01 * m


@pytest.mark.parametrize("m", [50, 400])
@pytest.mark.parametrize("sigma", [None, 0.03, 0.2, 3])
def test_the_sliders_range_is_solved_cold_and_warm(m, sigma):
    X, y = moons(m)
    warm = None
    for C in (1, 1000, 0.01, 30):
        warm = train_svm(X, y, C, sigma, start=warm)
        assert_optimal(warm, X, y)
        assert_optimal(train_svm(X, y, C, sigma), X, y)


def test_a_start_from_other_data_does_no_harm():
    X, y = moons(100)
    for other in (moons(300), (X, 1 - y), (X[::-1], y), load_iris(return_X_y=True)):
        assert_optimal(train_svm(X, y, 10, 0.2, start=train_svm(*other, 3, 0.5)), X, y)


X, y = moons(120)
AWKWARD = {
    "unscaled": (*load_breast_cancer(return_X_y=True), 1000, None),
    "unscaled, Gaussian": (*load_breast_cancer(return_X_y=True), 1000, 100),
    "hard margin": (X, X[:, 0] > 0.5, 1e15, None),
    "hard margin, Gaussian": (X, y, 1e15, 0.05),
    "overlap and a huge C": (*make_classification(300, 6, flip_y=0.8, random_state=0), 1e7, 8),
    "far from the origin": (X + 1e6, y, 10, 0.2),
    "tiny": (X * 1e-12, y, 10, 2e-13),
    "σ far too small": (X * 1e6, y, 1, 0.001),
    "contradictions": (np.vstack([X, X]), np.append(y, 1 - y), 100, 0.2),
    "all the same": (np.ones((120, 2)), y, 1, None),
    "wide": (*make_classification(40, 500, random_state=0), 1, None),
    "wide and unscaled": (np.hstack([X * 1e5, np.eye(120) / 100]), y, 1, None),
    "many features": (*make_classification(400, 60, random_state=0), 10, 8),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_is_solved(name):
    X, y, C, sigma = AWKWARD[name]
    assert_optimal(train_svm(X, y, C, sigma), X, y)


def test_theta_of_two_points_by_hand():
    model = train_svm([[1, 0], [3, 0]], [0, 1], C=10)
    np.testing.assert_allclose(model.theta, [-2, 1, 0], atol=1e-8)
    assert model.objective == pytest.approx(0.5)
    assert not hasattr(train_svm(X, y, sigma=1), "theta")


@pytest.mark.parametrize("sigma", [None, 1])
def test_many_classes_match_scikit_learn(sigma):
    X, y = load_iris(return_X_y=True)
    names = np.array(["a", "b", "c"])[y]
    model, theirs = train_svm(X, names, 1, sigma), libsvm(X, names, 1, sigma)
    np.testing.assert_array_equal(model.predict(X), theirs.predict(X))
    np.testing.assert_allclose(model.decision(X), theirs.decision_function(X), atol=0.01)


@pytest.mark.parametrize("sigma", [None, 0.2])
@pytest.mark.parametrize("labels", [y, y + (X[:, 0] > 0.6)])
def test_the_grid_is_the_decision_at_each_point(sigma, labels):
    model = train_svm(X, labels, 10, sigma)
    xs, ys = np.linspace(-1, 2, 7), np.linspace(0, 1, 5)
    expected = [model.decision([[a, b] for a in xs]) for b in ys]
    np.testing.assert_allclose(model.decision_grid(xs, ys), expected, atol=1e-9)


@pytest.mark.parametrize("sigma", [None, 0.1])
def test_20_000_points_need_far_less_than_their_kernel_matrix(sigma):
    X, y = moons(20_000)
    tracemalloc.start()
    try:
        accuracy = (train_svm(X, y, 1, sigma).predict(X) == y).mean()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 400e6
    assert accuracy > 0.85


def test_stopping_early_is_said():
    with pytest.warns(ConvergenceWarning, match="short of its optimum"):
        assert not train_svm(X, y, 10, 0.1, max_iter=5).converged
