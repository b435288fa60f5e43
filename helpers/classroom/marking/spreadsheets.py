"""Write text so that a spreadsheet leaves it alone, and read what a spreadsheet has saved."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from helpers.classroom.homework.forms import spelled_alike
from helpers.classroom.marking.hand_ins import Refused
from helpers.tables.decoding import decoded

WORKBOOKS = (".xlsx", ".xls", ".ods")
LONGEST_CELL = 30_000  # Excel holds little more
# Where a formula could start. In many countries, Excel starts a new cell at a semicolon.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')
_GUARDED_FORMULA = re.compile(r"""(^|;)'(?=[\s"]*[=+\-@＝＋－＠])""")
# A spreadsheet turns 007 into 7, 12e3 into 12000 and MAR1 into a date, and rounds long numbers.
_NOT_READ_AS_TYPED = re.compile(
    r"(?![1-9]\d{0,10}$)[\d.]+(e?[\d.,:/-]*)$|(true|false)$"
    r"|\d*(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*[-/. ]?\d+$",
    re.IGNORECASE,
)
_ROUNDED = re.compile(r"\d([.,]\d+)?e\+\d+")


def printable(text: str) -> str:
    """Less any line breaks, and any codes that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def as_text(text: str) -> str:
    """Keep a spreadsheet from running or converting it. Moodle's import trims the tab."""
    lines = text[:LONGEST_CELL].strip().split("\n")
    text = "\n".join(_FORMULA.sub(r"\1'", printable(line).strip()) for line in lines)
    return f"\t{text}" if _NOT_READ_AS_TYPED.match(text) else text


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    return "\n".join(_GUARDED_FORMULA.sub(r"\1", line.strip()) for line in cell.strip().split("\n"))


def as_number(cell: str) -> float | None:
    """A mark as people type it, with a decimal point or a decimal comma."""
    is_number = re.fullmatch(r"[-+]?([0-9]{1,9}([.,][0-9]*)?|[.,][0-9]+)", cell)
    return float(cell.replace(",", ".")) if is_number else None


def id_key(cell: str) -> str:
    """What is left of an ID after a spreadsheet, which drops leading zeros and rounds long ones."""
    spelled = spelled_alike(cell)
    if _ROUNDED.fullmatch(spelled):
        return ""
    return (spelled.lstrip("0") or "0") if spelled.isdigit() else spelled


def as_csv(rows: Iterable[Iterable[str]]) -> bytes:
    """With the mark at its start from which Excel knows UTF-8."""
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def read_rows(path: Path) -> list[list[str]]:
    """The rows that hold anything, from a CSV file or a workbook's first sheet."""
    try:
        rows = _workbook_rows(path) if path.suffix.lower() in WORKBOOKS else _csv_rows(path)
    except OSError as error:
        raise Refused(f"Could not read {path}: {error.strerror or error}.") from None
    except (ValueError, csv.Error):
        raise Refused(f"Could not read {path} as a table. Save it as CSV UTF-8.") from None
    tidy = ([from_text(unicodedata.normalize("NFC", cell)) for cell in row] for row in rows)
    return [row for row in tidy if any(row)]


def _csv_rows(path: Path) -> list[list[str]]:
    text = re.sub(r"\A\ufeff?(sep=.\s*)?", "", decoded(path.read_bytes(), notes=[]))
    first_line = text.lstrip("\r\n").partition("\n")[0]
    # A name such as "Lee, Ann" brings a comma of its own, so the other marks win a tie.
    delimiter = max("\t;,", key=re.sub(r'"[^"]*"', "", first_line).count)
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def _workbook_rows(path: Path) -> list[list[str]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
            rows = workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()
    except CalamineError:
        raise ValueError from None
    return [[f"{c:.15g}" if isinstance(c, float) else str(c) for c in row] for row in rows]
