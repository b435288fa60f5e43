"""Homework 1: which of six stopped runs have arrived, and which have stalled?"""

from dataclasses import dataclass

import numpy as np

from helpers.classroom.homework.catalogue import define_question
from helpers.classroom.homework.questions.six_cases import LETTERS, SixCases, truth_of
from helpers.maths.descent import descend
from helpers.maths.exact import learning_rate_limit
from helpers.maths.inputs import Array

OUTCOMES = ("arrived", "stalled")
TOLERANCE = 1e-6


@dataclass(frozen=True)
class StoppedRun:
    """A run's data, and the line and cost at which it stopped."""

    x: Array
    y: Array
    m: float
    b: float
    cost: float


class StoppedRuns(SixCases):
    """One tolerance stopped them all. Where x is very large or very small, they stall."""

    def points(self, letter: str) -> tuple[Array, Array]:
        truth, random = self.truth[letter], self.random_for(letter)
        size = random.uniform(0.3, 3) * (1 if truth == "arrived" else random.choice([2e-5, 500]))
        places = np.linspace(0.5, 3, 12) + random.uniform(-0.1, 0.1, 12)
        x = size * places
        y = random.uniform(15, 25) + random.uniform(6, 9) * places + random.uniform(-6, 6, 12)
        return x, y

    def run(self, letter: str) -> StoppedRun:
        x, y = self.points(letter)
        run = descend(x, y, learning_rate_limit(x) / 2, 20_000, tolerance=TOLERANCE)
        return StoppedRun(x, y, run.m, run.b, run.cost)


def stopped_runs(runs: StoppedRuns) -> dict[str, StoppedRun]:
    """Your six stopped runs, by letter. Each has `x`, `y`, `m`, `b` and `cost`."""
    return {letter: runs.run(letter) for letter in LETTERS}


def method(runs: StoppedRuns) -> str:
    lines = [
        "A flat cost does not show that a run has arrived. Find each run's best line another way, "
        "with helpers.least_squares(run.x, run.y), and compare the two lines."
    ]
    for letter, outcome in runs.truth.items():
        x, y = runs.points(letter)
        m, b = np.polyfit(x, y, 1)
        where = "close to that line" if outcome == "arrived" else "far from that line"
        lines.append(
            f"{letter}, {outcome}. Its x values go up to {x.max():.4g}, and its best line has "
            f"m = {m:.4g} and b = {b:.4g}. The run stopped {where}."
        )
    return "\n".join(lines)


define_question(
    1,
    "arrived",
    title="Arrived or stalled?",
    deal=lambda random: StoppedRuns(random, OUTCOMES),
    tools={"stopped_runs": stopped_runs},
    parts=LETTERS,
    choices=OUTCOMES,
    solve=truth_of,
    method=method,
    taught_in="05 · Test scores: A flat cost is not a minimum",
)
