"""Where descent really goes on a cost of one parameter, found by following it far ahead."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import numpy as np

from helpers.maths.inputs import LARGEST_VALUE, Array, as_finite

Curve = Callable[[float], float]
Fate = Literal["rests", "cycles", "diverges", "undefined", "unsettled"]

LOOK_AHEAD = 5000  # steps
NEAR = 1e-3  # of the width: about a pixel of the picture
STILL = 1e-10  # of the width: a shorter move is rounding


@dataclass(frozen=True)
class Journey:
    """A run, and how it ends."""

    path: Array
    fate: Fate
    factor: float | None = None  # on a parabola, what each step multiplies the distance by
    place: float = math.nan  # where it rests


class Landscape:
    """A cost and its slope, surveyed from `low` to `high`."""

    def __init__(self, cost: Curve, slope: Curve, low: float, high: float) -> None:
        self.cost, self.slope = _total(cost), _total(slope)
        self.width = high - low
        self.sweep = np.linspace(low, high, 401)
        self.heights = as_finite([cost(w) for w in self.sweep], "The cost")
        # A level stretch counts once, and is a dip only if the ground rises on both sides.
        changes = np.flatnonzero(np.diff(self.heights, prepend=math.inf))
        dips = changes[1:-1][np.diff(np.sign(np.diff(self.heights[changes]))) > 0]
        self.dips = dips[np.argsort(self.heights[dips])]
        self._parabola = self._as_parabola()

    def journey(self, start: float, rate: float, steps: int) -> Journey:
        """Take `steps` steps, unless the numbers give out, and as many more as show the fate."""
        if self._parabola is None:
            return self._follow(start, rate, steps, LOOK_AHEAD)
        curvature, bottom = self._parabola
        path, factor = self._follow(start, rate, steps, steps).path, 1 - rate * curvature
        if np.ptp(path) == 0 and abs(start - bottom) <= STILL * self.width:
            return Journey(path, "rests", place=start)
        return Journey(path, "rests" if abs(factor) < 1 else "diverges", factor, bottom)

    def _follow(self, start: float, rate: float, least: int, most: int) -> Journey:
        w, still = float(start), STILL * self.width
        path, seen = [w], {w}
        while len(path) <= most:
            before, w = w, w - rate * self.slope(w)
            if not abs(w) < LARGEST_VALUE:
                return Journey(np.array(path), "undefined" if math.isnan(w) else "diverges")
            path.append(w)
            if len(path) > least:
                if abs(w - before) <= still and self._is_level(w):
                    return Journey(np.array(path), "rests", place=w)
                if w in seen and abs(w - before) > still:
                    return Journey(np.array(path), "cycles")
            seen.add(w)
        # A slow blow-up: still going further out at the end, and higher than it began.
        reach = np.abs(np.array(path) - start)
        growing = reach[-2:].max() == reach.max() > self.width and self.cost(w) > self.cost(start)
        return Journey(np.array(path), "diverges" if growing else "unsettled")

    def _is_level(self, w: float) -> bool:
        """Whether the slope is zero at or next to w. A tiny rate makes short moves anywhere."""
        step = NEAR * self.width / 10
        here, left, right = (self.slope(w + offset) for offset in (0, -step, step))
        return here == 0 or left * right <= 0

    def _as_parabola(self) -> tuple[float, float] | None:
        """The curvature and the bottom, if the slope is one rising straight line far and wide."""
        far = self.width * np.geomspace(1, 1000, 4)
        places = np.concatenate([self.sweep[::7], self.sweep[0] - far, self.sweep[-1] + far])
        # No run need ever go to these places, so an error here means only "no parabola".
        with np.errstate(all="ignore"), suppress(Exception):
            slopes = np.array([self.slope(w) for w in places])
            curvature = (slopes[-4] - slopes[0]) / (places[-4] - places[0])
            bottom = places[0] - slopes[0] / curvature
            misses = np.abs(slopes / curvature - (places - bottom))
            if curvature > 0 and np.all(misses <= 1e-9 * (np.abs(places - bottom) + self.width)):
                return float(curvature), float(bottom)
        return None


def _total(curve: Curve) -> Curve:
    """The same function, giving inf or nan where `math` would raise, as NumPy does."""

    def value(w: float) -> float:
        try:
            return float(curve(np.float64(w)))
        except OverflowError:
            return math.inf
        except (ValueError, ZeroDivisionError):
            return math.nan

    return value
