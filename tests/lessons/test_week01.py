"""Week 1's explorers and last prediction do what the lesson says of them."""

import itertools
import runpy

import nbformat
import numpy as np
import pytest

from course_utils.explorers import week01
from grader.reference import SOLUTIONS, reference, solution_path


def test_the_bottom_can_be_reached_by_hand():
    explorer = week01.line_by_hand(mine=reference("week01").function("line_cost"))
    explorer.set(theta0=4.15, theta1=0.5, compare=True)
    assert explorer.caption.startswith("J = 0.077")
    assert "found the bottom" in explorer.caption and "agrees" in explorer.caption


@pytest.mark.parametrize(
    ("alpha", "pace"),
    [(0.05, "Creeping"), (0.5, "Spot on"), (0.9, "Overshooting"), (1.02, "Diverging")],
)
def test_the_steps_are_those_of_the_exercise(alpha, pace):
    explorer = week01.step_size(mine=reference("week01").function("line_gradient"))
    explorer.set(alpha=alpha, compare=True)
    assert explorer.caption.startswith(pace) and "agrees" in explorer.caption


def test_the_start_matters_only_in_the_dented_bowl():
    explorer = week01.starting_point()
    for theta0, theta1 in itertools.product((0, 8), (-2.5, 3.5)):
        explorer.set(theta0=theta0, theta1=theta1, dented=False)
        assert "reached the bottom" in explorer.caption
        explorer.set(dented=True)
        assert "stuck in a dent" in explorer.caption


def test_a_line_that_fills_a_copy_of_x_weighs_the_new_penguins(capsys):
    cells = nbformat.read(solution_path("week01"), 4).cells
    (source,) = (cell.source for cell in cells if cell.source.startswith("new_flippers"))
    line = runpy.run_path(str(SOLUTIONS / "week01" / "variants.py"))["line__filled_in"]
    exec(source, {"np": np, "line": line, "theta0": 4.2, "theta1": 0.5})
    assert capsys.readouterr().out == "[ 5.2 -0.8]\n"
