"""Week 6's known wrong answers."""

from grader.reference import Mistake

SHUFFLE = "rng.permutation(m)"
SETS = "X[train], y[train], X[val], y[val], X[test], y[test]"
SHRINK = "lam / m * theta[1:]"
FOLDS = "np.array_split(rows, k)"
OTHERS = "np.setdiff1d(rows, val)"
F1 = "2 * precision * recall / (precision + recall)"
ZEROS = "    if hits == 0:\n        return 0.0, 0.0, 0.0\n"


def of_both_curves(exercise):
    """Return the mistakes that a learning curve and a validation curve have in common."""
    return [
        Mistake(
            exercise,
            "penalty_in_errors",
            "The penalty is in the errors that you report. It belongs to training alone: an error "
            "measures the misses and nothing else.",
            {"theta, 0)": "theta, lam)"},
            {"y_val, theta, 0)": "y_val, theta, lam)"},
            {"theta, 0)": "theta, lam)", "y_val, theta, lam)": "y_val, theta, 0)"},
        ),
        Mistake(
            exercise,
            "lam_ignored",
            "You train without λ. It is left out of the errors, but `fit` needs it.",
            {", lam)": ", 0)"},
        ),
        Mistake(
            exercise,
            "no_half",
            "Your errors are twice too large. Like the cost, an error is half the mean square.",
            {"append(ridge_cost": "append(2 * ridge_cost"},
        ),
        Mistake(
            exercise,
            "fitted_to_validation",
            "You fit a second model to the validation set. That set only judges the theta that "
            "came from the training set.",
            {"y_val, theta": "y_val, fit(X_val, y_val, lam)"},
        ),
        Mistake(
            exercise,
            "training_m_for_validation",
            "You divide the validation error by the size of the training set. Each error is an "
            "average over its own examples.",
            {"val_errors.append(": "val_errors.append(len(y_val) / len(y) * "},
        ),
    ]


MISTAKES = [
    Mistake(
        "split_data",
        "not_shuffled",
        "Data often comes sorted, by date or by class, and then the sets would not be alike. "
        "Shuffle before you cut.\n`rng.permutation` returns its result and changes nothing.",
        {SHUFFLE: "np.arange(m)"},
        {SHUFFLE: "np.arange(m)", "round(": "int("},
    ),
    Mistake(
        "split_data",
        "pairs_broken",
        "Examples have lost their own targets. Make one random order, and use it for both X and y.",
        {"    return": "    y = rng.permutation(y)\n    return"},
    ),
    Mistake(
        "split_data",
        "examples_repeated",
        "A model must not be tested on what it was trained on. Do your slices overlap, or do you "
        "draw with replacement, as `rng.integers` and a plain `rng.choice` do?",
        {SHUFFLE: "rng.choice(m, m)"},
        {"order[first:second]": "order[: second - first]"},
    ),
    Mistake(
        "split_data",
        "rng_ignored",
        "Your shuffle comes from somewhere else. Draw it from the generator that you are given, "
        "so that the caller decides whether a split is repeated.",
        {SHUFFLE: "np.random.default_rng(0).permutation(m)"},
    ),
    Mistake(
        "split_data",
        "size_as_position",
        "The validation set's size is not the place where it ends. It starts where the training "
        "set stops.",
        {"first + ": ""},
    ),
    Mistake(
        "split_data",
        "features_first",
        "The six arrays go set by set: each X is followed by its own y.",
        {SETS: "X[train], X[val], X[test], y[train], y[val], y[test]"},
    ),
    Mistake(
        "split_data",
        "cuts_not_whole",
        "A slice needs whole numbers, and a fraction of m is a float. `round` or `int` converts "
        "it.",
        {"round(": "("},
    ),
    Mistake(
        "split_data",
        "shuffle_returns_none",
        "`rng.shuffle` rearranges the array that it is given, and returns None. `rng.permutation` "
        "returns a shuffled copy.",
        {SHUFFLE: "rng.shuffle(np.arange(m))"},
    ),
    Mistake(
        "ridge_cost",
        "intercept_penalised",
        "Your penalty includes theta[0]. The intercept only sets the curve's level, and goes free.",
        {"theta[1:]": "theta"},
    ),
    Mistake(
        "ridge_cost",
        "no_penalty",
        "The penalty is missing: your cost is the same for every λ.",
        {" + penalty": ""},
    ),
    Mistake(
        "ridge_cost",
        "times_m",
        "You multiply by m where you should divide by it. Python reads `/2*m` from left to "
        "right.\nWhat would make 2m one denominator, in both terms?",
        {"/ (2 * m)": "/2*m"},
        {"lam * ": "lam * m**2 * "},
        {"np.sum(misses": "m**2 * np.sum(misses"},
    ),
    Mistake(
        "ridge_cost",
        "penalty_not_divided",
        "The errors are right, but the penalty is too large. It is divided by 2m as well.",
        {"lam * ": "lam * 2 * m * "},
        {"lam * ": "lam * m * "},
        {"lam * ": "lam * 2 * "},
    ),
    Mistake(
        "ridge_cost",
        "denominator",
        "Both terms are too large by the same factor. The denominator has a 2 and an m.",
        {"(2 * m)": "m"},
        {"(2 * m)": "2"},
        {" / (2 * m)": ""},
    ),
    Mistake(
        "ridge_cost",
        "parameters_not_squared",
        "Positive and negative parameters cancel in your penalty. Square each one, and then add.",
        {"theta[1:] ** 2": "theta[1:]"},
        {"theta[1:] ** 2)": "theta[1:]) ** 2"},
    ),
    Mistake(
        "ridge_cost",
        "penalty_averaged",
        "Your penalty is a mean over the parameters. It is their sum, and its m is the number of "
        "examples.",
        {"np.sum(theta": "m * np.mean(theta"},
    ),
    Mistake(
        "ridge_cost",
        "from_another_week",
        "That function lives in week 2's notebook, and this one does not know it. Write the "
        "formula out here.",
        {"X @ theta": "hypothesis(X, theta)"},
        {"X @ theta": "linear_cost(X, y, theta)"},
    ),
    Mistake(
        "ridge_gradient",
        "intercept_penalised",
        "The first slope has a penalty term. theta[0] is not in the penalty, so it gets none.",
        {"gradient[1:]": "gradient", "theta[1:]": "theta"},
    ),
    Mistake(
        "ridge_gradient",
        "no_penalty",
        "The penalty's slope is missing: your gradient is the same for every λ.",
        {SHRINK: "0"},
    ),
    Mistake(
        "ridge_gradient",
        "penalty_not_averaged",
        "The cost divides the penalty by m. What does that mean for its derivative?",
        {"lam / m": "lam"},
        detail="Your penalty term is {m} times too large, and this case has m = {m} examples.",
    ),
    Mistake(
        "ridge_gradient",
        "half_kept",
        "A 2 is left in a denominator. Differentiating a square gives a 2, which cancels it.",
        {"lam / m": "lam / (2 * m)"},
        {"/ m": "/ (2 * m)"},
    ),
    Mistake(
        "ridge_gradient",
        "penalty_summed",
        "Every slope gets the same penalty term. Each should get its own parameter's, with no sum.",
        {"theta[1:]": "np.sum(theta[1:])"},
        {"theta[1:]": "np.sum(theta[1:] ** 2)"},
    ),
    Mistake(
        "ridge_gradient",
        "penalty_subtracted",
        "Your penalty rewards large parameters. It is added to the cost, so its slope is added "
        "too.",
        {"+=": "-="},
    ),
    Mistake(
        "ridge_gradient",
        "intercept_zeroed",
        "You set theta[0] to 0 before predicting. Only the penalty leaves the intercept out.\n"
        "Note that `b = a` makes no copy: a change to b changes a.",
        {"m = len(y)": "m, theta[0] = len(y), 0"},
    ),
    Mistake(
        "ridge_gradient",
        "from_another_week",
        "That function lives in week 2's notebook, and this one does not know it. Write the "
        "formula out here.",
        {"X @ theta": "hypothesis(X, theta)"},
        {"X @ theta": "linear_gradient(X, y, theta)"},
    ),
    Mistake(
        "ridge_gradient",
        "sliced_on_one_side",
        "The penalty has one entry fewer than the gradient. Add it to the matching slice, and "
        "return every slope, the intercept's too.",
        {"gradient[1:] +=": "gradient = gradient +"},
        {"return gradient": "return gradient[1:]"},
    ),
    Mistake(
        "ridge_gradient",
        "intercept_slope_zeroed",
        "Your first slope is 0. The intercept has no penalty, but it still has its slope from the "
        "errors.",
        {"    return": "    gradient[0] = 0\n    return"},
    ),
    *of_both_curves("validation_curve"),
    Mistake(
        "validation_curve",
        "position_for_value",
        "You train with λ = 0, 1, 2 and so on. Those are positions in lams, and not its values.",
        {"in lams": "in range(len(lams))"},
    ),
    *of_both_curves("learning_curve"),
    Mistake(
        "learning_curve",
        "whole_training_set_scored",
        "Your training error covers examples that the model has not seen yet. Measure it on the "
        "ones that it was fitted to.",
        {"ridge_cost(X[:i], y[:i]": "ridge_cost(X, y"},
    ),
    Mistake(
        "learning_curve",
        "validation_set_cut",
        "You shorten the validation set too. Every model is judged on all of it.",
        {"X_val, y_val, theta": "X_val[:i], y_val[:i], theta"},
    ),
    Mistake(
        "learning_curve",
        "fitted_to_everything",
        "Every model is fitted to the whole training set. Each should see only its first examples.",
        {"fit(X[:i], y[:i]": "fit(X, y"},
    ),
    Mistake(
        "learning_curve",
        "starts_empty",
        "Your first model gets no examples, because the slice `:0` is empty. Sizes start at 1.",
        {"range(1, len(y) + 1)": "range(len(y))"},
    ),
    Mistake(
        "learning_curve",
        "stops_early",
        "The last model, with all m examples, is missing. A range stops just before its end.",
        {"len(y) + 1": "len(y)"},
    ),
    Mistake(
        "k_fold",
        "remainder_dropped",
        "When k does not divide m, your last rows never get a turn. Some folds need one row more.",
        {FOLDS: "np.array_split(rows[: m - m % k], k)"},
    ),
    Mistake(
        "k_fold",
        "uneven_folds",
        "Sizes may differ by 1 at most. Share the rows that are left over among several folds.",
        {FOLDS: "np.split(rows, m // k * np.arange(1, k))"},
    ),
    Mistake(
        "k_fold",
        "equal_split_only",
        "`np.split` insists on equal pieces. It has a relative that does not.",
        {"array_split": "split"},
    ),
    Mistake(
        "k_fold",
        "fold_in_training",
        "A model would be judged on rows that it has seen. Take the fold out of train.",
        {OTHERS: "rows"},
    ),
    Mistake(
        "k_fold",
        "pair_reversed",
        "Each pair is the wrong way round. The large part, train, comes first.",
        {f"({OTHERS}, val)": f"(val, {OTHERS})"},
    ),
    Mistake(
        "k_fold",
        "folds_only",
        "You return the folds alone. Pair each with the rows that are left for training.",
        {f"({OTHERS}, val)": "val"},
    ),
    Mistake(
        "k_fold",
        "masks",
        "You return masks of True and False. The exercise asks for row numbers, which "
        "`np.flatnonzero` reads from a mask.",
        {f"({OTHERS}, val)": "(~np.isin(rows, val), np.isin(rows, val))"},
    ),
    Mistake(
        "k_fold",
        "folds_not_joined",
        "Your train is a list of folds. Join them into one array of row numbers, as "
        "`np.concatenate` does.",
        {OTHERS: f"[fold for fold in {FOLDS} if fold[0] != val[0]]"},
    ),
    Mistake(
        "k_fold",
        "count_for_rows",
        "m is only the number of rows. Make the row numbers 0 to m - 1 first, and work with those.",
        {FOLDS: "np.array_split(m, k)"},
        {OTHERS: "np.setdiff1d(m, val)"},
    ),
    Mistake(
        "precision_recall_f1",
        "exchanged",
        "Precision and recall have changed places. Precision is a share of the predicted "
        "positives, and recall a share of the real ones.",
        {"return precision, recall": "return recall, precision"},
    ),
    Mistake(
        "precision_recall_f1",
        "plain_mean",
        "Your F1 is the ordinary mean, which lets one high score hide a low one. Look at the "
        "formula again.",
        {F1: "(precision + recall) / 2"},
    ),
    Mistake(
        "precision_recall_f1",
        "two_missing",
        "Your F1 is half the right size. A perfect classifier should score 1.",
        {"2 * ": ""},
    ),
    Mistake(
        "precision_recall_f1",
        "brackets_missing",
        "You divide by the first term alone. A denominator that is a sum needs brackets.",
        {"(precision + recall)": "precision + recall"},
        {
            "np.sum(y_pred == 1)": "hits + np.sum(y < y_pred)",
            "np.sum(y == 1)": "hits + np.sum(y > y_pred)",
        },
    ),
    Mistake(
        "precision_recall_f1",
        "negatives_counted",
        "You count every right prediction as a true positive. Only those count where both the "
        "label and the prediction are 1.",
        {"(y == 1) & (y_pred == 1)": "y == y_pred"},
        {
            "(y == 1) & (y_pred == 1)": "y == y_pred",
            "np.sum(y_pred == 1)": "(hits + np.sum(y < y_pred))",
            "np.sum(y == 1)": "(hits + np.sum(y > y_pred))",
        },
    ),
    Mistake(
        "precision_recall_f1",
        "zero_over_zero",
        "With no true positives, a fraction becomes 0/0. All three scores are then 0, so deal "
        "with that case first.",
        {ZEROS: ""},
        {"hits == 0": "not (y.any() and y_pred.any())"},
        {ZEROS: "    hits = int(hits)\n", "np.sum(y_pred == 1)": "int(np.sum(y_pred))"},
    ),
    Mistake(
        "precision_recall_f1",
        "masks_not_joined",
        "Python is asked for one truth value from a whole mask. Join two masks with `&` and not "
        "`and`, and put each comparison in its own brackets.",
        {"(y == 1) & (y_pred == 1)": "y == 1 & y_pred == 1"},
        {"&": "and"},
    ),
]
