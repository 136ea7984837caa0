"""Week 10: which thresholds pass, and the lesson's comparison with supervised learning."""

import numpy as np
import pytest

from course_utils import check
from course_utils.explorers import week10
from course_utils.explorers.week10_data import faulty_servers, healthy_servers
from course_utils.models.linear import fit_logistic, with_ones
from grader.reference import reference


def f1_score(y, flags):
    return 2 * np.sum(flags & (y == 1)) / (flags.sum() + y.sum())


def accuracy_score(y, flags):
    return np.mean(flags == y)


def plain_average(y, flags):
    return (flags @ y / max(flags.sum(), 1) + flags @ y / y.sum()) / 2


def boolean_dots(y, flags):
    tp, fp, fn = flags @ (y == 1), flags @ (y == 0), ~flags @ (y == 1)
    return 2 * tp / (2 * tp + fp + fn)


def searching(steps, score=f1_score):
    def select_threshold(y_val, p_val):
        grid = np.linspace(p_val.min(), p_val.max(), steps + 1)
        return max(((e, score(y_val, p_val < e)) for e in grid), key=lambda pair: pair[1])

    return select_threshold


def test_the_classic_grid_passes_even_where_a_finer_search_beats_it():
    solution, shortfalls = reference("week10").function("select_threshold"), []

    def select_threshold(y_val, p_val):
        epsilon, f1 = searching(1000)(y_val, p_val)
        shortfalls.append(solution(y_val, p_val)[1] - f1)
        return epsilon, f1

    check(select_threshold)
    assert max(shortfalls) > 0.1


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (searching(50), "misses a better threshold"),
        (searching(1000, accuracy_score), "is the accuracy"),
        (searching(1000, plain_average), "ordinary average"),
        (searching(1000, boolean_dots), "comes from counts that stop at 1"),
        (searching(1000, lambda y, flags: flags @ (y == 1) * 2 / sum(flags + y)), "just one"),
        (searching(1000, lambda y, flags: f1_score(y, flags) + 0.01), "not the F1 score"),
        (searching(1000, lambda y, flags: f1_score(y, flags) - 0.01), "not the F1 score"),
    ],
)
def test_a_poor_or_misreported_threshold_fails(answer, words):
    with pytest.raises(AssertionError, match=words):
        check(answer)


@pytest.mark.parametrize("sort", [np.argsort, lambda p: np.argsort(-p)[::-1]])
def test_a_running_count_may_not_split_a_tie_however_it_sorts(sort):
    def select_threshold(y_val, p_val):
        order = sort(p_val)
        f1 = 2 * np.cumsum(y_val[order]) / (np.arange(1, len(order) + 1) + y_val.sum())
        return p_val[order][f1.argmax()], f1.max()

    with pytest.raises(AssertionError, match="with the same density"):
        check(select_threshold)


@pytest.mark.parametrize("grid", [False, True])
def test_only_the_detector_flags_the_new_faults(grid):
    solution, servers = reference("week10").function, healthy_servers()
    select = searching(1000) if grid else solution("select_threshold")

    def p(X):
        return solution("multivariate_density")(X, servers.mean(0), np.cov(servers.T, ddof=0))

    known = faulty_servers("overloaded")
    new = np.vstack([faulty_servers("looping"), faulty_servers("stalled")])
    X, y = np.vstack([servers, known]), np.repeat([0, 1], [300, 10])
    theta, (epsilon, _) = fit_logistic(with_ones(X), y, lam=1), select(y, p(X))
    assert (p(known) < epsilon).sum() >= 8 and (with_ones(known) @ theta > 0).sum() >= 8
    assert (p(new) < epsilon).all() and (with_ones(new) @ theta < 0).all()


def test_the_threshold_explorer_agrees_with_the_solution():
    explorer = week10.threshold(mine=reference("week10").function("gaussian_density"))
    explorer.set(epsilon=0.1, compare=True)
    assert "F1 0.87" in explorer.caption and "agrees with" in explorer.caption
