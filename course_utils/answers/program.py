"""Running statements that were picked out of a notebook."""

import builtins
import linecache
from collections.abc import Sequence
from contextlib import suppress
from types import CodeType
from typing import Any

Program = Sequence[tuple[CodeType, str]]
"""Compiled statements, each with the Python text of its cell."""


def run(program: Program) -> dict[str, Any]:
    """Run a program in a new namespace, and return that. A statement that fails stops no other."""
    built_in = vars(builtins) | {"get_ipython": _NoShell, "display": _nothing}
    namespace = {"__name__": "__main__", "__builtins__": built_in}
    for name, text in {code.co_filename: text for code, text in program}.items():
        linecache.cache[name] = (len(text), None, [f"{line}\n" for line in text.split("\n")], name)
    for code, _ in program:
        with suppress(Exception, SystemExit):
            exec(code, namespace)
    return namespace


def _nothing(*arguments: Any, **options: Any) -> None:
    pass


class _NoShell:
    """Stands in for IPython's shell, so that magics and shell commands do nothing."""

    def __getattr__(self, name: str) -> Any:
        return _nothing
