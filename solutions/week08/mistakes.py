"""Week 8's known wrong answers."""

from grader.reference import Mistake

SQUARES = "np.sum((X[:, None] - centroids) ** 2, axis=2)"
GUARD = "np.any(labels == k)"
DRAW = "rng.choice(len(X), K, replace=False)"
FINAL = "return centroids, closest_centroids(X, centroids)"
BEST = "runs[np.argmin(costs)]"
WEIGHTS = "to_each.min(axis=1)"
NEXT = "rng.choice(len(X), p=weights / weights.sum())"
LOOKUP = "palette[nearest]"

RNG_IGNORED = (
    "The choice must depend on `rng`, and on nothing else.\n"
    "Call the methods of the `rng` that you are given. Do not use `np.random` or `random`, make a "
    "generator of your own, or take fixed rows."
)
FROM_ONE = "Does your loop over the clusters start at 1? They are numbered from 0 to K-1."
FLOAT_LABELS = (
    "Labels are used as an index here, and yours are floats. `np.zeros` makes floats unless it is "
    "given `dtype=int`.\nMake `closest_centroids` and `run_kmeans` return integer labels."
)

MISTAKES = [
    Mistake(
        "closest_centroids",
        "farthest",
        "You pick the farthest centroid. The closest has the smallest distance.",
        {"argmin": "argmax"},
    ),
    Mistake(
        "closest_centroids",
        "distances_returned",
        "You return how far away the closest centroid is. The label says which one it is.",
        {"argmin": "min"},
        {"np.argmin(squared": "np.min(np.sqrt(squared)"},
    ),
    Mistake(
        "closest_centroids",
        "per_centroid",
        "You find the closest example to each centroid. Turn it round: each example needs one "
        "label.",
        {"axis=1": "axis=0"},
    ),
    Mistake(
        "closest_centroids",
        "counted_from_one",
        "Your labels start at 1. They are row numbers of `centroids`, and those start at 0.",
        {"axis=1)": "axis=1) + 1"},
    ),
    Mistake(
        "closest_centroids",
        "first_skipped",
        f"The distance to centroid 0 plays no part in your choice. {FROM_ONE}",
        {"    return": "    squared[:, 0] = np.inf\n    return"},
        {"    return": "    squared[:, 0] = 0\n    return"},
    ),
    Mistake(
        "closest_centroids",
        "absolute_differences",
        "You add up the sizes of the differences, which is the distance along a grid of streets. "
        "k-means adds up their squares.",
        {SQUARES: "np.abs(X[:, None] - centroids).sum(axis=2)"},
    ),
    Mistake(
        "closest_centroids",
        "square_of_sum",
        "You add the differences before squaring them, so that they can cancel. Square each first.",
        {SQUARES: "np.sum(X[:, None] - centroids, axis=2) ** 2"},
        {" ** 2": ""},
    ),
    Mistake(
        "closest_centroids",
        "rows_paired",
        "X and centroids have different numbers of rows, so one cannot be subtracted from the "
        "other as it stands.\nEvery example has to meet every centroid.",
        {SQUARES: "(X - centroids) ** 2"},
    ),
    Mistake(
        "move_centroids",
        "empty_is_nan",
        "A cluster without examples has no mean. Test for that, and leave its centroid as it was.",
        {GUARD: "True"},
    ),
    Mistake(
        "move_centroids",
        "empty_is_zero",
        "The centroid of an empty cluster jumps to the origin. It should stay where it was.",
        {"centroids.copy()": "np.zeros(centroids.shape)"},
    ),
    Mistake(
        "move_centroids",
        "empty_dropped",
        "Empty clusters go missing. K is the number of centroids, even if some labels never occur.",
        {"return moved": "return moved[np.unique(labels)]"},
        {"return moved": "return moved[: labels.max() + 1]"},
    ),
    Mistake(
        "move_centroids",
        "first_skipped",
        f"Centroid 0 never moves to its mean. {FROM_ONE}",
        {"range(": "range(1, "},
        {"    return": "    moved[0] = 0\n    return"},
    ),
    Mistake(
        "move_centroids",
        "mean_of_everything",
        "All the features of a centroid get the same number. Each feature needs its own mean: "
        "which `axis` runs over the examples?",
        {"axis=0": ""},
    ),
    Mistake(
        "move_centroids",
        "not_averaged",
        "You add up a cluster's examples, but do not divide by how many that cluster has.",
        {".mean(": ".sum("},
        {".mean(axis=0)": ".sum(axis=0) / len(X)"},
    ),
    Mistake(
        "move_centroids",
        "labels_ignored",
        "Every centroid goes to the mean of all the data. Each should see only its own examples.",
        {"X[labels == k]": "X"},
    ),
    Mistake(
        "distortion",
        "not_averaged",
        "You return the sum of the squared distances. J is their mean.",
        {" / len(X)": ""},
        detail="Your J is {m} times too large, and this case has m = {m} examples.",
    ),
    Mistake(
        "distortion",
        "averaged_over_features",
        "You average over the features too, so J is n times too small. A squared distance is a "
        "sum over the features.",
        {"/ len(X)": "/ X.size"},
    ),
    Mistake(
        "distortion",
        "halved",
        "Your J is half the right size. Unlike the cost of regression, the distortion has no 2.",
        {"/ len(X)": "/ (2 * len(X))"},
    ),
    Mistake(
        "distortion",
        "not_squared",
        "You use plain distances. J is the mean of their squares, so it needs no root.",
        {"np.sum(offsets**2)": "np.linalg.norm(offsets, axis=1).sum()"},
        {"np.sum(offsets**2)": "np.linalg.norm(offsets)"},
    ),
    Mistake(
        "distortion",
        "matrix_norm",
        "For a matrix, `np.linalg.norm(A, 2)` is not the root of the sum of the squares. It is the "
        "most that A can stretch a vector. Square the entries and add them up.",
        {"np.sum(offsets**2)": "np.linalg.norm(offsets, 2) ** 2"},
    ),
    Mistake(
        "distortion",
        "first_skipped",
        f"The examples of cluster 0 are missing from your sum. {FROM_ONE}",
        {"offsets**2": "offsets[labels > 0] ** 2"},
    ),
    Mistake(
        "distortion",
        "labels_ignored",
        "You measure to the closest centroid. Measure to the one that the example's label names.",
        {"[labels]": "[closest_centroids(X, centroids)]"},
    ),
    Mistake(
        "distortion",
        "divided_by_K",
        "You divide by the number of clusters. The mean is over the examples.",
        {"len(X)": "len(centroids)"},
    ),
    Mistake(
        "initial_centroids",
        "with_replacement",
        "You draw with replacement, so two centroids can start on the same spot.\n"
        "`rng.integers` does that, and so does `rng.choice` unless you tell it not to.",
        {", replace=False": ""},
        {DRAW: "rng.integers(len(X), size=K)"},
    ),
    Mistake(
        "initial_centroids",
        "rng_ignored",
        RNG_IGNORED,
        {"rng.choice": "np.random.choice"},
        {"rng.choice": "np.random.default_rng(0).choice"},
        {DRAW: "np.arange(K)"},
    ),
    Mistake(
        "initial_centroids",
        "row_numbers",
        "You return the row numbers. The centroids are the rows of X that they point to.",
        {"X[rows]": "rows"},
        {DRAW: "rng.permutation(len(X))[:K]", "X[rows]": "rows"},
    ),
    Mistake(
        "initial_centroids",
        "not_examples",
        "Your centroids are new points. Each should be a whole row of X, unchanged.",
        {"X[rows]": "rng.uniform(X.min(0), X.max(0), (K, X.shape[1]))"},
    ),
    Mistake(
        "initial_centroids",
        "some_never_picked",
        "Any K of the m rows should be able to come up together. Do you draw from all the row "
        "numbers, the first and the last included?",
        {DRAW: "rng.permutation(K)"},
        {"len(X)": "len(X) - 1"},
    ),
    Mistake(
        "run_kmeans",
        "stale_labels",
        "The centroids are right, but the labels date from before the last move. Assign once "
        "more after the loop.",
        {FINAL: "return centroids, labels"},
    ),
    Mistake(
        "run_kmeans",
        "one_iteration",
        "Only the first iteration has any effect. Is the assign step inside the loop, does it see "
        "the moved centroids, and is the `return` outside?",
        {"range(n_iters)": "range(1)"},
        {"range(n_iters)": "range(1)", FINAL: "return centroids, labels"},
    ),
    Mistake(
        "run_kmeans",
        "never_moved",
        "The centroids come back as they went in. `move_centroids` returns the new ones, so keep "
        "its result.",
        {"centroids = move": "move"},
    ),
    Mistake(
        "run_kmeans",
        "miscounted",
        "You run one iteration too many or too few. There should be exactly n_iters move steps.",
        {"range(n_iters)": "range(n_iters - 1)"},
        {"range(n_iters)": "range(n_iters + 1)"},
    ),
    Mistake(
        "run_kmeans",
        "start_ignored",
        "You choose a start of your own. Begin from the centroids that you are given.",
        {"    for _": "    centroids = X[: len(centroids)]\n    for _"},
    ),
    Mistake(
        "best_of_restarts",
        "worst_kept",
        "You keep the run with the highest distortion. Lower is better.",
        {"argmin": "argmax"},
    ),
    Mistake(
        "best_of_restarts",
        "last_kept",
        "You always return the last run. When a run is the best so far, remember both its result "
        "and its distortion.",
        {BEST: "runs[-1]"},
    ),
    Mistake(
        "best_of_restarts",
        "first_kept",
        "You always return the first run. Is the `return` inside the loop?",
        {BEST: "runs[0]"},
    ),
    Mistake(
        "best_of_restarts",
        "labels_of_last_run",
        "The centroids come from the best run, but the labels from the last. Keep them together.",
        {BEST: f"{BEST}[0], runs[-1][1]"},
    ),
    Mistake(
        "best_of_restarts",
        "judged_at_the_start",
        "You compare the starts. A poor start can end best, so compare where the runs end.",
        {
            "labels, centroids) for centroids, labels in runs": (
                "closest_centroids(X, start), start) for start in starts"
            )
        },
    ),
    Mistake(
        "best_of_restarts",
        "start_returned",
        "You return the start of the best run. Return the centroids that it ended with.",
        {BEST: f"starts[np.argmin(costs)], {BEST}[1]"},
    ),
    Mistake(
        "best_of_restarts",
        "float_labels",
        FLOAT_LABELS,
        {"distortion(X, labels,": "distortion(X, labels.astype(float),"},
    ),
    Mistake(
        "kmeans_plus_plus",
        "not_squared",
        "Distant examples come up too seldom, as if the chances followed D. They follow D².",
        {WEIGHTS: f"np.sqrt({WEIGHTS})"},
    ),
    Mistake(
        "kmeans_plus_plus",
        "squared_twice",
        "Distant examples come up too often. Do you square distances that are already squared?",
        {WEIGHTS: f"{WEIGHTS} ** 2"},
    ),
    Mistake(
        "kmeans_plus_plus",
        "always_farthest",
        "You always take the farthest example. It should only be the likeliest: draw at random.",
        {NEXT: "weights.argmax()"},
    ),
    Mistake(
        "kmeans_plus_plus",
        "not_weighted",
        "Distant examples are no likelier than near ones. Hand the chances to the draw, as `p=`.",
        {NEXT: "rng.choice(len(X))"},
    ),
    Mistake(
        "kmeans_plus_plus",
        "not_the_nearest",
        "D is the distance to the nearest of all the centroids so far. Yours seems to be to the "
        "latest, the first or the farthest, or a total over them.",
        {WEIGHTS: "to_each[:, -1]"},
        {WEIGHTS: "to_each.sum(axis=1)"},
    ),
    Mistake(
        "kmeans_plus_plus",
        "unfilled_rows",
        "Examples near the origin come up too seldom, as if a centroid stood there. Do you start "
        "from an array of zeros? Measure only to the rows that you have filled so far.",
        {"- X[picked]": "- np.pad(X[picked], [(0, K - len(picked)), (0, 0)])"},
    ),
    Mistake(
        "kmeans_plus_plus",
        "not_normalised",
        "Chances must add up to 1. Divide the weights by their total.",
        {" / weights.sum()": ""},
    ),
    Mistake(
        "kmeans_plus_plus",
        "first_fixed",
        "The first centroid is random too, with the same chance for every example.",
        {"[rng.choice(len(X))]": "[0]"},
    ),
    Mistake(
        "kmeans_plus_plus",
        "order_lost",
        "Return the centroids in the order in which you picked them. A mask or a set forgets it.",
        {"return X[picked]": "return X[sorted(picked)]"},
    ),
    Mistake("kmeans_plus_plus", "rng_ignored", RNG_IGNORED, {"rng.": "np.random."}),
    Mistake(
        "quantize_image",
        "labels_returned",
        "You return each pixel's label. Look up the colour that it stands for.",
        {f"{LOOKUP}.reshape(image.shape)": "nearest.reshape(image.shape[:2])"},
        {f"{LOOKUP}.reshape(image.shape)": "nearest"},
    ),
    Mistake(
        "quantize_image",
        "still_a_table",
        "The colours are right, but still have one row per pixel. Give them the image's shape.",
        {".reshape(image.shape)": ""},
    ),
    Mistake(
        "quantize_image",
        "sides_swapped",
        "Height and width are swapped. An image's shape gives the height first.",
        {"reshape(image.shape)": "reshape(image.shape[1], image.shape[0], 3)"},
    ),
    Mistake(
        "quantize_image",
        "pixels_scrambled",
        "Your table mixes up the pixels. `reshape` keeps the numbers in order, and each run of "
        "three is one pixel, so the 3 goes last.",
        {"reshape(-1, 3)": "reshape(3, -1).T"},
    ),
    Mistake(
        "quantize_image",
        "looked_up_in_image",
        "You look the labels up among the pixels. They are row numbers of the palette.",
        {LOOKUP: "image.reshape(-1, 3)[nearest]"},
    ),
    Mistake("quantize_image", "float_labels", FLOAT_LABELS, {LOOKUP: "palette[1.0 * nearest]"}),
]
