"""Week 11: the explorers' quick training, held against the textbook forms."""

import numpy as np
import pytest

from course_utils.explorers import week11
from course_utils.explorers.week11_data import load_ratings
from course_utils.explorers.week11_fitting import factorise, mini_batch_path
from grader.reference import reference


def test_no_validation_rating_is_a_training_rating():
    _, R, _, R_val = load_ratings()
    assert R_val.any() and not (R & R_val).any()


def test_factorise_finds_a_flat_point_of_the_lessons_cost():
    solution = reference("week11").function
    Y, R, *_ = load_ratings()
    Y_norm, _ = solution("normalize_ratings")(Y, R)
    for gradient in solution("cofi_gradients")(*factorise(Y_norm, R, 3, 3), Y_norm, R, 3):
        assert np.abs(gradient).max() < 0.05


@pytest.mark.parametrize("b", [1, 4])
def test_mini_batch_path_takes_the_textbook_steps(b):
    x, y = np.random.default_rng(0).normal(size=(2, 6, b))
    rates, theta = np.linspace(0.3, 0.1, 6), np.zeros(2)
    for step, reached in enumerate(mini_batch_path(x, y, rates)[1:]):
        X = np.column_stack([np.ones(b), x[step]])
        theta = theta - rates[step] * X.T @ (X @ theta - y[step]) / b
        assert reached == pytest.approx(theta)


def test_the_rating_explorer_tells_a_right_recommend_from_a_wrong_one():
    right = reference("week11").function("recommend")
    for mine, words in [(right, "agrees with"), (lambda p, rated, k: range(k), "differs from")]:
        explorer = week11.rate_films(mine=mine)
        explorer.set(action="★★★★★", compare=True)
        assert "(action)" in explorer.caption and words in explorer.caption
