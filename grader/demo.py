"""A generated class with typical mistakes. `python -m grader.demo` grades one into build/demo."""

import json
import random
import re
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from course_utils.paths import NOTEBOOKS
from grader import cli
from grader.master import Notebook, role
from grader.reference import reference, solution_path

WEEK = "week02"
FOLDER = Path("build", "demo")


@dataclass(frozen=True)
class Student:
    """A generated student. `slips` names the mistake in each exercise that is not right."""

    name: str
    notebook: Notebook
    slips: dict[str, str]


def notebook_with(week: str, answers: Mapping[str, str]) -> Notebook:
    """Return the learners' notebook with `answers` typed into their cells."""
    notebook = json.loads((NOTEBOOKS / week / solution_path(week).name).read_bytes())
    for cell in notebook["cells"]:
        answer = answers.get(role(cell, "grade_id"), "".join(cell["source"]))
        cell["source"] = re.sub(r"\n *### (BEGIN|END) SOLUTION", "", answer)
    return notebook


def students(week: str, size: int, seed: int = 0) -> Iterator[Student]:
    """Generate a class in which a few mistakes are common, and a few students stop early."""
    rng, solved = random.Random(seed), reference(week)
    executed = json.loads(solution_path(week).read_bytes())
    popularity = {mistake: rng.random() ** 4 for mistake in solved.mistakes}
    for number in range(1, size + 1):
        name, answers, slips = f"student_{number:03}", {}, {}
        carelessness = rng.choice([0, 0.1, 0.2, 0.4])
        finished = len(solved.answers) - rng.choice([0] * 6 + [1, 3])
        for index, (exercise, answer) in enumerate(solved.answers.items()):
            known = [mistake for mistake in solved.mistakes if mistake.exercise == exercise]
            weights = [popularity[mistake] for mistake in known]
            if index >= finished:
                slips[exercise] = "not_started"
                continue
            if known and rng.random() < carelessness * (0.5 + max(weights)):
                (mistake,) = rng.choices(known, weights)
                answer, slips[exercise] = rng.choice(mistake.sources(answer)), mistake.name
            # No two students' code is the same, so a benchmark gains nothing from a cache.
            answers[exercise] = answer.replace("### BEGIN SOLUTION", f'_by = "{name}"', 1)
        notebook = notebook_with(week, answers)
        for cell, run in zip(notebook["cells"], executed["cells"], strict=True):
            if "outputs" in run:  # Real hand-ins are mostly pictures, by size.
                cell.update(outputs=run["outputs"], execution_count=run["execution_count"])
        yield Student(name, notebook, slips)


def hand_in(path: Path, notebook: Notebook) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook, indent=1), encoding="utf-8")


def main(folder: Path = FOLDER) -> int:
    shutil.rmtree(folder, ignore_errors=True)
    inbox = folder / "hand-ins"
    for student in students(WEEK, 30):
        hand_in(inbox / f"{student.name}.ipynb", student.notebook)
    cut_short = inbox / "student_030.ipynb"
    cut_short.write_bytes(cut_short.read_bytes()[:5000])
    print(f"Grading 30 generated hand-ins in {inbox}\n")
    return cli.main(["grade", WEEK, str(inbox), "--course", str(folder / "course")])


if __name__ == "__main__":
    raise SystemExit(main())
