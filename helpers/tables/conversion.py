"""Turn columns of text into numbers, where every cell is one and can mean only one thing."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers.tables import cells
from helpers.tables.cells import quoted
from helpers.tables.header import Layout, pick


@dataclass(frozen=True)
class Attempt:
    """A column of text read both ways. Gaps are left out, and NaN marks a cell that failed."""

    text: pd.Series
    numbers: dict[str, NDArray[np.float64]]  # for each decimal mark
    unit: str

    @property
    def marks(self) -> list[str]:
        """The decimal marks with which every cell is a number."""
        return [mark for mark, numbers in self.numbers.items() if not np.isnan(numbers).any()]

    def first_word(self) -> int | None:
        """The position of the first cell that fails, if at least half of the cells do not."""
        failed = min(map(np.isnan, self.numbers.values()), key=np.sum)
        return int(failed.argmax()) if failed.any() and failed.mean() <= 0.5 else None


def attempt(text: pd.Series) -> Attempt:
    """Try to read text as numbers. A unit such as $ must be the same in every cell."""
    text = text[text.notna() & ~text.isin(cells.DASHES)]
    codes, distinct = pd.factorize(text.to_numpy(dtype=object))
    parts = [cells.split_unit(cell) for cell in distinct]
    unit_codes, units = pd.factorize(np.array([unit for _, unit in parts], dtype=object))
    unit = units[np.bincount(unit_codes[codes]).argmax()] if parts else ""
    digits = [digits if its_unit == unit else "" for digits, its_unit in parts]
    numbers = {
        mark: np.array([cells.as_number(cell, mark) for cell in digits])[codes] for mark in ".,"
    }
    return Attempt(text, numbers, unit)


def mark_in_sample(layout: Layout, separator: str) -> str | None:
    """Find the decimal mark that the first rows prove, if they prove just one."""
    proven: set[str] = set()
    for column in layout.value_columns:
        sample = (cell for row in layout.sample for cell in pick(row.cells, [column]))
        marks = [cells.possible_marks(cell) for cell in sample]
        proven.update(*(possible for possible in marks if len(possible) == 1))
    if len(proven) == 1:
        return proven.pop()
    return "." if separator == "," and not proven else None


def convert(
    table: pd.DataFrame, separator: str, decimal: str | None, parsed: str | None, notes: list[str]
) -> pd.DataFrame:
    """Give each column its final type. `parsed` is the decimal mark that pandas was given."""
    columns = {name: table[name] for name in table.columns}
    attempts = {
        name: attempt(column) for name, column in columns.items() if _is_worth_trying(column)
    }
    proven = {tried.marks[0] for tried in attempts.values() if len(tried.marks) == 1}
    if parsed and any(_proves_its_mark(column) for column in columns.values()):
        proven.add(parsed)
    known = decimal or (proven.pop() if len(proven) == 1 else None)

    for name, tried in attempts.items():
        if not tried.marks or cells.are_compact_dates(tried.text):
            _note_word(name, tried, notes)
            continue
        mark = _choose_mark(name, tried, known, separator, notes)
        _note_changes(name, columns[name], tried, notes)
        columns[name] = _as_column(tried.numbers[mark], tried.text.index).reindex(table.index)
    return pd.DataFrame(columns, copy=False).infer_objects()


def _is_worth_trying(column: pd.Series) -> bool:
    """Pass over numbers, and over text with no number in a thousand cells spread through it."""
    if column.dtype != object:
        return False
    text = column.dropna()
    return any(map(cells.is_number, text.iloc[:: len(text) // 1000 + 1]))


def _proves_its_mark(column: pd.Series) -> bool:
    return column.dtype.kind == "f" and bool((column % 1 > 0).any())


def _choose_mark(
    name: str, tried: Attempt, known: str | None, separator: str, notes: list[str]
) -> str:
    """Settle 1,234 by the rest of its column, or else by what is known of the file."""
    differing = np.flatnonzero(tried.numbers["."] != tried.numbers[","])
    if len(tried.marks) == 1 or differing.size == 0:
        return tried.marks[0]
    position = differing[0]
    cell = tried.text.iloc[position]
    where = f"{quoted(cell)} in row {tried.text.index[position]} of column {name!r}"
    meaning = {mark: f"{numbers[position]:g}" for mark, numbers in tried.numbers.items()}
    is_price = separator == "," and tried.unit in ("$", "£")  # these have no third decimal
    if known is None and not is_price and ("," in cell or separator == ";"):
        raise ValueError(
            f"{where} could mean {meaning['.']} or {meaning[',']}. Read the file with "
            f'decimal="." for {meaning["."]}, or with decimal="," for {meaning[","]}.'
        )
    mark, other = (",", ".") if known == "," else (".", ",")
    if mark not in cell or known is None and separator != ",":
        notes.append(
            f"Read {where} as {meaning[mark]}. "
            f'If it means {meaning[other]}, read the file with decimal="{other}".'
        )
    return mark


def _as_column(numbers: NDArray[np.float64], lines: pd.Index) -> pd.Series:
    is_whole = (numbers % 1 == 0).all() and np.abs(numbers).max() < 2**53
    return pd.Series(numbers, lines, dtype=np.int64 if is_whole else np.float64)


def _note_word(name: str, tried: Attempt, notes: list[str]) -> None:
    if (position := tried.first_word()) is not None:
        notes.append(
            f"Column {name!r} was kept as text: row {tried.text.index[position]} has "
            f"{quoted(tried.text.iloc[position])}, which is not a number like the others."
        )


def _note_changes(name: str, column: pd.Series, tried: Attempt, notes: list[str]) -> None:
    if tried.unit:
        notes.append(f"Read column {name!r} as numbers, without the {tried.unit!r}.")
    dashes = column[column.isin(cells.DASHES)]
    if not dashes.empty:
        notes.append(
            f"Read {dashes.iloc[0]!r} in column {name!r} as a gap, first in row {dashes.index[0]}."
        )
