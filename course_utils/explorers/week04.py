"""Week 4's explorers: class regions, the digit templates, and logic gates."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from course_utils.data import PENGUIN_SPECIES, digit_split, load_penguins
from course_utils.explorers.controls import choice, log_slider, slider, switch
from course_utils.explorers.explorer import Draw, Explorer
from course_utils.explorers.mine import run_mine
from course_utils.figures.drawing import (
    backdrop,
    class_marks,
    grid_over,
    grid_points,
    level_lines,
    mosaic,
    plot_classes,
    tints,
)
from course_utils.figures.style import COLOURS, GREY, INK, RED
from course_utils.models.linear import fit_logistic, sigmoid, with_ones
from course_utils.models.network_data import prepare_network
from course_utils.models.one_vs_all import one_vs_all_steps
from course_utils.models.running import one_thread

__all__ = ["class_regions", "gates", "templates"]

CORNERS = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
GATES = {"AND": [0, 0, 0, 1], "OR": [0, 1, 1, 1], "NOR": [1, 0, 0, 0], "XNOR": [1, 0, 0, 1]}
AND_AND_NOR = np.array([[-15.0, 10, 10], [5, -10, -10]])


def class_regions() -> Explorer:
    """Move a new penguin about, and see what three one-vs-all classifiers say of it."""
    X, y = load_penguins("bill_length", "bill_depth")
    Theta = np.array([fit_logistic(with_ones(X), y == k, lam=1) for k in range(3)])
    views = ["the winner", *(f"{name} against the rest" for name in PENGUIN_SPECIES)]

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2, width_ratios=[1.9, 1])
        marks = plot_classes(left, X, y, PENGUIN_SPECIES, animated=True)
        left.set(title="A boundary for each species, against the rest", xlim=(30, 62))
        left.set(xlabel="bill length (mm)", ylabel="bill depth (mm)", ylim=(12, 23))
        figure.legend(handles=marks, loc="outside lower center", ncols=3)
        xs, ys = grid_over(left, 300)
        scores = (Theta @ with_ones(grid_points(xs, ys)).T).reshape(3, len(ys), len(xs))
        regions = backdrop(left, animated=True)
        edges = [
            left.plot(*level_lines(xs, ys, Z, 0), "--", color=colour, lw=1.3, animated=True)[0]
            for Z, colour in zip(scores, COLOURS, strict=False)
        ]
        (star,) = left.plot([], [], "*", color=INK, mec="w", markersize=18, animated=True)
        right.set(title="What each says of ★", ylim=(0, 1.02), ylabel="probability of its species")
        right.axhline(0.5, color=GREY, linewidth=1, linestyle=":")
        bars = right.bar(PENGUIN_SPECIES, 0, color=COLOURS[:3], animated=True)

        def draw(state: tuple[float, float, int]) -> str:
            length, depth, only = state
            if only < 0:
                regions.set_data(tints(scores.argmax(axis=0)))
            else:
                claimed = scores[only, :, :, None] > 0
                regions.set_data(np.where(claimed, tints(np.array(only)), np.uint8(255)))
            star.set_data([length], [depth])
            says = sigmoid(Theta @ [1, length, depth])
            for k, (bar, edge) in enumerate(zip(bars, edges, strict=True)):
                bar.set_height(says[k])
                edge.set_visible(only in (-1, k))
            claims = ["none", "one", "two", "all"]
            return (
                f"Classifiers that say yes: {claims[np.count_nonzero(says > 0.5)]}. "
                f"The most confident is "
                f"{PENGUIN_SPECIES[says.argmax()]}, at {says.max():.2f}, so that is the "
                f"prediction. The three probabilities add up to {says.sum():.2f}."
            )

        return draw

    return Explorer(
        "Penguins by bill length and depth, on the regions of three one-vs-all classifiers, beside "
        "each classifier's probability for a movable point.",
        {
            "length": slider("★ bill length (mm)", 31, 61, 47, 0.25),
            "depth": slider("★ bill depth (mm)", 12.5, 22.5, 19, 0.1),
            "view": choice("shade", views),
        },
        lambda length, depth, view: (length, depth, views.index(view) - 1),
        setup,
        size=(8.4, 4.1),
    )


def templates() -> Explorer:
    """Train ten one-vs-all classifiers on the digits, and see their weights as pictures."""
    X, y, X_test, y_test = digit_split()
    data = prepare_network(X, y)
    sets = [(with_ones(X), y), (with_ones(X_test), y_test)]

    def compute(lam: float) -> Iterator[tuple[np.ndarray, list[float]]]:
        for Theta in one_vs_all_steps(data, lam):
            with one_thread():
                shares = [100 * np.mean((Theta @ A.T).argmax(0) == labels) for A, labels in sets]
            yield Theta[:, 1:], shares

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2, width_ratios=[3.6, 1])
        left.set(title="One template for each digit: 0 to 4 above, 5 to 9 below", frame_on=False)
        left.set(xticks=[], yticks=[], xlabel="red: ink here counts for it.  blue: against it")
        look: dict[str, Any] = {"cmap": "RdBu_r", "vmin": -1, "vmax": 1, "interpolation": "nearest"}
        sheet = left.imshow(mosaic(np.zeros((10, 400)), 5), animated=True, **look)
        right.set(title="Accuracy (%)", xlim=(-0.5, 1.5), ylim=(75, 101))
        right.set_xticks([0, 1], ["training", "held out"])
        right.grid(axis="y", alpha=0.3)
        (gap,) = right.plot([], [], color=GREY, linewidth=1, animated=True)
        dots = [class_marks(right, k, markersize=11, animated=True) for k in range(2)]

        def draw(state: tuple[np.ndarray, list[float]]) -> str:
            weights, shares = state
            sheet.set_data(mosaic(weights / np.percentile(np.abs(weights), 99.5), 5))
            gap.set_data([0, 1], shares)
            for k, dot in enumerate(dots):
                dot.set_data([k], [shares[k]])
            return (
                f"Right on {shares[0]:.1f}% of the training digits and {shares[1]:.1f}% of the "
                f"held-out ones. The largest weight has size {np.abs(weights).max():.2f}, and "
                "the colours are stretched to fit."
            )

        return draw

    return Explorer(
        "The weights of ten digit classifiers as pictures, beside training and held-out accuracy.",
        {"lam": log_slider("λ, penalty", 0.01, 1000, 1)},
        compute,
        setup,
        size=(8.4, 3.4),
    )


def gates(*, mine: Callable[..., Any] | None = None) -> Explorer:
    """Set one unit's weights to make a logic gate, with or without a hidden layer before it.

    mine: your `dense_layer`, to be compared with the course's.
    """
    ticks = np.linspace(-0.25, 1.25, 90)
    plane = grid_points(ticks, ticks)
    shades = LinearSegmentedColormap.from_list("off to on", tints(np.arange(2)) / 255)

    def compute(
        gate: str, theta0: int, theta1: int, theta2: int, hidden: bool, compare: bool
    ) -> tuple[Any, ...]:
        theta = np.array([theta0, theta1, theta2], float)

        def seen(X: np.ndarray) -> np.ndarray:
            return sigmoid(with_ones(X) @ AND_AND_NOR.T) if hidden else X

        fields = [with_ones(A) @ theta for A in (seen(plane), plane)]
        outputs, note = sigmoid(with_ones(seen(CORNERS)) @ theta), ""
        if compare:
            inputs = seen(CORNERS).copy(), np.array([theta])
            _, note = run_mine(mine, lambda layer: layer(*inputs), outputs)
        return gate, hidden, fields, seen(CORNERS), outputs, note

    def setup(figure: Figure) -> Draw:
        left, right = axes = figure.subplots(1, 2)
        left.set(title="The output, for any input", xlabel="x₁", ylabel="x₂")
        right.set(title="What the output unit sees", xlabel="its first input")
        right.set(ylabel="its second input")
        panels = []
        for ax in axes:
            ax.set(xlim=ticks[[0, -1]], ylim=ticks[[0, -1]], xticks=[0, 1], yticks=[0, 1])
            (edge,) = ax.plot([], [], color=INK, linewidth=1.5, animated=True)
            marks = [
                class_marks(ax, k, markersize=14, label=f"should be {k}", animated=True)
                for k in range(2)
            ]
            (wrong,) = ax.plot([], [], "o", color=RED, mfc="none", ms=24, mew=2, animated=True)
            panels.append((backdrop(ax, animated=True), edge, marks, wrong))
        wrong.set_label("not right yet")
        figure.legend(handles=[*marks, wrong], loc="outside right center", markerscale=0.6)
        names = [right.text(0, 0, "", ha="center", va="center", animated=True) for _ in CORNERS]

        def draw(state: tuple[Any, ...]) -> str:
            gate, hidden, fields, moved, outputs, note = state
            wanted = np.array(GATES[gate])
            missed = np.abs(outputs - wanted) >= 0.5
            for panel, field, points in zip(panels, fields, (CORNERS, moved), strict=True):
                shading, edge, marks, wrong = panel
                Z = field.reshape(len(ticks), -1)
                shading.set_data(shades(sigmoid(Z), bytes=True))
                edge.set_data(*level_lines(ticks, ticks, Z, 0))
                for k, mark in enumerate(marks):
                    mark.set_data(*points[wanted == k].T)
                wrong.set_data(*points[missed].T)
            for name, corner, (a1, a2) in zip(names, CORNERS, moved, strict=True):
                below = hidden and tuple(corner) == (1, 0)  # it lands on top of (0, 1)
                name.set(x=a1, y=a2 + (-0.15 if below else 0.15))
                name.set_text(f"x = ({corner[0]:g}, {corner[1]:g})")
            verdict = f"{4 - missed.sum()} of 4 are right" if missed.any() else "All 4 are right"
            return (
                f"For (0, 0), (0, 1), (1, 0) and (1, 1) the outputs are "
                f"{', '.join(f'{a:.2f}' for a in outputs)}. {gate} needs "
                f"{', '.join(map(str, wanted))}. {verdict}. {note}"
            )

        return draw

    return Explorer(
        "The four inputs of a logic gate with a unit's decision boundary, beside the same four "
        "points as the output unit sees them.",
        {
            "gate": choice("gate to make", list(GATES), "OR"),
            "hidden": switch("add a hidden layer"),
            "compare": switch("run my function too"),
            "theta0": slider("θ₀, bias weight", -20, 20, -15),
            "theta1": slider("θ₁", -20, 20, 10),
            "theta2": slider("θ₂", -20, 20, 10),
        },
        compute,
        setup,
    )
