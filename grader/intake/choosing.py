"""Choose the notebook that counts among one student's files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from course_utils.answers import Notebook, read_cells
from course_utils.exercises import exercises
from grader.intake.files import File, Unusable
from grader.intake.notebooks import COPY_NUMBER, cells_of, may_be_notebook


@dataclass(frozen=True)
class Choice:
    """The file that counts, and what the instructor should know about the others."""

    file: File
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class _Candidate:
    """begun: how many exercises it answers, or -1 if it cannot be marked.

    flaw: why it may not be meant as the hand-in. Then one with more answers is preferred.
    """

    file: File
    upload: int
    begun: int
    flaw: str = ""

    def age(self) -> tuple[Any, ...]:
        # Files copied or unzipped together have about the same time. Then "x (2)" follows "x",
        # and otherwise the one with more answers is taken for the later.
        copy, modified = COPY_NUMBER.search(self.file.name), self.file.modified
        number = int(copy[1] or copy[2]) if copy else 0
        return self.upload, modified // 2, number, self.begun, modified, self.file.parts


def choose(files: Sequence[File], week: str, uploads: Sequence[int] = ()) -> Choice:
    """Return the latest of one student's notebooks for this week, other than blanks and scraps.

    If none can be marked, return the latest of them all: reading it will give the reason.
    """
    numbered = zip(files, uploads or [0] * len(files), strict=True)
    notebooks = [(file, upload) for file, upload in numbered if may_be_notebook(file)]
    if not notebooks:
        raise Unusable(_no_notebook([file for file in files if file.name]))
    if len(notebooks) == 1:
        return Choice(notebooks[0][0])
    by_age = sorted((_read(*each, week) for each in notebooks), key=_Candidate.age, reverse=True)
    most = max(each.begun for each in by_age)
    best = next(each for each in by_age if not each.flaw or each.begun == most)
    if most < 0:
        return Choice(best.file, [f"None of {len(by_age)} hand-ins can be marked."])
    later = by_age[: by_age.index(best)]
    latest = "the latest usable one" if later else "the latest"
    names_differ = len({each.file.name for each in by_age}) == len(by_age)
    name = best.file.name if names_differ else "/".join(best.file.parts)
    passed_over = [f"A later file was passed over: {each.flaw}." for each in later[:3]]
    return Choice(best.file, [f"Of {len(by_age)} hand-ins, {latest} counts: {name}.", *passed_over])


def _read(file: File, upload: int, week: str) -> _Candidate:
    try:
        notebook = Notebook(read_cells(cells_of(file.name, file.read(), week)))
    except (Unusable, ValueError) as reason:
        return _Candidate(file, upload, -1, str(reason))
    names = exercises(week)
    begun = {name for name in names if next(notebook.versions(name), None)}
    held = begun.union(filter(notebook.unfinished, names))
    flaw = ""
    if not begun:
        flaw = f"{file.name} has no answer in it"
    elif 2 * len(held) < len(names):
        flaw = f"{file.name} holds only {len(held)} of {len(names)} exercises"
    return _Candidate(file, upload, len(begun), flaw)


def _no_notebook(files: list[File]) -> str:
    if not files:
        return "the hand-in is empty"
    if objections := [f"{f.name} {f.source}" for f in files if isinstance(f.source, str)]:
        return objections[0]
    return f"no notebook was handed in, only {', '.join(file.name for file in files[:3])}"
