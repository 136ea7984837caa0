"""Reading an answer's code, without running it, to see what it depends on."""

import dis
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

OFF_LIMITS = ("course_utils", "grader", "sklearn")


@dataclass(frozen=True)
class Reading:
    """What an answer uses, directly or through the learner's own helpers.

    calls: the notebook's functions. variables: the notebook's numbers and arrays.
    borrows: the packages among `OFF_LIMITS`.
    """

    calls: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    borrows: tuple[str, ...] = ()


def read(function: Callable[..., Any]) -> Reading:
    calls, variables, modules = set(), set(), set()
    notebook = getattr(inspect.unwrap(function), "__globals__", {})
    seen = set()
    waiting: list[tuple[str | None, Any]] = [(None, function)]
    while waiting:
        name, thing = waiting.pop()
        if name and callable(thing):
            calls.add(name)
        elif name and isinstance(thing, np.ndarray | np.number | int | float | list):
            variables.add(name)
        if id(thing) in seen:
            continue
        seen.add(id(thing))
        modules.add(_home(thing))
        thing = inspect.unwrap(thing) if isinstance(thing, FunctionType) else thing
        if isinstance(thing, FunctionType) and thing.__globals__ is notebook:
            for step in _steps(thing.__code__):
                if step.opname == "IMPORT_NAME":
                    modules.add(step.argval)
                elif step.opname == "LOAD_GLOBAL" and step.argval in notebook:
                    waiting.append((step.argval, notebook[step.argval]))
            captured = inspect.getclosurevars(thing).nonlocals if thing.__closure__ else {}
            waiting += [(None, held) for held in (*captured.values(), *(thing.__defaults__ or ()))]
    borrows = {module.partition(".")[0] for module in modules}.intersection(OFF_LIMITS)
    return Reading(tuple(sorted(calls)), tuple(sorted(variables)), tuple(sorted(borrows)))


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _steps(constant)


def _home(thing: Any) -> str:
    if isinstance(thing, ModuleType):
        return thing.__name__
    return str(getattr(thing, "__module__", ""))
