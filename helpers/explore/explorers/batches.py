"""Mini-batches and momentum, beside plain descent at the same learning rate."""

import math
from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from helpers.explore.engine import controls
from helpers.explore.engine.explorer import Explorer, Frame
from helpers.explore.engine.number_box import in_full
from helpers.explore.engine.picture import Picture
from helpers.explore.engine.wording import number
from helpers.explore.parts import panels
from helpers.explore.parts.challenge import Challenge
from helpers.maths.descent import Run, descend
from helpers.maths.inputs import as_count, as_positive
from helpers.maths.status import past_limit
from helpers.maths.step_doubling import chosen_steps
from helpers.maths.thinning import steps_to_draw
from helpers.plots.contours import descent_window, draw_map, drawable_bowl, until_gone
from helpers.plots.scatter import one_feature, padded
from helpers.plots.style import FAINT, PATH
from helpers.plurals import counted

MOST_STEPS = 5000  # in one frame, because mini-batch steps are taken one at a time
MOST_ROWS_READ = 1_000_000
LOOK_AHEAD = 1000  # further steps, for which a run has to stay under a goal
START = np.zeros(2)
SHAPE = np.array([1.65, 1.0])  # the width and height of the map
ALT = (
    "On the left, the path of a descent with mini-batches or momentum on a contour map, "
    "beside the path of plain descent. On the right, the cost of each after every pass."
)


def batches(
    x: ArrayLike,
    y: ArrayLike,
    *,
    learning_rate: float,
    passes: int = 5,
    batch_size: int | None = None,
    goal: float | None = None,
    record: int | None = None,
) -> Explorer:
    """Change the batch size and the momentum, and compare the run with plain descent.

    Parameters
    ----------
    x, y : list, array or Series
        The data, with one feature.
    learning_rate : float
        Where that slider begins.
    passes : int
        How many times each run reads the data: at most 5,000, and a million rows in all.
    batch_size : int, optional
        Where that slider begins. All the rows by default.
    goal : float, optional
        A cost to get under, and stay under.
    record : int, optional
        The fewest steps in which the goal is known to be met.
    """
    points = one_feature(x, y)
    bowl, rows = drawable_bowl(points), len(points.y)
    passes = as_count(passes, "passes", least=1)
    if passes > MOST_STEPS or passes * rows > MOST_ROWS_READ:
        raise ValueError(
            f"To keep up with its sliders, this explorer is limited to {MOST_STEPS:,} passes "
            f"and {MOST_ROWS_READ:,} rows in all. Use fewer, or call helpers.descend."
        )
    opening = rows if batch_size is None else min(rows, as_count(batch_size, "batch_size", least=1))
    smallest = math.ceil(rows / (MOST_STEPS // passes))
    if opening < smallest:
        raise ValueError(
            f"This explorer is limited to {MOST_STEPS:,} steps, so batch_size must be "
            f"at least {smallest} here."
        )
    challenge = Challenge.of(bowl, goal, record)
    doublings = (2**power for power in range(rows.bit_length()))
    sizes = sorted({smallest, rows, *(size for size in doublings if size >= smallest)})
    window = descent_window(bowl, START)
    swing = 1.6 * bowl.minimum  # momentum carries a run past the minimum
    window = np.column_stack([np.minimum(window[:, 0], swing), np.maximum(window[:, 1], swing)])
    is_round = bowl.curvatures[0] < 10 * bowl.curvatures[1]
    if is_round:  # so that it looks round, widen the view until the two scales are equal
        radii = SHAPE * np.max(np.ptp(window, axis=1) / SHAPE) / 2
        window = window.mean(axis=1, keepdims=True) + np.outer(radii, [-1, 1])

    def draw_backdrop(figure: Figure) -> dict[str, Axes]:
        axes = figure.subplot_mosaic([["map", "cost"]])
        draw_map(axes["map"], bowl, window, START)
        axes["map"].set(title="The path on the cost map", aspect="equal" if is_round else "auto")
        panels.cost_backdrop(axes["cost"], bowl, START, depth=1e-8)
        axes["cost"].set(xlim=padded([0, passes], 0.03), xlabel="passes over the data")
        axes["cost"].plot([], [], color=PATH, label="your settings")
        axes["cost"].plot([], [], "--", color=FAINT, label="plain descent")
        if challenge:
            challenge.draw(axes["cost"])
        axes["cost"].legend(loc="lower left")
        return axes

    picture = Picture(draw_backdrop)
    chart, cost = picture.panels.values()
    plain_steps = steps_to_draw(passes, evenly=True)

    def draw(rate: float, batch_size: int, momentum: float) -> Frame:
        per_pass = math.ceil(rows / batch_size)

        def run_for(steps: int) -> Run:
            return descend(
                points.x, points.y, rate, steps, momentum=momentum, batch_size=batch_size
            )

        run = run_for(passes * per_pass)
        steps = steps_to_draw(run.steps, evenly=True)
        path = run.history.to_numpy()[steps, :2]
        plain_path = chosen_steps(bowl, START, rate, plain_steps).T
        plain_ending = _ending(float(bowl.cost(plain_path[-1])), past_limit(rate, bowl.rate_limit))
        last_cost = run.cost if run.steps == passes * per_pass else math.inf
        plain_m, plain_b = until_gone(plain_path, window).T
        marks = chart.clipped(
            chart.line(plain_m, plain_b, FAINT, 2, "5 3"),
            panels.path_marks(chart, path, runs_away=run.status == "diverged"),
        ) + cost.clipped(
            panels.cost_marks(cost, plain_steps, bowl.excess(plain_path.T), FAINT, "5 3"),
            panels.cost_marks(cost, steps / per_pass, bowl.excess(path.T)),
        )
        lowest = float(bowl.cost(bowl.minimum))
        words = [
            f"{counted(per_pass, 'step')} in each pass, at learning rate {in_full(rate)} "
            f"with momentum {in_full(momentum)}.",
            f"Cost at the end: {_ending(last_cost, run.status == 'diverged')}. "
            f"Plain descent: {plain_ending}. "
            f"Lowest possible: {number(lowest if lowest > 1e-20 * bowl.y_scale**2 else 0)}.",
        ]
        if challenge:
            words.append(_judge(challenge, run, lambda: run_for(run.steps + LOOK_AHEAD)))
        return Frame(picture, marks, words)

    rate = as_positive(learning_rate, "learning_rate")
    sliders = {
        "batch_size": controls.Slider("batch size", opening, sizes, whole=True),
        "momentum": controls.Slider("momentum", 0.0, np.arange(100) / 100),
        "rate": controls.rate_slider(rate, [bowl.rate_limit / 1000, 2 * bowl.rate_limit]),
    }
    return Explorer(draw, sliders, ALT)


def _judge(challenge: Challenge, run: Run, go_further: Callable[[], Run]) -> str:
    if not run.cost < challenge.goal:
        return challenge.outcome(None, stays=False)
    further = go_further()
    over = np.flatnonzero(further.history["cost"].to_numpy() >= challenge.goal)
    since = int(over.max(initial=-1)) + 1
    return challenge.outcome(since, stays=since <= run.steps and further.status != "diverged")


def _ending(cost: float, is_unstable: bool) -> str:
    return f"{number(cost)}, in an unstable run" if is_unstable else number(cost)
