"""What every exercise of every week must satisfy."""

import json
import runpy
import warnings
from functools import cache

import numpy as np
import pytest

from course_utils import check
from course_utils.checking.attempt import Attempt, Outcome, attempt
from course_utils.checking.judge import judge
from course_utils.checking.key import stored_key, stored_weeks
from course_utils.checking.reading import Reading
from course_utils.exercises import exercises
from course_utils.paths import NOTEBOOKS
from grader.reference import SOLUTIONS, reference
from tests.lessons.mutants import mutants

HIDDEN_SEEDS = range(1, 21)

pytestmark = pytest.mark.parametrize(
    ("week", "name"), sorted((week, name) for name, week in stored_weeks().items())
)


@cache
def variants_of(week):
    return runpy.run_path(str(SOLUTIONS / week / "variants.py"))


@cache
def keys(week, name):
    hidden = [reference(week).key(exercises(week)[name], seed) for seed in HIDDEN_SEEDS]
    return [stored_key(week, name), *hidden]


def verdict(week, name, function, key=None):
    exercise, key = exercises(week)[name], key or stored_key(week, name)
    return judge(exercise, key, attempt(exercise, function, key.cases))


def mistakes_of(week, name):
    return [mistake for mistake in reference(week).mistakes if mistake.exercise == name]


def restyled(function, change):
    """Return `function` with `change` applied to each value that it returns."""

    def answer(*arguments):
        result = function(*arguments)
        return [change(item) for item in result] if isinstance(result, tuple) else change(result)

    return answer


def test_the_solution_passes(week, name, capsys):
    assert check(reference(week).function(name)) is None
    assert capsys.readouterr().out.startswith(f"✓ {name}: ")


def test_the_solution_earns_no_remark(week, name, capsys):
    check(reference(week).function(name))
    assert "Note" not in capsys.readouterr().out


def test_the_stub_is_not_started(week, name):
    cells = json.loads(next((NOTEBOOKS / week).glob("*.ipynb")).read_bytes())["cells"]
    stub = next("".join(cell["source"]) for cell in cells if cell["id"] == name)
    with pytest.raises(AssertionError, match=f"^○ {name}: not started yet$"):
        check(reference(week).function(name, stub))


def test_each_mistake_gets_its_own_message_and_no_other(week, name):
    mistakes = mistakes_of(week, name)
    assert len({mistake.name for mistake in mistakes}) == len(mistakes) >= 3
    for mistake in mistakes:
        for source in mistake.sources(reference(week).answers[name]):
            with pytest.raises(AssertionError) as failure:
                check(reference(week).function(name, source))
            text = " ".join(str(failure.value).split())
            named = [each.name for each in mistakes if " ".join(each.message.split()) in text]
            assert named == [mistake.name], text


def test_mistakes_are_caught_and_named_on_hidden_cases(week, name):
    exercise = exercises(week)[name]
    for seed, key in enumerate(keys(week, name)):
        for known in key.mistakes:
            for form in known.forms:
                diagnosis = judge(exercise, key, Attempt(form, Reading()))
                assert diagnosis and diagnosis.mistake == known.name, (seed, known.name)


def test_right_answers_pass_on_visible_and_hidden_cases(week, name):
    others = {k: v for k, v in variants_of(week).items() if k.startswith(f"{name}__")}
    assert others, f"variants.py has no {name}__..."
    for label, function in {name: reference(week).function(name), **others}.items():
        for seed, key in enumerate(keys(week, name)):
            assert verdict(week, name, function, key) is None, (label, seed)


def test_every_part_has_cases_and_every_case_a_part(week, name):
    for key in keys(week, name):
        covered = np.array([list(map(p.covers, key.cases)) for p in exercises(week)[name].parts])
        assert covered.any(axis=0).all() and (covered.sum(axis=1) >= 3).all()


def test_harmless_habits_pass(week, name):
    def noisy(value):
        print("debugging", value)
        warnings.warn("overflow encountered", RuntimeWarning, stacklevel=1)
        return value

    def when_array(change):
        return lambda value: change(value) if isinstance(value, np.ndarray | np.generic) else value

    habits = {
        "prints and warns": noisy,
        "lists": when_array(lambda value: value.tolist()),
        "floats": when_array(lambda value: value.astype(float)),
        "columns": when_array(lambda value: value.reshape(-1, 1) if value.ndim < 2 else value),
        "matrices": when_array(lambda value: np.asmatrix(value) if value.ndim < 3 else value),
    }
    for label, habit in habits.items():
        assert verdict(week, name, restyled(reference(week).function(name), habit)) is None, label


def test_nonsense_fails_without_a_crash(week, name):
    solution = reference(week).function(name)
    for nonsense in (None, "text", [], [[1], [2, 3]], {"a": 1}, np.nan, -7.3, np.ones((9, 9, 2))):
        assert verdict(week, name, lambda *_, value=nonsense: value), nonsense
        assert verdict(week, name, restyled(solution, lambda _, value=nonsense: value)), nonsense
    for spoil in (np.nan, np.inf, 1e9, -0.37):
        assert verdict(week, name, restyled(solution, lambda v, by=spoil: np.add(v, by))), spoil


def test_memorised_results_fail_on_hidden_cases(week, name):
    visible, *hidden = keys(week, name)
    for key in hidden:
        recalled = [visible.expected[i % len(visible.expected)] for i in range(len(key.cases))]
        tried = Attempt(tuple(map(Outcome, recalled)), Reading())
        assert judge(exercises(week)[name], key, tried)


def test_mutants_fail_unless_equivalent(week, name):
    changed = mutants(reference(week).answers[name])
    survivors = {
        line
        for line, source in changed.items()
        if verdict(week, name, reference(week).function(name, source)) is None
    }
    assert survivors == set(variants_of(week).get("EQUIVALENT", {}).get(name, ()))
    for line in survivors:  # what passes `check` must get the marks
        function = reference(week).function(name, changed[line])
        assert not any(verdict(week, name, function, key) for key in keys(week, name)), line
