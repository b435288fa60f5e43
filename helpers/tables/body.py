"""Check the rows of data, and hand them to pandas' fast parser."""

import io
import re
from collections.abc import Sequence
from itertools import compress, islice
from typing import Any

import numpy as np
import pandas as pd

from helpers.tables.cells import GAPS, are_compact_dates, is_gap, quoted
from helpers.tables.header import NO_DATA, Layout
from helpers.tables.source import Row, Source

# Before pandas 3.1, the default parser could be wrong in a number's last digit.
_PANDAS_VERSION = tuple(map(int, pd.__version__.split(".")[:2]))
_EXACT_FLOATS: dict[str, Any] = (
    {"float_precision": "round_trip"} if _PANDAS_VERSION < (3, 1) else {}
)


def read_body(source: Source, layout: Layout, mark: str | None, notes: list[str]) -> pd.DataFrame:
    """Return the data, indexed by line number, with a column for each position in a row.

    Columns of plain numbers with the decimal mark `mark` come back as numbers, others as text.
    """
    first_line = layout.sample[0].line
    start = sum(map(len, islice(io.BytesIO(source.content), first_line - 1)))
    content = source.content[start:]
    lines: Sequence[int] = range(first_line, first_line + content.count(b"\n"))
    if not _is_regular(content, source.separator, layout.width):
        content, lines = _checked_rows(source, layout, notes)
    if not lines:
        raise ValueError(NO_DATA)

    positions = list(range(layout.width))
    table = pd.read_csv(
        io.BytesIO(source.separator.join(map(str, positions)).encode() + b"\n" + content),
        sep=source.separator,
        usecols=positions,
        index_col=False,
        skipinitialspace=True,
        na_values=list(GAPS),
        keep_default_na=False,
        decimal=mark or "\0",  # with no mark known, only whole numbers are safe to convert
        low_memory=False,
        **_EXACT_FLOATS,
    )
    columns = [_numbers_or_text(column) for _, column in table.items()]
    return pd.DataFrame(dict(enumerate(columns)), copy=False).set_axis(pd.Index(lines))


def _numbers_or_text(column: pd.Series) -> pd.Series:
    """Keep what pandas read as ordinary numbers. Make anything else stripped text, or gaps."""
    if column.dtype.kind in "if" and not np.isinf(column).any():
        if not are_compact_dates(column.dropna()):
            return column
        column = column.astype("Int64")
    codes, distinct = pd.factorize(column)
    text = [
        np.nan if is_gap(cell) else cell for cell in map(str.strip, map(str, distinct.tolist()))
    ]
    # A gap has the code -1, which picks the NaN added at the end.
    return pd.Series(np.array([*text, np.nan], dtype=object)[codes], dtype=object)


def _is_regular(content: bytes, separator: str, width: int) -> bool:
    """Say, without parsing, whether each line is one full row that is not empty."""
    others = bytes(set(range(256)) - set(f'{separator}"\n'.encode()))
    outline = content.translate(None, others).replace(b'""', b"")
    row = (separator * (width - 1) + "\n").encode()
    empty_row = rf'\n(?:[\s"{separator}]|\xc2\xa0)*?\n'.encode()
    return outline.count(row) * len(row) == len(outline) and not re.search(empty_row, content)


def _checked_rows(source: Source, layout: Layout, notes: list[str]) -> tuple[bytes, list[int]]:
    """Go through the rows one by one. Return those with data, and the line of each."""
    keep = bytearray(source.content.count(b"\n"))
    lines, missing = [], 0
    first_short = first_broken = None
    for row in source.rows():
        if row.line < layout.sample[0].line:
            continue
        if len(row.cells) != layout.width:
            shortfall = layout.width - len(row.cells)
            missing += max(shortfall, 0)
            # Padding a great many short rows would take memory out of all proportion.
            cannot_pad = source.aligned or missing > len(source.content) + 1_000_000
            if cannot_pad or "".join(row.cells[layout.width :]).strip():
                raise _width_error(row, layout.width, source)
            if shortfall > 0 and (layout.names is None or any(layout.names[len(row.cells) :])):
                first_short = first_short or row
        if row.last_line > row.line:
            first_broken = first_broken or row
        keep[row.line - 1 : row.last_line] = b"\1" * (row.last_line - row.line + 1)
        lines.append(row.line)

    if first_short:
        notes.append(
            f"Row {first_short.line} has only {len(first_short.cells)} of {layout.width} cells. "
            "The last columns of any such row were read as gaps."
        )
    if first_broken:
        notes.append(
            f"Rows {first_broken.line} to {first_broken.last_line} were read as one, "
            'because quotation marks (") join them.'
        )
    kept = io.BytesIO()
    kept.writelines(compress(io.BytesIO(source.content), keep))
    return kept.getvalue(), lines


def _width_error(row: Row, width: int, source: Source) -> ValueError:
    if len(row.cells) < width:
        advice = "Write NA for each missing value, and give each column a name without spaces."
    elif source.separator == ",":
        advice = 'Name every column, and put quotation marks around a value with a comma: "1,5".'
    else:
        advice = "Name every column, and put quotation marks around text that holds a separator."
    return ValueError(
        f"The table has {width} columns, but row {row.line} ({quoted(*row.cells)}) "
        f"has {len(row.cells)}. {advice}"
    )
