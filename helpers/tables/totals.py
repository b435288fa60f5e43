"""Leave out the rows that are not data points: totals, and remarks under the table."""

import csv
import re
from dataclasses import replace

import numpy as np
import pandas as pd

from helpers.tables.cells import is_number, is_value, is_word, quoted
from helpers.tables.header import Layout, pick
from helpers.tables.source import Source

_TOTAL = re.compile(
    r"(?:(?:grand |sub[- ]?)?total[es]?|sum|summe|gesamt|insgesamt|totaal|suma|somme):?",
    re.IGNORECASE,
)
# These could also start a row of data, as the film Total Recall does.
_SUMMARY = re.compile(
    r"(?:(?:grand )?totals?|sum|overall|average|avg|mean|median|std|stdev|mittelwert)\b",
    re.IGNORECASE,
)


def without_footer(source: Source, layout: Layout, notes: list[str]) -> Source:
    """Cut labelled totals and remarks off the end, before they can turn a column into text."""
    content, end = source.content, len(source.content)
    line = content.count(b"\n")
    footer: list[str] = []
    while line > layout.sample[0].line and len(footer) < 50:
        start = content.rfind(b"\n", 0, end - 1) + 1
        text = content[start:end].decode()
        if text.count('"') % 2 or len(text) > csv.field_size_limit():
            break
        (cells,) = csv.reader([text], delimiter=source.separator, skipinitialspace=True)
        cells = [cell.strip() for cell in cells]
        if any(cells):
            above = content[content.rfind(b"\n", 0, start - 1) + 1 : start]
            if not _is_footer(cells, layout, stands_apart=not above.strip(b" ,;\t\n")):
                break
            footer.append(f"Left out row {line} ({quoted(*cells)}): a total or a remark, not data.")
        line, end = line - 1, start
    notes.extend(reversed(footer))
    return replace(source, content=content[:end])


def without_subtotals(table: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Drop the rows inside a table whose first cell says that they are totals."""
    first = table.iloc[:, 0]
    if pd.api.types.is_numeric_dtype(first):
        return table
    labels = [cell for cell in first.dropna().unique() if _TOTAL.fullmatch(cell)]
    lines = table.index[first.isin(labels)]
    if not 0 < len(lines) <= len(table) / 2:
        return table
    more = f" and {len(lines) - 1} more like it" if len(lines) > 1 else ""
    notes.append(f"Left out row {lines[0]} ({quoted(labels[0])}){more}: a total, not data.")
    return table.drop(lines)


def without_sum_row(table: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Drop a last row that adds up the others, whatever its label. If in doubt, only say so."""
    line, last = table.index[-1], table.iloc[-1]
    numbers = table.select_dtypes("number").astype(float)
    filled = numbers.loc[:, numbers.iloc[-1].notna()]
    above = filled.iloc[:-1]
    with np.errstate(all="ignore"):
        is_sum = np.isclose(filled.iloc[-1], above.sum(), rtol=1e-4, atol=0)
    # With fewer than three terms, as in 1, 2, 3, a sum is too often chance.
    telling = int((is_sum & ((above.abs() > 0).sum() >= 3)).sum())
    label = next((cell for cell in last.iloc[:1] if isinstance(cell, str)), "")
    is_summary = bool(_SUMMARY.match(label))
    if telling and (is_summary or is_sum.all() and (telling > 1 or last.isna().any())):
        notes.append(f"Left out row {line}: it is the total of the rows above it.")
        return table.iloc[:-1]
    if (
        telling > 1
        or telling
        and is_sum.all()
        or is_summary
        and not any(table.iloc[:-1, 0] == label)
    ):
        notes.append(
            f"Row {line} may be a total or an average. It was kept: delete it if it is not data."
        )
    return table


def _is_footer(cells: list[str], layout: Layout, stands_apart: bool) -> bool:
    position, label = next((i, cell) for i, cell in enumerate(cells) if cell)
    if not is_word(label):
        return False
    if _TOTAL.fullmatch(label):  # unless the other rows say "total" too
        return sum(label in row.cells for row in layout.sample) <= (len(layout.sample) + 1) / 2
    out_of_place = stands_apart or position in layout.value_columns
    if _SUMMARY.match(label):
        return out_of_place and any(map(is_number, cells))
    if any(map(is_value, pick(cells, layout.value_columns))) and len(cells) <= layout.width:
        return False
    is_alone = layout.width > 1 and sum(map(bool, cells)) == 1
    is_introduced = label.startswith("#") or ":" in label
    is_uneven = len(cells) != layout.width
    return (is_alone or is_introduced) and (out_of_place or is_uneven)
