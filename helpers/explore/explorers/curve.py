"""Descent with one parameter, on a cost of any shape."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.explore.engine import controls
from helpers.explore.engine.explorer import Explorer, Frame, MovableStart
from helpers.explore.engine.number_box import in_full
from helpers.explore.engine.picture import Picture
from helpers.explore.engine.wording import number
from helpers.explore.parts.curve_verdict import verdict
from helpers.maths.destinations import Curve, Journey, Landscape
from helpers.maths.inputs import as_count, as_finite, as_number, as_positive
from helpers.plots.scatter import padded
from helpers.plots.style import FAINT, INK, MINIMUM, MINIMUM_MARKER, PATH, label_axes
from helpers.plurals import counted

MOST_ITERATIONS = 1000
ALT = (
    "On the left, a cost curve with the steps of a descent on it, from the start toward a "
    "minimum. On the right, the parameter's value after each step."
)


def curve(
    cost: Curve,
    slope: Curve,
    span: tuple[float, float],
    *,
    start: float,
    learning_rate: float,
    iterations: int = 20,
    name: str = "W",
) -> Explorer:
    """Descend a cost with one parameter, from any start.

    Click or drag along the curve to move the start.

    Parameters
    ----------
    cost, slope : function
        Each takes the parameter and returns a number.
    span : (low, high)
        The values of the parameter to draw.
    start, learning_rate, iterations
        Where the sliders begin. At most 1,000 iterations.
    name : str
        What to call the parameter.
    """
    ends = as_finite(span, "span")
    if ends.shape != (2,) or ends[0] >= ends[1]:
        raise ValueError(f"span must be a pair (low, high), such as (-3, 5), not {span!r}.")
    rate = as_positive(learning_rate, "learning_rate")
    if as_count(iterations, "iterations", least=1) > MOST_ITERATIONS:
        raise ValueError(f"This explorer is limited to {MOST_ITERATIONS:,} iterations.")
    most_steps = min(max(50, 2 * int(iterations)), MOST_ITERATIONS)
    land = Landscape(cost, slope, ends[0], ends[1])
    sweep, heights, dips = land.sweep, land.heights, land.dips

    def draw_backdrop(figure: Figure) -> dict[str, Axes]:
        axes = figure.subplot_mosaic([["curve", "steps"]], width_ratios=[1.3, 1])
        axes["curve"].plot(sweep, heights, color=FAINT)
        axes["curve"].plot(sweep[dips], heights[dips], **MINIMUM_MARKER, label="minimum")
        axes["curve"].plot([], [], "o", color=INK, label="start")
        axes["curve"].set(xlim=padded(ends, 0.04), ylim=padded(heights), title="The steps")
        axes["curve"].legend(loc="upper center")
        label_axes(axes["curve"], name, "cost")
        for dip in dips:
            axes["steps"].axhline(sweep[dip], color=MINIMUM, linestyle="--", lw=1.2)
        axes["steps"].set(xlim=padded([0, most_steps], 0.03), ylim=padded(ends, 0.04))
        axes["steps"].set_title(f"{name} after each step", parse_math=False)
        label_axes(axes["steps"], "step", name)
        return axes

    picture = Picture(draw_backdrop)
    chart, timeline = picture.panels["curve"], picture.panels["steps"]

    @lru_cache(maxsize=1)
    def journey_from(start: float, rate: float) -> Journey:
        return land.journey(start, rate, most_steps)

    def draw(rate: float, iterations: int, start: float, tick: int) -> Frame:
        journey = journey_from(start, rate)
        path = journey.path[: controls.step_at(tick, iterations) + 1]
        costs = np.array([land.cost(w) for w in path])
        steps = np.arange(len(path))
        inside = (path >= chart.x_limits[0]) & (path <= chart.x_limits[1])
        shown = slice(np.flatnonzero(inside).max(initial=0) + 3)
        marks = chart.clipped(
            chart.line(path[shown], costs[shown], PATH, 1.2),
            chart.dots(path[shown], costs[shown], PATH, 5),
            chart.marker(path[0], costs[0], INK),
            chart.marker(path[-1], costs[-1], PATH) if inside[-1] else chart.note("off the chart"),
        ) + timeline.clipped(
            timeline.line(steps[shown], path[shown], PATH, 1.2),
            timeline.dots(steps[shown], path[shown], PATH),
        )
        state = (
            f"After {counted(len(path) - 1, 'step')} at learning rate {in_full(rate)}: "
            f"{name} = {number(path[-1])}, cost = {number(costs[-1])}"
        )
        return Frame(picture, marks, [state, verdict(land, journey, len(path) - 1)])

    bend = np.diff(heights, 2)[dips[0] - 1] / np.diff(sweep)[0] ** 2 if len(dips) else 1 / rate
    rate_slider = controls.rate_slider(rate, [0.01 / bend, 3 / bend])
    steps_slider = controls.Slider(
        "iterations", int(iterations), range(1, most_steps + 1), whole=True
    )
    start_slider = controls.linear_slider("start", as_number(start, "start"), ends[0], ends[1])
    play = controls.play_button(steps_slider, rate_slider, start_slider)
    return Explorer(
        draw,
        {"rate": rate_slider, "iterations": steps_slider, "start": start_slider, "tick": play},
        ALT,
        rows=[rate_slider, controls.row(steps_slider, play), start_slider],
        calls=[cost, slope],
        start=MovableStart("curve", ("start",)),
    )
