"""An explorer as it is usually built: `interact`, a new inline figure each time, scikit-learn."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import interact
from sklearn.cluster import KMeans
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from benchmarks.engine_rivals import svc
from course_utils.figures.drawing import grid_points
from course_utils.models.network import Network


def with_interact(week: str, name: str) -> None:
    """Show an explorer's figure and controls. This swaps the engine out for the whole kernel."""
    warnings.simplefilter("ignore")
    module = import_module(f"course_utils.explorers.{week}")
    vars(module).update(_ENGINE)
    explorer = getattr(module, name)()

    def redraw(**values: Any) -> None:
        result = explorer.compute(**values)
        state = list(result)[-1] if isinstance(result, Iterator) else result
        figure = plt.figure(figsize=explorer.canvas.figure.get_size_inches())
        caption = explorer.setup(figure)(state)
        plt.show()
        print(caption)

    for control in explorer.controls.values():
        control.unobserve(explorer._on_change, "value")
    interact(redraw, **explorer.controls)


def _network_steps(
    data: tuple[np.ndarray, np.ndarray], _: None, hidden: int, lam: float, **options: int
) -> Iterator[Network]:
    X, y = data
    model = MLPClassifier(hidden, "logistic", solver="lbfgs", alpha=lam, random_state=0)
    with threadpool_limits(1):  # with float32, its quickest setting
        model.set_params(max_iter=options["max_iter"]).fit(X, y[:, None] == np.unique(y))
    layers = zip(model.intercepts_, model.coefs_, strict=True)
    Theta1, Theta2 = (np.column_stack([bias, weights.T]) for bias, weights in layers)
    yield Network(Theta1, Theta2, np.unique(y), model.loss_, model.n_iter_, converged=True)


@dataclass
class _SVM:
    model: Any
    C: float
    sigma: float | None

    def __post_init__(self) -> None:
        self.predict, self.decision = self.model.predict, self.model.decision_function
        self.support, self.support_vectors = self.model.support_, self.model.support_vectors_
        if self.sigma is None:
            self.theta = np.append(self.model.intercept_, self.model.coef_)

    def decision_grid(self, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        return self.decision(grid_points(xs, ys)).reshape(len(ys), len(xs))


def _train_svm(X: np.ndarray, y: np.ndarray, C: float, sigma: Any = None, **_: Any) -> _SVM:
    return _SVM(svc(C, sigma).fit(X, y), C, sigma)


def _compress_image(image: np.ndarray, K: int, **_: Any) -> tuple[np.ndarray, np.ndarray]:
    model = KMeans(K, random_state=0).fit(image.reshape(-1, 3).astype(np.float32))
    return model.cluster_centers_.round().astype(np.uint8), model.labels_.reshape(image.shape[:2])


# scikit-learn has no batch gradient descent, so the α explorer keeps its NumPy loop.
_ENGINE: dict[str, Callable[..., Any]] = {
    "prepare_network": lambda X, y: (X.astype(np.float32), y),
    "network_steps": _network_steps,
    "train_svm": _train_svm,
    "compress_image": _compress_image,
}
