"""Other right answers to week 11, each named `exercise__how`. All of them must pass."""

import numpy as np


def cofi_cost__loops(X, Theta, Y, R, lam):
    J = 0
    for i in range(len(X)):
        for j in range(len(Theta)):
            if R[i, j] == 1:
                J += (Theta[j] @ X[i] - Y[i, j]) ** 2
    return (J + lam * sum(v * v for v in [*X.flat, *Theta.flat])) / 2


def cofi_cost__norms(X, Theta, Y, R, lam):
    norm = np.linalg.norm
    return 0.5 * (norm((Y - X.dot(Theta.T))[R]) ** 2 + lam * norm(np.vstack([X, Theta])) ** 2)


def cofi_gradients__rating_by_rating(X, Theta, Y, R, lam):
    dX, dTheta = lam * X, lam * Theta
    for i, j in np.argwhere(R):
        error = X[i] @ Theta[j] - Y[i, j]
        dX[i] += error * Theta[j]
        dTheta[j] += error * X[i]
    return dX, dTheta


def cofi_gradients__row_by_row(X, Theta, Y, R, lam):
    def slopes(A, B, Y, R):
        return [(B[r] @ a - y[r]) @ B[r] + lam * a for a, y, r in zip(A, Y, R == 1, strict=True)]

    return [slopes(X, Theta, Y, R), slopes(Theta, X, Y.T, R.T)]


def normalize_ratings__loop(Y, R):
    Y_norm, mu = np.zeros_like(Y), np.zeros((len(Y), 1))
    for i in range(len(Y)):
        if R[i].any():
            mu[i] = Y[i, R[i] == 1].mean()
            Y_norm[i, R[i]] = Y[i, R[i]] - mu[i]
    return Y_norm, mu


def normalize_ratings__nan_in_place(Y, R):
    Y[~R] = np.nan
    mu = np.nanmean(Y, axis=1, keepdims=True)
    return np.nan_to_num(Y - mu), np.nan_to_num(mu)


def normalize_ratings__guarded_count(Y, R):
    mu = (Y * R).sum(1) / (R.sum(1) + 1e-5)
    return (Y.T - mu).T * R, mu


def recommend__sorted(predictions, rated, k):
    unrated = [i for i in range(len(rated)) if not rated[i]]
    return sorted(unrated, key=lambda i: predictions[i], reverse=True)[:k]


def recommend__minus_infinity_in_place(predictions, rated, k):
    predictions[rated == 1] = -np.inf
    return np.argsort(predictions)[-k:][::-1]
