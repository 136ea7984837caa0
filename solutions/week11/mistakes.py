"""Week 11's known wrong answers."""

from grader.reference import Mistake

ERRORS = "(X @ Theta.T - Y) * R"
COUNTS = "np.maximum(R.sum(axis=1), 1)"
PICK = "ranking[~rated[ranking]][:k]"
SORT = "np.argsort(-predictions)"


def about_the_errors(exercise):
    """Return the mistakes in E, which the cost and the gradients share."""
    return [
        Mistake(
            exercise,
            "blanks_counted",
            "Cells without a rating count as errors too. Use R to leave them out.",
            {ERRORS: "X @ Theta.T - Y"},
            {ERRORS: "X @ Theta.T - Y * R"},
        ),
        Mistake(
            exercise,
            "only_predictions_masked",
            "You blank out the predictions, but not Y, which can hold any number where there is "
            "no rating. Apply R to the errors.",
            {ERRORS: "X @ Theta.T * R - Y"},
        ),
        Mistake(
            exercise,
            "blanks_read_from_Y",
            "You tell from Y which cells are rated. A rating can be 0 or negative, and a blank "
            "can hold anything, so ask R.",
            {"* R": "* (Y != 0)"},
            {"* R": "* (Y > 0)"},
        ),
    ]


MISTAKES = [
    *about_the_errors("cofi_cost"),
    Mistake(
        "cofi_cost",
        "averaged",
        "You divide by a count, as in earlier weeks. This cost is a plain sum, halved.",
        *(
            {"np.sum(E**2) / 2": f"np.sum(E**2) / (2 * {m})"} | penalty
            for m in ("R.sum()", "len(Y)")
            for penalty in ({}, {"lam / 2": f"lam / (2 * {m})"})
        ),
        {"lam / 2": "lam / (2 * len(Y))"},
    ),
    Mistake(
        "cofi_cost",
        "half_missing",
        "A half is missing. The squared errors and both penalties each have one.",
        {"(E**2) / 2": "(E**2)"},
        {"lam / 2": "lam"},
        {" / 2": ""},
    ),
    Mistake(
        "cofi_cost",
        "penalty_incomplete",
        "The errors are right, and the penalty is not. X and Theta are both learnt, so λ/2 "
        "multiplies the squares of both.",
        {"np.sum(X**2) + ": ""},
        {" + np.sum(Theta**2)": ""},
        {" + penalty": ""},
        {"(np.sum(X**2) + np.sum(Theta**2))": "np.sum(X**2) + np.sum(Theta**2)"},
    ),
    Mistake(
        "cofi_cost",
        "first_column_spared",
        "You leave the first column out of the penalty. This model has no intercept, so every "
        "entry is penalised.",
        {"Theta**2": "Theta[:, 1:] ** 2"},
        {"Theta**2": "Theta[:, 1:] ** 2", "X**2": "X[:, 1:] ** 2"},
    ),
    Mistake(
        "cofi_cost",
        "first_row_spared",
        "You leave the first film or the first user out of the penalty. Row 0 is no intercept, "
        "and is penalised like all the others.",
        {"Theta**2": "Theta[1:] ** 2"},
        {"Theta**2": "Theta[1:] ** 2", "X**2": "X[1:] ** 2"},
    ),
    Mistake(
        "cofi_cost",
        "matrix_norm",
        "For a matrix, `np.linalg.norm(A, 2)` is not the root of the sum of the squares. It is the "
        "most that A can stretch a vector. Square the entries and add them up.",
        *(
            {f"np.sum({A}**2)": f"np.linalg.norm({A}, 2) ** 2" for A in matrices}
            for matrices in (["E"], ["X", "Theta"], ["E", "X", "Theta"])
        ),
    ),
    Mistake(
        "cofi_cost",
        "square_of_sum",
        "You add the errors and then square, so misses up and down cancel. Square each one first.",
        {"np.sum(E**2)": "np.sum(E) ** 2"},
    ),
    *about_the_errors("cofi_gradients"),
    Mistake(
        "cofi_gradients",
        "penalty_missing",
        "A gradient lacks its penalty term. Each matrix is pulled towards 0 by its own values.",
        {" + lam * X": "", " + lam * Theta": ""},
        {" + lam * X": ""},
        {" + lam * Theta": ""},
    ),
    Mistake(
        "cofi_gradients",
        "penalty_scaled",
        "The penalty term is too small. Differentiating the square cancels the half, and this "
        "cost has no m to divide by.",
        {"lam *": "lam / 2 *"},
        {"lam *": "lam / len(Y) *"},
        {"lam *": "lam / R.sum() *"},
    ),
    Mistake(
        "cofi_gradients",
        "penalty_summed",
        "You add one total to every entry. The penalty's slope for an entry depends on that "
        "entry alone.",
        {"lam * X": "lam * X.sum()", "lam * Theta": "lam * Theta.sum()"},
    ),
    Mistake(
        "cofi_gradients",
        "first_column_spared",
        "The first column has no penalty term. This model has no intercept, so every entry gets "
        "one.",
        {"lam * Theta": "lam * Theta * (np.arange(X.shape[1]) > 0)"},
        {"lam *": "lam * (np.arange(X.shape[1]) > 0) *"},
    ),
    Mistake(
        "cofi_gradients",
        "errors_reversed",
        "Your errors have the wrong sign. An error is prediction minus rating.",
        {"X @ Theta.T - Y": "Y - X @ Theta.T"},
    ),
    Mistake(
        "normalize_ratings",
        "blanks_in_the_mean",
        "Your mean counts every user, even those who have not rated the film. Divide by the "
        "number of its ratings.",
        {COUNTS: "Y.shape[1]"},
        {COUNTS: "Y.shape[1]", "Y * R": "Y"},
    ),
    Mistake(
        "normalize_ratings",
        "blanks_read_from_Y",
        "You rely on Y holding 0 in the blanks and nowhere else. Only R says which cells are "
        "ratings, for the sum as well as the count.",
        {"Y * R": "Y"},
        {"    counts =": "    R = Y != 0\n    counts ="},
        {"R.sum(": "(Y != 0).sum(", "Y * R": "Y"},
    ),
    Mistake(
        "normalize_ratings",
        "largest_count",
        "`np.max` picks the largest of all the counts, and reads a second argument as an axis. "
        "To compare each count with a number, use `np.maximum`.",
        {COUNTS: "np.max(R.sum(axis=1), 0)"},
        {COUNTS: "np.max(R.sum(axis=1), 1)"},
    ),
    Mistake(
        "normalize_ratings",
        "blanks_shifted",
        "mu is right, but you subtract it from the blanks too. They should be 0 in Y_norm.",
        {"(Y - mu[:, None]) * R": "Y - mu[:, None]"},
        {"(Y - mu[:, None]) * R": "Y * R - mu[:, None]"},
    ),
    Mistake(
        "normalize_ratings",
        "blanks_kept",
        "The ratings are right, but the blanks keep whatever Y had there. Set them to 0.",
        {"(Y - mu[:, None]) * R": "Y - mu[:, None] * R"},
    ),
    Mistake(
        "normalize_ratings",
        "mean_per_user",
        "You take a mean for each user. The films are the rows, and each needs its own mean.",
        {"axis=1": "axis=0", "mu[:, None]": "mu"},
    ),
    Mistake(
        "normalize_ratings",
        "flat_mean",
        "A flat mu is lined up with the columns, which are users. Make it a column before you "
        "subtract it.",
        {"mu[:, None]": "mu"},
    ),
    Mistake(
        "normalize_ratings",
        "unrated_film",
        "A film that nobody has rated gives 0/0. Its mean should be 0.",
        {COUNTS: "R.sum(axis=1)"},
        {COUNTS: "R.sum(axis=1)", "(Y - mu[:, None]) * R": "np.where(R, Y - mu[:, None], 0)"},
    ),
    Mistake(
        "recommend",
        "rated_included",
        "You rank all the films. Leave out those that the user has rated.",
        {PICK: "ranking[:k]"},
    ),
    Mistake(
        "recommend",
        "worst_films",
        "You pick the lowest predictions. `np.argsort` sorts upwards.",
        {"-predictions": "predictions"},
    ),
    Mistake(
        "recommend",
        "best_last",
        "These are the right films, in reverse. The best comes first.",
        {"[:k]": "[:k][::-1]"},
    ),
    Mistake(
        "recommend",
        "values_for_indices",
        "You return the predictions themselves. Return the indices of their films.",
        {PICK: f"predictions[{PICK}]"},
    ),
    Mistake(
        "recommend",
        "positions_shifted",
        "Your indices count the unrated films only. They must point into the full list.",
        {PICK: "np.argsort(-predictions[~rated])[:k]"},
    ),
    Mistake(
        "recommend",
        "rated_set_to_zero",
        "You give rated films a score of 0 or -1, which still beats a prediction below that. "
        "They must lose to every unrated film.",
        {SORT: "np.argsort(-predictions * ~rated)", PICK: "ranking[:k]"},
        {SORT: "np.argsort(predictions * ~rated)[::-1]", PICK: "ranking[:k]"},
        {SORT: "np.argsort(-np.where(rated, -1, predictions))", PICK: "ranking[:k]"},
    ),
    Mistake(
        "recommend",
        "cut_too_soon",
        "You take k films and then drop the rated ones, which leaves too few. Drop them first.",
        {SORT: SORT + "[:k]"},
    ),
    Mistake(
        "recommend",
        "mask_not_sorted",
        "`rated` is in the films' own order, and your ranking is in another. Look up each ranked "
        "film in `rated`.",
        {"rated[ranking]": "rated"},
    ),
]
