"""Week 1's explorers: a line beside its cost, the size of a step, and where descent starts."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from course_utils.data import load_penguins
from course_utils.explorers.bowl import Bowl
from course_utils.explorers.controls import slider, switch
from course_utils.explorers.explorer import Draw, Explorer
from course_utils.explorers.mine import run_mine
from course_utils.figures.drawing import backdrop, grid_over, grid_points, level_lines
from course_utils.figures.style import BLUE, GREY, INK, ORANGE, RED
from course_utils.figures.week01 import flock
from course_utils.models.linear import with_ones

__all__ = ["line_by_hand", "starting_point", "step_size"]

ENDS = np.array([-4.0, 4.0])
LEVELS = np.linspace(0.55, 4.95, 12) ** 2
HOPS, STEPS = 10, 40
RIPPLE_HEIGHTS, RIPPLE_RATES = np.array([1.5, 1.0]), np.array([2.0, 3.5])


def _penguins() -> tuple[np.ndarray, np.ndarray, Bowl]:
    table, _ = load_penguins("flipper_length", "body_mass")
    x, y = table[:, 0] / 10 - 20, table[:, 1] / 1000
    return x, y, Bowl.of(x, y)


def _strokes(xs: np.ndarray, ys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Join one stroke for each row of xs and ys into a single line with gaps."""
    both = np.insert(np.stack(np.broadcast_arrays(xs, ys)), 2, np.nan, axis=2)
    return both[0].ravel(), both[1].ravel()


def _map(ax: Axes, title: str) -> tuple[np.ndarray, np.ndarray]:
    """Set up the plane of (θ0, θ1), and return a grid over it."""
    ax.set(title=title, xlabel="θ₀, intercept", ylabel="θ₁, slope")
    ax.set(xlim=(-0.3, 8.3), ylim=(-2.7, 3.7))
    return grid_over(ax, 160)


def _star(ax: Axes, bowl: Bowl) -> Line2D:
    return ax.plot(*bowl.best, "*", color=INK, markersize=19, markeredgewidth=0)[0]


def _parameters(prefix: str, theta0: float, theta1: float) -> dict[str, Any]:
    return {
        "theta0": slider(f"{prefix}θ₀, intercept", 0, 8, theta0, 0.05),
        "theta1": slider(f"{prefix}θ₁, slope", -2.5, 3.5, theta1, 0.05),
    }


def line_by_hand(*, mine: Callable[..., Any] | None = None) -> Explorer:
    """Move a line through the penguins, and see where it sits in the bowl of the cost.

    mine: your `line_cost`, to be compared with the course's.
    """
    x, y, bowl = _penguins()
    shown = slice(40)

    def compute(theta0: float, theta1: float, compare: bool) -> tuple[np.ndarray, str]:
        theta, note = np.array([theta0, theta1]), ""
        if compare:
            _, note = run_mine(mine, lambda f: f(x.copy(), y.copy(), *theta), bowl.cost(theta))
        return theta, note

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2)
        flock(left, x, y, "Your line, and 40 of its 342 errors")
        (errors,) = left.plot([], [], color=ORANGE, linewidth=1, animated=True)
        (line,) = left.plot([], [], color=RED, linewidth=3, animated=True)
        xs, ys = _map(right, "The same line, as one point in the bowl")
        J = bowl.cost(grid_points(xs, ys)).reshape(len(ys), len(xs))
        right.contourf(xs, ys, J, [0, *LEVELS], cmap="Blues", vmin=-1, vmax=26)
        right.contour(xs, ys, J, LEVELS, colors=GREY, linewidths=0.6)
        _star(right, bowl)
        (dot,) = right.plot([], [], "o", color=RED, markersize=11, mec="white", animated=True)

        def draw(state: tuple[np.ndarray, str]) -> str:
            theta, note = state
            line.set_data(ENDS, with_ones(ENDS) @ theta)
            heights = np.column_stack([y[shown], with_ones(x[shown]) @ theta])
            errors.set_data(*_strokes(x[shown, None], heights))
            dot.set_data(*theta[:, None])
            cost = bowl.cost(theta)
            away = theta - bowl.best
            if cost < 1.05 * bowl.lowest:
                advice = "You have found the bottom!"
            elif abs(away[0]) > abs(away[1]):
                advice = f"The line sits too {'high' if away[0] > 0 else 'low'}."
            else:
                advice = f"Its slope is too {'large' if away[1] > 0 else 'small'}."
            return f"J = {cost:.3f}, and the lowest possible is {bowl.lowest:.3f}. {advice} {note}"

        return draw

    return Explorer(
        "A line through the penguins with its errors, beside its place on the cost's contours.",
        _parameters("", 2.5, -0.5) | {"compare": switch("run my function too")},
        compute,
        setup,
    )


def step_size(*, mine: Callable[..., Any] | None = None) -> Explorer:
    """Take ten steps of descent on the slope alone, with the intercept held at its best value.

    mine: your `line_gradient`, whose steps are drawn beside the course's.
    """
    x, y, bowl = _penguins()
    intercept, best, start = bowl.best[0], bowl.best[1], -1.5

    def lines_with(slopes: np.ndarray) -> np.ndarray:
        return np.column_stack([np.full(len(slopes), intercept), slopes])

    def compute(alpha: float, compare: bool) -> tuple[Any, ...]:
        # On a parabola, every step multiplies the distance from the bottom by the same factor.
        factor = 1 - alpha * bowl.curvature[1, 1]
        slopes = best + (start - best) * factor ** np.arange(HOPS + 1)
        if not compare:
            return slopes, factor, np.array([]), ""

        def hop(gradient: Callable[..., Any]) -> list[float]:
            tilts = [np.ravel(gradient(x.copy(), y.copy(), intercept, s))[1] for s in slopes[:-1]]
            return list(slopes[:-1] - alpha * np.array(tilts))

        return slopes, factor, *run_mine(mine, hop, slopes[1:])

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2)
        flock(left, x, y, "The line after each step, the last in bold")
        (ghosts,) = left.plot([], [], color=ORANGE, linewidth=0.9, animated=True)
        (line,) = left.plot([], [], color=RED, linewidth=3, animated=True)
        right.set(title="Ten steps on a slice through the bowl", xlim=(-3, 4), ylim=(-0.4, 11))
        right.set(xlabel="θ₁, slope", ylabel="cost J")
        grid = np.linspace(-3, 4, 100)
        right.plot(grid, bowl.cost(lines_with(grid)), color=GREY)
        origin = start, float(bowl.cost(np.array([intercept, start])))
        right.annotate("start", origin, (-34, -6), textcoords="offset points")
        (hops,) = right.plot([], [], "o-", color=ORANGE, linewidth=1.2, ms=5, animated=True)
        (last,) = right.plot([], [], "o", color=RED, markersize=10, mec="white", animated=True)
        (yours,) = right.plot([], [], "o", color=BLUE, fillstyle="none", ms=12, animated=True)

        def draw(state: tuple[Any, ...]) -> str:
            slopes, factor, own, note = state
            heights, costs = lines_with(slopes) @ with_ones(ENDS).T, bowl.cost(lines_with(slopes))
            ghosts.set_data(*_strokes(ENDS, heights[:-1]))
            line.set_data(ENDS, heights[-1])
            hops.set_data(slopes, costs)
            last.set_data(slopes[-1:], costs[-1:])
            yours.set_data(own, bowl.cost(lines_with(own)))
            return (
                f"{_pace(factor)} In ten steps J goes from {costs[0]:.2f} to {costs[-1]:,.3f}, "
                f"and the bottom is at {bowl.lowest:.3f}. {note}"
            )

        return draw

    return Explorer(
        "The lines that descent tries, beside its steps on a parabola of cost against slope.",
        {
            "alpha": slider("α, learning rate", 0.01, 1.1, 0.05, 0.01),
            "compare": switch("run my function too"),
        },
        compute,
        setup,
    )


def _pace(factor: float) -> str:
    """Describe steps that each multiply the distance from the bottom by `factor`."""
    if factor < -1:
        return "Diverging: each step leaps over the bottom and lands higher than before."
    if factor < -0.995:
        return "On the edge: each step leaps over the bottom and lands at about the same height."
    if factor < -0.1:
        return "Overshooting: each step leaps over the bottom, but lands lower than before."
    pace = "Creeping" if factor > 0.75 else "Making good progress" if factor > 0.1 else "Spot on"
    return f"{pace}: each step covers {1 - factor:.0%} of the way to the bottom."


def starting_point() -> Explorer:
    """Watch descent, with α = 0.1, from any start: in the true bowl, or in one with dents."""
    x, y, bowl = _penguins()

    def height(thetas: np.ndarray, dented: bool) -> np.ndarray:
        ripples = (1 - np.cos(RIPPLE_RATES * (thetas - bowl.best))) @ RIPPLE_HEIGHTS
        return bowl.cost(thetas) + dented * ripples

    def compute(theta0: float, theta1: float, step: int, dented: bool) -> tuple[Any, ...]:
        path = [np.array([theta0, theta1])]
        for _ in range(STEPS):
            away = path[-1] - bowl.best
            ripples = RIPPLE_HEIGHTS * RIPPLE_RATES * np.sin(RIPPLE_RATES * away)
            path.append(path[-1] - 0.1 * (bowl.curvature @ away + dented * ripples))
        return np.array(path), step, dented

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2)
        flock(left, x, y, "The line at the start (dashed), and now")
        (first,) = left.plot([], [], "--", color=ORANGE, linewidth=1.5, animated=True)
        (line,) = left.plot([], [], color=RED, linewidth=3, animated=True)
        xs, ys = _map(right, "The way down across the contours")
        grid = grid_points(xs, ys)
        lands = {dented: height(grid, dented).reshape(len(ys), -1) for dented in (False, True)}
        shades = {dented: colormaps["Blues"](J / 30, bytes=True) for dented, J in lands.items()}
        levels = {False: LEVELS, True: np.array([0.5, 1.5, *np.arange(3, 26, 1.5)])}
        contours = {dented: level_lines(xs, ys, J, *levels[dented]) for dented, J in lands.items()}
        ground = backdrop(right, animated=True)
        (rings,) = right.plot([], [], color=GREY, linewidth=0.6, animated=True)
        _star(right, bowl).set_animated(True)
        (trail,) = right.plot([], [], "o-", color=ORANGE, linewidth=1.2, ms=4, animated=True)
        (dot,) = right.plot([], [], "o", color=RED, markersize=10, mec="white", animated=True)

        def draw(state: tuple[Any, ...]) -> str:
            path, step, dented = state
            first.set_data(ENDS, with_ones(ENDS) @ path[0])
            line.set_data(ENDS, with_ones(ENDS) @ path[step])
            ground.set_data(shades[dented])
            rings.set_data(*contours[dented])
            trail.set_data(*path[: step + 1].T)
            dot.set_data(*path[step, :, None])
            cost = height(path[step], dented)
            if cost < 1.05 * bowl.lowest:
                verdict = "It has reached the bottom."
            elif dented and np.abs(path[step] - path[step - 1]).max() < 0.002:
                verdict = f"It is stuck in a dent. The true bottom has J = {bowl.lowest:.3f}."
            else:
                verdict = f"It is on its way down. The bottom has J = {bowl.lowest:.3f}."
            theta0, theta1 = path[step]
            return f"Step {step}: θ₀ = {theta0:.2f}, θ₁ = {theta1:.2f}, J = {cost:.3f}. {verdict}"

        return draw

    return Explorer(
        "A line that settles on the penguins, beside the path of descent across the contours.",
        _parameters("starting ", 0.5, -2)
        | {"step": slider("step", 0, STEPS, STEPS), "dented": switch("dent the bowl")},
        compute,
        setup,
        play="step",
    )
