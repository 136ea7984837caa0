"""Fit the pretrained 400-25-10 network to the training digits: `python data/train_weights.py`."""

import numpy as np

from course_utils.data import digit_split
from course_utils.models import train_network
from course_utils.paths import DATA


def main() -> None:
    X_train, y_train, X_test, y_test = digit_split()
    network = train_network(X_train, y_train, hidden=25, lam=1.0, rng=0)
    np.savez(DATA / "digit_weights.npz", Theta1=network.Theta1, Theta2=network.Theta2)
    print(f"training accuracy: {np.mean(network.predict(X_train) == y_train):.1%}")
    print(f"held-out accuracy: {np.mean(network.predict(X_test) == y_test):.1%}")


if __name__ == "__main__":
    main()
