"""Other right answers to week 8, each named `exercise__how`. All of them must pass."""

import random

import numpy as np
from scipy.spatial.distance import cdist


def closest_centroids__loops_and_last_tie(X, centroids):
    labels = np.zeros(len(X))
    for i, x in enumerate(X):
        best = np.inf
        for k, centroid in enumerate(centroids):
            if (distance := np.linalg.norm(x - centroid)) <= best:
                best, labels[i] = distance, k
    return labels


def closest_centroids__expanded(X, centroids):
    return ((centroids**2).sum(1) - 2 * X @ centroids.T).argmin(1)


def move_centroids__one_hot(X, labels, centroids):
    members = np.eye(len(centroids))[labels]
    sizes = members.sum(0)[:, None]
    return np.where(sizes > 0, members.T @ X / sizes, centroids)


def move_centroids__in_place(X, labels, centroids):
    for k in set(labels):
        centroids[k] = sum(x for x, c in zip(X, labels, strict=True) if c == k) / sum(labels == k)
    return centroids


def distortion__loop(X, labels, centroids):
    return np.mean([np.linalg.norm(x - centroids[c]) ** 2 for x, c in zip(X, labels, strict=True)])


def distortion__by_cluster(X, labels, centroids):
    return sum(((X[labels == k] - mu) ** 2).sum() for k, mu in enumerate(centroids)) / len(X)


def initial_centroids__permutation(X, K, rng):
    return rng.permutation(X)[-K:]


def initial_centroids__shuffled_in_place(X, K, rng):
    rng.shuffle(X)
    return X[:K]


def initial_centroids__until_enough(X, K, rng):
    rows = set()
    while len(rows) < K:
        rows.add(int(rng.integers(len(X))))
    return [X[row] for row in sorted(rows)]


def initial_centroids__child_generator(X, K, rng):
    return X[rng.spawn(1)[0].random(len(X)).argsort()[:K]].astype(np.float32)


def initial_centroids__seeded_from_rng(X, K, rng):
    return random.Random(int(rng.integers(2**62))).sample(X.tolist(), K)


def run_kmeans__stops_early(X, centroids, n_iters):
    labels = cdist(X, centroids).argmin(1)
    for _ in range(n_iters):
        centroids = move_centroids__one_hot(X, labels, centroids)
        old, labels = labels, cdist(X, centroids).argmin(1)
        if (old == labels).all():
            break
    return centroids, labels


def run_kmeans__recursive(X, centroids, n_iters):
    labels = closest_centroids__loops_and_last_tie(X, centroids).astype(int)
    if n_iters == 0:
        return [centroids.tolist(), labels.tolist()]
    return run_kmeans__recursive(X, move_centroids__in_place(X, labels, centroids), n_iters - 1)


def best_of_restarts__best_so_far(X, starts, n_iters):
    lowest = np.inf
    for start in starts:
        centroids, labels = run_kmeans__stops_early(X, start, n_iters)
        if (J := distortion__loop(X, labels, centroids)) <= lowest:
            lowest, best = J, (centroids, labels)
    return best


def best_of_restarts__smallest_total(X, starts, n_iters):
    runs = (run_kmeans__recursive(X, start, n_iters) for start in starts)
    return min(runs, key=lambda run: cdist(X, run[0], "sqeuclidean").min(1).sum())


def kmeans_plus_plus__loops_and_a_ladder(X, K, rng):
    centroids = [X[int(rng.random() * len(X))]]
    for _ in range(K - 1):
        squares = [min(np.sum((x - c) ** 2) for c in centroids) for x in X]
        ladder = np.cumsum(squares)
        centroids.append(X[np.searchsorted(ladder, rng.random() * ladder[-1])])
    return centroids


def kmeans_plus_plus__race(X, K, rng):
    centroids = rng.choice(X, 1)
    while len(centroids) < K:
        speeds = cdist(X, centroids).min(1) ** 2 / rng.exponential(size=len(X))
        centroids = np.vstack([centroids, X[speeds.argmax()]])
    return centroids


def kmeans_plus_plus__running_minimum(X, K, rng):
    rng.shuffle(X)
    centroids, squares = np.tile(X[0], (K, 1)), np.inf
    for k in range(1, K):
        squares = np.minimum(squares, np.linalg.norm(X - centroids[k - 1], axis=1) ** 2 + 1e-12)
        centroids[k] = X[rng.multinomial(1, squares / squares.sum()).argmax()]
    return centroids


def kmeans_plus_plus__rows_filled_in(X, K, rng):
    centroids = np.zeros((K, X.shape[1]))
    centroids[0] = rng.choice(X)
    for k in range(1, K):
        squares = cdist(X, centroids[:k], "sqeuclidean").min(1)
        centroids[k] = rng.choice(X, p=squares / squares.sum())
    return centroids


def quantize_image__pixel_by_pixel(image, palette):
    return [[min(palette, key=lambda c: np.sum((c - p) ** 2)) for p in row] for row in image]


def quantize_image__broadcast(image, palette):
    return palette[np.linalg.norm(image[:, :, None] - palette, axis=-1).argmin(-1)]


# Automatic mutations of an answer that are still right, as the changed line reads.
EQUIVALENT = {
    "closest_centroids": ["squared = np.mean((X[:, None] - centroids) ** 2, axis=2)"],
    "kmeans_plus_plus": ["to_each = np.mean((X[:, None] - X[picked]) ** 2, axis=2)"],
    "quantize_image": ["nearest = closest_centroids(image.reshape(-2, 3), palette)"],
}
