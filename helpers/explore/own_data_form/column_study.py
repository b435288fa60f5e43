"""Two columns of a student's table: their best line, its residuals, and a descent toward it."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.explore.engine import wording
from helpers.explore.engine.explorer import Frame
from helpers.explore.engine.number_box import in_full
from helpers.explore.engine.picture import Picture
from helpers.explore.engine.wording import number
from helpers.explore.parts import panels
from helpers.explore.parts.descent_view import Trail
from helpers.maths.bowl import Bowl
from helpers.maths.fitting import fit
from helpers.maths.inputs import Array, as_points
from helpers.plots.scatter import draw_points
from helpers.plots.style import MINIMUM, label_axes, name_of
from helpers.plurals import counted
from helpers.tables.column_choice import numbers_in

MOST_STEPS = 1000


class ColumnStudy:
    """Raises ValueError, naming the cause, if no line can be fitted to the two columns."""

    def __init__(self, table: pd.DataFrame, x_name: str, y_name: str, source: str) -> None:
        self.names, self.source = (x_name, y_name), source
        x, y = (pd.Series(numbers_in(table, name), name=name) for name in self.names)
        self.model = fit(x, y)
        points = as_points(x, y, skip_missing=True)
        xs = points.x[:, 0]
        self.mean, self.spread, self.range = xs.mean(), xs.std(), (xs.min(), xs.max())
        round_mean = round(float(self.mean), -math.floor(math.log10(self.spread)))
        self.middle = float(np.clip(round_mean, *self.range))
        self.bowl = Bowl.of(replace(points, x=(points.x - self.mean) / self.spread))
        self.start = np.array([0.0, points.y.mean()])
        self.miss = math.sqrt(self.model.cost)
        if self.miss < 1e-13 * np.abs(points.y).max():  # only rounding
            self.miss = 0.0
        residuals = points.y - self.model.predict(xs)
        self.fair_miss = _miss_when_left_out(xs, residuals * bool(self.miss))
        self.rows_used = f"Using {counted(len(xs), 'row')}."
        if points.skipped:
            self.rows_used += f" Left out {points.skipped:,} with a gap in x or y."
        labels = (name_of(x, "x"), name_of(y, "y"))

        def draw(figure: Figure) -> dict[str, Axes]:
            axes = figure.subplot_mosaic([["line", "cost", "residuals"]])
            best = np.array([self.model.m, self.model.b])
            axes["line"].plot([], [], "o", color=MINIMUM, label="prediction")
            panels.line_backdrop(axes["line"], points, labels, best)
            panels.cost_backdrop(axes["cost"], self.bowl, self.start)
            panels.step_axis(axes["cost"], MOST_STEPS)
            draw_points(axes["residuals"], xs, residuals)
            axes["residuals"].axhline(0, color=MINIMUM, linestyle="--", lw=1.5)
            axes["residuals"].set_title("What the best line misses")
            axes["residuals"].locator_params(nbins=4)
            label_axes(axes["residuals"], labels[0], "residual")
            return axes

        self.picture = Picture(draw)

    def frame(self, rate: float, iterations: int, new_x: float) -> Frame:
        trail = Trail.of(self.bowl, self.start, rate, iterations)
        m_z, b_z = end = trail.path[-1]
        line = np.array([m_z / self.spread, b_z - m_z / self.spread * self.mean])
        prediction = self.model.m * new_x + self.model.b
        data, cost = self.picture.panels["line"], self.picture.panels["cost"]
        marks = data.clipped(
            panels.line_marks(data, line), data.marker(new_x, prediction, MINIMUM)
        ) + cost.clipped(panels.cost_marks(cost, trail.steps, trail.excess))
        words = [
            wording.state(iterations, rate, line, float(self.bowl.cost(end))),
            wording.behaviour(self.bowl, self.start, rate, end),
            f"Data: {self.source}. "
            f"Best line: m = {number(self.model.m, 6)}, b = {number(self.model.b, 6)}, "
            f"with a typical miss of {number(self.miss, 3)} on these rows{self._fairly()}. "
            + self._about(new_x, prediction),
        ]
        return Frame(self.picture, marks, words)

    def _fairly(self) -> str:
        if math.isnan(self.fair_miss):
            return ", which are too few to test it"
        return f", and {number(self.fair_miss, 3)} on a row left out of the fit"

    def _about(self, new_x: float, prediction: float) -> str:
        """Give a prediction with enough digits that their rounding is small beside the miss."""
        if not math.isfinite(prediction):
            return f"At x = {in_full(new_x)} its prediction is too large to compute."
        size = abs(prediction) / self.miss if self.miss else 1e8
        digits = min(max(math.ceil(math.log10(min(size, 1e15) + 1)) + 2, 4), 15)
        is_inside = self.range[0] <= new_x <= self.range[1]
        warning = "" if is_inside else ", but that x is outside the data"
        return f"At x = {in_full(new_x)} it predicts {number(prediction, digits)}{warning}."


def _miss_when_left_out(x: Array, residuals: Array) -> float:
    """The typical miss on each row of the best line through all the others.

    A row pulls the line toward itself by a share of its miss, which grows with its distance from
    the mean of x. So the lines need not be fitted one by one.
    """
    distances = ((x - x.mean()) / x.std()) ** 2
    unpulled = 1 - (1 + distances) / len(x)
    return math.sqrt(np.mean((residuals / unpulled) ** 2)) if unpulled.min() > 1e-9 else math.nan
