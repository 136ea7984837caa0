"""Week 4: the explorers' quick solver, and what the gates are meant to show."""

import numpy as np
import pytest

from course_utils import check
from course_utils.data import digit_split
from course_utils.explorers import week04 as explore
from course_utils.models import prepare_network
from course_utils.models.linear import fit_logistic, with_ones
from course_utils.models.one_vs_all import one_vs_all_steps
from grader.reference import reference


@pytest.mark.parametrize("lam", [1, 100])
def test_the_templates_are_those_of_logistic_regression(lam):
    X, y = (each[:1000] for each in digit_split()[:2])
    *_, Theta = one_vs_all_steps(prepare_network(X, y), lam)
    exact = fit_logistic(with_ones(X), y == 5, lam)
    assert np.linalg.norm(Theta[5] - exact) < 0.02 * np.linalg.norm(exact)


def test_an_answer_may_call_the_lessons_with_ones():
    source = "def dense_layer(A, Theta): return sigmoid(with_ones(A) @ Theta.T)"
    check(reference("week04").function("dense_layer", source))


def test_the_weights_for_or_make_xnor_only_after_the_hidden_layer():
    explorer = explore.gates(mine=reference("week04").function("dense_layer"))
    explorer.set(theta0=-5, compare=True)
    assert "All 4" in explorer.caption
    explorer.set(gate="XNOR")
    assert "1 of 4" in explorer.caption
    explorer.set(hidden=True)
    assert "All 4" in explorer.caption and "agrees" in explorer.caption
