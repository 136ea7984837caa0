"""Empty stand-ins for the packages that could do an exercise for the student.

Importing from them is free and harmless, as honest notebooks do it. Calling anything fails.
"""

import re
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from course_utils.checking.reading import OFF_LIMITS

_LESSON_DATA = re.compile(r"course_utils\.explorers(\.shapes|\.week\d\d_data)?")


def install() -> None:
    """Stand in for every module of these packages that is not imported yet, but for lesson data."""
    sys.meta_path.insert(0, _Finder())


class _StandIn(ModuleType):
    """A module, and whatever is taken from it."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return _StandIn(f"{self.__name__}.{name}")

    def __call__(self, *arguments: Any, **options: Any) -> None:
        raise ImportError(f"{self.__name__} is not available while answers are marked")


class _Finder:
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in OFF_LIMITS or _LESSON_DATA.fullmatch(name):
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _StandIn(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass
