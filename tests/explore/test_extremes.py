"""Every control of every explorer, at both ends and in combination."""

import itertools
import random
import re

import numpy as np
import pytest

import helpers
from tests import lessons
from tests.explore import looking
from tests.reference import FIVE, HOUSES, SCORES

MOST_CORNERS = 150
STEPS = np.arange(20.0)
AWKWARD = {
    "houses": HOUSES,
    "two points": ([1, 2], [3, 1]),
    "constant y": ([1, 2, 4], [5, 5, 5]),
    "start is the minimum": ([1, 2, 4], [0, 0, 0]),
    "best b is the start's": ([-1, 0, 1], [-2, 0, 2]),
    "years": (2000 + STEPS, 3 * STEPS + STEPS % 3),
    "x near 1e9": (1e9 + STEPS, 2 * STEPS + STEPS % 2),
    "tiny": (1e-9 * STEPS, 1e-9 * (STEPS % 7)),
    "huge": (1e40 * STEPS, 1e60 * (STEPS % 7)),
}
MAKERS = {
    "descent": helpers.explore.descent,
    "line": helpers.explore.line,
    "slope": helpers.explore.slope,
    "scaling": helpers.explore.scaling,
    "batches": lambda x, y: helpers.explore.batches(x, y, learning_rate=0.01),
}


def visit_every_corner(explorer):
    seen = set()
    corners = list(itertools.product(*map(looking.ends, explorer.controls.values())))
    for values in random.Random(0).sample(corners, min(len(corners), MOST_CORNERS)):
        with explorer.drawing_once():
            for control, value in zip(explorer.controls.values(), values, strict=True):
                control.value = value
        frame = looking.frame(explorer)
        assert "could not be drawn" not in frame, values
        assert not re.search(r"\b(nan|inf)\b", frame, re.IGNORECASE), values
        assert len(looking.marks(explorer)) >= 2
        assert len(frame.encode()) < 20_000
        seen.add(frame)
    assert len(seen) > 1


@pytest.mark.parametrize("name", lessons.WITH_EXPLORERS)
def test_the_explorers_of_each_lesson(name):
    _, explorers = lessons.run(name)
    assert len(explorers) == lessons.count_explorers(name)
    for explorer in explorers:
        visit_every_corner(explorer)


@pytest.mark.parametrize("maker", MAKERS)
@pytest.mark.parametrize("data", AWKWARD)
def test_awkward_data(maker, data):
    visit_every_corner(MAKERS[maker](*AWKWARD[data]))


@pytest.mark.parametrize("data", [FIVE, SCORES])
@pytest.mark.parametrize("sign", [1, -1])
def test_with_a_students_step(data, sign):
    def step(x, y, m, b, rate):
        residuals = sign * (y - m * x - b)
        return m + 2 * rate * np.mean(x * residuals), b + 2 * rate * np.mean(residuals)

    visit_every_corner(helpers.explore.descent(*data, step=step))
