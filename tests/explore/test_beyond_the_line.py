"""The sentences of lessons 12 to 14's explorers, against plain loops that share no code."""

import re

import numpy as np
import pytest

import helpers
from tests.explore import looking
from tests.explore.test_extremes import AWKWARD, visit_every_corner
from tests.reference import SCORES


def figure(pattern, words):
    return float(
        re.search(pattern + r" (-?[\d,]*\d(?:\.\d+)?(?:e[-+]\d+)?)", words)[1].replace(",", "")
    )


def say(explorer, **values):
    explorer.set(**values)
    return looking.words(explorer)


@pytest.mark.parametrize("seed", [0, 2, 6])
def test_overfitting(seed):
    random = np.random.RandomState(seed)
    x = random.uniform(-1, 1, 45)
    y = np.sin(3 * x) + random.normal(0, 0.25, 45)
    explorer = helpers.explore.overfitting(x[:15], y[:15], x[15:30], y[15:30])
    penalties, seen = np.array([0, 0.002, 0.05, 1]), set()
    for degree in [1, 2, 3, 6, 9, 12]:
        powers = x[:30, None] ** np.arange(1, degree + 1)
        X = np.c_[(powers - powers[:15].mean(axis=0)) / powers[:15].std(axis=0), np.ones(30)]
        w, costs = np.zeros((degree + 1, 4)), []  # a column for each penalty
        charge = np.outer(np.arange(degree + 1) < degree, penalties)
        for _ in range(5001):
            misses = X @ w - y[:30, None]
            costs.append(misses**2)
            w = w - 0.05 * (2 * X[:15].T @ misses[:15] / 15 + 2 * charge * w)
        costs = np.reshape(costs, (-1, 2, 15, 4)).mean(axis=2)
        for column, penalty in enumerate(penalties):
            for steps in [1, 7, 40, 150, 777, 5000]:
                training, held = costs[: steps + 1, :, column].T
                words = say(explorer, degree=degree, penalty=penalty, iterations=steps)
                assert figure("training cost", words) == pytest.approx(training[-1], rel=0.006)
                assert figure("held-out cost", words) == pytest.approx(held[-1], rel=0.006)
                seen.add("Overfitting" in words)
                if "Overfitting" in words:
                    best = int(figure("near step", words))
                    assert held[best] == pytest.approx(held.min(), rel=0.01)
                    assert held[-1] > 1.25 * held.min() and training[-1] < training[best]
                elif "raised both" in words:
                    assert held[-1] > 1.25 * held.min() and training[-1] > training[held.argmin()]
                else:
                    assert held[-1] < 1.26 * held.min()
    assert seen == {True, False}


def test_classifier():
    birds = helpers.load("penguins").query("species != 'Gentoo'").dropna(subset="bill_length_mm")
    bill, y = birds["bill_length_mm"].to_numpy(), (birds["species"] == "Chinstrap").to_numpy()
    X = np.c_[(bill - bill.mean()) / bill.std(), np.ones(len(y))]
    rates = np.array([*np.geomspace(0.01, 200, 36).round(3), 55, 57])
    path = [np.zeros((2, len(rates)))]
    for _ in range(3000):
        p = 1 / (1 + np.exp(np.clip(-X @ path[-1], None, 700)))
        path.append(path[-1] - rates * (X.T @ (p - y[:, None])) / len(y))
    explorer, seen = helpers.explore.classifier(bill, y), set()
    for rate, run in zip(rates, np.transpose(path, (2, 0, 1)), strict=True):
        off = np.abs(run - [5.73303, -2.28914]).max(axis=1)
        scores = run[:301] @ X.T
        rises = np.diff(np.mean(np.logaddexp(0, scores) - y * scores, axis=1)) > 1e-10
        for steps in [1, 2, 5, 12, 30, 70, 150, 299, 300]:
            words = say(explorer, rate=rate, iterations=steps)
            verdict = words.splitlines()[-1].partition(":")[0]
            seen.add(verdict)
            assert (verdict == "Bouncing") == (off[-50:].max() > 0.01 and rate > 5), words
            if verdict != "Bouncing":  # which is chaotic
                assert figure("It gets", words) == np.sum((scores[steps] > 0) != y)
                assert (verdict == "Arrived") == (off[steps:].max() < 0.005733), words
                assert verdict == "Arrived" or not rises[:steps].any()
    assert seen == {"Arrived", "Bouncing", "On the way"}
    words = say(explorer, rate=10, iterations=300)
    assert "11 of the 219 answers wrong, with the boundary at x = 44.09" in words


def test_a_classifier_can_overshoot_below_its_limit():
    x, y = np.arange(20), np.array([0] * 17 + [1, 0, 1])
    X, w, costs = np.c_[(x - x.mean()) / x.std(), np.ones(20)], np.zeros(2), []
    for _ in range(11):
        costs.append(np.mean(np.logaddexp(0, X @ w) - y * (X @ w)))
        w = w - 15 * X.T @ (1 / (1 + np.exp(-X @ w)) - y) / 20
    words = say(helpers.explore.classifier(x, y), rate=15, iterations=10)
    assert figure("Overshooting: the cost has risen on", words) == np.sum(np.diff(costs) > 0)


@pytest.mark.parametrize("y", [[0, 0, 0, 1, 1], [1, 1, 0, 0, 0]])
def test_answers_that_can_be_split_have_no_minimum(y):
    assert "No minimum" in looking.words(helpers.explore.classifier([1, 2, 2, 3, 4], y))


def line_surface(x):
    X, y = np.c_[x, np.ones(len(x))], np.array(SCORES[1])
    best = np.linalg.lstsq(X, y)[0]
    return (lambda w: np.mean((X @ (w - best)) ** 2), lambda w: X.T @ (X @ w - y) / 5, [0, 0])


SURFACES = {
    "narrow valley": line_surface(SCORES[0]),
    "round bowl": line_surface((SCORES[0] - np.mean(SCORES[0])) / np.std(SCORES[0])),
    "banana": (
        lambda w: (1 - w[0]) ** 2 + 100 * (w[1] - w[0] ** 2) ** 2,
        lambda w: [2 * w[0] - 2 - 400 * w[0] * (w[1] - w[0] ** 2), 200 * (w[1] - w[0] ** 2)],
        [-1.2, 1],
    ),
    "saddle": (
        lambda w: w[0] ** 2 + w[1] ** 4 / 4 - w[1] ** 2 / 2 + 1 / 4,
        lambda w: [2 * w[0], w[1] * (w[1] ** 2 - 1)],
        [1, 1e-6],
    ),
}


def assert_says_when_it_stayed(words, within, later):
    """`within` says whether each step so far is at the goal, and `later` each step to come."""
    if "passing through" in words:
        leaves = figure("again at step", words) - len(within)
        assert within[-1] and np.argmin(np.append(later, False)) == min(leaves, len(later)), words
        return
    assert ("stayed" in words) == within[-1], words
    if within[-1]:
        assert later.all(), words
        since = int(re.findall(r"step (\d+)", words)[-1])
        assert within[since:].all() and not within[since - 1], words


@pytest.mark.parametrize("surface", SURFACES)
def test_race(surface):
    """`minimise`, which is held to Keras, is the reference."""
    explorer = helpers.explore.race(surface)
    for line, method in enumerate(["descent", "momentum", "adam"], start=1):
        for rate in [1e-5, 1e-4, 3e-4, 0.001, 0.0031, 0.01, 0.04, 0.1, 0.3, 0.8, 2.5, 10]:
            run = helpers.minimise(*SURFACES[surface], rate, 1000, method)
            for steps in [1, 6, 40, 250, 1000]:
                words = say(explorer, iterations=steps, **{method: rate}).splitlines()[line]
                costs = run.history["cost"].to_numpy()[: steps + 1]
                if "blown up" in words:
                    assert run.status == "diverged" and costs[-1] > 1e15
                elif steps <= 40 or rate < 2:  # beyond that, rounding decides the path
                    within = costs < 0.001
                    assert ("the goal" in words) == within.any(), words
                    if within.any():
                        assert figure("at step", words) == np.argmax(within)
                        if steps <= 250 or method != "adam":  # Adam's late bursts are chaotic
                            last = 250 if method == "adam" else 1000
                            later = run.history["cost"].to_numpy()[steps + 1 : last + 1] < 0.001
                            assert_says_when_it_stayed(words, within, later)
                    else:
                        assert figure(" is", words) == pytest.approx(costs[-1], rel=0.006)
                        assert ("worse" in words) == (costs[-1] > costs[0])


def test_a_new_surface_brings_its_own_rates():
    explorer = helpers.explore.race("banana")
    explorer.controls["name"].value = "saddle"
    assert looking.words(explorer) == looking.words(helpers.explore.race("saddle"))


@pytest.mark.parametrize("data", AWKWARD)
def test_awkward_data(data):
    x, y = map(np.array, AWKWARD[data])
    visit_every_corner(helpers.explore.overfitting(x, y, x[::-1] * 1.01, y))
    visit_every_corner(helpers.explore.classifier(x, np.arange(len(x)) % 2))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: helpers.explore.classifier([1, 2], [1, 2]), "1 for yes and 0 for no"),
        (lambda: helpers.explore.classifier([1, 1], [0, 1]), "Every x is the same"),
        (lambda: helpers.explore.classifier(range(2002), [0, 1] * 1001), "2,000 rows"),
        (lambda: helpers.explore.overfitting([1, 2], [1, 2], [1], [1], degree=13), "limited to 12"),
        (lambda: helpers.explore.race("ski slope"), "narrow valley, round bowl"),
    ],
)
def test_bad_input(make, message):
    with pytest.raises(ValueError, match=message):
        make()
