"""Homework 1: name the fault of each of six runs, from its cost curve."""

import numpy as np
from matplotlib.axes import Axes

from helpers.classroom.homework.catalogue import define_question
from helpers.classroom.homework.questions.six_cases import (
    LETTERS,
    SixCases,
    listed,
    show_six_costs,
    truth_of,
)
from helpers.maths import faulty_runs
from helpers.plots.style import INK, MINIMUM, PATH

EARLY_FAULTS = ("rate too high", "rate too low", "wrong sign")
SIGNS = {
    "rate too high": "The cost grows from {first} to {last}. At a tenth of the rate it falls, to "
    "{gentler}, so the steps point the right way and are only too long.",
    "wrong sign": "The cost grows from {first} to {last}. At a tenth of the rate it still grows, "
    "to {gentler}, so even short steps go uphill.",
    "rate too low": "The cost falls steadily, but only from {first} to {last}, and it could reach "
    "{lowest}. At a tenth of the rate it is slower still, and ends at {gentler}.",
    "unscaled data": "The cost drops at once from {first}, and then lies almost flat at {last}, "
    "far above the lowest possible, {lowest}. The run has reached the floor of a narrow valley.",
    "batch noise": "The cost falls from {first}, and then jumps about: it goes up at {rises} of "
    "its steps. At a tenth of the rate the jumps are smaller.",
}


class FaultyRuns(SixCases):
    def case(self, letter: str) -> faulty_runs.Case:
        return faulty_runs.deal(self.truth[letter], self.random_for(letter))


def show_curves(runs: FaultyRuns) -> None:
    """Draw your six faulty runs."""

    def draw(letter: str, ax: Axes) -> str:
        case = runs.case(letter)
        ax.plot(case.costs, color=PATH, label="the run")
        ax.plot(case.costs_at_a_tenth, "--", color=INK, label="at a tenth of its rate")
        ax.axhline(case.lowest, color=MINIMUM, linestyle=":", label="lowest possible")
        return (
            f"{letter}, every ten steps: {listed(case.costs[::10])}; at a tenth of the rate: "
            f"{listed(case.costs_at_a_tenth[::10])}; lowest possible: {case.lowest:.3g}."
        )

    show_six_costs(draw, "step", "The costs of six runs.")


def method(runs: FaultyRuns) -> str:
    lines = []
    for letter in LETTERS:
        case = runs.case(letter)
        costs = {
            "first": case.costs[0],
            "last": case.costs[-1],
            "gentler": case.costs_at_a_tenth[-1],
            "lowest": case.lowest,
        }
        rounded = {name: f"{float(f'{cost:.3g}'):,.10g}" for name, cost in costs.items()}
        signs = SIGNS[case.fault].format(**rounded, rises=np.sum(np.diff(case.costs) > 0))
        lines.append(f"{letter}, {case.fault}. {signs}")
    return "\n".join(lines)


define_question(
    1,
    "curves",
    title="Name the fault",
    deal=lambda random: FaultyRuns(random, EARLY_FAULTS),
    tools={"show_curves": show_curves},
    parts=LETTERS,
    choices=EARLY_FAULTS,
    solve=truth_of,
    method=method,
    taught_in="04 · The learning rate: What went wrong? (optional)",
)
