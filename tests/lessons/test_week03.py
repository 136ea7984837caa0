"""Week 3: the safe cost, the examples worked by hand, and the models that the pictures show."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from course_utils.explorers.week03 import learning_rate
from course_utils.explorers.week03_data import Curve, pots
from course_utils.figures.drawing import grid_points
from grader.reference import reference


def solution(name):
    return reference("week03").function(name)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "arguments", "result"),
    [
        ("logistic_cost", ([[1], [1]], [1, 0], [2]), 1.127),
        ("logistic_cost", ([[1]], [0], [40]), 40),
        ("logistic_cost", ([[1], [1]], [1, 0], [-5000]), 2500),
        ("logistic_gradient", ([[1, 2], [1, -1]], [1, 0], [0, 0]), [0, -0.75]),
        ("logistic_gradient", ([[1]], [1], [-5000]), [-1]),
        ("map_features", ([2], [3], 2), [[1, 2, 3, 4, 6, 9]]),
    ],
)
def test_worked_examples_and_extreme_scores(name, arguments, result):
    assert solution(name)(*map(np.array, arguments)) == pytest.approx(np.array(result), abs=1e-3)


def test_the_pictured_model_is_the_lessons_and_scikit_learns():
    settings, y = pots()
    X = solution("map_features")(*settings.T, 6)
    model = LogisticRegression(C=1 / 0.1, tol=1e-10).fit(X[:, 1:], y)
    theta = np.r_[model.intercept_, model.coef_[0]]
    assert np.abs(solution("logistic_gradient_reg")(X, y, theta, 0.1)).max() < 1e-6
    xs, ys = np.linspace(-1, 1, 4), np.linspace(-0.5, 1, 3)
    expected = solution("map_features")(*grid_points(xs, ys).T, 6) @ theta
    assert Curve(6, 0.1).scores(xs, ys).ravel() == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(("factor", "verdict"), [(1, "agrees"), (2, "differs")])
def test_the_learners_gradient_is_compared(factor, verdict):
    gradient = solution("logistic_gradient")
    explorer = learning_rate(mine=lambda *arguments: factor * gradient(*arguments))
    explorer.set(compare=True)
    assert verdict in explorer.caption
