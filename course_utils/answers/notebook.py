"""Which definition of an answer counts, and which of the notebook's statements it needs."""

import builtins
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from course_utils.answers.cells import DYNAMIC, Cell, Statement
from course_utils.answers.program import Program

MOST_CHECKS = 3
MOST_EFFECTS = 20


@dataclass(frozen=True)
class Version:
    """One way to read an answer: the cell that defines it, and the statements to run for it."""

    source: str
    statements: tuple[Statement, ...]
    program: Program

    @cached_property
    def uses(self) -> frozenset[str]:
        return frozenset().union(*(statement.uses for statement in self.statements))


class Notebook:
    """A notebook's statements in a row. A `place` in it is the number of statements above.

    Stubs are left out. Cells that are not code cells go first, so that all code overrides them,
    and then the course's `given` cells.
    """

    def __init__(self, cells: Sequence[Cell], given: Sequence[Cell] = ()) -> None:
        self._cells, self._given = cells, given
        self._statements: list[Statement] = []
        self._homes: list[tuple[Cell, range]] = []
        self._binders: dict[str, list[int]] = defaultdict(list)
        for cell in sorted([*given, *cells], key=lambda cell: cell.is_code):
            kept = [statement for statement in cell.statements if not statement.is_stub]
            span = range(len(self._statements), len(self._statements) + len(kept))
            self._statements += kept
            self._homes += [(cell, span)] * len(kept)
        for place, statement in enumerate(self._statements):
            for name in statement.binds:
                self._binders[name].append(place)
        self._stars = [i for i, each in enumerate(self._statements) if each.kind == "star"]
        self._imported = {
            name for each in self._statements if each.kind == "import" for name in each.binds
        }
        self._writers = self._index(
            each.binds | ((each.writes | each.prods) - self._imported) for each in self._statements
        )

    def versions(self, name: str) -> Iterator[Version]:
        """Yield the ways to read the answer `name`, the likeliest first; none if it has no code.

        The first is the last `def`, in the notebook as it stands at the next `check` of it. The
        others cover a helper or the answer itself being defined again elsewhere.
        """
        end = len(self._statements)
        places = [end]
        if binders := self._binders.get(name):
            last = max(binders, key=lambda i: (self._statements[i].kind == "def", i))
            checks = [i for i, each in enumerate(self._statements) if _checks(each, name)]
            earlier = [i for i in reversed(checks) if binders[0] < i < last][:MOST_CHECKS]
            following = islice((i for i in checks if i > last), 1)
            places = [*following, self._homes[last][1].stop, end, *earlier]
        seen = set()
        for place, thorough in [*((place, False) for place in places), (places[0], True)]:
            above = [i for i in binders or () if i < place]
            cell, span = self._homes[above[-1]] if above else (None, range(0))
            chosen = self._needs([name], self._preamble(span), place, thorough)
            could_define = above or any(self._statements[i].uses & DYNAMIC for i in chosen)
            if could_define and chosen not in seen:
                seen.add(chosen)
                yield self._version(cell.source if cell else "", chosen)

    def leading_to(self, cell: Cell) -> Iterator[Version]:
        """Yield what must run before `cell`, which is one of the notebook's, can."""
        names: frozenset[str] = frozenset()
        for statement in reversed(cell.statements):
            names = (
                names if statement.kind == "other" else names - statement.binds
            ) | statement.uses
        span = next((span for home, span in self._homes if home is cell), range(0))
        choices = (self._needs(names, [], span.start, thorough) for thorough in (False, True))
        for chosen in dict.fromkeys(choices):
            yield self._version("", [i for i in chosen if i not in span])

    def unfinished(self, name: str) -> Cell | None:
        """Return the last cell that has a `def name` and cannot run, or else the last stub."""
        heading = re.compile(rf"\bdef[ \t]+{re.escape(name)}\b")
        found = [cell for cell in self._cells if cell.is_code and heading.search(cell.source)]
        return max(reversed(found), key=lambda cell: bool(cell.error), default=None)

    def replacing(self, answers: dict[str, Cell]) -> "Notebook":
        """Return the notebook with these cells in place of all its own definitions of each name."""
        cells = []
        for cell in self._cells:
            kept = tuple(each for each in cell.statements if each.binds.isdisjoint(answers))
            cells.append(cell if kept == cell.statements else replace(cell, statements=kept))
        return Notebook(cells, [*self._given, *answers.values()])

    def _preamble(self, span: range) -> Iterator[int]:
        """Yield what a cell does before it defines anything, which may be meant to prepare that."""
        if any(self._statements[i].kind == "def" for i in span):
            for place in span:
                if self._statements[place].kind == "def":
                    return
                if self._statements[place].kind != "import":
                    yield place

    def _needs(
        self, names: Iterable[str], also: Iterable[int], place: int, thorough: bool
    ) -> tuple[int, ...]:
        """Return the statements that give `names` their values at `place`, and what those need.

        `thorough` adds those that might: `exec`, patches to modules, calls with side effects.
        """
        writers = self._possible_writers if thorough else self._writers
        end = len(self._statements)
        asked = [(name, place) for name in names]
        taken = [*also, *(i for i in self._stars if thorough or i < place)]
        if thorough:
            taken += [i for i, each in enumerate(self._statements) if _is_dynamic(each)]
        chosen: set[int] = set()
        visited: set[tuple[str, int]] = set()
        while asked or taken:
            if taken:
                if (at := taken.pop()) not in chosen:
                    chosen.add(at)
                    statement = self._statements[at]
                    # A function looks its names up when it is called, not when it is defined.
                    times = (at, place) if statement.has_functions else (at,)
                    asked += [(name, time) for name in statement.uses for time in times]
                continue
            name, at = asked.pop()
            if thorough and name in DYNAMIC and (name, end) not in visited:
                visited.add((name, end))  # Code in a string can call any function.
                taken += [i for i in range(place) if self._statements[i].kind == "def"]
            row = writers.get(name, [])
            count = bisect_left(row, at)
            if not count and at == place and not hasattr(builtins, name):
                count = len(row)  # Defined further down: cells need not be run in order.
            for index in reversed(range(count)):
                if (name, row[index]) in visited:
                    break
                visited.add((name, row[index]))
                taken.append(row[index])
                writer = self._statements[row[index]]
                if writer.kind in ("def", "assignment") and name in writer.binds:
                    break
        return tuple(sorted(chosen))

    @cached_property
    def _possible_writers(self) -> dict[str, list[int]]:
        effects: dict[str, set[str]] = defaultdict(set)
        for statement in self._statements:
            if statement.kind == "def":
                for name in statement.binds:
                    changed = effects[name].union(statement.effects - self._imported)
                    effects[name] = set(sorted(changed)[:MOST_EFFECTS])
        code = self._imported.union(effects)

        def written(statement: Statement) -> frozenset[str]:
            called = [] if statement.kind == "def" else statement.uses.intersection(effects)
            return statement.binds.union(
                statement.writes,
                statement.prods - self._imported,
                statement.hands - code,
                *(effects[name] for name in called),
            )

        return self._index(map(written, self._statements))

    @staticmethod
    def _index(names_by_place: Iterable[frozenset[str]]) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, names in enumerate(names_by_place):
            for name in names:
                places[name].append(place)
        return places

    def _version(self, source: str, chosen: Sequence[int]) -> Version:
        statements = tuple(self._statements[i] for i in chosen)
        program = [(self._statements[i].code, self._homes[i][0].text) for i in chosen]
        return Version(source, statements, program)


def _checks(statement: Statement, name: str) -> bool:
    return name in statement.hands and "check" in statement.code.co_names


def _is_dynamic(statement: Statement) -> bool:
    return statement.kind != "def" and not statement.uses.isdisjoint(DYNAMIC)
