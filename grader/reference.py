"""A week's solution: its answers, its known mistakes, and the answer keys made from them."""

import json
import linecache
import runpy
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from course_utils.checking.attempt import Outcome, attempt
from course_utils.checking.exercise import Case, Exercise
from course_utils.checking.key import Key, KnownMistake
from course_utils.paths import shipped

SOLUTIONS = shipped(__file__, "solutions")
VISIBLE_SEED = 0


class Mistake:
    """A known wrong answer, written as edits to the answer cell.

    Each of `forms` maps pieces of the answer to what replaces them. Give several where one slip
    can lead to different numbers. `message` names the slip without giving the code away. `detail`
    is an optional first line for visible cases, where `{m}` and the arguments can be formatted.
    """

    def __init__(
        self, exercise: str, name: str, message: str, *forms: dict[str, str], detail: str = ""
    ) -> None:
        self.exercise, self.name, self.message = exercise, name, message
        self.forms, self.detail = forms, detail

    def sources(self, answer: str) -> list[str]:
        """Return the answer cell as it reads with each form of this mistake in it."""
        head, marker, body = answer.partition("### BEGIN SOLUTION")
        sources = []
        for form in self.forms:
            edited = body
            for old, new in form.items():
                if old not in edited:
                    raise ValueError(f"{self.exercise}, {self.name}: the answer has no {old!r}")
                edited = edited.replace(old, new)
            sources.append(head + marker + edited)
        return sources


@dataclass(frozen=True)
class Reference:
    """A week's code: the cells tagged `given`, the answer cells by name, and the mistakes."""

    given: str
    answers: dict[str, str]
    mistakes: tuple[Mistake, ...]

    @classmethod
    def of(cls, notebook: dict[str, Any], folder: Path) -> "Reference":
        given, answers = ["import numpy as np"], {}
        for cell in notebook["cells"]:
            source, metadata = "".join(cell["source"]), cell["metadata"]
            if "given" in metadata.get("tags", ()):
                given.append(source)
            elif metadata.get("nbgrader", {}).get("solution"):
                answers[metadata["nbgrader"]["grade_id"]] = source
        mistakes = runpy.run_path(str(folder / "mistakes.py"))["MISTAKES"]
        return cls("\n".join(given), answers, tuple(mistakes))

    def function(self, name: str, source: str | None = None) -> Callable[..., Any]:
        """Return the solution of an exercise, or `source`'s version of it among the solutions."""
        namespace: dict[str, Any] = {"__name__": "solution"}
        for cell in [self.given, *self.answers.values(), source or ""]:
            exec(_compiled(cell), namespace)
        return namespace[name]

    def key(self, exercise: Exercise, seed: int = VISIBLE_SEED) -> Key:
        """Draw an exercise's cases from `seed`, and run the solution and each mistake on them."""
        rng = np.random.default_rng([seed, zlib.crc32(exercise.name.encode())])
        cases = tuple(exercise.cases(rng))
        right = attempt(exercise, self.function(exercise.name), cases).outcomes
        if failure := next((outcome.failure for outcome in right if outcome.failure), None):
            raise ValueError(f"The solution of {exercise.name} fails: {failure}")
        known = []
        for mistake in self.mistakes:
            if mistake.exercise == exercise.name:
                sources = mistake.sources(self.answers[exercise.name])
                forms = tuple(self._outcomes(exercise, cases, source) for source in sources)
                known.append(KnownMistake(mistake.name, mistake.message, mistake.detail, forms))
        return Key(cases, tuple(outcome.value for outcome in right), tuple(known), right[0].forms)

    def _outcomes(
        self, exercise: Exercise, cases: tuple[Case, ...], source: str
    ) -> tuple[Outcome, ...]:
        tried = attempt(exercise, self.function(exercise.name, source), cases)
        # Only the exception's type and message are kept: its line would give the answer away.
        return tuple(
            Outcome(each.value, each.failure and each.failure.without_place())
            for each in tried.outcomes
        )


def solution_path(week: str) -> Path:
    """Return the path of a week's executed solution notebook."""
    (path,) = (SOLUTIONS / week).glob("*.ipynb")
    return path


@cache
def reference(week: str) -> Reference:
    path = solution_path(week)
    return Reference.of(json.loads(path.read_bytes()), path.parent)


@cache
def _compiled(source: str) -> Any:
    filename = f"<cell {zlib.crc32(source.encode()):08x}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    return compile(source, filename, "exec")
