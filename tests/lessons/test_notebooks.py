"""The generated notebooks: fresh, free of answers, complete, and calm when untouched."""

import re
from functools import cache
from itertools import pairwise

import nbformat
import pytest
from nbclient import NotebookClient

from course_utils.checking.key import STORED
from course_utils.exercises import exercises, weeks
from course_utils.paths import NOTEBOOKS
from grader.build.staleness import is_stale
from grader.reference import reference, solution_path

pytestmark = pytest.mark.parametrize("week", weeks())


def learner_path(week):
    return NOTEBOOKS / week / solution_path(week).name


def squeezed(text):
    return re.sub(r"\s+", "", text)


@cache
def all_that_learners_get():
    notebooks = [nbformat.read(path, 4) for path in NOTEBOOKS.rglob("*.ipynb")]
    cells = [cell.source for notebook in notebooks for cell in notebook.cells]
    stored = [path.read_text(encoding="utf-8") for path in STORED.rglob("*.json")]
    return squeezed("".join(cells + stored))


def test_generated_files_are_fresh(week):
    assert not is_stale(week), "run `make build`"


def test_no_answer_code_reaches_learners(week):
    assert [path.name for path in (NOTEBOOKS / week).glob("[!.]*")] == [solution_path(week).name]
    assert not any(cell.get("outputs") for cell in nbformat.read(learner_path(week), 4).cells)
    for answer in reference(week).answers.values():
        body = answer.partition("### BEGIN SOLUTION")[2].partition("### END SOLUTION")[0]
        assert squeezed(body) not in all_that_learners_get()
        for line in map(squeezed, body.splitlines()):
            if len(line) > 20 and re.search(r"[-+*/@(]", line) and not line.endswith(":"):
                assert line not in all_that_learners_get()


def test_the_lesson_has_every_part(week):
    cells = nbformat.read(solution_path(week), 4).cells
    for cell, following in pairwise(cells):
        if cell.id in exercises(week):
            assert following.source.count("<summary>Hint") in (2, 3), cell.id
        if "explorer" in cell.metadata.get("tags", ()):
            assert following.source.startswith("<details>"), "an explorer's answer follows it"
    assert sum("explorer" in cell.metadata.get("tags", ()) for cell in cells) == 3
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert not re.search(r"</summary>(?!\n\n)", prose), "a fold needs a blank line"
    assert all(part in prose for part in ("## What you learnt", "scikit-learn", "中文"))
    points = sum(exercise.max_points for exercise in exercises(week).values())
    assert f"worth {points} points" in prose


def test_links_lead_somewhere(week):
    for cell in nbformat.read(learner_path(week), 4).cells:
        for target in re.findall(r"\]\(([^)]+\.ipynb)\)", cell.source):
            assert (NOTEBOOKS / week / target).exists()


def test_every_picture_has_a_text_alternative(week):
    for cell in nbformat.read(solution_path(week), 4).cells:
        for output in cell.get("outputs", ()):
            if "image/png" in output.get("data", ()):
                assert output.metadata.get("image/png", {}).get("alt"), cell.source


def test_run_all_on_an_untouched_notebook_stays_calm(week, tmp_path):
    notebook = nbformat.read(learner_path(week), 4)
    NotebookClient(notebook, timeout=120, coalesce_streams=True).execute(cwd=tmp_path)
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            assert output.get("name") != "stderr", cell.source
            if output.output_type == "error":
                assert cell.id.startswith("check_"), (cell.source, output.evalue)
                assert re.fullmatch(r"○ .*: not started yet", "\n".join(output.traceback))
            if "○" in output.get("text", ""):
                assert len(cell.outputs) == 1 and output.text.count("\n") == 1, cell.source
        if "explorer" in cell.metadata.get("tags", ()):
            assert "application/vnd.jupyter.widget-view+json" in cell.outputs[0].data
