"""Look for rows that are in more than one part of a split."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from helpers.maths.check_result import Verdict
from helpers.plurals import counted

ADVICE = (
    "If one case was put into two parts, mend the split: a model that has met a row before gets "
    "too good a score on it. If different cases happen to have equal values, say so in your report."
)


@dataclass(frozen=True, repr=False)
class SplitVerdict(Verdict):
    shared: int  # the rows that are also in an earlier part


def check_split(*parts: Any, **named_parts: Any) -> SplitVerdict:
    """Check that no row is in two parts of a split.

    It compares values, so it also finds a row that the table itself had twice. Parts that were
    scaled by different numbers would hide their shared rows, so check before you scale.

    Parameters
    ----------
    *parts, **named_parts : arrays, tables or lists
        Two or more, each with a row for each case. Name them, and the result uses their names.

    Returns
    -------
    SplitVerdict
        True if no row is shared. Its `shared` counts the rows that an earlier part has too.

    Examples
    --------
    >>> helpers.check_split(training=X[:100], held_out=X[100:150], test=X[150:])
    """
    given = {f"part {number}": part for number, part in enumerate(parts, 1)} | named_parts
    if len(given) < 2:
        raise TypeError("Give two parts or more, as in check_split(training=X, test=test_X).")
    tables = {name: _as_table(name, part) for name, part in given.items()}
    rows = {name: _rows(table) for name, table in _with_the_same_columns(tables).items()}
    lines = []
    for earlier, later in combinations(rows, 2):
        places = {row: place for place, row in enumerate(rows[earlier])}
        if repeats := [place for place, row in enumerate(rows[later]) if row in places]:
            lines.append(
                f"{later} shares {counted(len(repeats), 'row')} with {earlier}. Counting from 0, "
                f"its row {repeats[0]} is row {places[rows[later][repeats[0]]]} of {earlier}."
            )
    shared = 0
    seen: set[Hashable] = set()
    for part in rows.values():
        shared += sum(row in seen for row in part)
        seen.update(part)
    if shared:
        return SplitVerdict(False, "Some rows are shared.", "\n".join(["", *lines, ADVICE]), shared)
    sizes = ", ".join(f"{name} has {counted(len(part), 'row')}" for name, part in rows.items())
    return SplitVerdict(True, "No row is in two parts:", f"{sizes}.", 0)


def _as_table(name: str, part: Any) -> pd.DataFrame:
    if not isinstance(part, pd.DataFrame):
        cells = np.asarray(part, dtype=object)
        if cells.ndim == 0:
            raise TypeError(
                f"{name} must be an array, a table or a list, with a row for each case."
            )
        part = pd.DataFrame(cells.reshape(len(cells), -1) if cells.size else None)  # images too
    if part.empty:
        raise ValueError(f"{name} is empty.")
    return part


def _with_the_same_columns(tables: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    (first_name, first), *_ = tables.items()
    aligned = {}
    for name, table in tables.items():
        if table.shape[1] != first.shape[1]:
            raise ValueError(
                f"{first_name} has {counted(first.shape[1], 'column')}, but {name} has "
                f"{table.shape[1]}. Give the same columns of every part."
            )
        is_reordered = first.columns.is_unique and set(table.columns) == set(first.columns)
        aligned[name] = table[first.columns] if is_reordered else table
    return aligned


def _rows(table: pd.DataFrame) -> list[Hashable]:
    """A gap becomes None, which equals itself. NaN does not."""
    cells = np.where(table.isna(), np.array(None), table.to_numpy(dtype=object))
    try:
        rows: list[Hashable] = list(map(tuple, cells.tolist()))
        set(rows)
    except TypeError:
        raise TypeError("Give the features alone, with rows that are all of one length.") from None
    return rows
