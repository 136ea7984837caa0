"""Week 11's explorers: λ and the rank, rating films yourself, and the size of a batch."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from course_utils.data import load_houses
from course_utils.explorers.bowl import Bowl
from course_utils.explorers.controls import choice, log_slider, slider, switch
from course_utils.explorers.explorer import Draw, Explorer
from course_utils.explorers.mine import run_mine
from course_utils.explorers.week11_data import FILMS, GENRE_OF, GENRES, load_ratings, typical_miss
from course_utils.explorers.week11_fitting import factorise, fit_rows, mini_batch_path
from course_utils.figures.drawing import class_marks
from course_utils.figures.style import BLUE, COLOURS, GREY, INK, ORANGE, RED
from course_utils.figures.week11 import USERS_SHOWN, star_table

__all__ = ["batch_size", "rank_and_penalty", "rate_films"]

STARS = ("not seen", "★", "★★", "★★★", "★★★★", "★★★★★")
TOP = 6
EPOCHS = 3


def rank_and_penalty() -> Explorer:
    """Fill in the table of ratings with n features and a penalty λ."""
    Y, R, Y_val, R_val = load_ratings()
    means = Y.mean(1, where=R, keepdims=True)
    baseline = typical_miss(means, Y_val, R_val)
    sets = [("training", Y, R, BLUE, ".", -0.18), ("validation", Y_val, R_val, ORANGE, "+", 0.18)]
    jitter = np.random.default_rng(0).uniform(-0.13, 0.13, Y.shape)

    def compute(n: int, lam: float) -> np.ndarray:
        X, Theta = factorise(Y - means, R, n, lam)
        return means + X @ Theta.T

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2, width_ratios=[1.25, 1])
        table = star_table(left, Y)
        table.set_animated(True)
        left.set_title("The table, as the model fills it in")
        right.set(title="Aim for the diagonal", xlim=(0.5, 5.5), ylim=(-0.5, 7), xticks=range(1, 6))
        right.set(xlabel="true stars (spread out sideways)", ylabel="predicted stars")
        right.plot([0, 6], [0, 6], color=INK, linewidth=1)
        clouds = []
        for name, stars, known, colour, marker, shift in sets:
            cells = np.random.default_rng(0).permutation(np.flatnonzero(known))[:500]
            x = (stars + jitter).flat[cells] + shift
            (dots,) = right.plot(
                x, x, marker, color=colour, markersize=3, label=name, animated=True
            )
            clouds.append((dots, cells))
        right.legend(loc="upper left", markerscale=2.5, ncols=2)

        def draw(predictions: np.ndarray) -> str:
            table.set_data(predictions[:, :USERS_SHOWN])
            for dots, cells in clouds:
                dots.set_ydata(predictions.flat[cells])
            training, validation = (typical_miss(predictions, *each[1:3]) for each in sets)
            verdict = ""
            if training > 0.55:
                verdict = "High bias: even the training ratings are fitted badly."
            elif validation > 2 * training:
                verdict = "High variance: the model is learning the noise."
            return (
                f"Typical miss: {training:.2f} stars in training, {validation:.2f} in validation. "
                f"Each film's mean alone misses by {baseline:.2f}. {verdict}"
            )

        return draw

    return Explorer(
        "The predicted table of ratings, beside predicted against true stars for training and "
        "validation ratings.",
        {
            "n": slider("n, number of features", 1, 8, 1),
            "lam": log_slider("λ, penalty", 0.1, 100, 1),
        },
        compute,
        setup,
    )


def rate_films(*, mine: Callable[..., Any] | None = None) -> Explorer:
    """Rate one film of each genre, and be recommended others.

    mine: your `recommend`, to be compared with the course's.
    """
    Y, R, *_ = load_ratings()
    offsets = {True: Y.mean(1, where=R), False: np.zeros(len(Y))}
    features = {key: factorise(Y - mu[:, None], R, 3, 1)[0] for key, mu in offsets.items()}
    asked = dict(zip(GENRES, [0, 12, 24], strict=True))

    def compute(normalised: bool, compare: bool, **given: str) -> tuple[Any, ...]:
        stars = np.zeros(len(FILMS))
        stars[list(asked.values())] = [STARS.index(given[genre]) for genre in asked]
        seen, X, mu = stars > 0, features[normalised], offsets[normalised]
        guesses = mu + X @ fit_rows((stars - mu)[None], seen[None], X, 1)[0]
        best = np.lexsort((-guesses, seen))[:TOP]
        note = ""
        if compare:

            def use(recommend: Callable[..., Any]) -> np.ndarray:
                return guesses[np.asarray(recommend(guesses.copy(), seen.copy(), TOP), dtype=int)]

            note = run_mine(mine, use, guesses[best])[1]
        return guesses, seen, best, note

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.2])
        left.set(title="Your predicted rating of each film", ylabel="predicted stars")
        left.set(xlim=(-1.5, len(FILMS) + 0.5), ylim=(-0.8, 7))
        left.set_xticks([5.5, 17.5, 29.5], GENRES)
        left.plot(offsets[True], "_", color=GREY, label="the film's mean")
        left.legend(loc="upper right", borderaxespad=0)
        marks = [class_marks(left, k, animated=True) for k in range(len(GENRES))]
        right.set(title="Recommended for you", xlabel="predicted stars", xlim=(0, 6.3), yticks=[])
        right.set_ylim(TOP - 0.5, -0.5)
        bars = right.barh(range(TOP), 0, alpha=0.35, animated=True)
        titles = [right.text(0.1, row, "", va="center", animated=True) for row in range(TOP)]

        def draw(state: tuple[Any, ...]) -> str:
            guesses, seen, best, note = state
            for k, dots in enumerate(marks):
                films = np.flatnonzero(k == GENRE_OF)
                dots.set_data(films, guesses[films])
            for bar, title, film in zip(bars, titles, best, strict=True):
                bar.set(width=guesses[film], facecolor=COLOURS[GENRE_OF[film]])
                title.set_text(FILMS[film] if guesses.any() else "")
            if not guesses.any():
                return f"With θ = 0 every prediction is 0 stars: there is nothing to rank. {note}"
            basis = (
                f"Your θ is fitted to the {seen.sum()} of 3 films that you rated."
                if seen.any()
                else "You have rated nothing, so θ = 0 and each prediction is the film's mean."
            )
            return (
                f"{basis} First choice: {FILMS[best[0]]} ({GENRES[GENRE_OF[best[0]]]}), at "
                f"{guesses[best[0]]:.1f} stars. {note}"
            )

        return draw

    return Explorer(
        "Your predicted rating of every film, by genre, beside the six films recommended to you.",
        {genre: choice(f"{FILMS[film]} ({genre})", STARS) for genre, film in asked.items()}
        | {
            "normalised": switch("mean normalisation", True),
            "compare": switch("run my function too"),
        },
        compute,
        setup,
    )


def batch_size() -> Explorer:
    """Fit house prices to their scaled areas, with a few examples in each step."""
    area, y = load_houses("area")
    m = 1600  # which every batch size on offer divides
    x, y = (area[:m, 0] - area[:m].mean()) / area[:m].std(), y[:m]
    bowl, start = Bowl.of(x, y), np.zeros(2)
    rng = np.random.default_rng(0)
    order = np.concatenate([rng.permutation(m) for _ in range(EPOCHS)])

    def compute(size: str, alpha: float, shrink: bool) -> tuple[np.ndarray, np.ndarray]:
        def path(b: int) -> np.ndarray:
            epochs_done = np.arange(0, EPOCHS, b / m)[: len(order) // b]
            rates = alpha / (1 + 10 * shrink * epochs_done)
            return mini_batch_path(x[order].reshape(-1, b), y[order].reshape(-1, b), rates)

        return path(int(size)), path(m)

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2, width_ratios=[1.1, 1])
        left.plot(*bowl.rings(start, 9), color=GREY, linewidth=0.7)
        left.set(title="Small batches wander, but get there", xlabel="θ₀", ylabel="θ₁")
        left.set(xlim=(-12, 248), ylim=(-50, 160), aspect="equal")
        (trail,) = left.plot([], [], ".-", color=RED, linewidth=0.8, markersize=3, animated=True)
        left.plot(*bowl.best, "*", color=INK, markersize=11, animated=True)
        right.set(
            title="The same work, in more steps",
            xlim=(-0.06, EPOCHS + 0.06),
            xticks=range(EPOCHS + 1),
        )
        right.set(yscale="log", ylim=(bowl.lowest / 1.2, 2.6 * bowl.cost(start)))
        right.set(xlabel="epochs (passes through the data)", ylabel="cost J (log scale)")
        right.axhline(bowl.lowest, color=INK, linewidth=1, linestyle=":", label="lowest J (★)")
        (whole,) = right.plot([], [], "o--", color=BLUE, label="batch descent", animated=True)
        (curve,) = right.plot([], [], color=RED, linewidth=1.2, label="batches of b", animated=True)
        right.legend(loc="upper right", ncols=2, borderaxespad=0)

        def draw(paths: tuple[np.ndarray, np.ndarray]) -> str:
            path, steps = paths[0], len(paths[0]) - 1
            costs, batch_costs = map(bowl.cost, paths)
            # Thousands of steps are slow to draw, and would only blot each other out.
            shown = np.union1d(np.arange(min(steps, 150)), np.linspace(0, steps, 250).astype(int))
            trail.set_data(*path[shown].T)
            curve.set_data(EPOCHS * shown / steps, costs[shown])
            whole.set_data(range(EPOCHS + 1), batch_costs)
            excess = costs[1 + 2 * steps // EPOCHS :].mean() / bowl.lowest - 1
            return (
                f"{steps:,} steps in {EPOCHS} epochs. During the last epoch J averages "
                f"{excess:,.1%} above its minimum of {bowl.lowest:,.0f}. Batch descent makes "
                f"{EPOCHS} steps for the same work, and reaches J = {batch_costs[-1]:,.0f}."
            )

        return draw

    sizes = [str(b) for b in (1, 4, 16, 64, 400, m)]
    return Explorer(
        "The path of mini-batch descent across the contours of the cost, beside its cost and "
        "that of batch descent over three epochs.",
        {
            "size": choice("b, examples per step", sizes, "16"),
            "alpha": log_slider("α, learning rate", 0.001, 10**-0.5, 0.1),
            "shrink": switch("shrink α over time"),
        },
        compute,
        setup,
    )
