import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from course_utils import data
from course_utils.paths import DATA


def test_houses_have_the_named_columns_in_order():
    X, y = data.load_houses()
    assert X.shape == (1615, 3) and X.dtype == y.dtype == float
    assert np.array_equal(data.load_houses("year", "area")[0], X[:, [2, 0]])
    assert X[:, 0].max() <= 4000 and 100 < np.median(y) < 200


def test_a_lot_is_its_frontage_times_its_depth():
    frontage, depth, lot_area = data.load_houses("frontage", "depth", "lot_area")[0].T
    assert frontage.min() > 0
    np.testing.assert_allclose(frontage * depth, lot_area, rtol=1e-3)


@pytest.mark.parametrize(
    ("load", "known"),
    [
        (data.load_houses, "area, bedrooms, year"),
        (data.load_penguins, "bill_length, bill_depth, flipper_length, body_mass"),
        (data.load_tumours, ", ".join(data.TUMOUR_FEATURES)),
    ],
)
def test_an_unknown_column_lists_the_known_ones(load, known):
    with pytest.raises(ValueError, match=f"no column 'price'.*{known}"):
        load("price")


@pytest.mark.parametrize(
    ("load", "n", "counts"),
    [
        (data.load_penguins, 4, [151, 68, 123]),
        (data.load_tumours, 30, [357, 212]),
        (data.load_spam, 6, [2788, 1813]),
        (data.load_digits, 400, [500] * 10),
    ],
)
def test_labelled_sets_are_whole_and_shuffled(load, n, counts):
    X, y = load()
    assert X.shape == (sum(counts), n) and X.dtype == float and np.isfinite(X).all()
    assert np.bincount(y).tolist() == counts
    assert len(set(y[:100])) == len(counts)


def test_gentoos_are_the_heavy_penguins():
    X, y = data.load_penguins("body_mass")
    assert set(y[X[:, 0] > 5000]) == {data.PENGUIN_SPECIES.index("Gentoo")}


def test_tumours_match_their_source():
    source = load_breast_cancer()
    X, y = data.load_tumours(*(name.replace(" ", "_") for name in source.feature_names))
    ours, theirs = np.column_stack([X, y]), np.column_stack([source.data, 1 - source.target])
    assert sorted(ours.tolist()) == sorted(theirs.tolist())


def test_the_digit_split_is_stratified_and_disjoint():
    X_train, y_train, X_test, y_test = data.digit_split()
    X, _ = data.load_digits()
    assert np.array_equal(np.vstack([X_train, X_test]), X)
    assert np.bincount(y_train).tolist() == [400] * 10
    assert np.bincount(y_test).tolist() == [100] * 10
    assert len({image.tobytes() for image in X}) == 5000
    assert (X.min(), X.max()) == (0, 1)


def test_digits_stand_upright():
    X, y = data.load_digits()
    one, seven = (X[y == digit].mean(axis=0).reshape(20, 20) for digit in (1, 7))
    assert one[:, 8:12].sum() > 2 * one[8:12].sum()
    assert seven[:10].sum() > seven[10:].sum()


def test_the_pretrained_network_reads_held_out_digits():
    Theta1, Theta2 = data.load_digit_weights()
    assert (Theta1.shape, Theta2.shape) == ((25, 401), (10, 26))
    _, _, X, y = data.digit_split()
    hidden = 1 / (1 + np.exp(-(X @ Theta1[:, 1:].T + Theta1[:, 0])))
    assert np.mean((hidden @ Theta2[:, 1:].T + Theta2[:, 0]).argmax(axis=1) == y) >= 0.93


def test_the_photo_is_rgb():
    photo = data.load_photo()
    assert (photo.shape, photo.dtype) == ((400, 600, 3), np.uint8)


@pytest.mark.parametrize(
    "load", [data.load_houses, data.load_digits, data.load_digit_weights, data.load_photo]
)
def test_changing_an_array_does_not_change_the_next_one(load):
    load()[0][:] = 0
    assert load()[0].any()


def test_the_folder_is_small_and_every_file_has_a_licence():
    files = [path for path in DATA.iterdir() if path.suffix in {".csv", ".npz", ".png"}]
    assert 0 < sum(path.stat().st_size for path in files) < 10**7
    sections = (DATA / "README.md").read_text(encoding="utf-8").split("\n## ")
    licensed = {section.split()[0] for section in sections if "**Licence:**" in section}
    assert licensed == {path.name for path in files}
