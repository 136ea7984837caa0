"""Other right answers to week 5, each named `exercise__how`. All of them must pass."""

import numpy as np
from scipy.special import expit


def one_hot__booleans(y, n_classes):
    return y[:, None] == np.arange(n_classes)


def one_hot__lists(y, n_classes):
    return [[int(label == k) for k in range(n_classes)] for label in y]


def forward__examples_as_columns(X, Theta1, Theta2):
    a1 = np.vstack([np.ones(len(X)), X.T])
    a2 = np.vstack([np.ones(len(X)), expit(Theta1 @ a1)])
    return [each.T for each in (a1, Theta1 @ a1, a2, Theta2 @ a2, expit(Theta2 @ a2))]


def forward__one_at_a_time(X, Theta1, Theta2):
    rows = []
    for x in X:
        a1 = np.append(1, x)
        a2 = np.append(1, expit(Theta1 @ a1))
        rows.append((a1, Theta1 @ a1, a2, Theta2 @ a2, expit(Theta2 @ a2)))
    return tuple(zip(*rows, strict=True))


def nn_cost__loops_and_epsilon(X, y, Theta1, Theta2, lam):
    total = 0
    for outputs, label in zip(forward__one_at_a_time(X, Theta1, Theta2)[4], y, strict=True):
        for k, a in enumerate(outputs):
            total -= np.log((a if k == label else 1 - a) + 1e-5)
    squares = sum(w**2 for Theta in (Theta1, Theta2) for row in Theta for w in row[1:])
    return (total + lam * squares / 2) / len(X)


def nn_cost__from_scores(X, y, Theta1, Theta2, lam):
    Z = forward__examples_as_columns(X, Theta1, Theta2)[3]
    Theta1[:, 0] = Theta2[:, 0] = 0
    size = np.linalg.norm(Theta1) ** 2 + np.linalg.norm(Theta2) ** 2
    return (np.logaddexp(0, Z).sum() - Z[range(len(y)), y].sum() + lam / 2 * size) / len(y)


def sigmoid_gradient__quotient(z):
    return np.exp(-z) / (1 + np.exp(-z)) ** 2


def sigmoid_gradient__tanh(z):
    return (1 - np.tanh(z / 2) ** 2) / 4


def nn_gradients__one_at_a_time(X, y, Theta1, Theta2, lam):
    D1, D2 = lam * Theta1, lam * Theta2
    D1[:, 0] = D2[:, 0] = 0
    for x, label in zip(X, y, strict=True):
        a1 = np.append(1, x)
        a2 = np.append(1, expit(Theta1 @ a1))
        d3 = expit(Theta2 @ a2)
        d3[label] -= 1
        D1 += np.outer((Theta2.T @ d3 * a2 * (1 - a2))[1:], a1)
        D2 += np.outer(d3, a2)
    return D1 / len(X), D2 / len(X)


def nn_gradients__einsum(X, y, Theta1, Theta2, lam):
    A1, Z2, A2, _, A3 = forward__examples_as_columns(X, Theta1, Theta2)
    errors = (A3 - one_hot__booleans(y, A3.shape[1])) / len(y)
    Theta1[:, 0] = Theta2[:, 0] = 0
    D1 = np.einsum("ik,kj,ij,in->jn", errors, Theta2[:, 1:], sigmoid_gradient__tanh(Z2), A1)
    return [D1 + lam * Theta1 / len(y), np.einsum("ik,ij->kj", errors, A2) + lam * Theta2 / len(y)]


def roll__from_the_end(params, n_in, n_hidden, n_classes):
    first, second = np.split(params, [-n_classes * (n_hidden + 1)])
    return first.reshape(-1, n_in + 1), second.reshape(n_classes, -1)


def roll__one_by_one(params, n_in, n_hidden, n_classes):
    numbers = iter(params)
    shapes = (n_hidden, n_in + 1), (n_classes, n_hidden + 1)
    return [[[next(numbers) for _ in range(width)] for _ in range(rows)] for rows, width in shapes]


def numerical_gradient__identity(f, params, eps):
    return [(f(params + e) - f(params - e)) / 2 / eps for e in eps * np.eye(len(params))]


def numerical_gradient__in_place(f, params, eps):
    gradient = np.empty_like(params)
    for j in range(params.size):
        params[j] += eps
        above = f(params)
        params[j] -= 2 * eps
        gradient[j] = (above - f(params)) / (2 * eps)
        params[j] += eps
    return gradient


def random_weights__stretched(n_in, n_out, epsilon, rng):
    return (epsilon - 2 * epsilon * rng.random((n_in + 1, n_out))).T


def random_weights__size_and_sign(n_in, n_out, epsilon, rng):
    shape = n_out, n_in + 1
    return rng.choice([-1, 1], shape) * rng.uniform(0, epsilon, shape)


def random_weights__lists(n_in, n_out, epsilon, rng):
    return [[rng.uniform(-epsilon, epsilon) for _ in range(n_in + 1)] for _ in range(n_out)]


# Automatic mutations of an answer that are still right, as the changed line reads.
EQUIVALENT = {"numerical_gradient": ["slopes = np.ones(len(params))"]}
