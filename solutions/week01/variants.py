"""Other right answers to week 1, each named `exercise__how`. All of them must pass."""

import numpy as np


def line__list(x, theta0, theta1):
    return [value * theta1 + theta0 for value in x]


def line__filled_in(x, theta0, theta1):
    predictions = np.zeros_like(x)
    for i in range(len(x)):
        predictions[i] = theta0 + theta1 * x[i]
    return predictions


def line__polynomial(x, theta0, theta1):
    return np.polyval([theta1, theta0], x)


def line_cost__loop(x, y, theta0, theta1):
    total = 0
    for i in range(len(x)):
        total += (y[i] - theta0 - theta1 * x[i]) ** 2
    return total / 2 / len(x)


def line_cost__mean(x, y, theta0, theta1):
    return 0.5 * np.square(theta0 + theta1 * x - y).mean()


def line_gradient__loop(x, y, theta0, theta1):
    slopes = [0, 0]
    for feature, target in zip(x, y, strict=True):
        error = theta0 + theta1 * feature - target
        slopes[0] += error / len(x)
        slopes[1] += error * feature / len(x)
    return slopes


def line_gradient__matrix(x, y, theta0, theta1):
    X = np.column_stack([np.ones_like(x), x])
    return X.T @ (X @ [theta0, theta1] - y) / y.size


def fit_line__vector(x, y, alpha, n_iters):
    theta = np.zeros(2)
    for _ in range(n_iters):
        errors = theta[0] + theta[1] * x - y
        theta -= alpha * np.array([errors.mean(), (errors * x).mean()])
    return theta


def fit_line__countdown(x, y, alpha, n_iters):
    a = b = 0
    while n_iters > 0:
        errors = y - a - b * x
        a, b = a + alpha * sum(errors) / len(x), b + alpha * np.dot(errors, x) / len(x)
        n_iters -= 1
    return [a, b]


def r_squared__variance(y, y_pred):
    return 1 - np.mean((y - y_pred) ** 2) / np.var(y)


def r_squared__loops(y, y_pred):
    mean = sum(y) / len(y)
    before = sum((target - mean) ** 2 for target in y)
    after = sum((target - guess) ** 2 for target, guess in zip(y, y_pred, strict=True))
    return (before - after) / before
