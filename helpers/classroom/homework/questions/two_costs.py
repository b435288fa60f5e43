"""Homework 3: read the training and validation costs of six runs."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter
from numpy.random import RandomState

from helpers.classroom.homework.catalogue import define_question
from helpers.classroom.homework.questions.six_cases import (
    LETTERS,
    SixCases,
    listed,
    show_six_costs,
    truth_of,
)
from helpers.maths.inputs import Array
from helpers.maths.polynomial import Polynomial
from helpers.plots.style import DATA, LINE, MINIMUM

STEPS = np.unique(np.logspace(0, 4, 81).round().astype(int))
PLACES = 9  # an overfitted training cost can fall so far that its digits are only rounding error
# The degree, the number of training points, and the learning rate as a share of its limit.
RECIPES = {
    "underfitting": (2, 60, 0.1),
    "overfitting": (16, 7, 0.45),
    "stopped too soon": (5, 60, 0.0005),
    "good fit": (5, 60, 0.45),
}
OUTCOMES = tuple(RECIPES)
SIGNS = {
    "underfitting": "Both costs have gone flat, at {training} and {validation}, far above the "
    "{noise} that the noise costs. More steps would not help: the model is too stiff.",
    "overfitting": "The validation cost fell to {lowest}, and has since climbed to {validation}, "
    "while the training cost went on down to {training}. The model is following the noise.",
    "stopped too soon": "The costs are {training} and {validation}, far above the {noise} that the "
    "noise costs, but both are still falling steeply. The run needs more steps or a higher rate.",
    "good fit": "Both costs have gone flat, at {training} and {validation}, near the {noise} that "
    "the noise costs. No model could do much better on new points.",
}


@dataclass(frozen=True)
class Run:
    """A descent from zero, on the powers of x. It has each cost after each of STEPS."""

    training: Array
    validation: Array
    noise: float  # what the true wave itself costs on the validation set

    def clear_outcome(self) -> str | None:
        """None if a careful student could be in doubt."""
        costs = np.array([self.training, self.validation])
        ends = costs[:, -1] / self.noise
        falls = costs[:, -11] / costs[:, -1]  # since about step 3,000
        has_climbed = self.validation[-1] / self.validation.min()
        if has_climbed > 2 and ends[0] < 0.5 and ends[1] > 2.5:
            return "overfitting"
        if has_climbed > 1.1 or not 0.6 < ends[0] / ends[1] < 1.3:
            return None
        if np.all(falls > 1.4) and np.all(ends > 2.5):
            return "stopped too soon"
        if np.all(np.abs(falls - 1) < 0.03):
            return "underfitting" if np.all(ends > 4) else "good fit" if ends[1] < 1.3 else None
        return None


def descend_on_a_wave(degree: int, count: int, share_of_limit: float, random: RandomState) -> Run:
    x = np.append(np.linspace(-1, 1, count), random.uniform(-1, 1, 100))
    height = 10 ** random.uniform(0, 0.7)
    noise = random.normal(0, 0.2 * height, len(x))
    y = height * np.sin(random.uniform(3, 3.6) * x + random.uniform(-0.4, 0.4)) + noise
    table = Polynomial(x[:count], y[:count], degree).table(x)
    costs = costs_of_descent(table, y, count, share_of_limit)
    return Run(*costs, float(np.mean(noise[count:] ** 2)))


def costs_of_descent(
    table: Array, y: Array, count: int, share_of_limit: float
) -> tuple[Array, Array]:
    """Train on the first `count` rows, and give their cost and the others' after each of STEPS."""
    # Along each axis of the bowl, a step multiplies the distance to the minimum by one factor.
    left, roots, axes = np.linalg.svd(table[:count], full_matrices=False)
    factors = 1 - 2 * share_of_limit * (roots / roots[0]) ** 2
    weights = (1 - factors ** STEPS[:, None]) * (left.T @ y[:count] / roots) @ axes
    squares = (weights @ table.T - y) ** 2
    return squares[:, :count].mean(axis=1), squares[:, count:].mean(axis=1)


class Runs(SixCases):
    def run(self, letter: str) -> Run:
        outcome, random = self.truth[letter], self.random_for(letter)
        while True:
            run = descend_on_a_wave(*RECIPES[outcome], random)
            if run.clear_outcome() == outcome:
                return run


def show_runs(runs: Runs) -> None:
    tenfold = np.isin(STEPS, 10 ** np.arange(5))

    def draw(letter: str, ax: Axes) -> str:
        run = runs.run(letter)
        ax.semilogx(STEPS, run.training, color=DATA, label="training cost")
        ax.semilogx(STEPS, run.validation, "--", color=LINE, label="validation cost")
        ax.axhline(run.noise, color=MINIMUM, linestyle=":", label="cost of the noise alone")
        ax.set(ylim=(run.noise / 8, run.noise * 30), xticks=[1, 100, 10_000])
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))
        return (
            f"{letter}, training: {listed(run.training[tenfold].round(PLACES))}; validation: "
            f"{listed(run.validation[tenfold])}; noise alone: {run.noise:.3g}."
        )

    show_six_costs(
        draw, "step (log scale)", "The costs of six runs, after 1, 10, 100, 1,000 and 10,000 steps."
    )


def method(runs: Runs) -> str:
    lines = []
    for letter, outcome in runs.truth.items():
        run = runs.run(letter)
        costs = {
            "training": run.training[-1].round(PLACES),
            "validation": run.validation[-1],
            "lowest": run.validation.min(),
            "noise": run.noise,
        }
        signs = SIGNS[outcome].format(**{name: f"{cost:.2g}" for name, cost in costs.items()})
        lines.append(f"{letter}, {outcome}. {signs}")
    return "\n".join(lines)


define_question(
    3,
    "two_costs",
    title="Read the two costs",
    deal=lambda random: Runs(random, OUTCOMES),
    show=show_runs,
    parts=LETTERS,
    choices=OUTCOMES,
    solve=truth_of,
    method=method,
    taught_in="12 · Held-out data: Two ways to fail",
)
