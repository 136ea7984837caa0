"""Week 7's explorers: C and an outlier, σ and three landmarks, and C and σ together."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from course_utils.explorers.controls import log_slider, slider, switch
from course_utils.explorers.explorer import Draw, Explorer
from course_utils.explorers.mine import run_mine
from course_utils.explorers.week07_data import PENGUIN_AXES, SPECIES, moons, two_species
from course_utils.figures.drawing import (
    backdrop,
    class_marks,
    grid_over,
    grid_points,
    level_lines,
    plot_classes,
    tints,
)
from course_utils.figures.style import BLUE, GREY, INK, ORANGE, RED, as_typed
from course_utils.models.inputs import as_classes, as_examples
from course_utils.models.kernels import kernel
from course_utils.models.svm import SVM, train_svm

__all__ = ["c_and_sigma", "outlier", "three_landmarks"]

MOST_EXAMPLES = 400
MOST_CLASSES = 10


def _rings(ax: Axes, size: float = 10, **style: Any) -> Line2D:
    look: dict[str, Any] = {"color": INK, "fillstyle": "none", "markeredgewidth": 0.8}
    return ax.plot([], [], "o", markersize=size, animated=True, **look | style)[0]


def outlier() -> Explorer:
    """Move one odd penguin about, and see how far C lets it push the boundary."""
    birds, species = two_species()
    y = np.append(species, 0)

    def compute(C: float, flipper: float, bill: float) -> tuple[np.ndarray, SVM]:
        X = np.vstack([birds, [flipper, bill]])
        return X, train_svm(X, y, C, tol=1e-6, progress=False)

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2, width_ratios=[1.3, 1])
        plot_classes(left, birds, species, SPECIES)
        left.set(xlim=(-3, 3), ylim=(-2.2, 2.8), aspect="equal", **PENGUIN_AXES)
        left.set_title("Only the ringed birds hold the street")
        xs, ys = grid_over(left, 2)
        (street,) = left.fill([], [], color=GREY, alpha=0.18, linewidth=0, animated=True)
        (middle,) = left.plot([], [], color=INK, animated=True)
        (edges,) = left.plot([], [], "--", color=INK, linewidth=1, animated=True)
        odd = class_marks(left, 0, marker="*", markersize=15, animated=True, label="odd Adelie")
        rings = _rings(left)
        figure.legend(loc="outside lower left", ncols=3)
        right.set(
            title="What each bird pays", xlim=(-4.3, 4.3), ylim=(-0.2, 5.8), ylabel="hinge cost"
        )
        right.set_xlabel("score towards its own class")
        right.plot([-4, 1, 4], [5, 0, 0], color=GREY, linewidth=1)
        right.axvspan(-1, 1, color=GREY, alpha=0.18, linewidth=0)
        right.axvline(0, color=INK, linewidth=1)
        right.text(-0.15, 5.4, "wrong side", horizontalalignment="right")
        right.text(0.15, 5.4, "right side")
        paid = [class_marks(right, k, animated=True) for k in (0, 1)]
        odd_paid = class_marks(right, 0, marker="*", markersize=15, animated=True)

        def draw(state: tuple[np.ndarray, SVM]) -> str:
            X, model = state
            scores = model.decision_grid(xs, ys)
            middle.set_data(*level_lines(xs, ys, scores, 0))
            edges.set_data(*level_lines(xs, ys, scores, -1, 1))
            intercept, w = model.theta[0], model.theta[1:]
            across, along = w / (w @ w), 9 * w[::-1] * [-1, 1] / np.hypot(*w)
            corners = [(-1, -1), (-1, 1), (1, 1), (1, -1)]
            street.set_xy([(z - intercept) * across + end * along for z, end in corners])
            odd.set_data(*X[-1:].T)
            rings.set_data(*model.support_vectors.T)
            signed = (2 * y - 1) * model.decision(X)
            pinned = signed.clip(-4, 4)  # a bird beyond the picture waits at its edge
            shown = np.array([pinned, (1 - pinned).clip(0)])
            for k, marks in enumerate(paid):
                marks.set_data(*shown[:, :-1][:, species == k])
            odd_paid.set_data(*shown[:, -1:])
            fate = "is on the wrong side" if signed[-1] < 0 else "is classed correctly"
            return (
                f"The margin is {2 * np.hypot(*across):.2f} wide, and rests on "
                f"{len(model.support)} support vectors. The odd bird {fate}, and adds "
                f"C × {max(0, 1 - signed[-1]):.2f} to the cost. Other birds on the wrong side: "
                f"{np.sum(signed[:-1] < 0)}."
            )

        return draw

    return Explorer(
        "Two species of penguin and one outlier, with the boundary, the margin and the support "
        "vectors, beside each bird's hinge cost.",
        {
            "C": log_slider("C, price of a violation", 0.01, 1000, 0.1),
            "flipper": slider("odd bird's flipper", -2, 2, 0.1, 0.05),
            "bill": slider("odd bird's bill", -2, 2, -1.2, 0.05),
        },
        compute,
        setup,
        size=(8.4, 4.2),
    )


def three_landmarks(*, mine: Callable[..., Any] | None = None) -> Explorer:
    """Widen one Gaussian bump, and the boundary that three of them make.

    mine: your `kernel_predict`, to mark the points that it puts in class 1.
    """
    landmarks = np.array([[1.0, 1], [4, 1], [3, 4]])
    xs, ys = np.linspace(-3, 8, 220), np.linspace(-3, 6.5, 190)
    probes = grid_points(xs[6::13], ys[4::13])
    distances = np.linspace(-6, 6, 241)[:, None]

    def compute(sigma: float, theta3: float, compare: bool) -> tuple[Any, ...]:
        theta = np.array([-0.5, 1, 1, theta3])

        def score(points: np.ndarray) -> np.ndarray:
            return theta[0] + kernel(points, landmarks, sigma) @ theta[1:]

        own, note = np.zeros(len(probes)), ""
        if compare:
            inputs = probes.copy(), landmarks.copy(), theta.copy(), sigma
            own, note = run_mine(mine, lambda predict: predict(*inputs), score(probes) >= 0)
        # A bump is the product of one along each axis, so the grid needs few exponentials.
        across = kernel(landmarks[:, :1], xs[:, None], sigma)
        scores = theta[0] + (kernel(ys[:, None], landmarks[:, 1:], sigma) * theta[1:]) @ across
        return sigma, scores, score(np.array([[2.5, 1], [3, 4]])), own, note

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2)
        left.set(title="One landmark's bump", xlim=(-6, 6), ylim=(-0.02, 1.08))
        left.set(xlabel="position, measured from the landmark", ylabel="similarity f")
        (bump,) = left.plot([], [], color=ORANGE, linewidth=3, animated=True)
        (reach,) = left.plot([], [], "|-", color=INK, linewidth=1, animated=True, label="0 to σ")
        left.legend(loc="upper left")
        right.set(xlim=xs[[0, -1]], ylim=ys[[0, -1]], aspect="equal", xlabel="x₁", ylabel="x₂")
        right.set_title("Orange predicts 1, blue predicts 0")
        regions = backdrop(right, animated=True)
        (rings,) = right.plot([], [], color=GREY, linewidth=0.6, animated=True)
        (boundary,) = right.plot([], [], color=INK, animated=True)
        (yours,) = right.plot([], [], ".", color=RED, markersize=4, animated=True)
        right.plot(*landmarks.T, "x", color=INK, markersize=5, animated=True)
        for j, place in enumerate(landmarks, 1):
            right.text(*place + 0.25, str(j), fontweight="bold", animated=True)

        def draw(state: tuple[Any, ...]) -> str:
            sigma, scores, (between, third), own, note = state
            heights = kernel(np.vstack([distances, [sigma]]), np.zeros((1, 1)), sigma)[:, 0]
            bump.set_data(distances[:, 0], heights[:-1])
            reach.set_data([0, sigma], heights[[-1, -1]])
            regions.set_data(tints(scores >= 0))
            rings.set_data(*level_lines(xs, ys, scores, -1.5, -1, -0.75, -0.25, 0.25, 0.75, 1.25))
            boundary.set_data(*level_lines(xs, ys, scores, 0))
            yours.set_data(*probes[own == 1].T)
            return (
                f"Halfway between landmarks 1 and 2 the score is {between:z.2f}, so their regions "
                f"{'have merged' if between >= 0 else 'are apart'}. At landmark 3 it is "
                f"{third:z.2f}, which predicts {int(third >= 0)}. Grey lines join equal scores. "
                f"{note}"
            )

        return draw

    return Explorer(
        "A Gaussian bump, beside the region of the plane that three landmarks put in class 1.",
        {
            "sigma": log_slider("σ, width of a bump", 10**-0.6, 10**0.45, 10**-0.15),
            "theta3": slider("θ₃, weight of landmark 3", -2, 2, 0, 0.1),
            "compare": switch("dot where my function predicts 1"),
        },
        compute,
        setup,
    )


def c_and_sigma(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Explorer:
    """Tune a Gaussian SVM on the first two columns of X and any labels y (or on the moons).

    Your data is scaled, and split in half for training and validation. Of more than 400
    examples, a sample is used.
    """
    if X is None and y is None:
        names = ["y = 0", "y = 1"]
        (X_train, y_train), (X_val, y_val) = moons(150), moons(150, seed=1)
    else:
        names, X_train, y_train, X_val, y_val = _halves(X, y)

    def compute(C: float, sigma: float) -> tuple[SVM, float]:
        model = train_svm(X_train, y_train, C, sigma, progress=False)
        return model, float(np.mean(model.predict(X_val) != y_val))

    Cs, sigmas = np.logspace(-2, 3, 6), np.logspace(-1.5, 1, 6)
    errors = np.array([[compute(C, sigma)[1] for C in Cs] for sigma in sigmas])

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2, width_ratios=[1.25, 1])
        plot_classes(left, X_train, y_train, names, markersize=5, animated=True)
        left.set(title="The training set and its boundary", xlabel="x₁ (scaled)")
        left.set_ylabel("x₂ (scaled)")
        xs, ys = grid_over(left, 200 if len(names) == 2 else 110)
        regions = backdrop(left, animated=True)
        (boundary,) = left.plot([], [], color=INK, linewidth=1.5, animated=True)
        rings = _rings(left, 8, markeredgewidth=0.5, label="support vector")
        for text in figure.legend(loc="outside lower left", ncols=6).get_texts():
            as_typed(text)
        _error_map(right, Cs, sigmas, errors)
        here = _rings(right, 27, color=RED, markeredgewidth=2.5, clip_on=False)

        def draw(state: tuple[SVM, float]) -> str:
            model, error = state
            scores = model.decision_grid(xs, ys)
            if scores.ndim == 2:
                boundary.set_data(*level_lines(xs, ys, scores, 0))
            regions.set_data(tints(scores >= 0 if scores.ndim == 2 else scores.argmax(axis=2)))
            rings.set_data(*model.support_vectors.T)
            here.set_data(np.log10([model.C]), np.log10([model.sigma or 1]))
            training = float(np.mean(model.predict(X_train) != y_train))
            return (
                f"Training error {training:.1%}, validation error {error:.1%}, with "
                f"{len(model.support)} of {len(y_train)} training examples as support vectors. "
                f"{_verdict(training, error, errors.min())}"
            )

        return draw

    return Explorer(
        "The boundary of a Gaussian SVM among its training examples, beside a map of validation "
        "error over C and σ.",
        {
            "C": log_slider("C, price of a violation", Cs[0], Cs[-1], 1),
            "sigma": log_slider("σ, width of a bump", sigmas[0], sigmas[-1], 10**0.5),
        },
        compute,
        setup,
        size=(8.4, 4.2),
    )


def _error_map(ax: Axes, Cs: np.ndarray, sigmas: np.ndarray, errors: np.ndarray) -> None:
    across, up = np.log10(Cs), np.log10(sigmas)
    shades = np.sqrt(errors - errors.min())  # the root tells the good settings apart
    ax.pcolormesh(across, up, shades, cmap="Greys", vmin=0, vmax=1.8 * shades.max() + 0.01)
    for (row, column), error in np.ndenumerate(errors):
        look: dict[str, Any] = {"color": BLUE, "weight": "bold"} if error == errors.min() else {}
        ax.text(across[column], up[row], f"{100 * error:.0f}", ha="center", va="center", **look)
    ax.set(title="Validation error (%): pale is good", xlabel="C", ylabel="σ")
    ax.set_xticks(across, [f"{C:g}" for C in Cs])
    ax.set_yticks(up, [f"{sigma:.2g}" for sigma in sigmas])
    ax.set_autoscale_on(False)


def _verdict(training: float, validation: float, lowest: float) -> str:
    if validation <= lowest + 0.025:
        return f"That is about as good as the best on the map, {lowest:.1%}."
    if training <= lowest or validation > 2 * training:
        return "High variance: it fits accidents of the training set. Raise σ or lower C."
    return "High bias: it fails even on the training set. Raise C, or lower σ if it is large."


def _halves(X: Any, y: Any) -> tuple[list[str], np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Return class names, and scaled training and validation sets that share out every class."""
    if X is None or y is None:
        raise ValueError("Pass both X and its labels y, or neither.")
    X = as_examples(X)[:, :2]
    if X.shape[1] < 2:
        raise ValueError("X has one feature, and the picture needs two columns.")
    classes, codes = as_classes(y, len(X))
    if len(classes) > MOST_CLASSES:
        raise ValueError(f"y has {len(classes)} classes, and the picture can show {MOST_CLASSES}.")
    rng = np.random.default_rng(0)
    training, validation = [], []
    for k, label in enumerate(classes):
        rows = rng.permutation(np.flatnonzero(codes == k))
        if len(rows) < 2:
            raise ValueError(f"Class {label} has one example, but each half of the data needs one.")
        rows = rows[: max(2, len(rows) * MOST_EXAMPLES // len(X))]
        training += list(rows[::2])
        validation += list(rows[1::2])
    for column, spread in zip(["first", "second"], np.ptp(X[training], axis=0), strict=True):
        if not spread:
            raise ValueError(f"The {column} column of X hardly varies. Choose another feature.")
    X = (X - X[training].mean(axis=0)) / X[training].std(axis=0)
    names = [f"y = {label}"[:20] for label in classes]
    return names, X[training], codes[training], X[validation], codes[validation]
