"""The reference figures of each lesson, which were computed apart from this package."""

import numpy as np
import pytest
from pytest import approx

import helpers
from helpers.maths.bowl import Bowl
from helpers.maths.inputs import as_points
from tests.reference import FIVE, HOUSES, SCORES

PENGUIN_FEATURES = ["flipper_length_mm", "bill_length_mm", "bill_depth_mm"]


def test_01_costs_and_best_house_line():
    assert helpers.mse(*FIVE, 0, 0) == 89
    m, b = helpers.least_squares(*HOUSES)
    assert (m, b) == approx((135.787671, 180616.438), rel=1e-8)
    assert helpers.mse(*HOUSES, m, b) == approx(186_815_068.5, abs=0.05)
    assert m * 3300 + b == approx(628_715.75, abs=0.005)


def test_02_sweep():
    left = [74.66667, 54.85714, 38.09524, 24.38095, 13.71429, 6.09524, 1.52381]
    costs = [helpers.mse([1, 2, 3], [1, 2, 3], w, 0) for w in np.linspace(-3, 5, 15)]
    assert costs == approx([*left, 0, *reversed(left)], abs=5e-6)


@pytest.mark.parametrize("start", [-300, 0, 22.153106, 300])
def test_02_any_start_reaches_five_thirds(start):
    run = helpers.descend([1, 2, 3, 4], [1, 3, 5, 7], 0.005, 300, start=(start, 0), intercept=False)
    assert (run.m, run.b, run.cost) == approx((5 / 3, 0, 1 / 6))


def test_02_path():
    start = (22.153106, 0)
    run = helpers.descend([1, 2, 3, 4], [1, 3, 5, 7], 0.005, 51, start=start, intercept=False)
    assert run.history.cost[0] == approx(3147.873, abs=5e-4)
    assert list(run.history.m[[1, 11, 51]]) == approx([20.616623, 10.35678, 2.050988], rel=3e-7)


def test_03_slow_rate():
    history = helpers.descend(*FIVE, 0.001, 1000).history
    assert list(history.loc[1]) == approx([0.062, 0.018, 84.881304], rel=1e-12)
    assert history.cost[999] == approx(0.47797941992396514, rel=1e-12)
    assert list(history.loc[1000])[:2] == approx([2.448699722825159, 1.3800516285429847], rel=1e-12)


def test_03_fast_rate():
    run = helpers.descend(*FIVE, 0.08, 10_000)
    assert list(run.history.loc[1]) == approx([4.96, 1.44, 71.1056], rel=1e-12)
    assert list(run.history.loc[20])[:2] == approx(
        [2.090471617540917, 1.611567833948162], rel=1e-12
    )
    assert (run.m, run.b) == approx((2, 3), rel=1e-12)


@pytest.mark.parametrize(
    ("rate", "steps", "before", "after"),
    [
        (0.08, 100, 0.0041206, 0.00390071),
        (0.08, 50, 0.065281, 0.0615979),
        (0.04, 50, 0.247353, 0.240708),
        (0.04, 100, 0.0633836, 0.0616808),
        (0.04, 200, 0.00416193, 0.00405012),
        (0.02, 600, 0.000277177, 0.000273441),
        (0.04, 600, 7.7369e-08, 7.52905e-08),
        (0.09, 100, 2.64051e12, 3.36911e12),
    ],
)
def test_04_table(rate, steps, before, after):
    costs = helpers.descend(*FIVE, rate, steps).history.cost
    assert list(costs[-2:]) == approx([before, after], rel=1e-5)


def test_04_limit_and_claims():
    assert helpers.learning_rate_limit(FIVE[0]) == approx(0.0845241, abs=5e-8)
    assert 2 / helpers.learning_rate_limit(FIVE[0]) == approx(23.661904, abs=5e-7)
    assert helpers.descend(*FIVE, 0.08, 20).cost == approx(1.264, abs=5e-4)
    assert helpers.descend(*FIVE, 0.04, 40).cost == approx(0.316, abs=5e-4)
    for rate in (0.02, 0.05, 0.08):
        assert (np.diff(helpers.descend(*FIVE, rate, 600).history.cost) < 0).all()


def test_04_and_05_curvatures():
    assert Bowl.of(as_points(*FIVE)).curvatures == approx([23.661904, 0.338096], abs=5e-7)
    steep, flat = Bowl.of(as_points(*SCORES)).curvatures
    assert steep / flat == approx(82_498, abs=0.5)


def test_05_test_scores():
    scores = helpers.load("test_scores")
    x, y = scores["math"], scores["cs"]
    assert x.corr(y) == approx(0.948186, abs=5e-7)
    assert helpers.least_squares(x, y) == approx((1.01773624, 1.91521931), abs=5e-9)
    assert helpers.learning_rate_limit(x) == approx(0.000211196, abs=5e-10)
    run = helpers.descend(x, y, 0.0002, 415_533)
    assert (run.m, run.b, run.cost) == approx(
        (1.0177381667793, 1.91508261343, 31.6045113346), rel=1e-10
    )
    assert run.status == "converged"


@pytest.mark.parametrize(("tolerance", "b"), [(1e-6, 0.018), (1e-9, 1.806), (1e-12, 1.912)])
def test_05_a_flat_cost_is_not_a_minimum(tolerance, b):
    run = helpers.descend(*SCORES, 0.0002, 1_000_000, tolerance=tolerance)
    assert (run.status, run.b) == ("stalled", approx(b, abs=5e-4))


def test_05_stopping_rules_at_both_ends():
    early = helpers.descend(*SCORES, 0.0002, 1_000_000, tolerance=1e-6)
    assert 70 < early.steps < 90
    x = np.array(SCORES[0])
    assert np.abs((early.m - 1.01773624) * x + early.b - 1.91521931).max() < 1
    late = helpers.descend(*SCORES, 0.0002, 1_000_000, tolerance=1e-20)
    assert late.status == "converged" and late.steps < 1_000_000


def test_06_house_limit():
    assert helpers.learning_rate_limit(HOUSES[0]) == approx(9.0975e-08, abs=5e-13)


@pytest.mark.parametrize("data", [HOUSES, SCORES])
def test_06_one_step_once_standardised(data):
    x, y = np.array(data)
    run = helpers.descend((x - x.mean()) / x.std(), y, 0.5, 1)
    m = run.m / x.std()
    assert run.status == "converged"
    assert [m, run.b - m * x.mean()] == approx(np.polyfit(x, y, 1), rel=1e-10)


def test_07_seeded_samples():
    x = np.random.default_rng(0).integers(0, 20, 1000)
    assert helpers.learning_rate_limit(x) == approx(0.008, abs=5e-4)
    assert helpers.descend(x, 2 * x - 1, 0.01, 1000).status == "diverged"
    run = helpers.descend(x, 2 * x - 1, 0.005, 1000)
    assert (run.m, run.b) == approx((1.99, -0.91), abs=0.015)


def test_07_penguins():
    penguins = helpers.load("penguins")
    model = helpers.fit(penguins[PENGUIN_FEATURES], penguins["body_mass_g"])
    assert model.m == approx([50.26922, 4.16182, 20.04953], abs=5e-6)
    assert (model.b, model.skipped) == (approx(-6424.7647, abs=5e-5), 2)


@pytest.mark.parametrize(("momentum", "steps"), [(0, 251), (0.8, 84)])
def test_08_steps_until_the_cost_stays_low(momentum, steps):
    costs = helpers.descend(*FIVE, 0.08, 1000, momentum=momentum).history.cost
    assert costs[costs >= 1e-6].index[-1] + 1 == steps


def test_11_only_gaps_in_the_chosen_columns_count():
    penguins = helpers.load("penguins")
    model = helpers.fit(penguins["flipper_length_mm"], penguins["body_mass_g"])
    assert (model.m, model.b) == approx((49.685566, -5780.8314), rel=2e-8)
    complete = penguins.dropna()
    wrong = helpers.fit(complete["flipper_length_mm"], complete["body_mass_g"])
    assert wrong.m == approx(50.153, abs=5e-4)
