"""Setting up a lesson's kernel: the plot style, and one calm line for work not started yet."""

import ast
import linecache
import traceback
from types import TracebackType
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.core.getipython import get_ipython

from course_utils.checking.key import stored_weeks
from course_utils.figures.style import use_style

# Each name that a cell would have set, and the exercise that the cell is waiting for.
_waiting: dict[str, str] = {}


def start_lesson() -> None:
    """Set the look of figures and arrays, and quieten cells that need an unsolved exercise."""
    use_style()
    np.set_printoptions(precision=4, suppress=True, legacy="1.25")  # 0.5, not np.float64(0.5)
    if shell := get_ipython():
        shell.set_custom_exc((NotImplementedError, NameError), _explain)


def _explain(
    shell: Any, kind: type, error: Exception, trace: TracebackType, tb_offset: int | None = None
) -> None:
    frames = [frame for frame, _ in traceback.walk_tb(trace) if frame.f_globals is shell.user_ns]
    if isinstance(error, NameError):
        needed = _waiting.get(error.name or "")
    else:
        needed = frames[-1].f_code.co_name if frames else None
    if needed not in stored_weeks():
        shell.showtraceback((kind, error, trace), tb_offset=tb_offset)
        return
    cell = shell.transform_cell("".join(linecache.getlines(frames[0].f_code.co_filename)))
    for node in ast.walk(ast.parse(cell)):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            _waiting[node.id] = needed
        elif isinstance(node, ast.FunctionDef):
            _waiting[node.name] = needed
    plt.close("all")  # or a half-drawn figure would follow the line
    if isinstance(error, NameError):
        print(f"○ This cell needs an earlier one, which is waiting for {needed}.")
    else:
        print(f"○ This cell needs {needed}, which is not started yet.")
