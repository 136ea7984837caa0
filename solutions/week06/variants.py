"""Other right answers to week 6, each named `exercise__how`. All of them must pass."""

import numpy as np


def split_data__one_table(X, y, fractions, rng):
    table = np.column_stack([X, y])
    rng.shuffle(table)
    parts = np.split(table, (np.cumsum(fractions)[:2] * len(y)).astype(int))
    return [array for part in parts for array in (part[:, :-1], part[:, -1])]


def split_data__masks(X, y, fractions, rng):
    m = len(X)
    group = np.zeros(m)
    n_val, n_test = int(np.ceil(fractions[1] * m)), int(np.ceil(fractions[2] * m))
    held = rng.choice(m, n_val + n_test, replace=False)
    group[held[:n_val]], group[held[n_val:]] = 1, 2
    return tuple(array[group == k] for k in range(3) for array in (X, y))


def split_data__rounded_down(X, y, fractions, rng):
    order = np.argsort(rng.spawn(1)[0].random(len(y)))
    X, y = X[order], y[order]
    a = int(fractions[0] * len(y))
    b = a + int(fractions[1] * len(y))
    return X[:a], y[:a], X[a:b], y[a:b], X[b:], y[b:]


def ridge_cost__loops(X, y, theta, lam):
    total = sum((row @ theta - target) ** 2 for row, target in zip(X, y, strict=True))
    return (total + lam * sum(t * t for t in theta[1:])) / 2 / len(y)


def ridge_cost__intercept_taken_off(X, y, theta, lam):
    return np.mean((y - X @ theta) ** 2) / 2 + lam * (theta @ theta - theta[0] ** 2) / 2 / len(X)


def ridge_gradient__one_at_a_time(X, y, theta, lam):
    return [
        np.mean((X @ theta - y) * X[:, j]) + (j > 0) * lam * theta[j] / len(y)
        for j in range(len(theta))
    ]


def ridge_gradient__in_place(X, y, theta, lam):
    errors = X @ theta - y
    theta[0] = 0
    return (errors @ X + lam * theta) / len(y)


def _error(X, y, theta):
    return np.mean((X @ theta - y) ** 2) / 2


def validation_curve__one_array(fit, X, y, X_val, y_val, lams):
    thetas = [fit(X, y, lam=lam) for lam in lams]
    return np.array([[_error(X, y, t), _error(X_val, y_val, t)] for t in thetas]).T


def validation_curve__all_at_once(fit, X, y, X_val, y_val, lams):
    thetas = np.array([fit(X, y, lam) for lam in lams])
    return [np.mean((thetas @ A.T - b) ** 2, axis=1) / 2 for A, b in [(X, y), (X_val, y_val)]]


def learning_curve__filled_in(fit, X, y, X_val, y_val, lam):
    train, val = np.zeros((2, len(y), 1))
    for i in range(len(y)):
        theta = fit(X[: i + 1], y[: i + 1], lam)
        train[i], val[i] = _error(X[: i + 1], y[: i + 1], theta), _error(X_val, y_val, theta)
    return train, val


def learning_curve__shrinking(fit, X, y, X_val, y_val, lam):
    pairs = []
    while len(y):
        theta = fit(X, y, lam)
        pairs.insert(0, (_error(X, y, theta), _error(X_val, y_val, theta)))
        X, y = X[:-1], y[:-1]
    return zip(*pairs, strict=True)


def k_fold__dealt_like_cards(m, k):
    return [([i for i in range(m) if i % k != f], list(range(f, m, k))) for f in range(k)]


def k_fold__shuffled(m, k):
    order = np.random.default_rng(m).permutation(m)
    for fold in range(k):
        start, stop = fold * m // k, (fold + 1) * m // k
        yield np.concatenate([order[:start], order[stop:]]), order[start:stop]


def precision_recall_f1__counts(y, y_pred):
    pairs = list(zip(y, y_pred, strict=True))
    tp, fp, fn = pairs.count((1, 1)), pairs.count((0, 1)), pairs.count((1, 0))
    return [tp / max(tp + fp, 1), tp / max(tp + fn, 1), 2 * tp / max(2 * tp + fp + fn, 1)]


def precision_recall_f1__epsilon(y, y_pred):
    precision, recall = y @ y_pred / (y_pred.sum() + 1e-7), y @ y_pred / (y.sum() + 1e-7)
    return precision, recall, 2 * precision * recall / (precision + recall + 1e-7)
