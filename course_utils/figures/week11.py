"""Week 11's larger figures."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage

from course_utils.explorers.week11_data import GENRE_OF, GENRES
from course_utils.figures.drawing import plot_classes
from course_utils.figures.style import show

USERS_SHOWN = 60


def star_table(ax: Axes, stars: np.ndarray) -> AxesImage:
    """Draw the first users' columns of a table of ratings, with NaN left blank."""
    image = ax.imshow(stars[:, :USERS_SHOWN], vmin=1, vmax=5, aspect="auto", interpolation="none")
    middles = [np.flatnonzero(k == GENRE_OF).mean() for k in range(len(GENRES))]
    ax.set_yticks(middles, GENRES, rotation=90, verticalalignment="center")
    ax.tick_params(axis="y", length=0)
    ax.set(xlabel=f"user (the first {USERS_SHOWN})", ylabel="film")
    ax.figure.colorbar(image, label="stars", ticks=range(1, 6), pad=0.02)
    return image


def ratings(Y: np.ndarray, R: np.ndarray) -> None:
    """Show which ratings are known."""
    _, ax = plt.subplots(figsize=(7.4, 4))
    star_table(ax, np.where(R, Y, np.nan))
    ax.set_title("Most of the table is blank, and our job is to fill it in")
    show("A table of films against users. About a third of its cells hold a rating.")


def film_features(X: np.ndarray) -> None:
    """Plot each pair of three learnt features, with the films marked by genre."""
    figure, axes = plt.subplots(1, 3, figsize=(8.6, 3.4))
    figure.suptitle("Films of one genre end up together, though the model was never told of genres")
    for ax, pair in zip(axes, [[0, 1], [0, 2], [1, 2]], strict=True):
        marks = plot_classes(ax, np.asarray(X)[:, pair], GENRE_OF, GENRES, markersize=7)
        ax.set(xlabel=f"learnt feature {pair[0] + 1}", ylabel=f"learnt feature {pair[1] + 1}")
    figure.legend(handles=marks, loc="outside lower center", ncols=3)
    show("Three scatter plots of the films' learnt features. The three genres form three groups.")
