"""Homework 1: two steps on a parabola show its factor, and so the rate that arrives in one."""

import math

import numpy as np
from numpy.random import RandomState

from helpers.classroom.homework.catalogue import define_question


class Parabola:
    def __init__(self, random: RandomState) -> None:
        self.rate = float(f"{10 ** random.uniform(-4, -1):.2g}")
        self.factor = random.choice([-1, 1]) * random.randint(25, 76) / 100
        self.minimum = random.randint(2, 10)
        self.path = self.minimum + random.randint(3, 10) * self.factor ** np.arange(3)
        self.curvature = (1 - self.factor) / self.rate


def show_steps(parabola: Parabola) -> None:
    """Print two steps of descent on your parabola."""
    print(f"The minimum is at W = {parabola.minimum}. The learning rate is {parabola.rate}.")
    for step, place in enumerate(parabola.path):
        print(f"step {step}:  W = {place:.4f}")


def judge(parabola: Parabola, rate: float) -> list[str]:
    verdicts = [
        (1 / parabola.curvature, []),
        (
            2 / parabola.curvature,
            ["Gave the limit, which is twice the rate that arrives in one step."],
        ),
        (parabola.curvature, ["Gave the curvature, and not the rate."]),
        (parabola.rate / (1 + parabola.factor), ["Lost the sign of the factor."]),
    ]
    for value, mistakes in verdicts:
        if math.isclose(rate, value, rel_tol=0.01):
            return mistakes
    return ["The step does not land on the minimum."]


def method(parabola: Parabola) -> str:
    before, after = parabola.path[:2] - parabola.minimum
    return (
        f"The distance from the minimum, W − {parabola.minimum}, goes from {before:g} to "
        f"{after:g}. So each step multiplies it by the factor {after:g} ÷ {before:g} = "
        f"{parabola.factor:g}.\n"
        "The factor is 1 − rate × curvature, so the curvature is "
        f"(1 − factor) ÷ rate = {1 - parabola.factor:g} ÷ {parabola.rate:g} = "
        f"{parabola.curvature:.5g}.\n"
        "One step arrives when the factor is 0. That needs a rate of 1 ÷ curvature, which is "
        f"{1 / parabola.curvature:.4g}."
    )


define_question(
    1,
    "one_step",
    title="Arrive in one step",
    deal=Parabola,
    tools={"show_steps": show_steps},
    solve=lambda parabola: 1 / parabola.curvature,
    judge=judge,
    method=method,
    taught_in="04 · The learning rate: Why there is an edge",
)
