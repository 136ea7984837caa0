"""Week 9's known wrong answers."""

from grader.reference import Mistake

DECOMPOSE = "U, variances, _ = np.linalg.svd(Sigma)"
EIGH = "variances, U = np.linalg.eigh(Sigma)"
RESULT = "return U, variances"
COLUMNS = "U[:, :k]"

MISTAKES = [
    Mistake(
        "pca",
        "not_centred",
        "You measure the spread around the origin. Subtract each column's mean first, and use the "
        "centred data in both factors.",
        {" - X.mean(axis=0)": ""},
    ),
    Mistake(
        "pca",
        "one_mean_for_all",
        "You subtract one mean, that of the whole matrix. Each column needs its own. Which `axis` "
        "gives one number per column?",
        {"axis=0": ""},
    ),
    Mistake(
        "pca",
        "scaled",
        "You divide by a standard deviation too. Whether to scale is the caller's choice, so only "
        "centre.",
        {"X - X.mean(axis=0)": "(X - X.mean(axis=0)) / X.std(axis=0)"},
        {"X - X.mean(axis=0)": "(X - X.mean()) / X.std()"},
    ),
    Mistake(
        "pca",
        "examples_for_features",
        "Your U has a row for each example. A direction has one entry for each feature.\n"
        "Decompose the (n, n) covariance matrix. Note that `np.cov` expects features in rows.",
        {"X_centred.T @ X_centred": "X_centred @ X_centred.T"},
        {"svd(Sigma)": "svd(X_centred)"},
    ),
    Mistake(
        "pca",
        "not_averaged",
        "Your variances are m times too large. A covariance is a mean over the examples.",
        {" / len(X)": ""},
    ),
    Mistake(
        "pca",
        "square_roots",
        "Your values grow like standard deviations, and a variance is the square of one.\n"
        "The singular values of the covariance matrix are variances. Those of the data are not.",
        {RESULT: "return U, np.sqrt(variances)"},
        {RESULT: "return U, np.linalg.svd(X_centred)[1]"},
    ),
    Mistake(
        "pca",
        "shares",
        "Your variances add up to 1. Return the variances themselves, and not their shares.",
        {RESULT: "return U, variances / variances.sum()"},
    ),
    Mistake(
        "pca",
        "smallest_first",
        "The smallest variance comes first: `eigh` sorts upwards, and `eig` does not sort at all. "
        "Start from the largest, and reorder the columns of U to match.",
        {DECOMPOSE: EIGH},
    ),
    Mistake(
        "pca",
        "not_sorted",
        "The variances are right but out of order: `eig` does not sort them. Put the largest "
        "first, and the columns of U in the same order.",
        {RESULT: "return np.roll(U, 1, axis=1), np.roll(variances, 1)"},
    ),
    Mistake(
        "pca",
        "directions_not_sorted",
        "The variances are in order, but the directions do not match them. Reorder the columns of "
        "U, and leave its rows alone.",
        {DECOMPOSE: EIGH, RESULT: "return U, variances[::-1]"},
        {DECOMPOSE: EIGH, RESULT: "return U[::-1], variances[::-1]"},
    ),
    Mistake(
        "pca",
        "directions_in_rows",
        "Your directions are the rows of U. They should be its columns.",
        {RESULT: "return U.T, variances"},
    ),
    Mistake(
        "pca",
        "rows_centred",
        "You subtract each example's mean. It is each feature, a column, that has to be centred.",
        {"axis=0": "axis=1, keepdims=True"},
    ),
    Mistake(
        "pca",
        "divided_by_features",
        "You divide by the number of features. A covariance is a mean over the examples, which "
        "are the rows.",
        {"len(X)": "X.shape[1]"},
    ),
    Mistake(
        "pca",
        "squared",
        "You square the singular values. Those of the covariance matrix are variances already.",
        {RESULT: "return U, variances**2"},
    ),
    Mistake(
        "pca",
        "feature_variances",
        "These are the variances of the original features. Those along the components come from "
        "the decomposition.",
        {RESULT: "return U, np.diag(Sigma)"},
    ),
    Mistake(
        "pca",
        "variances_first",
        "U comes first, and then the variances. `eig` and `eigh` return them the other way round.",
        {RESULT: "return np.linalg.eigh(Sigma)"},
    ),
    Mistake(
        "project",
        "rows_of_U",
        "You take rows of U. The directions are its columns.",
        {COLUMNS: "U[:k].T"},
        {COLUMNS: "U[:k]"},
    ),
    Mistake(
        "project",
        "one_column",
        "You take a single column of U. A slice, with a colon, takes all of the first k.",
        {COLUMNS: "U[:, k]"},
        {COLUMNS: "U[:, k - 1]"},
    ),
    Mistake(
        "project",
        "k_ignored",
        "You project onto all n directions. Keep only the first k.",
        {COLUMNS: "U"},
    ),
    Mistake(
        "project",
        "miscounted",
        "You keep one direction too many or too few. A slice from 0 up to k has exactly k entries.",
        {":k]": ": k + 1]"},
        {":k]": ": k - 1]"},
        {":k]": "1:k]"},
    ),
    Mistake(
        "project",
        "centred_again",
        "You subtract the mean of these examples, so each one's position depends on which others "
        "come with it.\nThe training mean has already been taken off.",
        {"X @": "(X - X.mean(axis=0)) @"},
    ),
    Mistake(
        "project",
        "rebuilt",
        "You go on to rebuild the points in all n features. Stop at their k positions.",
        {"X @ U_k": "X @ U_k @ U_k.T"},
    ),
    Mistake(
        "recover",
        "rows_of_U",
        "You take rows of U. The directions are its columns: choose them first, then transpose.",
        {f"{COLUMNS}.T": "U[:k]"},
    ),
    Mistake(
        "recover",
        "not_transposed",
        "Z is (m, k), so the matrix on its right needs k rows, one for each direction.",
        {".T": ""},
    ),
    Mistake(
        "recover",
        "all_directions",
        "U has n directions, and Z has positions along only the first k. Leave out the rest.",
        {COLUMNS: "U"},
    ),
    Mistake(
        "recover",
        "k_counts_examples",
        "You take k from the rows of Z, which are the examples. It is the number of columns.",
        {"Z.shape[1]": "len(Z)"},
    ),
    Mistake(
        "recover",
        "last_directions",
        "You use the last k directions. Z holds the positions along the first k.",
        {":k]": "-k:]"},
    ),
    Mistake(
        "components_for_variance",
        "index_for_count",
        "You return an index, which counts from 0. The component at index 0 is already one "
        "component.",
        {" + 1": ""},
    ),
    Mistake(
        "components_for_variance",
        "tie_refused",
        "Retaining exactly the fraction is enough. The docstring says at least.",
        {">=": ">"},
        {">=": ">", "np.argmax(enough)": "np.sum(~enough)"},
        {">=": ">", "np.argmax(enough)": "np.sum(~enough[:-1])"},
    ),
    Mistake(
        "components_for_variance",
        "not_a_share",
        "You compare the fraction with a sum of variances. Compare it with their share of the "
        "total.",
        {" / running[-1]": ""},
    ),
    Mistake(
        "components_for_variance",
        "not_accumulated",
        "You always return 1, as happens when no entry reaches the fraction. Print what you "
        "compare with it: that should be the share of the first k together, rising to 1.",
        {"running / running[-1]": "variances / running[-1]"},
        {"running[-1]": "running.sum()"},
    ),
    Mistake(
        "components_for_variance",
        "squared_again",
        "You square the variances. They are squares already, so add them up as they are.",
        {"cumsum(variances)": "cumsum(variances**2)"},
    ),
    Mistake(
        "components_for_variance",
        "lost_for_kept",
        "You treat the fraction as the share that may be lost. It is the share to keep.",
        {">= fraction": ">= 1 - fraction"},
    ),
    Mistake(
        "components_for_variance",
        "last_k_not_tried",
        "Your search ends without an answer when all n components are needed. A range stops just "
        "before its end.",
        {" + 1": " + 1 if enough[:-1].any() else None"},
    ),
    Mistake(
        "components_for_variance",
        "nearest_share",
        "You take the share nearest to the fraction, which may fall short of it. Take the first "
        "that reaches it.",
        {"np.argmax(enough)": "np.argmin(np.abs(running / running[-1] - fraction))"},
    ),
]
