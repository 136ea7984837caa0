"""The course's algorithms in their fast form, in NumPy and SciPy.

Each name is imported on first use, so that only the SVM pays for loading SciPy.
"""

from course_utils.lazy import on_first_use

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
__getattr__, __dir__ = on_first_use(__name__, _HOMES)
