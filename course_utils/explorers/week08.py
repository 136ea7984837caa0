"""Week 8's explorers: k-means step by step, restarts and the elbow, and the colours of a photo."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from course_utils.data import load_photo
from course_utils.explorers.controls import choice, slider, switch
from course_utils.explorers.explorer import Draw, Explorer
from course_utils.explorers.mine import run_mine
from course_utils.explorers.week08_data import no_groups, scaled_penguins, six_blobs
from course_utils.explorers.week08_photo import Photo, small_photo
from course_utils.figures.drawing import class_marks
from course_utils.figures.style import BLUE, GREY, INK, RED
from course_utils.figures.week08 import PENGUIN_AXES, centroid_marks
from course_utils.models.clustering import Clustering, kmeans, kmeans_steps
from course_utils.models.compression import compress_image
from course_utils.models.inputs import as_examples

__all__ = ["photo_colours", "restarts_and_elbow", "step_by_step"]

MOST_CLUSTERS = 8
MOST_POINTS = 1000
STEPS = 30
PANEL = (400, 300)


def step_by_step(X: ArrayLike | None = None, *, mine: Callable[..., Any] | None = None) -> Explorer:
    """Step through k-means on the first two columns of X, scaled (or on the penguins).

    Of more than 1,000 examples, a sample is used.
    mine: your `run_kmeans`, whose centroids are drawn beside the course's.
    """
    points = scaled_penguins() if X is None else _two_scaled_columns(X)
    names = PENGUIN_AXES if X is None else ("first feature (scaled)", "second feature (scaled)")

    @cache
    def history(K: int, seed: int) -> tuple[list[Clustering], np.ndarray]:
        """Return the state after each assign step, and J after every step of either kind."""
        states = list(kmeans_steps(points, K, start="random", rng=seed, max_iter=STEPS // 2))
        costs = [np.nan, states[0].distortion]
        for old, new in pairwise(states):
            # Moving a centroid to its mean saves each of its examples the square of the move.
            moves = np.linalg.norm(new.centroids - old.centroids, axis=1)
            costs += [max(old.distortion - np.mean(moves[old.labels] ** 2), 0), new.distortion]
        return states, np.array(costs)

    def compute(K: int, seed: int, step: int, compare: bool) -> tuple[Any, ...]:
        states, costs = history(K, seed)
        step = min(step, len(costs) - 1)
        path = np.array([state.centroids for state in states[: step // 2 + 1]])
        labels = states[(step - 1) // 2].labels if step else np.full(len(points), -1)
        own, note = np.full((K, 2), np.nan), ""
        if compare and step < 2:
            note = "Your centroids appear after the first move."
        elif compare:
            inputs = points.copy(), path[0].copy(), step // 2
            own, note = run_mine(mine, lambda run: run(*inputs)[0], path[-1])
        shares = 100 * costs[: step + 1] / (costs[1] or 1)
        return path, labels, shares, own, f"{_story(states, costs, step)} {note}"

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2)
        left.set(title="Assign, move, and repeat", xlabel=names[0], ylabel=names[1])
        mark = _cluster_marks(left, points)
        (loose,) = left.plot([], [], "o", color=GREY, markersize=4, animated=True)
        (trails,) = left.plot([], [], ".-", color=INK, linewidth=1.2, zorder=3, animated=True)
        (yours,) = left.plot([], [], "o", color=RED, markersize=18, fillstyle="none", animated=True)
        right.set(title="Neither step can raise J", xlabel="step", ylabel="J, as % of J at step 1")
        right.set(xlim=(0, STEPS + 0.5), ylim=(0, 125))
        (curve,) = right.plot([], [], color=GREY, linewidth=1, animated=True)
        (assigns,) = right.plot([], [], "o", color=BLUE, label="after assigning", animated=True)
        (moves,) = right.plot([], [], "X", color=INK, label="after moving", animated=True)
        right.legend(loc="upper right", ncols=2)

        def draw(state: tuple[Any, ...]) -> str:
            path, labels, shares, own, caption = state
            mark(points, labels, path[-1])
            loose.set_data(*points[labels < 0].T)
            trails.set_data(*np.concatenate([path, np.nan * path[:1]]).T.reshape(2, -1))
            yours.set_data(*own.T)
            steps = np.arange(len(shares))
            curve.set_data(steps, shares)
            assigns.set_data(steps[1::2], shares[1::2])
            moves.set_data(steps[2::2], shares[2::2])
            return caption

        return draw

    most = min(MOST_CLUSTERS, len(points) - 1)
    return Explorer(
        "Examples marked by cluster, with the trail of each centroid, beside the distortion after "
        "each step.",
        {
            "K": slider("K, clusters", 1, most, min(3, most)),
            "seed": slider("seed of the start", 0, 30, 0),
            "step": slider("step", 0, STEPS, 1),
            "compare": switch("run my function too"),
        },
        compute,
        setup,
        play="step",
    )


def _two_scaled_columns(X: ArrayLike) -> np.ndarray:
    X = as_examples(X)
    if len(X) < 3 or X.shape[1] < 2:
        raise ValueError(f"X needs at least 3 rows and 2 columns, but its shape is {X.shape}.")
    points = X[:, :2]
    if not np.ptp(points, axis=0).all():
        raise ValueError("One of the first two columns of X never varies. Choose two that do.")
    points = (points - points.mean(axis=0)) / points.std(axis=0)
    return points[np.random.default_rng(0).permutation(len(points))[:MOST_POINTS]]


def _cluster_marks(ax: Axes, extent: np.ndarray) -> Callable[..., None]:
    """Fit the axes round `extent`, and return a function that draws points and centroids."""
    low, high = extent.min(axis=0) - 0.25, extent.max(axis=0) + 0.25
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    groups = [class_marks(ax, k, markersize=5, animated=True) for k in range(MOST_CLUSTERS)]
    groups[-1].set(color=GREY, markersize=8)  # yellow stars would hardly show
    crosses = centroid_marks(ax, animated=True)

    def mark(points: np.ndarray, labels: np.ndarray, centroids: np.ndarray) -> None:
        for k, group in enumerate(groups):
            group.set_data(*points[labels == k].T)
        crosses.set_data(*centroids.T)

    return mark


def _story(states: list[Clustering], costs: np.ndarray, step: int) -> str:
    """Say what a step did. Odd steps assign, and even steps move."""
    if step == 0:
        return "The start: each centroid sits on an example picked at random."
    if step == 1:
        return f"Assign: every example joins its closest centroid. J = {costs[1]:.3f}."
    change = f"J goes from {costs[step - 1]:.3f} to {costs[step]:.3f}."
    if step % 2 == 0:
        return f"Move: each centroid goes to the mean of its examples. {change}"
    if switched := np.sum(states[step // 2].labels != states[step // 2 - 1].labels):
        who = "1 example changes" if switched == 1 else f"{switched} examples change"
        return f"Assign: {who} cluster. {change}"
    return f"Converged at step {step}: no example changes cluster. J stays at {costs[step]:.3f}."


def restarts_and_elbow() -> Explorer:
    """Keep the best of several runs, and see how the lowest distortion falls with K."""
    sets = {"six blobs": six_blobs(), "penguins": scaled_penguins(), "no groups": no_groups()}
    Ks = range(1, MOST_CLUSTERS + 1)

    @cache
    def run(data: str, start: str, K: int, number: int) -> Clustering:
        return kmeans(sets[data], K, restarts=1, start=start, rng=number)

    def compute(data: str, start: str, K: int, restarts: int) -> Iterator[tuple[Any, ...]]:
        runs = [run(data, start, K, number) for number in range(restarts)]
        costs = np.full((len(Ks), restarts), np.nan)
        for batch in ([K], Ks[:5], Ks[5:]):  # the chosen K is shown first
            for k in batch:
                costs[k - 1] = [run(data, start, k, i).distortion for i in range(restarts)]
            yield sets[data], min(runs, key=lambda each: each.distortion), costs

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2)
        left.set(title="The best of the runs", xlabel="x₁", ylabel="x₂")
        mark = _cluster_marks(left, np.concatenate(list(sets.values())))
        right.set(title="Look for an elbow", xlabel="K", ylabel="distortion J (log scale)")
        right.set(yscale="log", xlim=(0.6, MOST_CLUSTERS + 0.4), ylim=(0.035, 3.2), xticks=Ks)
        right.set_yticks([0.05, 0.1, 0.2, 0.5, 1, 2], ["0.05", "0.1", "0.2", "0.5", "1", "2"])
        right.minorticks_off()
        (each,) = right.plot([], [], "_", color=GREY, markersize=13, animated=True)
        (lowest,) = right.plot([], [], "o-", color=BLUE, animated=True)
        (ring,) = right.plot([], [], "o", color=RED, markersize=14, fillstyle="none", animated=True)
        right.legend([each, lowest], ["one run", "the best run"], loc="lower left")

        def draw(state: tuple[Any, ...]) -> str:
            points, best, costs = state
            K, restarts = len(best.centroids), costs.shape[1]
            mark(points, best.labels, best.centroids)
            each.set_data(np.repeat(Ks, restarts), costs.ravel())
            lowest.set_data(Ks, costs.min(axis=1))
            ring.set_data([K], [best.distortion])
            if restarts == 1:
                return f"One run with K = {K} ends at J = {best.distortion:.3f}. Could it be lower?"
            good = np.sum(costs[K - 1] <= 1.01 * best.distortion)
            return (
                f"With K = {K}, the best of {restarts} runs has J = {best.distortion:.3f} and the "
                f"worst {costs[K - 1].max():.3f}. Runs within 1% of the best: {good} of {restarts}."
            )

        return draw

    return Explorer(
        "The best clustering from several starts, beside the distortion of every run against K.",
        {
            "K": slider("K, clusters", 1, MOST_CLUSTERS, 6),
            "restarts": slider("runs", 1, 20, 1),
            "data": choice("data", list(sets)),
            "start": choice("start", ["random", "k-means++"]),
        },
        compute,
        setup,
    )


def photo_colours(photo: Photo | None = None) -> Explorer:
    """Redraw a photo in K colours.

    photo: the path of a picture file, or an array, grey or in colour. It is shrunk to fit.
    """
    image = small_photo(load_photo() if photo is None else photo, PANEL)
    height, width = image.shape[:2]
    m = height * width

    def compute(K: int) -> tuple[np.ndarray, np.ndarray]:
        return compress_image(image, min(K, m), progress=False)

    def setup(figure: Figure) -> Draw:
        axes = figure.subplots(2, 2, height_ratios=[12, 1])
        for ax in axes.flat:
            ax.set_axis_off()
        axes[0, 0].set_title("The photo")
        axes[0, 0].imshow(image)
        axes[0, 1].set_title("Redrawn in K colours")
        redrawn = axes[0, 1].imshow(image, interpolation="nearest", animated=True)
        strip = axes[1, 1].imshow(image, interpolation="nearest", aspect="auto", animated=True)
        words = "The palette, each colour as wide as its share:"
        axes[1, 0].text(1, 0.5, words, horizontalalignment="right", verticalalignment="center")

        def draw(state: tuple[np.ndarray, np.ndarray]) -> str:
            palette, indices = state
            K = len(palette)
            # Matplotlib draws bytes with an alpha channel several times faster than without.
            opaque = np.insert(palette, 3, 255, axis=1)
            redrawn.set_data(opaque.take(indices, axis=0))
            order = np.argsort(palette.sum(axis=1))
            edges = np.bincount(indices.ravel(), minlength=K)[order].cumsum()
            strip.set_data(
                opaque[order[edges.searchsorted((np.arange(400) + 0.5) * m / 400)]][None]
            )
            errors = (palette.take(indices, axis=0).astype(np.float32) - image).ravel()
            bits, miss = (K - 1).bit_length(), np.sqrt(np.sum(errors**2) / m) / 255
            return (
                f"{K} colours need {bits} bit{'' if bits == 1 else 's'} a pixel instead of 24. "
                f"With the palette, that is {(m * bits + 24 * K) / (24 * m):.1%} of the "
                f"original size. A typical pixel is off by √J = {miss:.3f}."
            )

        return draw

    return Explorer(
        "A photo beside the same photo redrawn in K colours, with the palette beneath.",
        {"K": slider("K, colours", 2, 32, 4)},
        compute,
        setup,
    )
