"""Find a file's separator, and take out its quotation marks, so that it splits at every one."""

import csv
import io
import re
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np

from helpers.tables.cell_forms import DATE, WORD, form_of, shapes_of
from helpers.tables.messages import Progress

SAMPLE = 1000  # rows by which the layout is judged
SPACES, WIDE_SPACES = " ", "  "  # with the second, a name can have several words
_SEPARATORS = ("\t", ";", ",", "|", "，", SPACES, WIDE_SPACES)  # in a tie, the first wins
# A spreadsheet that took each line for one cell saves each line in quotation marks.
_WRAPPED = re.compile(r'^"((?:[^"\n]|"")*+)"[,;\t]*$', re.MULTILINE)


def find_separator(text: str, decimal: str | None) -> tuple[str, str]:
    """Try each separator on the first lines, and take the one that gives the best table."""
    if declared := re.match(r'(?i)"?sep=([,;\t|: ])"?[,;\t ]*(?=\n)', text):
        return text[declared.end() :], declared[1]
    lines = list(filter(str.strip, text[: text.find("\n", 100_000)].split("\n", 9 * SAMPLE)))[
        :SAMPLE
    ]
    sample = shapes_of(np.frombuffer("\n".join([*lines, ""]).encode(), np.uint8)).decode()
    lines = sample.split("\n")[:-1]
    # One name over values such as 1,5 is one column, unless each may as well be two numbers.
    kinds = (form_of(line.strip('" ')).kind for line in lines)
    is_named = next(kinds, None) == WORD and not re.search(r"[,;|\t]|  |\d ", lines[0])
    are_pairs = (decimal != "," and re.fullmatch(r'[^"]*[, ][^"]*', line) for line in lines[1:])
    if is_named and not all(are_pairs) and min(kinds) >= DATE:
        return text, "\t"
    if 2 * len(_WRAPPED.findall(sample)) > len(lines):
        text, sample = (_WRAPPED.sub(lambda m: m[1].replace('""', '"'), t) for t in (text, sample))
    return text, max(_SEPARATORS, key=lambda separator: _score(sample, separator))


def _score(sample: str, separator: str) -> float:
    """Count the rows of one width: more if they hold values, are fully split, and have names."""
    points: dict[int, float] = defaultdict(float)
    rows: Counter = Counter()
    named = set()
    if separator in sample or separator.isspace() and "\t" in sample:
        with suppress(csv.Error):
            rows.update((len(r), *r[:20]) for r in _reader(*_one_sign(sample, separator)) if r[1:])
    for (width, *row), times in rows.items():
        kinds = {cell.strip(): form_of(cell).kind for cell in row}
        if max(kinds.values()) >= DATE and row[0][:1] != "#":
            # Between semicolons, "5 200" is one number. Cut out of "1,5 200,5", it is not.
            rest = "\0".join(c for c in kinds if kinds[c] == WORD or separator == ",")
            points[width] += times * (1 if re.search(r"[,;\t|，]|  |\d [-+]?\d", rest) else 2)
        elif points[width] < 1 and any(kinds):
            named |= {width, width - (row[0] == "#")}
            points[width] += times * 1e-4 * (separator != SPACES)  # any prose has spaces
    return max((score * (1 + (width in named)) for width, score in points.items()), default=0)


def unquoted(text: str, separator: str, progress: Progress) -> tuple[str, str]:
    """Return the text and a separator of one byte. Every row stays on its line.

    In a cell that was quoted, \\1 stands for the separator and \\2 for a line break.
    """
    text, sign = _one_sign(text, separator)
    if '"' not in text and text.find("\n") < csv.field_size_limit():
        return text, sign
    end, line, result = text.find("\n", text.rfind('"') + 1) + 1, 1, io.StringIO()
    try:
        for row in (reader := _reader(text[:end], sign)):
            cells = "\0".join(row if "" not in row or sign != SPACES else [c or " " for c in row])
            cells = cells.replace(sign, "\1").replace("\n", "\2").replace("\0", sign)
            start, line = line, reader.line_num + 1
            result.write(cells + "\n" * (line - start))
            if start % 10_000 == 0:
                progress(f"looking for quotation marks in row {start:,}")
    except csv.Error:
        raise ValueError(
            f"Row {line} has a cell of over {csv.field_size_limit():,} characters. "
            'Check for a quotation mark (") that is never closed, and that this file is a table.'
        ) from None
    if row:
        raise ValueError(f'Row {start} opens a quotation mark (") that is never closed.')
    return result.getvalue()[:-1] + text[end:], sign


def _one_sign(text: str, separator: str) -> tuple[str, str]:
    if separator == WIDE_SPACES:
        return re.sub(r"[^\S\n]{2,}", "\t", re.sub(r"(?m)^[ \t]+|[ \t]+$", "", text)), "\t"
    if separator == SPACES:
        return text.replace("\t", " "), separator
    return (text, separator) if separator.isascii() else (text.replace(separator, "\t"), "\t")


def _reader(text: str, sign: str) -> Any:
    """Return a csv reader. Its last row is empty, unless a quotation never ends."""
    lines: Any = map(bytes.decode, io.BytesIO(text.encode()))
    lines = (line.strip() + "\n" for line in lines) if sign == SPACES else lines
    return csv.reader(chain(lines, ["\n"]), delimiter=sign, skipinitialspace=True)
