"""The engine beside scikit-learn: on the course's own problems, then on general data."""

import warnings
from collections.abc import Iterator
from functools import partial
from itertools import product
from statistics import geometric_mean

import numpy as np
from sklearn.cluster import KMeans
from sklearn.datasets import make_moons
from sklearn.exceptions import ConvergenceWarning

from benchmarks import engine_general
from benchmarks.engine_rivals import Rival, race_network, rival, svc, timed
from benchmarks.measure import duration, table
from course_utils.data import digit_split, load_photo
from course_utils.models import compress_image, network_steps, train_network, train_svm

BESIDE = ["mlcourse", "scikit-learn at its best", "Speed-up", "At its defaults", "Speed-up"]
AXIS = np.linspace(0, 1, 200)
GRID = np.stack(np.meshgrid(AXIS, AXIS), axis=-1).reshape(-1, 2)


def beside(ours: float, theirs: Rival) -> list[str]:
    best = [f"{duration(theirs.best)} ({theirs.setting})", f"{theirs.best / ours:.1f}×"]
    return [duration(ours), *best, duration(theirs.default), f"{theirs.default / ours:.1f}×"]


def network() -> None:
    X, y, X_test, y_test = digit_split()
    cost, ours, theirs = race_network(X, y)
    table(
        "The digit network: time to reach the cost of scikit-learn's 100 L-BFGS steps",
        ["Cost", *BESIDE],
        [[f"{cost:.4f}", *beside(ours, theirs)]],
    )
    train = partial(train_network, X, y, progress=False)
    trained = train()
    print(
        f"\nFirst snapshot after {duration(timed(lambda: next(network_steps(X, y))))}. "
        f"Converged after {duration(timed(train))}, at cost {trained.cost:.4f} and "
        f"{(trained.predict(X_test) == y_test).mean():.1%} held-out accuracy."
    )


def svm_speed_ups(X: np.ndarray, y: np.ndarray, C: float, sigma: float | None) -> list[float]:
    """Return the speed-up of the fit with its grid, and of the fit alone."""
    ours, theirs = partial(train_svm, X, y, C, sigma), partial(svc(C, sigma).fit, X, y)
    picture = timed(lambda: ours().decision_grid(AXIS, AXIS))
    their_picture = timed(lambda: theirs().decision_function(GRID))
    return [their_picture / picture, timed(theirs) / timed(ours)]


def svm_rows() -> Iterator[list[object]]:
    for m in (50, 200, 900):
        X, y = make_moons(m, noise=0.25, random_state=1)
        X = (X - X.min(axis=0)) / np.ptp(X, axis=0)
        settings = product((0.01, 1, 30, 1000), (None, 0.03, 0.1, 0.3, 1, 3))
        ratios = np.array([svm_speed_ups(X, y, C, sigma) for C, sigma in settings])
        yield [m, *(f"{f(column):.2f}×" for column in ratios.T for f in (geometric_mean, min))]


def compression_rows() -> Iterator[list[object]]:
    image = load_photo()
    pixels = image.reshape(-1, 3).astype(float)
    for K in (4, 16, 64):
        palette, indices = compress_image(image, K)
        error = ((palette[indices.ravel()] - pixels) ** 2).sum()
        their_error = np.mean([KMeans(K, random_state=s).fit(pixels).inertia_ for s in range(3)])
        ours = timed(partial(compress_image, image, K))
        theirs = rival(KMeans(K, random_state=0).fit, pixels)
        yield [K, *beside(ours, theirs), f"{error / their_error - 1:+.1%}"]


def main() -> None:
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network()
        table(
            "SVM speed-up over the sliders' range: C 0.01 to 1000, linear and σ 0.03 to 3",
            ["Points", "Fit and 200×200 grid, geometric mean", "Worst", "Fit alone", "Worst"],
            svm_rows(),
        )
        table(
            "Compressing the course's photo",
            ["K", *BESIDE, "Distortion against its mean of 3 seeds"],
            compression_rows(),
        )
        engine_general.main()


if __name__ == "__main__":
    main()
