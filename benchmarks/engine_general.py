"""Each engine call on general data, small and ten times larger, beside scikit-learn."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn import datasets
from sklearn.cluster import KMeans

from benchmarks.engine_rivals import race_network, rival, svc, timed
from benchmarks.measure import duration, table
from course_utils.models import compress_image, kmeans, train_svm

Row = tuple[str, float, float]


def classes(m: int, n: int, k: int = 2) -> tuple[np.ndarray, np.ndarray]:
    X, y = datasets.make_classification(m, n, n_informative=n // 2, n_classes=k, random_state=7)
    return X / X.std(axis=0), y


def svm_rows() -> Iterator[Row]:
    digits, labels = datasets.load_digits(return_X_y=True)
    for m in (400, 4000):
        few_digits = digits[: m * 4 // 9] / 16, labels[: m * 4 // 9]
        blobs = datasets.make_blobs(m, centers=8, random_state=7)
        rings = datasets.make_circles(m, noise=0.15, factor=0.6, random_state=7)
        cases = [
            ("rings", rings, 1, 0.5),
            ("rings", rings, 100, 0.2),
            ("12 features", classes(m, 12), 1, None),
            ("12 features", classes(m, 12), 10, 3),
            ("150 features", classes(m, 150), 1, 10),
            ("30 features, 4 classes", classes(m, 30, 4), 1, 4),
            ("16 features, 10 classes", classes(m, 16, 10), 1, 3),
            ("8 blobs in 2-D", blobs, 100, 5),
            ("8×8 digits", few_digits, 1, None),
            ("8×8 digits", few_digits, 10, 1.5),
        ]
        for name, (X, y), C, sigma in cases:
            yield (
                f"{len(y):,} × {name}, C = {C}, {f'σ = {sigma}' if sigma else 'linear'}",
                timed(partial(train_svm, X, y, C, sigma, progress=False)),
                timed(partial(svc(C, sigma).fit, X, y)),
            )


def kmeans_rows() -> Iterator[Row]:
    for m in (2000, 20_000):
        cases = [
            ("2 features, blobs", datasets.make_blobs(m, centers=6, random_state=7)[0], 6),
            ("50 features, blobs", datasets.make_blobs(m, 50, centers=12, random_state=7)[0], 12),
            ("4 features, no clusters", np.random.default_rng(7).lognormal(size=(m, 4)), 25),
            ("30 features, overlapping", classes(m, 30, 4)[0], 8),
        ]
        for name, X, K in cases:
            for restarts in (1, 10):
                yield (
                    f"{m:,} × {name}, K = {K}, {restarts} run(s)",
                    timed(partial(kmeans, X, K, restarts=restarts, progress=False)),
                    rival(KMeans(K, n_init=restarts, random_state=0).fit, X).best,
                )


def network_rows() -> Iterator[Row]:
    for m in (500, 5000):
        _, ours, theirs = race_network(*classes(m, 40, 5))
        yield f"{m:,} × 40 features, 5 classes", ours, theirs.best


def compression_rows() -> Iterator[Row]:
    photo = datasets.load_sample_image("flower.jpg")
    for image in (photo[::3, ::3], photo):
        yield (
            f"{image.shape[0]} × {image.shape[1]} pixels, K = 16",
            timed(partial(compress_image, image, 16)),
            rival(KMeans(16, random_state=0).fit, image.reshape(-1, 3)).best,
        )


def compare(title: str, rows: Iterator[Row]) -> None:
    measured = list(rows)
    table(
        title,
        ["Input", "mlcourse", "scikit-learn at its best", "Our time / theirs"],
        ([name, duration(a), duration(b), f"{a / b:.2f}"] for name, a, b in measured),
    )
    print(f"\nWorst case: {max(a / b for _, a, b in measured):.2f} times scikit-learn's time.")


def main() -> None:
    compare("train_svm on general data", svm_rows())
    compare("kmeans on general data", kmeans_rows())
    compare("train_network on general data, to the cost of 100 L-BFGS steps", network_rows())
    compare("compress_image on another photo", compression_rows())
