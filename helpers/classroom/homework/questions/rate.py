"""Homework 1: find a learning rate for a valley that you cannot see."""

import math

import matplotlib.pyplot as plt
import numpy as np
from numpy.random import RandomState

from helpers.classroom.homework.catalogue import define_question
from helpers.maths.inputs import Array, as_number, as_positive
from helpers.plots.output import show
from helpers.plots.style import MINIMUM, PATH


class Valley:
    """Its size is the student's own, and its shape is the same for everyone."""

    steps, narrowness = 30, 12.0
    to_match = 0.8, 0.0  # the run that sets the goal: its share of the limit, and its momentum

    def __init__(self, random: RandomState) -> None:
        self.limit = 10 ** random.uniform(-6, 0)
        # Each pair has a value for the direction across the valley, and one for along it.
        self.curvatures = 2 / self.limit, 2 / self.limit / self.narrowness
        self.first_costs = random.uniform(20, 90) * np.array([random.uniform(0.4, 0.6), 0.5])
        share, momentum = self.to_match
        self.goal = float(f"{self.costs(share * self.limit, momentum)[-1]:.2g}")

    def distances(self, rate: float, momentum: float) -> Array:
        """From the minimum, with a row for each step. They are kept small enough to square."""
        paths = []
        for curvature in self.curvatures:
            path, velocity = [1.0], 0.0
            for _ in range(self.steps):
                velocity = momentum * velocity + curvature * path[-1]
                path.append(max(-1e50, min(1e50, path[-1] - rate * velocity)))
            paths.append(path)
        return np.array(paths).T

    def costs(self, rate: float, momentum: float = 0.0) -> Array:
        # On some processors, @ rounds equal rows differently.
        return (self.distances(rate, momentum) ** 2 * self.first_costs).sum(axis=1)

    def share_of_limit(self, share: float) -> float:
        """A rate, rounded as a student would type it."""
        return float(f"{share * self.limit:.3g}")

    def judge(self, rate: float, momentum: float = 0.0) -> list[str]:
        distances = self.distances(rate, momentum)
        left = distances[-1] ** 2 * self.first_costs
        if left.sum() < self.goal:
            return []
        if left.sum() > self.first_costs.sum():
            return ["The run diverges."]
        if distances[:, left.argmax()].min() < 0:
            return ["The run overshoots, and is still swinging to and fro at the end."]
        return ["The run is too slow to arrive in time."]


def draw_run(valley: Valley, learning_rate: float, momentum: float = 0.0) -> float:
    """Descend your hidden valley, draw the cost at each step, and return the last cost."""
    rate, momentum = as_positive(learning_rate, "learning_rate"), as_number(momentum, "momentum")
    if momentum and not valley.to_match[1]:
        raise ValueError("This problem is to be solved with no momentum.")
    if not 0 <= momentum < 1:
        raise ValueError("The momentum must be at least 0, and less than 1.")
    costs = valley.costs(rate, momentum)
    ending = f"After {valley.steps} steps the cost is {costs[-1]:.4g}"
    if costs[-1] > 1e100:
        ending = f"After {valley.steps} steps the cost has blown up"
    plt.figure(figsize=(8, 3))
    plt.semilogy(costs, ".-", color=PATH, label="your run")
    plt.axhline(valley.goal, color=MINIMUM, linestyle="--", label=f"goal: under {valley.goal}")
    plt.ylim(min(valley.goal, costs.min() + 1e-30) / 3, min(costs.max(), costs[0] * 1e6) * 3)
    plt.gca().set(xlabel="step", ylabel="cost (log scale)", title=ending)
    plt.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    show(f"The cost from {costs[0]:.4g}. {ending}, and the goal is under {valley.goal}.")
    return float(costs[-1])


def solve(valley: Valley) -> float:
    return valley.share_of_limit(0.87)


def method(valley: Valley) -> str:
    first_safe, rate = 10.0 ** math.floor(math.log10(valley.limit)), solve(valley)
    return (
        "Start at 1, and divide the rate by ten until the cost keeps falling. In your valley, "
        f"that first happens at {first_safe:g}, because your limit is {valley.limit:.3g}. "
        "Then close in on a rate a little under the limit. A lower rate is too slow along the "
        "valley's floor, and a rate too near the limit leaves a zig-zag that hardly dies down.\n"
        f"At {rate:g}, the cost ends at {valley.costs(rate)[-1]:.2g}, and your goal was "
        f"{valley.goal:g}. Any rate from about {valley.share_of_limit(0.81):g} to "
        f"{valley.share_of_limit(0.92):g} meets it."
    )


define_question(
    1,
    "rate",
    title="Find a rate",
    deal=Valley,
    tools={"try_run": draw_run},
    solve=solve,
    judge=Valley.judge,
    method=method,
    taught_in="04 · The learning rate: Four kinds of run",
)
