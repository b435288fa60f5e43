"""Descent with one parameter, on a cost of any shape."""

from collections.abc import Callable

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.explore import controls
from helpers.explore.explorer import Explorer, Frame
from helpers.explore.picture import Picture
from helpers.explore.wording import counted, number
from helpers.maths.inputs import Array, as_count, as_finite, as_number, as_positive
from helpers.plots.scatter import padded
from helpers.plots.style import FAINT, INK, MINIMUM, MINIMUM_MARKER, PATH, label_axes

Curve = Callable[[float], float]

MOST_ITERATIONS = 1000
GONE = 1e6  # widths of the picture: a run that gets this far is not coming back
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
    most_steps, width = max(50, 2 * int(iterations)), float(np.ptp(ends))
    sweep = np.linspace(ends[0], ends[1], 401)
    heights = as_finite([cost(w) for w in sweep], "The cost")
    dips = 1 + np.flatnonzero((heights[1:-1] < heights[:-2]) & (heights[1:-1] <= heights[2:]))
    dips = dips[np.argsort(heights[dips])]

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

    def draw(rate: float, iterations: int, start: float, tick: int) -> Frame:
        path = _walk(slope, start, rate, controls.step_at(tick, iterations), GONE * width)
        costs = np.array([cost(w) for w in path], dtype=float)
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
            f"After {counted(len(path) - 1, 'step')} at learning rate {rate:.9g}: "
            f"{name} = {number(path[-1])}, cost = {number(costs[-1])}"
        )
        return Frame(picture, marks, [state, _behaviour(path, costs, sweep[dips], width)])

    bend = np.diff(heights, 2)[dips[0] - 1] / (width / 400) ** 2 if len(dips) else 1 / rate
    rate_slider = controls.rate_slider(rate, [0.01 / bend, 3 / bend])
    steps_slider = widgets.IntSlider(
        iterations, min=1, max=most_steps, description="iterations", **controls.LOOK
    )
    start_slider = controls.linear_slider("start", as_number(start, "start"), ends[0], ends[1])
    play = controls.play_button(steps_slider, rate_slider, start_slider)
    return Explorer(
        draw,
        {"rate": rate_slider, "iterations": steps_slider, "start": start_slider, "tick": play},
        ALT,
        rows=[rate_slider, controls.row(steps_slider, play), start_slider],
    )


def _walk(slope: Curve, start: float, rate: float, steps: int, bound: float) -> Array:
    path = [np.float64(start)]
    while len(path) <= steps and abs(path[-1] - start) < bound:
        path.append(path[-1] - rate * slope(path[-1]))
    return np.array(path, dtype=float)


def _behaviour(path: Array, costs: Array, minima: Array, width: float) -> str:
    """One sentence on how a run is going. `minima` has the lowest first."""
    if len(path) < 2:
        return "This is the start."
    moves = np.diff(path)
    if not abs(path[-1] - path[0]) < width and not costs[-1] <= costs[0]:
        return "Diverging: each step overshoots by more than the one before."
    near = np.flatnonzero(np.abs(minima - path[-1]) < width / 300)
    if len(near) and abs(moves[-1]) < width / 300:
        if len(minima) == 1:
            return "Arrived: the run is at the minimum, where the slope is almost zero."
        if near[0] == 0:
            return "Arrived: the run is at the global minimum, the lowest of all."
        return "Stuck: the run is in a local minimum, and a lower one lies elsewhere."
    if len(moves) > 1 and moves[-1] * moves[-2] < 0:
        if abs(moves[-1]) < 0.999 * abs(moves[-3:][0]):
            return "Zig-zag: the steps overshoot, but they are getting shorter."
        return "Bouncing: the steps overshoot, and they are not getting shorter."
    if costs[-1] > costs[-2]:
        return "Overshooting: the last step was so long that it ended higher than it began."
    if abs(moves[-1]) < 0.05 * np.abs(minima - path[-1]).min(initial=width):
        return "Crawling: the steps are safe but very small."
    return "On the way: the last step went downhill."
