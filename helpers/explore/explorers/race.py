"""Plain descent, momentum and Adam, racing on the same cost."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.explore.engine import controls
from helpers.explore.engine.explorer import Explorer, Frame
from helpers.explore.engine.number_box import in_full
from helpers.explore.engine.picture import Panel, Picture
from helpers.explore.engine.wording import number
from helpers.explore.parts import panels
from helpers.explore.parts.race_courses import RaceCourse, surfaces
from helpers.explore.parts.start_sliders import MOVABLE, StartSliders
from helpers.maths.inputs import Array, as_count
from helpers.maths.walk import walk
from helpers.plots.style import INK, MINIMUM, PATH
from helpers.plurals import counted

Start = tuple[float, float]

MOST_STEPS = 1000
JUDGED_STEPS = 1200  # a run has met the goal only if it stays there until this step
GOAL = 0.001  # above the lowest cost
RATES = [1e-5, 10]
RUNNERS = {  # each method's name, colour and dashes
    "descent": ("Plain descent", INK, "6 3"),
    "momentum": ("Momentum", "#c98200", "2 2"),
    "adam": ("Adam", PATH, "none"),
}
ALT = (
    "On the left, the paths of plain descent, momentum and Adam on one contour map. "
    "On the right, the cost of each at every step, and the goal."
)


def race(surface: str = "narrow valley", *, iterations: int = 100) -> Explorer:
    """Race plain descent, momentum and Adam, each at a learning rate of its own.

    Click or drag on the map to move the start.

    Parameters
    ----------
    surface : "narrow valley", "round bowl", "banana" or "saddle"
        The cost to begin with. The first two are the test scores, raw and standardised.
    iterations : int
        Where that slider begins: at most 1,000.
    """
    if as_count(iterations, "iterations", least=1) > MOST_STEPS:
        raise ValueError(f"This explorer is limited to {MOST_STEPS:,} iterations.")
    if surface not in list(surfaces()):
        raise ValueError(f"Choose a surface from {', '.join(surfaces())}, not {surface!r}.")

    runners = {method: _runner(method) for method in RUNNERS}

    def draw(
        name: str, iterations: int, tick: int, start_across: float, start_up: float, **rates: float
    ) -> Frame:
        ground, now = surfaces()[name], controls.step_at(tick, iterations)
        start = (start_across, start_up)
        bare_map, cost = _picture(ground).panels.values()
        chart = bare_map.with_start(np.array(start))
        lines, ends, curves, words = zip(
            *(runners[method](ground, start, rate, now) for method, rate in rates.items()),
            strict=True,
        )
        marks = chart.clipped(*lines, chart.landmarks, *ends) + cost.clipped(*curves)
        whence = "" if start == tuple(ground.start) else " from a start of your own"
        heading = (
            f"After {counted(now, 'step')}{whence}. The goal is a cost within {GOAL} of the lowest."
        )
        return Frame(_picture(ground), marks, [heading, *words])

    def first_rates(name: str) -> dict[str, Any]:
        return dict(zip(RUNNERS, surfaces()[name].rates, strict=True))

    def map_and_start(name: str) -> tuple[Panel, Array]:
        return _picture(surfaces()[name]).panels["map"], surfaces()[name].start

    def change_surface(change: Any) -> None:
        with explorer.drawing_once():
            start.move_to_map(*map_and_start(change.new))
            explorer.set(**first_rates(change.new))

    start = StartSliders(*map_and_start(surface), names=("across", "up"))
    choice = widgets.ToggleButtons(options=list(surfaces()), value=surface)
    choice.observe(change_surface, "value")
    rates = {
        method: controls.rate_slider(rate, RATES, RUNNERS[method][0])
        for method, rate in first_rates(surface).items()
    }
    steps = controls.iterations_slider(int(iterations), MOST_STEPS)
    play = controls.play_button(steps, choice, *rates.values(), *start.by_name.values())
    explorer: Explorer = Explorer(
        draw,
        {"name": choice, **rates, "iterations": steps, "tick": play, **start.by_name},
        ALT,
        rows=[
            controls.row(choice, play),
            controls.columns(rates.values(), [steps, *start.sliders]),
        ],
        start=MOVABLE,
    )
    return explorer


@cache
def _picture(ground: RaceCourse) -> Picture:
    def draw(figure: Figure) -> dict[str, Axes]:
        axes = figure.subplot_mosaic([["map", "cost"]])
        ground.draw(axes["map"])
        axes["map"].set_title("The paths on the cost map")
        top = 30 * float(ground.excess(ground.start))
        panels.cost_axis(axes["cost"], GOAL / 1e4, top, above_lowest=True)
        panels.step_axis(axes["cost"], MOST_STEPS)
        for name, colour, dashes in RUNNERS.values():
            pattern = "-" if dashes == "none" else (0, [int(n) / 2 for n in dashes.split()])
            axes["cost"].plot([], [], color=colour, linestyle=pattern, label=name)
        axes["cost"].axhline(GOAL, color=MINIMUM, lw=1.2)
        axes["cost"].text(0, 1.6 * GOAL, "goal", fontsize=11)
        axes["cost"].legend(loc="lower left", **panels.SMALL_LEGEND)
        return axes

    return Picture(draw)


def _runner(method: str) -> Callable[[RaceCourse, Start, float, int], tuple[str, str, str, str]]:
    """A function that gives one method's path, its end marker, its cost curve and its sentence.

    It remembers its last run, so a slider's move redoes only what that slider changes.
    """
    name, colour, dashes = RUNNERS[method]

    @lru_cache(maxsize=1)
    def whole_run(ground: RaceCourse, start: Start, rate: float) -> tuple[Array, Array]:
        path = walk(ground.gradient, np.array(start), rate, JUDGED_STEPS, method)
        return path, ground.excess(path.T)

    @lru_cache(maxsize=1)
    def so_far(
        ground: RaceCourse, start: Start, rate: float, now: int
    ) -> tuple[str, str, str, str]:
        chart, cost = _picture(ground).panels.values()
        path, whole_excess = whole_run(ground, start, rate)
        runs_away = len(path) <= MOST_STEPS
        path, excess = path[: now + 1], whole_excess[: now + 1]
        drawn = panels.spaced_out(chart, *path.T)
        steps = panels.spaced_out(cost, np.arange(len(excess)), excess)
        return (
            panels.path_line(chart, path[drawn], runs_away, colour, dashes),
            chart.marker(path[-1, 0], path[-1, 1], colour),
            panels.cost_marks(cost, steps, excess[steps], colour, dashes),
            f"{name} at {in_full(rate)} {_progress(whole_excess, now)}.",
        )

    return so_far


def _progress(whole_excess: Array, now: int) -> str:
    """How a run stands at step `now`. Its later steps show whether it is at the goal to stay."""
    if len(whole_excess) <= now:
        return "has blown up"
    excess = whole_excess[: now + 1]
    gap = f"{number(excess[-1], 3)} above the lowest cost"
    if excess.min() >= GOAL:
        return f"is {gap}" + (", which is worse than the start" if excess[-1] > excess[0] else "")
    first = np.argmax(excess < GOAL)
    touched = f"touched the goal at step {first}"
    outside = np.flatnonzero(whole_excess >= GOAL)
    since = outside.max(initial=-1) + 1
    if first == since:
        return f"met the goal at step {first}, and has stayed"
    if since <= now:
        return f"{touched}, and has stayed since step {since}"
    if excess[-1] < GOAL:
        leaves = outside[outside > now][0]
        return f"{touched}, but is only passing through: it leaves again at step {leaves}"
    return f"{touched}, but is now {gap}"
