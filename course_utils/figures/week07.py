"""Week 7's larger figures."""

import matplotlib.pyplot as plt
import numpy as np

from course_utils.explorers.week07_data import PENGUIN_AXES, SPECIES
from course_utils.figures.drawing import backdrop, grid_over, level_lines, plot_classes, tints
from course_utils.figures.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, show
from course_utils.models.svm import SVM


def three_lines(X: np.ndarray, y: np.ndarray) -> None:
    """Plot two species, and three lines that each separate them."""
    _, ax = plt.subplots(figsize=(6.2, 4))
    plot_classes(ax, X, y, SPECIES)
    ax.set(xlim=(-2.6, 2.6), ylim=(-2.2, 2.8), aspect="equal", **PENGUIN_AXES)
    ax.set_title("Three lines, and not one mistake among them")
    # Each line: its name, its angle, and how far across the gap it lies.
    lines = [("A", 24, 0.2, PURPLE, "--"), ("B", 48, 0.5, INK, "-"), ("C", 82, 0.8, GREEN, ":")]
    for name, degrees, share, colour, style in lines:
        along = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
        across = along[::-1] * [1, -1]
        offset = np.interp(share, [0, 1], [(X[y == 0] @ across).max(), (X[y == 1] @ across).min()])
        ends = offset * across + np.outer([-5, 5], along)
        ax.plot(*ends.T, color=colour, linestyle=style, label=f"line {name}")
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    show("Two groups of penguins, with three lines between them. Only line B keeps clear of both.")


def hinges(z: np.ndarray, cost1: np.ndarray, cost0: np.ndarray) -> None:
    """Plot the two hinge costs beside the logistic costs that they replace."""
    figure, axes = plt.subplots(1, 2, figsize=(8, 3), sharey=True)
    figure.suptitle("The hinge reaches zero, and the logistic cost never does")
    for ax, label, cost, colour in zip(axes, (1, 0), (cost1, cost0), (ORANGE, BLUE), strict=True):
        ax.plot(z, np.logaddexp(0, -z if label else z), "--", color=GREY, label="logistic")
        ax.plot(z, np.ravel(cost), color=colour, linewidth=3, label=f"cost{label}")
        ax.set_xlabel(f"score z of an example with y = {label}")
        ax.legend(loc="upper center")
    axes[0].set_ylabel("cost")
    show("For each label, the smooth logistic cost and the hinge: a slope joined to a flat zero.")


def boundary(model: SVM, X: np.ndarray, y: np.ndarray, title: str) -> None:
    """Plot two classes, with a model's boundary, its margin and its support vectors."""
    _, ax = plt.subplots(figsize=(6.8, 4))
    ax.margins(0.1)
    plot_classes(ax, X, y)
    ax.set(title=title, xlabel="x₁ (scaled)", ylabel="x₂ (scaled)", aspect="equal")
    xs, ys = grid_over(ax)
    scores = model.decision_grid(xs, ys)
    backdrop(ax).set_data(tints(scores >= 0))
    ax.plot(*level_lines(xs, ys, scores, 0), color=INK, label="z = 0")
    ax.plot(*level_lines(xs, ys, scores, -1, 1), "--", color=INK, linewidth=0.8, label="z = ±1")
    ring = {"fillstyle": "none", "markersize": 10, "markeredgewidth": 0.7, "color": INK}
    ax.plot(*model.support_vectors.T, "o", label="support vector", **ring)  # type: ignore[arg-type]
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    show(f"Two classes with an SVM's boundary, margin and support vectors. {title}.")
