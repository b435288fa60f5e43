"""Homework 2: find the global minimum of a cost with many valleys."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import RandomState

from helpers.classroom.homework.catalogue import define_question


class Valleys:
    """Ripples on a wide parabola. Both are lowest at one place, which is the global minimum."""

    def __init__(self, random: RandomState) -> None:
        self.lowest_at = random.choice([-1, 1]) * random.uniform(2, 8)
        self.ripple, self.floor = random.uniform(3.5, 4.5), random.uniform(1, 5)

    def cost(self, w: Any) -> Any:
        distance = w - self.lowest_at
        return self.floor + 0.03 * distance**2 + 1 - np.cos(self.ripple * distance)

    def slope(self, w: Any) -> Any:
        distance = w - self.lowest_at
        return 0.06 * distance + self.ripple * np.sin(self.ripple * distance)


def landscape(valleys: Valleys) -> tuple[Callable[[Any], Any], Callable[[Any], Any]]:
    """Your cost with many valleys, and its slope: two functions of w."""
    # A method would show its object, and so the answer, to a student who inspects it.
    return (lambda w: valleys.cost(w)), (lambda w: valleys.slope(w))


def judge(valleys: Valleys, w: float) -> list[str]:
    if abs(w - valleys.lowest_at) <= 0.01:
        return []
    if abs(w - valleys.floor) <= 0.01:
        return ["Gave the lowest cost, and not the w that has it."]
    if abs(valleys.slope(w)) < 0.2 and math.cos(valleys.ripple * (w - valleys.lowest_at)) > 0:
        return ["Stopped in a local minimum, or just short of the global one."]
    return ["That w is not at the bottom of any valley."]


def method(valleys: Valleys) -> str:
    ends = np.linspace(-10, 10, 21)
    for _ in range(30):
        ends = ends - 0.05 * valleys.slope(ends)
    lowest = sorted(set(ends.round(3)), key=valleys.cost)[:3]
    found = "; ".join(f"w = {w:.3f}, with a cost of {valleys.cost(w):.3f}" for w in lowest)
    return (
        f"A plot of your cost shows valleys about {2 * math.pi / valleys.ripple:.1f} apart. So if "
        "you start at every whole number from −10 to 10, no valley is missed. From each start, "
        "take 30 steps at a rate of 0.05, and note where the run ends.\n"
        f"The three lowest ends are: {found}. The first of them is the global minimum."
    )


define_question(
    2,
    "deepest",
    title="Find the deepest valley",
    deal=Valleys,
    tools={"landscape": landscape},
    solve=lambda valleys: valleys.lowest_at,
    judge=judge,
    method=method,
    taught_in="09 · Local minima: Start again, and again",
)
