"""Week 8: the checks of random answers, and the explorers on a learner's own data."""

import numpy as np
import pytest
from PIL import Image

from course_utils.checking.attempt import attempt
from course_utils.checking.judge import judge
from course_utils.checking.key import Key
from course_utils.exercises import exercises
from course_utils.explorers import week08 as explore
from course_utils.explorers.week08_photo import small_photo
from grader.reference import reference


def named(name, function, seed):
    """Judge by the comparison alone, as for a mistake whose spelling nobody has stored."""
    exercise = exercises("week08")[name]
    cases = tuple(exercise.cases(np.random.default_rng(seed)))
    right = attempt(exercise, reference("week08").function(name), cases)
    key = Key(cases, tuple(outcome.value for outcome in right.outcomes), ())
    diagnosis = judge(exercise, key, attempt(exercise, function, cases))
    return diagnosis and diagnosis.mistake


def weighted_by(rule, other_rng=None):
    def answer(X, K, rng):
        picked = [rng.permutation(len(X))[0]]
        for _ in range(K - 1):
            weights = rule(np.linalg.norm(X[:, None] - X[picked], axis=2))
            weights[picked] = 0
            draws = (other_rng or rng).exponential(size=len(X))
            picked.append(np.argmax(weights / draws))
        return X[picked]

    return answer


@pytest.mark.parametrize(
    ("mistake", "rule"),
    [
        (None, lambda D: D.min(1) ** 2),
        ("not_squared", lambda D: D.min(1)),
        ("squared_twice", lambda D: D.min(1) ** 4),
        ("not_weighted", lambda D: np.ones(len(D))),
        ("not_the_nearest", lambda D: D[:, -1] ** 2),
        ("not_the_nearest", lambda D: D[:, 0] ** 2),
        ("not_the_nearest", lambda D: (D**2).mean(1)),
    ],
)
def test_wrong_weights_are_named_from_the_picks_alone(mistake, rule):
    assert {named("kmeans_plus_plus", weighted_by(rule), seed) for seed in range(4)} == {mistake}


def test_unfilled_rows_of_zeros_are_named_from_the_picks_alone():
    def answer(X, K, rng):
        centroids = np.zeros((K, X.shape[1]))
        centroids[0] = rng.permutation(X)[0]
        for k in range(1, K):
            weights = np.linalg.norm(X[:, None] - centroids, axis=2).min(1) ** 2
            centroids[k] = X[np.argmax(weights / rng.exponential(size=len(X)))]
        return centroids

    assert {named("kmeans_plus_plus", answer, seed) for seed in range(4)} == {"unfilled_rows"}


def test_a_fixed_first_pick_is_not_taken_for_an_unused_rng():
    def answer(X, K, rng):
        return X[[0, *(1 + rng.permutation(len(X) - 1)[: K - 1] if K > 1 else [])]]

    assert {named("kmeans_plus_plus", answer, seed) for seed in range(4)} == {"first_fixed"}


def test_a_second_source_of_randomness_is_caught():
    answer = weighted_by(lambda D: D.min(1) ** 2, np.random.default_rng(1))
    assert named("kmeans_plus_plus", answer, 0) == "rng_ignored"


@pytest.mark.parametrize(
    ("mistake", "answer"),
    [
        ("with_replacement", lambda X, K, rng: [X[int(rng.random() * len(X))] for _ in range(K)]),
        ("rng_ignored", lambda X, K, rng: np.random.default_rng().permutation(X)[:K]),
        ("some_never_picked", lambda X, K, rng: X[rng.integers(len(X) - K + 1) :][:K]),
        ("not_examples", lambda X, K, rng: rng.permuted(X, axis=0)[:K]),
    ],
)
def test_unfair_starts_are_named_from_the_picks_alone(mistake, answer):
    assert {named("initial_centroids", answer, seed) for seed in range(4)} == {mistake}


PIXELS = np.random.default_rng(0).integers(256, size=(6, 9, 3), dtype=np.uint8)
PIXELS[0, 0] = 255


@pytest.mark.parametrize(
    "photo",
    [PIXELS, PIXELS / 255, PIXELS.tolist(), PIXELS * np.uint16(257), np.insert(PIXELS, 3, 255, 2)],
)
def test_an_array_on_any_scale_gives_the_same_picture(photo):
    assert np.array_equal(small_photo(photo, (40, 30)), PIXELS)


def test_a_file_is_turned_upright_and_shrunk(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # a phone held upright
    Image.new("CMYK", (2000, 1000)).save(tmp_path / "相片.jpg", exif=exif)
    assert small_photo(tmp_path / "相片.jpg", (400, 300)).shape == (300, 150, 3)


def test_deep_greys_and_clear_pixels_keep_their_look(tmp_path):
    Image.fromarray(PIXELS[..., 0] * np.uint16(257)).save(tmp_path / "grey.png")
    assert np.array_equal(small_photo(tmp_path / "grey.png", (40, 30))[..., 1], PIXELS[..., 0])
    assert (small_photo(np.zeros((2, 2, 4)), (40, 30)) == 255).all()


@pytest.mark.filterwarnings("error")
def test_the_photo_explorer_takes_a_path_or_a_tiny_array(tmp_path):
    Image.fromarray(PIXELS).save(tmp_path / "mine.png")
    explorer = explore.photo_colours(str(tmp_path / "mine.png"))
    explorer.set(K=16)
    assert f"{(54 * 4 + 16 * 24) / (54 * 24):.1%}" in explorer.caption
    assert "√J = 0.000" in explore.photo_colours([[0, 1]]).caption


def test_a_bad_photo_is_refused_with_the_cause(tmp_path):
    (tmp_path / "notes.jpg").write_text("not a picture", encoding="utf-8")
    for photo, cause in [
        (tmp_path / "missing.jpg", "There is no file"),
        (tmp_path / "notes.jpg", "cannot be read as a picture"),
        (np.zeros((3, 8, 8)), "must have shape"),
        ([[0, np.nan]], "is NaN"),
    ]:
        with pytest.raises(ValueError, match=cause):
            explore.photo_colours(photo)


@pytest.mark.filterwarnings("error")
def test_the_steps_run_on_own_data_beside_own_function():
    X = np.random.default_rng(0).normal(size=(3000, 3)) * [1e6, 1e-3, 1]
    explorer = explore.step_by_step(X.tolist(), mine=reference("week08").function("run_kmeans"))
    explorer.set(K=5, step=7, compare=True)
    assert "agrees with" in explorer.caption
    for bad, cause in [(X[:, 0], "2 columns"), (X * [1, 0, 1], "never varies")]:
        with pytest.raises(ValueError, match=cause):
            explore.step_by_step(bad)
