"""Week 5's larger figures."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from course_utils.figures.drawing import mosaic
from course_utils.figures.style import BLUE, GREY, INK, RED, show


def digits(X: np.ndarray) -> None:
    """Show the first hundred digits."""
    _, ax = plt.subplots(figsize=(8, 2.5))
    ax.imshow(mosaic(X[:100], 20), cmap="gray_r")
    ax.set_title("No two people write a digit in the same way")
    ax.set_axis_off()
    show("A hundred handwritten digits in five rows.")


def tiny_network(x: np.ndarray, Theta1: np.ndarray, Theta2: np.ndarray) -> None:
    """Draw a network with two units in each layer, and write each weight on its connection."""
    _, ax = plt.subplots(figsize=(7.6, 3.7))
    ax.set(title="Each weight joins one unit to one unit of the next layer")
    ax.set(xlim=(-0.3, 2.3), ylim=(2.85, -0.45))
    ax.set_axis_off()
    for layer, Theta in enumerate([Theta1, Theta2]):
        for (row, source), weight in np.ndenumerate(Theta):
            colour, along = (BLUE, RED)[row], 0.27
            ax.plot([layer, layer + 1], [source, row + 1], ["-", "--"][row], color=colour, lw=1.2)
            spot = layer + along, source + along * (row + 1 - source)
            _label(ax, *spot, f"{weight:g}", bbox={"fc": "w", "ec": colour, "boxstyle": "round"})
    units = [
        ["+1", f"$x_1$ = {x[0]:g}", f"$x_2$ = {x[1]:g}"],
        ["+1", "$a^{(2)}_1$", "$a^{(2)}_2$"],
        ["", "$a^{(3)}_1$", "$a^{(3)}_2$"],
    ]
    for layer, name in enumerate(["input", "hidden", "output"]):
        _label(ax, layer, 2.65, f"layer {layer + 1}: {name}")
        for place, text in enumerate(units[layer]):
            if text:
                ax.plot(layer, place, "o", markersize=50, mfc="w", mec=INK if place else GREY)
                _label(ax, layer, place, text)
    _label(ax, 0.55, 0, r"$\Theta^{(1)}$", fontsize=13)
    _label(ax, 1.55, 0, r"$\Theta^{(2)}$", fontsize=13)
    show("A network with two inputs, two hidden units and two outputs, and its twelve weights.")


def _label(ax: Axes, x: float, y: float, text: str, **style: object) -> None:
    ax.text(x, y, text.replace("-", "−"), ha="center", va="center").set(**style)


def own_scales(weights: np.ndarray) -> np.ndarray:
    """Scale each row to fill -1..1, but leave rows that are all but unused pale."""
    peaks = np.abs(weights).max(axis=1, keepdims=True)
    return weights / np.maximum(peaks, max(0.3 * peaks.max(), 0.01))


def hidden_units(Theta1: ArrayLike) -> None:
    """Show each hidden unit's weights as a picture."""
    _, ax = plt.subplots(figsize=(4.8, 5))
    ax.imshow(mosaic(own_scales(np.asarray(Theta1)[:, 1:]), 5), cmap="RdBu_r", vmin=-1, vmax=1)
    ax.set(title="Hidden units look for strokes, not whole digits", xticks=[], yticks=[])
    ax.set(xlabel="red: ink excites the unit.  blue: ink calms it", frame_on=False)
    show("The weights of 25 hidden units as pictures, with red and blue strokes and patches.")


def misread(X: np.ndarray, y: np.ndarray, y_pred: np.ndarray) -> None:
    """Show the first 24 digits that were predicted wrongly."""
    figure, axes = plt.subplots(2, 12, figsize=(8.6, 2.4))
    figure.suptitle("Some mistakes are forgivable, and some are not (label → prediction)")
    for ax in axes.flat:
        ax.set_axis_off()
    for ax, i in zip(axes.flat, np.flatnonzero(y != y_pred), strict=False):
        ax.imshow(X[i].reshape(20, 20), cmap="gray_r")
        ax.set_title(f"{y[i]} → {y_pred[i]}", loc="center", fontsize=10, fontweight="normal")
    show("Handwritten digits that the network misreads, each with its label and the prediction.")
