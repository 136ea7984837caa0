"""Week 5: backpropagation against independent results, and the explorers on a learner's input."""

import re

import numpy as np
import pytest

from course_utils import check
from course_utils.data import PENGUIN_SPECIES, load_digits, load_penguins
from course_utils.explorers import week05 as explore
from course_utils.models import train_network
from grader.reference import reference


def solution(name):
    return reference("week05").function(name)


def test_the_engine_stops_where_the_lessons_gradient_vanishes():
    X, y = load_penguins()
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    network = train_network(X, y, hidden=4, lam=2.5)
    arguments = X, y, network.Theta1, network.Theta2, 2.5
    assert solution("nn_cost")(*arguments) == pytest.approx(network.cost, rel=1e-4)
    assert max(np.abs(D).max() for D in solution("nn_gradients")(*arguments)) < 1e-3


@pytest.mark.parametrize("name", ["nn_cost", "nn_gradients"])
def test_an_answer_without_the_penalty_earns_the_first_part_only(name):
    def answer(X, y, Theta1, Theta2, lam):
        return right(X, y, Theta1, Theta2, 0)

    right, answer.__name__ = solution(name), name
    check(answer, part=1)
    with pytest.raises(AssertionError, match="penalty"):
        check(answer, part=2)


def test_weights_from_the_global_generator_are_named():
    def random_weights(n_in, n_out, epsilon, rng):
        return np.random.uniform(-epsilon, epsilon, (n_out, n_in + 1))  # noqa: NPY002

    with pytest.raises(AssertionError, match="Use the generator that you are given"):
        check(random_weights)


def test_the_learners_forward_runs_beside_the_courses():
    explorer = explore.through_the_layers(mine=solution("forward"))
    explorer.set(compare=True, shift=-2)
    assert "agrees" in explorer.caption


def held_out_accuracy(X, y):
    return float(re.findall(r"([\d.]+)%", explore.training(X, y).caption)[1])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_own_data_with_words_for_labels_at_any_scale(scale):
    X, y = load_penguins()
    X = np.column_stack([X, np.ones(len(X))]) * scale
    assert held_out_accuracy(X.tolist(), [PENGUIN_SPECIES[k] for k in y]) > 95


def test_own_pictures_as_bytes():
    X, y = load_digits()
    assert held_out_accuracy((255 * X[:500]).astype(np.uint8), y[:500]) > 75


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        (np.eye(10), None, "Pass both"),
        (np.eye(10), [0, 1], "10 rows"),
        (np.eye(10), [1] * 10, "only one class"),
        (np.eye(4), [0, 1] * 2, "too few"),
        (np.ones((10, 2)), [0, 1] * 5, "the same"),
        (np.full((10, 2), np.nan), [0, 1] * 5, "NaN"),
    ],
)
def test_unusable_data_is_refused_with_its_cause(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        explore.training(X, y)
