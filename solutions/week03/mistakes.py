"""Week 3's known wrong answers."""

from grader.reference import Mistake

SIGMOID = "1 / (1 + np.exp(-z))"
VERDICT = "(sigmoid(X @ theta) >= 0.5).astype(int)"
EACH = "np.logaddexp(0, z) - y * z"
TERM = "x1 ** (total - power) * x2**power"
PRICE = "lam / (2 * len(y))"
SPARED = "    decay[0] = 0\n"

MISTAKES = [
    Mistake(
        "sigmoid",
        "mirrored",
        "Your curve falls where it should rise. Check the sign in the exponent.",
        {"exp(-z)": "exp(z)"},
    ),
    Mistake(
        "sigmoid",
        "brackets_missing",
        "Python divides before it adds, so only the 1 is below your line. The whole sum should be.",
        {SIGMOID: "1 / 1 + np.exp(-z)"},
    ),
    Mistake(
        "sigmoid",
        "minus_below",
        "Your denominator subtracts, so it is 0 at z = 0. It should always be more than 1.",
        {"1 + np": "1 - np"},
    ),
    Mistake(
        "sigmoid",
        "one_number_only",
        "`math.exp` takes a single number. NumPy has a twin that takes whole arrays.",
        {"np.exp": "__import__('math').exp"},
    ),
    Mistake(
        "sigmoid",
        "infinity_over_infinity",
        "Your form is right on paper, but for a large z both halves overflow, and ∞/∞ is NaN.\n"
        "Use the form with a single exponential.",
        {SIGMOID: "np.exp(z) / (1 + np.exp(z))"},
    ),
    Mistake(
        "sigmoid",
        "e_by_hand",
        "Python has no plain `e`, and a rounded one is not exact enough. `np.exp` raises the true "
        "e to a power.",
        {"np.exp(-z)": "e**-z"},
        {"np.exp(-z)": "2.718**-z"},
    ),
    Mistake(
        "predict_class",
        "score_against_half",
        "You compare the score with 0.5. That threshold is for the probability. Which score has "
        "a probability of 0.5?",
        {"sigmoid(X @ theta)": "X @ theta"},
    ),
    Mistake(
        "predict_class",
        "probability_against_zero",
        "You predict 1 for everything. A probability is always above 0: that threshold is for "
        "the score.",
        {">= 0.5": ">= 0"},
    ),
    Mistake(
        "predict_class",
        "returns_probabilities",
        "You return the probabilities. Turn each into a label, 0 or 1.",
        {VERDICT: "sigmoid(X @ theta)"},
    ),
    Mistake(
        "predict_class",
        "rounded_down",
        "You predict 0 for everything. Converting a probability to an integer rounds it down, so "
        "compare it with the threshold first.",
        {" >= 0.5": ""},
    ),
    Mistake(
        "predict_class",
        "classes_swapped",
        "Every label is the wrong way round. h is the probability that the label is 1.",
        {">=": "<"},
    ),
    Mistake(
        "predict_class",
        "signs_for_labels",
        "Your labels are -1 and 1. Here the two classes are 0 and 1.",
        {VERDICT: "np.sign(X @ theta)"},
    ),
    Mistake(
        "logistic_cost",
        "negative",
        "Your cost is negative. The logarithm of a probability is below 0, which is why each "
        "term has a minus sign.",
        {"return ": "return -"},
    ),
    Mistake(
        "logistic_cost",
        "not_averaged",
        "Your cost grows with the number of examples. J is an average over them.",
        {"np.mean": "np.sum"},
    ),
    Mistake(
        "logistic_cost",
        "halved",
        "Your cost is half the right size. Unlike squared error, this cost has no ½.",
        {"return ": "return 0.5 * "},
    ),
    Mistake(
        "logistic_cost",
        "squared_error",
        "That is the squared error. This week's cost is made of logarithms.",
        {EACH: "(sigmoid(z) - y) ** 2"},
        {EACH: "(sigmoid(z) - y) ** 2 / 2"},
    ),
    Mistake(
        "logistic_cost",
        "labels_swapped",
        "Each example pays the other label's cost. With y = 1, a high score should be cheap.",
        {"y * z": "(1 - y) * z"},
    ),
    Mistake(
        "logistic_cost",
        "zeros_mishandled",
        "The examples with y = 1 are charged correctly, and those with y = 0 are not. They pay "
        "-log(1 - h): check that term's sign and brackets.",
        {EACH: "-y * np.log(sigmoid(z))"},
        {EACH: "-y * np.log(sigmoid(z)) + (1 - y) * np.log(1 - sigmoid(z))"},
        {EACH: "-y * np.log(sigmoid(z)) - (1 - y) * (1 - np.log(sigmoid(z)))"},
    ),
    Mistake(
        "logistic_cost",
        "forms_mixed",
        "You mix the two forms. The safe one is made of raw scores only, and the first one takes "
        "logarithms of probabilities only.",
        {"X @ theta": "sigmoid(X @ theta)"},
        {"y * z": "y * sigmoid(z)"},
        {EACH: "-y * np.log(z) - (1 - y) * np.log(1 - z)"},
    ),
    Mistake(
        "logistic_cost",
        "wrong_base",
        "Your logarithm has the wrong base. The cost uses the natural one, to base e.",
        {"return ": "return 1 / np.log(10) * "},
        {"return ": "return 1 / np.log(2) * "},
    ),
    Mistake(
        "logistic_cost",
        "column_meets_vector",
        "A column, shape (m, 1), meets a flat vector, shape (m,), so every label is paired with "
        "every score. Keep both flat.",
        {"y * z": "y[:, None] * z"},
        {"y * z": "y[:, None] * z", "np.mean": "1 / len(y) * np.sum"},
    ),
    Mistake(
        "logistic_cost",
        "powers_for_exponents",
        "`np.logaddexp` takes the two exponents, and raises e to them itself. Which exponent "
        "gives 1, and which gives e to the z?",
        {"(0, z)": "(1, z)"},
        {"(0, z)": "(1, np.exp(z))"},
        {"(0, z)": "(0, np.exp(z))"},
    ),
    Mistake(
        "logistic_cost",
        "safe_form_miscopied",
        "Compare your terms with the safe form. Its exponent is the score itself, and the label "
        "times the score is subtracted.",
        {"(0, z)": "(0, -z)"},
        {"- y * z": "+ y * z"},
        {" - y * z": ""},
    ),
    Mistake(
        "logistic_cost",
        "summed_too_soon",
        "A dot product has already added up the examples, so each one is charged that whole sum. "
        "Multiply each label by its own score.",
        {"y * z": "y @ z"},
    ),
    Mistake(
        "logistic_gradient",
        "no_sigmoid",
        "That is the gradient of linear regression. Here a prediction is a probability.",
        {"sigmoid(X @ theta)": "X @ theta"},
    ),
    Mistake(
        "logistic_gradient",
        "label_inside_sigmoid",
        "The label is inside your sigmoid. Make the probability first, and then subtract.",
        {"theta) - y": "theta - y)"},
    ),
    Mistake(
        "logistic_gradient",
        "classes_for_probabilities",
        "Your errors use the predicted classes, which throws the confidence away. Use the "
        "probabilities.",
        {"sigmoid(X @ theta)": "predict_class(X, theta)"},
    ),
    Mistake(
        "logistic_gradient",
        "not_averaged",
        "The cost is an average over m examples. What does that mean for its derivative?",
        {" / len(y)": ""},
        detail="Your gradient is {m} times too large, and this case has m = {m} examples.",
    ),
    Mistake(
        "logistic_gradient",
        "points_downhill",
        "Every sign is flipped. An error is probability minus label, and the gradient points "
        "uphill.",
        {"return ": "return -"},
    ),
    Mistake(
        "logistic_gradient",
        "extra_sigmoid_slope",
        "You multiply by the sigmoid's own slope, as squared error would. With the logistic cost "
        "it cancels, and the plain error is left.",
        {"@ errors": "@ (errors * (errors + y) * (1 - errors - y))"},
    ),
    Mistake(
        "logistic_gradient",
        "divided_by_columns",
        "You divide by the number of parameters. The average is over the examples, which are the "
        "rows of X.",
        {"len(y)": "len(theta)"},
    ),
    Mistake(
        "map_features",
        "no_ones",
        "The column of ones is missing. It is the one term of degree 0.",
        {"range(degree + 1)": "range(1, degree + 1)"},
    ),
    Mistake(
        "map_features",
        "stops_early",
        "Some terms are missing. A range stops just before its end, so check both of yours.",
        {"range(degree + 1)": "range(degree)"},
        {"range(total + 1)": "range(total)"},
        {"range(total + 1)": "range(max(total, 1))"},
    ),
    Mistake(
        "map_features",
        "x2_first",
        "The terms are right, but each degree is in reverse. It starts with the highest power "
        "of x1.",
        {TERM: "x2 ** (total - power) * x1**power"},
    ),
    Mistake(
        "map_features",
        "degree_too_high",
        "You let each power run up to the degree. It is the sum of the two powers that must not "
        "exceed it.",
        {"range(total + 1)": "range(degree + 1)", "(total - power)": "total"},
    ),
    Mistake(
        "map_features",
        "not_by_degree",
        "The terms are right, but sorted by the power of one feature. Sort them by degree, the "
        "sum of the two powers.",
        {"range(total + 1)": "range(degree + 1 - total)", "(total - power)": "total"},
        {"range(total + 1)": "range(degree + 1 - total)", TERM: "x1**power * x2**total"},
    ),
    Mistake(
        "map_features",
        "terms_as_rows",
        "You have a row for each term. Each example needs a row, and each term a column.",
        {"column_stack": "array"},
    ),
    Mistake(
        "map_features",
        "ones_twice",
        "You have two columns of ones. The term of degree 0 makes one already.",
        {"columns = []": "columns = [np.ones(len(x1))]"},
    ),
    Mistake(
        "map_features",
        "powers_do_not_add_up",
        "In each term, the two powers must add up to that term's own degree. As the power of x2 "
        "rises, that of x1 falls.",
        {"(total - power)": "total"},
        {"(total - power)": "(degree - power)"},
    ),
    Mistake(
        "map_features",
        "joined_end_to_end",
        "Your columns are joined end to end, or refilled row by row. `np.column_stack` stands "
        "flat vectors side by side.",
        {"column_stack": "hstack"},
        {"column_stack(columns)": "reshape(columns, (len(x1), -1))"},
    ),
    Mistake(
        "logistic_cost_reg",
        "intercept_penalised",
        "The intercept is in your penalty. That sum starts at j = 1.",
        {"theta[1:]": "theta"},
    ),
    Mistake(
        "logistic_cost_reg",
        "intercept_erased",
        "The intercept is missing from your predictions too. It is left out of the penalty only. "
        "Did you set theta[0] to 0, perhaps under another name?",
        {"    return": "    theta[0] = 0\n    return"},
    ),
    Mistake(
        "logistic_cost_reg",
        "times_m",
        "Your penalty is multiplied by m. Python reads `lam/2*m` from left to right. What would "
        "make 2m one denominator?",
        {PRICE: "lam / 2 * len(y)"},
    ),
    Mistake(
        "logistic_cost_reg",
        "wrong_denominator",
        "Your sum of squares is right, but not what you divide it by. That should be 2m, with m "
        "the number of examples.",
        {PRICE: "lam / len(y)"},
        {PRICE: "lam / 2"},
        {PRICE: "lam"},
        {"len(y)": "len(theta)"},
        {"np.sum": "np.mean"},
        {PRICE: "lam / 2", "np.sum": "np.mean"},
    ),
    Mistake(
        "logistic_cost_reg",
        "not_squared",
        "The penalty needs the square of each weight, taken before they are added up.",
        {" ** 2": ""},
        {"[1:] ** 2)": "[1:]) ** 2"},
        {"np.sum(theta[1:] ** 2)": "np.linalg.norm(theta[1:])"},
    ),
    Mistake(
        "logistic_cost_reg",
        "penalty_only",
        "This is the penalty alone. Add it to the logistic cost.",
        {"logistic_cost(X, y, theta) + ": ""},
    ),
    Mistake(
        "logistic_gradient_reg",
        "intercept_penalised",
        "The intercept's slope has gained a penalty term. It is not in the penalty, so its slope "
        "stays as it was.",
        {SPARED: ""},
    ),
    Mistake(
        "logistic_gradient_reg",
        "intercept_erased",
        "You set theta[0] to 0 before predicting, perhaps under another name. The predictions "
        "still need the intercept, so change a copy.",
        {SPARED: SPARED + "    theta[0] = 0\n"},
    ),
    Mistake(
        "logistic_gradient_reg",
        "not_divided_by_m",
        "The cost divides the penalty by m. What does that mean for its derivative?",
        {" / len(y)": ""},
        detail="Your penalty term is {m} times too large, and this case has m = {m} examples.",
    ),
    Mistake(
        "logistic_gradient_reg",
        "half_kept",
        "Your penalty term is half the right size. Differentiating the square gives a 2, which "
        "cancels the one below the line.",
        {"/ len(y)": "/ (2 * len(y))"},
    ),
    Mistake(
        "logistic_gradient_reg",
        "weights_summed",
        "Every slope gains the same amount. Each should gain a term from its own weight only.",
        {"* theta": "* np.full(len(theta), np.sum(theta[1:]))"},
    ),
    Mistake(
        "logistic_gradient_reg",
        "penalty_subtracted",
        "You subtract the penalty's slope, which would make the weights grow. It is added to the "
        "cost, and so to the gradient.",
        {"+ decay": "- decay"},
    ),
    Mistake(
        "logistic_gradient_reg",
        "intercept_slope_lost",
        "Your first slope is 0. The intercept has no penalty, but it still has its logistic slope.",
        {"return ": "return (np.arange(len(theta)) > 0) * "},
    ),
    Mistake(
        "logistic_gradient_reg",
        "one_entry_short",
        "A slice without the intercept is one entry shorter than the gradient. All n+1 slopes are "
        "returned, and only the last n gain a term.",
        {"+ decay": "+ decay[1:]"},
        {"theta) + decay": "theta)[1:] + decay[1:]"},
    ),
    Mistake(
        "logistic_gradient_reg",
        "slopes_replaced",
        "The penalty's terms replace the logistic slopes, and should be added to them. Is there "
        "an `=` where you meant `+=`?",
        {"theta) + decay": "theta) * (np.arange(len(theta)) == 0) + decay"},
    ),
]
