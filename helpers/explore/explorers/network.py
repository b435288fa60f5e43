"""A network of tanh units learning a curve. Each run is trained once, and the slider scrubs it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from helpers.explore.engine import controls
from helpers.explore.engine.explorer import Explorer, Frame
from helpers.explore.engine.picture import Panel, Picture
from helpers.explore.engine.wording import number
from helpers.explore.parts import panels
from helpers.maths.inputs import Array, Points, as_count, as_points
from helpers.maths.thinning import steps_to_draw
from helpers.plots.scatter import padded
from helpers.plots.style import DATA, FAINT, INK, LINE, PATH, label_axes
from helpers.plurals import counted

UNITS, RATES, SEEDS = (1, 2, 3, 4, 8, 16), (0.01, 0.1, 0.3), (0, 1, 2, 3, 4)
MOST_UNITS, MOST_POINTS = 16, 200
BLOWN_UP = 1e4  # times the cost at the start
LATELY = 100  # steps
ALT = (
    "On the left, an S-shaped curve for each unit. In the middle, their sum among the training "
    "and held-out points. On the right, both costs against the step."
)


@dataclass(frozen=True)
class Run:
    path: Array  # for each step, the rows m, b and v, with a column for each unit
    costs: Array
    held_costs: Array


def network(
    train: Callable[..., ArrayLike],
    x: ArrayLike,
    y: ArrayLike,
    held_x: ArrayLike,
    held_y: ArrayLike,
    *,
    units: int = 8,
) -> Explorer:
    """Watch a sum of bent lines, v × tanh(m × x + b), learn a shape.

    Parameters
    ----------
    train : function
        ``train(x, y, units, learning_rate, seed)`` returns w at the start and after each step.
        Each w has the rows m, b and v, and a column for each unit.
    x, y, held_x, held_y : arrays
        The training and the held-out points: one feature, and at most 200 points in each set.
    units : int
        How many units to begin with: at most 16.
    """
    training, held = as_points(x, y), as_points(held_x, held_y)
    if any(points.x.shape[1] > 1 or len(points.y) > MOST_POINTS for points in (training, held)):
        raise ValueError(f"This explorer is limited to one feature and {MOST_POINTS} points a set.")
    if as_count(units, "units", least=1) > MOST_UNITS:
        raise ValueError(f"This explorer is limited to {MOST_UNITS} units.")

    @lru_cache(maxsize=16)
    def run_of(units: int, rate: float, seed: int) -> Run:
        path = np.array(train(training.x[:, 0], training.y, units, rate, seed), dtype=float)
        if path.shape[1:] != (3, units) or len(path) < 2:
            raise ValueError(
                "train must return a list with the start and then w after each step. "
                "Each w has 3 rows, and a column for each unit."
            )
        return Run(path, _costs(path, training), _costs(path, held))

    choices = {
        "units": _buttons("units", sorted({*UNITS, int(units)}), int(units)),
        "rate": _buttons("learning rate", RATES, 0.1),
        "seed": _buttons("seed", SEEDS, 0),
    }
    with np.errstate(all="ignore"):
        most = len(run_of(*(choice.value for choice in choices.values())).path) - 1
    picture = Picture(lambda figure: _backdrop(figure, training, held, most))

    def draw(units: int, rate: float, seed: int, iterations: int, tick: int) -> Frame:
        run = run_of(units, rate, seed)
        step = min(controls.step_at(tick, iterations), len(run.path) - 1)
        marks = _curves(picture, run, step) + _cost_curves(picture.panels["cost"], run, step)
        return Frame(picture, marks, _words(run, step))

    steps = controls.iterations_slider(most, most)
    play = controls.play_button(steps, *choices.values())
    return Explorer(
        draw,
        {**choices, "iterations": steps, "tick": play},
        ALT,
        rows=[controls.row(*choices.values()), controls.row(steps, play)],
    )


def _buttons(name: str, options: Sequence[Any], value: Any) -> widgets.ToggleButtons:
    """A new run takes a moment to train, so these settings are pressed and not dragged."""
    return widgets.ToggleButtons(
        options=options,
        value=value,
        description=name,
        style={"button_width": "auto", "description_width": "initial"},
        layout={"margin": "2px 2em 2px 2px"},
    )


def _parts(w: Array, x: Array) -> Array:
    """A row for each x and a column for each unit. `w` may be a whole path."""
    m, b, v = np.moveaxis(w, -2, 0)[..., None, :]
    return v * np.tanh(x[:, None] * m + b)


def _costs(path: Array, points: Points) -> Array:
    pieces = np.array_split(path, len(path) // 100 + 1)  # a little at a time, to spare memory
    predictions = np.concatenate([_parts(piece, points.x[:, 0]).sum(axis=-1) for piece in pieces])
    return np.mean((points.y - predictions) ** 2, axis=1)


def _has_blown_up(run: Run, step: int) -> bool:
    return not run.costs[step] <= BLOWN_UP * run.costs[0]


def _words(run: Run, step: int) -> list[str]:
    when = f"{counted(run.path.shape[2], 'unit')}, after {counted(step, 'step')}"
    if _has_blown_up(run, step):
        return [f"{when}: the cost has blown up.", "This rate is too large for this start."]
    costs = (
        f"{when}: training cost {number(run.costs[step], 3)}, "
        f"held-out cost {number(run.held_costs[step], 3)}."
    )
    recent = run.costs[max(step - LATELY, 0) : step + 1]
    rises = int(np.sum(recent[1:] > recent[:-1] * (1 + 1e-9)))
    if not rises:
        return [costs]
    last = counted(len(recent) - 1, "step")
    return [costs, f"Overshooting: the training cost rose on {rises} of the last {last}."]


def _backdrop(figure: Figure, training: Points, held: Points, most: int) -> dict[str, Axes]:
    axes = figure.subplot_mosaic([["parts", "sum", "cost"]], width_ratios=[1, 1.25, 1])
    across = padded(np.append(training.x, held.x), 0.04)
    low, high = padded(np.append(training.y, held.y))
    reach = 3.5 * max(abs(low), abs(high))
    axes["parts"].axhline(0, color=FAINT, lw=0.8)
    axes["parts"].set(xlim=across, ylim=(-reach, reach), title="Each unit's part")
    label_axes(axes["parts"], "x", "v × tanh(mx + b)")

    axes["sum"].plot(training.x, training.y, "o", color=DATA, ms=4, label="training")
    axes["sum"].plot(held.x, held.y, "^", color=INK, mfc="none", ms=4, mew=0.7, label="held out")
    axes["sum"].set(xlim=across, ylim=(low, high + 0.2 * (high - low)), title="Their sum")
    axes["sum"].legend(loc="upper center", ncols=2, **panels.SMALL_LEGEND)
    label_axes(axes["sum"], "x", "y")

    scale = float(np.mean(training.y**2)) or 1.0
    panels.cost_axis(axes["cost"], scale / 60, scale * 1000, above_lowest=False)
    panels.step_axis(axes["cost"], most)
    axes["cost"].plot([], [], color=PATH, label="training")
    axes["cost"].plot([], [], "--", color=INK, label="held out")
    axes["cost"].legend(loc="upper right", **panels.SMALL_LEGEND)
    return axes


def _curves(picture: Picture, run: Run, step: int) -> str:
    each, total = picture.panels["parts"], picture.panels["sum"]
    if _has_blown_up(run, step):
        return each.note("off the chart") + total.note("off the chart")
    x = np.linspace(each.x_limits[0], each.x_limits[1], 81)
    parts = _parts(run.path[step], x)
    lines = [each.line(x[::2], part[::2], LINE, 1.3) for part in parts.T]
    return each.clipped(*lines) + total.clipped(total.line(x, parts.sum(axis=1), LINE, 2.5))


def _cost_curves(panel: Panel, run: Run, step: int) -> str:
    steps = steps_to_draw(step)
    return panel.clipped(
        panel.note("off the chart") if _has_blown_up(run, step) else "",
        panels.cost_marks(panel, steps, run.held_costs[steps], INK, "5 3"),
        panels.cost_marks(panel, steps, run.costs[steps]),
    )
