"""Other right answers to week 7, each named `exercise__how`. All of them must pass."""

import itertools
import math
import re

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import expit


def hinge_costs__loops(z):
    return [max(0, 1 - t) for t in z], [max(0, 1 + t) for t in z]


def hinge_costs__masks(z):
    return np.array([(1 - z) * (z < 1), np.where(z > -1, z + 1, 0)])


def svm_cost__signed_labels(X, y, theta, C):
    return C * np.clip(1 - (2 * y - 1) * (X @ theta), 0, None).sum() + theta[1:] @ theta[1:] / 2


def svm_cost__loop_in_place(X, y, theta, C):
    total = 0
    for x, label in zip(X, y, strict=True):
        total += max(0, 1 - x @ theta) if label == 1 else max(0, 1 + x @ theta)
    theta[0] = 0
    return C * total + 0.5 * np.linalg.norm(theta) ** 2


def margin_width__math(theta):
    return 2 / math.hypot(*theta[1:])


def margin_width__intercept_taken_off(theta):
    return 2 * (theta @ theta - theta[0] ** 2) ** -0.5


def gaussian_kernel__product_of_bumps(x, landmark, sigma):
    return math.prod(math.exp(-0.5 * (d / sigma) ** 2) for d in x - landmark)


def gaussian_kernel__norm(x, landmark, sigma):
    return np.e ** (-(np.linalg.norm(x - landmark) ** 2) / 2 / sigma / sigma)


def landmark_features__loops(X, landmarks, sigma):
    return [[gaussian_kernel__norm(x, mark, sigma) for mark in landmarks] for x in X]


def landmark_features__square_multiplied_out(X, landmarks, sigma):
    squares = (X**2).sum(1)[:, None] - 2 * X @ landmarks.T + (landmarks**2).sum(1)
    return np.exp(-squares / (2 * sigma**2))


def landmark_features__scipy(X, landmarks, sigma):
    return np.exp(-0.5 * cdist(X / sigma, landmarks / sigma, "sqeuclidean"))


def kernel_predict__ones_and_booleans(X, landmarks, theta, sigma):
    return np.insert(landmark_features__scipy(X, landmarks, sigma), 0, 1, axis=1) @ theta >= 0


def kernel_predict__through_a_sigmoid(X, landmarks, theta, sigma):
    rows = landmark_features__loops(X, landmarks, sigma)
    return [1.0 if expit(np.dot([1, *f], theta)) >= 0.5 else 0.0 for f in rows]


def kernel_svm_cost__double_sum(K, y, theta, C):
    total = 0
    for i, row in enumerate(K):
        total += C * max(0, 1 - (1 if y[i] else -1) * np.dot([1, *row], theta))
        total += sum(theta[i + 1] * theta[j + 1] * k for j, k in enumerate(row)) / 2
    return total


def kernel_svm_cost__penalty_exchanged(K, y, theta, C):
    linear = svm_cost__signed_labels(np.insert(K, 0, 1, axis=1), y, theta, C)
    return linear + np.sum(np.outer(theta[1:], theta[1:]) * (K - np.eye(len(K)))) / 2


def select_c_sigma__highest_accuracy(train, X, y, X_val, y_val, Cs, sigmas):
    def accuracy(pair):
        return np.sum(train(X, y, C=pair[0], sigma=pair[1])(X_val) == y_val)

    return max(itertools.product(Cs, sigmas), key=accuracy)


def select_c_sigma__table_row_by_row(train, X, y, X_val, y_val, Cs, sigmas):
    errors = np.zeros((len(Cs), len(sigmas)))
    for i, j in np.ndindex(errors.shape):
        predict = train(X, y, np.array(Cs)[i], np.array(sigmas)[j])
        errors[i, j] = sum(abs(predict(X_val[[k]])[0] - y_val[k]) for k in range(len(y_val)))
    i, j = np.unravel_index(errors.argmin(), errors.shape)
    return [Cs[i], sigmas[j]]


def most_confident_class__lists(scores):
    return [list(row).index(max(row)) for row in scores]


def most_confident_class__sorted(scores):
    return np.argsort(scores)[:, -1]


def email_features__no_patterns(text, vocabulary):
    words = "".join(c if c.isalpha() else " " for c in text).lower().split()
    return np.isin(vocabulary, words)


def email_features__search(text, vocabulary):
    return [bool(re.search(f"(?<![a-z]){word}(?![a-z])", text, re.I)) for word in vocabulary]


# Automatic mutations of an answer that are still right, as the changed line reads.
EQUIVALENT = {
    "select_c_sigma": ["if error <= lowest:", "error = np.sum(predict(X_val) != y_val)"],
}
