"""Write a sheet of an .xlsx workbook as text, so that it is read like any other file."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice

import python_calamine as calamine

from helpers.tables.cells import AMBIGUOUS, is_number
from helpers.tables.decoding import SAVE_AS
from helpers.tables.source import MAX_COLUMNS, Source, too_many_columns

MAX_UNPACKED_BYTES = 250_000_000

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d+)[^>]*(?<!/)>(?!</)""")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si\b")
_USE_OF_SHARED_TEXT = re.compile(rb"""t=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d+)""")
_DAMAGE = (calamine.CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError)


def read_workbook(content: bytes, decimal: str | None, notes: list[str]) -> Source:
    """Return the first visible sheet that has rows of numbers, a line for each of its rows."""
    try:
        _check_size(content)
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            names = [
                sheet.name
                for sheet in book.sheets_metadata
                if sheet.visible == calamine.SheetVisibleEnum.Visible
                and sheet.typ == calamine.SheetTypeEnum.WorkSheet
            ]
            name, rows = _choose_sheet(book, names)
    except _DAMAGE:
        raise ValueError(f"This workbook is damaged and cannot be opened. {SAVE_AS}") from None
    if len(names) > 1:
        notes.append(f"Read the sheet {name!r}, one of {len(names)} in this workbook.")
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerows([_as_text(cell, decimal or ".") for cell in row] for row in rows)
    return Source(text.getvalue().encode(), "\t")


def _choose_sheet(
    book: calamine.CalamineWorkbook, names: list[str]
) -> tuple[str, Sequence[Sequence[object]]]:
    first_filled = None
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        rows = sheet.to_python(skip_empty_area=False)
        with_numbers = (row for row in rows if any(is_number(str(cell)) for cell in row))
        if len(list(islice(with_numbers, 2))) == 2:
            return name, rows
        if rows and first_filled is None:
            first_filled = name, rows
    return first_filled or ("", [])


def _as_text(cell: object, decimal: str) -> str:
    if not isinstance(cell, float):
        return " ".join(str(cell).replace("\0", "").splitlines())
    text = repr(cell).removesuffix(".0")
    if AMBIGUOUS.fullmatch(text):
        text += "0"  # unlike 1.234, 1.2340 cannot be taken for a thousand
    return text.replace(".", decimal)


def _check_size(content: bytes) -> None:
    """Refuse a small file that would fill the memory once opened."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise ValueError(f"This is a zip archive or a document, not a workbook. {SAVE_AS}")
        size = sum(member.file_size for member in archive.infolist())
        _check_unpacked(size)
        shared = [name for name in archive.namelist() if name.endswith("sharedStrings.xml")]
        # A workbook stores each text once, however many cells show it.
        texts = _SHARED_TEXT.split(archive.read(shared[0]))[1:] if shared else []
        lengths = {str(index).encode(): len(text) for index, text in enumerate(texts)}
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                sheet = archive.read(name)
                _check_extent(match.groups() for match in _FILLED_CELL.finditer(sheet))
                size += sum(lengths.get(use[1], 0) for use in _USE_OF_SHARED_TEXT.finditer(sheet))
                _check_unpacked(size)


def _check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise ValueError(
            f"This workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB. "
            "Save the sheet that you need as CSV, and read that file."
        )


def _check_extent(addresses: Iterable[tuple[bytes, ...]]) -> None:
    """A sheet is loaded as a full rectangle, which one far-away cell can make enormous."""
    count = height = width = 0
    lowest = widest = b""
    for letters, digits in addresses:
        count += 1
        if (row := int(digits)) > height:
            height, lowest = row, letters + digits
        if (column := _column_number(letters)) > width:
            width, widest = column, letters + digits
    if width > MAX_COLUMNS:
        raise too_many_columns(f"Cell {widest.decode()}")
    if height * width > 1_000_000 + 10 * count:
        far = " and ".join(sorted({lowest.decode(), widest.decode()}))
        raise ValueError(
            f"A sheet of this workbook is nearly empty, yet reaches as far as {far}. "
            "Delete any stray cell there, or copy the table into a new workbook."
        )


@cache
def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26 and AA is 27."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))
