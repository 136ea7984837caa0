"""What the instructor reads in the terminal after a run."""

import statistics
from collections.abc import Iterable

from grader.driver import Run
from grader.results.report import commonest
from grader.results.standing import Results, number

MOST_LINES = 15


def summary(run: Run) -> str:
    results, assignment = run.results, run.results.assignment
    if not results.standings:
        return (
            f"{assignment.week} has no hand-ins yet. Its master notebook, where you can change "
            f"points and add cells, is\n  {assignment.master}"
        )
    everyone, name = results.standings, results.name
    mistakes = [
        f"{len(each.students):3} × {each.exercise}: {each.mark.mistake.replace('_', ' ')}"
        for each in commonest(results)[:3]
    ]
    blocks = [
        _headline(run),
        listed("Not graded", [f"{name(s)}: {s.problem}" for s in everyone if s.problem]),
        listed("To look at", [f"{name(s)}: {alert}" for s in everyone for alert in s.alerts]),
        listed("Late", [f"{name(s)}: {s.lateness}" for s in everyone if s.lateness]),
        listed("This run", run.remarks),
        listed("Notes", [f"{name(s)}: {note}" for s in everyone for note in s.notes]),
        listed("Commonest mistakes", mistakes),
        places(results),
    ]
    return "\n\n".join(filter(None, blocks))


def _headline(run: Run) -> str:
    results, graded = run.results, run.results.graded
    unchanged = len({each.student for each in graded}.difference(run.marked))
    text = f"{results.assignment.week}: {len(graded)} graded"
    text += f" ({len(graded) - unchanged} now, {unchanged} unchanged)" if unchanged else ""
    text += f", {len(results.standings) - len(graded)} not graded."
    if graded:
        median = statistics.median(each.score for each in graded)
        label = "Median" if len(graded) > 1 else "Score"
        text += f" {label} {number(median)} of {number(results.master.max_score)}."
    if waiting := sum(each.is_waiting for each in graded):
        text += f"\n{waiting} of them have cells to mark by hand in Formgrader."
    return text


def listed(heading: str, lines: Iterable[str], most: int | None = MOST_LINES) -> str:
    """Return a heading with its lines under it, or "" if there are none."""
    lines = list(lines)
    shown = lines[:most] + ([f"… and {len(lines) - most} more"] if most and lines[most:] else [])
    # A student's text must not reach the terminal as control codes.
    shown = ["".join(sign if sign.isprintable() else " " for sign in line) for line in shown]
    return "\n  ".join([heading, *shown]) if lines else ""


def places(results: Results) -> str:
    assignment = results.assignment
    only = results.standings[0].student if len(results.standings) == 1 else "<student>"
    return (
        f"Grades    {assignment.grades}\n"
        f"Report    {assignment.report}\n"
        f"Feedback  {assignment.feedback(only)}"
    )
