"""Week 2's known wrong answers."""

from grader.reference import Mistake

ONES = "[np.ones(len(X)), X]"
STEP = "        theta = theta - alpha * linear_gradient(X, y, theta)\n"
RECORD = "        costs[step] = linear_cost(X, y, theta)\n"
FALL = "abs(costs[-2] - costs[-1]) < tol"
POWERS = "range(1, degree + 1)"
SOLVE = "np.linalg.solve(X.T @ X, X.T @ y)"

MISTAKES = [
    Mistake(
        "add_intercept",
        "ones_last",
        "Your ones are in the last column. They go first, so that they meet theta[0].",
        {ONES: "[X, np.ones(len(X))]"},
    ),
    Mistake(
        "add_intercept",
        "zeros_for_ones",
        "Your new column holds zeros, which would wipe out the intercept. x0 is always 1.",
        {"np.ones": "np.zeros"},
    ),
    Mistake(
        "add_intercept",
        "row_of_ones",
        "You added a row, which is an extra example. Each example needs an extra feature.",
        {f"column_stack({ONES})": "vstack([np.ones(X.shape[1]), X])"},
    ),
    Mistake(
        "add_intercept",
        "feature_overwritten",
        "The ones have replaced the first feature. They should stand in front of it.",
        {ONES: "[np.ones(len(X)), X[:, 1:]]"},
    ),
    Mistake(
        "add_intercept",
        "list_missing",
        "`np.column_stack` takes one argument, a list. Put square brackets around the things to "
        "join.",
        {ONES: "np.ones(len(X)), X"},
    ),
    Mistake(
        "hypothesis",
        "entrywise_product",
        "You have every product of a parameter and a feature, but have not added up each row.\n"
        "`*` multiplies entry by entry. Which operator multiplies and sums?",
        {"X @ theta": "X * theta"},
    ),
    Mistake(
        "hypothesis",
        "theta_on_the_left",
        "θᵀx is for one example. In X the examples are rows, and each row has to meet theta.\n"
        "Which order of the two makes the touching sizes match?",
        {"X @ theta": "theta @ X"},
        {"X @ theta": "np.dot(theta, X)"},
    ),
    Mistake(
        "hypothesis",
        "intercept_twice",
        "The intercept is counted twice. The column of ones in X already brings it in.",
        {"X @ theta": "theta[0] + X @ theta"},
    ),
    Mistake(
        "hypothesis",
        "intercept_dropped",
        "The intercept is missing: every prediction is off by theta[0].",
        {"X @ theta": "X[:, 1:] @ theta[1:]"},
    ),
    Mistake(
        "hypothesis",
        "one_feature_only",
        "Only the first feature is used. The model has a term for every column of X.",
        {"X @ theta": "theta[0] + theta[1] * X[:, 1]"},
    ),
    Mistake(
        "hypothesis",
        "ones_added_again",
        "You add a column of ones, and X already has one.",
        {"X @ theta": "add_intercept(X) @ theta"},
    ),
    Mistake(
        "linear_cost",
        "times_m",
        "You multiply by m where you should divide by it.\n"
        "Python reads `/2*m` from left to right: halve, then multiply by m. What would make 2m "
        "one denominator?",
        {"/ (2 * m)": "/2*m"},
        detail="Your cost is {m}² times too large, and this case has m = {m} examples.",
    ),
    Mistake(
        "linear_cost",
        "no_half",
        "Your cost is twice too large: it is the mean squared error. J is half of that.",
        {"(2 * m)": "m"},
    ),
    Mistake(
        "linear_cost",
        "not_averaged",
        "Your cost grows with the number of examples. J is an average over them.",
        {"(2 * m)": "2"},
        {" / (2 * m)": ""},
    ),
    Mistake(
        "linear_cost",
        "square_of_sum",
        "You add the errors and then square, so misses up and down cancel. Square each one first.",
        {"np.sum(errors**2)": "np.sum(errors) ** 2"},
    ),
    Mistake(
        "linear_cost",
        "not_squared",
        "The errors are added up without being squared.",
        {"errors**2": "errors"},
        {"errors**2": "np.abs(errors)"},
    ),
    Mistake(
        "linear_cost",
        "column_minus_vector",
        "A column, shape (m, 1), meets a flat vector, shape (m,), so NumPy compares every "
        "prediction with every target.\nPrint the shape of your errors, and keep both flat.",
        {"- y": "- y[:, None]"},
    ),
    Mistake(
        "linear_cost",
        "m_counts_columns",
        "You divide by the number of parameters. m is the number of examples, the rows of X.",
        {"len(y)": "len(theta)"},
    ),
    Mistake(
        "linear_gradient",
        "not_averaged",
        "The cost divides its sum by m. What does that mean for its derivative?",
        {" / m": ""},
        detail="Your gradient is {m} times too large, and this case has m = {m} examples.",
    ),
    Mistake(
        "linear_gradient",
        "half_kept",
        "Your gradient is half the right size. Differentiating the square gives a 2, which "
        "cancels the one in the cost.",
        {"/ m": "/ (2 * m)"},
    ),
    Mistake(
        "linear_gradient",
        "points_downhill",
        "Every sign is flipped. An error is prediction minus target, and the gradient points "
        "uphill.",
        {"hypothesis(X, theta) - y": "y - hypothesis(X, theta)"},
    ),
    Mistake(
        "linear_gradient",
        "features_left_out",
        "You have the mean error, which is the slope for the intercept only. For the other "
        "parameters, weigh each error by that example's feature.",
        {"X.T @ errors": "np.sum(errors)"},
        {"X.T @ errors": "np.full(len(theta), np.sum(errors))"},
    ),
    Mistake(
        "linear_gradient",
        "errors_squared",
        "The errors are still squared. What is the derivative of a square?",
        {"@ errors": "@ errors**2"},
    ),
    Mistake(
        "linear_gradient",
        "m_counts_columns",
        "You divide by the number of parameters. m is the number of examples, the rows of X.",
        {"len(y)": "len(theta)"},
    ),
    Mistake(
        "linear_gradient",
        "entrywise_product",
        "You have every product of an error and a feature, but have not added them up over the "
        "examples. Which operator multiplies and sums?",
        {"X.T @ errors": "X.T * errors"},
    ),
    Mistake(
        "gradient_descent",
        "not_simultaneous",
        "You update the parameters one after the other, so later ones see a theta that has "
        "already moved.\nWork out the whole gradient first, and then change them all.",
        {
            STEP: "        for j in range(len(theta)):\n"
            "            theta[j] -= alpha * linear_gradient(X, y, theta)[j]\n"
        },
    ),
    Mistake(
        "gradient_descent",
        "climbs",
        "Your steps go uphill. The gradient points to where J grows, so walk against it.",
        {"theta - alpha": "theta + alpha"},
    ),
    Mistake(
        "gradient_descent",
        "cost_before_step",
        "theta is right, but each cost is recorded before its step. Record it afterwards.",
        {STEP + RECORD: RECORD + STEP},
    ),
    Mistake(
        "gradient_descent",
        "starting_cost_included",
        "You have one cost too many. Leave out the cost of the starting theta.",
        {
            "    for step": "    before = linear_cost(X, y, theta)\n    for step",
            "theta, costs": "theta, [before, *costs]",
        },
    ),
    Mistake(
        "gradient_descent",
        "gradient_not_renewed",
        "The first step is right, and the later ones repeat it. The slope changes as theta "
        "moves, so measure it again in every pass.",
        {
            "linear_gradient(X, y, theta)": "slope",
            "    for step": "    slope = linear_gradient(X, y, theta)\n    for step",
        },
    ),
    Mistake(
        "gradient_descent",
        "divided_by_m_twice",
        "Your steps are m times too short. `linear_gradient` has already divided by m.",
        {"alpha *": "alpha / len(y) *"},
    ),
    Mistake(
        "gradient_descent",
        "start_ignored",
        "You start from zeros. Start from the theta that you are given.",
        {"    for step": "    theta = np.zeros(len(theta))\n    for step"},
    ),
    Mistake(
        "gradient_descent",
        "returns_in_loop",
        "You return after the first step. Is the `return` indented inside the loop?",
        {"    return": "        return"},
        {"    return theta, costs": "        return theta, costs[:1]"},
    ),
    Mistake(
        "gradient_descent",
        "last_cost_only",
        "theta is right, but you keep only the last cost. Record one in every pass, inside the "
        "loop.",
        {"theta, costs": "theta, costs[-1]"},
    ),
    Mistake(
        "gradient_descent",
        "costs_empty",
        "theta is right, but no cost is stored. A list's `.append` changes the list, whereas "
        "`np.append` only returns a longer copy.",
        {"theta, costs": "theta, []"},
    ),
    Mistake(
        "gradient_descent",
        "theta_not_replaced",
        "Every pass takes the first step again. Each should start from the theta that the last "
        "one reached.",
        {
            "theta = theta -": "moved = theta -",
            "linear_cost(X, y, theta)": "linear_cost(X, y, moved)",
            "return theta": "return moved",
        },
    ),
    Mistake(
        "feature_normalize",
        "whole_matrix",
        "You take a mean or a deviation of the whole matrix, which mixes areas with bedrooms.\n"
        "Each column needs its own. Which `axis` gives one number per column?",
        {"axis=0": ""},
        {"mean(axis=0)": "mean()", "std(axis=0)": "std(ddof=1)"},
        {"std(axis=0)": "std()"},
        {"mean(axis=0)": "mean()"},
        {"X.mean(axis=0)": "np.full(X.shape[1], X.mean())"}
        | {"X.std(axis=0)": "np.full(X.shape[1], X.std())"},
    ),
    Mistake(
        "feature_normalize",
        "along_rows",
        "You summarise each example across its features. Summarise each feature across the "
        "examples.",
        {"axis=0": "axis=1, keepdims=True"},
        {"axis=0": "axis=1"},
    ),
    Mistake(
        "feature_normalize",
        "variance",
        "Your sigma is the variance. The standard deviation is its square root.",
        {"X.std(": "X.var("},
        {"X.std(": "X.var(ddof=1, "},
    ),
    Mistake(
        "feature_normalize",
        "brackets_missing",
        "mu and sigma are right, but only mu is divided by sigma. Division comes before "
        "subtraction, unless brackets say otherwise.",
        {"(X - mu)": "X - mu"},
        {"(X - mu)": "X - mu", "X.std(": "X.std(ddof=1, "},
    ),
    Mistake(
        "feature_normalize",
        "range_for_deviation",
        "You divide by the range, largest minus smallest. That scales too, but this exercise "
        "asks for the standard deviation.",
        {"X.std(axis=0)": "np.ptp(X, axis=0)"},
    ),
    Mistake(
        "feature_normalize",
        "statistics_not_returned",
        "You return X_norm alone. New examples will need mu and sigma, so return all three.",
        {", mu, sigma": ""},
        {", mu, sigma": "", "X.std(": "X.std(ddof=1, "},
    ),
    Mistake(
        "feature_normalize",
        "measured_after_scaling",
        "You return the mean and deviation of the scaled columns, which are always 0 and 1. "
        "Return the ones that you scaled with.",
        {", mu, sigma": ", 0 * mu, sigma / sigma"},
    ),
    Mistake(
        "has_converged",
        "tests_the_cost",
        "You ask whether J is small. The lowest J can be large, so ask how far J fell.",
        {FALL: "costs[-1] < tol"},
        {f"len(costs) >= 2 and {FALL}": "costs[-1] < tol"},
    ),
    Mistake(
        "has_converged",
        "rise_accepted",
        "A cost that jumps up counts as converged, because a negative fall is less than tol.",
        {"abs(": "("},
    ),
    Mistake(
        "has_converged",
        "fall_reversed",
        "Every fall counts as converged. New minus old is negative when J falls, and so always "
        "less than tol.",
        {FALL: "costs[-1] - costs[-2] < tol"},
    ),
    Mistake(
        "has_converged",
        "first_step",
        "You measure from the first cost. Only the last step matters.",
        {"costs[-2]": "costs[0]"},
        {"costs[-2] - costs[-1]": "costs[0] - costs[1]"},
    ),
    Mistake(
        "has_converged",
        "single_cost",
        "With a single cost there is no step to look at. Deal with that case first.",
        {"len(costs) >= 2 and ": ""},
    ),
    Mistake(
        "has_converged",
        "tie_accepted",
        "A fall of exactly tol is not less than tol.",
        {"< tol": "<= tol"},
    ),
    Mistake(
        "has_converged",
        "standstill_refused",
        "A cost that stays exactly the same has converged: a fall of 0 is less than tol.",
        {FALL: "0 < costs[-2] - costs[-1] < tol"},
    ),
    Mistake(
        "has_converged",
        "two_costs_refused",
        "Two costs are enough to compare. Only a single cost is too few.",
        {">= 2": "> 2"},
    ),
    Mistake(
        "has_converged",
        "any_step",
        "A small fall anywhere in the history counts as converged. Look at the last two costs "
        "alone.",
        {FALL: "np.any(np.abs(np.diff(costs)) < tol)"},
    ),
    Mistake(
        "predict_price",
        "not_scaled",
        "The features go in raw, but theta was learnt from scaled ones.",
        {"(X_new - mu) / sigma": "X_new"},
    ),
    Mistake(
        "predict_price",
        "own_statistics",
        "You scale the new houses by their own mean and deviation, so a house's price depends on "
        "which others come with it.\nUse the mu and sigma of the training data.",
        {"(X_new - mu) / sigma": "feature_normalize(X_new)[0]"},
        {"(X_new - mu) / sigma": "(X_new - X_new.mean(0)) / X_new.std(0, ddof=1)"},
    ),
    Mistake(
        "predict_price",
        "no_intercept",
        "theta[0] has nothing to multiply. X_new comes without its column of ones.",
        {"add_intercept(scaled), theta": "scaled, theta[1:]"},
        {"add_intercept(scaled)": "scaled"},
    ),
    Mistake(
        "predict_price",
        "ones_scaled",
        "The column of ones has no mu or sigma. Scale first, and add the ones afterwards.",
        {"(X_new - mu)": "(add_intercept(X_new) - mu)", "add_intercept(scaled)": "scaled"},
    ),
    Mistake(
        "predict_price",
        "brackets_missing",
        "Only mu is divided by sigma. Subtract first, and divide the difference.",
        {"(X_new - mu)": "X_new - mu"},
    ),
    Mistake(
        "polynomial_features",
        "starts_at_zero",
        "Your powers start at 0, which gives a column of ones. Start at 1.",
        {POWERS: "range(degree)"},
        {POWERS: "range(degree + 1)"},
    ),
    Mistake(
        "polynomial_features",
        "stops_early",
        "The highest power is missing. A range stops just before its end.",
        {POWERS: "range(1, degree)"},
        {"x**power for power in " + POWERS + "])": "x**p for p in range(degree)])[:, 1:]"},
    ),
    Mistake(
        "polynomial_features",
        "multiples",
        "Your columns are x, 2x, 3x. A power is written with two stars.",
        {"x**power": "x * power"},
    ),
    Mistake(
        "polynomial_features",
        "highest_first",
        "The columns are right, but in reverse. The first is x itself.",
        {POWERS: "range(degree, 0, -1)"},
    ),
    Mistake(
        "polynomial_features",
        "one_power",
        "Every column holds the highest power. The exponent should change from one column to the "
        "next.",
        {"x**power": "x**degree"},
    ),
    Mistake(
        "polynomial_features",
        "always_cubic",
        "You always make three columns. There should be as many as degree asks for.",
        {POWERS: "range(1, 4)"},
    ),
    Mistake(
        "normal_equation",
        "no_inverse",
        "You multiply by XᵀX. To get θ on its own, that factor has to be undone.",
        {SOLVE: "X.T @ X @ X.T @ y"},
    ),
    Mistake(
        "normal_equation",
        "entrywise_inverse",
        "`** -1` and `/` work entry by entry, which does not give the inverse of a matrix.\n"
        "Look in `np.linalg`.",
        {SOLVE: "(X.T @ X) ** -1 @ X.T @ y"},
        {SOLVE: "X.T @ y / (X.T @ X)"},
    ),
    Mistake(
        "normal_equation",
        "inverts_X",
        "X is not square, so it has no inverse. That is why both sides are multiplied by Xᵀ.",
        {SOLVE: "np.linalg.solve(X, y)"},
    ),
    Mistake(
        "normal_equation",
        "ones_added_again",
        "You add a column of ones, and X already has one.",
        {SOLVE: "np.linalg.pinv(add_intercept(X)) @ y"},
    ),
]
