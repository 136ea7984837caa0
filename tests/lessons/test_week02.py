"""What is particular to week 2: its new houses, and its explorer on a learner's data."""

import runpy

import nbformat
import numpy as np
import pytest

from course_utils.data import load_houses
from course_utils.explorers.week02 import learning_rate
from grader.reference import SOLUTIONS, solution_path


def test_scaling_a_copy_of_the_new_houses_keeps_the_fractions():
    cells = nbformat.read(solution_path("week02"), 4).cells
    (source,) = (cell.source for cell in cells if cell.source.startswith("new_houses"))
    variants = runpy.run_path(str(SOLUTIONS / "week02" / "variants.py"))
    predict = variants["predict_price__column_by_column"]
    model = {"theta": np.array([180, 60, 0, 0]), "mu": [1500, 3, 1970], "sigma": [500, 1, 30]}
    notebook = {"np": np, "predict_price": predict, **model}
    exec(source, notebook)
    assert predict(notebook["new_houses"], **model) == pytest.approx([216, 216])


def test_own_data_too_wide_for_any_alpha_is_told_to_scale():
    explorer = learning_rate(*load_houses("area"))
    explorer.set(alpha=0.001)
    assert "Diverging" in explorer.caption and "scale the feature" in explorer.caption
    explorer.set(alpha=0.3, scaled=True)
    assert explorer.caption.startswith("Converged") and "scale" not in explorer.caption
