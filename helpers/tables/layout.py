"""What a table's columns usually hold, and which row names them."""

import re
from itertools import compress

import numpy as np

from helpers.tables.cell_forms import DATE, EMPTY, NUMBER, UNIT, WORD
from helpers.tables.cells import Cells
from helpers.tables.separators import SAMPLE

_UNITS = re.compile(rf"\(.*\)|\[.*\]|(?:{UNIT})[23]?(?:[/^]\S+)?|deg ?[CF]")


class Layout:
    """`usual` is each column's kind. Each row has `values` and `words` where values belong."""

    def __init__(self, cells: Cells, wanted: np.ndarray) -> None:
        self.cells, kinds = cells, cells.kinds
        self.is_comment = cells.where(0, lambda form: form.is_comment)
        self.is_introduced = cells.where(0, lambda form: form.is_introduced)
        values = (kinds >= DATE).sum(axis=1, dtype=np.int16) * ~self.is_comment
        judged = wanted & (values > 0) if (wanted & (values > 0)).any() else wanted
        rows = judged.argmax() + np.flatnonzero(judged[judged.argmax() :][: 100 * SAMPLE])[:SAMPLE]
        self.width = int(np.bincount(cells.widths[rows], values[rows] + 0.01).argmax())
        rows = rows[cells.widths[rows] == self.width] if cells.spaced else rows
        sample = kinds[rows]
        votes = np.array([(sample == kind).sum(axis=0) for kind in (NUMBER, DATE, WORD)])
        for column in np.flatnonzero(~votes.any(axis=0)):  # its numbers may start further down
            votes[0, column] = NUMBER in kinds[rows[-1] + 1 :, column]
        votes[:, self.width :] = 0
        self.usual = np.where(votes.any(axis=0), NUMBER - votes.argmax(axis=0), EMPTY).astype(
            np.int8
        )
        self.values = ((kinds >= self.usual) & (self.usual >= DATE)).sum(axis=1, dtype=np.int16)
        self.words = ((kinds < self.usual) & (kinds >= WORD)).sum(axis=1, dtype=np.int16)
        self.has_label = (kinds[:, self.usual == WORD] == WORD).any(axis=1)
        self.has_values = bool(self.values.any())
        enough = np.maximum(min(2, int(self.values[rows].max())), self.words)
        self.is_full = (self.values >= enough) & ~self.is_comment

    def first_row(self) -> int:
        """Find the first full row or, where no names stand above it, the first with gaps."""
        cells, first = self.cells, int(self.is_full.argmax())
        if not self.has_values:  # a table of words
            return int((cells.filled > 1).argmax()) + 1
        is_title = (cells.widths != self.width) | (cells.filled == 1) & (self.values == 0)
        top = np.flatnonzero((is_title | self.is_comment)[:first]).max(initial=-1)
        return first if self.names_above(first) >= 0 else int(top + 1)

    def is_a_table(self, rows: np.ndarray, even: np.ndarray, header: int) -> bool:
        """Any text can be cut into cells. A table is more than a few rows that happen to fit."""
        if not self.has_values:
            is_regular = np.ptp(self.cells.widths[header:]) == 0 and self.width > 1
            return bool(is_regular and even.any()) and self.cells.row(header)[0][:1] not in "[{<"
        kept = rows if header >= 0 else even
        if not (size := int(np.count_nonzero(kept))):
            return False
        span = slice(kept.argmax(), len(kept) - kept[::-1].argmax())
        span = span if header >= 0 or size >= 10 else slice(None)
        lost = int(np.count_nonzero(~self.is_comment[span])) - size
        if np.count_nonzero(self.usual) < 2:
            return int(self.words[rows].sum()) + lost <= 1 + size / 10
        return lost < min(size, 5 + size / 2)

    def names_in(self, row: int) -> list[str]:
        """A row as names, without the sign that makes it a comment."""
        first, *rest = self.cells.row(row)[: self.cells.widths[row]]
        if self.cells.spaced and first in ("#", "%") and len(rest) >= self.width:
            return rest
        return [re.sub(r"^#+\s*+(?=.)(?!of )", "", first), *rest]

    def names_above(self, first: int) -> int:
        """Of the rows above the data, find the one that names the most columns, or else -1."""
        ranks = {row: self.rank(row) for row in range(max(first - SAMPLE, 0), first)}
        best = max([-1, *reversed(ranks)], key=lambda row: ranks.get(row, 0))
        if best < 0 or not self.has_values:
            return best
        top = best
        while ranks.get(top - 1) == ranks[top] and not self.cells.is_apart[top]:
            top -= 1
        # Of rows that name as many, the lower hold units, or data in words, or the upper a title.
        if top < best and self.holds_units(best):
            return best - 1
        is_title = self.cells.is_sentence(top) and not self.cells.is_sentence(best)
        return best if is_title or top < best - 1 and not self.has_label[best] else top

    def rank(self, row: int) -> float:
        """About the share of the columns that a row names, or 0 if it cannot be the header."""
        names, used = self.names_in(row), np.flatnonzero(self.usual)
        is_introduced = bool(self.is_introduced[row])
        fits = np.flatnonzero(self.usual >= DATE).max(initial=0) < len(names) <= self.width
        is_title = self.cells.filled[row] == 1 < len(used) and self.cells.kinds[row, used[0]]
        is_title = is_title or names[0].endswith(":") and not names[-1].endswith(":")
        starts_with_value = self.values[row] > 1 and self.cells.kinds[row, used[0]] >= DATE
        is_data = self.has_values and self.words[row] <= self.values[row] or starts_with_value
        if is_title or is_data or not fits and (self.cells.spaced or is_introduced):
            return 0
        named = {names[column] for column in used if column < len(names)} - {""}
        return (len(named) - 2 * self.values[row] - 0.5 * is_introduced) / len(used)

    def holds_units(self, row: int) -> bool:
        return any(map(_UNITS.fullmatch, compress(self.cells.row(row), self.usual >= DATE)))

    def stands_out(self, row: int) -> str:
        """Say why a row with numbers may be names, as "dose, 10, 20" and "1, 2, 3" may."""
        below = min(row + 1, len(self.values) - 1)
        pair = (compress(self.cells.row(each), self.usual == NUMBER) for each in (row, below))
        upper, lower = ([int(c) for c in cells if re.fullmatch(r"\d{1,9}", c)] for cells in pair)
        steps = set(np.diff(upper))
        if len(upper) == self.values[row] > 0 and all(0 < abs(step) <= 10 for step in steps):
            if 1800 < min(upper) < 2100 and 4 * sum(1500 < n < 2500 for n in lower) <= len(upper):
                return "years"
            is_even = len(steps) == 1 and (len(upper) > 2 or upper == [0, 1])
            if is_even and (len(lower) < 3 or len(set(np.diff(lower))) > 1):
                return "even steps"
        return "words" if self.words[row] and self.values[row] else ""
