"""Other right answers to week 2, each named `exercise__how`. All of them must pass."""

import numpy as np


def add_intercept__insert(X):
    return np.insert(X, 0, 1, axis=1)


def add_intercept__lists(X):
    return [[1, *row] for row in X]


def hypothesis__loops(X, theta):
    return [sum(t * x for t, x in zip(theta, row, strict=True)) for row in X]


def linear_cost__matrices(X, y, theta):
    errors = np.asmatrix(X) * np.asmatrix(theta).T - np.asmatrix(y).T
    return errors.T * errors / 2 / len(X)


def linear_cost__mean(X, y, theta):
    return 0.5 * np.mean(np.square(y - np.dot(X, theta)))


def linear_gradient__one_at_a_time(X, y, theta):
    return [np.mean((X @ theta - y) * X[:, j]) for j in range(X.shape[1])]


def gradient_descent__in_place(X, y, theta, alpha, n_iters):
    history = []
    for _ in range(n_iters):
        theta -= alpha / len(y) * (X @ theta - y) @ X
        history.append(np.mean((X @ theta - y) ** 2) / 2)
    return theta, history


def feature_normalize__sample_deviation(X):
    mu, sigma = np.mean(X, 0), np.std(X, 0, ddof=1)
    return (X - mu) / sigma, mu, sigma


def feature_normalize__rows_kept(X):
    mu, sigma = X.mean(0, keepdims=True), X.std(0, keepdims=True)
    return [(X - mu) / sigma, mu, sigma]


def feature_normalize__in_place(X):
    mu = X.mean(0)
    X -= mu
    sigma = X.std(0)
    X /= sigma
    return X, mu, sigma


def has_converged__no_rise_at_all(costs, tol):
    if len(costs) == 1:
        return False
    return 0 <= costs[-2] - costs[-1] < tol


def predict_price__intercept_apart(X_new, theta, mu, sigma):
    return theta[0] + (X_new - mu) @ (theta[1:] / sigma)


def predict_price__column_by_column(X_new, theta, mu, sigma):
    scaled = X_new.copy()
    for j in range(len(mu)):
        scaled[:, j] = (X_new[:, j] - mu[j]) / sigma[j]
    return theta[0] + scaled @ theta[1:]


def polynomial_features__vandermonde(x, degree):
    return np.vander(x, degree + 1, increasing=True)[:, 1:]


def normal_equation__inverse(X, y):
    return np.linalg.inv(X.T @ X) @ X.T @ y


def normal_equation__pseudo_inverse(X, y):
    return np.linalg.pinv(X.T @ X) @ X.T @ y


def normal_equation__least_squares(X, y):
    return np.linalg.lstsq(X, y)[0]


# Automatic mutations of an answer that are still right, as the changed line reads.
EQUIVALENT = {"gradient_descent": ["costs = np.ones(n_iters)"]}
