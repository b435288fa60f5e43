"""Work out what parts the columns of a text file, by trying each separator on its first lines."""

import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice

from helpers.tables.cells import is_date, is_number, is_value
from helpers.tables.source import Source

_DECLARED = re.compile(r'"?sep=([,;\t|: ])"?[,;\t ]*(?=\n)', re.IGNORECASE)
_UNSPLIT = re.compile(r"[,;\t|]|  |\d [-+]?\d")  # signs that a cell is really several
_WIDE_SPACE = re.compile(rb"\s{2,}|\t")


def split_into_columns(text: str, decimal: str | None) -> Source:
    """Choose the separator that gives the most even table. In a tie, the first tried wins."""
    if declared := _DECLARED.match(text):
        return Source(text[declared.end() :].encode(), declared[1])
    content = text.encode()
    lines = (line for line in io.BytesIO(content[:500_000]) if line.strip())
    start = b"".join(islice(lines, 200)).decode(errors="ignore").encode() + b"\n"
    scores = {way: _score(_split(start, way)) for way in ("\t", ";", ",", "|", "  ", " ")}
    best = max(scores, key=scores.__getitem__)
    if scores[best] == 0 or _is_one_column(start.decode(), best, decimal):
        return Source(content, "\t")
    return _split(content, best)


def _split(content: bytes, way: str) -> Source:
    if not way.startswith(" "):
        return Source(content, way)
    tidy = io.BytesIO()
    for line in io.BytesIO(content):
        if way == " ":
            tidy.write(b" ".join(line.split()) + b"\n")
        else:  # only two or more spaces part columns, so a name can have several words
            tidy.write(_WIDE_SPACE.sub(b"\t", line.strip()) + b"\n")
    return Source(tidy.getvalue(), " " if way == " " else "\t", aligned=True)


def _score(source: Source) -> int:
    """Give a point for each row of the commonest width, and another if it is fully split."""
    rows: list[list[str]] = []
    with suppress(ValueError):  # the sample may end in the middle of a quotation
        rows.extend([cell.strip() for cell in row.cells] for row in source.rows())
    with_values = (i for i, row in enumerate(rows) if len(row) > 1 and any(map(is_value, row)))
    first = next(with_values, None)
    if first is None and source.separator == " ":
        return 0  # any prose has spaces
    points: Counter[int] = Counter()
    for row in rows[max((first or 0) - 2, 0) :]:  # from about the header on
        if len(row) > 1:
            points[len(row)] += 1 if any(_is_unsplit(cell, source) for cell in row) else 2
    return max(points.values(), default=0)


def _is_unsplit(cell: str, source: Source) -> bool:
    if not _UNSPLIT.search(cell) or is_date(cell):
        return False
    # Between semicolons, "5 200" is one number. Cut out of "1,5 200,5", it is not.
    return not is_number(cell) or " " in cell and (source.aligned or source.separator == ",")


def _is_one_column(start: str, way: str, decimal: str | None) -> bool:
    """Say whether the lines are whole numbers such as 1,5, which `way` would cut in two."""
    first, *rest = filter(None, map(str.strip, start.split("\n")))
    if not rest or not all(map(is_number, rest)):
        return False
    if not any(way in line for line in rest):
        return True
    if way != "," or "," in first or is_number(first):
        return False
    if decimal is None and all("," in line for line in rest):
        raise ValueError(
            f"Under the heading {first[:40]!r}, {rest[0]!r} could be one number or two. "
            'If it is one, read the file with decimal=",". If it is two, name both columns.'
        )
    return decimal != "."
