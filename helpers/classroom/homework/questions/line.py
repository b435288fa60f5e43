"""Homework 2: standardise, fit a line, and convert it back."""

import math

import numpy as np
import pandas as pd
from numpy.random import RandomState

from helpers.classroom.homework.catalogue import define_question
from helpers.maths.exact import least_squares


class Flats:
    """Areas and rents, on which a descent with no scaling stalls."""

    def __init__(self, random: RandomState) -> None:
        self.x = np.round(random.uniform(500, 900) * random.uniform(0.6, 2, 30))
        slope, base = random.uniform(0.4, 1.6), random.uniform(300, 900)
        self.y = np.round(base + slope * self.x + random.uniform(-70, 70, 30))
        self.m, self.b = least_squares(self.x, self.y)


def table_of(flats: Flats) -> pd.DataFrame:
    """Your table of flats: `area` in square feet, and `rent` in dollars a month."""
    return pd.DataFrame({"area": flats.x, "rent": flats.y})


def solve(flats: Flats) -> dict[str, float]:
    return {"m_z": flats.m * flats.x.std(), "b_z": flats.y.mean(), "m": flats.m, "b": flats.b}


def judge(flats: Flats, answer: dict[str, float]) -> list[str]:
    def has(**wanted: float) -> bool:
        return all(math.isclose(answer[k], v, rel_tol=0.005) for k, v in wanted.items())

    # NumPy's spread and pandas' are both right.
    if not any(has(m_z=flats.m * flats.x.std(ddof=ddof), b_z=flats.y.mean()) for ddof in (0, 1)):
        return ["m_z and b_z are not the best line for the standardised x."]
    if has(m=answer["m_z"], b=answer["b_z"]):
        return ["The line was not converted back."]
    if not has(m=flats.m):
        return ["The slope was converted back wrongly."]
    return [] if has(b=flats.b) else ["The slope was converted back, but the intercept is wrong."]


def method(flats: Flats) -> str:
    mean, spread = flats.x.mean(), flats.x.std()
    m_z, b_z, m, b = solve(flats).values()
    return (
        f"Your areas have a mean of {mean:.2f} and a spread of {spread:.2f}, so "
        f"z = (area − {mean:.2f}) ÷ {spread:.2f}.\n"
        f"On z, one step at a rate of 0.5 arrives at m_z = {m_z:.2f} and b_z = {b_z:.2f}.\n"
        "To convert back, put in what z stands for, and multiply out. The slope is "
        f"m = m_z ÷ spread = {m_z:.2f} ÷ {spread:.2f} = {m:.4f}. The intercept is "
        f"b = b_z − m × mean = {b_z:.2f} − {m:.4f} × {mean:.2f}, which is about {b:.0f}.\n"
        "The spread that pandas gives is a little larger, and so is the m_z that goes with it. "
        "That is right too."
    )


define_question(
    2,
    "line",
    title="Scale, fit and convert back",
    deal=Flats,
    tools={"flats": table_of},
    parts=["m_z", "b_z", "m", "b"],
    solve=solve,
    judge=judge,
    method=method,
    taught_in="06 · Feature scaling: Convert back",
)
