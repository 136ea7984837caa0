"""Week 1's known wrong answers."""

from grader.reference import Mistake

LINE = "theta0 + theta1 * x"
ERRORS = "line(x, theta0, theta1) - y"
SLOPES = "slope0, slope1 = line_gradient(x, y, theta0, theta1)\n"
STEP0 = "theta0 = theta0 - alpha * slope0\n"
LEFT = "np.sum((y_pred - y) ** 2)"
TOTAL = "np.sum((np.mean(y) - y) ** 2)"

MISTAKES = [
    Mistake(
        "line",
        "parameters_swapped",
        "The two parameters have changed places. theta1 is the slope, so it is the one that "
        "meets x.",
        {LINE: "theta1 + theta0 * x"},
    ),
    Mistake(
        "line",
        "intercept_dropped",
        "Your line always passes through 0. At x = 0 its height should be theta0.",
        {LINE: "theta1 * x"},
    ),
    Mistake(
        "line",
        "both_multiplied",
        "The intercept is multiplied by x as well. It is the same for every x, and is only added.",
        {LINE: "(theta0 + theta1) * x"},
    ),
    Mistake(
        "line",
        "product_without_star",
        "Python never multiplies unasked. It reads `a(b)` as a call to a function named a, so "
        "write the `*`.",
        {"theta1 * x": "theta1(x)"},
    ),
    Mistake(
        "line",
        "one_prediction",
        "You return the prediction for one example. Is there an index, or a `return` inside a "
        "loop?\nArithmetic on the whole array gives them all at once.",
        {"* x": "* x[0]"},
        {"* x": "* x[-1]"},
    ),
    Mistake(
        "line",
        "example_numbers",
        "You use the numbers of the worked example. The function has to work for whichever theta0 "
        "and theta1 it is given.",
        {LINE: "4 + 0.2 * x"},
    ),
    Mistake(
        "line_cost",
        "times_m",
        "You multiply by m where you should divide by it.\n"
        "Python reads `/2*m` from left to right: halve, then multiply by m. What would make 2m "
        "one denominator?",
        {"/ (2 * m)": "/2*m"},
        detail="Your cost is {m}² times too large, and this case has m = {m} examples.",
    ),
    Mistake(
        "line_cost",
        "no_half",
        "Your cost is twice too large. Look at the 2 in the formula's denominator.",
        {"(2 * m)": "m"},
    ),
    Mistake(
        "line_cost",
        "not_averaged",
        "Your cost grows with the number of examples. J is an average over them.",
        {"(2 * m)": "2"},
        {" / (2 * m)": ""},
    ),
    Mistake(
        "line_cost",
        "averaged_twice",
        "You divide by m twice. `np.mean` has already done it once.",
        {"np.sum": "np.mean"},
    ),
    Mistake(
        "line_cost",
        "square_of_sum",
        "You add the errors and then square, so misses up and down cancel. Square each one first.",
        {"np.sum(errors**2)": "np.sum(errors) ** 2"},
    ),
    Mistake(
        "line_cost",
        "not_squared",
        "The errors are added up without being squared. A power is written with two stars.",
        {"errors**2": "errors"},
        {"errors**2": "np.abs(errors)"},
        {"errors**2": "errors * 2"},
    ),
    Mistake(
        "line_cost",
        "only_target_squared",
        "Only y is squared. A power comes before a subtraction, unless brackets say otherwise.",
        {"- y": "- y**2", "errors**2": "errors"},
    ),
    Mistake(
        "line_cost",
        "column_minus_vector",
        "A column, shape (m, 1), meets a flat vector, shape (m,), so NumPy compares every "
        "prediction with every target.\nPrint the shape of your errors, and keep both flat.",
        {"- y": "- y[:, None]"},
    ),
    Mistake(
        "line_cost",
        "penguins_counted",
        "You divide by the number of penguins, 342. Other data has another m, so read it from "
        "the arguments.",
        {"len(y)": "342"},
    ),
    Mistake(
        "line_cost",
        "first_example_skipped",
        "The first example is left out. The formula counts from 1, but Python counts from 0.",
        {"errors**2": "errors[1:] ** 2"},
    ),
    Mistake(
        "line_cost",
        "last_example_only",
        "Only the last example counts. In a loop, add each square to the total so far, and start "
        "that total before the loop.",
        {"errors**2": "errors[-1] ** 2"},
    ),
    Mistake(
        "line_cost",
        "line_not_called",
        "`line` gives its predictions only when you call it with all three arguments: x and both "
        "parameters.",
        {"line(x, theta0, theta1)": "line"},
        {"line(x, theta0, theta1)": "line(x)"},
    ),
    Mistake(
        "line_gradient",
        "not_averaged",
        "You add over the examples. Each slope is their average.",
        {"np.mean": "np.sum"},
        detail="Your slopes are {m} times too large, and this case has m = {m} examples.",
    ),
    Mistake(
        "line_gradient",
        "half_kept",
        "Your slopes are half the right size. Differentiating the square gives a 2, which "
        "cancels the one in the cost.",
        {ERRORS: f"({ERRORS}) / 2"},
    ),
    Mistake(
        "line_gradient",
        "points_downhill",
        "Both signs are flipped. An error is prediction minus target. The square hid the order "
        "in the cost, but here it matters.",
        {ERRORS: "y - line(x, theta0, theta1)"},
    ),
    Mistake(
        "line_gradient",
        "feature_left_out",
        "Your two slopes are the same. In the one for theta1, each error is weighed by its x.",
        {"errors * x": "errors"},
    ),
    Mistake(
        "line_gradient",
        "multiplied_too_late",
        "You average the errors before x comes in. Multiply each error by its own x first.",
        {"np.mean(errors * x)": "np.mean(errors) * np.mean(x)"},
        {"np.mean(errors * x)": "np.mean(errors) * np.sum(x)"},
        {"np.mean(errors * x)": "np.mean(errors) * x"},
    ),
    Mistake(
        "line_gradient",
        "brackets_missing",
        "Only y is multiplied by x. It should be the whole error, so that needs brackets.",
        {"errors * x": f"{ERRORS} * x"},
    ),
    Mistake(
        "line_gradient",
        "errors_squared",
        "The errors are still squared. What is the derivative of a square?",
        {ERRORS: f"({ERRORS}) ** 2"},
    ),
    Mistake(
        "line_gradient",
        "cost_for_errors",
        "You start from the cost, which is one number. The slopes need the errors, one for each "
        "example.",
        {ERRORS: "line_cost(x, y, theta0, theta1)"},
    ),
    Mistake(
        "line_gradient",
        "nudged",
        "A nudge only comes close to the slope. Use the two formulas, which are exact.",
        {
            "np.mean(errors),": "(line_cost(x, y, theta0 + 1e-4, theta1) - J) / 1e-4,",
            "np.mean(errors * x)": "(line_cost(x, y, theta0, theta1 + 1e-4) - J) / 1e-4",
            f"errors = {ERRORS}": "J = line_cost(x, y, theta0, theta1)",
        },
    ),
    Mistake(
        "fit_line",
        "not_simultaneous",
        "You change theta0 and then measure the slope for theta1, from a place that has already "
        "moved.\nGet both slopes first, and then change both parameters.",
        {STEP0: f"{STEP0}        {SLOPES}"},
    ),
    Mistake(
        "fit_line",
        "climbs",
        "Your steps go uphill. A positive slope means that J grows that way, so go the other way.",
        {"- alpha": "+ alpha"},
    ),
    Mistake(
        "fit_line",
        "gradient_not_renewed",
        "The first step is right, and the later ones repeat it. The slopes change as you move, "
        "so measure them again in every pass.",
        {f"        {SLOPES}": "", "    for _": f"    {SLOPES}    for _"},
    ),
    Mistake(
        "fit_line",
        "one_step_only",
        "You get no further than the first step. Check the indentation: the updates belong inside "
        "the loop, the starting values before it, and the `return` after it.",
        {"    return": "        return"},
    ),
    Mistake(
        "fit_line",
        "steps_miscounted",
        "You are one step out. `range(3)` gives 0, 1 and 2, which is three passes.",
        {"range(n_iters)": "range(1, n_iters)"},
        {"range(n_iters)": "range(n_iters + 1)"},
    ),
    Mistake(
        "fit_line",
        "rate_left_out",
        "Your steps are as long as the slopes themselves. The learning rate should scale them.",
        {"alpha * ": ""},
    ),
    Mistake(
        "fit_line",
        "divided_by_m_twice",
        "Your steps are m times too short. `line_gradient` has already divided by m.",
        {"alpha *": "alpha / len(y) *"},
    ),
    Mistake(
        "fit_line",
        "steps_fixed",
        "You take the same number of steps whatever you are asked for. That number is n_iters.",
        {"range(n_iters)": "range(5)"},
        {"range(n_iters)": "range(100)"},
    ),
    Mistake(
        "fit_line",
        "range_missing",
        "A `for` loop cannot run over a single number. `range` turns the number into that many "
        "passes.",
        {"range(n_iters)": "n_iters"},
    ),
    Mistake(
        "fit_line",
        "no_start",
        "The parameters have no value yet when the first step needs them. Start both at 0, inside "
        "the function and before the loop.",
        {"    theta0, theta1 = 0.0, 0.0\n": ""},
    ),
    Mistake(
        "fit_line",
        "slopes_returned",
        "You return the last two slopes. The result is the two parameters.",
        {"return theta0, theta1": "return slope0, slope1"},
    ),
    Mistake(
        "r_squared",
        "share_left",
        "You have the share of the squared error that is left. R² is the share that has gone.",
        {"1 - ": ""},
    ),
    Mistake(
        "r_squared",
        "upside_down",
        "The fraction is upside down. The model's errors go on top.",
        {"left / total": "total / left"},
    ),
    Mistake(
        "r_squared",
        "baseline_from_predictions",
        "Your denominator uses y_pred. It scores the guess that needs no model, the mean of the "
        "targets, against those targets.",
        {"np.mean(y)": "np.mean(y_pred)"},
        {"np.mean(y) - y": "np.mean(y) - y_pred"},
        {"np.mean(y) - y": "np.mean(y_pred) - y_pred"},
    ),
    Mistake(
        "r_squared",
        "mean_against_sum",
        "One side of the fraction is a mean and the other is a sum. Either will do, if both match.",
        {LEFT: "np.mean((y_pred - y) ** 2)"},
        {TOTAL: "np.var(y)"},
    ),
    Mistake(
        "r_squared",
        "mean_left_out",
        "Your denominator measures the targets from 0. Measure them from their mean.",
        {TOTAL: "np.sum(y**2)"},
    ),
    Mistake(
        "r_squared",
        "brackets_too_wide",
        "The 1 is divided too. Work out the fraction first, and then take it from 1.",
        {"1 - left": "(1 - left)"},
    ),
    Mistake(
        "r_squared",
        "best_line_only",
        "That formula equals R² for the best line only. For other predictions, such as ones that "
        "are all too high, you need the errors themselves.",
        {"1 - left / total": "np.corrcoef(y, y_pred)[0, 1] ** 2"},
        {"1 - left / total": "np.sum((y_pred - np.mean(y)) ** 2) / total"},
    ),
    Mistake(
        "r_squared",
        "result_squared",
        "You square the result. The ² is only part of the name, and the formula gives R² as it "
        "stands.",
        {"1 - left / total": "(1 - left / total) ** 2"},
    ),
]
