"""Week 6's larger figures."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from course_utils.explorers.week06_data import FLOOR, powers, slant, true_temperature
from course_utils.figures.drawing import mosaic
from course_utils.figures.style import BLUE, GREY, INK, ORANGE, RED, show
from course_utils.models.linear import fit_ridge

DAY = np.linspace(0, 24, 241)
Curves = tuple[ArrayLike, ArrayLike]


def day_axes(ax: Axes, title: str) -> None:
    """Set up axes for temperatures, with the true curve on them."""
    ax.plot(DAY, true_temperature(DAY), ":", color=INK, linewidth=1.2, label="true curve")
    ax.set(title=title, xlabel="time of day (hours)", ylabel="temperature (°C)")
    ax.set(xlim=(0, 24), ylim=(2, 30), xticks=range(0, 25, 6))


def error_axes(ax: Axes, title: str, xlabel: str, **style: Any) -> tuple[Line2D, Line2D]:
    """Set up axes for errors, and return an empty training curve and validation curve."""
    ax.set(title=title, xlabel=xlabel, ylabel="error (log scale)", yscale="log", ylim=(0.1, 100))
    ax.set_yticks([0.1, 1, 10, 100], ["0.1", "1", "10", "100"])
    (train,) = ax.plot([], [], "o-", color=BLUE, markersize=4, label="training", **style)
    (val,) = ax.plot([], [], "^-", color=ORANGE, markersize=5, label="validation", **style)
    ax.axhline(FLOOR, color=INK, linestyle=":", linewidth=1.2, label="noise floor")
    return train, val


def three_fits(hours: np.ndarray, y: np.ndarray) -> None:
    """Plot polynomials of degree 1, 4 and 12 through the readings."""
    figure, axes = plt.subplots(1, 3, figsize=(8.6, 3.1), sharey=True)
    figure.suptitle("The higher the degree, the closer the fit to these 30 readings")
    for ax, degree in zip(axes, (1, 4, 12), strict=True):
        day_axes(ax, f"degree {degree}")
        ax.plot(hours, y, "o", color=BLUE, markersize=4)
        ax.plot(DAY, powers(DAY, degree) @ fit_ridge(powers(hours, degree), y), color=RED)
        ax.label_outer()
    axes[0].legend(loc="upper left")
    show("Temperature through a day, fitted by a line, a smooth curve and a wildly wiggling one.")


def lambda_curve(lams: np.ndarray, errors: Curves) -> None:
    """Plot the training and validation errors against λ."""
    _, ax = plt.subplots()
    lines = error_axes(ax, "The validation error is lowest at a middling λ", "λ (log scale)")
    for line, values in zip(lines, errors, strict=True):
        line.set_data(lams, np.ravel(values))
    ax.set(xscale="log", xlim=(lams.min() / 2, lams.max() * 2))
    ax.text(0.03, 0.8, "high variance", transform=ax.transAxes)
    ax.text(0.97, 0.8, "high bias", transform=ax.transAxes, horizontalalignment="right")
    ax.legend(loc="lower right")
    show("As λ grows the training error rises, while the validation error falls and then rises.")


def learning_curves(simple: Curves, flexible: Curves) -> None:
    """Plot the learning curves of a straight line and of a polynomial of degree 12."""
    _, axes = plt.subplots(1, 2, figsize=(8.6, 3.6), sharey=True)
    titles = "Degree 1: both errors end up high", "Degree 12: a wide gap remains"
    for ax, title, errors in zip(axes, titles, (simple, flexible), strict=True):
        lines = error_axes(ax, title, "number of training examples")
        for line, values in zip(lines, errors, strict=True):
            line.set_data(np.arange(np.size(values)) + 1, np.ravel(values))
        ax.set_xlim(0, np.size(errors[0]) + 1)
        ax.label_outer()
    axes[0].legend(loc="lower right")
    show("Two learning curves. The line's errors are both high, and the polynomial's far apart.")


def missed_eights(missed: np.ndarray, found: np.ndarray) -> None:
    """Show the eights that were missed, and count three traits among them and the others."""
    figure, axes = plt.subplot_mosaic("ac;bc", figsize=(8.6, 4.4), width_ratios=[3, 2])
    figure.suptitle("The missed eights are more often thin, and less often lean right")
    bars = axes["c"]
    groups = [("a", "missed", missed, RED, -0.19), ("b", "found", found, BLUE, 0.19)]
    for panel, name, images, colour, offset in groups:
        axes[panel].imshow(mosaic(images, 13), cmap="gray_r", vmin=0, vmax=1)
        axes[panel].set_title(f"{len(images)} {name}", color=colour)
        axes[panel].set_axis_off()
        ink = images.sum(axis=1)
        counts = np.sum([slant(images) < 0.1, ink < 60, ink > 110], axis=1)
        drawn = bars.barh(np.arange(3) + offset, 100 * counts / len(images), 0.36, color=colour)
        bars.bar_label(drawn, [f"{count} {name}" for count in counts], padding=3, fontsize=9)
    bars.set_yticks(range(3), ["upright, or\nleaning left", "thin strokes", "thick strokes"])
    bars.set(xlabel="share of the group (%)", xlim=(0, 70), ylim=(2.6, -0.6))
    bars.spines["left"].set_color(GREY)
    show("The eights that were missed and found, and how many are upright, thin or thick.")
