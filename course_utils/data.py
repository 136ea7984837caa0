"""The course's data sets. Every call returns new arrays, which the caller is free to change.

Rows were shuffled once, so the first rows of any set are a fair sample of it.
data/README.md gives each file's source, licence and credit.
"""

from collections.abc import Sequence

import numpy as np

from course_utils.paths import DATA

N_TRAINING_DIGITS = 4000

PENGUIN_SPECIES = ("Adelie", "Chinstrap", "Gentoo")

SPAM_FEATURES = ("capitals", "dollar", "bang", "money", "000", "make")

_NUCLEUS_MEASURES = (
    "radius",
    "texture",
    "perimeter",
    "area",
    "smoothness",
    "compactness",
    "concavity",
    "concave_points",
    "symmetry",
    "fractal_dimension",
)
TUMOUR_FEATURES = tuple(
    summary.format(measure)
    for summary in ("mean_{}", "{}_error", "worst_{}")
    for measure in _NUCLEUS_MEASURES
)


def load_houses(*columns: str) -> tuple[np.ndarray, np.ndarray]:
    """Return X and y for houses sold in Ames, Iowa. y is the price in thousands of dollars.

    X has the columns that you name, or else "area", "bedrooms" and "year":

        area, lot_area, basement_area, garage_area   square feet; `area` is the living area
        frontage, depth                              of the lot, in feet; depth = lot_area/frontage
        bedrooms, rooms, bathrooms                   above ground; a half bath counts 0.5
        year                                         when the house was built
    """
    return _load_csv("houses", columns or ("area", "bedrooms", "year"))


def load_penguins(*columns: str) -> tuple[np.ndarray, np.ndarray]:
    """Return X and y for 342 penguins. y is 0, 1 or 2, an index into PENGUIN_SPECIES.

    X has the columns that you name, or else all four: "bill_length", "bill_depth" and
    "flipper_length" in millimetres, and "body_mass" in grams.
    """
    X, y = _load_csv("penguins", columns)
    return X, y.astype(int)


def load_tumours(*columns: str) -> tuple[np.ndarray, np.ndarray]:
    """Return X and y for 569 breast tumours. y is 1 for malignant and 0 for benign.

    X has the columns that you name, or else all 30 of TUMOUR_FEATURES.
    """
    X, y = _load_csv("tumours", columns)
    return X, y.astype(int)


def load_spam() -> tuple[np.ndarray, np.ndarray]:
    """Return X and y for 4,601 emails. y is 1 for spam.

    X has the columns SPAM_FEATURES: the number of capital letters, the percentage of characters
    that are "$" and "!", and the percentage of words that are "money", "000" and "make".
    """
    X, y = _load_csv("spam", SPAM_FEATURES)
    return X, y.astype(int)


def load_digits() -> tuple[np.ndarray, np.ndarray]:
    """Return X, (5000, 400), and y, (5000,), for handwritten digits 0 to 9.

    `X[i].reshape(20, 20)` is an upright picture, with 0 for paper and 1 for ink.
    The first 4,000 examples are for training, and the last 1,000 are held out.
    """
    with np.load(DATA / "digits.npz") as digits:
        return digits["images"].reshape(-1, 400) / 255, digits["labels"].astype(int)


def digit_split() -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Return X_train, y_train, X_test, y_test, with 400 and 100 examples of each digit."""
    X, y = load_digits()
    m = N_TRAINING_DIGITS
    return X[:m], y[:m], X[m:], y[m:]


def load_digit_weights() -> tuple[np.ndarray, np.ndarray]:
    """Return Theta1, (25, 401), and Theta2, (10, 26), fitted to the 4,000 training digits."""
    with np.load(DATA / "digit_weights.npz") as weights:
        return weights["Theta1"], weights["Theta2"]


def load_photo() -> np.ndarray:
    """Return a photo of a cup of coffee: (400, 600, 3), red, green and blue as uint8."""
    from PIL import Image  # Here, so that the other loaders do not wait for it.

    with Image.open(DATA / "coffee.png") as photo:
        return np.array(photo)


def _load_csv(name: str, columns: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Return the named columns of a table (all of them if none is named), and its last column."""
    with (DATA / f"{name}.csv").open(encoding="utf-8") as file:
        known = file.readline().split(",")[:-1]
        table = np.loadtxt(file, delimiter=",")
    for column in columns:
        if column not in known:
            raise ValueError(
                f"The {name} have no column {column!r}. "
                f"Name each column as its own argument, from: {', '.join(known)}."
            )
    return table.take([known.index(c) for c in columns or known], axis=1), table[:, -1].copy()
