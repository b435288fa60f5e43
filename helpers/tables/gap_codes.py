"""Find the numbers, such as -999, that a file may use in place of a missing value."""

import re

import numpy as np

MOST_CODES = 4  # at each end of a column
# Nines, their neighbours in surveys, the limits of whole-number types, and huge fillers.
_USUAL = re.compile(
    r"-?(?:9{2,}(?:\.9+)?|9{2,}[678]|7{3,}|8{3,}|3276[78]|65535|214748364[78]"
    r"|(?:1|9\.9\d*|3\.40\d*)e\+(?:20|3\d))"
)
_ROUND_NEGATIVE = re.compile(r"-(?:[1-9]0*|9\.9+)")


def gap_codes(column: np.ndarray) -> list[float]:
    """A code looks like one, and lies apart from the rest. An elephant's weight only lies apart."""
    ends = [end for end in (np.fmin.reduce(column), np.fmax.reduce(column)) if _looks_coded(end)]
    # Sorting is slow, and needless if the first rows already have many values close to each end.
    first = column[:1000]
    if all(len(set(first[(first / end > 0.5) & (first / end <= 1)])) > MOST_CODES for end in ends):
        return []
    values, counts = np.unique(column[np.isfinite(column)], return_counts=True)
    low, high = 0, len(values) - 1  # the ends of what is certainly data
    while low < min(high, MOST_CODES) and values[low] < 0 and _looks_coded(values[low]):
        low += 1
    while (
        high > max(low, len(values) - 1 - MOST_CODES)
        and _looks_coded(values[high])
        and values[high] > 0
    ):
        high -= 1
    while low > 0 and not _lies_below(values[low - 1], counts[low - 1], values[low : high + 1]):
        low -= 1
    while high < len(values) - 1 and not _lies_above(values[high + 1], values[low : high + 1]):
        high += 1
    return [*values[:low], *values[high + 1 :]]


def _looks_coded(value: float) -> bool:
    return bool(_USUAL.fullmatch(f"{value:.12g}") or _ROUND_NEGATIVE.fullmatch(f"{value:.12g}"))


def _lies_below(value: float, count: int, rest: np.ndarray) -> bool:
    """-200 is a likelier measurement than -999, so it must recur, or be very far from the rest."""
    if _USUAL.fullmatch(f"{value:.12g}"):
        return bool(rest[0] >= value / 2)
    if len(rest) < 3:  # such as -1, 0 and 1
        return False
    gap, span = rest[0] - value, rest[-1] - rest[0]
    recurs = count > 1 and rest[0] > 0 and gap > max(span / 5, 2 * np.diff(rest[:4]).min())
    return bool(recurs or -value > (5 if count > 1 else 10) * np.abs(rest).max() and value < -1)


def _lies_above(value: float, rest: np.ndarray) -> bool:
    """99 is a likelier measurement than 999, so it must lie further from the rest."""
    return bool(len(rest) > 1 and value > (4 if value < 100 else 2) * np.abs(rest).max())
