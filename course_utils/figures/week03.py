"""Week 3's larger figures, and the map of probabilities that its explorers share."""

from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from course_utils.explorers.week03_data import POT_AXES, POT_NAMES, Curve, pots
from course_utils.figures.drawing import backdrop, grid_over, level_lines, plot_classes, tints
from course_utils.figures.style import GREEN, GREY, INK, RED, show
from course_utils.models.linear import fit_logistic, fit_ridge, sigmoid, with_ones

TUMOUR_NAMES = ("benign", "malignant")

Scores = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""Gives the score over a grid, from the values along each axis."""


def probability_map(ax: Axes, *, animated: bool) -> Callable[[Scores], None]:
    """Return a call that shades `ax` from blue through white to orange, and draws the boundary."""
    xs, ys = grid_over(ax, 160)
    ends = tints(np.arange(2)).astype(float)
    shades = np.linspace([ends[0], [255] * 4], [[255] * 4, ends[1]], 64)
    palette = np.concatenate([shades[:, 0], shades[:, 1]]).astype(np.uint8)
    image = backdrop(ax, animated=animated)
    (boundary,) = ax.plot([], [], color=INK, linewidth=1.6, animated=animated)

    def paint(scores: Scores) -> None:
        z = scores(xs, ys)
        image.set_data(palette[(127.9 * sigmoid(z)).astype(int)])
        boundary.set_data(*level_lines(xs, ys, z, 0))

    return paint


def tumours(features: np.ndarray, y: np.ndarray) -> None:
    """Plot the tumours by radius and texture."""
    _, ax = plt.subplots()
    plot_classes(ax, features, y, TUMOUR_NAMES, markersize=5)
    ax.set(title="Malignant tumours have larger, more mottled nuclei")
    ax.set(xlabel="mean radius (image units)", ylabel="mean texture (spread of grey levels)")
    ax.legend()
    show("Tumours by radius and texture. The malignant ones lie to the right, with some overlap.")


def line_and_sigmoid(radius: np.ndarray, y: np.ndarray) -> None:
    """Fit the labels to the radius with a straight line, and with a sigmoid."""
    _, ax = plt.subplots(figsize=(7, 3.6))
    plot_classes(ax, np.column_stack([radius, y]), y, TUMOUR_NAMES, alpha=0.5)
    X, grid = with_ones(radius), with_ones(np.linspace(6, 29, 200))
    ax.plot(grid[:, 1], grid @ fit_ridge(X, y), "--", color=RED, label="linear regression")
    ax.plot(grid[:, 1], sigmoid(grid @ fit_logistic(X, y)), color=INK, label="logistic regression")
    ax.axhspan(0, 1, color=GREY, alpha=0.1, linewidth=0)
    ax.set(title="A straight line leaves the range from 0 to 1", ylim=(-0.5, 2))
    ax.set(xlabel="mean radius (image units)", ylabel="label, and prediction")
    ax.legend(loc="upper left")
    show("Labels against radius. A line runs below 0 and above 1, and an S-shaped curve does not.")


def two_costs() -> None:
    """Show the two faults of squared error, on one example and on six."""
    _, (left, right) = plt.subplots(1, 2, figsize=(8.6, 3.4))
    z = np.linspace(-7, 5, 200)
    left.plot(z, (sigmoid(z) - 1) ** 2, "--", color=RED, label="squared error")
    left.plot(z, np.logaddexp(0, -z), color=GREEN, label="logistic cost")
    left.set(title="Squared error is flat when badly wrong", ylabel="cost", ylim=(0, 4))
    left.set_xlabel("score z of one example with y = 1")
    x, y = np.array([1, 1, 1, 1, 1, 20]), np.array([1, 1, 1, 1, 0, 0])
    thetas = np.linspace(-1.5, 4, 400)
    scores = np.outer(thetas, x)
    squared = np.mean((sigmoid(scores) - y) ** 2, axis=1)
    right.plot(thetas, squared, "--", color=RED)
    trap = np.argmin(np.where(thetas > 0.5, squared, np.inf))
    arrow = {"arrowstyle": "->", "color": INK}
    right.annotate("local minimum", (thetas[trap], squared[trap]), (1.6, 0.38), arrowprops=arrow)
    bottom = squared.argmin()
    right.annotate("lowest", (thetas[bottom], squared[bottom]), (0.8, 0.24), arrowprops=arrow)
    right.set(title="It can also have a false bottom", ylabel="mean squared error")
    right.set_xlabel("θ, in h = g(θx), on six made-up examples")
    left.legend()
    show("Unlike the logistic cost, squared error levels off for bad scores. It can have two dips.")


def three_fits() -> None:
    """Fit the pots with degrees 1, 2 and 6, without a penalty."""
    figure, axes = plt.subplots(1, 3, figsize=(9, 3.9), sharey=True)
    for ax, degree, name in zip(axes, (1, 2, 6), ("underfits", "fits", "overfits"), strict=True):
        curve = Curve(degree, 0)
        marks = plot_classes(ax, *pots(), POT_NAMES)
        ax.set(aspect="equal", **POT_AXES)
        ax.set_title(f"Degree {degree} {name}\n{curve.training:.0%} training, {curve.new:.0%} new")
        ax.label_outer()
        probability_map(ax, animated=False)(curve.scores)
    figure.legend(handles=marks, loc="outside lower left", ncols=2)
    show("Three boundaries among the pots: a useless line, an oval, and a contorted curve.")
