"""Week 4's known wrong answers."""

from grader.reference import Mistake

CLASSES = "range(n_classes)"
SCORES = "X @ Theta.T"
LOOP = "for label, prediction in zip(y, y_pred, strict=True):\n        counts[label, prediction]"
SHIFT = " - Z.max(axis=1, keepdims=True)"
SUMS = "Theta[:, 0] + A @ Theta[:, 1:].T"


def choosing_a_class(exercise, *other_maxima):
    """Return the slips in going from a matrix of scores to labels."""
    return [
        Mistake(
            exercise,
            "value_for_position",
            "You return the largest value. The label is its position in the row.",
            {"argmax": "max"},
            *other_maxima,
        ),
        Mistake(
            exercise,
            "wrong_axis",
            "You need one winner for each example. Examples are rows, so compare along each row.",
            {"axis=1": "axis=0"},
            {", axis=1": ""},
        ),
        Mistake(
            exercise,
            "counted_from_one",
            "Every label is one too high. Classes are numbered from 0, just as columns are.",
            {"axis=1)": "axis=1) + 1"},
        ),
        Mistake(
            exercise,
            "least_confident",
            "You choose the class with the lowest value. The most confident has the highest.",
            {"argmax": "argmin"},
        ),
    ]


MISTAKES = [
    Mistake(
        "one_vs_all",
        "labels_unchanged",
        "Every classifier gets the same labels, y itself. Each needs its own yes-or-no labels.",
        {"y == k": "y"},
    ),
    Mistake(
        "one_vs_all",
        "labels_flipped",
        "Your labels are the wrong way round. A classifier's own class is the 1.",
        {"y == k": "y != k"},
    ),
    Mistake(
        "one_vs_all",
        "counted_from_one",
        "Class 0 has no classifier. The labels start at 0.",
        {CLASSES: "range(1, n_classes + 1)"},
        {CLASSES: "range(1, n_classes)"},
    ),
    Mistake(
        "one_vs_all",
        "own_class_only",
        "Each classifier sees only its own class. It needs the other examples too, to learn "
        "when to say no.",
        {"X, y == k": "X[y == k], y[y == k] == k"},
        {"X, y == k": "X[y == k], y[y == k]"},
    ),
    Mistake(
        "one_vs_all",
        "classes_as_columns",
        "Your classifiers are columns. Each should be a row of Theta.",
        {"np.array": "np.column_stack"},
    ),
    Mistake(
        "one_vs_all",
        "ones_added_again",
        "You add a column of ones, and X already has one.",
        {"fit(X,": "fit(np.insert(X, 0, 1, axis=1),"},
    ),
    Mistake(
        "one_vs_all",
        "ten_classes",
        "You always train ten classifiers. That suits the digits only: use n_classes.",
        {CLASSES: "range(10)"},
    ),
    Mistake(
        "one_vs_all",
        "labels_overwritten",
        "Your yes-or-no labels are spoilt by an earlier step. Make them afresh for each class, "
        "with one comparison, and leave y as it is.",
        {"y == k": "y := y == k"},
        {"y == k": "y <= k"},
        {"y == k": "(y == k) | (y == 1)"},
        {"y == k": "(y == k) | (k == 0)"},
    ),
    Mistake(
        "one_vs_all",
        "class_for_labels",
        "You hand `fit` the number of a class. It needs a yes or a no for each example.",
        {"y == k": "k"},
    ),
    Mistake(
        "one_vs_all",
        "one_classifier_kept",
        "You return one classifier's theta. Keep each as a row, and return them all after the "
        "loop.",
        {CLASSES: "[0]"},
        {CLASSES: "[n_classes - 1]"},
    ),
    *choosing_a_class("predict_one_vs_all", {"argmax": "max", SCORES: f"sigmoid({SCORES})"}),
    Mistake(
        "predict_one_vs_all",
        "thresholded",
        "You turn the scores into yes or no before choosing. Several classifiers may say yes, or "
        "none, so compare the scores themselves.",
        {SCORES: f"{SCORES} >= 0"},
    ),
    Mistake(
        "predict_one_vs_all",
        "not_transposed",
        "Each classifier is a row of Theta, and each example a row of X. In a matrix product, "
        "rows meet columns.",
        {".T": ""},
    ),
    Mistake(
        "predict_one_vs_all",
        "intercept_dropped",
        "The intercepts are left out. They are part of the score, and can change the winner.",
        {SCORES: "X[:, 1:] @ Theta[:, 1:].T"},
    ),
    Mistake(
        "predict_one_vs_all",
        "best_starts_at_zero",
        "You answer 0 whenever every score is negative. One of them is still the highest, so a "
        "search for it cannot start from a score of 0.",
        {SCORES: f"np.maximum({SCORES}, 0)"},
    ),
    Mistake(
        "confusion_matrix",
        "rows_are_predictions",
        "Your matrix is transposed. The label chooses the row, and the prediction the column.",
        {"[label, prediction]": "[prediction, label]"},
    ),
    Mistake(
        "confusion_matrix",
        "counted_once",
        "A pair that occurs several times is counted once. That happens with `=`, and also with "
        "`+=` on whole arrays of indices. Count one example at a time.",
        {LOOP: "counts[y, y_pred]"},
    ),
    Mistake(
        "confusion_matrix",
        "classes_from_labels",
        "You take the size from the labels, but some classes may not occur. Use n_classes.",
        {"(n_classes, n_classes)": "(y.max() + 1,) * 2"},
        {"(n_classes, n_classes)": "(len(set(y)),) * 2"},
        {"(n_classes, n_classes)": "(max(y.max(), y_pred.max()) + 1,) * 2"},
    ),
    Mistake(
        "confusion_matrix",
        "diagonal_only",
        "Only the right answers are counted. The mistakes belong in the matrix too.",
        {"+= 1": "+= label == prediction"},
    ),
    Mistake(
        "confusion_matrix",
        "counted_from_one",
        "Every count is one row up and one column to the left. Labels start at 0, as indices do.",
        {"[label, prediction]": "[label - 1, prediction - 1]"},
    ),
    Mistake(
        "confusion_matrix",
        "returns_in_loop",
        "Only the first example is counted. Is the `return` indented inside the loop?",
        {"    return": "        return"},
    ),
    Mistake(
        "confusion_matrix",
        "rows_shared",
        "All your rows are the same. Multiplying a list of lists repeats one row under several "
        "names, so start from `np.zeros`.",
        {"[label, prediction]": "[:, prediction]"},
    ),
    Mistake(
        "confusion_matrix",
        "every_pair",
        "Every label is paired with every prediction. One loop is enough: each example has one of "
        "each.",
        {"[label, prediction] += 1": "[label] += np.bincount(y_pred, minlength=n_classes)"},
    ),
    Mistake(
        "softmax",
        "overflows",
        "The formula is right, but the exponential of a large score overflows. Shift the scores "
        "first, as the lesson describes.",
        {SHIFT: ""},
    ),
    Mistake(
        "softmax",
        "one_shift_for_all",
        "You subtract the largest score of the whole matrix. A row far below it becomes all "
        "zeros, and 0/0 is NaN. Each row needs its own.",
        {SHIFT: " - Z.max()"},
    ),
    Mistake(
        "softmax",
        "wrong_total",
        "Your rows do not add up to 1. Each example is a row, and is divided by its own total.",
        {"axis=1": "axis=0"},
        {"axis=1, keepdims=True": ""},
        {"sum(axis=1, keepdims=True)": "sum()"},
        {"sum(axis=1": "sum(axis=0"},
        {SHIFT: "", "axis=1": "axis=0"},
        {SHIFT: "", "axis=1, keepdims=True": ""},
    ),
    Mistake(
        "softmax",
        "flat_vector",
        "One number per row, as a flat vector of shape (m,), is lined up with the columns. Keep "
        "it as a column, of shape (m, 1).",
        {", keepdims=True": ""},
        {"sum(axis=1, keepdims=True)": "sum(axis=1)"},
        {SHIFT: " - Z.max(axis=1)"},
        {SHIFT: "", ", keepdims=True": ""},
    ),
    Mistake(
        "softmax",
        "no_exponential",
        "The shares should be in proportion to the exponentials of the scores, and not to the "
        "scores or their sigmoids.",
        {SHIFT: "", "np.exp": ""},
        {SHIFT: "", "np.exp": "sigmoid"},
    ),
    Mistake(
        "softmax",
        "total_of_something_else",
        "Your total is not the sum of the numbers above the line. Divide the shifted exponentials "
        "by their own sum.",
        {"powers.sum": "np.exp(Z).sum"},
        {"powers.sum": f"(Z{SHIFT}).sum"},
    ),
    Mistake(
        "softmax",
        "shift_by_column",
        "You subtract a different number from each column, which changes the differences within a "
        "row. Each row needs its own largest score.",
        {"max(axis=1": "max(axis=0"},
    ),
    Mistake(
        "dense_layer",
        "sigmoid_missing",
        "These are the weighted sums, z. A unit's activation is one step further on.",
        {"sigmoid": ""},
    ),
    Mistake(
        "dense_layer",
        "bias_missing",
        "The bias weights in column 0 have nothing to multiply. The bias unit is always 1.",
        {"Theta[:, 0] + ": ""},
        {SUMS: "A @ Theta.T"},
    ),
    Mistake(
        "dense_layer",
        "bias_last",
        "Your ones are in the last column. They go first, to meet column 0 of Theta.",
        {SUMS: "Theta[:, -1] + A @ Theta[:, :-1].T"},
    ),
    Mistake(
        "dense_layer",
        "not_transposed",
        "Each unit's weights are a row of Theta, and each example a row of A. In a matrix "
        "product, rows meet columns.",
        {SUMS: "np.insert(A, 0, 1, axis=1) @ Theta"},
        {SUMS: "Theta @ np.insert(A, 0, 1, axis=1)"},
    ),
    Mistake(
        "dense_layer",
        "bias_after_sigmoid",
        "The bias weight is added after the sigmoid. It belongs inside the weighted sum.",
        {"sigmoid(Theta[:, 0] + ": "Theta[:, 0] + sigmoid("},
    ),
    Mistake(
        "dense_layer",
        "ones_returned",
        "Your result has a column of ones. Leave that to the next layer.",
        {"sigmoid(": "np.insert(sigmoid(", ".T)": ".T), 0, 1, axis=1)"},
    ),
    *choosing_a_class("nn_predict"),
    Mistake(
        "nn_predict",
        "stops_at_hidden",
        "You choose the most active hidden unit. The classes are one layer further on.",
        {"(outputs,": "(hidden,"},
    ),
    Mistake(
        "nn_predict",
        "sigmoid_twice",
        "The hidden layer goes through the sigmoid twice. `dense_layer` has applied it already.",
        {"(hidden,": "(sigmoid(hidden),"},
    ),
    Mistake(
        "nn_predict",
        "sigmoid_missing",
        "The hidden layer passes on its weighted sums. Without the sigmoid, the network is no "
        "more than one linear layer.",
        {"dense_layer(X, Theta1)": "np.insert(X, 0, 1, axis=1) @ Theta1.T"},
    ),
    Mistake(
        "nn_predict",
        "ones_added_again",
        "You add a column of ones, and `dense_layer` adds another.",
        {"(X,": "(np.insert(X, 0, 1, axis=1),"},
    ),
    Mistake(
        "nn_predict",
        "returns_outputs",
        "These are the K outputs for each example. The label is the position of the largest.",
        {"np.argmax(outputs, axis=1)": "outputs"},
    ),
]
