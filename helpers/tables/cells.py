"""Tell what one cell of a file holds: a gap, a number, a date or a word."""

import math
import re
from collections.abc import Iterable

_MISSING = ("", "?", "NA", "N/A", "N.A.", "NaN", "NULL", "<NA>")
_ERRORS = (
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"),
    *("#ERROR!", "#NV", "#WERT!", "#BEZUG!", "#ZAHL!", "#VALEUR!", "#¡DIV/0!", "#¡VALOR!", "#N/D"),
)
GAPS = frozenset(
    spelling for gap in _MISSING + _ERRORS for spelling in (gap, gap.lower(), gap.upper())
)
# In accounts a dash can mean zero, so these become gaps only with a note.
DASHES = frozenset(("-", "--", "–", "—", ".", "..", "..."))

UNIT = (
    r"[$€£¥₹%‰]|°[CF]?|USD|EUR|GBP|CHF|[kcmµμn]?m[²³]?|[kmµμ]?[gsl]|[kMm]?(?:W|Wh|V|A|N|J|Hz)"
    r"|[hkM]?Pa|mL|L|K|h|min|sec|yrs?|ft|in|mi|lbs?|oz|mph|km/h|m/s|sq ?ft"
)
_WITH_UNIT = re.compile(rf"([-+]?)(?:([$€£¥₹]) ?)?([-+]?[\d.,](?:[\d.,' ]*\d)?) ?({UNIT})?")
_TYPOGRAPHY = str.maketrans("−–－．，’\u00a0\u202f\u2009", "---.,'   ")

# The digits before the decimal mark may come in groups: 1,234,567 or 12,34,567 or 1 234 567.
_GROUPS = {".": r"(?:,\d\d)*(?:,\d{3})+", ",": r"(?:\.\d{3})+"}
_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?=[{mark}]?\d)(?:\d*|[1-9]\d{{0,2}}(?:{groups}|(?:[ ']\d{{3}})+))"
        rf"(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for mark, groups in _GROUPS.items()
}
AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")

_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_TIME = r"\d{1,3}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?"
TIME = re.compile(_TIME, re.IGNORECASE)
_COMPACT_DATE = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?:\.0)?")
_DATE = re.compile(
    r"(?:[a-z]{3,9},? )?"  # the day of the week
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?|\d{4}[-/]\d\d|\d\d?/\d{4}"
    rf"|\d\d?\.?[- ]{_MONTH}(?:,?[- ]\d{{2,4}})?|{_MONTH}[- ]\d{{1,4}}(?:,? \d{{4}})?)"
    rf"(?:,?[ T]{_TIME} ?(?:[a-z]{{1,4}})?(?:[-+][\d:]{{2,5}})?)?|{_TIME}",
    re.IGNORECASE,
)


def split_unit(cell: str) -> tuple[str, str]:
    """Part a number from its unit: "-$1,200" gives ("-1,200", "$"). A word has no unit."""
    if not cell.isascii():
        cell = cell.translate(_TYPOGRAPHY)
    if cell[:1].isdigit() and cell[-1].isdigit():
        return cell, ""  # the usual case, and much faster
    if match := _WITH_UNIT.fullmatch(cell):
        sign, before, digits, after = match.groups("")
        return sign + digits, before + after
    return cell, ""


def as_number(digits: str, decimal: str) -> float:
    """Read a number that has the given decimal mark. NaN means that it is not one."""
    if not _NUMBER[decimal].fullmatch(digits):
        return math.nan
    for thousands in (" ", "'", "," if decimal == "." else "."):
        digits = digits.replace(thousands, "")
    number = float(digits.replace(",", "."))
    return number if math.isfinite(number) else math.nan


def possible_marks(cell: str) -> set[str]:
    """Find the decimal marks with which a cell is a number: both for 12, none for a word."""
    digits, _ = split_unit(cell)
    return {mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(digits)}


def is_gap(cell: str) -> bool:
    return cell.upper() in GAPS


def is_number(cell: str) -> bool:
    return bool(possible_marks(cell))


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def are_compact_dates(cells: Iterable[object]) -> bool:
    """Say whether every cell is a date like 20240131. One alone could as well be a number."""
    return all(_COMPACT_DATE.fullmatch(str(cell)) for cell in cells)


def is_value(cell: str) -> bool:
    """Say whether a cell is a number or a date: something that is seldom a column's name."""
    return is_number(cell) or is_date(cell)


def is_word(cell: str) -> bool:
    return not (is_gap(cell) or cell in DASHES or is_value(cell))


def quoted(*cells: str) -> str:
    """Show one cell, or a row of them, briefly enough for a message."""
    text = ", ".join(cell for cell in cells if cell)
    return repr(text if len(text) <= 40 else text[:37] + "...")
