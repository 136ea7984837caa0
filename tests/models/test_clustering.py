import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs

from course_utils.models import ConvergenceWarning, kmeans, kmeans_steps

pytestmark = pytest.mark.filterwarnings("error")

X = make_blobs(300, centers=6, random_state=0)[0]


@pytest.mark.parametrize(("m", "n", "K"), [(200, 2, 3), (20_000, 3, 9), (500, 70, 5), (900, 1, 40)])
def test_matches_scikit_learn_from_the_same_start(m, n, K):
    X = np.random.default_rng(0).random((m, n))
    ours, theirs = kmeans(X, K, start=X[:K]), KMeans(K, init=X[:K], tol=0, max_iter=999).fit(X)
    np.testing.assert_array_equal(ours.labels, theirs.labels_)
    np.testing.assert_allclose(ours.centroids, theirs.cluster_centers_)
    assert ours.distortion == pytest.approx(theirs.inertia_ / m)


AWKWARD = {
    "plain": X,
    "huge": X * 1e80,
    "tiny": X * 1e-80,
    "far from the origin": X + 1e7,
    "outlier": np.vstack([X, [1e12, 0]]),
    "two far groups": X + 1e7 * (np.arange(300) % 2)[:, None],
    "constant column": np.insert(X, 0, 0.1, axis=1),
    "wide": np.random.default_rng(0).normal(size=(9, 200)),
}


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("start", ["k-means++", "random"])
def test_the_result_is_a_fixed_point(name, start):
    X = AWKWARD[name]
    result = kmeans(X, 6, start=start)
    distances = cdist(X, result.centroids, "sqeuclidean")
    np.testing.assert_array_equal(result.labels, distances.argmin(axis=1))
    assert result.distortion == pytest.approx(distances.min(axis=1).mean(), rel=1e-6, abs=0)
    for k in np.unique(result.labels):
        mean = X[result.labels == k].mean(axis=0)
        np.testing.assert_allclose(result.centroids[k], mean, 1e-9, 1e-9 * result.distortion**0.5)


@pytest.mark.parametrize("K", [3, 5, 30])
@pytest.mark.parametrize("start", ["k-means++", "random"])
def test_duplicate_points_converge(K, start):
    result = kmeans(np.tile(X[:3], (10, 1)), K, start=start, restarts=20)
    assert result.converged
    assert result.distortion == pytest.approx(0, abs=1e-20)


def test_the_best_restart_wins_and_the_seed_decides():
    result = kmeans(X, 6, start="random", restarts=8, rng=3)
    assert len(result.restart_distortions) == 8
    assert result.distortion == min(result.restart_distortions) < max(result.restart_distortions)
    again = kmeans(X, 6, start="random", restarts=8, rng=np.random.default_rng(3))
    assert again.restart_distortions == result.restart_distortions


def test_plus_plus_finds_small_distant_clusters():
    X, y = make_blobs([500, 5, 5], centers=[[0, 0], [900, 0], [0, 900]], random_state=0)
    assert len(set(zip(kmeans(X, 3, restarts=1).labels, y, strict=True))) == 3
    assert kmeans(X, 3, restarts=1).distortion < 3


def test_steps_start_at_examples_and_end_at_the_result():
    steps = list(kmeans_steps(X, 6, start="random", rng=1))
    assert cdist(steps[0].centroids, X).min(axis=1).max() < 1e-12
    assert (np.diff([step.distortion for step in steps]) < 0).all()
    assert (steps[0].labels != steps[-1].labels).any()
    result = kmeans(X, 6, start="random", restarts=1, rng=1)
    np.testing.assert_array_equal(steps[-1].centroids, result.centroids)


@pytest.mark.parametrize("far", [100, 1e30])
def test_an_empty_cluster_stays_put(far):
    result = kmeans([0, 1, 10, 11], 3, start=[0, 10, far])
    np.testing.assert_allclose(result.centroids, [[0.5], [10.5], [far]])


def test_stopping_early_is_said():
    with pytest.warns(ConvergenceWarning, match="still moving"):
        assert not kmeans(X, 6, start=X[:6], max_iter=1).converged
