"""Week 7: the examples worked by hand, and the explorer on a learner's own data."""

import numpy as np
import pytest
from sklearn.svm import SVC

from course_utils.data import load_penguins
from course_utils.explorers.week07 import c_and_sigma, outlier, three_landmarks
from course_utils.explorers.week07_data import moons
from grader.reference import reference


def solution(name):
    return reference("week07").function(name)


@pytest.mark.parametrize(
    ("name", "arguments", "result"),
    [
        ("svm_cost", ([[1, 2], [1, 0.25]], [1, 0], [-1, 2], 10), 7),
        ("margin_width", ([-5, 3, 4],), 0.4),
        ("gaussian_kernel", ([1, 2], [4, 6], 5), np.exp(-0.5)),
        ("kernel_svm_cost", ([[1, 0.5], [0.5, 1]], [1, 0], [-0.2, 2, -1], 10), 9.5),
        ("kernel_svm_cost", ([[1, 1], [1, 5]], [1, 0], [0, 3, -1], 10), 8 / 2),
    ],
)
def test_the_examples_worked_by_hand(name, arguments, result):
    assert solution(name)(*map(np.array, arguments)) == pytest.approx(result)


def test_libsvm_minimises_the_lessons_kernel_cost():
    X, y = moons(150)
    svc = SVC(C=3, gamma=1 / (2 * 0.7**2), tol=1e-8).fit(X, y)
    theta = np.zeros(len(y) + 1)
    theta[0], theta[1 + svc.support_] = svc.intercept_[0], svc.dual_coef_[0]
    K = solution("landmark_features")(X, X, 0.7)
    dual = np.abs(theta[1:]).sum() - theta[1:] @ K @ theta[1:] / 2  # no cost can be below this
    assert solution("kernel_svm_cost")(K, y, theta, 3) == pytest.approx(dual, rel=1e-4)
    assert np.array_equal(solution("kernel_predict")(X, X, theta, 0.7), svc.predict(X))


def test_only_a_large_c_gives_way_to_the_outlier():
    explorer = outlier()
    assert "odd bird is on the wrong side" in explorer.caption
    explorer.set(C=100)
    assert "odd bird is classed correctly" in explorer.caption


def test_the_learners_predictions_are_compared():
    explorer = three_landmarks(mine=solution("kernel_predict"))
    explorer.set(compare=True)
    assert "agrees" in explorer.caption


def test_own_data_may_have_any_labels_and_scale():
    X, y = load_penguins("bill_length", "body_mass", "bill_depth")
    named = np.array(["$a_$", "b", "c"])[y].tolist()
    assert c_and_sigma((X * [1e-3, 1e6, 1]).tolist(), named).caption == c_and_sigma(X, y).caption


def test_a_large_data_set_is_sampled_and_keeps_its_rare_class():
    X, y = moons(20_000)
    y[:2] = 2
    legend = c_and_sigma(X, y).canvas.figure.legends[0]
    assert "y = 2" in [text.get_text() for text in legend.get_texts()]


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        (np.eye(4), None, "both X and"),
        ([1, 2, 3, 4], [0, 0, 1, 1], "one feature"),
        (np.eye(4), [0, 1, 1], "4 rows"),
        (np.eye(4), [1, 1, 1, 1], "only one class"),
        (np.eye(4), ["a", "a", "a", "b"], "Class b has one example"),
        ([[1, 7], [2, 7], [3, 7], [4, 7]], [0, 0, 1, 1], "second column"),
        ([[1, 7], [2, np.nan], [3, 5], [4, 6]], [0, 0, 1, 1], "NaN"),
        (np.eye(24), np.arange(24) // 2, "12 classes"),
    ],
)
def test_unusable_data_is_refused_with_its_cause(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        c_and_sigma(X, y)
