"""Drawing helpers that figures and explorers share."""

from collections.abc import Sequence
from typing import Any

import contourpy
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D

from course_utils.figures.style import COLOURS, MARKERS


def class_marks(ax: Axes, k: int, **style: Any) -> Line2D:
    """Return an empty set of points in class k's colour and marker. Fill it with `set_data`."""
    look: dict[str, Any] = {
        "color": COLOURS[k % len(COLOURS)],
        "marker": MARKERS[k % len(MARKERS)],
        "linestyle": "none",
        "markersize": 6,
        "markeredgecolor": "white",
        "markeredgewidth": 0.4,
    }
    return ax.plot([], [], **look | style)[0]


def plot_classes(
    ax: Axes, X: np.ndarray, y: np.ndarray, names: Sequence[str] | None = None, **style: Any
) -> list[Line2D]:
    """Plot the first two columns of X, with a colour, a marker and a legend label per class."""
    marks = []
    for k, label in enumerate(np.unique(y)):
        marks.append(class_marks(ax, k, label=names[k] if names else f"y = {label}", **style))
        marks[-1].set_data(X[y == label, 0], X[y == label, 1])
    ax.update_datalim(X[:, :2])
    ax.autoscale_view()
    return marks


def grid_over(ax: Axes, size: int = 200) -> tuple[np.ndarray, np.ndarray]:
    """Fix the axes' limits, and return `size` evenly spaced values along each."""
    ax.set_autoscale_on(False)
    return np.linspace(*ax.get_xlim(), size), np.linspace(*ax.get_ylim(), size)


def grid_points(xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    """Return every (x, y) as a row, so that a result reshapes to (len(ys), len(xs))."""
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


def level_lines(
    xs: np.ndarray, ys: np.ndarray, Z: np.ndarray, *levels: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return the contours of Z, shape (len(ys), len(xs)), as x and y of one line with gaps.

    Moving one line with `set_data` is many times quicker than making a new `ax.contour`.
    """
    tracer = contourpy.contour_generator(xs, ys, Z, line_type="Separate")
    gap = np.full((1, 2), np.nan)
    pieces = [part for level in levels for line in tracer.lines(level) for part in (line, gap)]
    points = np.concatenate([gap, *pieces])
    return points[:, 0], points[:, 1]


def backdrop(ax: Axes, **style: Any) -> AxesImage:
    """Return an image that fills the axes behind everything. Fill it with `set_data`."""
    look: dict[str, Any] = {
        "extent": (*ax.get_xlim(), *ax.get_ylim()),
        "origin": "lower",
        "aspect": ax.get_aspect(),
        "interpolation": "nearest",
        "zorder": 0,
    }
    if style.get("animated"):
        ax.spines[:].set_animated(True)  # or the image would be painted over them
    return ax.imshow(np.full((1, 1, 4), 255, np.uint8), **look | style)


_TINTS = np.array([[*(255 - 0.22 * (255 - 255 * np.array(to_rgb(c)))), 255] for c in COLOURS])


def tints(labels: np.ndarray) -> np.ndarray:
    """Return a picture of a grid of class numbers, each in a pale shade of its class's colour."""
    return _TINTS.astype(np.uint8).take(labels.astype(int), axis=0, mode="wrap")


def mosaic(rows: np.ndarray, columns: int, side: int = 20, gap: float = np.nan) -> np.ndarray:
    """Lay out flattened square images side by side, `columns` to a row, as one image."""
    height = -(-len(rows) // columns)
    tiles = np.full((height * columns, side + 1, side + 1), gap, dtype=float)
    tiles[: len(rows), :side, :side] = rows.reshape(-1, side, side)
    sheet = tiles.reshape(height, columns, side + 1, side + 1).swapaxes(1, 2)
    return sheet.reshape(height * (side + 1), columns * (side + 1))[:-1, :-1]
