"""The exercises of each week: their points, their inputs and how results are compared.

Module `weekNN` lists them in `EXERCISES`, in the order of the lesson. It holds no answer.
"""

import pkgutil
from importlib import import_module

from course_utils.checking.exercise import Exercise


def weeks() -> list[str]:
    return [found.name for found in pkgutil.iter_modules(__path__) if found.name[:4] == "week"]


def exercises(week: str) -> dict[str, Exercise]:
    """Return a week's exercises by name, in the order of the lesson."""
    return {each.name: each for each in import_module(f"{__name__}.{week}").EXERCISES}
