"""How each published value of the original exercises is reached with this course's solutions.

Each function is named after a value's id, and takes the folder of the original data files.
The conventions that a value depends on, such as ddof or pixel order, are kept here.
"""

from functools import cache

import numpy as np
from PIL import Image
from scipy.io import loadmat
from scipy.optimize import minimize

from course_utils import load_table, train_svm
from course_utils.checking.key import stored_weeks
from course_utils.models.linear import fit_logistic, fit_ridge
from grader.reference import reference


class Solutions:
    def __getattr__(self, name):
        return reference(stored_weeks()[name]).function(name)


ours = Solutions()


def percent(predicted, y):
    return 100 * np.mean(predicted == np.ravel(y))


def with_sample_deviation(X):
    """Scale as Octave does, with m - 1 below the line."""
    _, mu, sigma = ours.feature_normalize(X)
    sigma = sigma * np.sqrt(len(X) / (len(X) - 1))
    return lambda rows: (rows - mu) / sigma


def table(data, name):
    X, y = load_table(data / name, target=-1)
    return ours.add_intercept(X), y


def ex1_cost_zero(data):
    X, y = table(data, "ex1data1.txt")
    return ours.line_cost(X[:, 1], y, 0, 0), ours.linear_cost(X, y, np.zeros(2))


def ex1_gd_theta(data):
    X, y = table(data, "ex1data1.txt")
    by_line = list(ours.fit_line(X[:, 1], y, 0.01, 1500)[:2])
    return by_line, ours.gradient_descent(X, y, np.zeros(2), 0.01, 1500)[0]


def ex1_profit(data):
    return 10_000 * ours.line(np.array([3.5, 7]), *ex1_gd_theta(data)[0])


def ex1_price(data):
    X, y = table(data, "ex1data2.txt")
    scaled, mu, sigma = ours.feature_normalize(X[:, 1:])
    theta, _ = ours.gradient_descent(ours.add_intercept(scaled), y, np.zeros(3), 0.5, 500)
    by_descent = ours.predict_price(np.array([[1650, 3]]), theta, mu, sigma)[0]
    return by_descent, ours.normal_equation(X, y) @ [1, 1650, 3]


def exams(data):
    return table(data, "ex2data1.txt")


def ex2_cost_zero(data):
    return ours.logistic_cost(*exams(data), np.zeros(3))


def ex2_grad_zero(data):
    return ours.logistic_gradient(*exams(data), np.zeros(3))


def ex2_cost_test(data):
    return ours.logistic_cost(*exams(data), np.array([-24, 0.2, 0.2]))


def ex2_grad_test(data):
    return ours.logistic_gradient(*exams(data), np.array([-24, 0.2, 0.2]))


def ex2_opt_theta(data):
    return fit_logistic(*exams(data))


def ex2_opt_cost(data):
    return ours.logistic_cost(*exams(data), ex2_opt_theta(data))


def ex2_prob(data):
    return ours.sigmoid(ex2_opt_theta(data) @ [1, 45, 85])


def ex2_acc(data):
    X, y = exams(data)
    return percent(ours.predict_class(X, ex2_opt_theta(data)), y)


def chips(data):
    X, y = table(data, "ex2data2.txt")
    return ours.map_features(X[:, 1], X[:, 2], 6), y


def ex2_reg_cost_zeros(data):
    return ours.logistic_cost_reg(*chips(data), np.zeros(28), 1)


def ex2_reg_grad_zeros(data):
    return ours.logistic_gradient_reg(*chips(data), np.zeros(28), 1)[:5]


def ex2_reg_cost_ones_l1(data):
    return ours.logistic_cost_reg(*chips(data), np.ones(28), 1)


def ex2_reg_grad_ones_l1(data):
    return ours.logistic_gradient_reg(*chips(data), np.ones(28), 1)[:5]


def ex2_reg_acc(data):
    X, y = chips(data)
    return percent(ours.predict_class(X, fit_logistic(X, y, 1)), y)


def five_examples():
    X = ours.add_intercept(np.arange(1, 16).reshape(5, 3, order="F") / 10)
    return X, np.array([1, 0, 1, 0, 1]), np.array([-2.0, -1, 1, 2]), 3


def ex3_cost(data):
    return ours.logistic_cost_reg(*five_examples())


def ex3_grad(data):
    return ours.logistic_gradient_reg(*five_examples())


@cache
def digits(data):
    """Pixels run down the columns, and the last output unit, which means 0, is moved first."""
    sheet = np.array(Image.open(data / "opencv_digits.png").convert("L")) / 255
    X = sheet.reshape(50, 20, 100, 20).transpose(0, 2, 3, 1).reshape(5000, 400)
    weights = loadmat(data / "ex4weights.mat")
    return X, np.repeat(np.arange(10), 500), weights["Theta1"], np.roll(weights["Theta2"], 1, 0)


def ex3_nn_acc(data):
    X, y, *weights = digits(data)
    return percent(ours.nn_predict(X, *weights), y)


def ex3_ova_acc(data):
    cost, gradient = ours.logistic_cost_reg, ours.logistic_gradient_reg

    def fit(X, y):
        return minimize(
            lambda theta: (cost(X, y, theta, 0.1), gradient(X, y, theta, 0.1)),
            np.zeros(X.shape[1]),
            jac=True,
            method="CG",
            options={"maxiter": 50},
        ).x

    X, y = ours.add_intercept(digits(data)[0]), digits(data)[1]
    return percent(ours.predict_one_vs_all(X, ours.one_vs_all(fit, X, y, 10)), y)


def ex4_cost_l0(data):
    return ours.nn_cost(*digits(data), 0)


def ex4_cost_l1(data):
    return ours.nn_cost(*digits(data), 1)


def ex4_penalty_l1(data):
    return ex4_cost_l1(data) - ex4_cost_l0(data)


def ex4_penalty_l3(data):
    return ours.nn_cost(*digits(data), 3) - ex4_cost_l0(data)


def ex4_sigmoid_grad(data):
    return ours.sigmoid_gradient(0.0)


def ex5_cost(data):
    dam = loadmat(data / "ex5data1.mat", squeeze_me=True)
    return ours.ridge_cost(ours.add_intercept(dam["X"]), dam["y"], np.ones(2), 1)


def ex5_test_error(data):
    dam = loadmat(data / "ex5data1.mat", squeeze_me=True)
    powers = [ours.polynomial_features(dam[name], 8) for name in ("X", "Xtest")]
    X, X_test = map(ours.add_intercept, map(with_sample_deviation(powers[0]), powers))
    return ours.ridge_cost(X_test, dam["ytest"], fit_ridge(X, dam["y"], 3), 0)


def ex6_kernel(data):
    return ours.gaussian_kernel(np.array([1, 2, 1]), np.array([0, 4, -1]), 2)


@cache
def spam_filter(data):
    mail = loadmat(data / "spamTrain.mat")  # uint8, and y a column, just as they load
    return train_svm(mail["X"], mail["y"], C=0.1), mail


def ex6_spam_train(data):
    model, mail = spam_filter(data)
    return percent(model.predict(mail["X"]), mail["y"])


def ex6_spam_test(data):
    mail = loadmat(data / "spamTest.mat")
    return percent(spam_filter(data)[0].predict(mail["Xtest"]), mail["ytest"])


def ex7_closest(data):
    X = loadmat(data / "ex7data2.mat")["X"]
    return ours.closest_centroids(X, np.array([[3, 3], [6, 2], [8, 5]]))[:3]


def principal(data):
    """Return the scaled points, and the directions signed so that each starts negative."""
    X = loadmat(data / "ex7data1.mat")["X"]
    X = with_sample_deviation(X)(X)
    U, _ = ours.pca(X)
    return X, -U * np.sign(U[0])


def ex7_pc1(data):
    return principal(data)[1][:, 0]


def ex7_project(data):
    return ours.project(*principal(data), 1)[0, 0]


def ex7_recover(data):
    X, U = principal(data)
    return ours.recover(ours.project(X, U, 1), U)[0]


def detector(data, name):
    """Return the best of 1,001 evenly spaced thresholds, its F1, and the training densities."""
    servers = loadmat(data / name, squeeze_me=True)
    model = ours.fit_gaussian(servers["X"])
    p_val = ours.gaussian_density(servers["Xval"], *model)
    grid = np.linspace(p_val.min(), p_val.max(), 1001)
    scores = [ours.precision_recall_f1(servers["yval"], 1 * (p_val < each))[2] for each in grid]
    epsilon, f1 = grid[np.argmax(scores)], max(scores)
    # The course's answer tries every density, so it may find a better threshold than the grid's.
    assert ours.select_threshold(servers["yval"], p_val)[1] >= f1 - 1e-12
    return epsilon, f1, ours.gaussian_density(servers["X"], *model)


def ex8_eps_1(data):
    return detector(data, "ex8data1.mat")[0]


def ex8_f1_1(data):
    return detector(data, "ex8data1.mat")[1]


def ex8_eps_2(data):
    return detector(data, "ex8data2.mat")[0]


def ex8_f1_2(data):
    return detector(data, "ex8data2.mat")[1]


def ex8_outliers(data):
    epsilon, _, p = detector(data, "ex8data2.mat")
    return np.sum(p < epsilon)


def ex8_cofi(data):
    ratings, learnt = loadmat(data / "ex8_movies.mat"), loadmat(data / "ex8_movieParams.mat")
    Y, R = ratings["Y"][:5, :4], ratings["R"][:5, :4]
    return ours.cofi_cost(learnt["X"][:5, :3], learnt["Theta"][:4, :3], Y, R, 0)
