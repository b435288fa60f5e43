"""The homework's questions: each deals a student their own problem, and judges an answer to it.

Marking deals the problem again, perhaps in a later release. So a question's draws must never
change: a different problem needs a new name.
"""

import hashlib
import json
import math
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.random import RandomState

from helpers.classroom.homework import forms
from helpers.maths import faults
from helpers.maths.descent import descend
from helpers.maths.exact import learning_rate_limit, least_squares
from helpers.maths.inputs import Array

LETTERS = tuple("ABCDEF")


class Question:
    form: ClassVar[Any] = staticmethod(forms.number)
    taught_in: ClassVar[str] = ""  # a lesson's title and one of its sections

    def __init__(self, random: RandomState) -> None:
        """Draw the problem's numbers."""

    def mistakes(self, answer: Any) -> list[str]:
        """What is wrong with an answer of the right form, in words for the instructor."""
        raise NotImplementedError


class Written(Question):
    """A person marks it."""

    form = staticmethod(forms.writing)

    def mistakes(self, answer: Any) -> list[str]:
        return []


class Rate(Question):
    """A valley that the student cannot see. Its size is theirs, and its shape is everyone's."""

    taught_in = "04 · The learning rate: Four kinds of run"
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

    def mistakes(self, answer: Any) -> list[str]:
        return self._faults(answer, 0.0)

    def _faults(self, rate: float, momentum: float) -> list[str]:
        distances = self.distances(rate, momentum)
        left = distances[-1] ** 2 * self.first_costs
        if left.sum() < self.goal:
            return []
        if left.sum() > self.first_costs.sum():
            return ["The run diverges."]
        if distances[:, left.argmax()].min() < 0:
            return ["The run overshoots, and is still swinging to and fro at the end."]
        return ["The run is too slow to arrive in time."]


class Momentum(Rate):
    """A valley so narrow that no rate meets the goal without momentum."""

    form = staticmethod(forms.each(["learning_rate", "momentum"], forms.number))
    taught_in = "08 · SGD and momentum: Momentum"
    steps, narrowness = 60, 200.0
    to_match = 1.25, 0.74

    def mistakes(self, answer: Any) -> list[str]:
        return self._faults(answer["learning_rate"], answer["momentum"])


class Choices(Question):
    """Six cases, each of which is one of a few things. Each thing occurs at least once."""

    choices: ClassVar[tuple[str, ...]]

    def __init__(self, random: RandomState) -> None:
        extra = random.choice(self.choices, len(LETTERS) - len(self.choices))
        dealt = random.permutation([*self.choices, *extra]).tolist()
        self.truth: dict[str, str] = dict(zip(LETTERS, dealt, strict=True))
        self.seeds = dict(zip(LETTERS, random.randint(2**31 - 1, size=len(LETTERS)), strict=True))

    def mistakes(self, answer: Any) -> list[str]:
        return [
            f'Said "{answer[letter]}" for "{truth}".'
            for letter, truth in self.truth.items()
            if answer[letter] != truth
        ]


class EarlyFaults(Choices):
    """Cost curves, with the faults that the core lessons teach."""

    choices: ClassVar[tuple[str, ...]] = ("rate too high", "rate too low", "wrong sign")
    form = staticmethod(forms.each(LETTERS, forms.one_of(choices)))
    taught_in = "04 · The learning rate: What went wrong?"

    def case(self, letter: str) -> faults.Case:
        return faults.deal(self.truth[letter], RandomState(self.seeds[letter]))


class AllFaults(EarlyFaults):
    choices = (*EarlyFaults.choices, "unscaled data", "batch noise")
    form = staticmethod(forms.each(LETTERS, forms.one_of(choices)))
    taught_in = "09 · Local minima: What went wrong?"


@dataclass(frozen=True)
class StoppedRun:
    """A run's data, and the line and cost at which it stopped."""

    x: Array
    y: Array
    m: float
    b: float
    cost: float


class Arrived(Choices):
    """Runs that one tolerance stopped. Where x is very large or very small, they stall."""

    choices = ("arrived", "stalled")
    form = staticmethod(forms.each(LETTERS, forms.one_of(choices)))
    taught_in = "05 · Test scores: A flat cost is not a minimum"
    tolerance = 1e-6

    def run(self, letter: str) -> StoppedRun:
        truth, random = self.truth[letter], RandomState(self.seeds[letter])
        size = random.uniform(0.3, 3) * (1 if truth == "arrived" else random.choice([2e-5, 500]))
        places = np.linspace(0.5, 3, 12) + random.uniform(-0.1, 0.1, 12)
        x = size * places
        y = random.uniform(15, 25) + random.uniform(6, 9) * places + random.uniform(-6, 6, 12)
        run = descend(x, y, learning_rate_limit(x) / 2, 20_000, tolerance=self.tolerance)
        return StoppedRun(x, y, run.m, run.b, run.cost)


class OneStep(Question):
    """Two steps on a parabola show its factor, and so its curvature."""

    taught_in = "04 · The learning rate: Why there is an edge"

    def __init__(self, random: RandomState) -> None:
        self.rate = float(f"{10 ** random.uniform(-4, -1):.2g}")
        self.factor = random.choice([-1, 1]) * random.randint(25, 76) / 100
        self.minimum = random.randint(2, 10)
        self.path = self.minimum + random.randint(3, 10) * self.factor ** np.arange(3)

    def mistakes(self, answer: Any) -> list[str]:
        right = self.rate / (1 - self.factor)
        known = {
            "Gave the limit, which is twice the rate that arrives in one step.": 2 * right,
            "Gave the curvature, and not the rate.": 1 / right,
            "Lost the sign of the factor.": self.rate / (1 + self.factor),
        }
        if math.isclose(answer, right, rel_tol=0.01):
            return []
        found = [
            words for words, value in known.items() if math.isclose(answer, value, rel_tol=0.01)
        ]
        return found[:1] or ["The step does not land on the minimum."]


class Line(Question):
    """Flats' areas and rents, on which raw descent stalls."""

    form = staticmethod(forms.each(["m_z", "b_z", "m", "b"], forms.number))
    taught_in = "06 · Feature scaling: Convert back"

    def __init__(self, random: RandomState) -> None:
        self.x = np.round(random.uniform(500, 900) * random.uniform(0.6, 2, 30))
        slope, base = random.uniform(0.4, 1.6), random.uniform(300, 900)
        self.y = np.round(base + slope * self.x + random.uniform(-70, 70, 30))

    def mistakes(self, answer: Any) -> list[str]:
        def has(**wanted: float) -> bool:
            return all(math.isclose(answer[k], v, rel_tol=0.005) for k, v in wanted.items())

        m, b = least_squares(self.x, self.y)
        # NumPy's spread and pandas' are both right.
        if not any(has(m_z=m * self.x.std(ddof=ddof), b_z=self.y.mean()) for ddof in (0, 1)):
            return ["m_z and b_z are not the best line for the standardised x."]
        if has(m=answer["m_z"], b=answer["b_z"]):
            return ["The line was not converted back."]
        if not has(m=m):
            return ["The slope was converted back wrongly."]
        return [] if has(b=b) else ["The slope was converted back, but the intercept is wrong."]


class Deepest(Question):
    """Ripples on a wide parabola. Both are lowest at one place, which is the global minimum."""

    taught_in = "09 · Local minima: Start again, and again"

    def __init__(self, random: RandomState) -> None:
        self.lowest_at = random.choice([-1, 1]) * random.uniform(2, 8)
        self.ripple, self.floor = random.uniform(3.5, 4.5), random.uniform(1, 5)

    def cost(self, w: Any) -> Any:
        distance = w - self.lowest_at
        return self.floor + 0.03 * distance**2 + 1 - np.cos(self.ripple * distance)

    def slope(self, w: Any) -> Any:
        distance = w - self.lowest_at
        return 0.06 * distance + self.ripple * np.sin(self.ripple * distance)

    def mistakes(self, answer: Any) -> list[str]:
        if abs(answer - self.lowest_at) <= 0.01:
            return []
        if abs(answer - self.floor) <= 0.01:
            return ["Gave the lowest cost, and not the w that has it."]
        if abs(self.slope(answer)) < 0.2 and math.cos(self.ripple * (answer - self.lowest_at)) > 0:
            return ["Stopped in a local minimum, or just short of the global one."]
        return ["That w is not at the bottom of any valley."]


HOMEWORK: dict[int, dict[str, type[Question]]] = {
    1: {
        "rate": Rate,
        "one_step": OneStep,
        "curves": EarlyFaults,
        "arrived": Arrived,
        "why_faster": Written,
        "why_flat": Written,
    },
    2: {
        "line": Line,
        "faults": AllFaults,
        "momentum": Momentum,
        "deepest": Deepest,
        "why_scale": Written,
        "why_differ": Written,
    },
}


def marked_questions(homework: int) -> list[str]:
    """Those that need no person to mark them."""
    return [name for name, question in HOMEWORK[homework].items() if question is not Written]


def deal(homework: int, name: str, student_id: str, class_code: str) -> Any:
    """One student's version of a question. RandomState gives the same in every NumPy."""
    who = [forms.spelled_alike(typed) for typed in (student_id, class_code)]
    digest = hashlib.sha256(json.dumps([homework, name, *who]).encode()).digest()
    return HOMEWORK[homework][name](RandomState(np.frombuffer(digest, dtype="<u4")))
