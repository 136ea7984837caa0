"""Week 10's larger figures."""

from collections.abc import Callable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from course_utils.explorers.week10_data import faulty_servers, healthy_servers
from course_utils.figures.drawing import class_marks, grid_over, grid_points
from course_utils.figures.style import GREY, INK, ORANGE, show

Function = Callable[[np.ndarray], Any]


def plot_tumours(ax: Axes, X: np.ndarray, y: np.ndarray) -> None:
    ax.set(xlim=(5, 26), ylim=(-0.03, 0.19))
    ax.set(xlabel="x₁, radius of the nuclei", ylabel="x₂, dents in their outlines")
    for k, name in enumerate(["benign", "malignant"]):
        class_marks(ax, k, label=name, markersize=5 + 2 * k).set_data(*X[y == k].T)


def plot_servers(ax: Axes) -> None:
    ax.set(xlim=(0, 100), ylim=(0, 100), xlabel="x₁, processor load (%)", ylabel="x₂, memory (%)")
    class_marks(ax, 0, label="healthy", markersize=4, alpha=0.7).set_data(*healthy_servers().T)


def tumours(X_train: np.ndarray, X_val: np.ndarray, y_val: np.ndarray) -> None:
    """Plot the training set beside the validation set."""
    _, (left, right) = plt.subplots(1, 2, figsize=(8.4, 3.6))
    plot_tumours(left, X_train, np.zeros(len(X_train)))
    plot_tumours(right, X_val, y_val)
    left.set_title("Training: only normal examples")
    right.set_title("Validation: most anomalies lie far out")
    right.legend(loc="upper left")
    show("Benign tumours form one cloud. Most malignant ones lie above it and to its right.")


def density(X: np.ndarray, p: Function) -> None:
    """Plot the contours of the density `p` around the training examples."""
    _, ax = plt.subplots(figsize=(6.4, 4))
    plot_tumours(ax, X, np.zeros(len(X)))
    ax.set(title="Nearly all the training examples have p above 0.01", ylim=(-0.06, 0.12))
    ax.set_xlim(2, 22)
    lines = ax.contour(*_surface(ax, p), [1e-4, 1e-2, 1], colors=INK, linewidths=1)
    ax.clabel(lines, fmt="p = %g", manual=[(12, -0.01), (12, -0.03), (12, -0.05)])
    show("Three nested ellipses of equal density around the cloud of benign tumours.")


def two_detectors(classifier: Function, detector: Function) -> None:
    """Shade where each function is positive, which flags a server, and plot the faults."""
    figure, axes = plt.subplots(1, 2, figsize=(8.4, 4))
    titles = ["Classifier: flags what it was shown", "Detector: flags whatever is unfamiliar"]
    faults = {"overloaded": (1, "known"), "looping": (3, "new"), "stalled": (6, "new")}
    for ax, flags, title in zip(axes, [classifier, detector], titles, strict=True):
        plot_servers(ax)
        ax.set_title(title)
        surface = _surface(ax, flags)
        ax.contourf(*surface, [0, np.inf], colors=ORANGE, alpha=0.15, zorder=0)
        ax.contour(*surface, [0], colors=GREY, linewidths=1)
        for kind, (k, age) in faults.items():
            class_marks(ax, k, label=f"{kind} ({age})").set_data(*faulty_servers(kind).T)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    show(
        "A classifier flags a band at the top, which holds only the known fault. The detector "
        "flags everything outside an ellipse, which includes both new faults."
    )


def _surface(ax: Axes, function: Function) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    xs, ys = grid_over(ax, 80)
    return xs, ys, np.reshape(function(grid_points(xs, ys)), (len(ys), len(xs)))
