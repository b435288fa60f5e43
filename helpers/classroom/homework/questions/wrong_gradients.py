"""Homework 3: find the wrong slope in each of six gradients, by nudging."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import RandomState

from helpers.classroom.homework.catalogue import define_question
from helpers.classroom.homework.questions.six_cases import LETTERS, SixCases, truth_of
from helpers.maths.inputs import Array

SLOPES = ("dm", "db", "dv")
ALL_RIGHT = "none"
PENALTY = 0.2
EXAMPLE = (0.5, -0.3, 0.8)  # where the feedback checks them
NUDGE = 1e-6
FAULTS = {
    "dm": ("leaves out the local slope of tanh", "leaves out the slope of the charge"),
    "db": ("leaves out the local slope of tanh", "does not multiply by v"),
    "dv": ("uses the line in place of its tanh", "leaves out the slope of the charge"),
    ALL_RIGHT: ("",),
}

Function = Callable[[Any], Any]


class Gradients(SixCases):
    """One unit, v × tanh(m x + b), with a penalty on m and v."""

    def __init__(self, random: RandomState) -> None:
        super().__init__(random, tuple(FAULTS))
        self.x = random.uniform(0, 2, 12)
        self.y = random.uniform(3, 5) + random.uniform(0.5, 1) * self.x + random.normal(0, 0.2, 12)
        self.faults = {letter: random.choice(FAULTS[slope]) for letter, slope in self.truth.items()}

    def cost(self, w: Any) -> float:
        m, b, v = _three_numbers(w)
        residuals = self.y - v * np.tanh(m * self.x + b)
        return float(np.mean(residuals**2) + PENALTY * (m**2 + v**2))

    def gradient(self, letter: str, w: Any) -> Array:
        m, b, v = _three_numbers(w)
        right, wrong = self._slopes(m, b, v, ""), self._slopes(m, b, v, self.faults[letter])
        return np.where(np.array(SLOPES) == self.truth[letter], wrong, right)

    def _slopes(self, m: float, b: float, v: float, fault: str) -> Array:
        line = m * self.x + b
        hidden = np.tanh(line)
        d_prediction = -2 * (self.y - v * hidden) / len(self.y)
        d_hidden = d_prediction * (1 if fault == "does not multiply by v" else v)
        d_line = d_hidden * (1 if fault == "leaves out the local slope of tanh" else 1 - hidden**2)
        output = line if fault == "uses the line in place of its tanh" else hidden
        charge = 0 if fault == "leaves out the slope of the charge" else 2 * PENALTY
        return np.array(
            [d_line @ self.x + charge * m, d_line.sum(), d_prediction @ output + charge * v]
        )


def _three_numbers(w: Any) -> Array:
    if np.shape(w) != (3,):
        raise ValueError("w holds three numbers, m, b and v, as in np.array([0.4, 0.7, -1.3]).")
    return np.array(w, dtype=float)


def cost_and_gradients(problem: Gradients) -> tuple[Function, dict[str, Function]]:
    """Your cost, and six gradients by letter. Each is a function of w, which holds m, b and v."""

    def gradient_for(letter: str) -> Function:
        return lambda w: problem.gradient(letter, w)

    return (lambda w: problem.cost(w)), {letter: gradient_for(letter) for letter in LETTERS}


def method(problem: Gradients) -> str:
    w = np.array(EXAMPLE)
    nudged = [(problem.cost(w + nudge) - problem.cost(w)) / NUDGE for nudge in NUDGE * np.eye(3)]

    def listed(slopes: Any) -> str:
        return ", ".join(
            f"{name} = {slope:.3f}" for name, slope in zip(SLOPES, slopes, strict=True)
        )

    lines = [
        f"Choose a w with no 0 or 1 in it, such as {list(EXAMPLE)}. Add {NUDGE:f} to one entry, "
        f"and divide the change in the cost by {NUDGE:f}. Doing that for each entry in turn gives "
        f"{listed(nudged)}."
    ]
    for letter, slope in problem.truth.items():
        verdict = (
            "All three agree." if slope == ALL_RIGHT else f"Its {slope} {problem.faults[letter]}."
        )
        lines.append(f"{letter} gives {listed(problem.gradient(letter, w))}. {verdict}")
    return "\n".join(lines)


define_question(
    3,
    "wrong_gradients",
    title="Which gradients are wrong?",
    deal=Gradients,
    tools={"cost_and_gradients": cost_and_gradients},
    parts=LETTERS,
    choices=tuple(FAULTS),
    solve=truth_of,
    method=method,
    taught_in="15 · Backpropagation: Check it, then descend",
)
