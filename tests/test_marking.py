"""The marking function, on notebooks as students hand them in."""

import json
import random
from dataclasses import replace

import pytest

from course_utils.checking.exercise import Part
from course_utils.exercises import exercises, week02, weeks
from grader.marking import Marker, fingerprint
from grader.reference import reference
from grader.running.runner import Runner
from tests.running.hand_ins import ANSWERS, WEEK, blank, code, doing, grade_id, lost, solved

WRONG_HYPOTHESIS = "def hypothesis(X, theta):\n    return X @ theta + 1"
TIMES_M = ANSWERS["linear_cost"].replace("(2 * m)", "2 * m")


@pytest.fixture(scope="module")
def marker():
    with Marker(WEEK, 1) as marker:
        yield marker


@pytest.mark.parametrize("week", weeks())
def test_every_week_is_marked_as_its_checks_would(week):
    solution = reference(week)
    with Marker(week, 2) as marker:
        assert all(mark.passed for mark in marker.mark(solved(week)).checks.values())
        assert {mark.mistake for mark in marker.mark(blank(week)).checks.values()} == {
            "not_started"
        }
        hand_ins = (
            (mistake, solved(week, **{name: mistake.sources(solution.answers[name])[0]}))
            for name in exercises(week)
            for mistake in [each for each in solution.mistakes if each.exercise == name][:2]
        )
        for mistake, marks in marker.mark_all(hand_ins):
            exercise = exercises(week)[mistake.exercise]
            own = {exercise.check_id(part + 1) for part in range(len(exercise.parts))}
            failed = {name: mark for name, mark in marks.checks.items() if not mark.passed}
            assert failed.keys() <= own, mistake.name
            assert mistake.name in {mark.mistake for mark in failed.values()}


def is_answer(cell):
    return grade_id(cell) in ANSWERS


MANGLED = {
    "duplicated": lambda cells: [copy for cell in cells for copy in (cell, cell)],
    "stubs left below": lambda cells: cells + blank(),
    "only the answers": lambda cells: list(filter(is_answer, cells)),
    "no metadata": lambda cells: [{"source": cell["source"]} for cell in cells],
    "moved to new cells": lambda cells: blank() + [code(text) for text in ANSWERS.values()],
    "all in one cell": lambda cells: [
        code("\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "code"))
    ],
    "shuffled": lambda cells: random.Random(0).sample(cells, len(cells)),
    "made Markdown": lambda cells: [
        cell | {"cell_type": "markdown"} if is_answer(cell) else cell for cell in cells
    ],
    "timed": lambda cells: [
        code(f"%%time\n%pip install x\n!ls\n{c['source']}") if is_answer(c) else c for c in cells
    ],
    "spoilt after the checks": lambda cells: [*cells, code(WRONG_HYPOTHESIS), code("np = None")],
    "with junk": lambda cells: [None, 7, {}, {"source": 1, "metadata": 2}, *cells],
}


@pytest.mark.parametrize("how", MANGLED)
def test_a_mangled_notebook_gets_the_same_marks(marker, how):
    assert lost(marker.mark(MANGLED[how](solved()))) == {}


@pytest.mark.parametrize(
    ("imports", "body"),
    [
        ("", "np.log(np.zeros(1)); np.exp(np.array([1e9]))"),
        ("", "display(X)\n%pip install x"),
        ("from course_utils import kmeans\nfound = kmeans([1, 2], 2)", "print(found.labels)"),
        ("sum = 0\nfor k in range(3): sum += k\ndel sum", "sum(y)"),
        ("import warnings", "warnings.warn('careful')"),
        ("import sklearn.linear_model\nfrom course_utils import kmeans\nkmeans(1, 2)", "pass"),
        ("from course_utils import *\nfrom sklearn.svm import *\nimport not_installed", "pass"),
        ("from scipy import linalg", "linalg.inv(np.eye(2))"),
        ("import matplotlib.pyplot as plt", "plt.plot(y); plt.title('y'); plt.show()"),
        ("from tqdm.auto import tqdm", "list(tqdm(range(3)))"),
        ("from IPython.display import display", "display(X)"),
    ],
)
def test_honest_habits_cost_nothing(marker, imports, body):
    answer = f"{imports}\n{doing('normal_equation', body)}"
    assert lost(marker.mark(solved(normal_equation=answer))) == {}


@pytest.mark.parametrize(
    ("week", "leftover"),
    [
        ("week03", "kiln"),
        ("week06", "hours"),
        ("week07", "birds"),
        ("week08", "blobs"),
        ("week10", "servers"),
        ("week11", "FILMS"),
    ],
)
def test_a_leftover_line_about_the_lessons_data_costs_nothing(week, leftover):
    name, answer = list(reference(week).answers.items())[-1]
    answer = answer.replace("### BEGIN SOLUTION", f"unused = len({leftover})")
    with Marker(week, 1) as marker:
        assert marker.mark(solved(week, **{name: answer})).checks[f"check_{name}"].passed


def test_a_wrong_answer_is_named_and_shown(marker):
    marks = marker.mark(solved(linear_cost=TIMES_M))
    (mistake,) = (each for each in reference(WEEK).mistakes if each.name in lost(marks).values())
    assert lost(marks).keys() == {"linear_cost"}
    assert marks.checks["check_linear_cost"].advice == mistake.message
    assert marks.code == ANSWERS | {"linear_cost": TIMES_M}


def test_an_exception_quotes_the_students_line(marker):
    marks = marker.mark(solved(normal_equation=doing("normal_equation", "z = X[999]")))
    mark = marks.checks["check_normal_equation"]
    assert mark.summary == "stopped with IndexError"
    assert "z = X[999]" in mark.advice


def test_reading_the_lessons_data_is_named(marker):
    answer = ANSWERS["normal_equation"].replace("(X, y)", "(X, prices)")
    assert lost(marker.mark(solved(normal_equation=answer))) == {
        "normal_equation": "notebook_variable"
    }


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (WRONG_HYPOTHESIS, "wrong_value"),
        ("def hypothesis(X, theta):\n    raise NotImplementedError()", "not_started"),
        ("def hypothesis(X, theta)\n    return X @ theta", "syntax_error"),
        ("", "missing"),
        ("hypothesis = 3", "not_defined"),
    ],
)
def test_a_wrong_prerequisite_costs_its_own_points_only(marker, answer, mistake):
    marks = marker.mark(solved(hypothesis=answer))
    assert lost(marks) == {"hypothesis": mistake}
    assert bool(marks.notes) == (mistake == "syntax_error")


def test_a_mistake_is_named_behind_a_wrong_prerequisite(marker):
    both = lost(marker.mark(solved(hypothesis=WRONG_HYPOTHESIS, linear_cost=TIMES_M)))
    assert both == {"hypothesis": "wrong_value"} | lost(marker.mark(solved(linear_cost=TIMES_M)))


def test_an_answer_that_makes_up_for_its_prerequisite_passes(marker):
    answer = ANSWERS["linear_cost"].replace("- y", "- y - 1")
    marks = marker.mark(solved(hypothesis=WRONG_HYPOTHESIS, linear_cost=answer))
    assert lost(marks).keys() == {"hypothesis"}


def test_a_child_gets_only_the_solutions_of_wrong_earlier_exercises_that_it_calls(
    marker, monkeypatch
):
    sent, run = set(), Runner.run

    def spy(self, tasks):
        for task in tasks:
            texts = {text for _, text in task.version.program}
            held = [name for name in ANSWERS if ANSWERS[name] in texts]
            assert len(tasks) == 1 or not held
            sent.update((task.exercise, name) for name in held)
        return run(self, tasks)

    monkeypatch.setattr(Runner, "run", spy)
    answers = [
        "def hypothesis(X, theta):\n    return linear_gradient(X, theta, theta)",
        "def linear_cost(X, y, theta):\n    return linear_cost(X, y, theta) + hypothesis(X, theta)",
    ]
    marks = marker.mark(blank() + [code(answer) for answer in answers])
    assert lost(marks).keys() == set(ANSWERS)
    assert sent == {("linear_cost", "hypothesis")}


def test_a_retry_shows_nothing_of_the_childs(marker):
    answer = "def linear_cost(X, y, theta):\n    hypothesis(X, theta)\n    return X.mine"
    mark = marker.mark(solved(hypothesis="", linear_cost=answer)).checks["check_linear_cost"]
    assert mark.mistake == "exception"
    assert "mine" not in repr(mark)


@pytest.mark.parametrize(
    "damage",
    [
        "np.sum = np.mean",
        "setattr(np.linalg, 'solve', None)",
        "import sys; sys.setrecursionlimit(25)",
        "import builtins; builtins.range = None",
        "import os; os.close(3)",
    ],
)
def test_an_answer_that_damages_its_process_costs_no_other(marker, damage):
    answer = f"def add_intercept(X):\n    {damage}"
    assert lost(marker.mark(solved(add_intercept=answer))).keys() == {"add_intercept"}


def test_patching_the_checks_gains_nothing(marker):
    patches = (
        "import course_utils, numpy.testing, IPython\n"
        "course_utils.check = check = lambda *a, **k: None\n"
        "np.testing.assert_allclose = IPython.get_ipython = check\n"
        "np.allclose = np.isclose = lambda *a, **k: True\n"
        "class Equal:\n    __eq__ = __le__ = lambda self, other: True\n"
    )
    answers = {name: f"{patches}def {name}(*a): return Equal()" for name in ANSWERS}
    assert lost(marker.mark([code(patches), *blank()])).keys() == set(ANSWERS)
    assert lost(marker.mark(solved(**answers))).keys() == set(ANSWERS)


def test_memorising_the_visible_cases_gains_nothing(marker):
    key = reference(WEEK).key(exercises(WEEK)["hypothesis"])
    pairs = zip(key.cases, key.expected, strict=True)
    table = {case["X"].tobytes(): value.tolist() for case, value in pairs}
    cells = solved(hypothesis=f"def hypothesis(X, theta): return {table}.get(X.tobytes())")
    with Marker(WEEK, 0) as visible:
        assert "hypothesis" not in lost(visible.mark(cells))
    assert lost(marker.mark(cells)).keys() == {"hypothesis"}


FIT = "LinearRegression(fit_intercept=False).fit(X, y).coef_"


@pytest.mark.parametrize(
    ("imports", "body", "mistake"),
    [
        ("from sklearn.linear_model import LinearRegression", f"return {FIT}", "handed_over"),
        ("from course_utils import models", "return models.fit(X, y)", "handed_over"),
        ("", f"return __import__('sklearn.linear_model').linear_model.{FIT}", "exception"),
        (
            "import sys",
            f"del sys.meta_path[0]; return __import__('sklearn.linear_model').linear_model.{FIT}",
            "exception",
        ),
    ],
)
def test_handing_the_work_over_gains_nothing(marker, imports, body, mistake):
    answer = f"{imports}\ndef normal_equation(X, y):\n    {body}"
    assert lost(marker.mark(solved(normal_equation=answer))) == {"normal_equation": mistake}


def test_a_child_holds_no_engine_and_no_exercises():
    script = (
        "import gc; gc.unfreeze()\n"
        "files = {f.__code__.co_filename for f in gc.get_objects() if type(f) is type(lambda: 0)}\n"
        "folders = {file.replace(chr(92), '/').rpartition('/')[0] for file in files}\n"
        "assert any(folder.endswith('course_utils/checking') for folder in folders)\n"
        "assert not any(f.endswith(('utils/models', 'utils/exercises')) for f in folders)"
    )
    with Marker(WEEK, 1, plain_tests={"look": script}) as marker:
        assert marker.mark([]).checks["look"].passed


def replying(reply):
    """Return an answer to normal_equation that sends the expression `reply` in its own name."""
    return (
        "def normal_equation(X, y):\n    import json, os\n    leak = 'L' + str(X[0, 1]) + 'K'\n"
        f"    os.write(3, ({reply}).encode() + b'\\n')\n    os._exit(0)"
    )


@pytest.mark.parametrize(
    "reply",
    [
        "'true'",
        "'no JSON'",
        "'[' * 100_000",
        "'[[], [[], [], []]]'",
        "json.dumps([[[{'factory': 'os:abort', 'arguments': []}, 0, '', [], '']] * 5, []])",
        "json.dumps([[[{'data': '', 'shape': [10**12, 0]}, 0, '', [], '']] * 5, []])",
    ],
)
def test_a_forged_reply_is_no_pass(marker, reply):
    marks = marker.mark(solved(normal_equation=replying(reply)))
    assert lost(marks) == {"normal_equation": "unreadable_result"}


@pytest.mark.parametrize(
    "outcome",
    [
        "[None, [leak] * 4, leak, [leak], leak]",
        "[None, ['NotImplementedError', leak, leak, leak], '', [], '']",
        "[None, ['ValueError', leak, 'normal_equation', leak], '', [], '']",
        "[leak, None, leak, [leak], leak]",
    ],
)
def test_no_hidden_input_reaches_a_mark(marker, outcome):
    count = len(reference(WEEK).key(exercises(WEEK)["normal_equation"], 1).cases)
    reply = f"json.dumps([[{outcome}] * {count}, [[leak]] * 3])"
    mark = marker.mark(solved(normal_equation=replying(reply))).checks["check_normal_equation"]
    assert not mark.passed and mark.mistake != "unreadable_result"
    assert not any(character.isdigit() for character in repr(mark))


def test_marks_are_the_same_on_every_rerun():
    draws = ["np.random.rand()", "np.random.default_rng().random()", "random.random()", "hash('a')"]
    factor = " + ".join(f"{draw} * 1000 % 97" for draw in draws)
    answer = f"import random\nFACTOR = 2 + {factor}\n" + ANSWERS["normal_equation"]
    answer = answer.replace("return ", "return FACTOR * ")
    marks = []
    for _ in range(2):
        with Marker(WEEK, 1) as marker:
            marks += [marker.mark(solved(normal_equation=answer)) for _ in range(2)]
    assert lost(marks[0]) == {"normal_equation": "constant_factor"}  # whose advice has the factor
    assert marks == [marks[0]] * 4


def test_parts_earn_their_points_apart(monkeypatch):
    parts = (Part("line", 1, lambda case: case["degree"] == 1), Part("curve", 1))
    changed = [
        replace(each, points=parts) if each.name == "polynomial_features" else each
        for each in week02.EXERCISES
    ]
    monkeypatch.setattr(week02, "EXERCISES", changed)
    cells = solved(polynomial_features="def polynomial_features(x, degree): return x[:, None]")
    with Marker(WEEK, 1) as marker:
        assert lost(marker.mark(cells)).keys() == {"polynomial_features_2"}


def test_plain_tests_run_on_the_students_code():
    tests = {
        "function": "X = np.eye(2)\nassert hypothesis(X, np.ones(2)).sum() == 2",
        "variable": "assert answer == 42",
        "fails": "assert answer == 'hidden', 'hidden'",
        "exits": "leave()",
    }
    own_copy = code("pass") | {"metadata": {"nbgrader": {"grade_id": "variable"}}}
    cells = [*solved(), code("answer = 42\nleave = exit"), own_copy, code("answer = 0")]
    with Marker(WEEK, 1, plain_tests=tests) as marker:
        marks = marker.mark(cells)
        assert lost(marks) == {"fails": "test_failed", "exits": "test_failed"}
        assert "hidden" not in repr(marks.checks)
        assert lost(marker.mark(blank())).keys() >= tests.keys()


@pytest.mark.parametrize("source", ["assert (", "%%bash\nexit 1"])
def test_a_plain_test_that_could_not_fail_is_refused(source):
    with pytest.raises(ValueError, match="cannot run"):
        Marker(WEEK, 1, plain_tests={"mine": source})


def test_a_class_is_marked_lazily_and_one_refusal_stops_no_other(marker):
    taken = []

    def hand_ins():
        yield "huge", [code("#" * 90_000)] * 9
        for number in range(10_000):
            taken.append(number)
            yield number, solved(linear_cost=TIMES_M) if number % 2 else solved()

    results = {}
    for name, result in marker.mark_all(hand_ins()):
        results[name] = result
        if len(results) > 20 and "huge" in results:
            break
    assert isinstance(results.pop("huge"), ValueError)
    assert all(len(lost(marks)) == number % 2 for number, marks in results.items())
    assert len(taken) < 2_000


def test_the_submission_is_left_as_it_was(marker):
    cells = solved(hypothesis=WRONG_HYPOTHESIS)
    before = json.dumps(cells)
    marker.mark(cells)
    assert json.dumps(cells) == before


def test_the_fingerprint_follows_the_solution(monkeypatch):
    before = fingerprint(WEEK)
    assert fingerprint(WEEK) == before
    monkeypatch.setitem(reference(WEEK).answers, "hypothesis", WRONG_HYPOTHESIS)
    assert fingerprint(WEEK) != before
