"""What a week declares about each of its exercises."""

import copy
import pkgutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

Case = dict[str, Any]
"""The arguments of one call, by name, in the order of the function's parameters."""


@dataclass(frozen=True)
class Made:
    """An argument that is not plain data, such as a function: the recipe to make it afresh."""

    factory: str
    arguments: tuple[Any, ...]


def made(factory: Callable[..., Any], *arguments: Any) -> Made:
    """Stand for `factory(*arguments)` in a case. `factory` is a module-level function."""
    return Made(f"{factory.__module__}:{factory.__name__}", arguments)


def fresh_rng(rng: np.random.Generator) -> Made:
    """Stand for a random generator in a case, seeded from `rng`."""
    return Made("numpy.random:default_rng", (int(rng.integers(2**32)),))


def fresh(argument: Any) -> Any:
    """Return a copy of one of a case's arguments that an answer is free to change."""
    if isinstance(argument, Made):
        return pkgutil.resolve_name(argument.factory)(*copy.deepcopy(argument.arguments))
    return copy.deepcopy(argument)


@dataclass(frozen=True)
class Part:
    """A share of an exercise's points, earned by passing the cases for which `covers` is true."""

    label: str
    points: int
    covers: Callable[[Case], bool] = lambda case: True


@dataclass(frozen=True)
class Exercise:
    """One graded function.

    cases: draws the inputs. The first case should be small enough to work by hand.
    returns: a name for each returned value, as the docstring gives it.
    points: a number, or the parts in which the points are earned.
    tolerance: the relative error allowed, where `compare` is not given.
    compare: `compare(got, expected, case)` raises `Wrong` unless `got` is a right answer. It is
        for exercises with several right answers. With several returned values, `got` and
        `expected` are lists.
    call: `call(function, *arguments)` stands in for a plain call, and `returns` then describes
        its result. It is for answers that have to be called many times, such as random ones.
    """

    name: str
    cases: Callable[[np.random.Generator], Iterable[Case]]
    returns: tuple[str, ...]
    points: int | tuple[Part, ...] = 1
    tolerance: float = 1e-5
    compare: Callable[[Any, Any, Case], None] | None = None
    call: Callable[..., Any] | None = None

    @property
    def parts(self) -> tuple[Part, ...]:
        return (Part("", self.points),) if isinstance(self.points, int) else self.points

    @property
    def max_points(self) -> int:
        return sum(part.points for part in self.parts)

    def check_id(self, part: int) -> str:
        """Return the nbgrader id of the cell that checks `part`, counted from 1."""
        return f"check_{self.name}" + (f"_{part}" if len(self.parts) > 1 else "")
