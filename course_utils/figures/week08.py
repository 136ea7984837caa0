"""Week 8's larger figures."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from course_utils.explorers.week08_data import awkward_shapes
from course_utils.figures.drawing import class_marks
from course_utils.figures.style import GREY, INK, show
from course_utils.models.clustering import kmeans

PENGUIN_AXES = ("bill length (scaled)", "flipper length (scaled)")


def centroid_marks(ax: Axes, animated: bool = False) -> Line2D:
    """Return an empty set of centroids. Fill it with `set_data`."""
    (marks,) = ax.plot([], [], "X", color="white", markersize=11, zorder=4, animated=animated)
    marks.set(markeredgecolor=INK, markeredgewidth=1.6)
    return marks


def penguins(measurements: np.ndarray) -> None:
    """Plot the penguins without their species."""
    _, ax = plt.subplots(figsize=(5.6, 3.8))
    ax.plot(*measurements.T, "o", color=GREY, markersize=5, markeredgecolor="white")
    ax.set(title="No labels, and yet the penguins fall into groups")
    ax.set(xlabel="bill length (mm)", ylabel="flipper length (mm)")
    show("Flipper length against bill length for 342 penguins, all drawn in grey.")


def clusters(
    X: np.ndarray,
    runs: dict[str, tuple[ArrayLike, ArrayLike]],
    names: tuple[str, str] = ("x₁", "x₂"),
) -> None:
    """Plot one panel for each title in `runs`, from its centroids and labels."""
    size = (min(4.6 * len(runs), 8.6), 4.1 if len(runs) < 3 else 3.1)
    _, axes = plt.subplots(1, len(runs), figsize=size, squeeze=False, sharey=True)
    for ax, (title, (centroids, labels)) in zip(axes[0], runs.items(), strict=True):
        _draw_clusters(ax, X, np.asarray(centroids), np.ravel(labels))
        ax.set(title=title, xlabel=names[0])
    axes[0, 0].set_ylabel(names[1])
    show(f"Examples marked by cluster, with a cross at each centroid. {'. '.join(runs)}.")


def failures() -> None:
    """Plot the best two clusters of data whose two groups k-means cannot find."""
    figure, axes = plt.subplots(1, 3, figsize=(8.6, 2.9), sharex=True, sharey=True)
    figure.suptitle("Your eye finds two groups. The lowest distortion lies elsewhere")
    for ax, (title, X) in zip(axes, awkward_shapes().items(), strict=True):
        best = kmeans(X, 2)
        _draw_clusters(ax, X, best.centroids, best.labels)
        ax.set(title=title, xlabel="x₁")
    axes[0].set_ylabel("x₂")
    show("k-means cuts straight across two rings, across two long bands, and through a large blob.")


def before_and_after(image: np.ndarray, redrawn: ArrayLike) -> None:
    """Show a picture beside its redrawn version. Both have values from 0 to 1."""
    _, axes = plt.subplots(1, 2, figsize=(8.6, 3.35))
    for ax, picture in zip(axes, (image, np.asarray(redrawn)), strict=True):
        colours = np.unique((picture * 255).round() @ [65536, 256, 1])
        ax.imshow(picture.clip(0, 1))
        ax.set_title(f"{len(colours):,} colours")
        ax.set_axis_off()
    show("A photo, beside the same photo redrawn in a few colours.")


def _draw_clusters(ax: Axes, X: np.ndarray, centroids: np.ndarray, labels: np.ndarray) -> None:
    for k in range(len(centroids)):
        class_marks(ax, k, markersize=5).set_data(*X[labels == k].T)
    centroid_marks(ax).set_data(*centroids.T)
    ax.update_datalim(X)
    ax.autoscale_view()
    ax.set_aspect("equal")
