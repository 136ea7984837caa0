"""Where each student stands in a week, with marks given by hand and lateness taken in."""

from dataclasses import dataclass, field
from datetime import timedelta

from grader.course import Assignment
from grader.marking import Mark
from grader.master import Item, Master
from grader.records import Sender


@dataclass(frozen=True)
class Standing:
    """One student's week. `problem` is the reason why it is not graded, if it is not.

    notes: for the student and the instructor. alerts: for the instructor alone.
    scores: by cell, None for one that waits to be marked by hand. by_hand: cells so marked.
    comments: the instructor's, and answers: the student's, both by answer cell.
    """

    student: str
    sender: Sender
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    alerts: list[str] = field(default_factory=list)
    scores: dict[str, float | None] = field(default_factory=dict)
    by_hand: list[str] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)
    marks: dict[str, Mark] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    late: timedelta = timedelta()
    penalty: float = 0

    @property
    def earned(self) -> float:
        return sum(score or 0 for score in self.scores.values())

    @property
    def score(self) -> float:
        return max(0, self.earned - self.penalty)

    @property
    def is_waiting(self) -> bool:
        """Whether some cell is still to be marked by hand."""
        return not self.problem and None in self.scores.values()

    @property
    def lateness(self) -> str:
        """Say how late the hand-in was, or return "" if it was not."""
        if not self.late:
            return "late in Canvas" if self.sender.late else ""
        minutes = -(-self.late // timedelta(minutes=1))
        amounts = {"d": minutes // 1440, "h": minutes // 60 % 24, "min": minutes % 60}
        return "late by " + " ".join(f"{n} {unit}" for unit, n in amounts.items() if n)

    def points(self, items: list[Item]) -> float | None:
        """Return what was earned on some cells, or None if one of them has no mark."""
        scores = [self.scores.get(item.id) for item in items]
        return None if self.problem or None in scores else sum(filter(None, scores))


@dataclass(frozen=True)
class Results:
    assignment: Assignment
    master: Master
    standings: list[Standing]

    @property
    def graded(self) -> list[Standing]:
        return [each for each in self.standings if not each.problem]

    @property
    def title(self) -> str:
        """The lesson's first heading."""
        for cell in self.master.notebook["cells"]:
            if cell["cell_type"] == "markdown" and cell["source"].startswith("# "):
                return cell["source"][2:].partition("\n")[0].strip()
        return self.assignment.week

    def name(self, standing: Standing) -> str:
        """Return the name as it was handed in, or the id where that tells namesakes apart."""
        return standing.student if standing.sender.lms else standing.sender.name


def number(points: float) -> str:
    return f"{round(points, 2) + 0:g}"
