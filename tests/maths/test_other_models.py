"""The S-curve and the penalised curve, against scikit-learn."""

import decimal
import math

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import helpers
from helpers.maths.logistic import Logistic
from helpers.maths.polynomial import Polynomial
from helpers.maths.step_doubling import chosen_steps


def test_the_chinstraps():
    birds = helpers.load("penguins").query("species != 'Gentoo'").dropna(subset="bill_length_mm")
    bill = birds["bill_length_mm"].to_numpy()
    model = Logistic(
        (bill - bill.mean()) / bill.std(), 1.0 * (birds["species"] == "Chinstrap").values
    )
    assert model.cost(np.zeros(2)) == pytest.approx(math.log(2))
    assert model.gradient(0, 0) == pytest.approx([-0.393444, 0.189498], abs=1e-6)
    run = helpers.minimise(model.cost, lambda w: model.gradient(*w), [0, 0], 1, 100)
    assert run.w == pytest.approx([4.203889, -1.758826], abs=1e-6)
    assert model.minimum == pytest.approx([5.73303, -2.28914], abs=1e-5)
    assert model.cost(model.minimum) == pytest.approx(0.115321, abs=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_the_logistic_minimum_is_scikit_learns(seed):
    random = np.random.RandomState(seed)
    x = random.standard_t(3, 150)
    y = 1.0 * (random.normal(0, 3) * x + random.normal() + random.logistic(size=150) > 0)
    theirs = LogisticRegression(C=1e14, tol=1e-12, solver="newton-cg").fit(x[:, None], y)
    model, p = Logistic(x, y), theirs.predict_proba(x[:, None])[:, 1]
    assert model.minimum == pytest.approx([*theirs.coef_[0], *theirs.intercept_], abs=1e-5)
    assert model.cost(model.minimum) == pytest.approx(log_loss(y, p))
    assert helpers.cross_entropy(y, p) == pytest.approx(log_loss(y, p))
    assert helpers.sigmoid(theirs.decision_function(x[:, None])) == pytest.approx(p)


@pytest.mark.parametrize("p", [1e-300, 1e-20, 1e-9, 0.3, 1 - 1e-15])
def test_cross_entropy_is_exact_however_small_the_probability(p):
    with decimal.localcontext(prec=400):
        exact = {1: -decimal.Decimal(p).ln(), 0: -(1 - decimal.Decimal(p)).ln()}
    for y, surprise in exact.items():
        assert helpers.cross_entropy([y], [p]) == pytest.approx(float(surprise), rel=1e-14, abs=0)


def test_large_values():
    assert helpers.sigmoid([-1e300, -1000, 1000, math.inf]).tolist() == [0, 0, 1, 1]
    assert helpers.sigmoid(-700) == pytest.approx(math.exp(-700), rel=1e-12, abs=0)
    assert helpers.cross_entropy([0, 1], [0, 1]) == 0
    assert helpers.cross_entropy([1], [0]) == pytest.approx(1074 * math.log(2))
    assert helpers.cross_entropy([0], [1]) == pytest.approx(53 * math.log(2))
    backward = Logistic(np.array([-1.0, 1.0]), np.array([0.0, 1.0]))
    assert backward.cost(np.array([-1e6, 0])) == 1e6
    assert backward.gradient(-1e6, 0) == [-1, 0]


@pytest.mark.parametrize(
    ("y", "p", "message"),
    [
        ([0, 1], [[0.5], [0.5]], "one probability for each"),
        ([0.2, 0.9], [0, 1], "The answers come first"),
        ([0, 1], [-2, 3], "use sigmoid first"),
    ],
)
def test_cross_entropy_refuses(y, p, message):
    with pytest.raises(ValueError, match=message):
        helpers.cross_entropy(y, p)


@pytest.mark.parametrize("degree", [1, 4, 12])
@pytest.mark.parametrize("penalty", [0.001, 0.5])
def test_a_penalised_descent_ends_at_scikit_learns_ridge(degree, penalty):
    random = np.random.RandomState(degree)
    x, new_x = random.uniform(-30, 50, (2, 20))
    y = 5 + np.sin(x / 10) + random.normal(0, 0.25, 20)
    powers = PolynomialFeatures(degree, include_bias=False)
    theirs = make_pipeline(powers, StandardScaler(), Ridge(20 * penalty)).fit(x[:, None], y)
    model = Polynomial(x, y, degree)
    w = chosen_steps(model.bowl(penalty), np.zeros(degree + 1), 0.05, np.array([10**6]))[:, 0]
    assert model.table(new_x) @ w == pytest.approx(theirs.predict(new_x[:, None]))
