"""Find the rows that may have been worked out from the others: totals, averages and the like.

`numbers` is always a list of columns, with NaN for each gap.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial

import numpy as np

from helpers.tables.cell_forms import DATE, EMPTY, WORD
from helpers.tables.layout import Layout

LONGEST_FOOTER, LONGEST_GROUP, MOST_GROUPS = 12, 5000, 1000
NEVER = 100  # more terms than any sum is credited with
_SAMPLE_STD = partial(np.std, ddof=1)
_STATISTICS: list[Callable] = [np.mean, np.min, np.max, len, np.std, _SAMPLE_STD, np.median]


def summaries(
    layout: Layout, rows: slice | np.ndarray, numbers: list[np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """Mark those of the rows that are certainly totals, and those that may be summaries."""
    cells, first = layout.cells, int(np.argmax(layout.usual > EMPTY))
    kinds, is_apart = cells.kinds[rows, first], cells.is_apart[rows]
    is_blank, is_labelled, says_so = kinds == EMPTY, kinds == WORD, _says_total(layout, rows, first)
    is_odd = says_so | is_labelled if layout.usual[first] > WORD else says_so  # a misplaced label
    is_marked = is_odd | is_blank | is_apart | layout.is_introduced[rows]
    is_labelled |= is_marked

    # The fewest terms that make a sum credible. A row with a date of its own is a measurement.
    fewest = 5 - is_labelled.view(np.int8) - 2 * is_marked.view(np.int8)
    is_dated = (cells.kinds[:, layout.usual == DATE][rows] == DATE).any(axis=1)
    for low, high in (1800, 2100), (18000101, 21001231):  # years, and dates such as 20240131
        if low <= numbers[0][0] <= high and low <= numbers[0][1] <= high:
            is_dated |= (low <= numbers[0]) & (numbers[0] <= high)
    fewest[:-1][(is_dated & ~is_marked)[:-1]] = NEVER
    is_sum = _sums(numbers, fewest)
    if len(is_sum) > 3 and is_sum[2] and not is_marked[2] and np.count_nonzero(is_sum) == 1:
        fewest[2] = NEVER  # one sum of two rows, and no more subtotals below it, is chance
        is_sum = _sums(numbers, fewest)
    if is_sum.any():  # then a grand total may follow
        is_sum[~is_sum] = _sums([column[~is_sum] for column in numbers], fewest[~is_sum])
    rest = ~is_sum if is_sum.any() else slice(None)
    may_be, others = is_sum | says_so, [column[rest] for column in numbers]
    may_be[rest] |= _summaries_at_the_ends(others, is_labelled[rest], is_marked[rest])
    # Last rows may be any calculation if they are oddly labelled, or stand apart with few numbers.
    is_unlike = is_odd | layout.is_introduced[rows]
    if is_apart[1:].any():
        late = slice(np.flatnonzero(is_apart)[-1], None)
        is_unlike[late] |= (is_blank | (2 * layout.values[rows] <= np.median(layout.values[rows])))[
            late
        ]
    if is_unlike[-1] and not is_unlike[0]:
        may_be[-is_unlike[::-1].argmin() :] = True
    return is_sum & is_odd, may_be & ~(is_sum & is_odd)


def _says_total(layout: Layout, rows: slice | np.ndarray, first: int) -> np.ndarray:
    """A word alone never leaves a row out. It confirms the arithmetic, or prompts a question."""
    cells, column = layout.cells, int(np.argmax(layout.usual == WORD))
    says_so = cells.where(first, lambda form: form.says_total)
    says_so |= cells.where(column, lambda form: form.says_total) & (cells.kinds[:, first] == EMPTY)
    labels = [
        one or other for one, other in zip(*cells.texts(says_so, [first, column]), strict=True)
    ]
    counts = Counter(labels)  # "Average" many times over is a grade
    says_so[says_so.copy()] = [counts[label] == 1 or "total" in label.lower() for label in labels]
    return says_so[rows] & (2 * np.count_nonzero(says_so[rows]) <= len(says_so[rows]))


def _sums(numbers: list[np.ndarray], fewest: np.ndarray) -> np.ndarray:
    """Mark each row that adds up those since the last such row, with its `fewest` terms or more."""
    # A sum of many rows towers over the first ones. If no number does, only those are searched.
    reach = max(100, 10_000 // len(numbers))
    head = np.nan_to_num([column[:reach] for column in numbers])
    towering = np.maximum(np.abs(head.sum(axis=1)) / 2, 4 * np.abs(head).max(axis=1))
    sizes = [max(np.fmax.reduce(column), -np.fmin.reduce(column)) for column in numbers]
    has_more = (sizes > towering).any() or fewest.min() == 2
    found, group = np.zeros(len(fewest), bool), slice(0, None if has_more else reach)
    for _ in range(MOST_GROUPS):
        step = max(1, 100_000 // max(1, len(fewest[group])))  # columns that are judged at once
        parts = (numbers[start : start + step] for start in range(0, len(numbers), step))
        grids = (np.array([column[group] for column in part]) for part in parts)
        evidence = sum(_evidence(grid, is_marked=fewest[group] == 2) for grid in grids)
        if not (is_sum := np.minimum(evidence, NEVER - 1) >= fewest[group]).any():
            break
        row = group.start + int(is_sum.argmax())
        found[row], group = True, slice(row + 1, row + LONGEST_GROUP)
    return found


def _evidence(columns: np.ndarray, is_marked: np.ndarray) -> np.ndarray:
    """The count of terms where a number is the sum of all above, and -2 where it plainly is not."""
    padded = np.nan_to_num(np.pad(columns, [(0, 0), (2, 0)]))
    above, before = padded[:, 1:-1], padded[:, :-2]
    total, terms = above.cumsum(axis=1), (above != 0).cumsum(axis=1)
    misses = np.abs(columns - total) > 0.001 * np.abs(total)  # published figures are rounded
    is_sum = ~misses & (np.abs(columns) > np.maximum.accumulate(np.abs(above), axis=1))
    # 3 after 1 and 2, like 1024 after 256 and 512, only carries on a series.
    is_next = np.isclose(columns, 2 * above - before, 1e-9, 0) | (columns * before == above**2)
    is_sum &= is_marked | ~is_next
    is_mean = np.abs(columns * terms - total) <= 0.01 * np.abs(total)
    return (is_sum * terms - 2 * (misses & ~is_mean)).sum(axis=0)


def _summaries_at_the_ends(
    numbers: list[np.ndarray], is_labelled: np.ndarray, is_marked: np.ndarray
) -> np.ndarray:
    """Mark a total at the top, a whole above or below its parts, and a last run of statistics."""
    size, found = len(is_labelled), np.zeros(len(is_labelled), bool)
    found[0] = size > 3 and all(np.isclose(c[0] / _known(c[1:]).sum(), 1, 1e-3) for c in numbers)
    for row, parts in (0, slice(1, None)), (-1, slice(-1)):
        found[row] |= is_labelled[row] and _is_whole([(c[row], _known(c[parts])) for c in numbers])
    for start in range(max(size - LONGEST_FOOTER, 2), size):
        if (is_labelled[start] or start == size - 1) and _is_footer(
            numbers, start, is_labelled[start], is_marked[start]
        ):
            found[start:] = True
            break
    return found


def _is_whole(columns: list[tuple[float, np.ndarray]]) -> bool:
    """Say whether a row is about as large as all the others together, as "World" is."""
    large = sum(
        # Among many parts, regions may count everything twice.
        whole > (0.95 if len(parts) < 20 else 0.45) * np.abs(parts).sum() and (parts > 0).sum() > 2
        for whole, parts in columns
    )
    return large > max(1, len(columns) / 2)


def _is_footer(numbers: list[np.ndarray], start: int, is_labelled: bool, is_marked: bool) -> bool:
    """Say whether a last run of statistics starts here. A row `is_marked` if it is out of place."""

    def is_statistic(row: int, way: Callable, share: float = 0) -> bool:
        """In every column, to within a share of its size, or else to the digits that it shows."""
        filled = [column for column in numbers if not np.isnan(column[row])]
        for column in filled:
            value, above = column[row], _known(column[:start])
            decimals = len(np.format_float_positional(value, 8).partition(".")[2])
            if len(above) < 2 or abs(value - way(above)) > (
                share * abs(value) or 0.5001 * 0.1**decimals
            ):
                return False
        return bool(filled)

    ways, tail = _STATISTICS if is_labelled else [np.mean], range(start, len(numbers[0]))
    matches = (any(is_statistic(row, way) for way in ways) for row in tail)
    if is_marked and any(matches):
        return True
    if not (not is_marked and all(matches) or is_labelled and is_statistic(start, np.mean, 1e-3)):
        return False
    # Small whole numbers match by chance, but then an earlier row tends to be the same.
    is_new = not np.all([column[:start] == column[start] for column in numbers], axis=0).any()
    filled = sum(np.isfinite(column[start]) for column in numbers)
    return (is_new or len(tail) > 1 and is_labelled) and filled > 1


def _known(column: np.ndarray) -> np.ndarray:
    return column[~np.isnan(column)] if np.isnan(column.sum()) else column
