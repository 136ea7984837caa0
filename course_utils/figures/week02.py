"""Week 2's larger figures."""

import matplotlib.pyplot as plt
import numpy as np

from course_utils.figures.style import BLUE, show


def houses(features: np.ndarray, y: np.ndarray) -> None:
    """Plot price against area, bedrooms and year."""
    figure, axes = plt.subplots(1, 3, figsize=(8.6, 3.1), sharey=True)
    figure.suptitle("Price rises with each feature, but no single one explains it")
    names = ["living area (sq ft)", "bedrooms", "year built"]
    for ax, column, name in zip(axes, features.T, names, strict=True):
        ax.plot(column, y, ".", color=BLUE, alpha=0.25, markersize=4)
        ax.set_xlabel(name)
    axes[0].set_ylabel("price ($1000s)")
    show("Three scatter plots of house price, against living area, bedrooms and year built.")


def cost_curves(curves: dict[float, np.ndarray]) -> None:
    """Plot the cost after each step, for each learning rate."""
    _, ax = plt.subplots(figsize=(7.4, 3.8))
    for index, (alpha, costs) in enumerate(curves.items()):
        steps = np.arange(1, np.size(costs) + 1)
        style = ["-", "--", "-.", ":"][index % 4]
        ax.plot(steps, np.ravel(costs), linestyle=style, label=f"α = {alpha:g}")
    ax.set(title="A larger α reaches the bottom in fewer steps", xlabel="step", ylabel="cost J")
    ax.set_ylim(bottom=0)
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    show("Cost against step for several learning rates. The larger the rate, the faster it falls.")
