"""Week 5's explorers: one digit through the layers, λ in two dimensions, and λ on the digits."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from course_utils.data import digit_split, load_digit_weights
from course_utils.explorers.controls import log_slider, slider, switch
from course_utils.explorers.explorer import Draw, Explorer
from course_utils.explorers.mine import run_mine
from course_utils.explorers.shapes import half_circles
from course_utils.figures.drawing import (
    backdrop,
    grid_over,
    grid_points,
    level_lines,
    mosaic,
    plot_classes,
    tints,
)
from course_utils.figures.style import BLUE, GREEN, GREY, INK, ORANGE, RED
from course_utils.figures.week05 import own_scales
from course_utils.models.inputs import as_classes, as_examples
from course_utils.models.linear import sigmoid
from course_utils.models.network import Network, network_steps
from course_utils.models.network_data import prepare_network

__all__ = ["boundary", "through_the_layers", "training"]

STEPS = 100
SHOWN_STEPS = (5, 10, 20, 30, 45, 60, 80, STEPS)


def through_the_layers(*, mine: Callable[..., Any] | None = None) -> Explorer:
    """Follow one held-out digit through the pretrained network.

    mine: your `forward`, whose outputs are drawn beside the course's.
    """
    *_, X, y = digit_split()
    Theta1, Theta2 = load_digit_weights()

    def compute(example: int, shift: int, compare: bool) -> tuple[Any, ...]:
        pixels = np.pad(X[example].reshape(20, 20), [(0, 0), (5, 5)])[:, 5 - shift : 25 - shift]
        hidden = sigmoid(Theta1[:, 0] + Theta1[:, 1:] @ pixels.ravel())
        outputs = sigmoid(Theta2[:, 0] + Theta2[:, 1:] @ hidden)
        own, note = np.full(10, np.nan), ""
        if compare:
            inputs = pixels.reshape(1, -1).copy(), Theta1.copy(), Theta2.copy()
            own, note = run_mine(mine, lambda forward: forward(*inputs)[4], outputs)
        return pixels, y[example], hidden, outputs, own, note

    def setup(figure: Figure) -> Draw:
        left, middle, right = figure.subplots(1, 3, width_ratios=[1, 1.25, 1])
        left.set(title="400 pixels go in", xticks=[], yticks=[], anchor="N")
        left.spines[:].set(visible=True, color=GREY, animated=True)
        picture = left.imshow(np.eye(20), cmap="gray_r", interpolation="nearest", animated=True)
        middle.set(title="25 hidden units vote", xlim=(-0.06, 1), ylim=(9.5, -0.5))
        middle.set(xticks=[], yticks=[], frame_on=False)
        middle.set_xlabel("dark: active.  red: votes for.  blue: against")
        heights = np.linspace(-0.3, 9.3, 25)
        votes = LineCollection([], animated=True, zorder=1)
        middle.add_collection(votes)
        units = middle.scatter(0 * heights, heights, s=48, edgecolors=GREY, animated=True, zorder=2)
        right.set(title="10 outputs come out", xlim=(0, 1.05), ylim=(9.5, -0.5), yticks=range(10))
        right.set(xlabel="output, one for each digit")
        bars = right.barh(range(10), 0, animated=True)
        (yours,) = right.plot([], [], "o", color=INK, fillstyle="none", animated=True)

        def draw(state: tuple[Any, ...]) -> str:
            pixels, label, hidden, outputs, own, note = state
            second, best = np.argsort(outputs)[-2:]
            picture.set_data(pixels)
            units.set_facecolor(colormaps["gray_r"](hidden))
            pushes = Theta2[best, 1:] * hidden
            votes.set_segments([[(0, height), (1, best)] for height in heights])
            votes.set(linewidth=np.abs(pushes), color=[RED if p > 0 else BLUE for p in pushes])
            for digit, bar in enumerate(bars):
                bar.set(width=outputs[digit], color=GREEN if digit == label else GREY)
            yours.set_data(own, np.arange(10))
            return (
                f"{'Right' if best == label else 'Wrong'}: the label is {label} (green), and the "
                f"network says {best}, with an output of {outputs[best]:.2f}. Next comes {second}, "
                f"with {outputs[second]:.2f}. The ten outputs add up to {outputs.sum():.2f}. {note}"
            )

        return draw

    return Explorer(
        "A digit, the activations of 25 hidden units with their votes for the winning output, and "
        "the ten outputs as bars.",
        {
            "example": slider("held-out digit", 0, 99, 0),
            "shift": slider("move sideways (pixels)", -5, 5, 0),
            "compare": switch("run my function too"),
        },
        compute,
        setup,
    )


def _moons(m: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    y = np.arange(m) % 2
    return half_circles(y, rng, (2, 2), (0.56, 0.56)), y


def _accuracy(network: Network, X: np.ndarray, y: np.ndarray) -> float:
    return float(np.mean(network.predict(X) == y))


def boundary() -> Explorer:
    """Train a network on generated points in a plane, and see what λ does to its boundary."""
    rng = np.random.default_rng(5)
    (X, y), held_out = _moons(100, rng), _moons(2000, rng)
    data = prepare_network(X, y)

    def compute(lam: float, hidden: int) -> Iterator[Network]:
        return network_steps(data, None, hidden, lam, every=150, max_iter=600)

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2, sharey=True)
        left.set(title="Each hidden unit draws a straight line", ylabel="x₂")
        right.set(title="The outputs blend them into a curve")
        for ax in (left, right):
            plot_classes(ax, X, y, animated=ax is right)
            ax.set(xlim=(-4.5, 4.5), ylim=(-3.3, 3.3), xlabel="x₁")
        figure.legend(handles=left.lines, loc="outside right center", handletextpad=0)
        xs, ys = grid_over(right, 110)
        points = grid_points(xs, ys)
        regions = backdrop(right, animated=True)
        (edge,) = right.plot([], [], color=INK, linewidth=1.6, animated=True)
        lines = LineCollection([], color=INK, alpha=0.6, animated=True)
        left.add_collection(lines)

        def draw(network: Network) -> str:
            outputs = network.probabilities(points)
            lead = (outputs[:, 1] - outputs[:, 0]).reshape(len(ys), len(xs))
            regions.set_data(tints(lead > 0))
            edge.set_data(*level_lines(xs, ys, lead, 0))
            bias, w1, w2 = network.Theta1.T[:, :, None]
            ends = xs[[0, -1]] + 0 * bias
            heights = -(bias + w1 * ends) / np.where(np.abs(w2) < 1e-9, 1e-9, w2)
            lines.set_segments(list(np.stack([ends, heights], axis=2)))
            say = np.abs(network.Theta2[:, 1:]).max(axis=0)
            lines.set_linewidth(2.5 * say / max(say.max(), 1))
            return (
                f"Right on {_accuracy(network, X, y):.0%} of these 100 training points, and on "
                f"{_accuracy(network, *held_out):.0%} of 2,000 new ones. A thicker line has more "
                f"say in the outputs: the largest such weight is {say.max():.1f}."
            )

        return draw

    return Explorer(
        "Two interlocking classes of points, with each hidden unit's straight line on the left and "
        "the network's curved boundary on the right.",
        {
            "lam": log_slider("λ, penalty", 0.0001, 10, 0.1),
            "hidden": slider("hidden units", 1, 12, 8),
        },
        compute,
        setup,
    )


def _picture_side(X: np.ndarray) -> int:
    """Return the side of the square pictures that X's rows may be, or else 0."""
    side = math.isqrt(X.shape[1])
    return side if side >= 8 and side**2 == X.shape[1] else 0


def _split_and_scale(X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, ...]:
    """Hold out a fifth of each class, and scale by the rest, so that λ means the same for all."""
    X = as_examples(X)
    classes, codes = as_classes(y, len(X))
    rng, held = np.random.default_rng(0), np.zeros(len(X), bool)
    for k in range(len(classes)):
        held[rng.permutation(np.flatnonzero(codes == k))[4::5]] = True
    if not held.any():
        raise ValueError("There are too few examples to hold any out: no class has five.")
    X = X - X[~held].mean(axis=0)
    spread = np.ptp(X[~held], axis=0)
    if not spread.any():
        raise ValueError("Every training row of X is the same, so there is nothing to learn from.")
    X /= spread.max() if _picture_side(X) else np.where(spread > 0, X[~held].std(axis=0), np.inf)
    return X[~held], codes[~held], X[held], codes[held]


def training(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Explorer:
    """Train a network on the digits, or on your own X, (m, n), and labels y, (m,), of any kind.

    Your features are scaled, and a fifth of each class is held out.
    """
    if (X is None) != (y is None):
        raise ValueError("Pass both X and its labels y, or neither to use the digits.")
    split = digit_split() if X is None or y is None else _split_and_scale(X, y)
    X_train, y_train, X_test, y_test = split
    data, side = prepare_network(X_train, y_train), _picture_side(X_train)

    def compute(lam: float, hidden: int) -> Iterator[tuple[Network, np.ndarray]]:
        history = []
        for network in network_steps(data, None, hidden, lam, every=5, max_iter=STEPS):
            if network.iterations in SHOWN_STEPS or network.converged:
                scores = _accuracy(network, X_train, y_train), _accuracy(network, X_test, y_test)
                history.append([network.iterations, *np.multiply(scores, 100)])
                yield network, np.transpose(history)

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.25])
        left.set(title="What the hidden units look for", xticks=[], yticks=[], frame_on=False)
        layout = "" if side else "a row per unit, a column per feature\n"
        left.set_xlabel(f"{layout}red: positive weight.  blue: negative")
        look: dict[str, Any] = {"cmap": "RdBu_r", "vmin": -1, "vmax": 1, "interpolation": "nearest"}
        units = left.imshow(np.zeros((1, 1)), animated=True, **look)
        right.set(title="A gap between the curves is overfitting", xlim=(0, STEPS + 2))
        right.set(xlabel="training step", ylabel="accuracy (%), stretched towards 100")
        # Most of the interest lies in the last few per cent, so those get most of the room.
        stretch = (lambda a: -np.log(np.maximum(108 - a, 1))), (lambda b: 108 - np.exp(-b))
        right.set_yscale("function", functions=stretch)
        right.set(ylim=(0, 100.5), yticks=[0, 50, 70, 80, 90, 95, 98, 100])
        right.grid(axis="y", alpha=0.3)
        (seen,) = right.plot([], [], "o-", color=BLUE, label="training", animated=True)
        (unseen,) = right.plot([], [], "^--", color=ORANGE, label="held out", animated=True)
        right.legend(loc="lower right", ncols=2)

        def draw(state: tuple[Network, np.ndarray]) -> str:
            network, (steps, on_training, on_held_out) = state
            weights = own_scales(network.Theta1[:, 1:])
            if side:
                columns = math.ceil(math.sqrt(len(weights)))
                blanks = np.full((columns**2 - len(weights), side**2), np.nan)
                weights = mosaic(np.vstack([weights, blanks]), columns, side)
            units.set_data(weights)
            seen.set_data(steps, on_training)
            unseen.set_data(steps, on_held_out)
            done = network.converged or network.iterations == STEPS
            return (
                f"{'After' if done else 'Still training, at'} {network.iterations} steps: right on "
                f"{on_training[-1]:.1f}% of {len(y_train):,} training examples and "
                f"{on_held_out[-1]:.1f}% of {len(y_test):,} held-out ones, with "
                f"{network.Theta1.size + network.Theta2.size:,} weights. J = {network.cost:.3f}."
            )

        return draw

    return Explorer(
        "The weights of each hidden unit as a picture, beside training and held-out accuracy as "
        "training goes on.",
        {
            "lam": log_slider("λ, penalty", 0.01, 100, 1),
            "hidden": slider("hidden units", 1, 49, 25),
        },
        compute,
        setup,
        size=(8.4, 4.1),
    )
