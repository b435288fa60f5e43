"""The second stage: which rows are data.

Text with no number in it can give no point to a line, so it is left out, with a note. Any other
row that may not be data is in doubt. The doubts become one question, which `rows` answers.
"""

import re
from itertools import compress

import numpy as np

from helpers.tables.cell_forms import DASH, DATE, NUMBER, WORD
from helpers.tables.cells import Cells, run_of
from helpers.tables.gap_codes import gap_codes
from helpers.tables.layout import Layout
from helpers.tables.messages import LONGEST_OPTION, NOT_A_TABLE, Answer, Question, quoted
from helpers.tables.separators import SAMPLE
from helpers.tables.summary_rows import summaries

_UNSPLIT = re.compile(r"[,;|\t]-?\d|\d[,;]? +-?[\d.,]+$")  # a row typed with another separator


class Block:
    """A mask of the `rows` of data, and their `names`. The arguments are the user's options."""

    def __init__(
        self,
        cells: Cells,
        notes: list[str],
        decimal: str | None,
        rows: str | None,
        codes: str | None,
    ) -> None:
        self.cells, self.notes, self.decimal = cells, notes, decimal
        self.doubts: dict[str, np.ndarray] = {}  # each question, and the rows that it is about
        self.parts: dict[str, np.ndarray] = {}  # of a file that may hold two tables
        self.other_answers: list[Answer] = []
        self.rows = ~cells.only()
        wanted = self.rows if rows is None else cells.listed(rows)
        self.layout = layout = Layout(cells, wanted)
        first = layout.first_row() if rows is None else int(wanted.argmax())
        self.header = self._header(first, is_settled=rows is not None)
        self.names = layout.names_in(self.header) if self.header >= 0 else [""] * layout.width
        self.rows[self.header] &= self.header < 0
        self.is_uneven = self._is_uneven(len(self.names))
        if rows is None:
            self._sort_out(self.header if self.header >= 0 else first - 1)
        else:
            self._leave_out(~wanted, "not among the rows chosen")
        if rows is None or codes:
            self._look_at_numbers(find_summaries=rows is None, codes_are_gaps=bool(codes))
        self._ask()

    def _header(self, first: int, is_settled: bool) -> int:
        layout, header, row = self.layout, self.layout.names_above(first), first - is_settled
        reason = layout.stands_out(row) if row >= 0 and layout.has_values else ""
        if not reason or header >= 0 and (layout.rank(header) > 0.5 or reason == "words"):
            return header
        has_label = layout.words[row] or 1 < layout.values[row] < self.cells.filled[row]
        if is_settled or reason == "years" and has_label:
            return row
        self._doubt(self.cells.only(row), "Is {} data, or the names of the columns?")
        return header

    def _is_uneven(self, width: int) -> np.ndarray:
        """Mark the rows whose cells may have slipped into the wrong columns."""
        kinds, widths = self.cells.kinds, self.cells.widths
        is_long = np.asarray(kinds[:, width:].any(axis=1))
        if is_long.any() and self.layout.usual[width - 1] >= DATE:  # then a remark may follow
            is_long &= (kinds[:, width - 1] == WORD) | (kinds[:, width] == NUMBER)
        is_uneven = is_long | (widths < width) if self.cells.spaced else is_long
        if width > 1 and (lone := (widths == 1) & (kinds[:, 0] == WORD)).any():
            is_uneven[lone] = [bool(_UNSPLIT.search(t)) for t in self.cells.texts(lone, [0])[0]]
        return is_uneven

    def _sort_out(self, top: int) -> None:
        cells, layout = self.cells, self.layout
        self._leave_out(cells.only(*range(top + 1)), "above the table")
        wordy = np.flatnonzero(layout.words > 0)
        alike = wordy[(cells.forms[wordy] == cells.forms[top]).all(axis=1)]
        is_same = (cells.row(row) == cells.row(top) for row in alike)
        self._leave_out(cells.only(*compress(alike, is_same)), "the names again")
        self._find_second_table()
        self._leave_out(self._is_text(), "text, not data")
        row = int(self.rows.argmax())
        if not layout.values[row] and 1 < layout.words[row] < len(set(cells.row(row))):
            self._doubt(cells.only(row) & self.rows, "Is {} data, or part of the heading?")
        is_split = self.parts and self.header >= 0
        if not (is_split or layout.is_a_table(self.rows, self.rows & ~self.is_uneven, self.header)):
            raise ValueError(NOT_A_TABLE)

    def _find_second_table(self) -> None:
        """A row of different words between rows of values may part two tables."""
        cells, layout = self.cells, self.layout
        wordy = np.flatnonzero(
            self.rows & (layout.words > 0) & (layout.values == 0) & ~layout.is_comment
        )
        for row in wordy[wordy > layout.is_full.argmax()][:SAMPLE]:
            is_break = cells.is_apart[row] or self.header < 0
            # Further down, it is more likely "Cy, absent".
            is_early = is_break and row < 10 and row < np.count_nonzero(self.rows) / 2
            names = set(compress(cells.row(row), layout.usual >= (WORD if is_early else DATE)))
            is_like = cells.widths[row : row + 3] == cells.widths[row]
            if len(names - {""}) > 1 and (layout.is_full[row : row + 3] & is_like).any():
                self._doubt(cells.only(row), "Does {} start another table?")
                self.is_uneven[row:] = False  # a table below has a width of its own
                is_above = cells.lines < cells.lines[row]
                self.parts = {"Read the table above": is_above, "Read the one below": ~is_above}
                return

    def _is_text(self) -> np.ndarray:
        """Mark units, comments, rules and footnotes, but not a label with gaps beside it."""
        cells, layout, width = self.cells, self.layout, len(self.names)
        first, highest = int(self.rows.argmax()), cells.kinds.max(axis=1)
        stands_alone = cells.is_apart | layout.is_introduced | (cells.widths == 1)
        is_text = stands_alone & (cells.filled == 1) & (highest == WORD) | (highest == DASH)
        is_text |= (layout.words > 0) & (~layout.has_label | (cells.widths != width))
        is_text[first] |= layout.holds_units(first)
        has_numbers = (highest == NUMBER) | self.is_uneven & (cells.widths == 1) & (highest == WORD)
        is_text &= ~has_numbers & (layout.values == 0) if width > 1 else False
        # A sentence may have a number in it, and yet be nothing like a row of the table.
        is_sentence = layout.is_introduced & (layout.words > 0)
        if cells.spaced:
            is_sentence |= layout.words > layout.values
        is_text |= is_sentence & (cells.widths != width)
        return is_text | layout.is_comment & (layout.values < 2)

    def _look_at_numbers(self, find_summaries: bool, codes_are_gaps: bool) -> None:
        cells, even = self.cells, self._sure(self.rows & ~self.is_uneven)
        columns = np.flatnonzero(self.layout.usual == NUMBER).tolist()
        if np.count_nonzero(even) < 2 or not columns:
            return
        rows = run_of(even)
        numbers = [self._rough_numbers(rows, column) for column in columns]
        is_total, may_be, is_coded = cells.only(), cells.only(), cells.only()
        if find_summaries:
            is_total[rows], may_be[rows] = summaries(self.layout, rows, numbers)
        self._leave_out(is_total, "a total of other rows")
        self._doubt(may_be, "Is {} data, or a summary such as a total or an average?")
        found, data = [], run_of(~(is_total | may_be)[rows])
        for column, values in zip(columns, numbers, strict=True):
            if codes := gap_codes(values[data]):
                where = cells.only()
                where[rows] = np.isin(values, codes)
                name = quoted(self.names[column]) if any(self.names[column:][:1]) else column + 1
                found.append(f"{' and '.join(f'{c:.12g}' for c in codes)} in column {name}")
                is_coded |= where
                if codes_are_gaps:
                    cells.numbers[where, column], cells.forms[where, column] = np.nan, 0
                    cells.kinds[where, column] = 0
        if found and codes_are_gaps:
            self.notes.append(f"Read as gaps: {'; '.join(found)}.")
        elif found:
            listed = "; ".join(found[:5]) + "; and others" * (len(found) > 5)
            self._doubt(
                is_coded, "Is {} data, or has it a code for a missing value?", f" See {listed}."
            )
            # With two columns, a row that has a gap is of no use, so it may as well be left out.
            if len(columns) > 2 or len(cells.ranges(even & ~is_coded)) > LONGEST_OPTION:
                self.other_answers = [Answer("Read the codes as gaps", "codes", "gaps")]

    def _rough_numbers(self, rows: slice | np.ndarray, column: int) -> np.ndarray:
        """The decimal mark is not settled yet. Among whole numbers, 1.250 adds up as 1250."""
        forms = self.cells.forms_in(rows, column)
        proofs = [form.marks for form in forms if len(form.marks) == 1]
        doubt = next((form.doubt for form in forms if form.doubt), "")
        has_whole = any(form.marks == ".," and not form.doubt for form in forms)
        is_grouped = has_whole and (doubt, self.cells.separator) != (".", ",")
        guess = self.decimal or (".,".replace(doubt, "")[0] if is_grouped else doubt)
        return self.cells.read_with(proofs[0] if proofs else guess, rows, column, forms)

    def _sure(self, rows: np.ndarray) -> np.ndarray:
        return rows & ~np.any(list(self.doubts.values()), axis=0) if self.doubts else rows

    def _ask(self) -> None:
        even = self.rows & ~self.is_uneven
        self._doubt(
            self.rows & self.is_uneven,
            f"The table has {len(self.names)} columns, which does not fit {{}}. Name each column, "
            'keep to one separator, write NA for a gap, and quote a value such as "1,5".',
        )
        if self.doubts:
            sure = self._sure(even)
            choices = {meaning: rows & sure for meaning, rows in self.parts.items()}
            choices = choices or {"Leave out what is in doubt": sure}
            choices |= {"Keep it all as data": even} if (even != sure).any() else {}
            answers = [
                Answer(m, "rows", self.cells.ranges(r)) for m, r in choices.items() if r.any()
            ]
            raise Question(" ".join(self.doubts), self.other_answers + answers)

    def _doubt(self, rows: np.ndarray, question: str, detail: str = "") -> None:
        if rows.any():
            if np.count_nonzero(rows) > 1:
                question = question.replace("Is {}", "Is each of {}")
            self.doubts[question.format(self.cells.quote(rows)) + detail] = rows

    def _leave_out(self, rows: np.ndarray, reason: str) -> None:
        if (rows := rows & self.rows).any():
            self.rows = self.rows & ~rows
            self.notes.append(f"Left out {self.cells.quote(rows)}: {reason}.")
