"""Homework 3: choose a degree and a penalty by the validation cost."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import RandomState

from helpers.classroom.homework.catalogue import define_question
from helpers.maths.inputs import Array, as_number
from helpers.maths.polynomial import Polynomial

DEGREES = (1, 3, 5, 7, 9)
PENALTIES = (0, 0.001, 0.01, 0.1)
TRAINING_POINTS, VALIDATION_POINTS = 14, 40
TOLERANCE = 0.01

Setting = tuple[float, float]  # a degree and a penalty


class Wave:
    """Noisy points on a wave, for which the training cost points to a clearly worse setting."""

    def __init__(self, random: RandomState) -> None:
        while True:
            self._draw(random)
            self.best = min(self.validation_costs, key=self.validation_costs.__getitem__)
            if self.validation_costs[DEGREES[-1], 0] > 1.2 * self.validation_costs[self.best]:
                return

    def _draw(self, random: RandomState) -> None:
        self.x = np.linspace(-1, 1, TRAINING_POINTS) + random.uniform(-0.05, 0.05, TRAINING_POINTS)
        self.held_x = random.uniform(-1, 1, VALIDATION_POINTS)
        height, bends, shift = random.uniform(1, 4), random.uniform(2, 6), random.uniform(0, 6)
        self.y, self.held_y = (
            height * (np.sin(bends * x + shift) + random.normal(0, 0.3, len(x)))
            for x in (self.x, self.held_x)
        )
        self.training_costs: dict[Setting, float] = {}
        self.validation_costs: dict[Setting, float] = {}
        for degree in DEGREES:
            curve = Polynomial(self.x, self.y, degree)
            weights = best_weights(curve, PENALTIES)
            for costs, x, y in (
                (self.training_costs, self.x, self.y),
                (self.validation_costs, self.held_x, self.held_y),
            ):
                found = np.mean((weights @ curve.table(x).T - y) ** 2, axis=1).tolist()
                costs.update(
                    {(degree, one): cost for one, cost in zip(PENALTIES, found, strict=True)}
                )


def best_weights(curve: Polynomial, penalties: tuple[float, ...]) -> Array:
    """Where the gradient of MSE + charge is zero, with a row for each penalty."""
    table = curve.table(curve.x)
    charges = np.multiply.outer(penalties, np.diag([1.0] * curve.degree + [0.0]))
    targets = (table.T @ curve.y)[None, :, None]
    return np.linalg.solve(table.T @ table + len(curve.y) * charges, targets)[..., 0]


def points(wave: Wave) -> tuple[Array, Array, Array, Array]:
    """Your training set and your validation set: x, y, held_x, held_y."""
    return wave.x, wave.y, wave.held_x, wave.held_y


def train_curve(wave: Wave, degree: int, penalty: float) -> Callable[[Any], Array]:
    """Train a curve on your training set. The result is a function from x values to predictions."""
    degree_given, penalty = as_number(degree, "degree"), as_number(penalty, "penalty")
    if degree_given not in range(1, DEGREES[-1] + 1):
        raise ValueError(f"The degree comes first: a whole number from 1 to {DEGREES[-1]}.")
    if penalty < 0:
        raise ValueError("The penalty cannot be negative.")
    curve = Polynomial(wave.x, wave.y, int(degree_given))
    weights = best_weights(curve, (penalty,))[0]

    def predict(x: Any) -> Array:
        return (curve.table(np.ravel(x).astype(float)) @ weights).reshape(np.shape(x))

    return predict


def solve(wave: Wave) -> dict[str, float]:
    degree, penalty = wave.best
    return {"degree": degree, "penalty": penalty, "cost": wave.validation_costs[wave.best]}


def judge(wave: Wave, answer: dict[str, float]) -> list[str]:
    # A value from np.logspace or the like may miss a listed one in its last digit.
    setting = round(answer["degree"], 9), round(answer["penalty"], 9)
    if setting not in wave.validation_costs:
        return ["That degree and penalty are not among those to be compared."]
    mistakes, cost = [], wave.validation_costs[setting]
    if setting == (DEGREES[-1], 0):
        mistakes.append("Chose the setting with the lowest training cost.")
    elif cost > (1 + TOLERANCE) * wave.validation_costs[wave.best]:
        mistakes.append("Another setting has a lower validation cost.")
    if not math.isclose(answer["cost"], cost, rel_tol=TOLERANCE):
        is_training = math.isclose(answer["cost"], wave.training_costs[setting], rel_tol=TOLERANCE)
        mistakes.append(
            "Gave the training cost, and not the validation cost."
            if is_training
            else "The cost is not that setting's MSE on the validation set."
        )
    return mistakes


def method(wave: Wave) -> str:
    rows = [
        f"Degree {degree}: "
        + ", ".join(f"{wave.validation_costs[degree, penalty]:.4g}" for penalty in PENALTIES)
        for degree in DEGREES
    ]
    freest = DEGREES[-1], 0
    return "\n".join(
        [
            "For each setting, train a curve, and find np.mean((held_y - predict(held_x)) ** 2). "
            f"Here are your validation costs, for penalties of {', '.join(map(str, PENALTIES))}.",
            *rows,
            f"The lowest is {wave.validation_costs[wave.best]:.4g}, at degree {wave.best[0]} with "
            f"a penalty of {wave.best[1]}. The training cost would have misled you. It is lowest, "
            f"at {wave.training_costs[freest]:.4g}, for degree {DEGREES[-1]} with no penalty, "
            f"whose validation cost is {wave.validation_costs[freest]:.4g}.",
        ]
    )


define_question(
    3,
    "degree_and_penalty",
    title="Choose a degree and a penalty",
    deal=Wave,
    tools={"points": points, "train_curve": train_curve},
    parts=["degree", "penalty", "cost"],
    parts_go_together=True,
    solve=solve,
    judge=judge,
    method=method,
    taught_in="12 · Held-out data: Who chooses what",
)
