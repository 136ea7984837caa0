"""Week 9's explorers: a direction by hand, digits from k components, and a map of the digits."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from course_utils.data import digit_split, load_penguins
from course_utils.explorers.controls import choice, slider, switch
from course_utils.explorers.explorer import Draw, Explorer
from course_utils.explorers.mine import run_mine
from course_utils.figures.drawing import class_marks, mosaic
from course_utils.figures.style import BLUE, GREY, INK, ORANGE, RED
from course_utils.figures.week09 import digit_sheet, direction_sheet
from course_utils.models.linear import fit_logistic, with_ones
from course_utils.models.running import one_thread

__all__ = ["digit_map", "rebuild_digits", "turn_a_direction"]

MOST_COMPONENTS = 160


def turn_a_direction() -> Explorer:
    """Turn a line through the data, and watch the variance along it and the error across it."""
    raw, _ = load_penguins()
    raw -= raw.mean(axis=0)
    scaled = raw / raw.std(axis=0)
    sets = {
        "flipper length, body mass (scaled)": scaled[:, [2, 3]],
        "bill length, bill depth (scaled)": scaled[:, [0, 1]],
        "bill length, flipper length (cm)": raw[:, [0, 2]] / 10,
    }
    angles = np.arange(181)
    directions = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))])

    def compute(angle: int, features: str) -> tuple[Any, ...]:
        X = sets[features]
        return X[:70], angle, np.var(X @ directions.T, axis=0), X.var(axis=0).sum()

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.3])
        left.set(title="Each example drops onto the line", aspect="equal")
        left.set(xlim=(-3.2, 3.2), ylim=(-3.2, 3.2), xlabel="x₁", ylabel="x₂")
        (drops,) = left.plot([], [], color=ORANGE, linewidth=1, animated=True)
        (line,) = left.plot([], [], color=INK, linewidth=1, animated=True)
        (dots,) = left.plot([], [], "o", color=GREY, markersize=4, animated=True)
        (feet,) = left.plot([], [], "o", color=BLUE, markersize=3.5, animated=True)
        right.set(title="What is not kept is lost", xlabel="angle of the line (degrees)")
        right.set(xlim=(0, 180), ylim=(0, 2.8), xticks=range(0, 181, 45))
        right.set_ylabel("mean squared length")
        (kept,) = right.plot([], [], color=BLUE, label="variance kept", animated=True)
        (lost,) = right.plot([], [], "--", color=ORANGE, label="projection error", animated=True)
        (now,) = right.plot([], [], "o:", color=INK, linewidth=1, animated=True)
        right.legend(loc="upper center", ncols=2)

        def draw(state: tuple[Any, ...]) -> str:
            X, angle, variances, total = state
            u, variance, best = directions[angle], variances[angle], variances.argmax()
            shadows = np.outer(X @ u, u)
            dots.set_data(*X.T)
            feet.set_data(*shadows.T)
            drops.set_data(*np.stack([X, shadows, np.nan * X], axis=1).reshape(-1, 2).T)
            line.set_data(*np.outer(u, [-5, 5]))
            kept.set_data(angles, variances)
            lost.set_data(angles, total - variances)
            now.set_data([angle, angle], [variance, total - variance])
            verdict = "This is the first principal component." if angle == best else ""
            return (
                f"Variance {variance:.2f} + error {total - variance:.2f} = {total:.2f}. "
                f"The line keeps {variance / total:.0%} of the total. {verdict}"
            )

        return draw

    return Explorer(
        "Penguins projected onto a line, beside the variance and the error at every angle.",
        {"angle": slider("angle", 0, 180, 10), "features": choice("x₁, x₂", list(sets))},
        compute,
        setup,
    )


@cache
def _digit_components() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the training digits' mean, their directions as rows, and each one's share."""
    X = digit_split()[0]
    with one_thread():
        variances, columns = np.linalg.eigh(np.cov(X.T))
    rows = columns.T[::-1]
    # Either sign is right. Settling on one gives the same pictures on every computer.
    signs = np.sign(rows[np.arange(len(rows)), np.abs(rows).argmax(axis=1)])
    return X.mean(axis=0), rows * signs[:, None], variances[::-1] / variances.sum()


def rebuild_digits(*, mine: Callable[..., Any] | None = None) -> Explorer:
    """Rebuild held-out digits from their first k components.

    mine: your `recover`, to do the rebuilding in place of the course's.
    """
    mu, directions, shares = _digit_components()
    _, _, X, y = digit_split()
    by_digit = np.array([X[y == digit][:20] for digit in range(10)])
    retained = 100 * np.cumsum([0, *shares[:MOST_COMPONENTS]])

    def compute(k: int, page: int, compare: bool) -> tuple[Any, ...]:
        originals = by_digit[:, page - 1]
        Z = np.inner(originals - mu, directions[:k])
        rebuilt, note = Z @ directions[:k], ""
        if compare:
            rebuilt, note = run_mine(mine, lambda f: f(Z.copy(), directions.T.copy()), rebuilt)
        return k, originals, rebuilt + mu, note

    def setup(figure: Figure) -> Draw:
        axes = figure.subplot_mosaic("ac;bc", width_ratios=[1, 1.05])
        before = digit_sheet(axes["a"], by_digit[:, 0], 5, animated=True)
        after = digit_sheet(axes["b"], by_digit[:, 0], 5, animated=True)
        axes["a"].set_title("400 numbers each")
        axes["b"].set_title("Rebuilt from k numbers each")
        right = axes["c"]
        right.set(title="The first components do the most", xlabel="k, components kept")
        right.set(ylabel="variance retained (%)", xlim=(0, MOST_COMPONENTS + 4), ylim=(0, 104))
        right.plot(retained, color=BLUE)
        right.grid(axis="y", alpha=0.3)
        (dot,) = right.plot([], [], "o", color=RED, markersize=8, animated=True)

        def draw(state: tuple[Any, ...]) -> str:
            k, originals, rebuilt, note = state
            before.set_data(mosaic(originals, 5))
            after.set_data(mosaic(rebuilt, 5))
            dot.set_data([k], [retained[k]])
            return (
                f"With k = {k}, a digit takes {k / 400:.1%} of the numbers, and {retained[k]:.1f}% "
                f"of the training set's variance is retained. {note}"
            )

        return draw

    return Explorer(
        "Ten digits above their rebuilt versions, beside the variance retained against k.",
        {
            "k": slider("k, components", 1, MOST_COMPONENTS, 5),
            "page": slider("other examples", 1, 20, 1),
            "compare": switch("use my function"),
        },
        compute,
        setup,
    )


def digit_map() -> Explorer:
    """Place the training digits on a map of two components, and pick out two kinds of digit."""
    mu, directions, shares = _digit_components()
    X, y, _, _ = digit_split()
    Z = np.inner(X - mu, directions[:10])

    def compute(first: int, second: int, across: int, up: int) -> tuple[Any, ...]:
        chosen = [across - 1, up - 1]
        points, pair = Z[:, chosen], np.isin(y, (first, second))
        words = f"This map holds {shares[list(set(chosen))].sum():.0%} of the variance. "
        if first == second:
            words += "Choose two different digits to compare."
        else:
            design, labels = with_ones(points[pair]), y[pair] == second
            right = np.mean((design @ fit_logistic(design, labels, 1.0) >= 0) == labels)
            words += (
                f"On it, logistic regression tells {first} from {second} in {right:.1%} of cases. "
                "Guessing would get 50%."
            )
        return points[y == first], points[y == second], points[~pair], directions[chosen], words

    def setup(figure: Figure) -> Draw:
        axes = figure.subplot_mosaic("ab;ac", width_ratios=[3.6, 1])
        ax = axes["a"]
        ax.set(title="Each mark is one handwritten digit", xlim=(-5, 7), ylim=(-5, 7.5))
        ax.set(xlabel="z of the component across", ylabel="z of the component up")
        (rest,) = ax.plot([], [], ".", color="#CCCCCC", markersize=3, animated=True)
        marks = [class_marks(ax, k, markersize=5, animated=True) for k in range(2)]
        names = ["first digit", "second digit", "the others"]
        ax.legend([*marks, rest], names, loc="upper center", ncols=3, borderaxespad=0)
        pictures = [direction_sheet(axes[name], mu[None], 1, animated=True) for name in "bc"]
        axes["b"].set_title("Across")
        axes["c"].set_title("Up")

        def draw(state: tuple[Any, ...]) -> str:
            *groups, chosen, words = state
            for line, points in zip([*marks, rest], groups, strict=True):
                line.set_data(*points[:1200].T)
            for picture, direction in zip(pictures, chosen, strict=True):
                picture.set_data(direction.reshape(20, 20))
            return words

        return draw

    return Explorer(
        "Digits placed by two of their components, beside pictures of those two components.",
        {
            "first": slider("first digit", 0, 9, 0),
            "second": slider("second digit", 0, 9, 1),
            "across": slider("component across", 1, 10, 1),
            "up": slider("component up", 1, 10, 2),
        },
        compute,
        setup,
    )
