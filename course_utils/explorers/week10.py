"""Week 10's explorers: the threshold, transforming a feature, and the covariance matrix."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from scipy.special import boxcox, ndtr

from course_utils.explorers.controls import choice, log_slider, slider, switch
from course_utils.explorers.explorer import Draw, Explorer
from course_utils.explorers.mine import run_mine
from course_utils.explorers.week10_data import (
    ODD_SERVER,
    TWO_FEATURES,
    healthy_servers,
    tumour_split,
)
from course_utils.figures.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED
from course_utils.figures.week10 import plot_servers, plot_tumours

__all__ = ["covariance", "threshold", "transform"]

_ANGLES = np.linspace(0, 2 * np.pi, 121)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


class _Bell:
    """A Gaussian in the plane, seen as a round one that has been stretched and moved."""

    def __init__(self, mu: np.ndarray, Sigma: np.ndarray) -> None:
        self.mu, self.stretch = mu, np.linalg.cholesky(Sigma)
        self.log_peak = -np.log(2 * np.pi * self.stretch.diagonal().prod())

    def distance(self, X: np.ndarray) -> np.ndarray:
        """Return how many standard deviations each row lies from the centre."""
        return np.hypot(*np.linalg.solve(self.stretch, (X - self.mu).T))

    def log_density(self, X: np.ndarray) -> np.ndarray:
        return self.log_peak - self.distance(X) ** 2 / 2

    def ring(self, distance: float) -> np.ndarray:
        return self.mu + distance * _CIRCLE @ self.stretch.T


def threshold(*, mine: Callable[..., Any] | None = None) -> Explorer:
    """Move ε, and see which validation tumours are flagged.

    mine: your `gaussian_density`, to flag the tumours in place of the course's.
    """
    X_train, X, y, *_ = tumour_split(*TWO_FEATURES)
    mu, var = X_train.mean(0), X_train.var(0)
    bell = _Bell(mu, np.diag(var))
    p = np.exp(bell.log_density(X))
    low, high = 1e-8, 10**0.7

    def scores(flagged: np.ndarray) -> tuple[Any, Any, Any]:
        caught, alarms = flagged @ y, flagged.sum(axis=-1)
        precision = np.where(alarms, caught / np.maximum(alarms, 1), np.nan)
        return precision, caught / y.sum(), 2 * caught / (alarms + y.sum())

    def compute(epsilon: float, compare: bool) -> tuple[float, np.ndarray, str]:
        if not compare:
            return epsilon, p < epsilon, ""
        own, note = run_mine(mine, lambda density: density(X.copy(), mu.copy(), var.copy()), p)
        return epsilon, (p if np.isnan(own).all() else own) < epsilon, note

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2)
        plot_tumours(left, X, y)
        left.set_title("Outside the ellipse, p < ε")
        (border,) = left.plot([], [], color=INK, linewidth=1.2, animated=True)
        (rings,) = left.plot([], [], "o", color=RED, fillstyle="none", markersize=11, animated=True)
        rings.set_label("flagged")
        left.legend(loc="upper left")
        right.set(title="Raising ε trades precision for recall", xscale="log", xlim=(low, high))
        right.set(xlabel="threshold ε", ylabel="score on the validation set", ylim=(0, 1.05))
        right.minorticks_off()
        grid = np.geomspace(low, high, 600)
        looks = [("precision", GREEN, "--"), ("recall", PURPLE, ":"), ("F1", INK, "-")]
        for curve, (name, colour, style) in zip(scores(p < grid[:, None]), looks, strict=True):
            right.plot(grid, curve, style, color=colour, label=name)
        right.legend(loc="upper left", bbox_to_anchor=(0, 0.92))
        cursor = right.axvline(1, color=RED, linewidth=1.2, animated=True)

        def draw(state: tuple[float, np.ndarray, str]) -> str:
            epsilon, flagged, note = state
            border.set_data(*bell.ring(np.sqrt(2 * (bell.log_peak - np.log(epsilon)))).T)
            rings.set_data(*X[flagged].T)
            cursor.set_xdata([epsilon, epsilon])
            if not flagged.any():
                return f"Nothing is flagged, so F1 = 0. {note}"
            precision, recall, f1 = scores(flagged)
            return (
                f"Flagged: {flagged @ y} of the {y.sum()} malignant tumours, and "
                f"{flagged @ (1 - y)} of the {np.sum(1 - y)} benign ones. "
                f"Precision {precision:.2f}, recall {recall:.2f}, F1 {f1:.2f}. {note}"
            )

        return draw

    epsilon = log_slider("ε, threshold", low, high, 1e-4)
    return Explorer(
        "Validation tumours with the ellipse outside which they are flagged, beside precision, "
        "recall and F1 against the threshold.",
        {"epsilon": epsilon, "compare": switch("use my gaussian_density")},
        compute,
        setup,
    )


def transform() -> Explorer:
    """Raise a skewed feature to a power, and see how well a Gaussian fits the result."""
    names = {
        "variation in area": "area_error",
        "variation in compactness": "compactness_error",
        "radius": "mean_radius",
    }
    columns = dict(zip(names, tumour_split(*names.values())[0].T, strict=True))
    m = len(columns["radius"])
    edges = np.linspace(-4.5, 7.5, 37)

    def compute(feature: str, power: float) -> np.ndarray:
        # Once standardised, this is x ** power, or log(x) at a power of 0.
        x = boxcox(columns[feature], power)
        return (x - x.mean()) / x.std()

    def setup(figure: Figure) -> Draw:
        ax = figure.subplots()
        ax.set(title="The model is only as good as the bell's fit", xlim=(edges[0], edges[-1]))
        ax.set(xlabel="transformed feature, in standard deviations from its mean", ylim=(-4, 56))
        ax.set_ylabel("number of benign tumours")
        bars = Polygon([[0, 0]], color=BLUE, alpha=0.5, linewidth=0, animated=True)
        ax.add_patch(bars).set_label("training set")
        z, half = np.linspace(edges[0], edges[-1], 200), (edges[1] - edges[0]) / 2
        expected = m * (ndtr(z + half) - ndtr(z - half))
        ax.plot(z, expected, color=INK, label="fitted Gaussian", animated=True)
        for side in [(edges[0], -3), (3, edges[-1])]:
            ax.axvspan(*side, color=ORANGE, alpha=0.12, linewidth=0)
        (far,) = ax.plot([], [], "x", color=RED, animated=True, label="over 3σ from the mean")
        ax.legend(loc="upper right")

        def draw(z: np.ndarray) -> str:
            heights = np.histogram(z, edges)[0]
            bars.set_xy(np.column_stack([edges.repeat(2), np.r_[0, heights.repeat(2), 0]]))
            strays = z[np.abs(z) > 3]
            far.set_data(strays, np.full(len(strays), -2))
            skew = np.mean(z**3)
            shape = f"a long tail to the {'right' if skew > 0 else 'left'}"
            return (
                f"Skewness {skew:.2f}: {'nearly symmetric' if abs(skew) < 0.5 else shape}. The "
                f"farthest benign tumour is {np.abs(z).max():.1f}σ from the mean. The Gaussian "
                f"expects a value that far out once in {0.5 / ndtr(-np.abs(z).max()):,.0f}, "
                f"and we have {m}."
            )

        return draw

    return Explorer(
        "A histogram of one transformed feature, with the Gaussian that is fitted to it.",
        {
            "feature": choice("feature", list(names)),
            "power": slider("power (0: log)", 0, 1, 1, 0.05),
        },
        compute,
        setup,
    )


def covariance() -> Explorer:
    """Shape a covariance matrix by hand, to fit the healthy servers and expose the odd one."""
    X = np.vstack([healthy_servers(), ODD_SERVER])
    mu = X[:-1].mean(0)
    best = _Bell(mu, np.cov(X[:-1].T, ddof=0)).log_density(X[:-1]).mean()

    def compute(sigma1: float, sigma2: float, rho: float) -> np.ndarray:
        return np.array([[1, rho], [rho, 1]]) * np.outer([sigma1, sigma2], [sigma1, sigma2])

    def setup(figure: Figure) -> Draw:
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.15])
        plot_servers(left)
        left.set(title="Contours at 1, 2 and 3 deviations", aspect="equal")
        star: dict[str, Any] = {"marker": "*", "color": RED, "markersize": 13, "linestyle": "none"}
        left.plot(*ODD_SERVER, label="the odd server", **star)
        left.legend(loc="lower right")
        rings = [left.plot([], [], color=INK, linewidth=1, animated=True)[0] for _ in range(3)]
        right.set(title="Does the odd server stand out?", xlim=(-8, 309), ylim=(0, 8.3))
        right.set(xlabel="servers, from the highest p to the lowest")
        right.set_ylabel("deviations from the centre (up to 8)")
        right.axhline(3, color=GREY, linewidth=1, linestyle=":")
        (others,) = right.plot([], [], ".", color=BLUE, markersize=4, animated=True)
        (odd,) = right.plot([], [], animated=True, **star)

        def draw(Sigma: np.ndarray) -> str:
            bell = _Bell(mu, Sigma)
            for distance, ring in enumerate(rings, 1):
                ring.set_data(*bell.ring(distance).T)
            distances = bell.distance(X)
            places, heights = distances.argsort().argsort(), np.minimum(distances, 8)
            others.set_data(places[:-1], heights[:-1])
            odd.set_data(places[-1:], heights[-1:])
            return (
                f"Σ = {Sigma.round().astype(int).tolist()}. The odd server is {distances[-1]:.1f} "
                f"deviations out. Healthy servers with a lower p: {len(X) - 1 - places[-1]}. "
                f"The fit, as the mean of log p, is {bell.log_density(X[:-1]).mean():.2f}, and "
                f"the best possible is {best:.2f}."
            )

        return draw

    return Explorer(
        "Servers' load and memory under the contours of a Gaussian, beside their distances from "
        "its centre in rising order.",
        {
            "sigma1": slider("σ₁, spread of load", 5, 20, 11, 0.5),
            "sigma2": slider("σ₂, spread of memory", 5, 20, 9, 0.5),
            "rho": slider("ρ, correlation", -0.96, 0.96, 0, 0.02),
        },
        compute,
        setup,
    )
