"""What `check` says about mistakes that no exercise declares."""

import re

import pytest

from course_utils import check
from grader.reference import reference

COST = "def linear_cost(X, y, t):\n    "
RIGHT = "np.sum((X @ t - y) ** 2) / 2 / len(y)"


def checked(source, name="linear_cost"):
    check(reference("week02").function(name, source))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (COST + RIGHT, "returns None"),
        (COST + f"print({RIGHT})", "prints its result instead of returning it"),
        (COST + "return (X @ t - y) ** 2", "Is a sum missing?"),
        (COST + f"return -{RIGHT}", "the sign is wrong"),
        (COST + f"return 3 * {RIGHT}", "always 3 times"),
        (COST + f"return 1000 * {RIGHT}", "always 1000 times"),
        (COST + f"return 1.0005 * {RIGHT}", "always 1.0005 times"),
        (COST + f"return round({RIGHT}, 1)", "is rounded"),
        (COST + f"return int({RIGHT})", "lost its fractions"),
        (COST + "return np.zeros(2, 2)", "A shape is one argument"),
        (COST + "return y(1 - y)", "A product needs its `*`"),
        (COST + "U, s = np.linalg.svd(X)", "as many as the values"),
        (COST + "return y.mean - y", "Call it with round brackets"),
        (COST + "return y.sum[0]", "Call it with round brackets"),
        (COST + "return np.column_stack(y, y)", "inside one pair of brackets"),
        (COST + f"J = {RIGHT}\n    raise NotImplementedError()", "delete the line `raise"),
        (COST + f"raise NotImplementedError()\n    return {RIGHT}", "delete the line `raise"),
        (COST + f"return {RIGHT} / len(y)", "too small by a factor that grows like m,"),
        (COST + f"return np.log(-{RIGHT})", "NaN or infinity"),
        (COST + "return np.sum((X @ t - y) ** 2) / 3230", "size from the lesson's data"),
        (COST + "return np.ones(1615) @ y", "size from the lesson's data"),
        ("m = 5\n" + COST + "return np.sum((X @ t - y) ** 2) / 2 / m", "reads `m` from the"),
        (COST + "return np.mat(X)", "belonged to NumPy 1"),
        (COST + "out = np.zeros(1); out[0] = y[:2]", "An array stands where one number"),
        (COST + "return (X @ t - y) ^ 2", "a power is written"),
        (COST + "return 1 / 0", "In linear_cost:   return 1 / 0"),
        (COST + "raise SystemExit", "stopped with SystemExit"),
        ("def linear_cost(X, y):\n    return 0", "Keep each exercise's `def` line"),
        ("def hypothesis(X, t):\n    return -X @ t", "calls hypothesis, which is not right yet"),
        ("def hypothesis(X, t):\n    raise NotImplementedError", "needs hypothesis, which is not"),
        (COST + f"import sklearn.metrics\n    return {RIGHT}", "hands the work to sklearn"),
        (
            "from course_utils.models.linear import fit_ridge as f\ndef helper():\n    return f\n"
            + (COST + f"helper()\n    return {RIGHT}"),
            "hands the work to course_utils\n  `f` comes from there.",
        ),
    ],
)
def test_a_common_mistake_is_named(source, words):
    with pytest.raises(AssertionError) as failure:
        checked(source)
    assert words in str(failure.value)
    assert failure.value._render_traceback_() == str(failure.value).splitlines()


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("hypothesis", "def hypothesis(X, t): return X @ t + 0 * X[:, :1]", "mixing a column"),
        ("add_intercept", "def add_intercept(X): return np.insert(X, 0, 1, 1).T", "transposed"),
        ("feature_normalize", "def feature_normalize(X): return X, X", "not return 3 values"),
        (
            "feature_normalize",
            "def feature_normalize(X): return X.mean(0), X.std(0), (X - X.mean(0)) / X.std(0)",
            "their order should be",
        ),
    ],
)
def test_a_wrong_form_is_named(name, source, words):
    with pytest.raises(AssertionError, match=words):
        checked(source, name)


def test_a_second_part_says_what_sets_it_apart():
    week = reference("week05")
    without_m = week.answers["nn_gradients"].replace("lam / m", "lam")
    check(week.function("nn_gradients", without_m), part=1)
    with pytest.raises(AssertionError, match="right when lam = 0, wrong when lam = "):
        check(week.function("nn_gradients", without_m), part=2)


def test_changing_an_argument_passes_with_a_remark_and_does_no_harm(capsys):
    for _ in range(2):
        checked(COST + "y -= X @ t\n    return y @ y / 2 / len(y)")
    assert capsys.readouterr().out.count("changes y in place") == 2


def test_a_nudge_that_is_taken_back_gets_no_remark(capsys):
    checked(COST + f"t += 1e-4; t -= 2e-4; t += 1e-4\n    return {RIGHT}")
    assert "Note" not in capsys.readouterr().out


@pytest.mark.parametrize(("when", "said"), [("True", True), ("len(X) == smallest", False)])
def test_a_place_is_blamed_only_if_it_is_wrong_again(when, said):
    source = f"""def hypothesis(X, t, smallest=3):
    h = X @ t
    h[0 if {when} else -1] += 1
    return h"""
    with pytest.raises(AssertionError) as failure:
        checked(source, "hypothesis")
    assert ("Only the first entry" in str(failure.value)) == said


@pytest.mark.parametrize(
    ("week", "helper", "edit", "caller", "words"),
    [
        ("week08", "closest_centroids", "1.0 * {}", "best_of_restarts", "whole numbers as floats"),
        ("week08", "closest_centroids", "list({})", "run_kmeans", "is a list"),
        ("week02", "linear_gradient", "({})[:, None]", "gradient_descent", "docstring's shape"),
    ],
)
def test_a_habit_that_trips_a_later_answer_is_named_at_both(
    week, helper, edit, caller, words, capsys
):
    source = re.sub(
        r"return (.*)", lambda m: "return " + edit.format(m[1]), reference(week).answers[helper]
    )
    check(reference(week).function(helper, source))
    assert words in capsys.readouterr().out
    with pytest.raises(AssertionError, match=f"The cause may lie in {helper}. .*{words}"):
        check(reference(week).function(caller, source))


def test_a_lambda_is_known_by_the_name_it_was_given(capsys):
    exec("hypothesis = lambda X, theta: X @ theta\ncheck(hypothesis)", {"check": check})
    assert capsys.readouterr().out.startswith("✓ hypothesis")


def test_a_wrong_call_of_check_is_explained():
    def linear_costs():
        pass

    with pytest.raises(AssertionError, match="Did you mean linear_cost"):
        check(linear_costs)
    with pytest.raises(AssertionError, match="needs the function itself"):
        check(3.5)
    with pytest.raises(AssertionError, match="has no part 2"):
        check(reference("week02").function("linear_cost"), part=2)


@pytest.mark.parametrize(
    "source",
    [
        f"from my_helpers import same\n{COST}return same({RIGHT})",
        f"import my_helpers\n{COST}return my_helpers.same({RIGHT})",
        f"{COST}from my_helpers import same\n    return same({RIGHT})",
    ],
)
def test_an_answer_that_a_class_could_not_run_does_not_pass(source, tmp_path, monkeypatch):
    (tmp_path / "my_helpers.py").write_text("def same(x): return x")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(AssertionError, match=r"needs your file my_helpers\.py"):
        checked(source)


def test_running_out_of_memory_is_not_taken_for_a_fixed_size():
    with pytest.raises(AssertionError, match="MemoryError") as failure:
        checked(COST + "return np.ones(1000000000000000)")
    assert "written into your code" not in str(failure.value)
