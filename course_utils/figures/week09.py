"""Week 9's larger figures."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from numpy.typing import ArrayLike

from course_utils.data import PENGUIN_SPECIES
from course_utils.figures.drawing import mosaic, plot_classes
from course_utils.figures.style import BLUE, INK, show


def digit_sheet(ax: Axes, rows: ArrayLike, columns: int, animated: bool = False) -> AxesImage:
    """Show digits in ink on paper."""
    ax.set_axis_off()
    sheet = mosaic(np.asarray(rows), columns)
    return ax.imshow(sheet, "gray_r", vmin=0, vmax=1, interpolation="nearest", animated=animated)


def direction_sheet(ax: Axes, rows: np.ndarray, columns: int, animated: bool = False) -> AxesImage:
    """Show directions as pictures: red where they add ink, and blue where they remove it."""
    image = digit_sheet(ax, rows, columns, animated)
    image.set(cmap="RdBu_r", clim=(-0.18, 0.18))
    return image


def twins(pair: np.ndarray) -> None:
    """Plot the penguins' body mass against their flipper length."""
    _, ax = plt.subplots(figsize=(5.6, 3.6))
    ax.plot(*pair.T, "o", color=BLUE, markersize=4, alpha=0.6, markeredgewidth=0)
    ax.set(title="Two features, but nearly one fact")
    ax.set(xlabel="flipper length (mm)", ylabel="body mass (g)")
    show("Body mass against flipper length. The penguins lie close to a rising line.")


def penguin_map(Z: ArrayLike, species: np.ndarray) -> None:
    """Plot the penguins by their first two components."""
    _, ax = plt.subplots(figsize=(6.4, 3.8))
    plot_classes(ax, np.asarray(Z), species, PENGUIN_SPECIES)
    ax.set(title="Four measurements on one flat map", xlabel="z₁", ylabel="z₂", aspect="equal")
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    show("The penguins on their first two components. Gentoos stand apart along the first.")


def components(mu: np.ndarray, U: np.ndarray) -> None:
    """Show the mean digit, the first eight directions, and eight much later ones."""
    figure = plt.figure(figsize=(8.4, 2.7))
    axes = figure.subplot_mosaic("ab;.c", width_ratios=[1, 8.3])
    digit_sheet(axes["a"], mu[None], 1)
    axes["a"].set_title("Mean")
    for name, first, words in [("b", 0, "broad strokes"), ("c", 100, "fine ripples")]:
        direction_sheet(axes[name], U.T[first : first + 8], 8)
        axes[name].set_title(f"Components {first + 1} to {first + 8}: {words}")
    show("The mean digit, and components as pictures. Early ones are broad, and late ones fine.")


def failures() -> None:
    """Plot two generated sets with their first component, and what projecting on it leaves."""
    rng = np.random.default_rng(9)
    y, noise = np.arange(160) % 2, rng.normal(size=(160, 2))
    turns = np.pi * (y + rng.uniform(-0.42, 0.42, 160) + 0.5)
    # Each set is widest from left to right, and is mirrored to make that exactly so.
    sets = {
        "The label lies in a narrow direction": noise * [1.2, 0.1] + np.outer(y - 0.5, [0, 1]),
        "The data is curved": np.column_stack([2.8 * np.cos(turns), 1.3 * np.sin(turns)])
        + 0.05 * noise,
    }
    _, axes = plt.subplots(2, 2, figsize=(8.6, 3.3), sharex=True, height_ratios=[5, 1])
    for (top, bottom), (title, half) in zip(axes.T, sets.items(), strict=True):
        X, labels = np.vstack([half, half * [-1, 1]]), np.tile(y, 2)
        plot_classes(top, X, labels, markersize=5)
        top.axhline(X[:, 1].mean(), color=INK, linewidth=1.2, label="first component")
        top.set(title=title, ylabel="x₂", ylim=(-1.7, 2.3), xlim=(-3.8, 3.8))
        plot_classes(bottom, X * [1, 0], labels, markersize=5)
        bottom.set(xlabel="x₁, which is all that the projection keeps", yticks=[])
        bottom.spines["left"].set_visible(False)
    axes[0, 0].legend(loc="upper center", ncols=3)
    show("Two long bands and a ring. Projected on the first component, their classes are mixed.")
