"""The costs that the three methods race on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.axes import Axes

from helpers.maths.bowl import Bowl
from helpers.maths.inputs import Array, as_points
from helpers.maths.walk import Gradient
from helpers.plots.contours import draw_map, label_map
from helpers.plots.terrain import draw_terrain
from helpers.tables.bundled import load


@dataclass(frozen=True, eq=False)
class Surface:
    excess: Callable[[Array], Array]  # the cost above its lowest, for each column
    gradient: Gradient
    start: Array
    draw: Callable[[Axes], None]
    rates: tuple[float, float, float]  # to begin with, for plain descent, momentum and Adam


@cache
def surfaces() -> dict[str, Surface]:
    scores = load("test_scores")
    maths, marks = scores["math"].to_numpy(), scores["cs"].to_numpy()
    standardised = (maths - maths.mean()) / maths.std()
    return {
        "narrow valley": _of_line(maths, marks, [[-0.3, 2.3], [-0.6, 3.1]], (1e-4, 1e-4, 0.1)),
        "round bowl": _of_line(standardised, marks, [[-100, 130], [-20, 130]], (0.01, 0.01, 0.1)),
        "banana": _of_formula(
            lambda w: (1 - w[0]) ** 2 + 100 * (w[1] - w[0] ** 2) ** 2,
            lambda a, b: (2 * (a - 1) - 400 * a * (b - a * a), 200 * (b - a * a)),
            start=[-1.2, 1],
            minima=[[1, 1]],
            window=[[-1.8, 1.8], [-0.6, 2.2]],
            rates=(0.001, 0.001, 0.1),
        ),
        "saddle": _of_formula(
            lambda w: w[0] ** 2 + (w[1] ** 2 - 1) ** 2 / 4,
            lambda a, b: (2 * a, b**3 - b),
            start=[1, 1e-6],
            minima=[[0, 1], [0, -1]],
            window=[[-0.9, 1.3], [-1.7, 1.7]],
            rates=(0.03, 0.03, 0.03),
        ),
    }


def _of_line(x: Array, y: Array, window: list, rates: tuple[float, float, float]) -> Surface:
    bowl, start = Bowl.of(as_points(x, y)), np.zeros(2)
    (mm, mb), (_, bb) = bowl.curvature.tolist()
    dm, db = bowl.gradient(start).tolist()
    return Surface(
        bowl.excess,
        lambda m, b: (dm + mm * m + mb * b, db + mb * m + bb * b),
        start,
        lambda ax: draw_map(ax, bowl, np.array(window), start),
        rates,
    )


def _of_formula(
    cost: Callable[[Array], Array],
    gradient: Gradient,
    start: list[float],
    minima: list,
    window: list,
    rates: tuple[float, float, float],
) -> Surface:
    def draw(ax: Axes) -> None:
        draw_terrain(ax, cost, np.array(window), detail=301)
        label_map(ax, np.array(window), np.array(start), list(np.array(minima)), ("w[0]", "w[1]"))

    return Surface(cost, gradient, np.array(start, dtype=float), draw, rates)
