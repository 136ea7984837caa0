"""Reading an answer's code, without running it, to see what it depends on."""

import dis
import inspect
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

OFF_LIMITS = ("course_utils", "grader", "sklearn")

# For each instruction, how many low bits of its argument are flags and not the name's index.
_FLAG_BITS = {
    dis.opmap[step]: int(step == "LOAD_GLOBAL")
    for step in (
        "LOAD_GLOBAL",
        "LOAD_NAME",
        "STORE_GLOBAL",
        "STORE_NAME",
        "STORE_ATTR",
        "DELETE_ATTR",
    )
}


@dataclass(frozen=True)
class Reading:
    """What an answer uses, directly or through the learner's own helpers.

    calls: the notebook's functions. variables: the notebook's numbers and arrays.
    borrows: the packages among `OFF_LIMITS`. borrowed: the notebook's names for things in them.
    files: the learner's own Python files, beside the notebook.
    """

    calls: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    borrows: tuple[str, ...] = ()
    borrowed: tuple[str, ...] = ()
    files: tuple[str, ...] = ()


def read(function: Callable[..., Any]) -> Reading:
    calls, variables, modules, borrowed = set(), set(), set(), set()
    notebook = getattr(inspect.unwrap(function), "__globals__", {})
    seen = set()
    waiting: list[tuple[str | None, Any]] = [(None, function)]
    while waiting:
        name, thing = waiting.pop()
        if name and callable(thing):
            calls.add(name)
        elif name and isinstance(thing, np.ndarray | np.number | int | float | list):
            variables.add(name)
        if name and _package(_home(thing)) in OFF_LIMITS:
            borrowed.add(name)
        if id(thing) in seen:
            continue
        seen.add(id(thing))
        modules.add(_home(thing))
        thing = inspect.unwrap(thing) if isinstance(thing, FunctionType) else thing
        if isinstance(thing, FunctionType) and thing.__globals__ is notebook:
            for code in codes(thing.__code__):
                for step, used in named_steps(code):
                    if step == "IMPORT_NAME":
                        modules.add(used)
                    elif step == "LOAD_GLOBAL" and used in notebook:
                        waiting.append((used, notebook[used]))
            captured = inspect.getclosurevars(thing).nonlocals if thing.__closure__ else {}
            waiting += [(None, held) for held in (*captured.values(), *(thing.__defaults__ or ()))]
    borrows = set(map(_package, modules)).intersection(OFF_LIMITS)
    files = filter(os.path.isfile, (f"{module}.py" for module in modules))
    return Reading(*(tuple(sorted(each)) for each in (calls, variables, borrows, borrowed, files)))


def codes(code: CodeType) -> Iterator[CodeType]:
    """Yield `code`, and that of each function, class or comprehension within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes(constant)


def named_steps(code: CodeType) -> Iterator[tuple[str, str]]:
    """Yield (instruction, name) for at least the imports, globals and attribute stores."""
    steps, arguments = code.co_code[::2], code.co_code[1::2]
    if dis.EXTENDED_ARG in steps or dis.opmap["IMPORT_NAME"] in steps:
        return ((step.opname, step.argval) for step in dis.get_instructions(code))
    # The usual case, read directly: `dis` takes longer than most answers do to run.
    return (
        (dis.opname[step], code.co_names[argument >> _FLAG_BITS[step]])
        for step, argument in zip(steps, arguments, strict=True)
        if step in _FLAG_BITS
    )


def _package(module: str) -> str:
    return module.partition(".")[0]


def _home(thing: Any) -> str:
    if isinstance(thing, ModuleType):
        return thing.__name__
    return str(getattr(thing, "__module__", ""))
