"""What cells hold: a gap, a word, a date or a number."""

import io
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

# A dash could mean zero, so unlike a gap it is reported. Dates and numbers are "values".
EMPTY, GAP, DASH, WORD, DATE, NUMBER = range(6)

CURRENCY = r"[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₫₱฿]|USD|EUR|GBP|CHF|kr\.?|zł|Kč"
UNIT = (
    rf"{CURRENCY}|[%‰]|°[CF]?|[kcmµμn]?m[²³]?|[kmµμ]?[gsl]|[kMm]?(?:W|Wh|V|A|N|J|Hz)"
    r"|[hkM]?Pa|mL|L|K|h|min|sec|yrs?|ft|in|mi|lbs?|oz|mph|km/h|m/s|sq ?ft"
)
TIME = r"\d{1,3}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[aApP][mM])?"
_TYPOGRAPHY = str.maketrans("−–－．，’\u00a0\u202f\u2009\2", "---.,'    ")

_NUMBER = {
    mark: re.compile(
        rf"(?:(?:[-+] ?)?(?P<before>{CURRENCY}) ?|(?P<signed>{CURRENCY}) ?[-+]|[-+]?)"
        rf"(?=[{mark}]?\d)"
        rf"(?:\d*|(?!0|.*\d[eE][-+\d])\d{{1,3}}(?:{groups}|(?:[ ']\d{{3}})+))"
        rf"(?:[{mark}]\d+|(?<=\d)\.)?"
        rf"(?:[eE][-+]?\d+)?(?(before)|(?(signed)|(?: ?(?P<after>{UNIT}))?))(?P<flag>[*#†‡]*)"
    )
    for mark, groups in [(".", r"(?:,\d\d)*(?:,\d{3})+"), (",", r"(?:\.\d{3})+")]
}
# Excel's accounting format writes zero as "- €" or "$ -", and a debt as "$ (5)" or "- 5 €".
_ZERO = re.compile(rf"({CURRENCY}) ?-|- ?({CURRENCY})")
_DEBT = re.compile(rf"(?=.*(?:{CURRENCY}))(?:([^\d(]*)\((.*\d.*)\)(\D*)|- (\d.*))")
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_OTHERS = {
    EMPTY: "",
    GAP: r"\?|n[/.]?a\.?|nan|null|<na>|#\S{3,12}[!?]|#(?:n/[ad]|nv|н/д)",
    DASH: r"[-—─═.…*_=:+~][-—─═.…*_=:+~ ]*|\((?:NA|NM|[DLSXZ])\)",
    DATE: r"(?:[a-z]{3,9},? )?"  # the day of the week
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?|\d{4}[-/]\d\d|\d\d?/\d{4}"
    rf"|\d\d?\.?[- ]{_MONTH}(?:,?[- ]\d{{2,4}})?|{_MONTH}[- ]\d{{1,4}}(?:,? \d{{4}})?)"
    rf"(?:,?[ T]{TIME} ?[a-z]{{0,4}}(?:[-+][\d:]{{2,5}})?)?|{TIME}",
}
_OTHER = re.compile("|".join(f"({pattern})" for pattern in _OTHERS.values()), re.IGNORECASE)
_INTRODUCED = re.compile(r"[#%]|[^:]{1,40}:(?:\s|$)")
_SAYS_TOTAL = re.compile(r"(?i)(?:^|\s)(?:(?:sub-?)?total[es]?|sum|summe|gesamt|average|mean):?$")
# Before version 3.1, pandas gets the last digit of a long number right only if it is asked to.
_IS_OLD_PANDAS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
_EXACTLY = {"float_precision": "round_trip"} if _IS_OLD_PANDAS else {}


class Form(NamedTuple):
    kind: int
    marks: str = ""  # the decimal marks with which it is a number: ".," for 12 and for 1,234
    doubt: str = ""  # the sign that may group thousands or be the decimal mark: "," for 1,234
    unit: str = ""
    flag: str = ""  # a footnote sign after a number
    is_comment: bool = False
    is_introduced: bool = False  # as a comment is, or "Source: ..."
    says_total: bool = False


@lru_cache(10_000)
def form_of(cell: str) -> Form:
    cell = " ".join(cell[:400].translate(_TYPOGRAPHY).split())
    number = _ZERO.fullmatch(cell) or _DEBT.fullmatch(cell)
    signed = "-" + "".join(number.groups("")) + "0" * (number.re is _ZERO) if number else cell
    if matches := {mark: match for mark in ".," if (match := _NUMBER[mark].fullmatch(signed))}:
        *units, flag = next(iter(matches.values())).groups("")
        doubt = re.search(r"\d([.,])\d", cell) if len(matches) == 2 else None
        return Form(NUMBER, "".join(matches), doubt[1] if doubt else "", "".join(units), flag)
    other = _OTHER.fullmatch(cell)
    return Form(
        list(_OTHERS)[other.lastindex - 1] if other and other.lastindex else WORD,
        is_comment=cell[:2] in ("#", "# ", "##"),
        is_introduced=bool(_INTRODUCED.match(cell)),
        says_total=bool(_SAYS_TOTAL.search(cell)),
    )


def shapes_of(text: np.ndarray) -> bytes:
    """Turn each digit but a leading zero into 1. Then 72.9 and 10.5 are judged once, as 11.1."""
    is_digit = text - ord("0") < 10
    is_inside = np.roll(is_digit | (text == ord(".")) | (text == ord(",")), 1)
    return (text - (text - ord("1")) * (is_digit & (is_inside | (text > ord("0"))))).tobytes()


def read_cells(
    text: np.ndarray, ends: np.ndarray, index: Callable
) -> tuple[np.ndarray, np.ndarray]:
    """Return the `index` of each cell's form, and its number or NaN. 1,234 is read as 1.234.

    `text` is bytes, with one cell to a line, and `ends` are the positions of the line breaks.
    """
    is_sign = (text == ord("\n")) | (text == ord("+")) | (text | 32 == ord("e"))
    if (is_sign | (text - ord("-") < 13)).all():  # from - to 9, in ASCII
        with suppress(ValueError):  # a date such as 2024-01 is made of the same characters
            return _read_plain_numbers(text, ends, index)
    codes, shapes = pd.factorize(_parsed(shapes_of(text), dtype=object, na_filter=False))
    forms, numbers = list(map(form_of, shapes)), np.full(len(ends), np.nan)
    spellings = [(f.doubt or f.marks[0], f.unit, f.flag) if f.marks else None for f in forms]
    for mark, unit, flag in set(filter(None, spellings)):
        is_alike = np.array([spelling == (mark, unit, flag) for spelling in spellings])[codes]
        alike = text[is_alike.repeat(np.diff(ends, prepend=-1))].tobytes().decode()
        alike = alike.translate(_TYPOGRAPHY).replace(unit, "")
        for needless in " \t')" + flag + ".,".replace(mark, ""):
            alike = alike.replace(needless, "")
        alike = alike.replace(",", ".").replace("(", "-").replace("-\n", "0\n")
        numbers[is_alike] = _floats(alike.encode())
    return np.array(list(map(index, forms)), np.int16)[codes], numbers


def _read_plain_numbers(
    text: np.ndarray, ends: np.ndarray, index: Callable
) -> tuple[np.ndarray, np.ndarray]:
    """The same, but quicker, for cells that can only be empty or like 12, 1.5 or 1.234."""
    numbers, is_digit, is_point = _floats(text.tobytes()), text - ord("0") < 10, text == ord(".")
    is_end = text == ord("\n")
    forms = ~np.isnan(numbers) * np.int16(index(form_of("12")))
    is_point &= np.roll(is_digit, -1)  # "4." is no proof of a decimal point
    if (points := np.count_nonzero(is_point)) == len(ends):
        forms[:] = index(form_of("1.5"))
    elif points:
        signs = is_point[is_point | is_end]
        forms[np.roll(signs, 1)[~signs]] = index(form_of("1.5"))
    if (is_point[:-4] & is_end[4:]).any():  # there are numbers with three decimals
        is_early = is_digit & (text > ord("0")) & ~np.roll(is_digit, 1)
        for _ in range(2):  # mark up to three digits, from a first one that is not 0
            is_early[1:] |= is_early[:-1] & is_digit[1:]
        is_doubt = np.zeros_like(is_point)  # marked at the cell's end
        is_doubt[5:] = is_early[:-5] & is_point[1:-4] & is_digit[3:-2] & is_digit[4:-1]
        forms += is_doubt.take(ends) * np.int16(index(form_of("1.234")) - index(form_of("1.5")))
    return forms, numbers


def _floats(lines: bytes) -> np.ndarray:
    try:
        return _parsed(lines, dtype=float, **_EXACTLY)
    except ValueError:  # Python also reads the digits of other scripts
        return np.array([float(line or "nan") for line in lines.decode().split("\n")[:-1]])


def _parsed(lines: bytes, **options: Any) -> np.ndarray:
    options |= {"sep": "\3", "quoting": 3, "skip_blank_lines": False, "low_memory": False}
    return pd.read_csv(io.BytesIO(lines), names=["cell"], **options)["cell"].to_numpy()
