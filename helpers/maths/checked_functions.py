"""A student's cost, gradient and start, checked so that the loop itself can stay plain."""

import math
import reprlib
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.maths.inputs import LARGEST_VALUE, Array, as_floats


class Problem:
    """Its functions give NaN where the student's overflow, and get a copy of w to work on."""

    def __init__(
        self, cost: Callable[[Any], Any], gradient: Callable[[Any], Any], start: ArrayLike
    ) -> None:
        for name, function in [("cost", cost), ("gradient", gradient)]:
            if not callable(function):
                raise TypeError(
                    f"{name} must be a function, not {reprlib.repr(function)}. "
                    f"Give its name with no brackets: {name}, not {name}(w)."
                )
        self._cost, self._gradient = cost, gradient
        self.start = as_floats(start, "start").copy()
        if self.start.size == 0 or not np.all(np.abs(self.start) <= LARGEST_VALUE):
            raise ValueError(
                "start needs an ordinary number for each parameter, such as [0, 0], "
                f"not {reprlib.repr(start)}."
            )
        self.first_cost = self.cost(self.start)
        _refuse_at_start("cost", self.first_cost)

    def cost(self, w: Array) -> float:
        return cost_at(self._cost, w)

    def gradient(self, w: Array) -> Array:
        slopes = _call(self._gradient, "gradient", w, failed=w * math.nan)
        if slopes.shape != w.shape and not slopes.size == w.size == 1:
            raise ValueError(
                f"gradient(w) must return one slope for each parameter, in the shape of w: "
                f"{_in_words(w)}. It returned {_in_words(slopes)}."
            )
        if w is self.start:
            _refuse_at_start("gradient", slopes)
        return slopes.reshape(w.shape)


def cost_at(cost: Callable[[Any], Any], w: Array) -> float:
    if not np.abs(w).max() <= LARGEST_VALUE:
        return math.nan
    value = _call(cost, "cost", w, failed=math.nan)
    if value.size != 1:
        raise ValueError(
            f"cost(w) must return one number, but it returned {value.size}. "
            "If those are the costs of single points, return their mean."
        )
    return value.item()


def _call(function: Callable[[Any], Any], name: str, w: Array, failed: Any) -> Array:
    try:
        result = function(w.copy()[()])  # [()] turns an array with no axes into a number
    except ArithmeticError:  # math.exp raises where np.exp gives infinity
        result = failed
    if result is None or result is ...:
        raise TypeError(f"{name}(w) returned {result}. End it with return, and then the {name}.")
    return as_floats(result, f"The result of {name}(w)")


def _refuse_at_start(name: str, values: ArrayLike) -> None:
    if not np.isfinite(values).all():
        raise ValueError(
            f"At the start, the {name} is infinite or not a number. Look in {name}(w) for a gap "
            "in the data, a division by 0 or the logarithm of 0, or choose another start."
        )


def _in_words(array: Array) -> str:
    if array.ndim > 1:
        return f"a table of shape {array.shape}"
    return "1 number" if array.size == 1 else f"a row of {array.size} numbers"
