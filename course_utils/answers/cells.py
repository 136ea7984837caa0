"""A notebook's cells as compiled statements, with the names that each reads and writes."""

import __future__

import ast
import builtins
import hashlib
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from types import CodeType
from typing import Any

from course_utils.answers.ipython import as_python
from course_utils.checking.reading import codes, named_steps

LONGEST_CELL = 100_000
MOST_CODE = 500_000
MOST_STATEMENTS = 5_000
DYNAMIC = frozenset({"exec", "eval", "globals", "vars"})
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_LOOKS_LIKE_CODE = re.compile(r"^(def \w+\(|import \w|from [\w.]+ import |\w+ = )", re.MULTILINE)
_MEDDLING = {
    "setattr",
    "delattr",
    "__setattr__",
    "__dict__",
    "__builtins__",
    "modules",
    "patch",
} | DYNAMIC
_BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")
_KINDS = {
    ast.FunctionDef: "def",
    ast.ClassDef: "def",
    ast.Import: "import",
    ast.ImportFrom: "import",
    ast.Assign: "assignment",
}


@dataclass(frozen=True, eq=False)
class Statement:
    """One statement at the top level of a cell.

    kind: "def", "import", "star" (`from m import *`), "assignment" or "other".
    binds, uses: the global names that it gives a value to, and that it or its functions read.
    writes: the names whose items or attributes it sets, as in `table[0] = 1`.
    prods: the names whose method it calls for the effect alone, as in `table.append(1)`.
    hands: the names that it passes to such a call, as in `fill(table)` or `check(answer)`.
    effects: the globals that its functions change when they are called.
    imports: dotted names of what it imports, within its functions too.
    meddles: whether it or its functions may patch a module, which outlasts the namespace.
    """

    code: CodeType
    kind: str
    binds: frozenset[str]
    uses: frozenset[str]
    writes: frozenset[str]
    prods: frozenset[str]
    hands: frozenset[str]
    effects: frozenset[str]
    imports: frozenset[str]
    meddles: bool
    has_functions: bool
    is_stub: bool


@dataclass(frozen=True)
class Cell:
    """`source` is what was typed, `text` is that as Python, and `error` is why it cannot run."""

    source: str
    text: str = ""
    statements: tuple[Statement, ...] = ()
    error: str = ""
    is_code: bool = True


def read_cells(cells: Iterable[Any]) -> list[Cell]:
    """Parse nbformat cells, one for one. Raise ValueError if they hold too much code.

    A Markdown or raw cell that is Python from top to bottom counts, as one keystroke makes it so.
    """
    parsed, characters, statements = [], 0, 0
    for cell in cells:
        cell = cell if isinstance(cell, dict) else {}
        source = cell.get("source")
        if isinstance(source, list):
            source = "".join(line for line in source if isinstance(line, str))
        source = source if isinstance(source, str) else ""
        is_code = cell.get("cell_type") not in ("markdown", "raw")
        if not is_code and ("```" in source or not _LOOKS_LIKE_CODE.search(source)):
            parsed.append(Cell(source, is_code=False))
            continue
        found = parse(source)
        characters += len(source) if len(source) <= LONGEST_CELL else 0
        statements += len(found.statements)
        if characters > MOST_CODE or statements > MOST_STATEMENTS:
            raise ValueError(
                f"the notebook holds too much code (the limits are {MOST_CODE:,} characters and "
                f"{MOST_STATEMENTS:,} statements)"
            )
        parsed.append(found if is_code else replace(found, error="", is_code=False))
    return parsed


def parse(source: str) -> Cell:
    """Parse one code cell. Most cells are the same across a class, so short ones are cached."""
    if len(source) > LONGEST_CELL:
        return Cell(source, error=f"it is longer than {LONGEST_CELL:,} characters")
    is_short = len(source) < 5_000 and source.count("\n") + source.count(";") < 100
    return _parse(source) if is_short else _parse.__wrapped__(source)


@lru_cache(maxsize=1024)
def _parse(source: str) -> Cell:
    statements, error = [], ""
    with warnings.catch_warnings(action="ignore"):
        try:
            text, tree = as_python(source)
        except _UNREADABLE as problem:
            return Cell(source, error=_explain(problem))
        if len(tree.body) > MOST_STATEMENTS:
            return Cell(source, error=f"it has more than {MOST_STATEMENTS:,} statements")
        may_print = "print" in text or "display" in text
        filename = f"<cell {hashlib.sha256(text.encode()).hexdigest()[:16]}>"
        for node in tree.body:
            try:
                if _KINDS.get(type(node)) == "def" and may_print:
                    _excuse_prints(node)
                statements.append(_statement(node, filename))
            except _UNREADABLE as problem:  # such as `return` outside a function
                error = error or _explain(problem)
    return Cell(source, text, tuple(statements), error)


def _explain(problem: Exception) -> str:
    if isinstance(problem, SyntaxError) and problem.lineno:
        return f"line {problem.lineno} has a syntax error ({problem.msg[:200]})"
    return "Python cannot read it"


def _excuse_prints(node: ast.stmt) -> None:
    """Let a function's `print` fail harmlessly: it may show a value that only the kernel had."""
    for block in [getattr(each, name, []) for each in _within(node) for name in _BLOCKS]:
        for index, line in enumerate(block):
            call = line.value if isinstance(line, ast.Expr) else None
            if isinstance(call, ast.Call) and _root(call.func) in ("print", "display"):
                handler = ast.ExceptHandler(ast.Name("Exception", ast.Load()), None, [ast.Pass()])
                guarded = ast.copy_location(ast.Try([line], [handler], [], []), line)
                block[index] = ast.fix_missing_locations(guarded)


def _statement(node: ast.stmt, filename: str) -> Statement:
    # Annotations are left unevaluated, so that they need nothing.
    flags = __future__.annotations.compiler_flag
    code = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True, optimize=0)
    kind = _KINDS.get(type(node), "other")
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        kind = "star"

    binds, uses, declared, imports, module = set(), set(), set(), set(), ""
    meddles = False
    for inner in codes(code):
        meddles |= not _MEDDLING.isdisjoint(inner.co_names)
        for step, name in named_steps(inner):
            if step in ("LOAD_NAME", "LOAD_GLOBAL"):
                uses.add(name)
            elif step in ("STORE_NAME", "STORE_GLOBAL") and inner is code:
                binds.add(name)
            elif step == "STORE_GLOBAL":
                declared.add(name)
            elif step in ("STORE_ATTR", "DELETE_ATTR"):
                meddles = True
            elif step == "IMPORT_NAME":
                imports.add(module := name)
            elif step == "IMPORT_FROM":
                imports.add(f"{module}.{name}")

    writes, prods, hands = (frozenset(names & uses) for names in _touched(node))
    if isinstance(node, ast.Delete):  # `del sum` brings the built-in back
        writes |= set(map(_root, node.targets)).intersection(vars(builtins))
    effects, nothing = frozenset(declared | writes | prods), frozenset[str]()
    return Statement(
        code,
        kind,
        frozenset(binds),
        frozenset(uses),
        *((nothing, nothing, nothing) if kind == "def" else (writes, prods, hands)),
        effects=effects if kind == "def" else nothing,
        imports=frozenset(imports),
        meddles=meddles,
        has_functions=any(isinstance(constant, CodeType) for constant in code.co_consts),
        is_stub=isinstance(node, ast.FunctionDef) and _is_stub(node),
    )


def _within(node: ast.AST) -> Iterator[ast.AST]:
    """Yield a statement and those inside it, in the order of the text."""
    yield node
    for field in _BLOCKS:
        for inner in getattr(node, field, ()):
            yield from _within(inner)


def _touched(statement: ast.stmt) -> tuple[set[str], set[str], set[str]]:
    writes, prods, hands = set(), set(), set()
    for node in _within(statement):
        if isinstance(node, ast.Assign | ast.AugAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                parts = getattr(target, "elts", [target])
                writes |= {_root(part) for part in parts if not isinstance(part, ast.Name)}
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            if isinstance(node.value.func, ast.Attribute):
                prods.add(_root(node.value.func))
            hands |= set(map(_root, node.value.args))
    return writes, prods, hands


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _is_stub(function: ast.FunctionDef) -> bool:
    """Say whether a function is sure to raise NotImplementedError before it can return."""
    for node in _within(function):
        if isinstance(node, ast.Return):
            break
        if isinstance(node, ast.Raise) and node.exc and node in function.body:
            return _root(getattr(node.exc, "func", node.exc)) == "NotImplementedError"
    return False
