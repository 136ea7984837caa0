"""An exercise's cases, packed for a child.

A child never imports a week's exercises: their generators and comparisons can come close to an
answer. It gets the code of just those functions that are called with the answer, or passed to it.
"""

import pickle
import pkgutil
from collections.abc import Sequence
from importlib import import_module

import cloudpickle

import course_utils
from course_utils.checking.exercise import Case, Exercise, Made


def pack(exercise: Exercise, cases: Sequence[Case]) -> bytes:
    recipes = {each.factory for case in cases for each in case.values() if isinstance(each, Made)}
    factories = {
        name: pkgutil.resolve_name(name) for name in recipes if name.startswith("course_utils.")
    }
    return pickle.dumps((cases, _with_code((exercise.call, factories))))


def unpack(name: str, packed: bytes) -> tuple[Exercise, Sequence[Case]]:
    """Undo `pack` in a child, leaving each factory on the stand-in for its module."""
    cases, functions = pickle.loads(packed)
    call, factories = pickle.loads(functions)
    for recipe, factory in factories.items():
        module, attribute = recipe.split(":")
        setattr(import_module(module), attribute, factory)
    return Exercise(name, lambda rng: cases, (), call=call), cases


def _with_code(functions: object) -> bytes:
    cloudpickle.register_pickle_by_value(course_utils)
    try:
        return cloudpickle.dumps(functions)
    finally:
        cloudpickle.unregister_pickle_by_value(course_utils)
