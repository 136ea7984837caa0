"""Week 3's explorers: a boundary by hand, the learning rate, and λ with the degree."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course_utils.data import load_tumours
from course_utils.explorers.controls import log_slider, slider, switch
from course_utils.explorers.explorer import Draw, Explorer
from course_utils.explorers.mine import run_mine
from course_utils.explorers.week03_data import POT_AXES, POT_NAMES, Curve, pots
from course_utils.figures.drawing import class_marks, plot_classes
from course_utils.figures.style import BLUE, COLOURS, GREY, INK, RED
from course_utils.figures.week03 import TUMOUR_NAMES, probability_map
from course_utils.models.linear import fit_logistic, sigmoid, with_ones

__all__ = ["boundary_by_hand", "learning_rate", "regularisation"]

STEPS = 60
OWN_STEPS = 8  # few enough that a gradient written with loops keeps up with the slider


def _tumours() -> tuple[np.ndarray, np.ndarray]:
    raw, y = load_tumours("mean_radius", "mean_texture")
    return with_ones((raw - raw.mean(axis=0)) / raw.std(axis=0)), y


def _tumour_map(ax: Axes, X: np.ndarray, y: np.ndarray) -> Callable[[np.ndarray], None]:
    """Plot the tumours, and return a call that shows the model with a given θ."""
    plot_classes(ax, X[:, 1:], y, TUMOUR_NAMES, markersize=4, animated=True)
    ax.set(xlabel="x₁, radius (scaled)", ylabel="x₂, texture (scaled)")
    paint = probability_map(ax, animated=True)
    return lambda theta: paint(lambda xs, ys: theta[0] + np.add.outer(theta[2] * ys, theta[1] * xs))


def _legend(figure: Figure) -> None:
    figure.legend(loc="outside lower left", ncols=5)


def boundary_by_hand() -> Explorer:
    """Choose θ for the tumours, and watch the boundary and the probabilities."""
    X, y = _tumours()

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2, width_ratios=[1.15, 1])
        paint = _tumour_map(left, X, y)
        left.set_title("White is doubt, colour is confidence")
        _legend(figure)
        right.set(title="Each tumour's score", xlim=(-10.5, 10.5), ylim=(-0.17, 1.17))
        right.set(xlabel="score z (beyond ±10, at the edge)", ylabel="h, chance of malignant")
        grid = np.linspace(-10, 10, 200)
        right.plot(grid, sigmoid(grid), color=GREY)
        right.axvline(0, color=INK, linewidth=1.6)
        marks = [class_marks(right, k, markersize=4, animated=True) for k in (0, 1)]
        heights = y + (2 * y - 1) * np.random.default_rng(0).uniform(0.02, 0.14, len(y))

        def draw(theta: np.ndarray) -> str:
            paint(theta)
            z = X @ theta
            for k, dots in enumerate(marks):
                dots.set_data(z[y == k].clip(-10, 10), heights[y == k])
            missed, alarms = np.sum(z[y == 1] < 0), np.sum(z[y == 0] >= 0)
            return (
                f"{1 - (missed + alarms) / len(y):.1%} right, with {missed} malignant tumours "
                f"missed and {alarms} false alarms. The model is over 90% sure of "
                f"{np.mean(np.abs(z) > np.log(9)):.0%} of its answers."
            )

        return draw

    return Explorer(
        "Tumours on a map of predicted probability with the decision boundary, beside each "
        "tumour's score under the sigmoid.",
        {
            "theta0": slider("θ₀, intercept", -6, 6, 1, 0.1),
            "theta1": slider("θ₁, for radius", -8, 8, 1, 0.1),
            "theta2": slider("θ₂, for texture", -8, 8, 2, 0.1),
        },
        lambda theta0, theta1, theta2: np.array([theta0, theta1, theta2]),
        setup,
        size=(8.4, 4.1),
    )


def learning_rate(*, mine: Callable[..., Any] | None = None) -> Explorer:
    """Watch gradient descent move the boundary from a poor start.

    mine: your `logistic_gradient`, to take the first few steps beside the course's.
    """
    X, y = _tumours()
    signed = (1 - 2 * y)[:, None] * X  # a row times θ is how far that example is on the wrong side

    def cost(thetas: np.ndarray) -> np.ndarray:
        return np.logaddexp(0, thetas @ signed.T).mean(axis=-1)

    def descend(slope: Callable[[np.ndarray], Any], alpha: float, steps: int) -> np.ndarray:
        path = [np.array([1.0, -1, 1])]
        for _ in range(steps):
            path.append(path[-1] - alpha * np.ravel(slope(path[-1].copy())))
        return np.array(path)

    lowest = float(cost(fit_logistic(X, y)))

    def compute(alpha: float, step: int, compare: bool) -> tuple[Any, ...]:
        path = descend(lambda theta: sigmoid(signed @ theta) @ signed / len(y), alpha, STEPS)
        costs = cost(path)

        def use(gradient: Callable[..., Any]) -> np.ndarray:
            return cost(descend(lambda at: gradient(X.copy(), y.copy(), at), alpha, OWN_STEPS))

        own, note = run_mine(mine, use, costs[: OWN_STEPS + 1]) if compare else ([], "")
        return path[step], step, costs, own, note

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2)
        paint = _tumour_map(left, X, y)
        left.set_title("The boundary at this step")
        right.set(title="J should fall at every step", xlabel="step", ylabel="cost J (log scale)")
        right.set(yscale="log", xlim=(-1, STEPS + 1), ylim=(0.2, 6))
        right.set_yticks([0.2, 0.5, 1, 2, 5], ["0.2", "0.5", "1", "2", "5"])
        right.minorticks_off()
        right.axhline(lowest, color=INK, linewidth=1, linestyle=":", label="lowest J")
        (curve,) = right.plot([], [], color=RED, linewidth=1.5, animated=True)
        (here,) = right.plot([], [], "o", color=RED, animated=True, label="this step")
        (yours,) = right.plot([], [], "o", color=BLUE, fillstyle="none", animated=True)
        yours.set_label("your first steps")
        _legend(figure)

        def draw(state: tuple[Any, ...]) -> str:
            theta, step, costs, own, note = state
            paint(theta)
            curve.set_data(np.arange(STEPS + 1), costs)
            here.set_data([step], [costs[step]])
            yours.set_data(np.arange(len(own)), own)
            return (
                f"At step {step}, J = {costs[step]:.3f} and {np.mean(signed @ theta < 0):.1%} are "
                f"right. {_progress(costs, lowest)} {note}"
            )

        return draw

    return Explorer(
        "The decision boundary during gradient descent, beside the cost after each step.",
        {
            "alpha": log_slider("α, learning rate", 0.01, 100, 0.1),
            "step": slider("step", 0, STEPS, 15),
            "compare": switch("run my gradient too"),
        },
        compute,
        setup,
        size=(8.4, 4.1),
        play="step",
    )


def _progress(costs: np.ndarray, lowest: float) -> str:
    rises = np.flatnonzero(np.diff(costs) > 1e-9)
    if rises.size:
        return f"α is too large: J rose at step {rises[0] + 1}."
    if costs[-1] < lowest + 0.001:
        return f"J is within 0.001 of its lowest by step {np.argmax(costs < lowest + 0.001)}."
    return f"After {STEPS} steps J is still falling towards {lowest:.3f}: try a larger α."


def regularisation() -> Explorer:
    """Fit the pots with any degree and λ, and see the boundary and the weights."""

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.05])
        plot_classes(left, *pots(), POT_NAMES, animated=True)
        left.set(title="The training pots and the boundary", aspect="equal", **POT_AXES)
        paint = probability_map(left, animated=True)
        _legend(figure)
        right.set(title="The penalty shrinks the weights", xlim=(0.4, 8.6), xticks=range(1, 9))
        right.set(yscale="log", ylim=(5e-5, 5e3), xlabel="degree of the term")
        right.set_ylabel("size of its weight (log scale)")
        right.set_yticks([0.001, 0.1, 10, 1000], ["0.001", "0.1", "10", "1,000"])
        right.minorticks_off()
        right.grid(axis="y", alpha=0.3)
        (weights,) = right.plot([], [], "D", color=COLOURS[2], alpha=0.7, animated=True)

        def draw(curve: Curve) -> str:
            paint(curve.scores)
            sizes = np.abs(curve.theta[1:])
            weights.set_data(curve.orders[curve.used][1:], sizes.clip(1e-4, None))
            if curve.new >= 0.835:
                verdict = "A good fit."
            elif curve.training < 0.9:
                verdict = "It underfits: it does not even follow the training set."
            else:
                verdict = "It overfits: it has learnt the accidents of these 100 pots."
            largest = f"{sizes.max():,.0f}" if sizes.max() >= 10 else f"{sizes.max():.2g}"
            return (
                f"{curve.training:.0%} of the training pots are right, and {curve.new:.0%} of new "
                f"ones. The largest of the {len(sizes)} weights has size {largest}. {verdict}"
            )

        return draw

    return Explorer(
        "A polynomial boundary among sound and cracked pots, beside the sizes of its weights.",
        {
            "lam": log_slider("λ, penalty", 1e-6, 100, 1e-5),
            "degree": slider("degree", 1, 8, 6),
        },
        lambda lam, degree: Curve(degree, lam),
        setup,
        size=(8.4, 4.2),
    )
