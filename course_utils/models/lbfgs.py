"""L-BFGS: gradient descent that learns the cost's curvature from its own last steps.

SciPy's version can neither pause between steps, work in float32 nor take a preconditioner.
"""

from collections.abc import Callable, Iterator

import numpy as np

CostAndGradient = Callable[[np.ndarray], tuple[float, np.ndarray]]
Preconditioner = Callable[[np.ndarray], np.ndarray]


class _History:
    """The last few steps S, and the changes Y that they made in the gradient."""

    def __init__(self, size: int, like: np.ndarray, precondition: Preconditioner) -> None:
        self.S, self.Y = np.zeros((2, size, len(like)), like.dtype)
        self.curvatures = np.zeros(size, like.dtype)
        # The inverse of triu(S Yᵀ). With it the textbook's two loops over past steps
        # become a few matrix products (Byrd, Nocedal and Schnabel's compact form).
        self.inverse = np.zeros((size, size), like.dtype)
        self.precondition, self.scale, self.added = precondition, 1.0, 0

    def add(self, s: np.ndarray, y: np.ndarray) -> None:
        curvature = float(s @ y)
        if curvature < 1e-20:
            return
        oldest = self.added % len(self.S)
        self.S[oldest], self.Y[oldest], self.curvatures[oldest] = s, y, curvature
        self.inverse[oldest] = self.inverse[:, oldest] = 0
        self.inverse[:, oldest] = self.inverse @ (self.S @ y) / -curvature
        self.inverse[oldest, oldest] = 1 / curvature
        self.scale = curvature / max(float(y @ self.precondition(y)), 1e-30)
        self.added += 1

    def direction(self, gradient: np.ndarray) -> np.ndarray:
        a = self.inverse @ (self.S @ gradient)
        first_guess = self.scale * self.precondition(a @ self.Y - gradient)
        return first_guess - (self.curvatures * a + self.Y @ first_guess) @ self.inverse @ self.S


def descend(
    f: CostAndGradient, w: np.ndarray, precondition: Preconditioner, memory: int
) -> Iterator[tuple[np.ndarray, float]]:
    """Yield (w, cost) after each step, until no step lowers the cost.

    `precondition` multiplies a vector by a rough guess at the inverse Hessian.
    """
    cost, gradient = f(w)
    history = _History(memory, w, precondition)
    while True:
        found = _line_search(f, w, cost, gradient, history.direction(gradient))
        if found is not None:
            step, cost, new_gradient = found
            history.add(step, new_gradient - gradient)
            w, gradient = w + step, new_gradient
            yield w, cost
        elif history.added:
            history = _History(memory, w, precondition)
        else:
            return


def _line_search(
    f: CostAndGradient, w: np.ndarray, cost: float, gradient: np.ndarray, direction: np.ndarray
) -> tuple[np.ndarray, float, np.ndarray] | None:
    """Find a step that lowers the cost and flattens the slope (Wolfe's conditions), if any."""
    slope = float(gradient @ direction)
    if not slope < 0:
        return None
    short, long, length, found = 0.0, np.inf, 1.0, None
    for _ in range(20):
        step = length * direction
        new_cost, new_gradient = f(w + step)
        if new_cost < cost + 1e-4 * length * slope:
            short, found = length, (step, new_cost, new_gradient)
            if new_gradient @ direction > 0.9 * slope:
                break
        else:
            long = length
        length = min(4 * length, short + 0.3 * (long - short))
    return found
