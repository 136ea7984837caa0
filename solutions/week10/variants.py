"""Other right answers to week 10, each named `exercise__how`. All of them must pass."""

import math

import numpy as np
from scipy import stats


def fit_gaussian__sample_variance(X):
    return X.mean(0, keepdims=True), X.var(0, ddof=1, keepdims=True)


def fit_gaussian__loops(X):
    mu = [sum(column) / len(X) for column in X.T]
    return mu, [sum(x * x for x in X[:, j]) / len(X) - mu[j] ** 2 for j in range(len(mu))]


def gaussian_density__scipy(X, mu, var):
    return np.exp(stats.norm.logpdf(X, mu, np.sqrt(var)).sum(axis=1))


def gaussian_density__loops(X, mu, var):
    def bell(x, centre, v):
        return math.exp(-((x - centre) ** 2) / 2 / v) / math.sqrt(2 * math.pi * v)

    return [math.prod(map(bell, row, mu, var)) for row in X]


def _best(y, thresholds, flags, tiny=0.0):
    caught = flags @ y
    precision, recall = caught / (flags.sum(axis=1) + tiny), caught / (y.sum() + tiny)
    f1 = 2 * precision * recall / (precision + recall + tiny)
    return thresholds[np.nanargmax(f1)], np.nanmax(f1)


def select_threshold__classic_grid(y_val, p_val):
    grid = np.arange(min(p_val), max(p_val), np.ptp(p_val) / 1000)
    return _best(y_val, grid, p_val < grid[:, None])


def select_threshold__thousand_points_with_guards(y_val, p_val):
    grid = np.linspace(1.01 * min(p_val), max(p_val), 1000)
    return _best(y_val, grid, p_val < grid[:, None], tiny=1e-5)


def select_threshold__logarithmic_grid(y_val, p_val):
    grid = np.geomspace(min(p_val), max(p_val), 1000)
    return _best(y_val, grid, p_val < grid[:, None])


def select_threshold__midpoints_rounded_score(y_val, p_val):
    levels = np.unique(p_val)[::-1]
    between = (levels[1:] + levels[:-1]) / 2
    epsilon, f1 = _best(y_val, between, p_val < between[:, None])
    return epsilon, round(f1, 3)


def select_threshold__equal_is_flagged(y_val, p_val):
    return _best(y_val, p_val, p_val <= p_val[:, None])


def select_threshold__running_counts(y_val, p_val):
    order = np.argsort(p_val)
    p = p_val[order]
    f1 = 2 * np.cumsum(y_val[order]) / (np.arange(1, len(p) + 1) + y_val.sum())
    f1[:-1][p[:-1] == p[1:]] = 0
    return p[f1.argmax()], f1.max()


def multivariate_density__scipy(X, mu, Sigma):
    return stats.multivariate_normal(mu, Sigma).pdf(X)


def multivariate_density__loop(X, mu, Sigma):
    front = np.linalg.det(2 * np.pi * Sigma) ** -0.5
    return [front * np.exp(-0.5 * (x - mu) @ np.linalg.solve(Sigma, x - mu)) for x in X]


def multivariate_density__diagonal_in_place(X, mu, Sigma):
    X -= mu
    exponents = np.diag(X @ np.linalg.pinv(Sigma) @ X.T) / -2
    return np.exp(exponents) / np.sqrt((2 * np.pi) ** X.shape[1] * np.linalg.det(Sigma))


# Automatic mutations of an answer that are still right, as the changed line reads.
EQUIVALENT = {
    "select_threshold": [
        "best_epsilon, best_f1 = (1.0, 0.0)",
        "best_epsilon, best_f1 = (-1.0, 0.0)",
        "best_epsilon, best_f1 = (0.0, -1.0)",
        "flagged = p_val <= epsilon",
        "if f1 >= best_f1:",
    ]
}
