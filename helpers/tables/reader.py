"""Read a student's own file, as it was really saved, into a table."""

import os
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from helpers.tables.body import read_body
from helpers.tables.conversion import convert, mark_in_sample
from helpers.tables.decoding import SAVE_AS, decode
from helpers.tables.header import find_layout
from helpers.tables.names import name_columns
from helpers.tables.separators import split_into_columns
from helpers.tables.source import MAX_COLUMNS, Source
from helpers.tables.totals import without_footer, without_subtotals, without_sum_row
from helpers.tables.workbook import read_workbook

__all__ = ["MAX_BYTES", "MAX_COLUMNS", "Reading", "read_content", "read_file", "read_table"]

MAX_BYTES = 50_000_000


@dataclass(frozen=True)
class Reading:
    """A table, and a sentence for each thing that was left out or assumed in reading it."""

    table: pd.DataFrame
    notes: tuple[str, ...]


def read_table(path: str | os.PathLike[str], *, decimal: str | None = None) -> pd.DataFrame:
    """Read a table from a CSV, TSV, text or .xlsx file.

    The separator, the header and the decimal mark are worked out from the file. A line is
    printed for anything that is left out or assumed, such as a title or a row of totals.

    Parameters
    ----------
    path : str or Path
        The file, of at most 50 MB and 1,000 columns.
    decimal : {".", ","}, optional
        The decimal mark. It is needed only when a number such as 1,234 could mean two things.

    Returns
    -------
    DataFrame
        Columns of numbers have NaN for each gap. Words and dates stay text.

    Raises
    ------
    FileNotFoundError
        If there is no such file.
    ValueError
        If the file cannot be read safely. The message says where, and what to change.

    Examples
    --------
    >>> table = helpers.read_table("mine.csv")
    >>> helpers.fit(table["area"], table["price"])
    """
    reading = read_file(path, decimal=decimal)
    for note in reading.notes:
        print(note)
    return reading.table


def read_file(path: str | os.PathLike[str], *, decimal: str | None = None) -> Reading:
    """Like `read_table`, but hand back the notes and print nothing."""
    file = Path(os.path.expanduser(path)).absolute()
    try:
        if file.is_dir():
            raise ValueError(f"{file} is a folder. Give the name of a file in it.")
        with file.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise FileNotFoundError(
            f"There is no file called {file.name!r} in the folder {file.parent}. "
            "Check the name and its ending, or put the file in that folder."
        ) from None
    except OSError as error:
        raise ValueError(
            f"{file.name!r} cannot be opened ({error.strerror}). "
            "Close any program that has it open, or read a copy."
        ) from None
    return read_content(content, decimal=decimal)


def read_content(content: bytes, *, decimal: str | None = None) -> Reading:
    """Like `read_file`, for the bytes of a file, as an upload gives them."""
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    notes: list[str] = []
    source = _open(content, decimal, notes)
    layout = find_layout(source, notes)
    source = without_footer(source, layout, notes)
    mark = decimal or mark_in_sample(layout, source.separator)
    table = read_body(source, layout, mark, notes)
    table = without_subtotals(name_columns(table, layout.names, notes), notes)
    table = without_sum_row(convert(table, source.separator, decimal, mark, notes), notes)
    return Reading(table.reset_index(drop=True), tuple(notes))


def _open(content: bytes, decimal: str | None, notes: list[str]) -> Source:
    """Go by what the file holds, since the ending of its name may be wrong."""
    if len(content) > MAX_BYTES:
        raise ValueError(
            f"This file is larger than the limit of {MAX_BYTES // 10**6} MB. "
            "Save a copy with fewer rows, or with only the columns that you need."
        )
    content = bytes(content)
    if content.startswith(b"PK\x03\x04"):
        return read_workbook(content, decimal, notes)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(f"This is an old Office file (.xls), or one with a password. {SAVE_AS}")
    return split_into_columns(decode(content), decimal)
