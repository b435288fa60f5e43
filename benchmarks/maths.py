"""descend and fit, against the code that a student would otherwise use."""

import tracemalloc
from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.linear_model import LinearRegression

import helpers
from benchmarks.results import Result, as_long, faster, medians
from helpers.maths.inputs import Array

ROWS = 1_000_000


def textbook_loop(x: Array, y: Array, rate: float, iterations: int) -> tuple[float, float, float]:
    m = b = cost = 0.0
    n = len(x)
    for _ in range(iterations):
        predictions = m * x + b
        cost = sum((y - predictions) ** 2) / n
        dm = -2 / n * sum(x * (y - predictions))
        db = -2 / n * sum(y - predictions)
        m, b = m - rate * dm, b - rate * db
    return m, b, cost


def numpy_loop(x: Array, y: Array, rate: float, iterations: int) -> tuple[float, float, float]:
    m = b = cost = 0.0
    for _ in range(iterations):
        residuals = y - (m * x + b)
        cost = float(residuals @ residuals) / len(x)
        dm = -2 * float(x @ residuals) / len(x)
        db = -2 * float(residuals.mean())
        m, b = m - rate * dm, b - rate * db
    return m, b, cost


def measure() -> Iterator[Result]:
    scores, random = helpers.load("test_scores"), np.random.default_rng(0)
    marks = (scores["math"].to_numpy(float), scores["cs"].to_numpy(float), 0.0002, 415_533)
    x = random.normal(3, 1, ROWS)
    many = (x, 2 * x + random.normal(1, 1, ROWS), 0.01, 1000)
    for name, loop, case, target in [
        ("descend, 415,533 steps / textbook loop", textbook_loop, marks, 300),
        ("descend, a million rows / NumPy loop", numpy_loop, many, 100),
    ]:
        run = helpers.descend(*case)
        np.testing.assert_allclose((run.m, run.b), loop(*case)[:2], rtol=1e-9)
        ours, theirs = medians(partial(helpers.descend, *case), partial(loop, *case), rounds=3)
        yield faster(name, ours, theirs, target)

    for features in (1, 10):
        table = random.normal(3, 1, (ROWS, features))
        y = table @ random.normal(size=features) + random.normal(1, 1, ROWS)
        rivals = partial(helpers.fit, table, y), partial(LinearRegression().fit, table, y)
        np.testing.assert_allclose(rivals[0]().m, rivals[1]().coef_, rtol=1e-9)
        ours, theirs = medians(*rivals, rounds=7)
        name = f"fit, a million rows × {features}"
        yield as_long(f"{name} / LinearRegression", ours, theirs, 1)
        tracemalloc.start()
        helpers.fit(table, y)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        share = peak / (table.nbytes + y.nbytes)
        yield Result(f"{name}, extra memory / data", share, "×", 3, f"{peak / 1e6:.1f} MB")
