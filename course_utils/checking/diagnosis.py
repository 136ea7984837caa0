"""What is said about a wrong answer."""

from dataclasses import dataclass

import numpy as np

from course_utils.checking.exercise import Case, Made

MOST_NUMBERS_SHOWN = 24


@dataclass(frozen=True)
class Diagnosis:
    """A named mistake.

    `summary` and `advice` hold no number from a case, so they can be shown to a student whose
    cases were hidden. `when`, `detail` and `evidence` are for visible cases only.
    """

    mistake: str
    summary: str
    advice: str = ""
    when: str = ""
    detail: str = ""
    evidence: tuple[str, ...] = ()

    @property
    def is_calm(self) -> bool:
        """Nothing is wrong: something is just not written yet."""
        return self.mistake in ("not_started", "waiting")

    def text(self, title: str) -> str:
        sign = "○" if self.is_calm else "✗"
        lines = "\n".join(filter(None, [self.detail, self.advice, *self.evidence])).splitlines()
        return "\n  ".join([f"{sign} {title}: {self.when or self.summary}", *lines])


class Wrong(Exception):
    """Raised by a comparison that finds a returned value wrong.

    summary: completes "✗ function_name: ...". mistake: the name of a mistake in the week's
    mistakes.py, whose message then becomes the advice. pair: the arrays that differ, got first.
    """

    def __init__(
        self,
        summary: str,
        *evidence: str,
        advice: str = "",
        mistake: str = "wrong_value",
        pair: tuple[np.ndarray, np.ndarray] | None = None,
    ) -> None:
        super().__init__(summary)
        self.diagnosis = Diagnosis(mistake, summary, advice, evidence=evidence)
        self.pair = pair


def scalars(case: Case) -> dict[str, float]:
    """Return a case's single numbers, and m, the length of its first array."""
    numbers = {name: value for name, value in case.items() if isinstance(value, int | float)}
    lengths = [len(value) for value in case.values() if _is_array(value) and value.ndim]
    return ({"m": lengths[0]} if lengths else {}) | numbers


def describe(case: Case) -> str:
    """Give a small case in full, so that it can be tried by hand, and a large one by its shapes."""
    small = sum(value.size for value in case.values() if _is_array(value)) <= MOST_NUMBERS_SHOWN
    words = []
    for name, value in case.items():
        if _is_array(value):
            words.append(
                f"{name} = {_listed(value)}" if small else f"{name} of shape {value.shape}"
            )
        elif not isinstance(value, Made):
            words.append(
                f"{name} = {value:g}" if isinstance(value, float) else f"{name} = {value!r}"
            )
    return "Called with " + ", ".join(words)


def _is_array(value: object) -> bool:
    return isinstance(value, np.ndarray)


def _listed(array: np.ndarray) -> str:
    return f"[{', '.join(map(_listed, array))}]" if array.ndim else f"{float(array):g}"
