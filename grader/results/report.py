"""The class report: how the scores fell, and what to teach again."""

import math
import os
import statistics
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from grader.course import save
from grader.marking import Mark
from grader.master import Item
from grader.results.feedback import UNSTARTED
from grader.results.pages import template
from grader.results.standing import Results, Standing, number

MOST_BARS = 25
MOST_MISTAKES = 12


@dataclass(frozen=True)
class Rate:
    """How many students got an exercise right, got it wrong, and have no attempt marked."""

    name: str
    right: int
    wrong: int
    unstarted: int


@dataclass(frozen=True)
class CommonMistake:
    exercise: str
    mark: Mark
    students: list[Standing]


def write_report(results: Results) -> None:
    path, graded = results.assignment.report, results.graded
    scores = [each.score for each in graded]

    def link(standing: Standing) -> str:
        page = results.assignment.feedback(standing.student)
        return quote(Path(os.path.relpath(page, path.parent)).as_posix())

    page = template("report.html").render(
        results=results,
        graded=graded,
        most=results.master.max_score,
        mean=statistics.fmean(scores) if scores else 0,
        median=statistics.median(scores) if scores else 0,
        bars=histogram(scores, results.master.max_score),
        rates=[_rate(graded, *column) for column in results.master.columns.items()],
        mistakes=commonest(results)[:MOST_MISTAKES],
        link=link,
    )
    save(path, "<!DOCTYPE html>\n" + page)


def histogram(scores: list[float], most: float) -> dict[str, int]:
    """Count scores in bars of whole points, each labelled with the lowest score it holds."""
    top = max([most, *scores])
    width = max(1, math.ceil(top / (MOST_BARS - 1)))
    counts = [0] * (int(top // width) + 1)
    for score in scores:
        counts[int(round(score, 2) // width)] += 1
    return {number(bar * width): count for bar, count in enumerate(counts)}


def commonest(results: Results) -> list[CommonMistake]:
    """Return each mistake with those who made it, the most widespread first."""
    examples: dict[tuple[str, str], Mark] = {}
    makers: dict[tuple[str, str], dict[str, Standing]] = defaultdict(dict)
    for standing in results.graded:
        for item in results.master.items:
            mark = standing.marks.get(item.id)
            if mark and not mark.passed and mark.mistake not in UNSTARTED:
                examples.setdefault((item.column, mark.mistake), mark)
                makers[item.column, mark.mistake][standing.student] = standing
    found = [CommonMistake(key[0], examples[key], list(makers[key].values())) for key in makers]
    return sorted(found, key=lambda mistake: -len(mistake.students))


def _rate(graded: list[Standing], name: str, items: list[Item]) -> Rate:
    most = sum(item.points for item in items)
    right = wrong = 0
    for standing in graded:
        points = standing.points(items)
        marks = [standing.marks[item.id] for item in items if item.id in standing.marks]
        if points is not None and (points >= most if most else all(m.passed for m in marks)):
            right += 1
        elif points is not None and not any(mark.mistake in UNSTARTED for mark in marks):
            wrong += 1
    return Rate(name, right, wrong, len(graded) - right - wrong)
