"""Compare results part by part, keeping their shapes and types."""

from numbers import Number
from typing import Any

import numpy as np

NOISE = 1e-10  # what rounding may leave where the answer is 0


def same(got: Any, wanted: Any, tolerance: float) -> bool:
    """Whether `got` is `wanted`. A tuple, a list and an array of the same shape count alike."""
    if isinstance(got, float) and isinstance(wanted, float) and abs(wanted) < np.inf:
        return abs(got - wanted) <= tolerance * abs(wanted) + NOISE
    if isinstance(wanted, dict):
        keys_agree = isinstance(got, dict) and got.keys() == wanted.keys()
        return keys_agree and all(same(got[key], wanted[key], tolerance) for key in wanted)
    if not isinstance(wanted, tuple) and (numbers := as_array(wanted)) is not None:
        return _same_numbers(got, numbers, tolerance)
    if hasattr(wanted, "__array__") and np.ndim(wanted):  # a DataFrame with text in it, say
        wanted = np.asarray(wanted)
    if isinstance(wanted, tuple | list | np.ndarray):
        parts = split(got, wanted)
        return parts is not None and all(map(same, parts, wanted, [tolerance] * len(parts)))
    try:
        return as_array(got) is None and np.ndim(got) == 0 and bool(got == wanted)
    except Exception:  # an object may refuse to be compared
        return False


def split(got: Any, wanted: Any) -> list[Any] | None:
    """`got` as one part for each of `wanted`, if it has those parts. A column has not."""
    if not isinstance(got, tuple | list):
        got = np.asarray(got) if hasattr(got, "__array__") else np.array(None)
        if got.ndim == 0 or got.ndim > 1 and all(np.ndim(part) == 0 for part in wanted):
            return None
    return list(got) if len(got) == len(wanted) else None


def as_array(value: Any) -> np.ndarray | None:
    """A value as an array of numbers, or of True and False, if it is one."""
    try:
        array = np.asarray(value.detach() if hasattr(value, "detach") else value)  # for PyTorch
        if array.dtype == object and isinstance(value, Number):  # a Fraction, say
            array = array.astype(float)
    except Exception:  # parts of unequal length, or an object that refuses to convert
        return None
    return array if array.dtype.kind in "biuf" else None


def parts_of(value: Any) -> tuple[Any, ...] | list[Any]:
    """The items of a tuple or list. Any other result is its own only part."""
    return value if isinstance(value, tuple | list) else [value]


def numbers_in(value: Any) -> np.ndarray:
    """Every number of a result, in one row."""
    arrays = [array.ravel() for array in map(as_array, parts_of(value)) if array is not None]
    return np.concatenate([np.empty(0), *arrays])


def ratio(got: Any, wanted: Any) -> float | None:
    """The one factor, other than 0, that turns the numbers of `wanted` into those of `got`."""
    found, numbers = numbers_in(got), numbers_in(wanted)
    if found.shape != numbers.shape or not numbers.any() or not found.any():
        return None
    factor = float(found @ numbers / (numbers @ numbers))
    return factor if np.all(abs(found - factor * numbers) < 1e-6 * abs(found).max()) else None


def _same_numbers(got: Any, wanted: np.ndarray, tolerance: float) -> bool:
    if (found := as_array(got)) is None:
        return False
    if wanted.ndim == 0 and found.size == 1 and not isinstance(got, tuple | list):
        found = found.reshape(())  # an array of one number may stand for that number
    if type(got) is tuple and len(got) == 1 and wanted.ndim > 1:
        return False  # a stray comma is no way to make a table of one row
    kinds = {found.dtype.kind, wanted.dtype.kind}
    if found.shape != wanted.shape or kinds == {"b", "f"} and found.size:
        return False
    if "f" not in kinds:
        return bool((found == wanted).all())
    sizes = np.where(np.isfinite(wanted), abs(wanted), 0)
    # A small number among large ones carries their rounding, and in float32 much more of it.
    share = 10 if np.float32 in (found.dtype, wanted.dtype) else 0.01 * (wanted.ndim > 0)
    allowance = tolerance * (sizes + share * sizes.max(initial=0)) + NOISE
    with np.errstate(all="ignore"):
        close = (abs(found - wanted) <= allowance) | (found == wanted)
    return bool((close | np.isnan(found) & np.isnan(wanted)).all())
