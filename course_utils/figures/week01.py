"""Week 1's larger figures."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from course_utils.data import PENGUIN_SPECIES, load_penguins
from course_utils.explorers.bowl import Bowl
from course_utils.figures.drawing import grid_points, plot_classes
from course_utils.figures.style import BLUE, GREY, INK, ORANGE, RED, show

MASS = "body mass (kg)"


def flock(ax: Axes, x: np.ndarray, y: np.ndarray, title: str) -> None:
    """Draw the penguins on axes that every picture of them shares."""
    ax.plot(x, y, ".", color=BLUE, alpha=0.45, markeredgewidth=0, markersize=7)
    ax.set(title=title, xlabel="x, flipper length beyond 20 cm", ylabel=f"y, {MASS}")
    ax.set(xlim=(-3.4, 3.6), ylim=(0, 8))


def two_questions() -> None:
    """Show a regression problem beside a classification problem."""
    table, species = load_penguins("flipper_length", "bill_length", "body_mass")
    _, (left, right) = plt.subplots(1, 2, figsize=(8.6, 3.6))
    left.plot(table[:, 0] / 10, table[:, 2] / 1000, ".", color=BLUE, alpha=0.6)
    left.set(title="How heavy is it? The answer is a number", ylabel=MASS)
    plot_classes(right, table[:, :2] / 10, species, PENGUIN_SPECIES, markersize=5)
    right.set(title="Which species is it? The answer is a class", ylabel="bill length (cm)")
    right.legend(loc="lower right")
    for ax in (left, right):
        ax.set_xlabel("flipper length (cm)")
    show(
        "Left: penguins' mass rises with flipper length. Right: three species form three groups "
        "by flipper length and bill length."
    )


def broadcasting() -> None:
    """Show how NumPy repeats a number, a row and a column to make shapes match."""
    examples = {
        "(3,) + a number\ngives (3,)": ([[1, 2, 3]], [[10]]),
        "(2, 3) + (3,)\ngives (2, 3)": ([[1, 2, 3], [4, 5, 6]], [[10, 20, 30]]),
        "(3,) + (3, 1)\ngives (3, 3)": ([[1, 2, 3]], [[10], [20], [30]]),
    }
    figure, ax = plt.subplots(figsize=(7.2, 3.7))
    figure.suptitle("Broadcasting repeats the smaller array (pale cells) until the shapes match")
    ax.set(xlim=(-4.2, 11.8), ylim=(6.9, -0.6), aspect="equal")
    ax.set_axis_off()
    top = 0.0
    for label, (first, second) in examples.items():
        total = np.add(first, second)
        middle = top + (len(total) - 1) / 2
        ax.text(-4.2, middle, label, va="center")
        for left, array, colour in [(0, first, BLUE), (4.5, second, ORANGE), (9, total, GREY)]:
            height, width = np.shape(array)
            for (row, column), value in np.ndenumerate(np.broadcast_to(array, total.shape)):
                real = row < height and column < width
                place = (left + column, top + row)
                cell = Rectangle((place[0] - 0.47, place[1] - 0.47), 0.94, 0.94, linewidth=0)
                cell.set(facecolor=colour, alpha=0.45 if real else 0.12)
                ax.add_patch(cell)
                ax.text(*place, str(value), ha="center", va="center", color=INK if real else GREY)
        for across, sign in [(3.25, "+"), (7.75, "=")]:
            ax.text(across, middle, sign, ha="center", va="center", fontsize=15)
        top += len(total) + 0.6
    show("Three sums of arrays, in which a number, a row and a column are repeated to fit.")


def fit(x: np.ndarray, y: np.ndarray, predictions: ArrayLike, title: str) -> None:
    """Plot the penguins, and a line through the predictions for them."""
    _, ax = plt.subplots()
    flock(ax, x, y, title)
    ax.set_ylim(2, 7)
    ends = [x.argmin(), x.argmax()]
    ax.plot(x[ends], np.ravel(predictions)[ends], color=RED, linewidth=3)
    show(f"Penguins' mass against flipper length, with a straight line. {title}.")


def bowl(x: np.ndarray, y: np.ndarray) -> None:
    """Show the cost of every line as a surface, and the same surface from above."""
    costs = Bowl.of(x, y)
    theta0, theta1 = np.linspace(0, 8, 61), np.linspace(-2.5, 3.5, 61)
    J = costs.cost(grid_points(theta0, theta1)).reshape(61, 61)
    figure = plt.figure(figsize=(8.6, 3.8))
    left, right = figure.add_subplot(121, projection="3d"), figure.add_subplot(122)
    left.plot_surface(*np.meshgrid(theta0, theta1), J, cmap="Blues", vmin=-3, ec=INK, lw=0.1)
    left.set(title="Every line has a cost, and they form a bowl", zlabel="cost J")
    left.view_init(28, -62)
    left.set_zticks([0, 5, 10, 15])
    right.contourf(theta0, theta1, J, np.arange(0, 19, 0.5), cmap="Blues", vmin=-1, vmax=26)
    right.clabel(right.contour(theta0, theta1, J, [0.5, 2, 4, 8], colors=INK, linewidths=0.7))
    right.plot(*costs.best, "*", color=INK, markersize=11)
    right.set_title("The same bowl from above; ★ is the bottom")
    for ax in (left, right):
        ax.set(xlabel="θ₀, intercept", ylabel="θ₁, slope")
    show("The cost over intercept and slope is a bowl, whose contours are nested ellipses.")
