"""Week 5's known wrong answers."""

from grader.reference import Mistake

ROWS = "np.eye(n_classes)[y]"
HIDDEN = "np.insert(sigmoid(Z2), 0, 1, axis=1)"
SLOPE = "sigmoid(z) * (1 - sigmoid(z))"
BACK = "(Delta3 @ Theta2[:, 1:])"
SHRINK1 = "    D1[:, 1:] += lam / m * Theta1[:, 1:]\n"
SHRINK2 = "    D2[:, 1:] += lam / m * Theta2[:, 1:]\n"
NUDGE = "        nudge = np.zeros(len(params))\n"
DRAW = "rng.uniform(-epsilon, epsilon, (n_out, n_in + 1))"
SHAPE = "(n_out, n_in + 1)"
K_FROM_LABELS = (
    "You count the classes in y, but a class may have no example there. "
    "The network has one output for each row of Theta2."
)
TEN_CLASSES = "You always make ten classes. The network has one for each row of Theta2."
COUNTED = {"len(Theta2)": "len(np.unique(y))"}, {"len(Theta2)": "y.max() + 1"}

MISTAKES = [
    Mistake(
        "one_hot",
        "counted_from_one",
        "Your ones are a column too far left. Labels start at 0, just as columns do.",
        {"[y]": "[y - 1]"},
        {ROWS: "y[:, None] == np.arange(1, n_classes + 1)"},
    ),
    Mistake(
        "one_hot",
        "classes_from_labels",
        "You count the classes in y, but some may not occur there. Use n_classes.",
        {"n_classes": "y.max() + 1"},
        {ROWS: "y[:, None] == np.unique(y)"},
    ),
    Mistake(
        "one_hot",
        "ten_classes",
        "You always make ten columns. That suits the digits only: use n_classes.",
        {"n_classes": "10"},
    ),
    Mistake(
        "one_hot",
        "whole_columns",
        "You set whole columns to 1, and each label belongs to just one row. The index `:` does "
        "that, and so does a list that repeats one row with `*`.",
        {f"return {ROWS}": "Y = np.zeros((len(y), n_classes)); Y[:, y] = 1; return Y"},
    ),
    Mistake(
        "one_hot",
        "examples_as_columns",
        "You have a column for each example. Give each example a row.",
        {"[y]": "[y].T"},
    ),
    Mistake(
        "forward",
        "zeros_as_bias",
        "A bias unit is 0 here, which switches its weights off. It is always 1.",
        {"0, 1, axis": "0, 0, axis"},
        {HIDDEN: "np.insert(sigmoid(Z2), 0, 0, axis=1)"},
    ),
    Mistake(
        "forward",
        "bias_through_sigmoid",
        "The hidden bias unit has been through the sigmoid, and is 0.73. Add the ones afterwards.",
        {HIDDEN: "sigmoid(np.insert(Z2, 0, 1, axis=1))"},
    ),
    Mistake(
        "forward",
        "bias_last",
        "A column of ones is at the end. It goes first, to meet column 0 of the weights.",
        {"X, 0, 1": "X, X.shape[1], 1", "(Z2), 0, 1": "(Z2), Z2.shape[1], 1"},
    ),
    Mistake(
        "forward",
        "hidden_bias_missing",
        "A2 has no column of ones. The hidden layer has a bias unit too.",
        {HIDDEN: "sigmoid(Z2)"},
        {HIDDEN: "sigmoid(Z2)", "A2 @ Theta2.T": "A2 @ Theta2[:, 1:].T + Theta2[:, 0]"},
    ),
    Mistake(
        "forward",
        "sigmoid_missing",
        "A layer passes on its weighted sums as they are. An activation is the sigmoid of a sum.",
        {"sigmoid(Z2)": "Z2"},
        {"sigmoid(Z3)": "Z3"},
    ),
    Mistake(
        "forward",
        "not_transposed",
        "Each unit's weights are a row of Theta, and each example is a row of A. In a matrix "
        "product, rows meet columns.",
        {".T": ""},
        {"A1 @ Theta1.T": "Theta1 @ A1"},
        {"Theta1.T": "Theta1"},
        {"Theta2.T": "Theta2"},
    ),
    Mistake(
        "forward",
        "ones_in_the_wrong_results",
        "A1 and A2 come back with their columns of ones, and A3 has none: no layer reads it.",
        {"return A1": "return X"},
        {"sigmoid(Z3)": "np.insert(sigmoid(Z3), 0, 1, axis=1)"},
    ),
    Mistake(
        "nn_cost",
        "only_the_true_class",
        "Only the output of the true class is charged. The others should be near 0, and each "
        "has a cost too.",
        {" - (1 - Y) * np.log(1 - A3)": ""},
    ),
    Mistake(
        "nn_cost",
        "sign_lost",
        "A minus sign is lost. The log of a number below 1 is negative, and both terms have to "
        "add to the cost.",
        {"np.sum(losses)": "-np.sum(losses)"},
        {"- (1 - Y)": "+ (1 - Y)"},
    ),
    Mistake(
        "nn_cost",
        "averaged_over_outputs",
        "You average over the outputs as well as the examples. Add up the K outputs, and divide "
        "by m alone.",
        {"np.sum(losses) / m": "np.mean(losses)"},
    ),
    Mistake(
        "nn_cost",
        "not_averaged",
        "The cross-entropy is an average over the examples: its sum is divided by m, with no 2.",
        {"(losses) / m": "(losses)"},
        {"(losses) / m": "(losses) / (2 * m)"},
    ),
    Mistake(
        "nn_cost",
        "matrix_product",
        "A matrix product pairs each target with other outputs besides its own. Multiply entry "
        "by entry.",
        {"Y * np": "Y.T @ np", "Y) * np": "Y).T @ np"},
        {"* np.log(A3)": "@ np.log(A3).T", "* np.log(1 - A3)": "@ np.log(1 - A3).T"},
    ),
    Mistake("nn_cost", "classes_from_labels", K_FROM_LABELS, *COUNTED),
    Mistake("nn_cost", "ten_classes", TEN_CLASSES, {"len(Theta2)": "10"}),
    Mistake(
        "nn_cost",
        "no_penalty",
        "This is the cost without the penalty. Now add that.",
        {" + lam / (2 * m) * squares": ""},
    ),
    Mistake(
        "nn_cost",
        "bias_penalised",
        "The penalty includes bias weights. Leave out column 0 of both matrices.",
        {"[:, 1:]": ""},
        {"Theta1[:, 1:]": "Theta1"},
        {"Theta2[:, 1:]": "Theta2"},
    ),
    Mistake(
        "nn_cost",
        "row_left_out",
        "Your penalty skips the first row, which is a whole unit. The biases are the first column.",
        {"[:, 1:]": "[1:]"},
        {"[:, 1:]": "[1:, 1:]"},
    ),
    Mistake(
        "nn_cost",
        "one_layer_penalised",
        "Only one of the two matrices is in your penalty.",
        {" + np.sum(Theta2[:, 1:] ** 2)": ""},
        {"np.sum(Theta1[:, 1:] ** 2) + ": ""},
    ),
    Mistake(
        "nn_cost",
        "penalty_times_m",
        "Your penalty is multiplied by m. Python reads `/2*m` from left to right: what would "
        "make 2m one denominator?",
        {"/ (2 * m)": "/2*m"},
    ),
    Mistake(
        "nn_cost",
        "penalty_factor",
        "The sum of squares is right, but the factor in front of it is not. It has both a 2 and "
        "an m below the line.",
        {"(2 * m)": "m"},
        {"(2 * m)": "2"},
        {" / (2 * m)": ""},
    ),
    Mistake(
        "nn_cost",
        "log_of_scores",
        "You take the logarithm of a number that is not positive. The cost needs those of A3 and "
        "1 - A3, and A3 is the last of the five results of `forward`.",
        {"[4]": "[3]"},
    ),
    Mistake(
        "nn_cost",
        "labels_for_targets",
        "You use the labels themselves. Each output's target is 0 or 1, from the one-hot matrix Y.",
        {"one_hot(y, len(Theta2))": "y[:, None]"},
    ),
    Mistake(
        "nn_cost",
        "penalty_brackets",
        "Your penalty is there even when lam is 0. Its factor has to multiply both sums of "
        "squares, so put brackets round them.",
        {"* squares": "* np.sum(Theta1[:, 1:] ** 2) + np.sum(Theta2[:, 1:] ** 2)"},
    ),
    Mistake(
        "nn_cost",
        "not_squared",
        "The penalty needs the square of each weight, taken before they are added up.",
        {" ** 2)": ") ** 2"},
        {" ** 2": ""},
    ),
    Mistake(
        "sigmoid_gradient",
        "z_for_activation",
        "You treat z as if it had been through the sigmoid already. The formula needs g(z).",
        {SLOPE: "z * (1 - z)"},
        {"1 - sigmoid(z)": "1 - z"},
    ),
    Mistake(
        "sigmoid_gradient",
        "bracket_misplaced",
        "Look at your brackets. The second factor is one minus the whole of g(z).",
        {"(1 - sigmoid(z))": "sigmoid(1 - z)"},
        {"(1 - sigmoid(z))": "1 - sigmoid(z)"},
    ),
    Mistake(
        "sigmoid_gradient",
        "sigmoid_itself",
        "That is the sigmoid's height. Its slope has a second factor.",
        {SLOPE: "sigmoid(z)"},
    ),
    Mistake(
        "sigmoid_gradient",
        "matrix_product",
        "A matrix product mixes the entries. Each slope depends on its own z alone.",
        {"* (1": "@ (1"},
        {SLOPE: "np.dot(sigmoid(z), 1 - sigmoid(z))"},
    ),
    Mistake(
        "sigmoid_gradient",
        "g_for_sigmoid",
        "In code, the function g is called `sigmoid`.",
        {"sigmoid(": "g("},
    ),
    Mistake(
        "nn_gradients",
        "errors_reversed",
        "The output error has the wrong sign. In step 1 it is output minus target.",
        {"A3 - one_hot(y, len(Theta2))": "one_hot(y, len(Theta2)) - A3"},
    ),
    Mistake(
        "nn_gradients",
        "output_slope_again",
        "You multiply the output error by the sigmoid's slope. In step 1 that slope has already "
        "cancelled.",
        {"A3 - one_hot(y, len(Theta2))": "(A3 - one_hot(y, len(Theta2))) * A3 * (1 - A3)"},
    ),
    Mistake(
        "nn_gradients",
        "hidden_slope_missing",
        "D2 is right. On its way back to Z2, the error also has to pass through the hidden "
        "units' sigmoid: see step 3.",
        {" * sigmoid_gradient(Z2)": ""},
        {"sigmoid_gradient(Z2)": "sigmoid(Z2)"},
    ),
    Mistake(
        "nn_gradients",
        "slope_at_activation",
        "You take the sigmoid's slope at A2, which has been through the sigmoid already. "
        "`sigmoid_gradient` expects the weighted sums.",
        {"gradient(Z2)": "gradient(A2[:, 1:])"},
    ),
    Mistake(
        "nn_gradients",
        "bias_error_kept",
        "Your hidden errors have one column too many. The bias unit has no error: see step 3.",
        {BACK: "(Delta3 @ Theta2)"},
        {BACK: "(Delta3 @ Theta2)", "sigmoid_gradient(Z2)": "A2 * (1 - A2)"},
    ),
    Mistake(
        "nn_gradients",
        "wrong_column_dropped",
        "You drop the last column of Theta2 on the way back. The bias column is the first.",
        {BACK: "(Delta3 @ Theta2[:, :-1])"},
    ),
    Mistake(
        "nn_gradients",
        "matrix_product",
        "Each hidden error is scaled by its own unit's slope. In step 3, ⊙ is entry by entry, "
        "and you have a matrix product.",
        {"* sigmoid_gradient": "@ sigmoid_gradient"},
    ),
    Mistake(
        "nn_gradients",
        "not_averaged",
        "You add up the examples' gradients. The cost is their average, so its gradient is too.",
        {"A1 / m": "A1", "A2 / m": "A2"},
    ),
    Mistake("nn_gradients", "classes_from_labels", K_FROM_LABELS, *COUNTED),
    Mistake("nn_gradients", "ten_classes", TEN_CLASSES, {"len(Theta2)": "10"}),
    Mistake(
        "nn_gradients",
        "no_penalty",
        "The penalty's slope is missing from one matrix or both. See step 5.",
        {SHRINK1: "", SHRINK2: ""},
        {SHRINK1: ""},
        {SHRINK2: ""},
    ),
    Mistake(
        "nn_gradients",
        "penalty_without_m",
        "The cost divides the penalty by m. What does that mean for its derivative?",
        {"lam / m": "lam"},
        detail="Your penalty term is {m} times too large, and this case has m = {m} examples.",
    ),
    Mistake(
        "nn_gradients",
        "penalty_divided_twice",
        "Your penalty term is divided by m twice. Is it added before the whole matrix is averaged?",
        {"lam / m": "lam / m / m"},
    ),
    Mistake(
        "nn_gradients",
        "half_kept",
        "Your penalty term is half the right size. Differentiating a square gives a 2, which "
        "cancels the one in the cost.",
        {"lam / m": "lam / (2 * m)"},
    ),
    Mistake(
        "nn_gradients",
        "bias_penalised",
        "The bias weights are not in the penalty, so nothing is added to column 0.",
        {SHRINK1: "    D1 += lam / m * Theta1\n", SHRINK2: "    D2 += lam / m * Theta2\n"},
        {SHRINK1: "    D1 += lam / m * Theta1\n"},
        {SHRINK2: "    D2 += lam / m * Theta2\n"},
    ),
    Mistake(
        "nn_gradients",
        "ones_in_penalty",
        "Your penalty term has ones in its bias column. To add nothing there, it needs zeros.",
        {"    return": "    D1[:, 0] += lam / m\n    D2[:, 0] += lam / m\n    return"},
    ),
    Mistake(
        "nn_gradients",
        "row_left_out",
        "Your penalty skips the first row, which is a whole unit. The biases are the first column.",
        {"[:, 1:] +=": "[1:] +=", "* Theta1[:, ": "* Theta1[", "* Theta2[:, ": "* Theta2["},
    ),
    Mistake(
        "nn_gradients",
        "scores_for_outputs",
        "Your output error starts from Z3. It is the activation, A3, that is compared with the "
        "target.",
        {"_, A3": "A3, _"},
    ),
    Mistake(
        "nn_gradients",
        "slopes_replaced",
        "The penalty's slope replaces the rest of the gradient. Is there an `=` where you meant "
        "`+=`?",
        {"+=": "="},
    ),
    Mistake(
        "nn_gradients",
        "bias_slopes_dropped",
        "Your matrices have lost column 0. The bias weights have no penalty, but they still have "
        "slopes.",
        {"return D1, D2": "return D1[:, 1:], D2[:, 1:]"},
    ),
    Mistake(
        "roll",
        "column_by_column",
        "You fill the matrices column by column. `unroll` read them row by row.",
        {
            "+ 1)\n    Theta2": "+ 1, order='F')\n    Theta2",
            "n + 1)\n    r": "n + 1, order='F')\n    r",
        },
    ),
    Mistake(
        "roll",
        "bias_not_counted",
        "You cut too early. Each row of Theta1 has a bias weight besides its n_in others.",
        {"* (n_in + 1)": "* n_in"},
        {"* (n_in + 1)": "* n_in + 1"},
    ),
    Mistake(
        "roll",
        "entry_skipped",
        "An entry is lost at the cut. A slice stops just before its end, so the next one starts "
        "exactly there.",
        {"[cut:]": "[cut + 1 :]"},
    ),
    Mistake(
        "roll",
        "sizes_swapped",
        "Rows and columns are swapped. A matrix has one row for each unit that it leads to.",
        {"(n_hidden, n_in + 1)": "(n_in + 1, n_hidden)"}
        | {"(n_classes, n_hidden + 1)": "(n_hidden + 1, n_classes)"},
    ),
    Mistake(
        "roll",
        "both_from_the_start",
        "Theta2 is read from the start of params. It begins where Theta1 ends.",
        {"[cut:]": "[: len(params) - cut]"},
    ),
    Mistake(
        "numerical_gradient",
        "one_sided",
        "You nudge one way only, which is less accurate. Compare a step up with a step down.",
        {"f(params - nudge)": "f(params)", "(2 * eps)": "eps"},
    ),
    Mistake(
        "numerical_gradient",
        "half_the_distance",
        "Your slopes are twice too large. How far apart are the two points?",
        {"(2 * eps)": "eps"},
    ),
    Mistake(
        "numerical_gradient",
        "times_eps",
        "You multiply by eps. Python reads `/2*eps` from left to right, so the denominator "
        "needs brackets.",
        {"/ (2 * eps)": "/2*eps"},
    ),
    Mistake(
        "numerical_gradient",
        "nudges_pile_up",
        "The first slope is right, but earlier nudges are still there when you measure the "
        "later ones. Start afresh in each pass.",
        {NUDGE: "", "    for j": NUDGE[4:] + "    for j"},
        {"    return": "        params = params - nudge\n    return"},
    ),
    Mistake(
        "numerical_gradient",
        "all_at_once",
        "You nudge all the parameters together. A slope needs one to move while the rest stay put.",
        {"nudge[j]": "nudge[:]"},
        {"nudge[j]": "nudge[:]", "return slopes": "return slopes[0]"},
    ),
    Mistake(
        "numerical_gradient",
        "same_point_twice",
        "Every slope is 0, so f sees the same point twice. Are your two vectors one array under "
        "two names? `.copy()` makes a separate one.",
        {"params - nudge": "params + nudge"},
    ),
    Mistake(
        "numerical_gradient",
        "eps_ignored",
        "You use a tiny step of your own. Use the eps that you are given.",
        {"    for j": "    eps = 1e-4\n    for j"},
    ),
    Mistake(
        "numerical_gradient",
        "one_entry_passed",
        "You hand f a single entry. It needs the whole vector, with that one entry nudged.",
        {"params + nudge": "params[j] + eps", "params - nudge": "params[j] - eps"},
    ),
    Mistake(
        "numerical_gradient",
        "top_brackets",
        "Only the second value is divided. The whole difference is above the line, so it needs "
        "brackets.",
        {"(f(params + nudge)": "f(params + nudge)", "- nudge))": "- nudge)"},
    ),
    Mistake(
        "numerical_gradient",
        "step_of_one",
        "You nudge by 1, and divide as if you had nudged by eps.",
        {"nudge[j] = eps": "nudge[j] = 1"},
    ),
    Mistake(
        "random_weights",
        "no_bias_column",
        "A column is missing. Each unit needs a weight for the bias unit too.",
        {"n_in + 1": "n_in"},
    ),
    Mistake(
        "random_weights",
        "sizes_swapped",
        "Rows and columns are swapped. There is one row for each of the n_out units.",
        {SHAPE: "(n_in + 1, n_out)"},
        {SHAPE: "(n_in, n_out + 1)"},
    ),
    Mistake(
        "random_weights",
        "weights_alike",
        "Every entry needs a random number of its own, in the bias column too. Equal weights do "
        "not break the symmetry.",
        {DRAW: f"np.full({SHAPE}, rng.uniform(-epsilon, epsilon))"},
        {DRAW: "np.insert(rng.uniform(-epsilon, epsilon, (n_out, n_in)), 0, 1, axis=1)"},
    ),
    Mistake(
        "random_weights",
        "rng_ignored",
        "Use the generator that you are given, not `np.random` or a new one. Then a seed "
        "repeats a run, and two calls still differ.",
        {"rng.": "np.random.default_rng(0)."},
    ),
    Mistake(
        "random_weights",
        "too_wide",
        "Draw uniformly, between minus and plus the epsilon that you are given. A normal "
        "distribution has no such limits.",
        {"uniform(-epsilon,": "normal(0,"},
    ),
    Mistake(
        "random_weights",
        "one_sign",
        "The range should be centred on 0, so that about half of the weights are negative.",
        {"-epsilon": "0"},
    ),
    Mistake(
        "random_weights",
        "too_narrow",
        "Your weights stay too close to 0. From one end to the other, the range is twice epsilon.",
        {DRAW: f"(rng.random({SHAPE}) - 0.5) * epsilon"},
    ),
]
