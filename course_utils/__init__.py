"""The learner's toolbox: checks, data, figures, explorers and a fast NumPy engine.

Each name is imported on first use, so that `import course_utils` costs next to nothing.
"""

from importlib import import_module
from typing import Any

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


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
