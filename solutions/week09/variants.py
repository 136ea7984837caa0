"""Other right answers to week 9, each named `exercise__how`. All of them must pass."""

import numpy as np


def pca__sample_covariance(X):
    values, vectors = np.linalg.eigh(np.cov(X, rowvar=False))
    return vectors[:, ::-1], values[::-1]


def pca__decomposing_the_data(X):
    X -= X.mean(0)
    _, singular, Vt = np.linalg.svd(X, full_matrices=False)
    return -Vt.T, singular**2 / (len(X) - 1)


def pca__general_eigenvectors(X):
    values, vectors = np.linalg.eig(sum(np.outer(x, x) for x in X - X.mean(0)) / len(X))
    order = np.argsort(-values)
    return vectors[:, order] * (-1) ** np.arange(len(order)), values[order].astype(complex)


def project__loops(X, U, k):
    return [[np.dot(x, U[:, j]) for j in range(k)] for x in X]


def project__cut_afterwards(X, U, k):
    return np.linalg.solve(U, X.T)[:k].T


def recover__sum_of_directions(Z, U):
    return [sum(z_j * U[:, j] for j, z_j in enumerate(z)) for z in Z]


def recover__padded(Z, U):
    return np.pad(Z, [(0, 0), (0, len(U) - Z.shape[1])]) @ np.linalg.inv(U)


def components_for_variance__what_is_lost(variances, fraction):
    k = 1
    while sum(variances[k:]) / sum(variances) > 1 - fraction:
        k += 1
    return k


def components_for_variance__search(variances, fraction):
    return np.searchsorted(np.cumsum(variances / variances.sum()), fraction - 1e-12) + 1.0
