"""Take the numbers out of a table's column, or say why it has none to give."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers.tables.cells import TIME, are_compact_dates, is_date, quoted
from helpers.tables.conversion import attempt


def number_columns(table: pd.DataFrame) -> list[str]:
    """List the names of the columns that hold numbers."""
    return [str(name) for name, column in table.items() if column.dtype.kind in "biuf"]


def numbers_in(table: pd.DataFrame, name: str) -> NDArray[np.float64]:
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


def _why_not_numbers(name: str, text: pd.Series) -> str:
    if text.empty:
        return "has no values. Choose a column of numbers."
    dates = [cell for cell in text.iloc[:200] if is_date(cell)]
    if 2 * len(dates) > len(text.iloc[:200]) or are_compact_dates(text):
        return _about_dates(name, dates[0] if dates else text.iloc[0])
    tried = attempt(text)
    if (position := tried.first_word()) is not None:
        return (
            f"has {quoted(tried.text.iloc[position])} among its numbers. "
            "Correct that cell or leave it blank, and read the file again."
        )
    if tried.marks and not tried.text.empty:
        return "holds numbers that are stored as text. Convert them with pd.to_numeric."
    words = tried.text[np.isnan(tried.numbers["."])]
    return (
        f"holds words such as {quoted(*words.iloc[:1])}, not numbers. "
        "Choose a column of numbers, or write this one in digits."
    )


def _about_dates(name: str, example: str) -> str:
    if TIME.fullmatch(example):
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
