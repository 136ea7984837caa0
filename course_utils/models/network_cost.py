"""The network's cost and gradient, in coordinates where descent is quick.

The cost is the lesson's. Only the weights' units differ, and `thetas` converts them back.
"""

import numpy as np

from course_utils.models.network_data import NetworkData

# Typical curvature of the cost along a hidden unit's input, and along an output unit's weight.
HIDDEN_CURVATURE = 0.1
OUTPUT_CURVATURE = 0.03


class NetworkCost:
    """J as a function of one flat float32 vector w, which holds the matrices W1 and W2.

    Hidden units use tanh, which is one fast call and is centred on 0. It is the sigmoid in other
    units, sigmoid(2z) = (1 + tanh(z)) / 2, so each weight here is half of the lesson's.
    """

    def __init__(self, data: NetworkData, hidden: int, lam: float) -> None:
        self.data, self.hidden = data, hidden
        m = len(data.A1)
        self.A2 = np.ones((hidden + 1, m), np.float32)  # from here on, examples are columns
        # The cap keeps float32 from overflowing. Such a penalty holds its weight at 0 anyway.
        first = np.append(0, np.minimum(4 * lam / m / data.scale**2, 1e15))
        second = np.append(0, np.full(hidden, min(4 * lam / m, 1e15)))
        penalties = [np.tile(first, hidden), np.tile(second, len(data.classes))]
        self.penalty = np.concatenate(penalties, dtype=np.float32)
        self.penalties = first, second
        # Neighbouring pixels rise and fall together, which stretches the cost's contours.
        # Multiplying gradients by the inverse covariance (whitening) makes them rounder.
        self.P1 = _inverse(HIDDEN_CURVATURE * data.covariance[None], first, damping=0.1)
        self.P2 = _inverse(OUTPUT_CURVATURE * np.eye(hidden + 1)[None], second, damping=0)
        variance = data.covariance.diagonal()
        self.start_size = (variance > 0) / np.sqrt(variance + first + 1e-12)

    def __call__(self, w: np.ndarray) -> tuple[float, np.ndarray]:
        """Return the cost and its gradient: a forward pass, then backpropagation."""
        A1, A2, signs = self.data.A1, self.A2, self.data.signs
        W1, W2 = self._layers(w)
        np.tanh(W1 @ A1.T, out=A2[1:])
        # With z the score for the wrong answer, the cross-entropy is log(1 + exp(z)).
        wrong = signs * (W2 @ A2)
        odds = np.exp(wrong.clip(-30, 30))
        loss = np.maximum(np.log1p(odds), wrong)
        delta3 = odds / (1 + odds) * signs / len(A1)
        delta2 = (W2[:, 1:].T @ delta3) * (1 - A2[1:] ** 2)
        shrink = self.penalty * w
        gradient = np.concatenate([(delta2 @ A1).ravel(), (delta3 @ A2.T).ravel()]) + shrink
        return float(loss.sum()) / len(A1) + float(shrink @ w) / 2, gradient

    def precondition(self, gradient: np.ndarray) -> np.ndarray:
        """Multiply each unit's gradient by the inverse of its estimated curvature."""
        G1, G2 = self._layers(gradient)
        pairs = (G1, self.P1), (G2, self.P2)
        return np.concatenate([(G.reshape(len(P), -1, G.shape[1]) @ P).ravel() for G, P in pairs])

    def measure_curvature(self, w: np.ndarray) -> None:
        """Whiten afresh, counting each example by how much it still matters to each unit at w."""
        A1, A2 = self.data.A1, self.A2
        W1, W2 = self._layers(w)
        np.tanh(W1 @ A1.T, out=A2[1:])
        output = (1 - np.tanh(W2 @ A2 / 2) ** 2) / 4 + 1e-5
        hidden = (W2[:, 1:].T ** 2 @ output) * (1 - A2[1:] ** 2) ** 2
        self.P1 = _inverse(_covariances(A1, hidden), self.penalties[0], damping=0.003)
        self.P2 = _inverse(_covariances(A2.T, output), self.penalties[1], damping=0.003)

    def random_start(self, rng: np.random.Generator) -> np.ndarray:
        """Return random weights, of a size that leaves no unit saturated."""
        w = rng.standard_normal(len(self.penalty), np.float32)
        W1, W2 = self._layers(w)
        W1 *= self.start_size / np.sqrt(W1.shape[1])
        W2 *= 0.5 / np.sqrt(W2.shape[1])
        return w

    def thetas(self, w: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the lesson's Theta1 and Theta2."""
        W1, W2 = self._layers(w.astype(float))
        Theta2 = np.column_stack([W2[:, 0] - W2[:, 1:].sum(axis=1), 2 * W2[:, 1:]])
        return self.data.raw_weights(2 * W1), Theta2

    def _layers(self, w: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        cut = self.hidden * self.data.A1.shape[1]
        return w[:cut].reshape(self.hidden, -1), w[cut:].reshape(-1, self.hidden + 1)


def _covariances(A: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return AᵀA/m under each row of example weights, or under their mean if A is wide."""
    if A.shape[1] > 64:
        weights = weights.mean(axis=0, keepdims=True)
    weighted = (A * np.sqrt(row)[:, None] for row in weights)
    return np.array([B.T @ B for B in weighted]) / len(A)


def _inverse(curvatures: np.ndarray, penalty: np.ndarray, damping: float) -> np.ndarray:
    """Invert each matrix, with the penalty's curvature added and a slightly larger diagonal."""
    matrices = curvatures.astype(float)
    i = np.arange(len(penalty))
    matrices[:, i, i] += damping * matrices[:, i, i] + penalty + 1e-12
    return np.linalg.inv(matrices).astype(np.float32)
