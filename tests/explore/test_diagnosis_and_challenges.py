"""The explorer that deals faults, and the goals and records of the challenges."""

from collections import Counter

import numpy as np
import pytest

import helpers
from helpers.maths.faulty_runs import FAULTS
from tests.explore.looking import control, marks, polylines, words

SIX = np.array([[0, 1, 1.5, 2.5, 3, 4], [7.9, 7.1, 5.4, 4.6, 2.8, 1.9]])


def read_the_curves(explorer):
    """Diagnose from the drawn lines alone, by the signs that the explorer teaches."""
    run, tenth = (-polylines(panel)[0][:, 1] for panel in marks(explorer))
    if run[-1] > run[0]:
        return "wrong sign" if tenth[-1] > tenth[0] else "rate too high"
    if np.diff(run).max() > 1:
        return "batch noise"
    return "unscaled data" if run[0] - run[10] > 0.9 * (run[0] - run[-1]) else "rate too low"


def test_the_taught_signs_name_every_case_that_is_dealt():
    explorer, seen = helpers.explore.diagnose(seed=0), Counter()
    for dealt in range(1, 21):
        assert not any(fault in words(explorer) for fault in FAULTS)
        fault = read_the_curves(explorer)
        explorer.set(answer=fault)
        assert "✓" in words(explorer) and f"{dealt} in a row" in words(explorer)
        seen[fault] += 1
        control(explorer, "New case").click()
    assert seen == dict.fromkeys(FAULTS, 4)


def test_only_the_first_answer_counts_and_a_wrong_one_ends_the_streak():
    explorer = helpers.explore.diagnose(["rate too high", "wrong sign"], seed=1)
    explorer.set(answer=read_the_curves(explorer))
    control(explorer, "New case").click()
    fault = read_the_curves(explorer)
    explorer.set(answer="wrong sign" if fault == "rate too high" else "rate too high")
    assert "✗" in words(explorer) and "1 of 2, and 0 in a row" in words(explorer)
    explorer.set(answer=fault)
    assert "✓" in words(explorer) and "1 of 2, and 0 in a row" in words(explorer)


@pytest.mark.parametrize("faults", [["wrong sign"], ["wrong sign", "bad luck"], "wrong sign"])
def test_it_takes_two_known_faults(faults):
    with pytest.raises(ValueError, match="two or more of these: rate too high"):
        helpers.explore.diagnose(faults)


def costs_of_a_plain_loop(rate, beta, steps):
    x, y = SIX
    w, velocity, costs = np.zeros(2), np.zeros(2), []
    for _ in range(steps + 1):
        residuals = y - (w[0] * x + w[1])
        costs.append(np.mean(residuals**2))
        velocity = beta * velocity - 2 * np.array([np.mean(x * residuals), np.mean(residuals)])
        w = w - rate * velocity
    return np.array(costs)


def due(costs, last, record):
    """`costs` goes on far past step `last`, at which the explorer's run ends."""
    if not costs[last] < 0.25:
        return "✗ not met."
    if not np.all(costs[last:] < 0.25):
        return "✗ not met. The run is only passing through"
    steps = np.flatnonzero(costs >= 0.25)[-1] + 1
    standing = {1: "The record is", 0: "★ You have matched", -1: "★ You have beaten"}
    return f"after {steps} steps, and it stays there. {standing[np.sign(steps - record)]}"


def test_a_challenge_says_when_its_goal_was_met_and_how_that_compares():
    explorer = helpers.explore.descent(*SIX, iterations=100, goal=0.25, record=35)
    said = set()
    for rate in np.arange(20, 170, 2) / 1000:
        explorer.set(rate=rate)
        said.add(sentence := due(costs_of_a_plain_loop(rate, 0, 500), 100, 35))
        assert sentence in words(explorer)
    assert all(any(part in one for one in said) for part in ["not met", "matched", "beaten"])


def test_with_momentum_the_cost_must_stay_under_the_goal():
    explorer = helpers.explore.batches(*SIX, learning_rate=0.1, passes=40, goal=0.25, record=9)
    said = set()
    for rate in [0.02, 0.1, 0.15, 0.22, 0.25]:
        for beta in [0, 0.3, 0.5, 0.7, 0.9, 0.92, 0.94, 0.96]:
            explorer.set(rate=rate, momentum=beta)
            said.add(sentence := due(costs_of_a_plain_loop(rate, beta, 300), 40, 9))
            assert sentence in words(explorer)
    assert all(any(part in one for one in said) for part in ["passing through", "matched"])


def test_a_diverging_run_that_dips_under_the_goal_has_not_met_it():
    start, rate = (-1.57 + 1.2, 8.08 - 3.5), 0.155  # near the valley's floor, and past the limit
    costs = helpers.descend(*SIX, rate, 500, start=start).history["cost"]
    dip = int(costs.idxmin())
    goal = 1.01 * costs[dip]
    assert costs[0] > goal < costs[500]
    explorer = helpers.explore.descent(
        *SIX, learning_rate=rate, iterations=dip, start=start, goal=goal
    )
    assert "✗ not met. The run is only passing through" in words(explorer)


def test_a_race_is_not_won_in_passing():
    run = helpers.minimise(
        lambda w: w[0] ** 2 + (w[1] ** 2 - 1) ** 2 / 4,
        lambda w: [2 * w[0], w[1] ** 3 - w[1]],
        [1, 1e-6],
        0.03,
        1000,
        "momentum",
    )
    within = run.history["cost"].to_numpy() < 0.001
    first = int(np.argmax(within))
    leaves, since = first + np.argmin(within[first:]), np.flatnonzero(~within)[-1] + 1
    explorer = helpers.explore.race("saddle", iterations=first)
    assert f"only passing through: it leaves again at step {leaves}." in words(explorer)
    explorer.set(iterations=since)
    assert f"at step {first}, and has stayed since step {since}." in words(explorer)
