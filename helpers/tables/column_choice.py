"""Choose two columns of a table, and say why any other cannot be chosen."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from helpers.maths.inputs import Array
from helpers.plurals import counted
from helpers.tables.cell_forms import DASH, DATE, NUMBER, TIME, form_of
from helpers.tables.columns import COMPACT_DATE
from helpers.tables.messages import quoted


def number_columns(table: pd.DataFrame) -> list[str]:
    """List the names of the columns that hold numbers."""
    return [str(name) for name, column in table.items() if column.dtype.kind in "biuf"]


def numbers_in(table: pd.DataFrame, name: str) -> Array:
    """Return a copy of a column as float64, with NaN for each gap.

    Raises
    ------
    ValueError
        If there is no such column, or if it holds dates or words.
    """
    if name not in table.columns:
        choices = ", ".join(map(repr, number_columns(table))) or "none"
        raise ValueError(f"There is no column {name!r}. The columns of numbers are: {choices}.")
    column = table[name]
    if column.dtype.kind in "biuf":
        return column.to_numpy(dtype=np.float64, na_value=np.nan, copy=True)
    raise ValueError(f"Column {name!r} {_why_not_numbers(name, column.dropna().astype(str))}")


def first_choice(table: pd.DataFrame, x_name: str | None, y_name: str | None) -> tuple[str, str]:
    """Unless told otherwise, predict the last likely column of numbers from the first."""
    for name in filter(None, (x_name, y_name)):
        numbers_in(table, name)  # to say what is wrong with it
    names = [name for name in number_columns(table) if name not in (x_name, y_name)]
    if len(names) < (x_name, y_name).count(None):
        raise ValueError(f"A line needs two columns of numbers. {_reasons(table)}")
    fullest = max(table[names].count(), default=0)
    promise = {name: _promise(numbers_in(table, name), fullest) for name in names}
    y_name = y_name or max(reversed(names), key=lambda name: promise[name][:2])
    has_y = table[y_name].notna()

    def promise_as_x(name: str) -> tuple[bool, ...]:
        return table[name][has_y].max() > table[name][has_y].min(), *promise[name]

    x_name = x_name or max((name for name in names if name != y_name), key=promise_as_x)
    return x_name, y_name


def _promise(numbers: Array, fullest: int) -> tuple[bool, bool, bool]:
    """A constant is of no use; a nearly empty column, or the rows' own numbering, of little."""
    known = numbers[~np.isnan(numbers)]
    steps = np.diff(known)
    counts_rows = len(known) and known[0] in (0, 1) and np.all(steps == 1)
    return bool(steps.any()), 2 * len(known) > fullest, not counts_rows


def _reasons(table: pd.DataFrame) -> str:
    """Say why the other columns are not numbers, starting with the one that comes nearest."""

    def share_of_numbers(name: str) -> float:
        cells = table[name].dropna()[:1000].astype(str)
        kinds = [form_of(cell).kind for cell in cells if not COMPACT_DATE.fullmatch(cell)]
        return kinds.count(NUMBER) / max(len(cells), 1)

    others = table.columns.drop(number_columns(table))
    reasons = []
    for name in sorted(others, key=share_of_numbers, reverse=True)[:5]:
        try:
            numbers_in(table, name)
        except ValueError as error:
            reasons.append(str(error))
    return " ".join(reasons) or f"This file has {counted(table.shape[1], 'column')}."


def _why_not_numbers(name: str, text: pd.Series) -> str:
    forms = {cell: form_of(cell) for cell in text.unique()[:20_000]}
    forms = {cell: form for cell, form in forms.items() if form.kind > DASH}
    if not forms:
        return "has no values. Choose a column of numbers."
    dates = [cell for cell, form in forms.items() if form.kind == DATE]
    if 2 * len(dates) > len(forms) or all(map(COMPACT_DATE.fullmatch, forms)):
        return _about_dates(name, (dates or list(forms))[0])
    ways = Counter((form.unit, mark) for form in forms.values() for mark in form.marks)
    unit, mark = max(ways, key=ways.__getitem__, default=("", "."))
    odd = [cell for cell, form in forms.items() if form.unit != unit or mark not in form.marks]
    if not odd:
        return f"holds text such as {quoted(*list(forms)[:1])}. Convert it with pd.to_numeric."
    if 2 * sum(form.kind == NUMBER for form in forms.values()) >= len(forms):
        return (
            f"has {quoted(odd[0])} among its numbers. "
            "Correct that cell or leave it blank, and read the file again."
        )
    return (
        f"holds words such as {quoted(odd[0])}, not numbers. "
        "Choose a column of numbers, or write this one in digits."
    )


def _about_dates(name: str, example: str) -> str:
    if re.fullmatch(TIME, example):
        return (
            f"holds times such as {quoted(example)}, which are not numbers. Convert them first, "
            f"for example to hours: times = pd.to_datetime(table[{name!r}], format='mixed'); "
            "table['hours'] = times.dt.hour + times.dt.minute / 60"
        )
    is_year_first = example[:4].isdigit()
    order = "" if is_year_first else " If the day comes first, give to_datetime dayfirst=True."
    return (
        f"holds dates such as {quoted(example)}, which are not numbers.{order} Convert them "
        f"first, for example to days since the first: dates = pd.to_datetime(table[{name!r}]); "
        "table['days'] = (dates - dates.min()).dt.days"
    )
