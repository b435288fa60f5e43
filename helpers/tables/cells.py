"""The first stage: make a grid of a file's cells, a batch of lines at a time."""

import re
from bisect import bisect
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from helpers.tables.cell_forms import EMPTY, Form, read_cells
from helpers.tables.messages import Progress, quoted
from helpers.tables.separators import SPACES, WIDE_SPACES, unquoted

MAX_COLUMNS = 1000
BATCH = 2_000_000  # characters. The first batches are shorter, since a heading makes one slow.


class Cells:
    """The rows that are not empty: their `lines` in the file, `widths`, `kinds` and `numbers`.

    Rows are passed around as masks. A cell's text is cut out of the file only when it is wanted.
    """

    def __init__(self, text: str, separator: str, progress: Progress) -> None:
        self.separator, self.spaced = separator, separator in (SPACES, WIDE_SPACES)
        self.start, self.progress = text[:10_000], progress
        self._text, self._sign = unquoted(text, separator, progress)
        self._numbered = {Form(EMPTY): 0}
        self._starts, self._first_lines = [0], [1]  # of each batch
        self._known_rows: dict[int, list[str]] = {}
        self._last_batch: tuple[int, list[str]] = (-1, [])
        self.width, self._widest_line, batches = 0, 0, []
        while (start := self._starts[-1]) < len(self._text):
            progress(f"row {self._first_lines[-1]:,}")
            end = self._text.find("\n", start + min(2000 + 50 * start, BATCH)) + 1
            self._starts.append(end or len(self._text))
            batches.append(self._read_batch(self._text[start : self._starts[-1]]))
        self.lines, self.widths = (np.concatenate([b[part] for b in batches]) for part in (0, 1))
        if not (end := len(self.lines)):
            raise ValueError("This file is empty. Check that the table was saved in it.")
        self.forms = np.zeros((end, self.width), np.int16, order="F")  # keys of `form_called`
        self.numbers = np.empty((end, self.width), order="F")
        while batches:  # each is let go as soon as it is copied
            *_, forms, numbers = batches.pop()
            rows, width, end = slice(end - len(forms), end), forms.shape[1], end - len(forms)
            self.forms[rows, :width], self.numbers[rows, :width] = forms, numbers
            self.numbers[rows, width:] = np.nan
        self.form_called = {number: form for form, number in self._numbered.items()}
        self.kinds = self.forms.astype(np.int8) & 7
        self.filled = (self.kinds > EMPTY).sum(axis=1, dtype=np.int16)
        steps = np.diff(self.lines)  # a row is apart if more empty lines than usual stand above it
        self.is_apart = np.append(False, steps > steps.min(initial=self.lines[-1]))

    def _read_batch(self, batch: str) -> tuple[np.ndarray, ...]:
        """Return the lines, widths, forms and numbers of the rows that are not empty."""
        text, sign = np.frombuffer(batch.encode(), np.uint8).copy(), ord(self._sign)
        ends = np.flatnonzero((text == sign) | (text == ord("\n")))
        row_ends = np.flatnonzero(text[ends] == ord("\n"))
        text -= (text == sign) * np.uint8((sign - ord("\n")) % 256)  # one cell to a line
        if "\1" in batch:
            text[text == 1] = sign
        forms, numbers = read_cells(text, ends, self._number_of)
        if self.separator == SPACES:  # several spaces are one separator
            is_cell = np.diff(ends, prepend=-1) > 1
            forms, numbers, row_ends = (
                forms[is_cell],
                numbers[is_cell],
                is_cell.cumsum()[row_ends] - 1,
            )
        widths, first = np.diff(row_ends, prepend=-1), self._first_lines[-1]
        lines = np.arange(first, first + len(widths), dtype=np.int32)
        self._first_lines.append(first + len(widths))
        if (width := int(widths.max())) > self.width:
            self.width, self._widest_line = min(width, MAX_COLUMNS), lines[widths.argmax()]
        if first + len(widths) > (2 * len(self._text) + 10_000_000) / max(self.width, 1):
            raise ValueError(
                f"Row {self._widest_line} has far more cells than most rows. Shorten or delete it."
            )
        if width > MAX_COLUMNS:
            is_past = np.arange(len(forms)) - (row_ends - widths).repeat(widths) > MAX_COLUMNS
            if forms[is_past].any():
                line = lines.repeat(widths)[is_past & (forms > 0)][0]
                raise ValueError(f"Row {line} goes past the limit of {MAX_COLUMNS:,} columns.")
            forms, numbers, widths = forms[~is_past], numbers[~is_past], widths.clip(0, MAX_COLUMNS)
        if forms.all() and widths.min() == width > 0:  # no cell is empty or missing
            shape = len(lines), -1
            return lines, widths.astype(np.int16), forms.reshape(shape), numbers.reshape(shape)
        is_there = np.arange(widths.max()) < widths[:, None]
        grids = np.zeros(is_there.shape, np.int16), np.full(is_there.shape, np.nan)
        grids[0][is_there], grids[1][is_there] = forms, numbers
        is_row = grids[0].any(axis=1)
        return tuple(part[is_row] for part in (lines, widths.astype(np.int16), *grids))

    def _number_of(self, form: Form) -> int:
        """Each form gets a number, whose last three bits are its kind."""
        return self._numbered.setdefault(form, 8 * len(self._numbered) + form.kind)

    def row(self, row: int) -> list[str]:
        """The texts of a row, filled out with empty cells to the width of the grid."""
        if row not in self._known_rows:
            texts = list(map(self._tidy, self._split(self.lines[[row]])[0]))
            self._known_rows[row] = (texts + [""] * self.width)[: self.width]
        return self._known_rows[row]

    def texts(self, rows: np.ndarray, columns: Sequence[int]) -> list[list[str]]:
        """The texts of many rows, as a list for each of some columns."""
        lines, tidy = self.lines[rows], lru_cache(10_000)(self._tidy)  # equal cells share memory
        found: list[list[str]] = [[] for _ in columns]
        for part in filter(len, np.split(lines, lines.searchsorted(self._first_lines))):
            self.progress(f"the text in row {part[0]:,}")
            split = self._split(part)
            for texts, column in zip(found, columns, strict=True):
                texts += [tidy(cells[column]) if column < len(cells) else "" for cells in split]
        return found

    def _split(self, lines: np.ndarray) -> list[tuple[str, ...]]:
        """Cut up some lines of one batch."""
        batch = bisect(self._first_lines, lines[0]) - 1
        if self._last_batch[0] != batch:
            start, end = self._starts[batch : batch + 2]
            self._last_batch = batch, self._text[start:end].split("\n")
        texts = map(self._last_batch[1].__getitem__, (lines - self._first_lines[batch]).tolist())
        if self.separator == SPACES:
            return [tuple(filter(None, text.split(SPACES))) for text in texts]
        return [tuple(text.split(self._sign)) for text in texts]

    def _tidy(self, cell: str) -> str:
        return cell.replace("\1", self._sign).replace("\2", "\n").strip()

    def where(self, column: int, test: Callable[[Form], object]) -> np.ndarray:
        """Mark the rows in which a column's form passes a test."""
        mask = self.only()
        for number, form in self.form_called.items():
            if test(form):
                mask |= self.forms[:, column] == number
        return mask

    def forms_in(self, rows: slice | np.ndarray, column: int) -> list[Form]:
        """The forms of some cells, each once."""
        found = self.forms[rows, column]
        return [form for number, form in self.form_called.items() if (found == number).any()]

    def read_with(
        self, mark: str, rows: slice | np.ndarray, column: int, forms: list[Form]
    ) -> np.ndarray:
        """The numbers of some cells with these `forms`, if `mark` is the decimal mark."""
        numbers = self.numbers[rows, column]
        if all(form.doubt in ("", mark) for form in forms):
            return numbers
        is_grouped = self.where(column, lambda form: form.doubt not in ("", mark))[rows]
        return np.where(is_grouped, np.round(1000 * numbers), numbers)

    def only(self, *rows: int) -> np.ndarray:
        """Make a mask of the rows with these positions."""
        mask = np.zeros(len(self.lines), bool)
        for row in rows:
            mask[row] = True
        return mask

    def is_sentence(self, row: int) -> bool:
        words = (" " if self.spaced else ", ").join(filter(None, self.row(row)))
        return words in self.start and words == words.capitalize() != words.lower()

    def quote(self, mask: np.ndarray) -> str:
        """Name some rows for a message, as in "row 6 ('Total, 130')"."""
        rows = np.flatnonzero(mask)
        shown = ", ".join(f"row {self.lines[row]} ({quoted(*self.row(row))})" for row in rows[:3])
        return f"{shown} and {len(rows) - 3:,} more" if len(rows) > 3 else shown

    def ranges(self, mask: np.ndarray) -> str:
        """Write rows as the option `rows` takes them, as in "2-5,8"."""
        edges = np.flatnonzero(np.diff(mask, prepend=False, append=False))
        pairs = zip(self.lines[edges[::2]], self.lines[edges[1::2] - 1], strict=True)
        return ",".join(f"{first}-{last}" if first < last else f"{first}" for first, last in pairs)

    def listed(self, ranges: str) -> np.ndarray:
        """The reverse: find the rows that the option lists."""
        is_listed, end = np.zeros(self.lines[-1] + 1, bool), self.lines[-1]
        for part in ranges.split(",") if isinstance(ranges, str) else [""]:
            if not (found := re.fullmatch(r" *(\d+) *(?:([-–]) *(\d*) *)?", part)):
                raise ValueError(f'rows must list the rows of data, as in "2-5,8", not {ranges!r}.')
            is_listed[int(found[1]) : int(found[3] or (end if found[2] else found[1])) + 1] = True
        if not is_listed[self.lines].any():
            raise ValueError(f"rows={ranges!r} has no data. The file ends at row {end}.")
        return is_listed[self.lines]


def run_of(mask: np.ndarray) -> slice | np.ndarray:
    """A slice for the rows of a mask, if they are all together, since a slice copies nothing."""
    rows = slice(first := int(mask.argmax()), first + np.count_nonzero(mask))
    return rows if mask[rows].all() else mask
