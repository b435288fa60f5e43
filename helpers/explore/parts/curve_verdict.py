"""One sentence on a descent with one parameter: what kind of run it is, and where it ends."""

import numpy as np

from helpers.explore.engine.wording import CRAWL, ROUNDING, number
from helpers.maths.destinations import LOOK_AHEAD, NEAR, STILL, Journey, Landscape
from helpers.plurals import counted

EDGE = 1e-3  # a factor this near to -1 changes the swings too little to see
LONG = 100  # steps


def verdict(land: Landscape, journey: Journey, step: int) -> str:
    """The kind comes from the whole journey. `step` decides only whether it has arrived yet."""
    if journey.factor is not None:
        return _on_a_parabola(land, journey, journey.factor, step)
    if journey.fate == "rests":
        return _coming_to_rest(land, journey, step)
    if journey.fate == "diverges":
        return "Diverging: this run flies further and further off, and never settles."
    if journey.fate == "undefined":
        return (
            f"Lost: after {counted(len(journey.path) - 1, 'step')} this run is at "
            f"{number(journey.path[-1])}, where the slope cannot be computed."
        )
    if journey.fate == "cycles":
        return "Bouncing: the steps overshoot, and fall into a cycle that never settles."
    kind = "Bouncing: the steps overshoot"
    if not _turns_back(land, journey.path[len(journey.path) // 2 :]):
        kind = "Crawling: the steps go on in one direction"
    return f"{kind}, and even after {LOOK_AHEAD:,} of them the run has not settled."


def _on_a_parabola(land: Landscape, journey: Journey, factor: float, step: int) -> str:
    near_edge = abs(factor + 1) < EDGE
    shown = round(factor, 9) + 0.0
    rule = f"each step multiplies the distance to the minimum by {shown:.{9 if near_edge else 4}g}"
    if near_edge:
        change = "grow very slowly" if shown < -1 else "shrink very slowly"
        return f"Bouncing: {rule}, so the swings {'never change' if shown == -1 else change}."
    if factor < -1:
        return f"Diverging: {rule}, so the swings grow without end."
    near = np.abs(journey.path - journey.place) <= NEAR * land.width
    if near[step]:
        if not near[0] and near[1]:
            return f"Arrived in one step: {rule}."
        return f"Arrived{' by a zig-zag' if factor < -ROUNDING else ''}: {rule}."
    if factor < -ROUNDING:
        return f"Zig-zag: {rule}, so the run changes sides as it closes in."
    kind = "Crawling" if factor > CRAWL else "Smooth"
    return f"{kind}: {rule}, so the run closes in from one side."


def _coming_to_rest(land: Landscape, journey: Journey, step: int) -> str:
    away = np.flatnonzero(np.abs(journey.path - journey.place) > NEAR * land.width)
    arrival = int(away.max(initial=-1)) + 1
    outcome, place = _kind_of_place(land, journey.place)
    overshoots = _turns_back(land, journey.path)
    if step >= arrival:
        return f"{outcome}{' after overshooting' if overshoots else ''}: the run is at {place}."
    kind = "Zig-zag: this run overshoots, but"
    if not overshoots:
        kind = f"{'Crawling' if arrival > LONG else 'Smooth'}: this run never turns back, and"
    return f"{kind} after {counted(arrival, 'step')} it will settle at {place}."


def _kind_of_place(land: Landscape, place: float) -> tuple[str, str]:
    height, step = land.cost(place), NEAR * land.width
    if not land.cost(place - step) > height < land.cost(place + step):
        lowest = height <= land.heights.min()
        if not lowest or min(land.cost(place - step), land.cost(place + step)) < height:
            return "Stuck", "a place where the slope is zero, which is no minimum"
    if land.heights.min() < height - 1e-9 * (np.median(land.heights) - land.heights.min()):
        return "Stuck", "a local minimum, with lower ground elsewhere"
    if not land.sweep[0] <= place <= land.sweep[-1]:
        return "Arrived", "a minimum outside the picture"
    if len(land.dips) > 1:
        return "Arrived", "the global minimum, with nothing lower in the picture"
    return "Arrived", "the minimum"


def _turns_back(land: Landscape, path: np.ndarray) -> bool:
    moves, still = np.diff(path), STILL * land.width
    return bool(moves.max(initial=0) > still and moves.min(initial=0) < -still)
