"""The learner's toolbox: checks, data, figures, explorers and a fast NumPy engine.

Each name is imported on first use, so that `import course_utils` costs next to nothing.
"""

from course_utils.lazy import on_first_use

_HOMES = {
    "check": "checking.check",
    "start_lesson": "lesson",
    "show": "figures.style",
    "progress": "workspace.progress",
    "load_digits": "data",
    "load_table": "tables",
    "train_network": "models",
    "train_svm": "models",
    "kmeans": "models",
    "compress_image": "models",
}

__all__ = list(_HOMES)
__getattr__, __dir__ = on_first_use(__name__, _HOMES)
