"""Week 6's explorers: degree and λ, learning curves, and a classifier's threshold."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from course_utils.data import load_digits
from course_utils.explorers.controls import log_slider, slider, switch
from course_utils.explorers.explorer import Draw, Explorer
from course_utils.explorers.mine import run_mine
from course_utils.explorers.week06_data import (
    FLOOR,
    VALIDATION,
    eight_chances,
    powers,
    readings,
    true_temperature,
)
from course_utils.figures.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED
from course_utils.figures.week06 import DAY, day_axes, error_axes
from course_utils.models.linear import fit_ridge

__all__ = ["degree_and_lambda", "more_data", "threshold"]

DEGREES = range(1, 13)
SIZES = np.arange(5, 201, 5)


def _model_controls(degree: int) -> dict[str, Any]:
    lam = log_slider("λ, penalty", 1e-8, 100, 1e-8)
    return {"degree": slider("degree", 1, DEGREES[-1], degree), "lam": lam}


def _diagnosis(train: float, val: float) -> str:
    """Give the two errors, and say what they mean beside the noise floor."""
    bias, variance = train > 1.5 * FLOOR, val > 1.75 * max(train, FLOOR)
    verdict = {
        (True, True): "High bias and high variance: a poor fit, and a worse one to new readings.",
        (True, False): "High bias: it does not fit even the training set.",
        (False, True): "High variance: it fits the training set far better than new readings.",
        (False, False): f"A fair balance of bias and variance. The noise floor is {FLOOR:.1f}.",
    }[bias, variance]
    return f"Training error {train:,.2f}, validation error {val:,.2f}. {verdict}"


def degree_and_lambda() -> Explorer:
    """Fit the lesson's 30 readings, and see both errors at every degree."""
    hours, y = readings()
    train, val = slice(30), slice(30, 40)
    other_days = [readings(30, seed) for seed in range(20)]

    def compute(degree: int, lam: float, others: bool) -> tuple[Any, ...]:
        thetas = [fit_ridge(powers(hours[train], d), y[train], lam) for d in DEGREES]
        squares = np.array([powers(hours, len(theta) - 1) @ theta - y for theta in thetas]) ** 2
        errors = np.array([squares[:, rows].mean(axis=1) / 2 for rows in (train, val)])
        rivals = [fit_ridge(powers(h, degree), t, lam) for h, t in other_days if others]
        return degree, errors, np.array([thetas[degree - 1], *rivals]) @ powers(DAY, degree).T

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2, width_ratios=[1.2, 1])
        day_axes(left, "The fit to 30 training readings")
        left.plot(hours[train], y[train], "o", color=BLUE, markersize=5, label="training")
        left.plot(hours[val], y[val], "^", color=ORANGE, label="validation")
        left.legend(loc="upper left", ncols=3, columnspacing=1, handletextpad=0.3)
        (rivals,) = left.plot([], [], color=GREY, linewidth=0.7, alpha=0.6, animated=True)
        (fit,) = left.plot([], [], color=RED, linewidth=2.5, animated=True)
        curves = error_axes(right, "Both errors, at this λ", "degree", animated=True)
        right.set(xlim=(0.5, 12.5), xticks=DEGREES)
        right.legend(loc="upper center", ncols=2)
        (marks,) = right.plot([], [], "o", color=RED, fillstyle="none", ms=13, animated=True)

        def draw(state: tuple[Any, ...]) -> str:
            degree, errors, fits = state
            fit.set_data(DAY, fits[0])
            gapped = np.insert(fits[1:], len(DAY), np.nan, axis=1)
            rivals.set_data(np.tile(np.append(DAY, np.nan), len(gapped)), gapped.ravel())
            for curve, values in zip(curves, errors, strict=True):
                curve.set_data(DEGREES, values)
            marks.set_data([degree, degree], errors[:, degree - 1])
            return _diagnosis(*errors[:, degree - 1])

        return draw

    return Explorer(
        "A polynomial through temperature readings, beside its two errors against the degree.",
        _model_controls(1) | {"others": switch("fit 20 other training sets too")},
        compute,
        setup,
    )


def more_data() -> Explorer:
    """Grow the training set. The curves are the medians over 30 generated training sets."""
    hours, y = np.stack([readings(SIZES[-1], seed) for seed in range(30)], axis=1)
    seen = np.arange(SIZES[-1]) < SIZES[:, None]

    def compute(degree: int, lam: float, m: int) -> tuple[Any, ...]:
        # Running sums give the normal equations of every set at every size in one pass.
        X = powers(hours, degree)
        fives = X.reshape(len(X), len(SIZES), -1, degree + 1)
        grams = np.cumsum(fives.mT @ fives, axis=1) + lam * np.diag(np.arange(degree + 1) > 0)
        moments = np.cumsum(X * y[..., None], axis=1)[:, SIZES - 1, :, None]
        thetas = np.linalg.solve(grams, moments)[..., 0]
        train = np.sum(seen * (thetas @ X.mT - y[:, None]) ** 2, axis=2) / (2 * SIZES)
        # What an endless validation set would give: the miss from the true curve, plus the noise.
        fits = thetas @ powers(DAY, degree).T
        val = np.mean((fits - true_temperature(DAY)) ** 2, axis=2) / 2 + FLOOR
        place = int(np.abs(SIZES - m).argmin())
        return place, np.median([train, val], axis=1), fits[0, place]

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2)
        day_axes(left, "One training set, and its fit")
        left.legend(loc="upper left")
        (dots,) = left.plot([], [], "o", color=BLUE, markersize=4, alpha=0.6, animated=True)
        (fit,) = left.plot([], [], color=RED, linewidth=2.5, animated=True)
        curves = error_axes(
            right, "Typical learning curves", "m, training examples", animated=True, markevery=4
        )
        right.set_xlim(0, SIZES[-1] + 6)
        right.legend(loc="upper right")
        (marks,) = right.plot([], [], "o", color=RED, fillstyle="none", ms=13, animated=True)

        def draw(state: tuple[Any, ...]) -> str:
            place, errors, heights = state
            m = SIZES[place]
            dots.set_data(hours[0, :m], y[0, :m])
            fit.set_data(DAY, heights)
            for curve, values in zip(curves, errors, strict=True):
                curve.set_data(SIZES, values)
            marks.set_data([m, m], errors[:, place])
            return f"{m} examples. {_diagnosis(*errors[:, place])}"

        return draw

    return Explorer(
        "A polynomial through a growing set of readings, beside its learning curves.",
        _model_controls(12) | {"m": slider("m, examples", int(SIZES[0]), int(SIZES[-1]), 30, 5)},
        compute,
        setup,
    )


def threshold(*, mine: Callable[..., Any] | None = None) -> Explorer:
    """Move the probability from which a digit is called an 8, on the validation set.

    mine: your `precision_recall_f1`, to be compared with the course's.
    """
    chances = eight_chances()[VALIDATION]
    eight = load_digits()[1][VALIDATION] == 8
    heights = eight + np.random.default_rng(0).uniform(-0.36, 0.36, len(eight))

    def scores(cut: float) -> np.ndarray:
        flagged = eight[chances >= cut]
        wholes = np.array([len(flagged), eight.sum(), (len(flagged) + eight.sum()) / 2])
        return flagged.sum() / wholes

    def compute(cut: float, compare: bool) -> tuple[float, str]:
        labels = eight.astype(int), (chances >= cut).astype(int)
        return cut, run_mine(mine, lambda f: f(*labels), scores(cut))[1] if compare else ""

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2, width_ratios=[1.3, 1])
        left.set(title="Right of the line, we say 8 (× is a mistake)", xlim=(-0.02, 1.02))
        left.set(xlabel="the model's probability of an 8", ylim=(-0.5, 1.5))
        left.set_yticks([0, 1], [f"{np.sum(~eight)}\nothers", f"{eight.sum()}\neights"])
        left.axhline(0.5, color=GREY, linewidth=0.6)
        (correct,) = left.plot([], [], ".", color=BLUE, alpha=0.6, markersize=5, animated=True)
        (wrong,) = left.plot([], [], "x", color=RED, markersize=5, animated=True)
        right.set(title="Precision is bought with recall", xlabel="threshold", ylabel="score")
        right.set(xlim=(0, 1), ylim=(0, 1.15), yticks=np.linspace(0, 1, 6))
        cuts = np.linspace(0.01, 0.99, 99)
        looks = [("precision", GREEN, "--"), ("recall", PURPLE, "-."), ("F₁", ORANGE, "-")]
        for values, (name, colour, style) in zip(
            np.transpose([scores(cut) for cut in cuts]), looks, strict=True
        ):
            right.plot(cuts, values, style, color=colour, label=name)
        right.legend(loc="upper center", ncols=3, columnspacing=1, borderaxespad=0)
        bars = [ax.axvline(0.5, color=INK, linewidth=1.2, animated=True) for ax in (left, right)]
        bars[1].set_ydata([0, 0.89])  # it stops short of the legend
        (marks,) = right.plot([], [], "o", color=INK, markersize=5, animated=True)

        def draw(state: tuple[float, str]) -> str:
            cut, note = state
            slips = (chances >= cut) != eight
            correct.set_data(chances[~slips], heights[~slips])
            wrong.set_data(chances[slips], heights[slips])
            for bar in bars:
                bar.set_xdata([cut, cut])
            precision, recall, f1 = values = scores(cut)
            marks.set_data([cut] * 3, values)
            return (
                f"Eights missed: {np.sum(slips & eight)}. False alarms: {np.sum(slips & ~eight)}. "
                f"Precision {precision:.2f}, recall {recall:.2f}, F₁ {f1:.2f}, "
                f"and accuracy {1 - slips.mean():.1%}. {note}"
            )

        return draw

    return Explorer(
        "The probabilities given to eights and to other digits, cut by a threshold, beside "
        "precision, recall and F1 at every threshold.",
        {
            "cut": slider("threshold", 0.01, 0.99, 0.5, 0.01),
            "compare": switch("run my function too"),
        },
        compute,
        setup,
    )
