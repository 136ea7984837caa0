"""Other right answers to week 3, each named `exercise__how`. All of them must pass."""

import math
from itertools import combinations_with_replacement

import numpy as np
from scipy.special import expit, log_expit


def sigmoid__tanh(z):
    return (1 + np.tanh(z / 2)) / 2


def sigmoid__by_sign(z):
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1, small) / (1 + small)


def sigmoid__clipped(z):
    return (1 + np.e ** -np.clip(z, -500, 500)) ** -1


def predict_class__scores(X, theta):
    return X @ theta > 0


def predict_class__rounding(X, theta):
    return [round(expit(x @ theta)) for x in X]


def logistic_cost__textbook(X, y, theta):
    h = expit(X @ theta)
    return -(y @ np.log(h) + (1 - y) @ np.log(1 - h)) / len(y)


def logistic_cost__epsilon(X, y, theta):
    h = expit(X @ theta)
    return np.mean(-y * np.log(h + 1e-5) - (1 - y) * np.log(1 - h + 1e-5))


def logistic_cost__loop(X, y, theta):
    chances = [expit(x @ theta if label else -x @ theta) for x, label in zip(X, y, strict=True)]
    return -sum(map(math.log, chances)) / len(X)


def logistic_cost__math(X, y, theta):
    costs = [math.log(1 + math.exp(z)) - label * z for z, label in zip(X @ theta, y, strict=True)]
    return sum(costs) / len(costs)


def logistic_gradient__one_at_a_time(X, y, theta):
    return [np.mean((expit(X @ theta) - y) * column) for column in X.T]


def logistic_gradient__signed_labels(X, y, theta):
    signs = 2 * y - 1
    return -np.mean(X.T * signs / (1 + np.exp(signs * (X @ theta))), axis=1)


def map_features__combinations(x1, x2, degree):
    return [
        [
            math.prod(factors)
            for total in range(degree + 1)
            for factors in combinations_with_replacement(example, total)
        ]
        for example in zip(x1, x2, strict=True)
    ]


def map_features__from_the_degree_before(x1, x2, degree):
    blocks = [np.ones((len(x1), 1))]
    for _ in range(degree):
        blocks.append(np.c_[blocks[-1] * x1[:, None], blocks[-1][:, -1] * x2])
    return np.hstack(blocks)


def logistic_cost_reg__epsilon(X, y, theta, lam):
    return logistic_cost__epsilon(X, y, theta) + lam * (theta @ theta - theta[0] ** 2) / 2 / len(X)


def logistic_cost_reg__in_place(X, y, theta, lam):
    fit = -log_expit((2 * y - 1) * (X @ theta)).sum()
    theta[0] = 0
    return (fit + lam * np.linalg.norm(theta) ** 2 / 2) / len(X)


def logistic_gradient_reg__loop(X, y, theta, lam):
    slopes = logistic_gradient__one_at_a_time(X, y, theta)
    for j in range(1, len(theta)):
        slopes[j] += lam * theta[j] / len(X)
    return slopes


def logistic_gradient_reg__padded(X, y, theta, lam):
    return ((expit(X @ theta) - y) @ X + lam * np.r_[0, theta[1:]]) / len(X)


# Automatic mutations of an answer that are still right, as the changed line reads.
EQUIVALENT = {
    "sigmoid": ["with np.errstate():"],
    "predict_class": ["return (sigmoid(X @ theta) > 0.5).astype(int)"],
}
