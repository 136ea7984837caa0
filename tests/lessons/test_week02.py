"""Week 2's new houses suit a right answer that scales a copy of them."""

import runpy

import nbformat
import numpy as np
import pytest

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
