"""Week 7's known wrong answers."""

from grader.reference import Mistake

PAID = "y * cost1 + (1 - y) * cost0"
SQUARES = "np.sum(theta[1:] ** 2)"
NORM = "np.linalg.norm(theta[1:])"
BELOW = "(2 * sigma**2)"
DISTANCE = "np.sum((x - landmark) ** 2)"
SCORE = "theta[0] + F @ theta[1:]"
ERROR = "np.mean(predict(X_val) != y_val)"
ARGMAX = "scores.argmax(axis=1)"
WORDS = 're.findall("[a-z]+", text.lower())'
HINGES = "return np.maximum(0, 1 - z), np.maximum(0, 1 + z)"
SHARED = "cost1 = cost0 = np.zeros(len(z))\n    "
SKIPPED = "Your {} leaves out the first weight too. Python counts from 0: the intercept is entry 0."
NO_INTERCEPT = (
    "The intercept stays out of the penalty, but it still belongs in every score.\n"
    "Do you set it to 0 under another name? After `t = theta`, a change to t changes theta too: "
    "only `theta.copy()` makes a second array."
)


def in_both_costs(exercise, scores, penalty):
    """Return the slips that the linear and the kernel cost have in common."""
    return [
        Mistake(
            exercise,
            "averaged",
            "You divide by m. The SVM's cost has no m in it: the hinge costs are simply added up.",
            {"hinge = np.sum": "hinge = np.mean"},
            {f"C * hinge + {penalty} / 2": f"(C * hinge + {penalty} / 2) / len(y)"},
            {" / 2": " / (2 * len(y))"},
        ),
        Mistake(
            exercise,
            "c_misplaced",
            "C multiplies the hinge costs, and only them. Unlike λ, it leaves the penalty alone.",
            {"C * hinge + ": "hinge + C * "},
            {"C * hinge + ": "C * hinge + C * "},
            {"C * hinge": "hinge"},
        ),
        Mistake(
            exercise,
            "no_half",
            "Your penalty is twice too large. Look for the ½ in the formula.",
            {" / 2": ""},
        ),
        Mistake(
            exercise,
            "labels_swapped",
            "Each example pays the other label's cost. cost1 is for the examples with y = 1.",
            {"cost1, cost0 =": "cost0, cost1 ="},
        ),
        Mistake(
            exercise,
            "signed_labels",
            "The form max(0, 1 - y·z) needs labels of -1 and 1. Ours are 0 and 1, so an example "
            "with y = 0 pays the same whatever its score.",
            {PAID: f"np.maximum(0, 1 - y * ({scores}))"},
        ),
        Mistake(
            exercise,
            "largest_of_all",
            "All the examples with one label pay the same cost. `np.max` picks the largest entry "
            "of an array, and the 0 after the array is read as an axis. Use your `hinge_costs`.",
            {PAID: "y * np.max(cost1) + (1 - y) * np.max(cost0)"},
            {PAID: f"y * np.max(1 - ({scores}), 0) + (1 - y) * np.max(1 + ({scores}), 0)"},
        ),
        Mistake(
            exercise,
            "column_meets_vector",
            "A column, shape (m, 1), meets a flat vector, shape (m,), so every label is paired "
            "with every cost. Keep both flat.",
            {PAID: "y[:, None] * cost1 + (1 - y[:, None]) * cost0"},
        ),
    ]


def in_both_kernels(exercise, squared):
    """Return the slips in the Gaussian's exponent."""
    return [
        Mistake(
            exercise,
            "brackets_missing",
            "You multiply by σ² where you should divide by it. Python reads `/ 2 * sigma**2` from "
            "left to right. What would make 2σ² one denominator?",
            {BELOW: "2 * sigma**2"},
        ),
        Mistake(
            exercise,
            "wrong_denominator",
            "The distance is right, but not what you divide it by. That is 2σ²: square σ alone, "
            "and then double it.",
            {BELOW: "(2 * sigma)"},
            {BELOW: "(2 * sigma) ** 2"},
            {BELOW: "sigma**2"},
        ),
        Mistake(
            exercise,
            "distance_not_squared",
            "You use the distance itself, and the kernel needs its square. A norm has already "
            "taken the square root.",
            {f"-{squared}": f"-np.sqrt({squared})"},
        ),
        Mistake(
            exercise,
            "no_minus",
            "Your similarity grows with distance. It should fade, so check the exponent's sign.",
            {f"-{squared}": squared},
        ),
    ]


MISTAKES = [
    Mistake(
        "hinge_costs",
        "swapped",
        "The two costs have changed places. cost1 comes first, and is 0 for large positive scores.",
        {"1 - z), np.maximum(0, 1 + z": "1 + z), np.maximum(0, 1 - z"},
    ),
    Mistake(
        "hinge_costs",
        "no_margin",
        "Your hinges bend at 0. They should bend at 1 and -1, to ask for room to spare.",
        {"1 - z": "-z", "1 + z": "z"},
    ),
    Mistake(
        "hinge_costs",
        "not_floored",
        "Some of your costs are negative. A safe example costs 0, and never earns a reward.",
        {"np.maximum(0, ": "("},
        {"maximum": "minimum"},
    ),
    Mistake(
        "hinge_costs",
        "largest_of_all",
        "`np.max` and Python's `max` pick one largest value. You need to compare every entry with "
        "0, which is a different NumPy function.",
        {"np.maximum(0, 1 - z), np.maximum(0, 1 + z)": "np.max(1 - z, 0), np.max(1 + z, 0)"},
        {"np.maximum": "max"},
        {"np.maximum": "np.max"},
    ),
    Mistake(
        "hinge_costs",
        "one_array_two_names",
        "cost1 and cost0 come back equal. `a = b = np.zeros(m)` makes one array with two names, "
        "so filling one overwrites the other. Make an array for each.",
        {HINGES: SHARED + "cost0[:] = np.maximum(0, 1 + z)\n    return cost1, cost0"},
        {HINGES: SHARED + "cost1[:] = np.maximum(0, 1 - z)\n    return cost1, cost0"},
        {HINGES: SHARED + "cost1[:] = np.where(z > -1, 1 + z, 1 - z)\n    return cost1, cost0"},
        {HINGES: SHARED + "cost1[:] = np.where(z < 1, 1 - z, 1 + z)\n    return cost1, cost0"},
    ),
    Mistake(
        "hinge_costs",
        "cost0_shifted",
        "cost1 is right. cost0 is its mirror image: 0 up to z = -1, and rising from there.",
        {"1 + z": "z - 1"},
        {"1 + z": "-1 - z"},
    ),
    *in_both_costs("svm_cost", "X @ theta", SQUARES),
    Mistake(
        "svm_cost",
        "intercept_penalised",
        "The intercept is in your penalty. That sum starts at j = 1.",
        {"theta[1:]": "theta"},
    ),
    Mistake("svm_cost", "first_weight_skipped", SKIPPED.format("penalty"), {"[1:]": "[2:]"}),
    Mistake(
        "svm_cost",
        "no_intercept",
        NO_INTERCEPT,
        {"    cost1,": "    t = theta\n    t[0] = 0\n    cost1,"},
    ),
    Mistake(
        "svm_cost",
        "norm_not_squared",
        "Your penalty uses the length of the weights. It should use the squared length.",
        {SQUARES: NORM},
    ),
    Mistake(
        "margin_width",
        "intercept_included",
        "The intercept is in your norm. It only shifts the street, so leave it out.",
        {"theta[1:]": "theta"},
    ),
    Mistake("margin_width", "first_weight_skipped", SKIPPED.format("norm"), {"[1:]": "[2:]"}),
    Mistake(
        "margin_width",
        "half_the_street",
        "That is the distance from the boundary to one edge. The margin runs from edge to edge.",
        {"2 /": "1 /"},
    ),
    Mistake(
        "margin_width",
        "no_root",
        "You divide by the sum of the squares. The length is its square root.",
        {NORM: SQUARES},
    ),
    Mistake(
        "margin_width",
        "upside_down",
        "Your width grows with the weights. Larger weights make the score climb faster, and so "
        "the street narrower.",
        {"2 /": "2 *"},
        {"2 /": "0.5 *"},
    ),
    *in_both_kernels("gaussian_kernel", "squared_distance"),
    Mistake(
        "gaussian_kernel",
        "square_of_sum",
        "You add the differences and then square, so they can cancel. Square each one first.",
        {DISTANCE: "np.sum(x - landmark) ** 2"},
    ),
    Mistake(
        "gaussian_kernel",
        "not_summed",
        "You have one similarity per feature. Add up the squared differences before you take the "
        "exponential.",
        {DISTANCE: "(x - landmark) ** 2"},
        {
            DISTANCE: "(x - landmark) ** 2",
            "return np.exp(": "return sum(np.exp(",
            "**2))": "**2)))",
        },
    ),
    *in_both_kernels("landmark_features", "squared_distances"),
    Mistake(
        "landmark_features",
        "transposed",
        "You have a row per landmark. F has a row per example and a column per landmark.",
        {"axis=2)": "axis=2).T"},
    ),
    Mistake(
        "landmark_features",
        "wrong_axis",
        "Your sum runs over examples or landmarks. A distance adds up the n features, and nothing "
        "else.",
        {"axis=2": "axis=1"},
        {"axis=2": "axis=0"},
        {", axis=2": ""},
    ),
    Mistake(
        "landmark_features",
        "rows_paired",
        "Subtracting the two matrices pairs example i with landmark i only. Every example has to "
        "meet every landmark.",
        {"X[:, None, :] - landmarks[None, :, :]": "X - landmarks", "axis=2": "axis=1"},
        {"X[:, None, :] - landmarks[None, :, :]": "X - landmarks", ", axis=2": ""},
    ),
    Mistake(
        "landmark_features",
        "ones_added",
        "You add a column of ones. F holds similarities only, and the intercept comes later.",
        {"axis=2)": "axis=2)\n    squared_distances = np.insert(squared_distances, 0, 0, axis=1)"},
    ),
    Mistake(
        "kernel_predict",
        "no_intercept",
        "theta[0] is missing from the score. It belongs to no landmark, and is simply added.",
        {"theta[0] + ": ""},
        {SCORE: "F @ theta"},
    ),
    Mistake(
        "kernel_predict",
        "threshold_half",
        "You compare the score with 0.5. A score is not a probability: the boundary is at 0.",
        {">= 0": ">= 0.5"},
    ),
    Mistake(
        "kernel_predict",
        "threshold_at_margin",
        "You ask for a score of 1, which is the edge of the street. Training aims for that, but "
        "prediction only asks which side of the middle an example is on.",
        {">= 0": ">= 1"},
    ),
    Mistake(
        "kernel_predict",
        "tie_to_zero",
        "A score of exactly 0 should predict 1.",
        {">= 0": "> 0"},
    ),
    Mistake(
        "kernel_predict",
        "labels_overwrite_scores",
        "You predict 1 for every example. Do you write the labels over the scores, in two steps? "
        "The 0s from the first step then pass the second step's test. Compare the scores once.",
        {
            f"return ({SCORE} >= 0).astype(int)": (
                f"z = {SCORE}\n    z[z < 0] = 0\n    z[z >= 0] = 1\n    return z"
            )
        },
    ),
    Mistake(
        "kernel_predict",
        "returns_scores",
        "You return the scores, or their signs. Turn each into a label, 0 or 1.",
        {" >= 0).astype(int)": ")"},
        {" >= 0).astype(int)": ")", "return (": "return np.sign("},
        {".astype(int)": " * 2 - 1"},
    ),
    *in_both_costs("kernel_svm_cost", "theta[0] + K @ a", "a @ K @ a"),
    Mistake(
        "kernel_svm_cost",
        "plain_penalty",
        "Your penalty is a plain sum of squares, as in `svm_cost`. With a kernel, K stands "
        "between the two copies of the weights.",
        {"a @ K @ a": "a @ a"},
        {"a @ K @ a": "theta @ theta"},
    ),
    Mistake(
        "kernel_svm_cost",
        "first_weight_skipped",
        SKIPPED.format("penalty"),
        {"a @ K @ a": "theta[2:] @ K[1:, 1:] @ theta[2:]"},
        {"a @ K @ a": "theta[2:] @ K @ theta[2:]"},
    ),
    Mistake(
        "kernel_svm_cost",
        "kernel_twice",
        "Your penalty squares Ka, which uses K twice. It is the dot product of Ka with a itself.",
        {"a @ K @ a": "a @ K @ K @ a"},
    ),
    Mistake(
        "kernel_svm_cost",
        "no_intercept",
        NO_INTERCEPT,
        {"theta[0] + ": ""},
    ),
    Mistake(
        "kernel_svm_cost",
        "intercept_penalised",
        "The intercept has got into your penalty, which is made of the m weights only.",
        {"a @ K @ a": "(a @ K @ a + theta[0] ** 2)"},
        {"a @ K @ a": "a @ (theta[0] + K @ a)"},
    ),
    Mistake(
        "select_c_sigma",
        "training_error",
        "You judge each model on the examples that it was trained on, which rewards overfitting. "
        "Judge it on the validation set.",
        {ERROR: "np.mean(predict(X) != y)"},
    ),
    Mistake(
        "select_c_sigma",
        "trained_on_validation",
        "The validation set must stay unseen. Train on X and y only.",
        {"train(X, y,": "train(X_val, y_val,"},
    ),
    Mistake(
        "select_c_sigma",
        "picks_the_worst",
        "You choose the pair with the most errors. Are you counting right answers, and then "
        "keeping the lowest count?",
        {"!=": "=="},
    ),
    Mistake(
        "select_c_sigma",
        "keeps_the_last",
        "You always end with the last pair. When a pair does better, remember both the pair and "
        "its error, and return what you remembered.",
        {"lowest, best = error, ": "best = "},
    ),
    Mistake(
        "select_c_sigma",
        "pairs_in_step",
        "You try the first C with the first sigma, the second with the second, and so on. Every C "
        "has to meet every sigma.",
        {"C in Cs": "C, partner in zip(Cs, sigmas)", "sigma in sigmas": "sigma in [partner]"},
    ),
    Mistake(
        "select_c_sigma",
        "returns_positions",
        "You return positions in the two lists. Return the values that stand there.",
        {"error, (C, sigma)": "error, (Cs.index(C), sigmas.index(sigma))"},
    ),
    Mistake(
        "select_c_sigma",
        "settings_swapped",
        "`train` takes C before sigma, and each must be a single value from its own list.",
        {"y, C, sigma)": "y, sigma, C)"},
    ),
    Mistake(
        "most_confident_class",
        "wrong_axis",
        "You search down the columns, or through the whole array. Each row needs its own winner.",
        {"axis=1": "axis=0"},
        {"axis=1": ""},
    ),
    Mistake(
        "most_confident_class",
        "returns_score",
        "You return the highest score. The class is the number of the column that holds it.",
        {"argmax": "max"},
    ),
    Mistake(
        "most_confident_class",
        "sign_ignored",
        "A large negative score is a confident no. Compare the scores with their signs.",
        {ARGMAX: "np.abs(scores).argmax(axis=1)"},
    ),
    Mistake(
        "most_confident_class",
        "first_positive",
        "You take the first class with a positive score. There may be several, or none, so "
        "compare the scores themselves.",
        {ARGMAX: "(scores >= 0).argmax(axis=1)"},
    ),
    Mistake(
        "most_confident_class",
        "counted_from_one",
        "Every class is one too high. Classes are counted from 0, like the columns.",
        {ARGMAX: f"{ARGMAX} + 1"},
    ),
    Mistake(
        "email_features",
        "fragments",
        'You search the text as one string, so "win" is found inside "window". Cut it into whole '
        "words first.",
        {WORDS: "text.lower()"},
        {WORDS: "text"},
    ),
    Mistake(
        "email_features",
        "capitals_missed",
        "Words with capitals are missed. Make the text small before you look for words.",
        {".lower()": ""},
        {WORDS: 're.findall("[A-Za-z]+", text)'},
    ),
    Mistake(
        "email_features",
        "split_on_spaces",
        'You split at spaces only, so "free!" is not found as "free". Anything that is not a '
        "letter separates words.",
        {WORDS: "text.lower().split()"},
        {WORDS: 'text.lower().split(" ")'},
        {WORDS: "text.split()"},
        {WORDS: r're.sub(r"[^a-z\s]", "", text.lower()).split()'},
        {WORDS: '[word.strip(".,!?()") for word in text.lower().split()]'},
        {WORDS: '[word.strip(".,!?()[]") for word in text.lower().split()]'},
    ),
    Mistake(
        "email_features",
        "digits_kept",
        'Digits stay attached to your words, so "100cash" hides "cash". Only letters make a word.',
        {"[a-z]+": "[a-z0-9]+"},
        {'"[a-z]+"': r'r"\w+"'},
    ),
    Mistake(
        "email_features",
        "range_too_wide",
        "Brackets and underscores stay attached to your words. The range `A-z` covers more than "
        "letters: six signs lie between Z and a.",
        {"[a-z]+": "[A-z]+"},
    ),
    Mistake(
        "email_features",
        "sign_kept",
        "Your pattern takes an underscore, an apostrophe or a bar for a letter. `\\w` includes the "
        "underscore, and between square brackets `|` is just one more character to match.",
        {'"[a-z]+"': r'r"[^\W\d]+"'},
        {"[a-z]+": "[a-z']+"},
        {"[a-z]+": "[a-z|A-Z]+"},
    ),
    Mistake(
        "email_features",
        "counts",
        "You count how often each word appears. The feature only says whether it does.",
        {"int(word in words)": "words.count(word)"},
    ),
    Mistake(
        "email_features",
        "one_per_word_of_text",
        "You have an entry for each word of the text. Every email needs the same n features, one "
        "for each word of the vocabulary.",
        {"word in words) for word in vocabulary": "word in vocabulary) for word in words"},
    ),
]
