"""Turn a workbook's table into text, so that it is read like any other file.

One stray cell can make a small workbook fill gigabytes before its size can be asked for. So this
file runs as a program of its own, which is stopped if it grows out of proportion to the workbook.
"""

import csv
import json
import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from importlib.util import find_spec
from tempfile import TemporaryFile
from typing import Any

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx, .xlsb and .ods; .xls
MOST_TEXT = 100_000_000  # bytes
UNREADABLE, TOO_LARGE = 1, 3  # exit codes, of which the first is Python's own for an exception
_VALUE = re.compile(r"\W{0,2}\d[\d.,;:/' e+-]*(?:\W{0,2}| ?[a-z]{1,2})")  # a number or a date
_YEAR = re.compile(r"(?:1[89]|20)\d\d(?:[-/].*)?")


def sheet_as_text(
    content: bytes,
    sheet: str | int | None,
    decimal: str,
    notes: list[str],
    progress: Callable[[str], None],
) -> tuple[str | None, str]:
    """Return the sheet's name, if there are several, and a line for each of its rows."""
    from helpers.tables.messages import Answer, Question  # too slow for the child to import

    names, likely, rows = _run_child(content, sheet, decimal, progress)
    if not likely:
        listed = ", ".join(f"{number}: {name!r}" for number, name in enumerate(names, start=1))
        raise ValueError(f"This workbook has no sheet {sheet!r}. Its sheets are {listed}.")
    if len(likely) > 1:
        answers = [Answer(f"Read the sheet {name!r}", "sheet", name) for name in likely]
        raise Question(
            "Several sheets of this workbook have numbers. Which holds the data?", answers
        )
    if len(names) > 1:
        notes.append(f"Read the sheet {likely[0]!r}, one of {len(names)} in this workbook.")
    return likely[0] if len(names) > 1 else None, rows


def sheet_names(content: bytes) -> list[str]:
    """List the visible sheets, of which a text file has none."""
    return (
        _run_child(content, 0, ".", lambda place: None)[0] if content.startswith(SIGNATURES) else []
    )


def _run_child(
    content: bytes, sheet: str | int | None, decimal: str, progress: Callable[[str], None]
) -> tuple[list[str], list[str], str]:
    import psutil

    if not find_spec("python_calamine"):
        raise ValueError(
            "Reading a workbook needs the package python-calamine. "
            "Run %pip install python-calamine in a cell, or save the sheet as CSV."
        )
    memory = min(300e6 + 100 * len(content), 1500e6)
    with TemporaryFile() as book, TemporaryFile() as text:
        book.write(content)
        book.seek(0)
        command = [sys.executable, "-P", __file__, json.dumps(sheet, default=int), decimal]
        with psutil.Popen(command, stdin=book, stdout=text, stderr=subprocess.DEVNULL) as child:
            while child.poll() is None:
                with suppress(psutil.Error):  # it may end at any moment
                    family = [child, *child.children()]  # on Windows, a launcher starts Python
                    if sum(member.memory_info().rss for member in family) > memory:
                        child.kill()
                progress("unpacking the workbook")
                time.sleep(0.02)
        if child.returncode == UNREADABLE:
            raise ValueError(
                "This file does not hold a table that can be read. A workbook must be whole, and "
                "have no password. Save the table as CSV or as .xlsx."
            )
        text.seek(0)
        if child.returncode or len(output := text.read(MOST_TEXT + 1)) > MOST_TEXT:
            raise ValueError(
                "This workbook unpacks to more than can be read safely. Delete any stray cell far "
                "from the table (Ctrl+End goes to the last), or save the sheet as CSV."
            )
    sheets, _, rows = output.decode().partition("\n")
    names, likely = json.loads(sheets)
    return names, likely, rows


def _print_sheet(sheet: str | int | None, decimal: str) -> None:
    """Print the names of the sheets, those that may be meant, and the rows if only one may."""
    import python_calamine as calamine

    book = calamine.CalamineWorkbook.from_filelike(sys.stdin.buffer)
    shown = (calamine.SheetVisibleEnum.Visible, calamine.SheetTypeEnum.WorkSheet)
    names = [each.name for each in book.sheets_metadata if (each.visible, each.typ) == shown]

    @lru_cache(1)
    def rows_of(name: str) -> list[list[Any]]:
        try:
            return book.get_sheet_by_name(name, load_merged_cells=False).to_python(False)
        except calamine.CalamineError as error:
            sys.exit(TOO_LARGE if "limit" in str(error) else UNREADABLE)

    if sheet is None:
        likely = _sheets_with_data(names, rows_of)
    else:
        likely = [name for number, name in enumerate(names, start=1) if sheet in (number, name)]
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="") as text:
        print(json.dumps([names, likely]), file=text)
        rows = rows_of(likely[0]) if len(likely) == 1 else []
        csv.writer(text, "excel-tab").writerows([_as_text(c, decimal) for c in row] for row in rows)


def _sheets_with_data(names: list[str], rows_of: Callable[[str], list[list[Any]]]) -> list[str]:
    """Go as far as the first sheet that is plainly a table of numbers. Years alone make none."""
    candidates, sizes = [], {}
    for name in names:
        rows = [[_as_text(cell, ".") for cell in row if cell != ""] for row in rows_of(name)[:1000]]
        values = [list(filter(_VALUE.fullmatch, row)) for row in rows]
        amounts = [sum(not _YEAR.fullmatch(value) for value in row) for row in values]
        sizes[name] = sum(amounts), sum(map(len, rows))
        if (
            sum(amount > 0 and len(row) > 1 for amount, row in zip(amounts, values, strict=True))
            > 1
        ):
            candidates.append(name)
            is_full = [
                n > 1 or len(v) == len(r) > 1
                for n, v, r in zip(amounts, values, rows, strict=True)
                if r
            ]
            if 2 * sum(is_full) > len(is_full):
                break
    return candidates or [max(names, key=sizes.__getitem__)]


def _as_text(cell: object, decimal: str) -> str:
    if not isinstance(cell, float):
        return " ".join(str(cell).splitlines())
    text = repr(cell).removesuffix(".0")
    is_ambiguous = text[-4:-3] == "." and "e" not in text  # 1.234 could be a thousand, 1.2340 not
    return text.replace(".", decimal) + "0" * is_ambiguous


if __name__ == "__main__":
    _print_sheet(json.loads(sys.argv[1]), sys.argv[2])
