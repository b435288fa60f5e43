"""The courses of the race: each is a surface, with its map and its opening learning rates."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.axes import Axes

from helpers.maths.bowl import Bowl
from helpers.maths.inputs import Array, as_points
from helpers.maths.surfaces import BANANA, SADDLE, Surface, surface_of
from helpers.plots.any_cost_map import draw_terrain
from helpers.plots.contours import draw_map, label_map
from helpers.tables.bundled import load

Rates = tuple[float, float, float]  # for plain descent, momentum and Adam


@dataclass(frozen=True, eq=False)
class RaceCourse(Surface):
    draw: Callable[[Axes], None]
    rates: Rates


@cache
def surfaces() -> dict[str, RaceCourse]:
    scores = load("test_scores")
    maths, marks = scores["math"].to_numpy(), scores["cs"].to_numpy()
    standardised = (maths - maths.mean()) / maths.std()
    return {
        "narrow valley": _of_line(maths, marks, [[-0.3, 2.3], [-0.6, 3.1]], (1e-4, 1e-4, 0.1)),
        "round bowl": _of_line(standardised, marks, [[-100, 130], [-20, 130]], (0.01, 0.01, 0.1)),
        "banana": _of_formula(BANANA, [[-1.8, 1.8], [-0.6, 2.2]], (0.001, 0.001, 0.1)),
        "saddle": _of_formula(SADDLE, [[-0.9, 1.3], [-1.7, 1.7]], (0.03, 0.03, 0.03)),
    }


def _of_line(x: Array, y: Array, window: list, rates: Rates) -> RaceCourse:
    bowl = Bowl.of(as_points(x, y))
    surface = surface_of(bowl)

    def draw(ax: Axes) -> None:
        draw_map(ax, bowl, np.array(window))

    return RaceCourse(**vars(surface), draw=draw, rates=rates)


def _of_formula(surface: Surface, window: list, rates: Rates) -> RaceCourse:
    def draw(ax: Axes) -> None:
        draw_terrain(ax, surface.excess, np.array(window), detail=301)
        label_map(ax, np.array(window), None, list(surface.minima), ("w[0]", "w[1]"))

    return RaceCourse(**vars(surface), draw=draw, rates=rates)
