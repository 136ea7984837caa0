"""A network with one hidden layer of sigmoid units, trained to a minimum of the course's cost."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models.inputs import Seed, as_examples, count, positive
from course_utils.models.lbfgs import descend
from course_utils.models.linear import sigmoid
from course_utils.models.network_cost import NetworkCost
from course_utils.models.network_data import NetworkData, prepare_network
from course_utils.models.running import one_thread, progress_line, warn_unconverged

MAX_ITER = 10_000
TOL = 1e-4
PATIENCE = 20
STRETCH = 150  # the most steps taken on one measurement of the curvature


@dataclass(frozen=True, eq=False)
class Network:
    """Theta1: (hidden, n+1).  Theta2: (classes, hidden+1).  Output k stands for classes[k]."""

    Theta1: np.ndarray = field(repr=False)
    Theta2: np.ndarray = field(repr=False)
    classes: np.ndarray
    cost: float
    iterations: int
    converged: bool

    def probabilities(self, X: ArrayLike) -> np.ndarray:
        """Return the outputs, (m, classes). Each is its own sigmoid: rows need not sum to 1."""
        return sigmoid(self._scores(X))

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the label with the largest output for each row of X."""
        return self.classes[self._scores(X).argmax(axis=1)]

    def _scores(self, X: ArrayLike) -> np.ndarray:
        X = as_examples(X, self.Theta1.shape[1] - 1)
        with one_thread():
            A2 = sigmoid(X @ self.Theta1[:, 1:].T + self.Theta1[:, 0])
            return A2 @ self.Theta2[:, 1:].T + self.Theta2[:, 0]


def train_network(
    X: ArrayLike,
    y: ArrayLike,
    hidden: int = 25,
    lam: float = 1.0,
    *,
    max_iter: int = MAX_ITER,
    tol: float = TOL,
    rng: Seed = 0,
    progress: bool = True,
) -> Network:
    """Train a network on raw X, (m, n), and labels y, (m,), of any kind.

    It has converged when 20 steps together lower the cost by less than the fraction `tol`.
    """
    with progress_line("Training the network", progress) as report:
        for network in network_steps(X, y, hidden, lam, max_iter=max_iter, tol=tol, rng=rng):
            report(f"step {network.iterations}, cost {network.cost:.5f}")
    if not network.converged:
        warn_unconverged(
            f"The network's cost was still falling after {network.iterations} steps. "
            "Raise max_iter or lam, or scale the features."
        )
    return network


def network_steps(
    X: ArrayLike | NetworkData,
    y: ArrayLike | None = None,
    hidden: int = 25,
    lam: float = 1.0,
    *,
    every: int = 10,
    max_iter: int = MAX_ITER,
    tol: float = TOL,
    rng: Seed = 0,
) -> Iterator[Network]:
    """Yield a better Network after each `every` steps. The last is `train_network`'s result.

    The result of `prepare_network(X, y)` may stand in for X and y. This never warns.
    """
    hidden, lam = count(hidden, "hidden"), positive(lam, "lam", or_zero=True)
    every, max_iter, tol = count(every, "every"), count(max_iter, "max_iter"), positive(tol, "tol")
    if isinstance(X, NetworkData):
        data = X
    elif y is None:
        raise ValueError("y is missing: a network needs a label for each row of X.")
    else:
        data = prepare_network(X, y)
    with one_thread():
        J = NetworkCost(data, hidden, lam)
    steps = _descent(J, J.random_start(np.random.default_rng(rng)), tol)
    iterations, converged = 0, False
    while not converged and iterations < max_iter:
        with one_thread():
            batch = list(islice(steps, min(every, max_iter - iterations)))
            w, cost, converged = batch[-1]
            Theta1, Theta2 = J.thetas(w)
        iterations += len(batch)
        yield Network(Theta1, Theta2, data.classes, cost, iterations, converged)


def _descent(J: NetworkCost, w: np.ndarray, tol: float) -> Iterator[tuple[np.ndarray, float, bool]]:
    """Yield (w, cost, converged) after each step.

    A slow stretch may be a narrow valley and not a minimum. So measure the curvature there and
    set off again, and stop only when such a fresh start gains nothing.
    """
    cost, memory = J(w)[0], 60 if len(w) < 1000 else 20
    while True:
        start, costs = w, [cost]
        for w, cost in islice(descend(J, start, J.precondition, memory), STRETCH):
            yield w, cost, False
            costs.append(cost)
            if len(costs) > PATIENCE and _is_level(costs[-1 - PATIENCE], cost, tol):
                break
        if _is_level(costs[0], cost, tol):
            yield w, cost, True
            return
        J.measure_curvature(w)


def _is_level(before: float, after: float, tol: float) -> bool:
    # Without a penalty the cost may fall towards 0 for ever, so tiny costs count as 0.01.
    return before - after < tol * max(after, 0.01)
