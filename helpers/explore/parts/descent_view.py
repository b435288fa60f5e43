"""A descent seen three ways at once: its line, its path on the map, and its cost."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from helpers.explore.engine.picture import Picture
from helpers.explore.engine.wording import number
from helpers.explore.parts import panels
from helpers.explore.parts.challenge import Challenge
from helpers.maths.bowl import Bowl
from helpers.maths.inputs import Array, Points
from helpers.maths.status import past_limit
from helpers.maths.step_doubling import chosen_steps
from helpers.maths.thinning import steps_to_draw
from helpers.plots.contours import (
    descent_window,
    draw_map,
    is_inside,
    square_window,
    until_gone,
    window_around,
)
from helpers.plots.style import FAINT, INK, MINIMUM, PATH

MOST_WIDENING = 2  # widths of the usual map, on each side
NARROW = 1000  # the curvatures of a narrow valley differ at least this many times


@dataclass(frozen=True)
class Trail:
    """The steps of a run that are worth drawing."""

    steps: NDArray[np.int64]
    path: Array  # a row (m, b) for each of the steps
    excess: Array  # the cost above its minimum
    runs_away: bool

    @classmethod
    def of(cls, bowl: Bowl, start: Array, rate: float, last_step: int) -> "Trail":
        steps = steps_to_draw(last_step)
        path = chosen_steps(bowl, start, rate, steps)
        return cls(steps, path.T, bowl.excess(path), past_limit(rate, bowl.rate_limit))


class DescentView:
    """In a narrow valley, the map may zoom in on the floor, and a panel follows m and b."""

    def __init__(
        self,
        points: Points,
        labels: tuple[str, str],
        bowl: Bowl,
        start: Array,
        most_steps: int,
        *,
        challenge: Challenge | None = None,
        equal_scales: bool = False,  # show the true shape of the bowl, however narrow
        first_steps: Array | None = None,  # of a student's own path, which the map makes room for
    ) -> None:
        self.bowl, self.start = bowl, start
        narrow = bowl.curvatures[0] > NARROW * bowl.curvatures[-1] and bool(
            np.all(bowl.minimum != start)
        )
        narrow = narrow and not equal_scales

        def draw(figure: Figure) -> dict[str, Axes]:
            last = "way" if narrow else "cost"
            axes = figure.subplot_mosaic([["line", "map", "cost"], ["line", "map", last]])
            panels.line_backdrop(axes["line"], points, labels, bowl.minimum, start)
            if equal_scales:
                draw_map(axes["map"], bowl, square_window(bowl, start))
                axes["map"].set(aspect="equal", title="The map, at equal scales")
            else:
                self._draw_map(axes["map"], narrow, first_steps)
            panels.cost_backdrop(axes["cost"], bowl, start)
            panels.step_axis(axes["cost"], most_steps)
            if challenge:
                challenge.draw(axes["cost"])
                axes["cost"].legend(loc="lower left")
            if narrow:
                axes["cost"].set(xlabel="", ylabel="", title=axes["cost"].get_ylabel().capitalize())
                axes["cost"].tick_params(labelbottom=False)
                axes["cost"].locator_params(axis="y", numticks=3)
                _draw_way(axes["way"], most_steps)
            return axes

        self.picture = Picture(draw)

    def marks(self, trail: Trail, own_path: Array | None = None) -> str:
        start = trail.path[0]
        views = self.picture.panels | {"map": self.picture.panels["map"].with_start(start)}
        marks = {
            "line": panels.line_marks(views["line"], trail.path[-1]),
            "map": panels.path_marks(views["map"], trail.path, trail.runs_away),
            "cost": panels.cost_marks(views["cost"], trail.steps, trail.excess),
        }
        if "way" in views:
            marks["way"] = ""
            shares = ((trail.path - start) / (self.bowl.minimum - start)).T
            for share, colour, width in zip(shares, (FAINT, PATH), (1.2, 2.5), strict=True):
                curve = np.column_stack([trail.steps, share])
                steps, shown = until_gone(curve, views["way"].window).T
                marks["way"] += views["way"].line(steps, shown, colour, width)
        if own_path is not None:
            for name, own_marks in self._own_marks(own_path).items():
                marks[name] += own_marks
        return "".join(views[name].clipped(marks[name]) for name in marks)

    def course_of(self, path: Array | None) -> str:
        """What the picture cannot show: that a path is off the map, and how its cost stands."""
        if path is None or is_inside(path[-1], self.picture.panels["map"].window):
            return ""
        with np.errstate(all="ignore"):
            first, last = (float(self.bowl.cost(line)) for line in (path[0], path[-1]))
        if last <= first:
            return "Your path is off the map."
        height = f"to {number(last)}" if np.isfinite(last) else "past what a float can hold"
        return f"Your path is off the map, and its cost has risen from {number(first)} {height}."

    def _own_marks(self, whole_path: Array) -> dict[str, str]:
        """The student's run, dashed and with crosses."""
        line, chart, cost = (self.picture.panels[name] for name in ("line", "map", "cost"))
        steps = steps_to_draw(len(whole_path) - 1)
        path = whole_path[steps]
        m, b = until_gone(path, chart.window).T
        return {
            "line": line.line(line.x_limits, np.polyval(path[-1], line.x_limits), INK, 1.5, "2 3"),
            "map": chart.line(m, b, INK, 1.2, "2 3") + chart.crosses(m, b, INK),
            "cost": panels.cost_marks(cost, steps, self.bowl.excess(path.T), INK, "2 3"),
        }

    def _draw_map(self, ax: Axes, narrow: bool, steps: Array | None) -> None:
        bowl, start = self.bowl, self.start
        window = descent_window(bowl, start)
        floor = start - bowl.gradient(start) / bowl.curvatures[0]
        zoomed = narrow and abs(floor[0] - bowl.minimum[0]) < 0.05 * np.ptp(window[0])
        if zoomed:
            window = window_around(bowl, [floor, bowl.minimum], 0.4)
        corner: Literal["upper left", "upper right"] = "upper right"
        if steps is not None and not narrow and not is_inside(steps, window).all():
            furthest = window + MOST_WIDENING * np.diff(window) * [-1, 1]
            near = steps[is_inside(steps, furthest) | (np.arange(len(steps)) <= 1)]
            window = window_around(bowl, [*window.T, *np.clip(near, *furthest.T)], 0.08)
            corner = "upper left"
        draw_map(ax, bowl, window)
        ax.set_title("The valley floor, zoomed in" if zoomed else "The path on the cost map")
        if steps is not None:
            ax.plot([], [], ".-", color=PATH, lw=1.4, label="right")
            ax.plot([], [], "x:", color=INK, lw=1.2, label="yours")
            ax.legend(loc=corner, **panels.SMALL_LEGEND)


def _draw_way(ax: Axes, most_steps: int) -> None:
    panels.step_axis(ax, most_steps)
    ax.axhline(1, color=MINIMUM, linestyle="--", lw=1)
    ax.plot([], [], color=FAINT, lw=1.2, label="m")
    ax.plot([], [], color=PATH, lw=2.5, label="b")
    ax.set(ylim=(-0.2, 2.2), title="How far m and b have come")
    ax.set_yticks([0, 1], ["start", "best"])
    ax.legend(loc="upper right", ncols=2, fontsize=10, borderpad=0, handlelength=1, columnspacing=1)
