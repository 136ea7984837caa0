"""Package attributes that are imported on first use."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def on_first_use(package: str, homes: dict[str, str]) -> tuple[Callable[[str], Any], Any]:
    """Return `__getattr__` and `__dir__` for a package, given the module that holds each name."""

    def fetch(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{homes[name]}"), name)

    return fetch, homes.keys
