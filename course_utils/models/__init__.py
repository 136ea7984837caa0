"""The course's algorithms in their fast form, in NumPy and SciPy.

Each name is imported on first use, so that only the SVM pays for loading SciPy.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "train_network": "network",
    "network_steps": "network",
    "Network": "network",
    "prepare_network": "network_data",
    "train_svm": "svm",
    "SVM": "svm",
    "kmeans": "clustering",
    "kmeans_steps": "clustering",
    "Clustering": "clustering",
    "compress_image": "compression",
    "ConvergenceWarning": "running",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
