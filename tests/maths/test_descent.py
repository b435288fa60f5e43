import math
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import helpers
from helpers.maths import history, step_doubling
from helpers.maths.bowl import Bowl
from helpers.maths.inputs import as_points
from tests.reference import FIVE, HOUSES, SCORES, plain_loop


def random_problem(seed):
    random = np.random.default_rng(seed)
    rows, features = random.integers(1, 40), random.integers(1, 5)
    scale = 10 ** random.uniform(-3, 3, features)
    x = (random.normal(size=(rows, features)) + random.normal(size=features) * 3) * scale
    y = x @ random.normal(size=features) + random.normal(size=rows) + 5
    intercept = bool(seed % 3)
    design = np.column_stack([x, np.full(rows, float(intercept))])
    limit = 1 / np.linalg.eigvalsh(design.T @ design / rows).max()
    start = (random.normal(size=features), random.normal() * intercept)
    return random, x, y, limit, {"start": start, "intercept": intercept}


def assert_same_path(actual, expected):
    scale = np.abs(expected).max(axis=0) + 1e-300
    np.testing.assert_allclose(np.asarray(actual) / scale, expected / scale, rtol=0, atol=1e-9)


@pytest.mark.parametrize("seed", range(120))
def test_fast_path_takes_the_plain_loops_steps(seed):
    random, x, y, limit, options = random_problem(seed)
    momentum = random.uniform(0, 0.95) if seed % 2 else 0.0
    share, steps = random.uniform(0.01, 1.1), int(random.integers(0, 200))
    rate = share * limit * (1 + momentum)
    run = helpers.descend(x, y, rate, steps, momentum=momentum, **options)
    assert_same_path(run.history, plain_loop(x, y, rate, steps, momentum=momentum, **options))
    assert (run.status == "diverged") == (share >= 1)
    assert helpers.learning_rate_limit(x, intercept=options["intercept"]) == approx(limit)


@pytest.mark.parametrize(("data", "rate"), [(SCORES, 0.0002), (HOUSES, 9e-8)])
def test_fast_path_over_several_longest_leaps(data, rate):
    steps = 3 * step_doubling.LONGEST_LEAP + 5
    actual = helpers.descend(*data, rate, steps).history
    np.testing.assert_allclose(actual, plain_loop(*data, rate, steps), rtol=1e-9)


@pytest.mark.parametrize("seed", range(20))
def test_chosen_steps_match_the_plain_loop(seed):
    random, x, y, limit, options = random_problem(seed)
    steps = np.sort(random.integers(0, 500, 12))
    bowl = Bowl.of(as_points(x, y), options["intercept"])
    actual = step_doubling.chosen_steps(bowl, np.append(*options["start"]), 0.9 * limit, steps)
    assert_same_path(actual.T, plain_loop(x, y, 0.9 * limit, 500, **options)[steps, :-1])


@pytest.mark.parametrize("seed", range(30))
def test_mini_batches_reshuffle_at_each_pass(seed):
    random, x, y, limit, options = random_problem(seed)
    size = int(random.integers(1, len(y) + 1))

    def batches():
        shuffler = np.random.default_rng(seed)
        while True:
            yield from np.split(shuffler.permutation(len(y)), range(size, len(y), size))

    options["momentum"] = 0.5 * (seed % 2)
    run = helpers.descend(x, y, limit / 20, 300, batch_size=size, seed=seed, **options)
    assert_same_path(run.history, plain_loop(x, y, limit / 20, 300, batches=batches(), **options))


def test_seed_decides_the_shuffles():
    def end(**seed):
        return helpers.descend(*SCORES, 1e-5, 50, batch_size=2, **seed).m

    assert end() == end()
    assert end(seed=1) == end(seed=1) != end(seed=2)


def test_many_rows_are_summarised_block_by_block():
    random = np.random.default_rng(0)
    x = random.normal(3, 1, 20_000)
    y = 2 * x + random.normal(size=len(x))
    assert_same_path(helpers.descend(x, y, 0.05, 20).history, plain_loop(x, y, 0.05, 20))


@pytest.mark.parametrize(
    ("x", "columns"),
    [
        ([1, 2, 4], ["m"]),
        (pd.Series([1, 2, 4], name="a"), ["m"]),
        ([[1], [2], [4]], ["m_0"]),
        (pd.DataFrame({"a": [1, 2, 4], "c": [0, 1, 0]}), ["m_a", "m_c"]),
    ],
)
def test_history_layout(x, columns):
    run = helpers.descend(x, [3, 4, 8], 0.01, 7)
    assert list(run.history.columns) == [*columns, "b", "cost"]
    assert (run.history.index.name, list(run.history.index)) == ("step", list(range(8)))
    assert isinstance(run.m, float if columns == ["m"] else np.ndarray)


@pytest.mark.parametrize("rate", [0.09, 1, 1e10, 1e200, 1e308])
@pytest.mark.parametrize(
    "options", [{}, {"momentum": 0.01}, {"batch_size": 1}, {"tolerance": 1e-9}]
)
def test_a_diverging_run_ends_before_overflow(rate, options):
    run = helpers.descend(*FIVE, max(rate, 0.3 * ("batch_size" in options)), 100_000, **options)
    assert run.status == "diverged"
    assert run.steps == len(run.history) - 1 < 100_000
    assert np.isfinite(run.history.to_numpy()).all()


def test_the_limit_itself_diverges_even_from_the_minimum():
    limit = helpers.learning_rate_limit(FIVE[0])
    assert helpers.descend(*FIVE, limit, 3, start=(2, 3)).status == "diverged"
    assert helpers.descend(*FIVE, limit * 0.999, 100_000).status == "converged"
    assert helpers.descend([-1, 1], [0, 4], 1, 10).status == "diverged"


def test_momentum_widens_the_limit():
    assert helpers.descend(*FIVE, 0.15, 5000, momentum=0.8).status == "converged"
    assert helpers.descend(*FIVE, 0.153, 5, momentum=0.8).status == "diverged"


def test_a_least_cost_with_a_wrong_intercept_is_not_converged():
    years = np.arange(1970.0, 2020)
    y = 800 * years + 10
    run = helpers.descend(years, y, 2e-7, 1000)
    assert run.cost < 1e-10 * y.var() and run.b == approx(0.4, abs=0.01)
    assert run.status == "unfinished"


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1, 2, 3], [2, 4, 6]),
        ([1, 2, 3], [7, 7, 7]),
        ([1, 2, 3], [0, 0, 0]),
        ([2, 2, 2], [1, 2, 6]),
        ([[1, 1], [2, 2], [3, 3]], [1, 5, 6]),
        ([2], [5]),
    ],
)
def test_converges_on_zero_parameters_constant_y_and_tied_lines(x, y):
    assert helpers.descend(x, y, 0.05, 20_000).status == "converged"


def test_mini_batch_statuses():
    assert helpers.descend(*FIVE, 0.01, 20_000, batch_size=1).status == "converged"
    assert helpers.descend(*FIVE, 0.01, 50, batch_size=1, start=(2, 3)).status == "converged"
    assert helpers.descend(*SCORES, 1e-4, 2000, batch_size=1).status == "unfinished"
    assert helpers.descend(*FIVE, 0.09, 3, batch_size=99).status == "diverged"


@pytest.mark.parametrize("tolerance", [1e-2, 1e-5, 1e-7])
def test_tolerance_stops_where_isclose_does(tolerance):
    x, y = [1, 2, 4, 5], [3, 4, 8, 7]
    costs = plain_loop(x, y, 0.01, 3000)[:, -1]
    due = next(k for k in range(1, 3001) if math.isclose(*costs[k - 1 : k + 1], rel_tol=tolerance))
    assert helpers.descend(x, y, 0.01, 3000, tolerance=tolerance).steps == due


def test_cost_keeps_its_digits_far_from_zero():
    x = np.arange(5.0)
    run = helpers.descend(x, 1e9 + 2 * x + [0.5, -0.5, 0, -0.5, 0.5], 0.1, 5000)
    assert run.cost == approx(0.2, rel=1e-9)


@pytest.mark.parametrize(
    ("rate", "steps", "options", "words"),
    [
        (0.09, 5, {}, "diverged: .* below 0.0845241"),
        (0.08, 5000, {}, "converged: "),
        (0.001, 5000, {"tolerance": 0.01}, "stalled: .*smaller tolerance"),
        (0.001, 5, {}, "unfinished: .*more"),
    ],
)
def test_a_shown_run_explains_itself(rate, steps, options, words):
    shown = repr(helpers.descend(*FIVE, rate, steps, **options))
    assert re.search(words, " ".join(shown.split()))


def test_only_a_long_run_shows_progress(capsys, monkeypatch):
    monkeypatch.setattr(history, "QUIET_SECONDS", math.inf)
    helpers.descend(*FIVE, 0.01, 1000, batch_size=1)
    assert capsys.readouterr().out == ""
    monkeypatch.setattr(history, "QUIET_SECONDS", 0)
    helpers.descend(*FIVE, 0.01, 1000, batch_size=1)
    assert "of 1,000" in capsys.readouterr().out
