"""The course's main explorer: descent on m and b."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.checker import Function
from helpers.explore.engine import controls, wording
from helpers.explore.engine.explorer import Explorer, Frame
from helpers.explore.parts.challenge import Challenge
from helpers.explore.parts.descent_view import DescentView, Trail
from helpers.explore.parts.own_step import OwnStep
from helpers.explore.parts.start_sliders import MOVABLE, StartSliders
from helpers.maths.bowl import Bowl
from helpers.maths.descent import MOST_ITERATIONS, starting_line
from helpers.maths.inputs import Array, as_count, as_positive
from helpers.maths.step_doubling import chosen_steps
from helpers.plots.contours import drawable_bowl
from helpers.plots.scatter import one_feature
from helpers.plots.style import name_of

FAR_AHEAD = 2**40  # steps
ALT = (
    "Three views of one descent: the line among the points, the path from the start toward "
    "the minimum on a contour map, and the cost at each step."
)


def descent(
    x: ArrayLike,
    y: ArrayLike,
    *,
    learning_rate: float | None = None,
    iterations: int = 100,
    start: tuple[float, float] | None = None,
    presets: Mapping[str, tuple[float, int]] | None = None,
    step: Function | None = None,
    goal: float | None = None,
    record: int | None = None,
) -> Explorer:
    """Watch the line, the path and the cost as you change the learning rate and the iterations.

    Click the number beside a slider to type an exact value. Click or drag on the map to move
    the start, unless there is a goal.

    Parameters
    ----------
    x, y : list, array or Series
        The data, with one feature.
    learning_rate, iterations : optional
        Where the sliders begin. By default the rate is about a quarter of the limit.
    start : (m, b), optional
        The first line. (0, 0) by default.
    presets : dict, optional
        Buttons, as ``{"label": (learning_rate, iterations)}``.
    step : function, optional
        Your own ``step(x, y, m, b, learning_rate)``, to be drawn beside the right one.
    goal : float, optional
        A cost to get under, and stay under.
    record : int, optional
        The fewest steps in which the goal is known to be met.
    """
    points = one_feature(x, y)
    bowl, first = drawable_bowl(points), starting_line(points, start)
    limit = bowl.rate_limit
    rate = float(f"{limit / 4:.1g}") if learning_rate is None else learning_rate
    opening = _setting((rate, iterations))
    buttons = {label: _setting(pair) for label, pair in (presets or {}).items()}
    settings = [opening, *buttons.values()]
    most_steps = max(_enough_steps(bowl), *(setting["iterations"] for setting in settings))
    challenge = Challenge.of(bowl, goal, record)

    own = None if step is None else OwnStep(step, points, first)
    labels = (name_of(x, "x"), name_of(y, "y"))
    first_steps = own.follow(opening["rate"], 5)[0] if own else None
    view = DescentView(
        points, labels, bowl, first, most_steps, challenge=challenge, first_steps=first_steps
    )

    def draw(
        rate: float,
        iterations: int,
        tick: int,
        start_across: float = first[0],
        start_up: float = first[1],
    ) -> Frame:
        start = np.array([start_across, start_up])
        now = controls.step_at(tick, iterations)
        trail = Trail.of(bowl, start, rate, now)
        end, cost = trail.path[-1], float(bowl.cost(trail.path[-1]))
        words = [wording.state(now, rate, end, cost), wording.behaviour(bowl, start, rate, end)]
        if challenge:
            words.append(_judge(challenge, bowl, start, rate, now))
        own_path = None
        if own:
            own_path, ending = own.follow(rate, now, start)
            words += [own.verdict, *filter(None, [ending, view.course_of(own_path)])]
        return Frame(view.picture, view.marks(trail, own_path), words)

    slowest = 10.0 ** math.floor(math.log10(limit / 300))
    rates = [slowest, 2 * limit, *(setting["rate"] for setting in settings)]
    rate_slider = controls.rate_slider(opening["rate"], rates)
    steps_slider = controls.iterations_slider(opening["iterations"], most_steps)
    # A record holds only for one start, so a challenge's start cannot be moved.
    movable = None if challenge else StartSliders(view.picture.panels["map"], first)
    start_sliders = movable.by_name if movable else {}
    play = controls.play_button(steps_slider, rate_slider, *start_sliders.values())
    rows = [rate_slider, controls.row(steps_slider, play)]
    if movable:
        rows.append(movable.side_by_side())
    if buttons:
        rows.append(controls.preset_buttons(buttons, lambda **values: explorer.set(**values)))
    explorer = Explorer(
        draw,
        {"rate": rate_slider, "iterations": steps_slider, "tick": play, **start_sliders},
        ALT,
        rows=rows,
        css=controls.mark_limit(rate_slider, limit),
        calls=[own.function] if own else [],
        start=MOVABLE if movable else None,
    )
    return explorer


def _judge(challenge: Challenge, bowl: Bowl, start: Array, rate: float, last: int) -> str:
    """On a bowl, a cost that has begun to rise never falls again. So a few steps tell all."""

    def is_under(step: int) -> bool:
        line = chosen_steps(bowl, start, rate, np.array([step]))
        return bool(bowl.cost(line)[0] < challenge.goal)

    if not is_under(last):
        return challenge.outcome(None, stays=False)
    since = bisect_left(range(last), True, key=is_under)
    return challenge.outcome(since, stays=rate < bowl.rate_limit or is_under(FAR_AHEAD))


def _setting(pair: Any) -> dict[str, Any]:
    try:
        rate, iterations = pair
    except (TypeError, ValueError):
        raise TypeError(f"A preset is a pair (learning_rate, iterations), not {pair!r}.") from None
    if as_count(iterations, "iterations", least=1) > MOST_ITERATIONS:
        raise ValueError(f"iterations is limited to {MOST_ITERATIONS:,}.")
    return {"rate": as_positive(rate, "learning_rate"), "iterations": int(iterations)}


def _enough_steps(bowl: Bowl) -> int:
    """A power of ten that lets a good rate arrive, from a thousand to a million."""
    steepest, flattest = bowl.curvatures
    needed = 20 * steepest / max(flattest, 1e-6 * steepest)
    return 10 ** min(max(math.ceil(math.log10(needed)), 3), 6)
