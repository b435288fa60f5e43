"""Read a student's own file, as it was really saved, into a table."""

import os
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from helpers.tables import workbook
from helpers.tables.block import Block
from helpers.tables.cells import Cells
from helpers.tables.columns import make_table
from helpers.tables.decoding import decoded
from helpers.tables.messages import (
    Progress,
    once_a_second,
    print_progress,
    without_traceback,
)
from helpers.tables.separators import find_separator

MAX_BYTES = 50_000_000


class Reading(NamedTuple):
    """A table, and a sentence for each thing that was left out or assumed in reading it."""

    table: pd.DataFrame
    notes: tuple[str, ...]
    sheet: str | None = None  # its name, if the workbook has several


def read_table(
    path: str | os.PathLike[str],
    *,
    decimal: str | None = None,
    rows: str | None = None,
    sheet: str | int | None = None,
    codes: str | None = None,
) -> pd.DataFrame:
    """Read a table from a CSV, TSV or text file, or from a workbook (.xlsx, .xls or .ods).

    What is certain is read, and a line is printed for anything left out, such as a title. Where
    a guess could change the result, a ValueError asks, and names the option that settles it.

    Parameters
    ----------
    path : str or Path
        The file, of at most 50 MB and 1,000 columns.
    decimal : {".", ","}, optional
        The decimal mark, for a number such as 1,234 that could mean two things.
    rows : str, optional
        Which rows of the file are data, counting its first line as 1: "2-5,8", or "2-" for all
        from the second on. The names are looked for above them.
    sheet : str or int, optional
        A workbook's sheet: its name, or its number from 1. By default, the one with the data.
    codes : {"gaps"}, optional
        Read the codes for missing values that would be asked about, such as -999, as gaps.

    Returns
    -------
    DataFrame
        Columns of numbers have NaN for each gap. Words and dates stay text.

    Examples
    --------
    >>> table = helpers.read_table("mine.csv")
    >>> helpers.fit(table["area"], table["price"])
    """
    show = once_a_second(print_progress)
    with without_traceback():
        reading = read_content(content_of(path), decimal, rows, sheet, codes, show)
    for note in reading.notes:
        print(note)
    return reading.table


def content_of(path: str | os.PathLike[str]) -> bytes:
    """Return a file's bytes, or just enough of them to show that it is too large."""
    file = Path(os.path.expanduser(path)).absolute()
    if file.is_dir():
        raise ValueError(f"{file} is a folder. Give the name of a file in it.")
    if not file.exists():
        raise FileNotFoundError(
            f"There is no file called {file.name!r} in the folder {file.parent}."
        )
    with file.open("rb") as stream:
        return stream.read(MAX_BYTES + 1)


def read_content(
    content: bytes,
    decimal: str | None = None,
    rows: str | None = None,
    sheet: str | int | None = None,
    codes: str | None = None,
    progress: Progress = lambda place: None,
) -> Reading:
    """Read the bytes of a file: first its cells, then the table's block, then its columns."""
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if codes not in (None, "gaps"):
        raise ValueError(f'codes must be "gaps", not {codes!r}.')
    if len(content) > MAX_BYTES:
        raise ValueError(
            f"This file is larger than the limit of {MAX_BYTES // 10**6} MB. "
            "Save a copy with fewer rows, or with only the columns that you need."
        )
    notes: list[str] = []
    if is_workbook := content.startswith(workbook.SIGNATURES):
        sheet, text = workbook.sheet_as_text(content, sheet, decimal or ".", notes, progress)
    elif sheet is None:
        text = decoded(content, notes)
    else:
        raise ValueError("This file is not a workbook, so it has no sheet to choose.")
    del content  # a large file is then in memory only once
    for invisible in "\0\1\2\3\x1a\ufeff\u200b":
        text = text.replace(invisible, "") if invisible in text else text
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text += "" if text.endswith("\n") else "\n"
    # A sheet with one column may hold whole lines of a CSV file.
    text, separator = (
        (text, "\t") if is_workbook and "\t" in text else find_separator(text, decimal)
    )
    with np.errstate(all="ignore"):  # sums of huge numbers may overflow, and then match nothing
        block = Block(Cells(text, separator, progress), notes, decimal, rows, codes)
        return Reading(make_table(block, is_workbook), tuple(notes), sheet)
