import json
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_utils.editions import lesson_cell_id
from course_utils.paths import NOTEBOOKS
from course_utils.workspace.lessons import copy_missing
from course_utils.workspace.merge import STUB
from course_utils.workspace.update import update
from grader.build.release import stamped

WEEK_2 = "week02/multivariate_regression.ipynb"
NEWEST = [cell.source for cell in nbformat.read(NOTEBOOKS / WEEK_2, 4).cells]


@pytest.fixture
def older():
    """Week 2 as an earlier edition: one cell and one contract read differently."""
    notebook = nbformat.read(NOTEBOOKS / WEEK_2, 4)
    rewritten = find(notebook, "X_raw = add_intercept")
    rewritten.source = "X_raw = add_intercept(features)  # as it used to read"
    rewritten.id = lesson_cell_id(rewritten.source)
    contract = find(notebook, "def hypothesis")
    contract.source = contract.source.replace("for each row of X", "as it used to read")
    return stamped(notebook)


def find(notebook, text):
    return next(cell for cell in notebook.cells if text in cell.source)


def answer(notebook, name, body):
    cell = find(notebook, f"def {name}")
    cell.source = cell.source.replace(STUB, f"    {body}")
    return cell.source


def insert_after(notebook, text, cell):
    notebook.cells.insert(notebook.cells.index(find(notebook, text)) + 1, cell)


def updated(folder, notebook):
    copy_missing(folder)
    (folder / WEEK_2).write_text(json.dumps(notebook))
    before = (folder / WEEK_2).read_bytes()
    (message,) = update(folder)
    assert (folder / re.search(r"kept as (.*)\.$", message)[1]).read_bytes() == before
    assert list(update(folder)) == []
    result = nbformat.read(folder / WEEK_2, 4)
    nbformat.validate(result)
    return [cell.source for cell in result.cells]


def test_an_untouched_lesson_becomes_the_new_one(tmp_path, older):
    assert updated(tmp_path, older) == NEWEST


def test_answers_and_own_cells_keep_their_places(tmp_path, older):
    mine = answer(older, "linear_cost", "return 0  # 我的答案")
    insert_after(older, "def linear_cost", new_markdown_cell("My note"))
    insert_after(older, "as it used to read", new_code_cell("X_raw.shape"))
    older.cells.append(new_code_cell("the_end = 1"))
    cells = updated(tmp_path, older)
    assert cells[cells.index(mine) + 1] == "My note"
    assert cells[cells.index("X_raw.shape") - 1].startswith("X_raw = add_intercept(features)\n")
    assert cells[-1] == "the_end = 1"
    assert len(cells) == len(NEWEST) + 3


def test_an_edited_lesson_cell_is_kept_after_the_course_s(tmp_path, older):
    cell = find(older, "guess = np.array")
    original, cell.source = cell.source, cell.source.replace("50, 0.1", "10, 0.2")
    cells = updated(tmp_path, older)
    assert cells[cells.index(original) + 1] == cell.source


def test_a_changed_contract_is_shown_above_the_answer(tmp_path, older):
    mine = answer(older, "hypothesis", "return 1")
    cells = updated(tmp_path, older)
    assert "for each row of X" in cells[cells.index(mine) - 1]


def test_work_begun_beside_the_stub_is_kept(tmp_path, older):
    cell = find(older, "def linear_cost")
    cell.source = cell.source.replace("    raise", "    m = len(y)\n    raise")
    assert cell.source in updated(tmp_path, older)


def test_a_copied_answer_cell_and_stripped_metadata_lose_nothing(tmp_path, older):
    first = answer(older, "linear_cost", "return 1")
    copy = new_code_cell(first + " + 1", metadata=find(older, "def linear_cost").metadata)
    insert_after(older, "def linear_cost", copy)
    cells = updated(tmp_path, older)
    assert cells[cells.index(first) + 1] == copy.source
    for index, cell in enumerate(older.cells):
        cell.metadata, cell.id = {}, f"other-{index}"
    older.metadata = {}
    cells = updated(tmp_path, older)
    assert cells[cells.index(first) + 1] == copy.source
    assert sum(cell == "check(linear_cost)" for cell in cells) == 1
    assert len(list((tmp_path / "week02/earlier").iterdir())) == 2


def test_a_note_in_the_docstring_of_an_unanswered_exercise_is_kept(tmp_path, older):
    cell = find(older, "def linear_cost")
    cell.source = cell.source.replace('"""', '"""Ask about this. ', 1)
    cells = updated(tmp_path, older)
    assert cell.source in cells and len(cells) == len(NEWEST)


@pytest.mark.parametrize("below", ["check(has_converged)", "check(add_intercept)"])
def test_a_moved_answer_stays_under_its_helper(tmp_path, older, below):
    answer(older, "linear_cost", "return helper()")
    moved = [find(older, "def linear_cost"), find(older, "check(linear_cost)")]
    older.cells = [cell for cell in older.cells if cell not in moved]
    mine = [new_code_cell("def helper(): ..."), *moved, new_code_cell("linear_cost")]
    for cell in reversed(mine):
        insert_after(older, below, cell)
    cells = updated(tmp_path, older)
    assert cells[cells.index(below) + 1 :][:4] == [cell.source for cell in mine]
    assert len(cells) == len(NEWEST) + 2


def test_an_answer_follows_a_section_that_the_course_has_moved(tmp_path, older):
    mine = answer(older, "polynomial_features", "return x")
    eighth, ninth, tenth = (older.cells.index(find(older, f"## {n}. ")) for n in (8, 9, 10))
    older.cells[eighth:tenth] = older.cells[ninth:tenth] + older.cells[eighth:ninth]
    stub = "def polynomial_features"
    assert updated(tmp_path, older) == [mine if stub in cell else cell for cell in NEWEST]


def test_no_stub_overrides_an_answer_merged_into_another_cell(tmp_path, older):
    mine = answer(older, "linear_cost", "return 1")
    older.cells.remove(find(older, mine))
    find(older, "check(hypothesis)").source += f"\n\n{mine}"
    cells = updated(tmp_path, older)
    assert [mine in cell for cell in cells if "def linear_cost" in cell] == [True]


def test_nothing_is_ever_overwritten(tmp_path):
    copy_missing(tmp_path)
    (tmp_path / WEEK_2).write_text("half a file")
    assert copy_missing(tmp_path) == []
    assert "cannot be read" in "".join(update(tmp_path))
    assert (tmp_path / WEEK_2).read_text() == "half a file"
