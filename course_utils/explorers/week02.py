"""Week 2's explorers: θ by hand, the learning rate, and the shapes of curves."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from course_utils.data import load_houses
from course_utils.explorers.bowl import Bowl
from course_utils.explorers.controls import log_slider, slider, switch
from course_utils.explorers.explorer import Draw, Explorer
from course_utils.explorers.mine import run_mine
from course_utils.figures.drawing import class_marks
from course_utils.figures.style import BLUE, COLOURS, GREY, INK, ORANGE, RED
from course_utils.models.inputs import as_examples, as_numbers, one_per_example
from course_utils.models.linear import fit_ridge, with_ones

__all__ = ["curve_shapes", "learning_rate", "theta_by_hand"]

PRICE = "price ($1000s)"
STEPS = 40
LEAST_ALPHA = 0.001


def theta_by_hand() -> Explorer:
    """Choose θ for price = θ0 + θ1·area + θ2·bedrooms, and watch the cost."""
    features, y = load_houses("area", "bedrooms")
    X = with_ones(features)
    lowest = np.mean((X @ fit_ridge(X, y) - y) ** 2) / 2
    shown = slice(300)

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2, width_ratios=[3, 2])
        left.set(title="One line for each number of bedrooms", xlim=(400, 3400), ylim=(0, 500))
        left.set(xlabel="living area (sq ft)", ylabel=PRICE)
        lines = {}
        for k, bedrooms in enumerate((2, 3, 4)):
            rows = np.flatnonzero(X[shown, 2] == bedrooms)
            marks = class_marks(left, k, label=f"{bedrooms} bedrooms", alpha=0.7)
            marks.set_data(X[rows, 1], y[rows])
            style = ["-", "--", ":"][k]
            (lines[bedrooms],) = left.plot([], [], style, color=COLOURS[k], animated=True)
        left.legend(loc="upper left")
        right.set(title="Aim for the diagonal", xlim=(0, 500), ylim=(0, 500))
        right.set(xlabel=f"true {PRICE}", ylabel=f"predicted {PRICE}")
        right.plot([0, 500], [0, 500], color=INK, linewidth=1)
        (dots,) = right.plot([], [], ".", color=GREY, animated=True)

        def draw(theta: np.ndarray) -> str:
            for bedrooms, line in lines.items():
                line.set_data([0, 4000], with_ones([[0, bedrooms], [4000, bedrooms]]) @ theta)
            predictions = X @ theta
            dots.set_data(y[shown], predictions[shown])
            cost = np.mean((predictions - y) ** 2) / 2
            verdict = "Well done" if cost < 1.03 * lowest else "Keep going"
            return (
                f"J = {cost:,.0f}, a typical miss of ${np.sqrt(2 * cost):,.0f},000. "
                f"{verdict}: the lowest possible J is {lowest:,.0f}."
            )

        return draw

    return Explorer(
        "House prices against area with a prediction line per bedroom count, beside predicted "
        "against true prices.",
        {
            "theta0": slider("θ₀, base price", -100, 200, 100, 2),
            "theta1": slider("θ₁, per sq ft", 0, 0.25, 0.04, 0.002),
            "theta2": slider("θ₂, per bedroom", -60, 60, 20),
        },
        lambda theta0, theta1, theta2: np.array([theta0, theta1, theta2]),
        setup,
    )


def learning_rate(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    mine: Callable[..., Any] | None = None,
) -> Explorer:
    """Watch gradient descent fit a line to y from the first column of X (or price from area).

    mine: your `gradient_descent`, to be drawn beside the course's.
    """
    if X is None:
        area, y = load_houses("area")
        X = area / 1000
    x = as_examples(X)[:, 0]
    target = one_per_example(as_numbers([] if y is None else y, "y"), len(x))
    if not (np.ptp(x) and np.ptp(target)):
        raise ValueError("The first column of X and y must both vary, or there is no line to fit.")
    columns = {False: x, True: (x - x.mean()) / x.std()}
    bowls = {scaled: Bowl.of(column, target) for scaled, column in columns.items()}
    start = np.zeros(2)

    def compute(alpha: float, scaled: bool, compare: bool) -> tuple[Any, ...]:
        path = bowls[scaled].descend(start, alpha, STEPS)
        costs = bowls[scaled].cost(path)
        if not compare:
            return bowls[scaled], path, costs, np.full(STEPS, np.nan), ""
        steps = int(np.isfinite(costs).sum()) - 1
        inputs = with_ones(columns[scaled]), target.copy(), start.copy(), alpha, steps
        own, note = run_mine(mine, lambda descent: descent(*inputs)[1], costs[1 : steps + 1])
        return bowls[scaled], path, costs, own, note

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.1])
        reach = 0.8 * max(np.linalg.norm(bowl.best) for bowl in bowls.values())
        middle = (bowls[True].best + bowls[False].best) / 2.4
        left.set(xlim=middle[0] + np.array([-1.1, 1.1]) * reach, xlabel="θ₀", aspect="equal")
        left.set(ylim=middle[1] + np.array([-0.95, 0.95]) * reach, ylabel="θ₁")
        left.set_title("Each step crosses the contours of J")
        (rings,) = left.plot([], [], color=GREY, linewidth=0.7, animated=True)
        (trail,) = left.plot([], [], ".-", color=RED, linewidth=1.2, animated=True)
        (goal,) = left.plot([], [], "*", color=INK, markersize=11, animated=True)
        highest = bowls[True].cost(start)
        lowest = max(bowls[True].lowest, 1e-6 * highest)
        right.set(title="J should fall at every step", xlabel="step", ylabel="cost J (log scale)")
        right.set(yscale="log", xlim=(0, STEPS), ylim=(lowest / 1.6, highest * 8))
        right.axhline(lowest, color=INK, linewidth=1, linestyle=":", label="lowest J (★)")
        (curve,) = right.plot([], [], ".-", color=RED, animated=True, label="the course's descent")
        (yours,) = right.plot([], [], "o", color=BLUE, fillstyle="none", animated=True)
        yours.set_label("yours")
        right.legend(loc="upper right")

        def draw(state: tuple[Any, ...]) -> str:
            bowl, path, costs, own, note = state
            rings.set_data(*bowl.rings(start, 14))
            goal.set_data(*bowl.best[:, None])
            trail.set_data(*np.where(np.abs(path) < 1e3 * reach, path, np.nan).T)
            curve.set_data(np.arange(STEPS + 1), costs)
            yours.set_data(np.arange(len(own)) + 1, own)
            too_steep = LEAST_ALPHA * np.linalg.eigvalsh(bowl.curvature)[-1] > 2
            advice = " No α here is small enough: scale the feature." if too_steep else ""
            return f"{bowl.verdict(costs)}{advice} {note}"

        return draw

    return Explorer(
        "The path of gradient descent across the contours of the cost, beside the cost after "
        "each step.",
        {
            "alpha": log_slider("α, learning rate", LEAST_ALPHA, 10**0.5, 0.1),
            "scaled": switch("scale the feature"),
            "compare": switch("run my function too"),
        },
        compute,
        setup,
    )


def curve_shapes() -> Explorer:
    """Fit price to lot area with powers or a square root, and see what happens past the data."""
    lots, y = load_houses("lot_area")
    x, y = lots[lots < 25_000] / 1000, y[lots[:, 0] < 25_000]
    grid = np.linspace(0, 45, 200)

    def compute(degree: int, root: bool) -> tuple[np.ndarray, float, int]:
        powers = np.array([*range(1, degree + 1), *([0.5] if root else [])])
        X = with_ones(x[:, None] ** powers)
        theta = fit_ridge(X, y)
        miss = np.sqrt(np.mean((X @ theta - y) ** 2))
        return with_ones(grid[:, None] ** powers) @ theta, miss, len(theta)

    def setup(figure: Figure) -> Draw:
        ax = figure.subplots()
        ax.set(title="Curves that agree on the data can part ways beyond it", ylabel=PRICE)
        ax.set(xlabel="x, lot area (1000 sq ft)", xlim=(0, 45), ylim=(0, 550))
        ax.plot(x, y, ".", color=BLUE, alpha=0.3, markersize=4)
        ax.axvspan(25, 45, color=GREY, alpha=0.15, linewidth=0)
        ax.text(35, 520, "no training data here", horizontalalignment="center")
        (line,) = ax.plot([], [], color=ORANGE, linewidth=3, animated=True)

        def draw(state: tuple[np.ndarray, float, int]) -> str:
            curve, miss, count = state
            line.set_data(grid, curve)
            far = np.interp(40, grid, curve)
            return (
                f"With {count} parameters the typical miss is ${miss * 1000:,.0f}. For a lot of "
                f"40,000 sq ft this curve predicts {'−' if far < 0 else ''}${abs(far):,.0f},000."
            )

        return draw

    return Explorer(
        "House prices against lot area, with a fitted curve that runs on beyond the data.",
        {"degree": slider("highest power of x", 1, 6, 1), "root": switch("add √x as a feature")},
        compute,
        setup,
    )
