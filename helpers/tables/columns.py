"""The third stage: name the block's columns, and make numbers of those that can mean one thing."""

import re
from collections.abc import Callable, Sequence
from itertools import count

import numpy as np
import pandas as pd

from helpers.tables.block import Block
from helpers.tables.cell_forms import CURRENCY, DASH, GAP, NUMBER
from helpers.tables.cells import run_of
from helpers.tables.messages import NOT_A_TABLE, Answer, Question, quoted

# Dates that could pass for numbers. One such cell proves nothing, but a column of them does.
COMPACT_DATE = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?:\.0)?")
_DAY_AND_MONTH = re.compile(r"[0-3]\d\.(?:0[1-9]|1[0-2])")


def make_table(block: Block, is_workbook: bool) -> pd.DataFrame:
    cells, rows, notes = block.cells, block.rows, block.notes
    written = [" ".join(name.split()) for name in block.names]
    if block.header < 0:
        notes.append(
            f"Row {cells.lines[rows.argmax()]} looks like data, so the columns are numbered."
        )
    named = max((place + 1 for place, name in enumerate(written) if name), default=len(written))
    if (short := rows & (cells.widths < named)).any():
        notes.append(f"Read the cells missing at the end of {cells.quote(short)} as gaps.")
    if (long := rows & cells.kinds[:, len(written) :].any(axis=1)).any():
        notes.append(f"Left out the remark after the last column in {cells.quote(long)}.")
    run = run_of(rows)
    is_used = cells.kinds[run, : len(written)].max(axis=0, initial=0) > GAP
    empty = [name for name, used in zip(written, is_used, strict=True) if name and not used]
    notes += [f"Left out column {quoted(name)}: it has no values." for name in empty]
    if not (places := np.flatnonzero(is_used).tolist()):
        raise ValueError(NOT_A_TABLE)
    names = distinct([written[place] for place in places], notes if block.header >= 0 else [])
    columns = [_Column(block, run, place, name) for place, name in zip(places, names, strict=True)]
    proven = {column.proven_mark for column in columns} - {None}
    # The numbers that a workbook stores say nothing about how its text was typed.
    usual = proven.pop() if len(proven) == 1 and not is_workbook else None
    table: dict[str, object] = {c.name: c.as_numbers(usual) if c.marks else None for c in columns}
    if worded := [column for column in columns if not column.marks]:
        texts = cells.texts(rows, [column.place for column in worded])
        table |= {c.name: c.as_text(text) for c, text in zip(worded, texts, strict=True)}
    # Copying joins the columns into one array, without which pandas is slow on a wide table.
    return pd.DataFrame(table, copy=len(table) > 50)


def distinct(written: Sequence[str], notes: list[str]) -> list[str]:
    """Give each column a name of its own, such as "column_1" or "x_2", and note each new one."""
    names: dict[str, None] = {}
    for name in written:
        if not name or name in names:
            stem = name or f"column_{len(names) + 1}"
            options = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
            name = next(new for new in options if new not in names and new not in written)
            notes.append(f"A column has no name of its own, so it is called {quoted(name)}.")
        names[name] = None
    return list(names)


class _Column:
    """`marks` are the decimal marks with which all of the column's cells are numbers."""

    def __init__(self, block: Block, rows: slice | np.ndarray, place: int, name: str) -> None:
        self.block, self.cells, self.rows, self.place, self.name = (
            block,
            block.cells,
            rows,
            place,
            name,
        )
        self.forms = self.cells.forms_in(rows, place)
        filled = [form for form in self.forms if form.kind > DASH]
        units = sorted({form.unit for form in filled if form.kind == NUMBER}) or [""]
        self.unit = units[0] if len(units) == 1 else max(units, key=self._count_with_unit)
        self.marks = [m for m in ".," if all(m in f.marks and f.unit == self.unit for f in filled)]
        self.first = int(block.rows.argmax())
        if len(filled) < len(self.forms):
            self.first = int(self._where(lambda form: form.kind > DASH).argmax())
        may_be_days = bool(self.marks) and self._all_match(_DAY_AND_MONTH)
        numbers = self.cells.numbers[rows, place]
        if self.marks and (
            not filled
            or self._all_match(COMPACT_DATE)
            or (may_be_days and np.nanmin(numbers) < 10)
            or np.isinf(numbers).any()
        ):
            self.marks = []
        self.proven_mark = self.marks[0] if len(self.marks) == 1 and not may_be_days else None

    def as_text(self, texts: list[str]) -> pd.Series:
        is_filled = self._where(lambda form: form.kind > DASH)
        is_finite = np.isfinite(self.cells.numbers[:, self.place])
        fits = (self._where(lambda f, m=m: m in f.marks and f.unit == self.unit) for m in ".,")
        is_failure = is_filled & ~max((each & is_finite for each in fits), key=np.count_nonzero)
        if 0 < 2 * is_failure.sum() <= is_filled.sum():
            self._note(is_failure, "{} is not a number like the others, so all stay text.")
        is_broken = self.cells.only()
        is_broken[self.rows] = ["\n" in text for text in texts]
        self._note(is_broken, '{} runs over several lines, inside quotation marks (").')
        is_gap = self.cells.kinds[self.rows, self.place] <= GAP
        return pd.Series(np.where(is_gap, np.nan, np.array(texts, object))).infer_objects()

    def as_numbers(self, usual: str | None) -> np.ndarray:
        mark = self.block.decimal if self.block.decimal in self.marks else self._settled(usual)
        numbers = self.cells.read_with(mark, self.rows, self.place, self.forms)
        if any(form.kind == DASH for form in self.forms):
            self._note(self._where(lambda f: f.kind == DASH), "Read {}, and any like it, as a gap.")
        if signs := sorted({self.unit, *(form.flag for form in self.forms)} - {""}):
            without = " or ".join(map(repr, signs))
            self.block.notes.append(f"Read column {self.name!r} as numbers, without the {without}.")
        if numbers[0] % 1 or re.search(
            r"[.,]0{1,2}$|\d[eE]", self.cells.row(self.first)[self.place]
        ):
            return numbers
        whole = numbers.astype(np.int64)
        return (
            whole
            if (whole == numbers).all() and max(whole.max(), -whole.min()) < 2**53
            else numbers
        )

    def _settled(self, usual: str | None) -> str:
        """Settle 1,234 by the rest of its column, or by the `usual` mark of the others, or ask."""
        if len(self.marks) == 1 or not any(form.doubt for form in self.forms):
            return self.marks[0]
        differs, numbers = self._where(lambda form: form.doubt), self.cells.numbers[:, self.place]
        first, in_commas, mark = differs.argmax(), self.cells.separator == ",", usual
        sign = self.cells.form_called[self.cells.forms[first, self.place]].doubt
        means = {m: numbers[first] if m == sign else round(1000 * numbers[first]) for m in ".,"}
        if sign == ",":
            mark = usual or ("." if in_commas and self.unit in ("$", "£") else None)
        elif usual != ",":  # money has no third decimal, and 1.250 beside 980 is likelier 1250
            others = numbers[self.block.rows & ~differs]
            is_large = re.fullmatch(CURRENCY, self.unit) or (np.abs(others) >= 100).any()
            is_plain = usual or in_commas and (numbers[first] % 1 or (numbers[differs] % 1).any())
            mark = "." if is_plain and not is_large else None
        if mark is None:
            answers = [Answer(f"It means {means[m]:g}", "decimal", m) for m in ".,"]
            doubt = f"{self._place(differs)} could mean {means['.']:g} or {means[',']:g}."
            raise Question(doubt, answers)
        if mark != sign:
            self._note(differs, f"Read {{}} as {means[mark]:g}.")
        return mark

    def _where(self, test: Callable[..., object]) -> np.ndarray:
        return self.block.rows & self.cells.where(self.place, test)

    def _count_with_unit(self, unit: str) -> int:
        return int(self._where(lambda form: form.kind == NUMBER and form.unit == unit).sum())

    def _all_match(self, pattern: re.Pattern[str]) -> bool:
        if not pattern.fullmatch(self.cells.row(self.first)[self.place]):
            return False
        filled = np.flatnonzero(self._where(lambda form: form.kind > DASH))
        parts = (self.cells.texts(rows, [self.place])[0] for rows in (filled[:100], filled))
        return all(all(map(pattern.fullmatch, texts)) for texts in parts)

    def _place(self, where: np.ndarray) -> str:
        text, line = self.cells.row(row := int(where.argmax()))[self.place], self.cells.lines[row]
        return f"{quoted(text)} in row {line} of column {quoted(self.name)}"

    def _note(self, where: np.ndarray, sentence: str) -> None:
        if where.any():
            self.block.notes.append(sentence.format(self._place(where)))
