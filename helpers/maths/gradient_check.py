"""Check any gradient against the slopes that nudging finds."""

import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.maths.check_result import Verdict
from helpers.maths.inputs import Array
from helpers.plurals import counted

# Shares of a parameter's size. The second is for sharp bends, and the third for very large costs.
NUDGES = (1e-5, 1e-7, 1e-3)
AGREEMENT = 1e-4  # the share by which two slopes may differ
COST_ROUNDING = 20 * sys.float_info.epsilon
MOST_NUDGED = 5_000  # of the numbers in one array


@dataclass(frozen=True)
class Comparison:
    """The slopes along some of the numbers in one array."""

    name: str
    shape: tuple[int, ...]
    places: list[tuple[int, ...]]
    claimed: Array
    nudged: Array
    agrees: NDArray[np.bool_]
    is_flat: bool  # no nudge changed the cost by more than rounding does

    def __str__(self) -> str:
        size = int(np.prod(self.shape))
        tried = counted(len(self.places), "slope")
        if len(self.places) < size:
            tried += f", chosen at random from {size:,}"
        if self.agrees.all() and self.is_flat:
            return (
                f"{self.name}: every slope is 0 here, which many wrong formulas would give too. "
                "Check again at random parameters."
            )
        if self.agrees.all():
            return f"{self.name}: right, in {tried}."
        gaps = np.nan_to_num(np.abs(self.claimed - self.nudged), nan=np.inf)
        worst = int(np.where(self.agrees, -1, gaps).argmax())
        place = f"At {list(self.places[worst])}, yours" if self.shape else "Yours"
        return (
            f"{self.name}: wrong, in {np.sum(~self.agrees):,} of {tried}. {place} is "
            f"{self.claimed[worst]:.6g}, and nudging gives {self.nudged[worst]:.6g}."
            f"{self._pattern()}"
        )

    def _pattern(self) -> str:
        if self.is_flat:
            return " No nudge changed the cost. Does your cost use the parameters that it is given?"
        if not np.isfinite([self.claimed, self.nudged]).all():
            return ""
        ratio = self.claimed @ self.nudged / (self.nudged @ self.nudged)
        if not np.allclose(
            self.claimed, ratio * self.nudged, 1e-3, 1e-6 * np.abs(self.claimed).max()
        ):
            return ""
        if np.isclose(ratio, -1, rtol=1e-3):
            return " The sign is wrong, and nothing else."
        return (
            f" Each of yours is {ratio:.4g} times what it should be."
            if len(self.places) > 1
            else ""
        )


def check_gradient(cost: Callable[[Any], Any], gradient: Any, parameters: Any) -> Verdict:
    """Check a gradient, by nudging each parameter a little to each side.

    Parameters
    ----------
    cost : function
        ``cost(parameters)`` returns one number. Use a few fixed rows of data, so that it is quick.
    gradient : function
        ``gradient(parameters)`` returns the slopes, arranged as the parameters are. You may pass
        the slopes themselves in its place.
    parameters : number, array, or list or dict of arrays
        Where to check. Random numbers are best: zeros hide many mistakes. They are not changed.

    Returns
    -------
    Verdict
        True if every slope agrees. As a cell's last line, it says which do not.

    Examples
    --------
    >>> helpers.check_gradient(lambda w: w**2, lambda w: 2 * w, 3.0)
    """
    if not callable(cost):
        raise TypeError("The cost comes first: a function, with no brackets after its name.")
    own = _copied(parameters)
    arrays = dict(_arrays(own, ""))
    if not arrays or not all(array.size and np.isfinite(array).all() for array in arrays.values()):
        raise ValueError("The parameters must be finite numbers, and no array may be empty.")

    def cost_now() -> float:
        return _one_number(cost(_copied(own, numbers_as=float)))

    middle = cost_now()
    if not np.isfinite(middle):
        raise ValueError(f"The cost is {middle} here, so it has no slope. Try smaller parameters.")
    if not np.isclose(cost_now(), middle, rtol=1e-12, atol=0):
        raise ValueError(
            "The cost changes when the parameters do not. If it draws a random batch, choose the "
            "batch once, outside the function."
        )
    slopes = gradient(_copied(own, numbers_as=float)) if callable(gradient) else gradient
    try:
        claimed = dict(_matched(own, slopes, ""))
    except _Mismatch as error:
        return Verdict(False, "The gradient is not arranged as the parameters are.", str(error))
    found = [_compare(name, array, claimed[name], cost_now) for name, array in arrays.items()]
    text = "\n".join(["", *map(str, found)])
    if not all(one.agrees.all() for one in found):
        return Verdict(False, "The gradient does not agree with nudging.", text)
    if any(one.is_flat for one in found):
        return Verdict(False, "The gradient cannot be checked at these parameters.", text)
    return Verdict(True, "The gradient agrees with nudging.", text)


class _Mismatch(ValueError):
    pass


def _copied(parameters: Any, numbers_as: Callable[[Any], Any] = np.asarray) -> Any:
    """The same arrangement, with new arrays of floats. A list of plain numbers is one array."""
    if isinstance(parameters, Mapping):
        return {key: _copied(value, numbers_as) for key, value in parameters.items()}
    if isinstance(parameters, list | tuple) and any(map(_is_container, parameters)):
        return [_copied(value, numbers_as) for value in parameters]
    if np.asarray(parameters).dtype.kind not in "iuf":
        raise TypeError(
            "The parameters come last: a number, an array, or a list or dict of arrays."
        )
    array = np.array(parameters, dtype=float)
    return array if array.ndim else numbers_as(array)


def _is_container(value: Any) -> bool:
    return isinstance(value, Mapping | list | tuple) or np.ndim(value) > 0


def _items(parameters: dict[Any, Any] | list[Any]) -> list[tuple[Any, Any]]:
    return list(parameters.items() if isinstance(parameters, dict) else enumerate(parameters))


def _arrays(parameters: Any, path: str) -> Iterator[tuple[str, Array]]:
    if isinstance(parameters, np.ndarray):
        yield f"parameters{path}", parameters
    else:
        for key, value in _items(parameters):
            yield from _arrays(value, f"{path}[{key!r}]")


def _matched(parameters: Any, slopes: Any, path: str) -> Iterator[tuple[str, Array]]:
    """The array of slopes for each array of parameters."""
    name = f"parameters{path}"
    if slopes is None:
        raise _Mismatch(f"The slopes for {name} are None. Is a return missing?")
    if isinstance(parameters, np.ndarray):
        try:
            array = np.array(slopes, dtype=float)
        except (TypeError, ValueError):
            raise _Mismatch(f"The slopes for {name} are not one array of numbers.") from None
        if array.shape != parameters.shape and not array.size == parameters.size == 1:
            raise _Mismatch(
                f"{name} has shape {parameters.shape}, but its slopes have {array.shape}."
            )
        yield name, array.reshape(parameters.shape)
        return
    if isinstance(parameters, dict):
        if not isinstance(slopes, Mapping) or set(slopes) != set(parameters):
            raise _Mismatch(
                f"The slopes for {name} must be a dict with the keys {list(parameters)}."
            )
    elif isinstance(slopes, Mapping) or not _is_container(slopes) or len(slopes) != len(parameters):
        raise _Mismatch(f"The slopes for {name} must be a list of {len(parameters)}, in its order.")
    for key, value in _items(parameters):
        yield from _matched(value, slopes[key], f"{path}[{key!r}]")


def _one_number(cost: Any) -> float:
    if np.asarray(cost).dtype.kind not in "iuf" or np.size(cost) != 1:
        gave = f"an array of shape {np.shape(cost)}" if np.ndim(cost) else repr(cost)
        raise TypeError(f"The cost must return one number, but it returned {gave}.")
    return float(np.asarray(cost).item())


def _compare(name: str, array: Array, slopes: Array, cost_now: Callable[[], float]) -> Comparison:
    chosen = np.sort(np.random.RandomState(0).permutation(array.size)[:MOST_NUDGED])
    places = [tuple(map(int, np.unravel_index(index, array.shape))) for index in chosen]
    middle = cost_now()
    claimed = np.array([slopes[place] for place in places])
    found = [_nudge(array, place, slopes[place], middle, cost_now) for place in places]
    nudged, agrees, is_flat = map(np.array, zip(*found, strict=True))
    return Comparison(name, array.shape, places, claimed, nudged, agrees, bool(is_flat.all()))


def _nudge(
    array: Array,
    place: tuple[int, ...],
    claimed: float,
    middle: float,
    cost_now: Callable[[], float],
) -> tuple[float, bool, bool]:
    """The slope along one number, whether `claimed` agrees, and whether it is too small to see."""
    value, slopes = float(array[place]), []
    size = max(abs(value), 1.0)
    rounding = COST_ROUNDING * abs(middle) / (NUDGES[0] * size)
    for nudge in NUDGES:
        array[place] = value + nudge * size
        right = (cost_now() - middle) / (nudge * size)
        array[place] = value - nudge * size
        left = (middle - cost_now()) / (nudge * size)
        array[place] = value
        slopes.append(slope := (left + right) / 2)
        if abs(claimed - slope) <= AGREEMENT * abs(slope) + rounding:
            return slope, True, abs(slope) <= 10 * rounding
    return slopes[0], False, abs(slopes[0]) <= 10 * rounding
