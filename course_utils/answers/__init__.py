"""Finding an answer in a learner's notebook, and running just the code that it needs.

    notebook = Notebook(read_cells(cells))
    version = next(notebook.versions("linear_cost"), None)
    linear_cost = run(version.program).get("linear_cost")

Nothing here goes by cell metadata, which learners lose, and nothing here confines what it runs.
"""

from course_utils.answers.cells import Cell, Statement, parse, read_cells
from course_utils.answers.notebook import Notebook, Version
from course_utils.answers.program import Program, run

__all__ = ["Cell", "Notebook", "Program", "Statement", "Version", "parse", "read_cells", "run"]
