"""Support vector machines: minimise C·Σ max(0, 1 - y·f(x)) + ½‖θ‖², with a free intercept."""

from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models.inputs import as_classes, as_examples, as_numbers, count, positive
from course_utils.models.kernels import Kernel, gaussian_features, kernel
from course_utils.models.running import Report, one_thread, progress_line, warn_unconverged
from course_utils.models.svm_dual import DualSolver, Solution
from course_utils.models.svm_interior import solve_interior


@dataclass(frozen=True, eq=False)
class SVM:
    """f(x) = Σᵢ dual_coef[i]·k(support_vectors[i], x) + intercept; f ≥ 0 predicts classes[1].

    With more than two classes there is one such f for each pair (0, 1), (0, 2) ... (1, 2) ...,
    and dual_coef, intercept and theta gain a first axis for the pair.
    """

    classes: np.ndarray
    C: float
    sigma: float | None
    objective: float
    converged: bool
    support: np.ndarray = field(repr=False)
    support_vectors: np.ndarray = field(repr=False)
    dual_coef: np.ndarray = field(repr=False)
    intercept: float | np.ndarray = field(repr=False)
    _weights: np.ndarray | None = field(repr=False)

    @property
    def theta(self) -> np.ndarray:
        """The linear SVM's parameters, (n+1,), intercept first."""
        if self._weights is None:
            raise AttributeError("Only a linear SVM has theta. See dual_coef and intercept.")
        return np.insert(self._weights, 0, self.intercept, axis=-1)

    def decision(self, X: ArrayLike) -> np.ndarray:
        """Return f for each row of X, (m,). With more classes, a score for each: (m, classes)."""
        X = as_examples(X, self.support_vectors.shape[1])
        with one_thread():
            if self._weights is not None:
                return self._scores(X @ self._weights.T)
            centre = self.support_vectors.mean(axis=0)
            landmarks = self.support_vectors - centre
            return self._scores(Kernel(X - centre, landmarks, self.sigma).times(self.dual_coef.T))

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return a label for each row of X."""
        scores = self.decision(X)
        return self.classes[scores.argmax(axis=1) if scores.ndim == 2 else (scores >= 0) * 1]

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> np.ndarray:
        """Return the decision at (xs[j], ys[i]) in row i and column j, as `contour` takes it."""
        n = self.support_vectors.shape[1]
        if n != 2:
            raise ValueError(f"decision_grid needs a model of 2 features, but this one has {n}.")
        xs, ys = as_numbers(xs, "xs"), as_numbers(ys, "ys")
        if xs.ndim != 1 or ys.ndim != 1:
            raise ValueError(f"xs and ys must be 1-D, but have shapes {xs.shape} and {ys.shape}.")
        if self._weights is not None:
            across, up = self._weights.T
            return self._scores(np.multiply.outer(ys, up)[:, None] + np.multiply.outer(xs, across))
        # exp(-(dx² + dy²)) = exp(-dx²)·exp(-dy²), so each axis needs its own exponentials only,
        # and one matrix product combines them over the whole grid.
        points = self.support_vectors - (xs[0], ys[0])
        with one_thread():
            across = kernel(points[:, :1], xs[:, None] - xs[0], self.sigma)
            up = kernel(ys[:, None] - ys[0], points[:, 1:], self.sigma)
            sums = np.stack([(up * row) @ across for row in np.atleast_2d(self.dual_coef)], axis=-1)
            return self._scores(sums[..., 0] if len(self.classes) == 2 else sums)

    def _scores(self, sums: np.ndarray) -> np.ndarray:
        """Add the intercept. With many classes count votes, and let confidence break ties."""
        f = sums + self.intercept
        if len(self.classes) == 2:
            return f
        first, second = np.eye(len(self.classes))[np.array(_pairs(len(self.classes))).T]
        votes = (f >= 0) @ (second - first) + first.sum(axis=0)
        confidence = f @ (second - first)
        return votes + confidence / (3 * (np.abs(confidence) + 1))


def train_svm(
    X: ArrayLike,
    y: ArrayLike,
    C: float = 1.0,
    sigma: float | None = None,
    *,
    start: SVM | None = None,
    tol: float = 1e-3,
    max_iter: int = 5_000_000,
    progress: bool = True,
) -> SVM:
    """Train an SVM on raw X, (m, n), and labels y, (m,): linear, or Gaussian of width sigma.

    It has converged when the objective is proven to be within the fraction `tol` of its minimum.
    `start` is an earlier result on the same examples. It changes the time taken, not the optimum.
    """
    X = as_examples(X)
    classes, codes = as_classes(y, len(X))
    C, tol, max_iter = positive(C, "C"), positive(tol, "tol"), count(max_iter, "max_iter")
    sigma = None if sigma is None else positive(sigma, "sigma")
    pairs = _pairs(len(classes))
    coef, intercepts = np.zeros((len(pairs), len(X))), np.zeros(len(pairs))
    if start is not None and len(start.classes) == len(classes) and start.support[-1] < len(X):
        coef[:, start.support] = start.dual_coef
    solutions = []
    with one_thread(), progress_line("Training the SVM", progress) as report:
        for p, (first, second) in enumerate(pairs):
            rows = ((codes == first) | (codes == second)).nonzero()[0]
            signs = np.where(codes[rows] == second, 1.0, -1.0)
            # Moving the origin changes only the intercept, and keeps rounding errors small.
            part = X[rows]
            centre = part.sum(axis=0) / len(rows)
            part -= centre
            dual = DualSolver(part, signs, C, sigma)
            if start is not None:
                dual.start_from(coef[p, rows] / start.C * C)
            found = _solve(dual, tol, max_iter, report)
            coef[p] = 0
            coef[p, rows] = found.beta
            intercepts[p] = found.intercept - (
                0 if found.weights is None else found.weights @ centre
            )
            solutions.append(found)
    converged = all(found.converged for found in solutions)
    if not converged:
        warn_unconverged(
            "The SVM stopped short of its optimum. Scale the features, lower C or raise max_iter."
        )
    support = np.flatnonzero(coef.any(axis=0))
    which = 0 if len(pairs) == 1 else slice(None)
    weights = np.array([found.weights for found in solutions])[which] if sigma is None else None
    objective = float(sum(found.objective for found in solutions))
    return SVM(
        classes, C, sigma, objective, converged,
        support, X[support], coef[which, support], intercepts[which], weights,
    )  # fmt: skip


def _solve(dual: DualSolver, tol: float, max_iter: int, report: Report) -> Solution:
    """Solve one two-class problem.

    The dual solver finishes easy problems in a few steps, so it goes first. Once it has spent
    about what the interior-point method would cost, that takes over if the features are few.
    `trial` estimates that cost in steps, and `most` keeps the features under 80 MB.
    """
    X, y, C, sigma = dual.X, dual.y, dual.C, dual.sigma
    m, n = X.shape
    if sigma is not None and (n > 5 or C < 3):
        return dual.solve(tol, max_iter, report)
    trial = 100 + m // 20 + min(m, n) ** 2 * (m + n) // 3000 if sigma is None else 160 + m // 4
    found = dual.solve(tol, min(trial, max_iter), report)
    if found.converged or max_iter <= trial:
        return found
    if sigma is None:
        return solve_interior(X, y, C, tol, report)
    if found.gap > 0.1 or m > 400:  # a small problem that is nearly solved is quicker finished
        most = min(max(64, int(3 * m**0.5)), m // 2, 10**7 // m)
        features = gaussian_features(X, sigma, max(1e-4 / C, 1e-13), most)
        if features is not None:
            dual.start_from(solve_interior(features, y, C, tol, report).beta)
    return dual.solve(tol, max_iter - trial, report)


def _pairs(n_classes: int) -> list[tuple[int, int]]:
    return list(combinations(range(n_classes), 2))
