"""Other right answers to week 4, each named `exercise__how`. All of them must pass."""

import numpy as np
from scipy.special import expit, logsumexp


def one_vs_all__filled_in(fit, X, y, n_classes):
    Theta = np.zeros((n_classes, X.shape[1]))
    for k in reversed(range(n_classes)):
        Theta[k] = fit(X, np.where(y == k, 1.0, 0.0))
    return Theta


def one_vs_all__lists(fit, X, y, n_classes):
    return [fit(X, [int(label == k) for label in y]) for k in np.unique(y)]


def one_vs_all__keywords(fit, X, y, n_classes):
    return np.vstack([fit(X=X, labels=y == k) for k in range(n_classes)])


def predict_one_vs_all__probabilities(X, Theta):
    return expit(Theta @ X.T).argmax(axis=0).astype(float)


def predict_one_vs_all__last_of_the_best(X, Theta):
    return [max((theta @ x, k) for k, theta in enumerate(Theta))[1] for x in X]


def confusion_matrix__cell_by_cell(y, y_pred, n_classes):
    return [[np.sum((y == r) & (y_pred == c)) for c in range(n_classes)] for r in range(n_classes)]


def confusion_matrix__product(y, y_pred, n_classes):
    return np.eye(n_classes)[y].T @ np.eye(n_classes)[y_pred]


def softmax__logarithms(Z):
    return np.exp(Z - logsumexp(Z, axis=1)[:, None])


def softmax__differences(Z):
    return [[1 / np.sum(np.exp(row - z)) for z in row] for row in Z]


def softmax__in_place(Z):
    Z -= Z.max(1)[:, None]
    return (np.exp(Z).T / (np.exp(Z).sum(1) + 1e-12)).T


def dense_layer__ones(A, Theta):
    return 1 / (1 + np.exp(-np.c_[np.ones(len(A)), A].dot(Theta.T)))


def dense_layer__loops(A, Theta):
    return [[expit(theta[0] + sum(theta[1:] * a)) for theta in Theta] for a in A]


def nn_predict__no_last_sigmoid(X, Theta1, Theta2):
    return (dense_layer__ones(X, Theta1) @ Theta2[:, 1:].T + Theta2[:, 0]).argmax(1)


def nn_predict__one_at_a_time(X, Theta1, Theta2):
    outputs = [expit(Theta2 @ np.append(1, expit(Theta1 @ np.append(1, x)))) for x in X]
    return [list(each).index(max(each)) for each in outputs]


# Automatic mutations of an answer that are still right, as the changed line reads.
EQUIVALENT = {
    "confusion_matrix": [
        "counts = np.zeros((n_classes, n_classes))",
        "for label, prediction in zip(y, y_pred):",
        "for label, prediction in zip(y, y_pred, strict=False):",
    ]
}
