import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.datasets import load_wine, make_moons
from sklearn.neural_network import MLPClassifier

from course_utils.data import digit_split
from course_utils.models import ConvergenceWarning, network_steps, prepare_network, train_network

pytestmark = pytest.mark.filterwarnings("error")

X, y = make_moons(200, noise=0.2, random_state=0)


def textbook(X, Y, Theta1, Theta2, lam):
    """Return the cost and both gradients, in float64."""
    A1 = np.insert(X, 0, 1, axis=1)
    A2 = np.insert(expit(A1 @ Theta1.T), 0, 1, axis=1)
    Z3 = A2 @ Theta2.T
    delta3 = expit(Z3) - Y
    delta2 = (delta3 @ Theta2 * A2 * (1 - A2))[:, 1:]
    W1, W2 = (np.insert(Theta[:, 1:], 0, 0, axis=1) for Theta in (Theta1, Theta2))
    total = (np.logaddexp(0, Z3) - Y * Z3).sum() + lam / 2 * ((W1**2).sum() + (W2**2).sum())
    return total / len(X), (delta2.T @ A1 + lam * W1) / len(X), (delta3.T @ A2 + lam * W2) / len(X)


def test_digits_converge_and_generalise():
    X, y, X_test, y_test = digit_split()
    network = train_network(X, y)
    assert network.converged
    assert (network.Theta1.shape, network.Theta2.shape) == ((25, 401), (10, 26))
    assert (network.predict(X_test) == y_test).mean() >= 0.93
    cost = textbook(X, np.eye(10)[y], network.Theta1, network.Theta2, 1.0)[0]
    assert network.cost == pytest.approx(cost, rel=1e-5)


def test_reaches_scikit_learns_minimum():
    # With one column of y per class, scikit-learn has sigmoid outputs and this very cost.
    theirs = MLPClassifier(
        (3,), "logistic", solver="lbfgs", alpha=2, tol=1e-7, max_iter=5000, random_state=0
    ).fit(X, np.eye(2)[y])
    network = train_network(X, y, hidden=3, lam=2)
    assert network.cost == pytest.approx(theirs.loss_, rel=1e-3)
    np.testing.assert_allclose(network.probabilities(X), theirs.predict_proba(X), atol=0.01)


AWKWARD = {
    "unscaled": load_wine(return_X_y=True),
    "huge": (X * 1e9, y),
    "tiny": (X * 1e-9, y),
    "outlier": (np.vstack([X, [999999, 0]]), np.append(y, 0)),
    "constant column": (np.insert(X, 1, 0.1, axis=1), y),
    "wide": (np.random.default_rng(0).normal(size=(20, 250)), y[:20]),
    "all the same": (np.ones((200, 2)), y),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_another_optimiser_cannot_improve_the_result(name):
    X, y = AWKWARD[name]
    network = train_network(X, y, hidden=4, lam=0.5)
    size, scale = network.Theta1.size, np.append(1, np.percentile(np.abs(X), 90, axis=0) + 1)

    def cost(w):
        Theta1, Theta2 = w[:size].reshape(4, -1) / scale, w[size:].reshape(-1, 5)
        J, D1, D2 = textbook(X, y[:, None] == network.classes, Theta1, Theta2, 0.5)
        return J, np.append(D1 / scale, D2)

    w = np.append(network.Theta1 * scale, network.Theta2)
    assert network.cost == pytest.approx(cost(w)[0], rel=1e-4)
    polished = minimize(cost, w, jac=True, method="L-BFGS-B", options={"ftol": 0, "maxiter": 200})
    assert polished.fun > 0.995 * network.cost


@pytest.mark.parametrize("lam", [0, 1e-3, 100, 1e30])
@pytest.mark.parametrize("hidden", [1, 25])
def test_every_setting_converges(hidden, lam):
    assert train_network(X, y, hidden, lam).converged


def test_steps_improve_and_end_at_the_trained_network():
    data = prepare_network(X, y)
    list(network_steps(data, hidden=3, lam=5))  # using the preparation must not change it
    steps = list(network_steps(data, hidden=5, lam=0.1, every=7))
    assert steps[0].iterations == 7
    assert (np.diff([step.cost for step in steps]) <= 0).all()
    assert [step.converged for step in steps] == [False] * (len(steps) - 1) + [True]
    np.testing.assert_array_equal(steps[-1].Theta1, train_network(X, y, 5, 0.1).Theta1)
    assert not np.allclose(steps[-1].Theta1, train_network(X, y, 5, 0.1, rng=1).Theta1)


def test_stopping_early_is_said():
    with pytest.warns(ConvergenceWarning, match="after 3 steps"):
        assert not train_network(X, y, max_iter=3).converged
