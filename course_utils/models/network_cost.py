"""The network's cost and gradient, in coordinates where descent is quick.

The cost is the lesson's. Only the weights' units differ, and `thetas` converts them back.
"""

import numpy as np

from course_utils.models.network_data import NetworkData

C1 = 0.01
C2 = 0.01
I1 = 1
I2 = 1
DD = 0.01


class NetworkCost:
    """J as a function of one flat float32 vector w. Examples are columns here, not rows."""

    def __init__(self, data: NetworkData, hidden: int, lam: float) -> None:
        self.data, self.hidden = data, hidden
        m = len(data.A1)
        self.A2 = np.ones((hidden + 1, m), np.float32)
        # tanh is one fast call, and centred on 0: sigmoid(z) = (1 + tanh(z / 2)) / 2.
        # So the first layer's weights are half the lesson's, and so are the second's.
        first = np.append(0, np.minimum(4 * lam / m / data.scale**2, 1e20))
        second = np.append(0, np.full(hidden, min(4 * lam / m, 1e20)))
        self.penalty = np.append(np.tile(first, hidden), np.tile(second, len(data.classes)))
        self.penalty = self.penalty.astype(np.float32)
        variance = data.covariance.diagonal()
        self.start_scale = np.sqrt(variance) / (variance + first + 1e-30)
        self.start_scale = 1 / np.sqrt(variance + first + 1e-30) * (variance > 0)
        damping = first + C1 * DD * variance + 1e-12
        self.P1 = np.linalg.inv(C1 * data.covariance + np.diag(damping)).astype(np.float32)
        self.P2 = (1 / (C2 + second)).astype(np.float32)

    def _layers(self, w: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        cut = self.hidden * self.data.A1.shape[1]
        return w[:cut].reshape(self.hidden, -1), w[cut:].reshape(-1, self.hidden + 1)

    def __call__(self, w: np.ndarray) -> tuple[float, np.ndarray]:
        A1, A2, signs = self.data.A1, self.A2, self.data.signs
        W1, W2 = self._layers(w)
        np.tanh(W1 @ A1.T, out=A2[1:])
        wrong = signs * (W2 @ A2)
        clipped = np.clip(wrong, -30, 30)
        odds = np.exp(clipped)
        loss = np.log1p(odds) + np.maximum(wrong - 30, 0)
        delta3 = odds / (1 + odds) * signs / len(A1)
        delta2 = (W2[:, 1:].T @ delta3) * (1 - A2[1:] ** 2)
        shrink = self.penalty * w
        gradient = np.concatenate([(delta2 @ A1).ravel(), (delta3 @ A2.T).ravel()]) + shrink
        return float(loss.sum()) / len(A1) + float(shrink @ w) / 2, gradient

    def precondition(self, gradient: np.ndarray) -> np.ndarray:
        G1, G2 = self._layers(gradient)
        return np.concatenate([(G1 @ self.P1).ravel(), (G2 * self.P2).ravel()])

    def random_start(self, rng: np.random.Generator) -> np.ndarray:
        w = rng.standard_normal(len(self.penalty), np.float32)
        W1, W2 = self._layers(w)
        W1 *= I1 * self.start_scale / np.sqrt(W1.shape[1])
        W2 *= I2 / np.sqrt(W2.shape[1])
        return w

    def thetas(self, w: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        W1, W2 = self._layers(w.astype(float))
        Theta2 = np.column_stack([W2[:, 0] - W2[:, 1:].sum(axis=1), 2 * W2[:, 1:]])
        return self.data.raw_weights(2 * W1), Theta2
