"""An exercise's answer key, and the stored key to its visible cases."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from course_utils.checking.attempt import Outcome
from course_utils.checking.exercise import Case
from course_utils.checking.values import Plain, decode_argument, decode_plain, encode

STORED = Path(__file__).parent / "stored"


@dataclass(frozen=True)
class KnownMistake:
    """A declared mistake. Each of its `forms` is what one way of making it gives on every case."""

    name: str
    message: str
    detail: str
    forms: tuple[tuple[Outcome, ...], ...]


@dataclass(frozen=True)
class Key:
    """Cases, the solution's results and their `forms`, and what each known mistake does."""

    cases: tuple[Case, ...]
    expected: tuple[Plain, ...]
    mistakes: tuple[KnownMistake, ...]
    forms: tuple[str, ...] = ()

    def dumps(self) -> str:
        data = {
            "cases": [{name: encode(value) for name, value in case.items()} for case in self.cases],
            "expected": encode(list(self.expected)),
            "forms": self.forms,
            "mistakes": [
                [known.name, known.message, known.detail]
                + [[outcome.to_json() for outcome in form] for form in known.forms]
                for known in self.mistakes
            ],
        }
        return json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n"

    @classmethod
    def loads(cls, text: str) -> "Key":
        data = json.loads(text)
        return cls(
            tuple({name: decode_argument(case[name]) for name in case} for case in data["cases"]),
            tuple(map(decode_plain, data["expected"])),
            tuple(
                KnownMistake(
                    name, message, detail, tuple(tuple(map(Outcome.from_json, f)) for f in forms)
                )
                for name, message, detail, *forms in data["mistakes"]
            ),
            tuple(data["forms"]),
        )


def stored_weeks() -> dict[str, str]:
    """Map the name of every exercise to its week."""
    return {path.stem: path.parent.name for path in STORED.glob("week*/*.json")}


@cache
def stored_key(week: str, name: str) -> Key:
    return Key.loads((STORED / week / f"{name}.json").read_text(encoding="utf-8"))
