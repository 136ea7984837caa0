import subprocess
import sys

import numpy as np
import pytest
from threadpoolctl import threadpool_info

from course_utils.models import (
    compress_image,
    kmeans,
    network_steps,
    running,
    train_network,
    train_svm,
)

pytestmark = pytest.mark.filterwarnings("error")

X = [[0, 0], [10, 20], [200, 250], [250, 210]]
y = [0, 0, 1, 1]
CLASSIFIERS = [train_svm, lambda X, y: train_network(X, y, lam=0.01)]


@pytest.mark.parametrize("train", CLASSIFIERS)
@pytest.mark.parametrize("labels", [["no", "no", "是", "是"], [7, 7, -1, -1], [True, True, 0, 0]])
@pytest.mark.parametrize("examples", [X, np.array(X, np.uint8), [0, 10, 200, 250]])
def test_any_array_and_any_labels(train, examples, labels):
    model = train(examples, np.array(labels)[:, None])
    assert model.predict(examples).tolist() == labels
    assert model.predict(examples[3]).tolist() == labels[3:]


@pytest.mark.parametrize("train", CLASSIFIERS)
@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([[0, 1], [2, np.nan]], [0, 1], r"X\[1, 1\] is NaN"),
        ([[0, None], [2, 3]], [0, 1], r"X\[0, 1\] is NaN"),
        ([[0, 1], [-np.inf, 3]], [0, 1], r"X\[1, 0\] is -inf"),
        ([[0, 1], [2]], [0, 1], "not all of the same length"),
        ([["red", 1], [2, 3]], [0, 1], "numbers only.*red"),
        (np.zeros((4, 2, 2)), y, "one row per example"),
        ([], [], "X is empty"),
        (X, y[:3], r"4 rows, so y must have shape \(4,\), but it has \(3,\)"),
        (X, [1, 1, 1, 1], "only one class"),
        (X, [0, np.nan, 1, 1], r"y\[1\] is missing"),
        (X, ["a", "b", np.nan, "a"], r"y\[2\] is missing"),
        (X, ["a", "b", "a", None], r"y\[3\] is missing"),
        (np.arange(50), np.arange(50) / 7, "needs class labels"),
    ],
)
def test_bad_data_is_named(train, X, y, message):
    with pytest.raises(ValueError, match=message):
        train(X, y)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: train_svm(X, y, C=0), "C must be a positive number"),
        (lambda: train_svm(X, y, C=np.inf), "C is inf"),
        (lambda: train_svm(X, y, sigma=-1), "sigma must be a positive number"),
        (lambda: train_svm(X, y).predict([[1, 2, 3]]), "must have 2 features"),
        (lambda: train_svm(y, y).decision_grid([0], [0]), "2 features"),
        (lambda: train_network(X, y, lam=-1), "lam must be zero or a positive"),
        (lambda: train_network(X, y, hidden=2.5), "hidden must be a positive whole"),
        (lambda: next(network_steps(X)), "y is missing"),
        (lambda: kmeans(X, 5), "K is 5.*number of examples, 4"),
        (lambda: kmeans(X, 0), "K must be a positive whole"),
        (lambda: kmeans([1, np.nan], 1), r"X\[1\] is NaN"),
        (lambda: kmeans(X, 2, start=X), "start has 4 centroids"),
        (lambda: kmeans(X, 2, start="best"), "start must be"),
        (lambda: compress_image(X, 9), "number of pixels, 8"),
        (lambda: compress_image(np.zeros((3, 8, 8)), 2), "up to 4 channels"),
        (lambda: compress_image([[0, np.nan]], 1), r"image\[0, 1\] is NaN"),
    ],
)
def test_bad_settings_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


CALLS = [
    lambda X, **options: train_network(X, y, **options),
    lambda X, **options: train_svm(X, y, **options),
    lambda X, **options: kmeans(X, 2, **options),
    lambda X, **options: compress_image(X, 2, **options),
]


@pytest.mark.parametrize("call", CALLS)
def test_only_long_work_shows_progress(call, capsys, monkeypatch):
    call(X)
    monkeypatch.setattr(running, "QUIET_SECONDS", 0)
    call(X, progress=False)
    assert capsys.readouterr() == ("", "")
    call(X)
    assert capsys.readouterr().err


@pytest.mark.parametrize("call", CALLS)
def test_the_callers_array_is_left_alone(call):
    examples = np.array(X, float)
    call(examples)
    assert examples.tolist() == X


def test_a_paused_generator_leaves_the_thread_count_alone():
    before = threadpool_info()
    steps = network_steps(X, y, every=1)
    next(steps)
    assert threadpool_info() == before


def test_only_the_svm_loads_scipy():
    code = (
        "import sys; from course_utils.models import compress_image, kmeans, train_network;"
        "assert not {'scipy', 'tqdm', 'matplotlib', 'IPython'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
