"""Week 10's known wrong answers."""

from grader.reference import Mistake

VARIANCE = "np.mean((X - mu) ** 2, axis=0)"
FRONT = " / np.sqrt(2 * np.pi * var)"
F1 = "2 * tp / (2 * tp + fp + fn)"
TRIED = "np.sort(p_val)"
RATES = "P, R = tp / (tp + fp), tp / (tp + fn)\n        f1 = "
TP = "np.sum(y_val[flagged] == 1)"
DOTS = {
    TP: "np.dot(flagged, y_val == 1)",
    "np.sum(y_val[flagged] == 0)": "np.dot(flagged, y_val == 0)",
    "np.sum(y_val[~flagged] == 1)": "np.dot(~flagged, y_val == 1)",
}
NO_COUNT = "`np.dot` or `@` of two True/False arrays gives True or False, and not a count."
SQUARED = "np.sum((away @ np.linalg.inv(Sigma)) * away, axis=1)"

MISTAKES = [
    Mistake(
        "fit_gaussian",
        "deviation_for_variance",
        "You return the standard deviation, σ. This exercise asks for its square, the variance.",
        {VARIANCE: "X.std(axis=0)"},
        {VARIANCE: "X.std(axis=0, ddof=1)"},
    ),
    Mistake(
        "fit_gaussian",
        "whole_matrix",
        "You summarise the whole matrix, which mixes the features.\n"
        "Each needs a bell of its own. Which `axis` gives one number per column?",
        {"mean(axis=0)": "mean()", ", axis=0": ""},
        {"mean(axis=0)": "mean()"},
        {", axis=0": ""},
        {VARIANCE: "X.var()"},
    ),
    Mistake(
        "fit_gaussian",
        "along_rows",
        "You summarise each example across its features. Summarise each feature across the "
        "examples.",
        {VARIANCE: "X.var(axis=1)", "axis=0": "axis=1"},
    ),
    Mistake(
        "fit_gaussian",
        "covariance_matrix",
        "You return the whole covariance matrix. The variances are just its diagonal, and each "
        "can be worked out from its own column.",
        {VARIANCE: "np.cov(X.T)"},
        {VARIANCE: "np.cov(X.T, ddof=0)"},
    ),
    Mistake(
        "fit_gaussian",
        "one_feature_has_no_diagonal",
        "This works for two features or more. With one, `np.cov` gives a single number, which has "
        "no diagonal. Work out each column's variance directly.",
        *(
            {VARIANCE: diagonal.format(f"np.cov(X.T, ddof={ddof})")}
            for diagonal in ("np.diag({})", "{}.diagonal()")
            for ddof in (0, 1)
        ),
    ),
    Mistake(
        "fit_gaussian",
        "covariance_of_rows",
        "`np.cov` takes each row for a feature, so you get a variance for each example. The "
        "features are the columns.",
        {VARIANCE: "np.diag(np.cov(X))"},
        {VARIANCE: "np.diag(np.cov(X, ddof=0))"},
        {VARIANCE: "np.cov(X)"},
    ),
    Mistake(
        "fit_gaussian",
        "one_array_two_names",
        "mu and var come back equal. `a = b = np.zeros(n)` makes one array with two names, so "
        "filling one overwrites the other. Make an array for each.",
        {"return mu, var": "return var, var"},
        {VARIANCE: "X.var(axis=0, ddof=1)", "return mu, var": "return var, var"},
    ),
    Mistake(
        "fit_gaussian",
        "not_averaged",
        "Your variance grows with the number of examples. It is a mean of squares, not their sum.",
        {"np.mean(": "np.sum("},
    ),
    Mistake(
        "fit_gaussian",
        "not_centred",
        "You square the values themselves. The variance measures how far they lie from the mean.",
        {"(X - mu)": "X"},
    ),
    Mistake(
        "gaussian_density",
        "variance_squared",
        "You use var as if it were σ. It is σ² already, in the exponent and under the root.",
        {"* var": "* var**2"},
        {"(2 * var)": "(2 * var**2)"},
        {"pi * var": "pi * var**2"},
    ),
    Mistake(
        "gaussian_density",
        "brackets_missing",
        "The exponent multiplies by the variance where it should divide by it.\n"
        "Python reads `/2*var` from left to right. What would make 2σ² one denominator?",
        {"/ (2 * var)": "/ 2 * var"},
    ),
    Mistake(
        "gaussian_density",
        "not_multiplied",
        "You have a density for each feature. An example's p(x) is the product of its features'.",
        {"np.prod(bells, axis=1)": "bells"},
    ),
    Mistake(
        "gaussian_density",
        "added",
        "You add the features' densities, so an ordinary feature can hide a strange one. "
        "Multiply them.",
        {"np.prod": "np.sum"},
        {"np.prod": "np.mean"},
    ),
    Mistake(
        "gaussian_density",
        "across_examples",
        "You multiply different examples together. Each row needs a product of its own.",
        {"axis=1": "axis=0"},
        {", axis=1": ""},
    ),
    Mistake(
        "gaussian_density",
        "front_factor",
        "The exponential is right, and the factor in front of it is not. Each bell is divided by "
        "a square root, and all of 2πσ² stands under it.",
        {FRONT: ""},
        {FRONT: " / (2 * np.pi * var)"},
        {FRONT: " * np.sqrt(2 * np.pi * var)"},
        {FRONT: " / np.sqrt(2 * np.pi) * np.sqrt(var)"},
        {FRONT: " / np.sqrt(2 * np.pi)"},
    ),
    Mistake(
        "gaussian_density",
        "minus_lost",
        "Your density grows away from the mean. The exponent needs a minus, outside the square.",
        {"exp(-": "exp("},
    ),
    Mistake(
        "select_threshold",
        "flags_likely_examples",
        "You flag the examples with a high density. The anomalies are the unlikely ones.",
        {"p_val < epsilon": "p_val > epsilon"},
        {"p_val < epsilon": "p_val >= epsilon"},
    ),
    Mistake(
        "select_threshold",
        "accuracy",
        "Your score is the accuracy, which is high even if no anomaly is caught. Use F1.",
        {F1: "np.mean(flagged == y_val)"},
    ),
    Mistake(
        "select_threshold",
        "two_missing",
        "Your score is half of F1. A perfect detector should score 1: what does yours give it?",
        {"= 2 * tp": "= tp"},
    ),
    Mistake(
        "select_threshold",
        "plain_average",
        "You take the ordinary average of precision and recall. F1 has their product above the "
        "line and their sum below it.",
        {"f1 = " + F1: RATES + "(P + R) / 2"},
    ),
    Mistake(
        "select_threshold",
        "true_negatives_counted",
        "You count normal examples as false negatives. A false negative is an anomaly that is "
        "not flagged.",
        {"[~flagged] == 1": "[~flagged] == 0"},
    ),
    Mistake(
        "select_threshold",
        "epsilon_not_kept",
        "Your f1 is the best score, but your epsilon is not the threshold that earned it.\n"
        "Whenever you keep a score, keep the threshold that you have just tried, and return that.",
        {"return best_epsilon": "return epsilon"},
        {"best_epsilon, best_f1 = epsilon, f1": "best_f1 = f1"},
    ),
    Mistake(
        "select_threshold",
        "search_too_short",
        "Your score is true, but your search misses a better threshold.\n"
        "Does it take fine enough steps, cover all of p_val's own range, and return the best "
        "rather than the first or the last?",
        {TRIED: "np.linspace(p_val.min(), p_val.max(), 20)"},
        {TRIED: "np.linspace(0, 1, 20)"},
        {"return best_epsilon, best_f1": "return epsilon, f1"},
    ),
    Mistake(
        "select_threshold",
        "one_catch",
        "Your threshold catches just one anomaly, where catching more would score higher.\n"
        f"Can your count of true positives go above 1? {NO_COUNT}\n"
        "And does your search go on after its first success?",
        {TP: DOTS[TP], "(2 * tp + fp + fn)": "(flagged.sum() + y_val.sum())"},
        {"    return": "            return"},
    ),
    Mistake(
        "select_threshold",
        "counts_capped",
        f"Your score comes from counts that stop at 1. {NO_COUNT} Join the two with `&`, and sum.",
        DOTS,
        {TP: DOTS[TP]},
    ),
    Mistake(
        "select_threshold",
        "perfect_score",
        "You give a score of 1 to a threshold that makes errors. Is that the precision or the "
        f"recall alone? Or do your counts stop at 1? {NO_COUNT}",
        DOTS | {"f1 = " + F1: RATES + "2 * P * R / (P + R)"},
        {F1: "tp / (tp + fn)"},
    ),
    Mistake(
        "select_threshold",
        "tie_split",
        "Your score flags one of two examples with the same density, and spares the other. No "
        "threshold can do that.\n"
        "If you count along a sorted list, cut it only where the density changes.",
        {
            f"epsilon in {TRIED}": f"cut, epsilon in enumerate({TRIED})",
            "p_val < epsilon": "p_val.argsort(kind='stable').argsort() < cut",
        },
    ),
    Mistake(
        "select_threshold",
        "zero_over_zero",
        "A threshold that catches nothing makes precision or F1 into 0/0.\n"
        "Score it as 0, or use the form of F1 that is written in counts.",
        {"f1 = " + F1: "tp, fp = int(tp), int(fp)\n        " + RATES + "2 * P * R / (P + R)"},
        {"f1 = " + F1: RATES + "2 * P * R / (P + R)"}
        | {"if f1 > best_f1": "if np.argmax([best_f1, f1])"},
    ),
    Mistake(
        "multivariate_density",
        "no_inverse",
        "You multiply by Σ itself. A wide spread should make a distance count for less, which is "
        "why the formula has the inverse.",
        {"np.linalg.inv(Sigma)": "Sigma"},
    ),
    Mistake(
        "multivariate_density",
        "entrywise_inverse",
        "`** -1` and `1 /` turn each entry upside down, which is not the inverse of a matrix.\n"
        "Look in `np.linalg`.",
        {"np.linalg.inv(Sigma)": "(1 / Sigma)"},
    ),
    Mistake(
        "multivariate_density",
        "every_pair",
        "You pair each example with every other, in an (m, m) matrix. Each row should meet only "
        "itself.",
        {SQUARED: "away @ np.linalg.inv(Sigma) @ away.T"},
        {SQUARED: "np.sum(away @ np.linalg.inv(Sigma) @ away.T, axis=1)"},
    ),
    Mistake(
        "multivariate_density",
        "correlations_ignored",
        "You use only the diagonal of Σ, which gives separate bells again. Use the whole matrix.",
        {"(Sigma)": "(np.diag(np.diag(Sigma)))"},
    ),
    Mistake(
        "multivariate_density",
        "power_of_two_pi",
        "The power of 2π is wrong. It is half the number of features, whatever that number is, "
        "and it applies to the 2 as well as the π.",
        {"len(mu)": "len(X)"},
        {"len(mu)": "2"},
        {"len(mu)": "1"},
        {"(n / 2)": "n / 2"},
        {"(n / 2)": "(n // 2)"},
        {"(2 * np.pi) **": "2 * np.pi **"},
    ),
    Mistake(
        "multivariate_density",
        "root_missing",
        "You divide by the whole determinant. Like σ² in one dimension, it goes under a root.",
        {"np.sqrt(": "("},
    ),
    Mistake(
        "multivariate_density",
        "half_missing",
        "Your density falls too fast. The exponent is minus half of the squared distance.",
        {"squared / 2": "squared"},
    ),
    Mistake(
        "multivariate_density",
        "not_centred",
        "Your bell is centred on 0. Distances are measured from mu.",
        {"X - mu": "X"},
    ),
]
