"""A learner's points in each week, and the exercise to do next."""

from dataclasses import dataclass
from pathlib import Path

from course_utils.answers import Notebook, read_cells
from course_utils.exercises import exercises
from course_utils.workspace.lessons import lessons, read, require
from course_utils.workspace.scoring import Scorer


@dataclass(frozen=True)
class Week:
    """`unsolved` is the first exercise short of its points; `problem` is why none was read."""

    lesson: Path
    points: int
    max_points: int
    unsolved: str
    problem: str = ""

    @property
    def state(self) -> str:
        return self.problem or (f"next: {self.unsolved}" if self.unsolved else "complete")


@dataclass(frozen=True, repr=False)
class Progress:
    """Prints as a table, in a terminal and in a notebook."""

    weeks: tuple[Week, ...]

    def __repr__(self) -> str:
        rows = [
            f"{week.lesson.parent}  {week.lesson.stem:24} "
            f"{f'{week.points}/{week.max_points}':>5}  {week.state}"
            for week in self.weeks
        ]
        return "\n".join([*rows, "", self._summary("{name} in {path}")])

    def _repr_markdown_(self) -> str:
        rows = [
            f"| [{week.lesson.parent}]({week.lesson.as_posix()}) "
            f"| {week.points}/{week.max_points} | {week.state} |"
            for week in self.weeks
        ]
        table = ["| Week | Points | |", "|:--|--:|:--|", *rows]
        return "\n".join([self._summary("[`{name}`]({path})"), "", *table])

    def _summary(self, pointer: str) -> str:
        points = sum(week.points for week in self.weeks)
        total = f"You have {points} of {sum(week.max_points for week in self.weeks)} points."
        # Someone who has skipped ahead is pointed on from there, and only then sent back.
        furthest = max((i for i, week in enumerate(self.weeks) if week.points), default=0)
        for week in self.weeks[furthest:] + self.weeks[:furthest]:
            if week.unsolved:
                place = pointer.format(name=week.unsolved, path=week.lesson.as_posix())
                return f"{total} Next exercise: {place}"
        return f"{total} That is the whole course. Well done!"


def progress(folder: str | Path = ".") -> Progress:
    """Check the answers saved in a folder of lessons."""
    folder = Path(folder).resolve()
    require(folder)
    with Scorer() as scorer:
        weekly = [lesson for lesson in lessons() if lesson.parent.name]
        return Progress(tuple(_week(folder / lesson, lesson, scorer) for lesson in weekly))


def _week(path: Path, lesson: Path, scorer: Scorer) -> Week:
    week = lesson.parent.name
    worth = {name: exercise.max_points for name, exercise in exercises(week).items()}
    earned, problem = dict.fromkeys(worth, 0), ""
    try:
        cells = [cell | {"outputs": []} for cell in read(path)["cells"]]
        notebook = Notebook(read_cells(cells))
    except FileNotFoundError:
        problem = f"{lesson.name} is missing"
    except ValueError as error:
        problem = f"{lesson.name} cannot be read: {error}"
    else:
        for name in worth:
            if any(notebook.versions(name)):
                earned[name] = scorer.points(path.parent, cells, week, name)
    unsolved = next((name for name in worth if earned[name] < worth[name]), "")
    return Week(lesson, sum(earned.values()), sum(worth.values()), unsolved, problem)
