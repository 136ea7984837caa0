"""Week 4's larger figures."""

from itertools import pairwise, product

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import ArrayLike

from course_utils.figures.drawing import mosaic
from course_utils.figures.style import BLUE, GREY, INK, show


def digits(X: np.ndarray, y: np.ndarray) -> None:
    """Show six examples of each digit, beside the pixels of the first one."""
    _, (left, right) = plt.subplots(1, 2, figsize=(8, 3.6), width_ratios=[1.67, 1])
    chosen = np.column_stack([np.flatnonzero(y == k)[:6] for k in range(10)])
    left.imshow(mosaic(X[chosen.ravel()], 10), cmap="gray_r")
    left.set(title="Ten classes, each written in many ways", yticks=[], frame_on=False)
    left.set(xticks=21 * np.arange(10) + 10, xticklabels=range(10), xlabel="label")
    right.imshow(X[0].reshape(20, 20), cmap="gray_r", interpolation="nearest")
    right.set(title="Each pixel is a feature", xticks=[0, 19], yticks=[0, 19])
    right.set(xlabel="column", ylabel="row")
    show("Six handwritten examples of each digit, and one digit enlarged to show its pixels.")


def confusion(counts: ArrayLike) -> None:
    """Draw a confusion matrix, with its mistakes in red."""
    table = np.asarray(counts, dtype=int)
    diagonal = np.eye(len(table), dtype=bool)
    _, ax = plt.subplots(figsize=(4.9, 4.7))
    ax.imshow(np.where(diagonal, table, np.nan), cmap="Blues", vmin=0, vmax=3 * table.max())
    worst = max(table[~diagonal].max(), 1)
    ax.imshow(np.where(diagonal, np.nan, table), cmap="Reds", vmin=0, vmax=1.7 * worst)
    for (row, column), count in np.ndenumerate(table):
        ax.text(column, row, f"{count}" if count else "", ha="center", va="center")
    ax.set(title="Mistakes gather among digits that look alike", frame_on=False)
    ax.set(xlabel="prediction", ylabel="label", xticks=range(len(table)), yticks=range(len(table)))
    show("A confusion matrix of the digits: large counts on the diagonal and a few beside it.")


def layers() -> None:
    """Draw a network with two inputs, four hidden units and three outputs."""
    units: list[dict[float, str]] = [
        {0.5: "+1", 1.5: "$x_1$", 2.5: "$x_2$"},
        {-0.5: "+1"} | {j - 0.5: f"$a^{{(2)}}_{j}$" for j in (1, 2, 3, 4)},
        {j: f"$a^{{(3)}}_{j}$" for j in (1, 2, 3)},
    ]
    _, ax = plt.subplots(figsize=(7.2, 4))
    ax.set(title="Every unit listens to the whole layer before it")
    ax.set(xlim=(-0.3, 2.3), ylim=(4.5, -1.1))
    ax.set_axis_off()
    for layer, (sources, targets) in enumerate(pairwise(units)):
        fed = [place for place, name in targets.items() if name != "+1"]
        for ends in product(sources, fed):
            ax.plot([layer, layer + 1], ends, color=BLUE, linewidth=0.8, alpha=0.7)
        words = rf"$\Theta^{{({layer + 1})}}$, shape ({len(fed)}, {len(sources)})"
        ax.text(layer + 0.5, -0.55, words, ha="center")
    for layer, kind in enumerate(["input", "hidden", "output"]):
        ax.text(layer, 4.35, f"layer {layer + 1}: {kind}", ha="center")
        for place, name in units[layer].items():
            ax.plot(layer, place, "o", markersize=33, mfc="w", mec=GREY if name == "+1" else INK)
            ax.text(layer, place, name, ha="center", va="center")
    show("A network of three layers. The input and hidden layers each have a bias unit.")
